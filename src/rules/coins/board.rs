//! Coins that lie in rows, and their picture.

use std::fmt;

use itertools::{Itertools, iproduct};
use num_bigint::BigUint;

use crate::figure::{self, Cell, Colour, Picture};

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Coins {
    pub rows: usize,
    pub columns: usize,
    /// One bit for each coin, in reading order.
    heads: BigUint,
}

impl Coins {
    /// From rows of one length, in which heads are `true`.
    pub fn new(rows: &[Vec<bool>]) -> Self {
        let mut heads = BigUint::ZERO;
        for index in rows.iter().flatten().positions(|&is_head| is_head) {
            heads.set_bit(index as u64, true);
        }
        Self { rows: rows.len(), columns: rows[0].len(), heads }
    }

    pub fn count(&self) -> usize {
        self.rows * self.columns
    }

    pub fn is_head(&self, row: usize, column: usize) -> bool {
        self.heads.bit((row * self.columns + column) as u64)
    }

    /// The row and the column of each head.
    pub fn heads(&self) -> impl Iterator<Item = (usize, usize)> + Clone {
        ones(&self.heads).into_iter().map(|index| (index / self.columns, index % self.columns))
    }

    /// With the coins turned where these rows and columns cross.
    pub fn turned(&self, rows: &[usize], columns: &[usize]) -> Self {
        let mut heads = self.heads.clone();
        for (row, column) in iproduct!(rows, columns) {
            let index = (row * self.columns + column) as u64;
            heads.set_bit(index, !self.heads.bit(index));
        }
        Self { heads, ..*self }
    }

    /// The rows and the columns in which `other` differs.
    pub fn changed(&self, other: &Self) -> (Vec<usize>, Vec<usize>) {
        let turned = Self { heads: &self.heads ^ &other.heads, ..*self };
        let (mut rows, mut columns) = (Vec::new(), BigUint::ZERO);
        for (row, column) in turned.heads() {
            rows.extend((rows.last() != Some(&row)).then_some(row));
            columns.set_bit(column as u64, true);
        }
        (rows, ones(&columns))
    }

    fn cell(&self, row: u64, column: u64) -> Cell {
        match self.is_head(row as usize, column as usize) {
            true => Cell::default().with_disc(Colour::GOLD).with_sign('H'),
            false => Cell::default().with_disc(Colour::RULING).with_sign('T'),
        }
    }

    /// The top row, numbered from 1.
    pub fn picture(&self) -> Picture {
        let alt = format!("A row of coins, from the left: {self}");
        figure::row(1..self.columns as u64 + 1, 0, alt, |number| self.cell(0, number - 1))
    }

    /// With these numbers beside the rows and above the columns.
    pub fn grid_picture(&self, beside: impl Fn(u64) -> u64, above: impl Fn(u64) -> u64) -> Picture {
        let beside = (0..self.rows as u64).map(beside).collect_vec();
        let above = (0..self.columns as u64).map(above).collect_vec();
        let alt = format!("A grid of coins, from the top row: {self}");
        figure::headed_grid(&beside, &above, alt, |row, column| self.cell(row, column))
    }
}

/// Where a number has ones in binary.
fn ones(number: &BigUint) -> Vec<usize> {
    let mut ones = Vec::new();
    for (index, mut word) in number.iter_u64_digits().enumerate() {
        while word != 0 {
            ones.push(64 * index + word.trailing_zeros() as usize);
            word &= word - 1;
        }
    }
    ones
}

impl fmt::Display for Coins {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut faces = vec!['T'; self.count()];
        ones(&self.heads).into_iter().for_each(|index| faces[index] = 'H');
        f.write_str(&faces.chunks(self.columns).map(String::from_iter).join("/"))
    }
}
