//! Chomp: eat a square, with all that lie to its right and above it. Nobody eats the poison.

mod table;

use std::rc::Rc;

use itertools::Itertools;

use self::table::Table;
use super::Entry;
use crate::error::{Result, refuse};
use crate::figure::{self, Cell, Colour, Picture, Spot};
use crate::game::{Each, Evaluator, Game, Gesture, Meter, Phrase, Position, Rules, Ruleset};
use crate::short::OrStop;
use crate::syntax;
use crate::words::listed;

const MOST_ROWS: usize = 200;

/// Chomp on rows of these lengths. The first row starts with the poisoned square.
///
/// ```
/// # use nimlab::prelude::*;
/// assert_eq!(chomp([3, 3]).winning_moves().iter().collect::<Vec<_>>(), [chomp([3, 2])]);
/// ```
#[track_caller]
pub fn chomp(rows: impl IntoIterator<Item = u64>) -> Game {
    try_chomp(rows).or_stop()
}

/// The checked form of [`chomp`].
pub fn try_chomp(rows: impl IntoIterator<Item = u64>) -> Result<Game> {
    position(&rows.into_iter().take(MOST_ROWS + 1).collect_vec()).map(Game::new)
}

pub(super) const ENTRIES: &[Entry] =
    &[Entry::new(&["chomp"], |name, tokens| position(&syntax::items(name, tokens, syntax::size)?))];

fn position(rows: &[u64]) -> Result<Position> {
    if rows.len() > MOST_ROWS {
        refuse!(Limit, "A Chomp bar can have at most {MOST_ROWS} rows.");
    }
    if let Some((shorter, longer)) = rows.iter().tuple_windows().find(|(a, b)| a < b) {
        refuse!(
            Input,
            "Chomp's rows never grow, as the poisoned row comes first, but {longer} follows {shorter}."
        );
    }
    if rows.first().is_none_or(|&length| length == 0) {
        refuse!(Input, "A Chomp bar needs at least its poisoned square, as in chomp[1].");
    }
    Ok(Position::single(&Ruleset::named("chomp", Chomp), bar(rows.iter().copied())))
}

/// The lengths of the rows, the poisoned one first.
type Bar = Rc<[u64]>;

fn bar(rows: impl Iterator<Item = u64>) -> Bar {
    rows.take_while(|&length| length > 0).collect()
}

/// The row and the column that were bitten.
fn bite_between(from: &Bar, to: &Bar) -> (usize, u64) {
    let row = from.iter().zip(to.iter()).take_while(|(before, after)| before == after).count();
    (row, to.get(row).copied().unwrap_or(0))
}

fn bitten(rows: &[u64], row: usize, column: u64) -> Bar {
    let above = rows[row..].iter().map(|&length| length.min(column));
    bar(rows[..row].iter().copied().chain(above))
}

/// Rows and columns are counted from 1, at the poisoned square.
fn bite(from: &Bar, row: u64, column: u64) -> Option<Vec<Bar>> {
    let (row, column) = (usize::try_from(row.checked_sub(1)?).ok()?, column.checked_sub(1)?);
    let is_edible = column < *from.get(row)? && (row, column) != (0, 0);
    is_edible.then(|| vec![bitten(from, row, column)])
}

struct Chomp;

impl Rules for Chomp {
    type Position = Bar;

    fn moves(&self, rows: &Bar, each: Each<Bar>) -> Result<()> {
        for (row, &length) in rows.iter().enumerate() {
            for column in u64::from(row == 0)..length {
                each(&[bitten(rows, row, column)])?;
            }
        }
        Ok(())
    }

    fn spell(&self, rows: &Bar) -> String {
        rows.iter().join(", ")
    }

    fn describe(&self, from: &Bar, to: &[Bar], place: &str) -> String {
        let (row, column) = bite_between(from, &to[0]);
        format!("bite {place} at row {}, column {}", row + 1, column + 1)
    }

    fn summary(&self) -> String {
        "eats one square other than the poisoned one, with all to its right and above it".into()
    }

    fn noun(&self) -> &'static str {
        "bar"
    }

    fn picture(&self, rows: &Bar, start: &Bar) -> Picture {
        let alt = format!(
            "A chocolate bar with rows of {}, from the bottom; the bottom-left square is poisoned",
            listed(rows.iter(), "and")
        );
        figure::grid(start.len() as u64, start[0], alt, |down, column| {
            match start.len() - 1 - down as usize {
                0 if column == 0 => Cell::square(Colour::INK).with_sign('×'),
                row if rows.get(row) > Some(&column) => Cell::square(Colour::COCOA),
                row if start[row] > column => Cell::square(Colour::PAPER).spent(),
                _ => Cell::default(),
            }
        })
    }

    fn gestures(&self, from: &Bar, to: &[Bar], start: &Bar) -> Vec<Gesture> {
        let (row, column) = bite_between(from, &to[0]);
        vec![vec![Spot::Square { row: (start.len() - 1 - row) as u64, column }]]
    }

    fn what_to_click(&self) -> &'static str {
        "the square to bite"
    }

    fn phrases(&self) -> Vec<Phrase<Bar>> {
        vec![
            Phrase::new(
                "[ bite/eat/take/chomp/remove ] [ bar/square ] [ at/in ] \
            ( row/r @number # [ ,/and ] column/col/c @number # ) \
            | bite/eat [ square ] [ at ] ( OPEN @number # , @number # CLOSE | @number # , @number # )",
                |from: &Bar, square| bite(from, *square.first()?, *square.get(1)?),
            ),
            Phrase::new(
                "[ bite/eat/take/chomp/remove ] [ bar/square ] [ at/in ] \
            ( column/col/c @number # [ ,/and ] row/r @number # ) \
            | bite/eat [ square ] [ at ] ( OPEN @number # , @number # CLOSE | @number # , @number # )",
                |from: &Bar, square| bite(from, *square.get(1)?, *square.first()?),
            ),
            Phrase::new(
                "[ bite/eat/take/chomp/remove ] [ off ] top/upper right [ corner ] [ square ]",
                |from: &Bar, square| {
                    bite(from, from.len() as u64, *from.last().filter(|_| square.is_empty())?)
                },
            ),
        ]
    }

    fn numbers(&self, rows: &Bar) -> Vec<i128> {
        rows.iter().map(|&length| length.into()).collect()
    }

    fn evaluator(self: Rc<Self>) -> Option<Box<dyn Evaluator<Bar>>> {
        Some(Box::new(Tables(Vec::new())))
    }
}

/// One table for each bar that fits inside no earlier one.
struct Tables(Vec<Table>);

impl Evaluator<Bar> for Tables {
    fn value(&mut self, rows: &Bar, meter: &mut Meter) -> Result<u64> {
        loop {
            meter.spend(10 * (self.0.len() * rows.len()) as u64)?;
            match self.0.iter().find_map(|table| table.value(rows)) {
                Some(value) => return Ok(value),
                None => self.0.push(Table::new(rows, meter)?),
            }
        }
    }
}
