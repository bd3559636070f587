//! Who wins, and everything that the solver can say about one position.

use super::{Game, Moves};
use crate::nimber::Value;

/// Who wins with best play. Two outcomes are equal when the same player wins under the same
/// convention.
#[derive(Clone, Copy)]
pub struct Outcome {
    pub(crate) game: Game,
    pub(crate) is_n: bool,
}

impl Outcome {
    /// Whether the player to move, the **n**ext player, wins.
    pub fn is_n(&self) -> bool {
        self.is_n
    }

    /// Whether the player who has just moved, the **p**revious player, wins.
    pub fn is_p(&self) -> bool {
        !self.is_n
    }

    /// `N` or `P`.
    pub fn letter(&self) -> char {
        crate::words::outcome_letter(self.is_n)
    }
}

impl PartialEq for Outcome {
    fn eq(&self, other: &Self) -> bool {
        self.is_n == other.is_n && self.game.is_misere() == other.game.is_misere()
    }
}

impl Eq for Outcome {}

/// A game's outcome, value and winning moves, from one computation.
#[derive(Clone)]
#[non_exhaustive]
pub struct Solution {
    /// Who wins.
    pub outcome: Outcome,
    /// The Grundy value. A misère game has none, and it is left out where a theorem gives the
    /// winner but the value would take a long search.
    pub value: Option<Value>,
    /// The winning moves that were found.
    pub winning_moves: Moves,
    /// False if there were too many moves to list or to try, so that more may win.
    pub all_moves_listed: bool,
}
