//! Coin turning: four games on a row of coins, and the tartan product of any two on a grid.

mod board;
mod phrases;
mod reading;
mod turning;
mod working;

use itertools::{Itertools, iproduct};

use self::board::Coins;
use self::turning::Turning::{self, MockTurtles, Ruler, Turtles, Twins};
use super::Entry;
use crate::error::{Result, refuse};
use crate::figure::{Picture, Spot};
use crate::game::{Each, Game, Gesture, Meter, Phrase, Position, Rules, Ruleset, Step};
use crate::nimber::{Nimber, Ordinal};
use crate::short::OrStop;
use crate::syntax::{self, Kind, Token, Tokens, same_name};
use crate::words::{listed, shortened};

/// A row of coins, of which a move turns exactly two, the right one from heads to tails.
///
/// ```
/// # use nimlab::prelude::*;
/// assert_eq!(twins("THHT").value(), 3);
/// assert_eq!(twins("THHT").after("turn coins 2 and 3"), twins("TTTT"));
/// ```
#[track_caller]
pub fn twins(coins: &str) -> Game {
    try_twins(coins).or_stop()
}

/// The checked form of [`twins`].
pub fn try_twins(coins: &str) -> Result<Game> {
    row(Twins, coins).map(Game::new)
}

/// As [`twins`], but a move turns one coin or two.
///
/// ```
/// # use nimlab::prelude::*;
/// assert!(turning_turtles("THTTH").equals(nim([2, 5])));
/// ```
#[track_caller]
pub fn turning_turtles(coins: &str) -> Game {
    try_turning_turtles(coins).or_stop()
}

/// The checked form of [`turning_turtles`].
pub fn try_turning_turtles(coins: &str) -> Result<Game> {
    row(Turtles, coins).map(Game::new)
}

/// As [`twins`], but a move turns one, two or three coins.
///
/// ```
/// # use nimlab::prelude::*;
/// assert_eq!(mock_turtles("TTTH").value(), 7);
/// ```
#[track_caller]
pub fn mock_turtles(coins: &str) -> Game {
    try_mock_turtles(coins).or_stop()
}

/// The checked form of [`mock_turtles`].
pub fn try_mock_turtles(coins: &str) -> Result<Game> {
    row(MockTurtles, coins).map(Game::new)
}

/// As [`twins`], but a move turns any unbroken run of coins.
///
/// ```
/// # use nimlab::prelude::*;
/// assert_eq!(ruler("THHH").winning_moves().descriptions(), ["turn coins 2 to 4 in the row"]);
/// ```
#[track_caller]
pub fn ruler(coins: &str) -> Game {
    try_ruler(coins).or_stop()
}

/// The checked form of [`ruler`].
pub fn try_ruler(coins: &str) -> Result<Game> {
    row(Ruler, coins).map(Game::new)
}

/// A grid of coins, top row first. One coin game chooses rows and another columns, and all
/// their crossings turn, the bottom right one from heads to tails.
///
/// ```
/// # use nimlab::prelude::*;
/// assert_eq!(tartan("ruler", "twins", "TTT/TTH").value(), 3); // 2 ⊗ 2
/// ```
#[track_caller]
pub fn tartan(rows: &str, columns: &str, coins: &str) -> Game {
    try_tartan(rows, columns, coins).or_stop()
}

/// The checked form of [`tartan`].
pub fn try_tartan(rows: &str, columns: &str, coins: &str) -> Result<Game> {
    grid(None, factor(rows)?, factor(columns)?, coins).map(Game::new)
}

/// The [`tartan`] of Twins by Twins: a move turns the four corners of a rectangle.
///
/// ```
/// # use nimlab::prelude::*;
/// assert_eq!(turning_corners("TTTT/TTTT/TTTH").value(), 1); // 2 ⊗ 3
/// ```
#[track_caller]
pub fn turning_corners(coins: &str) -> Game {
    try_turning_corners(coins).or_stop()
}

/// The checked form of [`turning_corners`].
pub fn try_turning_corners(coins: &str) -> Result<Game> {
    grid(Some("turning_corners"), Twins, Twins, coins).map(Game::new)
}

/// The [`tartan`] of Ruler by Ruler: a move turns a whole rectangle.
///
/// ```
/// # use nimlab::prelude::*;
/// assert_eq!(rugs("HH/HH").after("rows 1 to 2, columns 1 to 2"), rugs("TT/TT"));
/// ```
#[track_caller]
pub fn rugs(coins: &str) -> Game {
    try_rugs(coins).or_stop()
}

/// The checked form of [`rugs`].
pub fn try_rugs(coins: &str) -> Result<Game> {
    grid(Some("rugs"), Ruler, Ruler, coins).map(Game::new)
}

