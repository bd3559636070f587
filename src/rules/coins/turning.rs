//! Which coins of a row may turn together, and what a lone head is worth. Places count from 0.

use std::iter::once;

use crate::error::Result;
use crate::game::Meter;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Turning {
    Twins,
    Turtles,
    MockTurtles,
    Ruler,
}

/// Places in rising order.
type Set = Vec<usize>;

impl Turning {
    /// The value of a row whose only head is at this place.
    pub fn value(self, place: usize) -> u64 {
        let place = place as u64;
        match self {
            Self::Twins => place,
            Self::Turtles => place + 1,
            Self::MockTurtles => 2 * place + u64::from(place.count_ones().is_multiple_of(2)),
            Self::Ruler => 1 << (place + 1).trailing_zeros(),
        }
    }

    /// No set of places in a row of this length is worth so much.
    pub fn bound(self, length: usize) -> u64 {
        let largest = (0..length).map(|place| self.value(place)).max();
        (largest.unwrap_or(0) + 1).next_power_of_two()
    }

    pub fn allows(self, set: &[usize]) -> bool {
        match self {
            Self::Twins => set.len() == 2,
            Self::Turtles => (1..=2).contains(&set.len()),
            Self::MockTurtles => (1..=3).contains(&set.len()),
            Self::Ruler => !set.is_empty() && set[set.len() - 1] - set[0] + 1 == set.len(),
        }
    }

    /// Every set that may turn and ends at `last`.
    pub fn sets(self, last: usize) -> Box<dyn Iterator<Item = Set>> {
        let pairs = (0..last).map(move |a| vec![a, last]);
        let triples = (0..last).flat_map(move |b| (0..b).map(move |a| vec![a, b, last]));
        match self {
            Self::Twins => Box::new(pairs),
            Self::Turtles => Box::new(once(vec![last]).chain(pairs)),
            Self::MockTurtles => Box::new(once(vec![last]).chain(pairs).chain(triples)),
            Self::Ruler => Box::new((0..=last).rev().map(move |first| (first..=last).collect())),
        }
    }

    /// Those of the [`sets`](Self::sets) whose values have the nim-sum `worth`.
    pub fn sets_worth(self, last: usize, worth: u64, meter: &mut Meter) -> Result<Vec<Set>> {
        meter.spend(if self == Self::MockTurtles { 30 + 3 * last as u64 } else { 30 })?;
        if self == Self::Ruler {
            // The first n values add up to the Gray code of n, so decoding finds the run's start.
            let end = last as u64 + 1;
            let before = worth ^ end ^ (end >> 1);
            let first = (0..u64::BITS).fold(0, |first, shift| first ^ (before >> shift));
            return Ok(Vec::from_iter((first < end).then(|| (first as usize..=last).collect())));
        }
        let rest = worth ^ self.value(last);
        let mut sets = Vec::from_iter((rest == 0 && self != Self::Twins).then(|| vec![last]));
        sets.extend(self.place_worth(rest, last).map(|a| vec![a, last]));
        if self == Self::MockTurtles {
            let triple = |b| self.place_worth(rest ^ self.value(b), b).map(|a| vec![a, b, last]);
            sets.extend((0..last).filter_map(triple));
        }
        Ok(sets)
    }

    /// The place before `end` with this value, in a game whose values never repeat.
    fn place_worth(self, value: u64, end: usize) -> Option<usize> {
        let place = match self {
            Self::Turtles => value.checked_sub(1)?,
            Self::MockTurtles => value / 2,
            _ => value,
        };
        usize::try_from(place).ok().filter(|&place| place < end && self.value(place) == value)
    }

    /// The places of a set that are clicked to choose it.
    pub fn clicked(self, set: Set) -> Set {
        match set[..] {
            [first, .., last] if self == Self::Ruler => vec![first, last],
            _ => set,
        }
    }

    /// What a move may choose, among coins, rows or columns.
    pub fn choice(self, noun: &str) -> String {
        match self {
            Self::Twins => format!("exactly two {noun}s"),
            Self::Turtles => format!("one or two {noun}s"),
            Self::MockTurtles => format!("one, two or three {noun}s"),
            Self::Ruler => format!("an unbroken run of {noun}s"),
        }
    }
}
