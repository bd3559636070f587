//! What the games that are Nim in disguise have in common.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::rc::Rc;

use itertools::Itertools;

use crate::error::{Result, refuse};
use crate::figure::{self, HeapLook, Picture, Undrawn};
use crate::game::{Exhibit, Step};
use crate::nimber::Ordinal;
use crate::words::grouped;

const MOST_NUMBERS: usize = 2000;

/// A board, and the Nim heaps that it hides.
pub(in crate::rules) fn beside_heaps(board: Picture, heaps: &[u64]) -> Exhibit {
    let hidden = match heaps {
        [] => Err(Undrawn::NoPicture),
        _ => figure::heaps(heaps, HeapLook::default()),
    };
    Exhibit::Pictures(vec![(board, "The board".into()), (hidden, "Its hidden heaps".into())])
}

pub(in crate::rules) fn nim_sum_step(heaps: &[u64]) -> Step {
    Step {
        title: "Add the heaps".into(),
        general: "The position has the value of that game of Nim: the #nim-sum# of the heaps.",
        here: vec![match heaps {
            [] => Exhibit::Words("There is no heap, so the value is 0.".into()),
            _ => Exhibit::NimSum(heaps.iter().copied().map(Ordinal::Small).collect()),
        }],
    }
}

/// A list of numbers. All the moves from a long one share it, and hold only what they change.
#[derive(Clone)]
pub(in crate::rules) struct Numbers {
    shared: Rc<[u64]>,
    /// The places in `shared` that are left out.
    gone: Range<usize>,
    /// What is put in, and before which place. That is never behind those that are gone.
    new: (usize, Vec<u64>),
}

impl Numbers {
    /// `things` names what there is one number for.
    pub fn checked(numbers: impl IntoIterator<Item = u64>, things: &str) -> Result<Vec<u64>> {
        let numbers = numbers.into_iter().take(MOST_NUMBERS + 1).collect_vec();
        if numbers.len() > MOST_NUMBERS {
            refuse!(Limit, "This game can have at most {} {things}.", grouped(MOST_NUMBERS));
        }
        Ok(numbers)
    }

    pub fn new(numbers: &[u64]) -> Self {
        Self::edited(&numbers.into(), 0..0, 0, Vec::new())
    }

    pub fn edited(shared: &Rc<[u64]>, gone: Range<usize>, at: usize, new: Vec<u64>) -> Self {
        Self { shared: shared.clone(), gone, new: (at, new) }
    }

    pub fn iter(&self) -> impl Iterator<Item = u64> {
        let (all, Range { start, end }, (at, new)) = (&self.shared, self.gone.clone(), &self.new);
        [&all[..*at], new, &all[*at..start], &all[end..]].into_iter().flatten().copied()
    }

    pub fn all(&self) -> Rc<[u64]> {
        self.iter().collect()
    }
}

impl PartialEq for Numbers {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl Eq for Numbers {}

impl Hash for Numbers {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.iter().for_each(|number| hasher.write_u64(number));
    }
}

impl fmt::Display for Numbers {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.iter().format(", ").fmt(f)
    }
}
