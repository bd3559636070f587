//! Nimble: coins on a strip, which move left as far as they like.

use super::Entry;
use super::shared::{Numbers, Strip, StripRules};
use crate::error::{Result, refuse};
use crate::game::{Game, Position, Ruleset};
use crate::short::OrStop;
use crate::syntax;

/// Coins on these squares, numbered from 0. A move takes one coin to any lower square.
///
/// ```
/// # use nimlab::prelude::*;
/// assert!(nimble([2, 5, 5]).equals(nim([2, 5, 5])));
/// assert_eq!(nimble([2, 5, 5]).after("5 -> 1"), nimble([1, 2, 5]));
/// ```
#[track_caller]
pub fn nimble(squares: impl IntoIterator<Item = u64>) -> Game {
    try_nimble(squares).or_stop()
}

/// The checked form of [`nimble`].
pub fn try_nimble(squares: impl IntoIterator<Item = u64>) -> Result<Game> {
    position(squares).map(Game::new)
}

pub(super) const ENTRIES: &[Entry] =
    &[Entry::new(&["nimble"], |name, tokens| position(syntax::items(name, tokens, syntax::size)?))];

fn position(squares: impl IntoIterator<Item = u64>) -> Result<Position> {
    let mut squares = Numbers::checked(squares, "coins")?;
    squares.sort_unstable();
    if squares.is_empty() {
        refuse!(Input, "Nimble needs the square of at least one coin, as in nimble[2, 5, 5].");
    }
    Ok(Position::single(&Ruleset::named("nimble", Strip(Nimble)), Numbers::new(&squares)))
}

struct Nimble;

impl StripRules for Nimble {
    const STACKS: bool = true;
    const SUMMARY: &str = "takes one coin to any lower square, even past or onto other coins";
    const ARGUMENT: &str = "Coins never get in each other's way. A coin on square $n$ can go to \
        any lower number, just as a #heap# of $n$ stones can.";

    fn lowest(_: &[u64], _: usize) -> u64 {
        0
    }

    fn heaps(squares: &[u64]) -> Vec<u64> {
        squares.to_vec()
    }

    fn sources(squares: &[u64]) -> Vec<String> {
        squares.iter().map(|square| format!("a coin on square {square}")).collect()
    }

    fn landing(squares: &[u64], coin: usize, change: u64) -> Option<u64> {
        Some(squares[coin] ^ change)
    }
}