/// The games on a row, with their names, the printed one first.
const ROW_GAMES: [(Turning, &[&str]); 4] = [
    (Twins, &["twins"]),
    (Turtles, &["turning_turtles", "turtles"]),
    (MockTurtles, &["mock_turtles", "mock_turtle"]),
    (Ruler, &["ruler"]),
];

const fn with_coins(entry: Entry) -> Entry {
    Entry { blank: &["H", "T"], ..entry }
}

pub(super) const ENTRIES: &[Entry] = &[
    with_coins(Entry::new(&["tartan"], read_tartan)),
    with_coins(Entry::new(&["turning_corners"], |name, tokens| {
        grid(Some("turning_corners"), Twins, Twins, &reading::in_brackets(name, "THT/HTH", tokens)?)
    })),
    with_coins(Entry::new(&["rugs", "rug"], |name, tokens| {
        grid(Some("rugs"), Ruler, Ruler, &reading::in_brackets(name, "THT/HTH", tokens)?)
    })),
    row_entry::<0>(),
    row_entry::<1>(),
    row_entry::<2>(),
    row_entry::<3>(),
];

const fn row_entry<const GAME: usize>() -> Entry {
    with_coins(Entry::new(ROW_GAMES[GAME].1, |name, tokens| {
        row(ROW_GAMES[GAME].0, &reading::in_brackets(name, "THHT", tokens)?)
    }))
}

fn name_of(turning: Turning) -> &'static str {
    ROW_GAMES.iter().find(|(game, _)| *game == turning).expect("every game is listed").1[0]
}

fn factor(typed: &str) -> Result<Turning> {
    match ROW_GAMES.iter().find(|(_, names)| names.iter().any(|name| same_name(typed, name))) {
        Some(&(turning, _)) => Ok(turning),
        None => refuse!(
            Input,
            "A tartan cannot be made of “{}”: choose from {}.",
            shortened(typed, 40),
            listed(ROW_GAMES.map(|(_, names)| names[0]), "and")
        ),
    }
}

fn read_tartan(name: &Token, tokens: &mut Tokens) -> Result<Position> {
    const EXAMPLE: &str = "tartan(ruler, twins)[THT/HTH]";
    let inside = syntax::bracketed(name, EXAMPLE, tokens, |tokens| Ok(syntax::verbatim(tokens)))?;
    let inside = inside.to_lowercase().replace(" x ", ",").replace(" by ", ",");
    let factors = inside.replace(" and ", ",");
    let factors = factors.split([',', ';', '×', '*']).map(str::trim).collect_tuple();
    let (Some((rows, columns)), Kind::Open(_)) = (factors, tokens.peek().kind) else {
        return Err(name.fault(format!("needs two coin games and then the coins, as in {EXAMPLE}")));
    };
    grid(None, factor(rows)?, factor(columns)?, &reading::in_brackets(name, "THT/HTH", tokens)?)
}

fn row(turning: Turning, coins: &str) -> Result<Position> {
    let rules = Turnings { rows: Turtles, columns: turning, is_grid: false };
    Ok(Position::single(&Ruleset::named(name_of(turning), rules), reading::row(coins)?))
}

fn grid(name: Option<&str>, rows: Turning, columns: Turning, coins: &str) -> Result<Position> {
    let product = format!("tartan({}, {})", name_of(rows), name_of(columns));
    let rules = Turnings { rows, columns, is_grid: true };
    let ruleset = Ruleset::new(name.or(Some(&product)), Some(&product), rules);
    Ok(Position::single(&ruleset, reading::grid(coins)?))
}

/// A lone row is played as a grid one row high, whose row is always chosen and is worth 1.
struct Turnings {
    rows: Turning,
    columns: Turning,
    is_grid: bool,
}

impl Turnings {
    fn worth(&self, (row, column): (usize, usize)) -> u64 {
        (Nimber::from(self.rows.value(row)) * Nimber::from(self.columns.value(column))).into()
    }

    fn total(&self, at: &Coins) -> u64 {
        at.heads().fold(0, |total, head| total ^ self.worth(head))
    }

    /// The values of some rows and some columns whose crossings can be worth `change`.
    fn factors(&self, at: &Coins, change: u64) -> Vec<(u64, u64)> {
        let with_partner = |a: u64| (a, (Nimber::from(change) * Nimber::from(a).inverse()).into());
        let (pairs, bound) = (1..self.rows.bound(at.rows), self.columns.bound(at.columns));
        pairs.map(with_partner).filter(|&(_, b)| b < bound).collect()
    }
}

/// `coins 2 and 5`, or `rows 1 to 3`.
fn called(noun: &str, turning: Turning, places: &[usize]) -> String {
    match places {
        [only] => format!("{noun} {}", only + 1),
        [first, _, .., last] if turning == Ruler => {
            format!("{noun}s {} to {}", first + 1, last + 1)
        }
        _ => format!("{noun}s {}", listed(places.iter().map(|place| place + 1), "and")),
    }
}

