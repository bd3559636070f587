//! The ranges that tables and plots are asked for.

use std::ops::{Bound, RangeBounds};

use crate::error::{Result, refuse};
use crate::words::grouped;

/// The first and last number of a range that holds at least one and at most `most`.
pub(crate) fn bounds(range: impl RangeBounds<u64>, most: u64, what: &str) -> Result<(u64, u64)> {
    first_and_last(range.start_bound().cloned(), range.end_bound().cloned(), most, what)
}

fn first_and_last(start: Bound<u64>, end: Bound<u64>, most: u64, what: &str) -> Result<(u64, u64)> {
    let first = match start {
        Bound::Included(first) => Some(first),
        Bound::Excluded(before) => before.checked_add(1),
        Bound::Unbounded => Some(0),
    };
    let last = match end {
        Bound::Included(last) => Some(last),
        Bound::Excluded(after) => after.checked_sub(1),
        Bound::Unbounded => refuse!(Input, "The range of {what} needs an end, as in 0..=7."),
    };
    match first.zip(last).filter(|(first, last)| first <= last) {
        None => refuse!(
            Input,
            "The range of {what} is empty: put the smaller number first, as in 0..=7."
        ),
        Some((first, last)) if last - first >= most => {
            refuse!(Limit, "The range of {what} can hold at most {} numbers.", grouped(most))
        }
        Some(bounds) => Ok(bounds),
    }
}
