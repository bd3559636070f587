//! A row, a grid or a graph as a rule sees it.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::rc::Rc;

use itertools::{Itertools, iproduct};

use super::Options;
use super::plan::{EMPTY, GONE, Plan};
use super::signs::SignList;

/// Where something is: a number in a row or a graph, or `(row, column)` in a grid. All count from 1.
pub trait Place: Copy + fmt::Debug + 'static {
    #[doc(hidden)]
    fn coordinates(self) -> (i64, i64);
    #[doc(hidden)]
    fn from_coordinates(row: i64, column: i64) -> Self;
}

impl Place for i64 {
    #[inline]
    fn coordinates(self) -> (i64, i64) {
        (1, self)
    }

    fn from_coordinates(_: i64, column: i64) -> Self {
        column
    }
}

impl Place for (i64, i64) {
    #[inline]
    fn coordinates(self) -> (i64, i64) {
        self
    }

    fn from_coordinates(row: i64, column: i64) -> Self {
        (row, column)
    }
}

/// A position on a row, a grid or a graph. Each place holds one sign: `.` if it is empty, `#` if it
/// is out of play, or any other that you like.
#[derive(Clone)]
pub struct Cells<P> {
    pub(super) signs: Signs,
    places: PhantomData<P>,
}

/// Only the signs and the width are compared.
#[derive(Clone)]
pub(super) struct Signs {
    pub plan: Rc<Plan>,
    pub all: SignList,
    /// The place that the rule says is clicked to get here.
    pub clicked: Option<usize>,
    pub falls_apart: bool,
}

impl PartialEq for Signs {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.all == other.all && self.plan.columns() == other.plan.columns()
    }
}

impl Eq for Signs {}

impl Hash for Signs {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.all.hash(hasher);
    }
}

impl<P> Hash for Cells<P> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.signs.hash(hasher);
    }
}

impl Signs {
    #[inline]
    pub fn holding(&self, all: SignList) -> Self {
        Self { plan: self.plan.clone(), all, clicked: None, falls_apart: self.falls_apart }
    }

    #[inline]
    fn index(&self, (row, column): (i64, i64)) -> Option<usize> {
        let from_one = |number: i64| usize::try_from(number).ok()?.checked_sub(1);
        let (row, column, columns) = (from_one(row)?, from_one(column)?, self.plan.columns());
        let index = row.checked_mul(columns)?.checked_add(column)?;
        (column < columns && index < self.all.len()).then_some(index)
    }

    #[inline]
    fn at(&self, place: (i64, i64)) -> char {
        self.index(place).map_or(GONE, |index| self.all.get(index))
    }
}

impl<P: Place> Cells<P> {
    pub(super) fn new(signs: Signs) -> Self {
        Self { signs, places: PhantomData }
    }

    #[inline(always)]
    fn in_play(&self, indices: impl ExactSizeIterator<Item = usize>) -> Vec<P> {
        let columns = self.signs.plan.columns() as u32;
        let place = |index: u32| match index < columns {
            true => P::from_coordinates(1, i64::from(index) + 1),
            false => {
                P::from_coordinates(i64::from(index / columns) + 1, i64::from(index % columns) + 1)
            }
        };
        // Each is written and only some are kept, since a branch here could not be predicted.
        let (mut places, mut kept) = (Vec::with_capacity(indices.len()), 0);
        places.resize(indices.len(), place(0));
        for index in indices {
            places[kept] = place(index as u32);
            kept += usize::from(self.signs.all.get(index) != GONE);
        }
        places.truncate(kept);
        places
    }

    /// Whether the place is on the board, in play or not.
    pub(crate) fn has(&self, place: P) -> bool {
        self.signs.index(place.coordinates()).is_some()
    }

    /// How many places there are, in play or not.
    pub(crate) fn area(&self) -> usize {
        self.signs.all.len()
    }

    fn index(&self, place: P) -> usize {
        self.signs
            .index(place.coordinates())
            .unwrap_or_else(|| panic!("{place:?} is off the board"))
    }

    /// The places that are still in play.
    #[inline(never)]
    pub fn places(&self) -> Vec<P> {
        self.in_play(0..self.signs.all.len())
    }

    /// The places in play that share an edge or a side with this one.
    #[inline(never)]
    pub fn neighbours(&self, place: P) -> Vec<P> {
        self.in_play(self.signs.plan.neighbours[self.index(place)].iter().copied())
    }

    /// The sign at a place. Off the board it is `#`.
    pub fn at(&self, place: P) -> char {
        self.signs.at(place.coordinates())
    }

    /// The same position with this sign at a place.
    #[must_use]
    #[inline(always)]
    pub fn with(&self, place: P, sign: char) -> Self {
        Self::new(self.signs.holding(self.signs.all.with(self.index(place), sign)))
    }

    /// The same position with a place taken out of play.
    #[must_use]
    #[inline(always)]
    pub fn without(&self, place: P) -> Self {
        self.with(place, GONE)
    }

    /// Whether `length` of this sign stand in a line: across, down or diagonally.
    #[inline(never)]
    pub fn has_line(&self, sign: char, length: i64) -> bool {
        let starts = self.places().into_iter().map(P::coordinates);
        iproduct!(starts, [(0, 1), (1, 0), (1, 1), (1, -1)]).any(
            |((row, column), (down, across))| {
                (0..length)
                    .all(|step| self.signs.at((row + step * down, column + step * across)) == sign)
            },
        )
    }
}

impl<P: Place> Options<Cells<P>> {
    /// Allows a move to `position`, made by clicking `place`. After [`to`](Self::to), every place
    /// that changes is clicked.
    pub fn click(&mut self, place: P, mut position: Cells<P>) {
        position.signs.clicked = Some(position.index(place));
        self.to(position);
    }
}

impl<P> fmt::Debug for Cells<P> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.signs.fmt(f)
    }
}

impl fmt::Debug for Signs {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.plan.spell(&self.all.to_vec()))
    }
}

/// The places in which two positions differ.
pub(super) fn changes(from: &Signs, to: &Signs) -> Vec<usize> {
    (0..from.all.len().min(to.all.len())).filter(|&at| from.all.get(at) != to.all.get(at)).collect()
}

/// Where a piece comes from and where it goes, if a move puts down one piece that it has picked up.
pub(super) fn journey(from: &Signs, to: &Signs) -> Option<[usize; 2]> {
    let (left, filled): (Vec<_>, Vec<_>) =
        changes(from, to).into_iter().partition(|&at| matches!(to.all.get(at), EMPTY | GONE));
    let &[end] = &filled[..] else { return None };
    let starts = left.into_iter().filter(|&at| from.all.get(at) == to.all.get(end)).collect_vec();
    // A piece that is jumped over and taken may look like the one that jumps.
    let is_far = |at: &&usize| starts.len() == 1 || !from.plan.neighbours[end].contains(at);
    starts.iter().filter(is_far).exactly_one().ok().map(|&start| [start, end])
}
