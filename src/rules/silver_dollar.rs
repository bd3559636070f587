//! The Silver Dollar game without its dollar: coins slide left, and never jump or share a square.

use itertools::Itertools;

use super::Entry;
use super::shared::{Numbers, Strip, StripRules};
use crate::error::{Result, refuse};
use crate::game::{Game, Position, Ruleset};
use crate::short::OrStop;
use crate::syntax;

/// Coins on these squares, numbered from 0. A move slides one coin left over empty squares.
///
/// ```
/// # use nimlab::prelude::*;
/// assert!(silver_dollar([2, 5, 9]).equals(nim([2, 3])));
/// ```
#[track_caller]
pub fn silver_dollar(squares: impl IntoIterator<Item = u64>) -> Game {
    try_silver_dollar(squares).or_stop()
}

/// The checked form of [`silver_dollar`].
pub fn try_silver_dollar(squares: impl IntoIterator<Item = u64>) -> Result<Game> {
    position(squares).map(Game::new)
}

pub(super) const ENTRIES: &[Entry] =
    &[Entry::new(&["silver_dollar", "silver_dollars", "silver_dollar_game"], |name, tokens| {
        position(syntax::items(name, tokens, syntax::size)?)
    })];

fn position(squares: impl IntoIterator<Item = u64>) -> Result<Position> {
    let mut squares = Numbers::checked(squares, "coins")?;
    squares.sort_unstable();
    if squares.is_empty() {
        refuse!(Input, "Give the square of at least one coin, as in silver_dollar[2, 5, 9].");
    }
    if let Some(shared) = squares.iter().duplicates().next() {
        refuse!(Input, "Silver Dollar's coins never share a square, but two are on {shared}.");
    }
    let ruleset = Ruleset::named("silver_dollar", Strip(SilverDollar));
    Ok(Position::single(&ruleset, Numbers::new(&squares)))
}

struct SilverDollar;

/// The coins that have a hidden heap on their left: the last, and every second one before it.
fn right_ends(squares: &[u64]) -> impl Iterator<Item = usize> {
    (1 - squares.len() % 2..squares.len()).step_by(2)
}

/// How many empty squares lie just left of a coin.
fn gap(squares: &[u64], coin: usize) -> u64 {
    squares[coin] - SilverDollar::lowest(squares, coin)
}

impl StripRules for SilverDollar {
    const STACKS: bool = false;
    const SUMMARY: &str = "slides one coin left, never onto or past another";
    const ARGUMENT: &str = "Pair the coins off from the right; a coin left over pairs with the \
        end of the strip. The #gap# inside each pair is a heap. Moving a pair's right coin takes \
        from that heap. Moving its left coin adds to it, but that is simply #undone#: the right \
        coin follows by as many squares.";

    fn lowest(squares: &[u64], coin: usize) -> u64 {
        coin.checked_sub(1).map_or(0, |before| squares[before] + 1)
    }

    fn heaps(squares: &[u64]) -> Vec<u64> {
        right_ends(squares).map(|coin| gap(squares, coin)).collect()
    }

    fn sources(squares: &[u64]) -> Vec<String> {
        let source = |coin: usize| match coin {
            0 => format!("the squares before {}", squares[0]),
            _ => format!("the squares between {} and {}", squares[coin - 1], squares[coin]),
        };
        right_ends(squares).map(source).collect()
    }

    fn landing(squares: &[u64], coin: usize, change: u64) -> Option<u64> {
        match (squares.len() - coin) % 2 {
            1 => Self::lowest(squares, coin).checked_add(gap(squares, coin) ^ change),
            _ => (squares[coin + 1] - 1).checked_sub(gap(squares, coin + 1) ^ change),
        }
    }
}
