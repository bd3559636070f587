//! Where a rule puts its moves.

use std::cell::Cell;
use std::hash::Hash;
use std::mem::swap;
use std::ops::Range;

use crate::error::Result;
use crate::game::{SolvedParts, Tally};
use crate::host::obey_stop;

/// A loop with no end is stopped here, before it fills the memory.
const MOST_POSITIONS: usize = 2_000_000;
/// A game's rule is never freed, so it keeps room for no more positions than this.
const MOST_KEPT: usize = 1 << 16;

/// The moves from one position, as your rule names them.
pub struct Options<P> {
    left: Vec<P>,
    /// The moves that leave several positions. Each other position is a move by itself.
    sums: Vec<(SolvedParts, Range<usize>)>,
    /// On loan from the search, while the rule runs.
    tally: Tally,
}

/// Some of a rule's moves.
pub(super) enum Run<'a, P> {
    Singles(&'a [P]),
    Sum(SolvedParts, &'a [P]),
}

impl<P> Options<P> {
    /// Allows a move to this position.
    #[inline(always)]
    pub fn to(&mut self, position: P) {
        obey_stop();
        if self.left.len() == self.left.capacity() || size_of::<P>() == 0 {
            self.grow();
        }
        self.left.push(position);
    }

    /// Allows a move that leaves these positions side by side, as a sum. There must be one at least.
    #[inline(always)]
    pub fn to_sum(&mut self, parts: impl IntoIterator<Item = P>)
    where
        P: Hash,
    {
        let mut parts = parts.into_iter();
        if let Some((solved, next)) = self.tally.tick(&mut parts) {
            self.store_sum(solved, &mut next.into_iter().chain(parts));
        }
    }

    #[inline(never)]
    fn store_sum(&mut self, solved: SolvedParts, parts: &mut dyn Iterator<Item = P>) {
        let start = self.left.len();
        for part in parts {
            self.to(part);
        }
        check_length(self.sums.len());
        match (solved.count, self.left.len() - start) {
            (0, 0) => panic!("a move must leave at least one position"),
            (0, 1) => {}
            _ => self.sums.push((solved, start..self.left.len())),
        }
    }

    #[cold]
    #[inline(never)]
    fn grow(&mut self) {
        let length = self.left.len();
        check_length(length);
        self.left.reserve_exact(length.max(16).min(MOST_POSITIONS - length));
    }
}

fn check_length(length: usize) {
    assert!(length < MOST_POSITIONS, "its moves leave more than two million positions");
}

/// The room for a rule's moves, which is kept from one position to the next.
pub(super) struct Notepad<P>(Cell<Option<Box<Options<P>>>>);

impl<P> Notepad<P> {
    pub fn new() -> Self {
        Self(Cell::new(None))
    }

    /// Runs a rule, and gives the moves that the `tally` did not take.
    #[inline(always)]
    pub fn record(
        &self,
        tally: Option<&mut Tally>,
        rule: impl FnOnce(&mut Options<P>),
    ) -> Box<Options<P>> {
        let blank = || Options { left: Vec::new(), sums: Vec::new(), tally: Tally::default() };
        let mut options = self.0.take().unwrap_or_else(|| Box::new(blank()));
        let mut tally = tally.filter(|tally| tally.is_in_use());
        tally.iter_mut().for_each(|tally| swap(*tally, &mut options.tally));
        rule(&mut options);
        tally.iter_mut().for_each(|tally| swap(*tally, &mut options.tally));
        options
    }

    /// Passes on recorded moves, in the order that the rule named them.
    #[inline(always)]
    pub fn replay(
        &self,
        mut options: Box<Options<P>>,
        mut each: impl FnMut(Run<P>) -> Result<()>,
    ) -> Result<()> {
        let Options { left, sums, .. } = &mut *options;
        let (mut next, mut later_sums) = (0, sums.iter());
        loop {
            let sum = later_sums.next();
            let singles = &left[next..sum.map_or(left.len(), |(_, parts)| parts.start)];
            if !singles.is_empty() {
                each(Run::Singles(singles))?;
            }
            let Some((solved, parts)) = sum else { break };
            each(Run::Sum(*solved, &left[parts.clone()]))?;
            next = parts.end;
        }
        left.clear();
        sums.clear();
        self.0.set((left.capacity().max(sums.capacity()) <= MOST_KEPT).then_some(options));
        Ok(())
    }
}
