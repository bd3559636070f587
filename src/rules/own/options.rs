//! Where a rule puts its moves.

use crate::host::obey_stop;

/// A loop with no end is stopped here, before it fills the memory.
const MOST_POSITIONS: usize = 2_000_000;

/// The moves from one position, as your rule names them.
pub struct Options<P> {
    left: Vec<P>,
    /// Where each move's positions end.
    ends: Vec<usize>,
}

impl<P> Options<P> {
    pub(super) fn listed_by(rule: impl FnOnce(&mut Self)) -> Self {
        let mut options = Self { left: Vec::new(), ends: Vec::new() };
        rule(&mut options);
        options
    }

    /// Allows a move to this position.
    pub fn to(&mut self, position: P) {
        self.to_sum([position]);
    }

    /// Allows a move that leaves these positions side by side, as a sum. There must be one at least.
    pub fn to_sum(&mut self, parts: impl IntoIterator<Item = P>) {
        obey_stop();
        let start = self.left.len();
        self.left.extend(parts.into_iter().take(MOST_POSITIONS + 1 - start));
        assert!(self.left.len() > start, "a move must leave at least one position");
        assert!(
            self.left.len() <= MOST_POSITIONS,
            "its moves leave more than two million positions"
        );
        self.ends.push(self.left.len());
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &[P]> {
        let starts = [0].into_iter().chain(self.ends.iter().copied());
        starts.zip(&self.ends).map(|(start, &end)| &self.left[start..end])
    }
}