impl Rules for Turnings {
    type Position = Coins;

    fn moves(&self, from: &Coins, each: Each<Coins>) -> Result<()> {
        for (row, column) in from.heads().filter(|&head| self.worth(head) != 0) {
            for rows in self.rows.sets(row) {
                self.columns.sets(column).try_for_each(|set| each(&[from.turned(&rows, &set)]))?;
            }
        }
        Ok(())
    }

    fn spell(&self, at: &Coins) -> String {
        at.to_string()
    }

    fn describe(&self, from: &Coins, to: &[Coins], place: &str) -> String {
        let (rows, columns) = from.changed(&to[0]);
        if !self.is_grid {
            return format!("turn {} in {place}", called("coin", self.columns, &columns));
        }
        let rows = called("row", self.rows, &rows);
        format!("turn {rows} at {} in {place}", called("column", self.columns, &columns))
    }

    fn summary(&self) -> String {
        match self.is_grid {
            true => format!(
                "chooses {} and {}, and turns the coins where they cross, the bottom right one \
                 from heads to tails",
                self.rows.choice("row"),
                self.columns.choice("column")
            ),
            false => {
                format!("turns {}, the rightmost from heads to tails", self.columns.choice("coin"))
            }
        }
    }

    fn noun(&self) -> &'static str {
        if self.is_grid { "grid" } else { "row" }
    }

    fn value(&self, at: &Coins, meter: &mut Meter) -> Result<Option<Ordinal>> {
        meter.spend(10 * at.count() as u64)?;
        Ok(Some(Ordinal::Small(self.total(at))))
    }

    fn moves_to(
        &self,
        from: &Coins,
        target: &Ordinal,
        meter: &mut Meter,
        each: Each<Coins>,
    ) -> Result<bool> {
        let Some(target) = target.small() else { return Ok(true) };
        let factors = self.factors(from, self.total(from) ^ target);
        for ((row, column), &(a, b)) in iproduct!(from.heads(), &factors) {
            let rows = self.rows.sets_worth(row, a, meter)?;
            if rows.is_empty() {
                continue;
            }
            for (rows, columns) in iproduct!(&rows, &self.columns.sets_worth(column, b, meter)?) {
                meter.spend((200 + from.count() / 8 + 3 * rows.len() * columns.len()) as u64)?;
                each(&[from.turned(rows, columns)])?;
            }
        }
        Ok(true)
    }

    fn working(&self, at: &Coins) -> Result<Vec<Step>> {
        Ok(working::steps(self, at))
    }

    fn picture(&self, at: &Coins, _: &Coins) -> Picture {
        if self.is_grid {
            at.grid_picture(|row| row + 1, |column| column + 1)
        } else {
            at.picture()
        }
    }

    fn gestures(&self, from: &Coins, to: &[Coins], _: &Coins) -> Vec<Gesture> {
        let (rows, columns) = from.changed(&to[0]);
        let clicked = iproduct!(self.rows.clicked(rows), self.columns.clicked(columns));
        let spot = |(row, column): (usize, usize)| match self.is_grid {
            true => Spot::Square { row: row as u64, column: column as u64 },
            false => Spot::Cell(column as u64 + 1),
        };
        vec![clicked.map(spot).collect()]
    }

    fn what_to_click(&self) -> &'static str {
        match (self.is_grid, self.rows, self.columns) {
            (false, _, Ruler) => "the two ends of the run to turn, or one coin",
            (true, Ruler, Ruler) => "the corners of the rectangle to turn",
            (true, Ruler, _) | (true, _, Ruler) => "the two ends of each run to turn",
            _ => "each coin to turn",
        }
    }

    fn allows(&self, from: &Coins, to: &[Coins]) -> Option<bool> {
        let [to] = to else { return Some(false) };
        let (rows, columns) = from.changed(to);
        let is_head = |(&row, &column)| from.is_head(row, column);
        Some(
            (from.rows, from.columns) == (to.rows, to.columns)
                && self.rows.allows(&rows)
                && self.columns.allows(&columns)
                && rows.last().zip(columns.last()).is_some_and(is_head)
                && from.turned(&rows, &columns) == *to,
        )
    }

    fn after_numbers(&self, from: &Coins, numbers: &[u64]) -> Option<Coins> {
        let in_digits = || {
            let coins = reading::row(&numbers.iter().join("")).ok();
            coins.filter(|coins| coins.columns == from.columns)
        };
        (!self.is_grid).then(|| phrases::turn(from, &[1], numbers).or_else(in_digits))?
    }

    fn phrases(&self) -> Vec<Phrase<Coins>> {
        if self.is_grid { phrases::on_a_grid() } else { phrases::in_a_row(self.columns == Ruler) }
    }
}
