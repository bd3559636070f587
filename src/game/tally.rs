//! Moves that leave a sum of solved positions. Only their values matter, so they are ticked off as
//! the rule names them, and never stored.

use std::hash::Hash;
use std::hint::cold_path;

use super::Meter;
use super::lattice::{Lattice, Point};
use crate::error::Result;
use crate::host::obey_stop;

/// Past any of these a move is stored like any other, and so meets the limits on those.
const MOST_PARTS: usize = 4;
const MOST_MOVES: usize = 1 << 21;
const MOST_VALUES: u32 = 1 << 12;

/// The first few parts of a sum, and the nim-sum of their values.
#[derive(Clone, Copy, Default)]
pub(crate) struct SolvedParts {
    pub count: usize,
    pub value: u32,
}

#[derive(Default)]
pub(crate) struct Tally {
    /// The values of the solved positions that have been parts of sums.
    values: Lattice,
    /// Whether a move from the current position has each value. Its length is a power of two.
    reached: Vec<bool>,
    moves: usize,
}

impl Tally {
    #[inline]
    pub fn is_in_use(&self) -> bool {
        !self.reached.is_empty()
    }

    /// Ticks off a move. If it cannot, it gives back the parts that it has added up, and the next.
    #[inline(always)]
    pub fn tick<P: Hash>(
        &mut self,
        parts: &mut impl Iterator<Item = P>,
    ) -> Option<(SolvedParts, Option<P>)> {
        obey_stop();
        let mut solved = SolvedParts::default();
        for part in parts {
            match Point::of(&part).and_then(|point| self.values.get(&point)) {
                Some(value) if solved.count < MOST_PARTS => {
                    solved = SolvedParts { count: solved.count + 1, value: solved.value ^ value };
                }
                _ => {
                    cold_path();
                    return Some((solved, Some(part)));
                }
            }
        }
        match self.reached.get_mut(solved.value as usize) {
            Some(reached) if solved.count > 0 && self.moves < MOST_MOVES => *reached = true,
            _ => {
                cold_path();
                return Some((solved, None));
            }
        }
        self.moves += 1;
        None
    }

    /// Keeps the value of a position whose point is all there is to it, one of so many `positions`.
    pub(super) fn learn(
        &mut self,
        (point, value): (&Point, u32),
        positions: usize,
        meter: &mut Meter,
    ) -> Result<()> {
        if value < MOST_VALUES {
            self.values.widen(point, positions, meter)?;
            self.values.enter(point, value);
            let bound = (value as usize + 1).next_power_of_two();
            self.reached.resize(bound.max(self.reached.len()), false);
        }
        Ok(())
    }

    pub(super) fn moves(&self) -> usize {
        self.moves
    }

    /// For each value from 0, whether a move has it.
    pub(super) fn reached(&self) -> &[bool] {
        &self.reached
    }

    /// Makes ready for the next position.
    pub(super) fn clear(&mut self) {
        self.reached.fill(false);
        self.moves = 0;
    }
}
