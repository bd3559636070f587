//! Chomp: eat a square, with all that lie to its right and above it. Nobody eats the poison.

mod table;

use std::rc::Rc;

use itertools::Itertools;

use self::table::Table;
use crate::error::{OrStop, Result, refuse};
use crate::game::{Each, Evaluator, Game, Meter, Phrase, Position, Rules, Ruleset, Shape, State};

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
    chomp_position(&rows.into_iter().take(MOST_ROWS + 1).collect_vec()).map(Game::new)
}

pub(crate) fn chomp_position(rows: &[u64]) -> Result<Position> {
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

fn bar(rows: impl Iterator<Item = u64>) -> State {
    State::Rows(rows.take_while(|&length| length > 0).collect())
}

fn rows(state: &State) -> &Rc<[u64]> {
    let State::Rows(rows) = state else { unreachable!("these rules make bars only") };
    rows
}

fn bitten(rows: &[u64], row: usize, column: u64) -> State {
    let above = rows[row..].iter().map(|&length| length.min(column));
    bar(rows[..row].iter().copied().chain(above))
}

const PHRASES: [Phrase; 3] = [
    Phrase {
        pattern: "[ bite/eat/take/chomp/remove ] [ bar/square ] [ at/in ] \
            ( row/r @number # [ ,/and ] column/col/c @number # ) \
            | bite/eat [ square ] [ at ] ( OPEN @number # , @number # CLOSE | @number # , @number # )",
        leaves: |from, square| bite(from, *square.first()?, *square.get(1)?),
    },
    Phrase {
        pattern: "[ bite/eat/take/chomp/remove ] [ bar/square ] [ at/in ] \
            ( column/col/c @number # [ ,/and ] row/r @number # ) \
            | bite/eat [ square ] [ at ] ( OPEN @number # , @number # CLOSE | @number # , @number # )",
        leaves: |from, square| bite(from, *square.get(1)?, *square.first()?),
    },
    Phrase {
        pattern: "[ bite/eat/take/chomp/remove ] [ off ] top/upper right [ corner ] [ square ]",
        leaves: |from, square| {
            bite(from, rows(from).len() as u64, *rows(from).last().filter(|_| square.is_empty())?)
        },
    },
];

/// Rows and columns are counted from 1, at the poisoned square.
fn bite(from: &State, row: u64, column: u64) -> Option<Vec<State>> {
    let (row, column) = (usize::try_from(row.checked_sub(1)?).ok()?, column.checked_sub(1)?);
    let is_edible = column < *rows(from).get(row)? && (row, column) != (0, 0);
    is_edible.then(|| vec![bitten(rows(from), row, column)])
}

struct Chomp;

impl Rules for Chomp {
    fn moves(&self, state: &State, each: Each) -> Result<()> {
        let rows = rows(state);
        for (row, &length) in rows.iter().enumerate() {
            for column in u64::from(row == 0)..length {
                each(&[bitten(rows, row, column)])?;
            }
        }
        Ok(())
    }

    fn spell(&self, state: &State) -> String {
        rows(state).iter().join(", ")
    }

    fn describe(&self, from: &State, to: &[State], place: &str) -> String {
        let (from, to) = (rows(from), rows(&to[0]));
        let row = from.iter().zip(to.iter()).take_while(|(before, after)| before == after).count();
        let column = to.get(row).copied().unwrap_or(0);
        format!("bite {place} at row {}, column {}", row + 1, column + 1)
    }

    fn summary(&self) -> String {
        "eats one square other than the poisoned one, with all to its right and above it".into()
    }

    fn noun(&self) -> &'static str {
        "bar"
    }

    fn phrases(&self) -> &'static [Phrase] {
        &PHRASES
    }

    fn shape(&self, state: &State) -> Shape {
        Shape::Bar(rows(state).clone())
    }

    fn evaluator(self: Rc<Self>) -> Option<Box<dyn Evaluator>> {
        Some(Box::new(Tables(Vec::new())))
    }
}

/// One table for each bar that fits inside no earlier one.
struct Tables(Vec<Table>);

impl Evaluator for Tables {
    fn value(&mut self, state: &State, meter: &mut Meter) -> Result<u64> {
        loop {
            meter.spend(10 * (self.0.len() * rows(state).len()) as u64)?;
            match self.0.iter().find_map(|table| table.value(rows(state))) {
                Some(value) => return Ok(value),
                None => self.0.push(Table::new(rows(state), meter)?),
            }
        }
    }
}
