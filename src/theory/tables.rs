//! The addition and multiplication tables, and the reason for each entry.
//!
//! Sums come from the mex rule alone: the student is about to discover the pattern.

use std::ops::RangeBounds;
use std::rc::Rc;

use itertools::{Itertools, iproduct};

use crate::error::{Result, refuse};
use crate::game::charge_interpreted;
use crate::nimber::{Line, Nimber, mex};
use crate::range::bounds;
use crate::short::twins;
use crate::words::grouped;

const WIDEST: u64 = 256;
/// The mex rule needs every entry above and to the left, so a table cannot start just anywhere.
const LARGEST_SUMMAND: u64 = 4096;
const MOST_PRODUCT_OPTIONS: u64 = 1 << 20;

twins! {
    /// The table of `*a + *b`, built by the mex rule. It holds at most 256 numbers up to 4,096.
    ///
    /// ```
    /// # use nimlab::prelude::*;
    /// assert_eq!(addition_table(0..=7).rows()[3], [3, 2, 1, 0, 7, 6, 5, 4]);
    /// ```
    fn addition_table, try_addition_table(range: impl RangeBounds<u64>) -> NimberTable = sums;

    /// The table of nimber products, with the subfields marked. It holds at most 256 numbers.
    fn multiplication_table, try_multiplication_table(range: impl RangeBounds<u64>) -> NimberTable = products;
}

fn sums(range: impl RangeBounds<u64>) -> Result<NimberTable> {
    NimberTable::new(Operation::Sum, bounds(range, WIDEST, "a table")?)
}

fn products(range: impl RangeBounds<u64>) -> Result<NimberTable> {
    NimberTable::new(Operation::Product, bounds(range, WIDEST, "a table")?)
}

/// The rows 0 to `last` of the addition table. An entry is the mex of those above it and to its left.
pub(super) fn sum_rows(last: u64) -> Result<impl Iterator<Item = Vec<u64>>> {
    if last > LARGEST_SUMMAND {
        refuse!(Limit, "The mex rule builds the addition table up to *{LARGEST_SUMMAND} only.");
    }
    charge_interpreted(10 * last * last);
    let mut columns = vec![Line::new(2 * last); last as usize + 1];
    Ok((0..=last).map(move |_| {
        let mut row = Line::new(2 * last);
        columns.iter_mut().map(|column| Line::enter_mex([&mut row, column])).collect()
    }))
}

pub(super) fn product(a: u64, b: u64) -> u64 {
    (Nimber::from(a) * Nimber::from(b)).into()
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Operation {
    Sum,
    Product,
}

/// An addition or multiplication table of nimbers.
#[derive(Clone)]
pub struct NimberTable {
    pub(crate) operation: Operation,
    pub(crate) first: u64,
    pub(crate) last: u64,
    /// How many entries are shown, in reading order.
    pub(crate) filled: usize,
    /// The rows `first..=last` of an addition table, each from the column 0.
    sums: Rc<Vec<Vec<u64>>>,
}

/// The values that an entry must avoid.
pub(crate) struct Reason {
    /// For a sum, the entries to the left and those above. For a product, one row for each a′.
    pub options: Vec<Vec<u64>>,
    pub mex: u64,
}

impl NimberTable {
    pub(crate) fn new(operation: Operation, (first, last): (u64, u64)) -> Result<Self> {
        let sums = match operation {
            Operation::Sum => sum_rows(last)?.skip(first as usize).collect(),
            Operation::Product => Vec::new(),
        };
        Ok(Self { operation, first, last, filled: usize::MAX, sums: Rc::new(sums) })
    }

    /// The same table with no entry shown.
    pub fn blank(&self) -> Self {
        self.filled(0)
    }

    /// The same table with only the first `entries` shown, row by row.
    pub fn filled(&self, entries: usize) -> Self {
        Self { filled: entries, ..self.clone() }
    }

    /// All the entries, shown or not.
    pub fn rows(&self) -> Vec<Vec<u64>> {
        self.numbers().map(|a| self.numbers().map(|b| self.entry(a, b)).collect()).collect()
    }

    pub(crate) fn numbers(&self) -> std::ops::RangeInclusive<u64> {
        self.first..=self.last
    }

    pub(crate) fn size(&self) -> usize {
        (self.last - self.first) as usize + 1
    }

    /// Where an entry comes in reading order.
    pub(crate) fn index(&self, a: u64, b: u64) -> usize {
        (a - self.first) as usize * self.size() + (b - self.first) as usize
    }

    pub(crate) fn entry(&self, a: u64, b: u64) -> u64 {
        match self.operation {
            Operation::Sum => self.sums[(a - self.first) as usize][b as usize],
            Operation::Product => product(a, b),
        }
    }

    pub(crate) fn reason(&self, a: u64, b: u64) -> Result<Reason> {
        let (first, last) = (self.first, self.last);
        if let Some(outside) = [a, b].into_iter().find(|number| !self.numbers().contains(number)) {
            refuse!(
                Input,
                "This table runs from {first} to {last}, so it has no entry for {outside}."
            );
        }
        let options = match self.operation {
            // The table is symmetric, so the column above an entry is the start of a row.
            Operation::Sum => vec![
                (0..b).map(|less| self.entry(a, less)).collect(),
                (0..a).map(|less| self.entry(b, less)).collect(),
            ],
            Operation::Product if a.max(1).saturating_mul(b.max(1)) > MOST_PRODUCT_OPTIONS => {
                refuse!(
                    Limit,
                    "The definition of a product is followed through at most {} options.",
                    grouped(MOST_PRODUCT_OPTIONS)
                )
            }
            Operation::Product => {
                let option = |x, y| product(x, b) ^ product(a, y) ^ product(x, y);
                (0..a).map(|x| (0..b).map(|y| option(x, y)).collect()).collect_vec()
            }
        };
        Ok(Reason { mex: mex(options.iter().flatten().copied()), options })
    }

    /// The first of `typed`, in reading order, that differs from its entry: `(a, b, typed)`.
    pub(crate) fn first_mistake(&self, typed: &[u64]) -> Option<(u64, u64, u64)> {
        let cells = iproduct!(self.numbers(), self.numbers()).zip(typed);
        cells.map(|((a, b), &typed)| (a, b, typed)).find(|&(a, b, typed)| typed != self.entry(a, b))
    }
}
