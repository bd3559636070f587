//! Moves, and lists of them.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::{Component, Game, Meter, Position};
use crate::error::{Result, refuse};
use crate::words::grouped;

pub(super) const MOST_MOVES: usize = 100_000;

/// One component replaced by what a move leaves of it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Move {
    pub part: usize,
    pub result: Vec<Component>,
}

impl Position {
    pub(crate) fn after(&self, step: &Move) -> Self {
        let (before, behind) = (&self.parts[..step.part], &self.parts[step.part + 1..]);
        let parts = [before, &step.result, behind].concat();
        Self { parts, misere: self.misere, budget: self.budget }
    }

    pub(crate) fn describe(&self, step: &Move) -> String {
        self.parts[step.part].describe(&step.result, &self.places()[step.part])
    }

    /// Every distinct move. Refuses more than [`MOST_MOVES`].
    pub(crate) fn moves(&self, meter: &mut Meter) -> Result<Vec<Move>> {
        let mut found = Distinct::new(MOST_MOVES);
        self.find_moves(&mut found, meter).map(|()| found.moves)
    }

    /// The first `most` distinct moves, or all if there are fewer.
    pub(crate) fn first_moves(&self, most: usize, meter: &mut Meter) -> Result<Vec<Move>> {
        let mut found = Distinct::new(most);
        match self.find_moves(&mut found, meter) {
            Err(error) if found.refused.is_none() => Err(error),
            _ => Ok(found.moves),
        }
    }

    fn find_moves(&self, found: &mut Distinct, meter: &mut Meter) -> Result<()> {
        self.parts.iter().enumerate().try_for_each(|(part, component)| {
            component.moves(meter, &mut |result, meter| {
                meter.spend(150)?;
                found.add(Move { part, result })
            })
        })
    }

    /// The positions one move away.
    pub(crate) fn options(&self, meter: &mut Meter) -> Result<Vec<Self>> {
        let moves = self.moves(meter)?;
        meter.spend((moves.len() * self.parts.len() * 100) as u64)?;
        Ok(moves.iter().map(|step| self.after(step)).collect())
    }
}

fn at_most(count: usize, most: usize) -> Result<()> {
    if count > most {
        refuse!(Limit, "There are more than {} moves, which is too many to list.", grouped(most));
    }
    Ok(())
}

/// Collects moves without repeats, and refuses the first that does not fit.
pub(super) struct Distinct {
    pub moves: Vec<Move>,
    pub refused: Option<Move>,
    seen: FxHashSet<Move>,
    most: usize,
}

impl Distinct {
    pub fn new(most: usize) -> Self {
        Self { moves: Vec::new(), refused: None, seen: FxHashSet::default(), most }
    }

    pub fn add(&mut self, step: Move) -> Result<()> {
        if self.seen.insert(step.clone()) {
            if self.moves.len() < self.most {
                self.moves.push(step);
            } else {
                self.refused = Some(step);
            }
        }
        at_most(self.seen.len(), self.most)
    }
}

/// The moves, or the winning moves, from one position.
///
/// ```
/// # use nimlab::prelude::*;
/// let wins = nim([29, 21, 11]).winning_moves();
/// assert_eq!(wins.iter().collect::<Vec<_>>(), [nim([29, 21, 8])]);
/// assert_eq!(wins.descriptions(), ["take 3 from the third heap"]);
/// ```
#[derive(Clone)]
pub struct Moves {
    pub(crate) from: Game,
    pub(crate) moves: Rc<[Move]>,
    pub(crate) winning: bool,
}

impl Moves {
    /// How many moves there are.
    pub fn len(&self) -> usize {
        self.moves.len()
    }

    /// Whether there is no move.
    pub fn is_empty(&self) -> bool {
        self.moves.is_empty()
    }

    /// The games that the moves reach.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Game> + use<> {
        let (from, moves) = (self.from.position(), self.moves.clone());
        (0..moves.len()).map(move |index| Game::described(from.clone(), Some(moves[index].clone())))
    }

    /// Each move in the game's own words, in the order of [`iter`](Self::iter).
    pub fn descriptions(&self) -> Vec<String> {
        let from = self.from.position();
        let places = from.places();
        let describe =
            |step: &Move| from.parts[step.part].describe(&step.result, &places[step.part]);
        self.moves.iter().map(describe).collect()
    }
}
