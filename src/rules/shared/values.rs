//! A run of Grundy values, and what is known of its period.

use std::rc::Rc;

use crate::game::{Budget, Ruleset};
use crate::nimber::Nimber;
use crate::sequence::Repeat;

/// The Grundy values of consecutive heaps. As a table, it folds at a proved period.
#[derive(Clone)]
pub struct Values {
    pub(crate) ruleset: Ruleset,
    pub(crate) first: u64,
    pub(crate) values: Rc<Vec<u64>>,
    pub(crate) repeat: Option<Repeat>,
    pub(crate) budget: Budget,
    /// How many entries are shown.
    pub(crate) filled: usize,
}

impl Values {
    /// The same table with no entry shown.
    pub fn blank(&self) -> Self {
        self.filled(0)
    }

    /// The same table with only the first `entries` shown.
    pub fn filled(&self, entries: usize) -> Self {
        Self { filled: entries, ..self.clone() }
    }

    /// How many heaps there are.
    pub fn len(&self) -> usize {
        self.values.len()
    }

    /// Whether there is no heap.
    pub fn is_empty(&self) -> bool {
        self.values.is_empty()
    }

    /// The values, smallest heap first.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Nimber> + ExactSizeIterator + Clone {
        self.values.iter().map(|&value| Nimber::from(value))
    }
}

/// A period that has been proved, or how far the search for one went. It is never a guess.
///
/// ```
/// # use nimlab::prelude::*;
/// assert_eq!(octal("0.77").period().proved(), Some((71, 12)));
/// assert_eq!(octal("0.77").period_within(100).proved(), None);
/// ```
#[derive(Clone)]
pub struct Period {
    pub(crate) name: String,
    pub(crate) test: Option<&'static str>,
    pub(crate) repeat: Option<Repeat>,
    pub(crate) heaps_searched: usize,
    pub(crate) out_of_budget: bool,
}

impl Period {
    /// The least preperiod and the least period, in that order: the heaps `n` and `n + period`
    /// have the same value for every `n ≥ preperiod`.
    pub fn proved(&self) -> Option<(u64, u64)> {
        self.repeat.map(|repeat| (repeat.preperiod, repeat.period))
    }
}
