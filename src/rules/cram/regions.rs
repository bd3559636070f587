//! A board's value from its regions: strips by their period, and the others by a pruned search.

use std::sync::LazyLock;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::bits::Bits;
use super::board::{Board, Square};
use super::shapes::{Lane, MOST_SQUARES};
use crate::error::{Result, refuse};
use crate::game::{Evaluator, Meter, Pruner};
use crate::nimber::mex;
use crate::order::InOrder;
use crate::words::grouped;

/// A strip is a row of Dawson's Kayles, whose values have period 34 from 53 on.
pub fn strip_value(length: usize) -> u64 {
    const PREPERIOD: usize = 53;
    const PERIOD: usize = 34;
    static VALUES: LazyLock<Vec<u64>> = LazyLock::new(|| {
        let mut values = vec![0, 0];
        for rest in 0..PREPERIOD + PERIOD {
            values.push(mex((0..=rest).map(|left| values[left] ^ values[rest - left])));
        }
        values
    });
    VALUES[length.checked_sub(PREPERIOD).map_or(length, |beyond| PREPERIOD + beyond % PERIOD)]
}

/// A region in the top left corner, turned to be no wider than long.
struct Region {
    squares: Vec<Square>,
    width: u32,
    length: u32,
}

impl Region {
    fn new(mut squares: Vec<Square>) -> Self {
        let extent = |of: fn(&Square) -> u32| {
            let (first, last) = squares.iter().map(of).minmax().into_option().unwrap_or_default();
            (first, last - first + 1)
        };
        let ((top, rows), (left, columns)) = (extent(|at| at.0), extent(|at| at.1));
        for square in &mut squares {
            let (down, across) = (square.0 - top, square.1 - left);
            *square = if columns <= rows { (down, across) } else { (across, down) };
        }
        Self { squares, width: rows.min(columns), length: rows.max(columns) }
    }

    fn fits<B: Bits>(&self) -> bool {
        (self.width + 1) * self.length - 1 <= B::ROOM
    }
}

/// The nim-sum of the board's straight strips, and its other regions, the largest last.
fn taken_apart(board: &Board, meter: &mut Meter) -> Result<(u64, Vec<Region>)> {
    // Each look at a square is a binary search among the covered ones.
    meter.spend(u64::from(40 + 10 * board.covered.len().max(1).ilog2()) * board.area() as u64)?;
    let (mut sum, mut regions) = (0, Vec::new());
    for region in board.regions().into_iter().map(Region::new) {
        if region.width == 1 {
            sum ^= strip_value(region.squares.len());
        } else if region.squares.len() <= MOST_SQUARES && region.fits::<u128>() {
            regions.push(region);
        } else {
            refuse!(
                Budget,
                "This Cram board has a region of {} squares, which is too large or too spread out to search.",
                grouped(region.squares.len())
            );
        }
    }
    Ok((sum, regions.into_iter().in_order_of(|region| region.squares.len()).collect()))
}

/// Hides the size of a search's words.
trait Search {
    fn value(&mut self, region: &Region, meter: &mut Meter) -> Result<u32>;
    fn has_value(&mut self, region: &Region, value: u32, meter: &mut Meter) -> Result<bool>;
}

impl<B: Bits> Search for Pruner<Lane<B>> {
    fn value(&mut self, region: &Region, meter: &mut Meter) -> Result<u32> {
        self.value(self.game().shape(&region.squares), meter)
    }

    fn has_value(&mut self, region: &Region, value: u32, meter: &mut Meter) -> Result<bool> {
        self.has_value(self.game().shape(&region.squares), value, meter)
    }
}

/// A search for each width of region and size of word.
#[derive(Default)]
pub struct Regions(FxHashMap<(u32, bool), Box<dyn Search>>);

impl Regions {
    fn search(&mut self, region: &Region) -> &mut dyn Search {
        let (width, is_small) = (region.width, region.fits::<u64>());
        &mut **self.0.entry((width, is_small)).or_insert_with(|| match is_small {
            true => Box::new(Pruner::new(Lane::<u64>::new(width))),
            false => Box::new(Pruner::new(Lane::<u128>::new(width))),
        })
    }

    fn sum(&mut self, regions: &[Region], meter: &mut Meter) -> Result<u64> {
        let add = |sum, region| Ok(sum ^ u64::from(self.search(region).value(region, meter)?));
        regions.iter().try_fold(0, add)
    }
}

impl Evaluator<Board> for Regions {
    fn value(&mut self, at: &Board, meter: &mut Meter) -> Result<u64> {
        let (strips, regions) = taken_apart(at, meter)?;
        Ok(strips ^ self.sum(&regions, meter)?)
    }

    fn reaches(&mut self, left: &[Board], target: u64, meter: &mut Meter) -> Result<bool> {
        let (strips, regions) = taken_apart(&left[0], meter)?;
        let Some((largest, others)) = regions.split_last() else { return Ok(strips == target) };
        let needed = target ^ strips ^ self.sum(others, meter)?;
        Ok(needed < MOST_SQUARES as u64
            && self.search(largest).has_value(largest, needed as u32, meter)?)
    }
}
