//! The values of regions, by a search that asks only whether a shape has a given value.
//!
//! That prunes most of the tree: see Lemoine and Viennot, *Nimbers are inevitable* (2012), and
//! Beling and Rogalski, *On pruning search trees of impartial games* (2020).

use std::iter::successors;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::error::Result;
use crate::game::Meter;

const BITS: u32 = 120;
/// No budget would do for a larger region.
const MOST_SQUARES: usize = 64;

/// Squares as bits, row after row with a blank column between, under the length of a row. Of a
/// region's eight turns and reflections, it is the least that is no taller than wide.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shape(u128);

fn bits(all: u128) -> impl Iterator<Item = u32> {
    let rests = successors(Some(all), |rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(u128::trailing_zeros)
}

impl Shape {
    /// The shape of these rows and columns, unless it is too large to search.
    pub fn of(squares: &[(u32, u32)]) -> Option<Self> {
        let (top, bottom) = squares.iter().map(|square| square.0).minmax().into_option()?;
        let (left, right) = squares.iter().map(|square| square.1).minmax().into_option()?;
        let (height, width) = (bottom - top + 1, right - left + 1);
        let stride = height.max(width) + 1;
        let bit = |&(row, column): &(u32, u32)| match (row - top, column - left) {
            (down, across) if height <= width => 1u128 << (down * stride + across),
            (down, across) => 1 << (across * stride + down),
        };
        let fits = squares.len() <= MOST_SQUARES && stride * height.min(width) <= BITS;
        fits.then(|| Self::normal(squares.iter().map(bit).sum(), stride))
    }

    fn normal(squares: u128, stride: u32) -> Self {
        let (mut rows, mut height, mut any) = ([0u64; 16], 0, 0);
        let mut rest = squares >> (squares.trailing_zeros() / stride * stride);
        while rest != 0 {
            rows[height] = (rest & ((1 << stride) - 1)) as u64;
            any |= rows[height];
            (rest, height) = (rest >> stride, height + 1);
        }
        let left = any.trailing_zeros();
        let width = (u64::BITS - any.leading_zeros() - left) as usize;
        let rows = &mut rows[..height];
        rows.iter_mut().for_each(|row| *row >>= left);
        if height < width {
            return Self::least_reflection(rows, width);
        }
        let mut columns = [0u64; 16];
        for (down, row) in rows.iter().enumerate() {
            (0..width).for_each(|across| columns[across] |= (row >> across & 1) << down);
        }
        let turned = Self::least_reflection(&columns[..width], height);
        if height == width { turned.min(Self::least_reflection(rows, width)) } else { turned }
    }

    fn least_reflection(rows: &[u64], width: usize) -> Self {
        let stride = width + 1;
        let stack = |all: u128, &row: &u64| all << stride | u128::from(row);
        let (up, down) = (rows.iter().fold(0, stack), rows.iter().rfold(0, stack));
        let turned = |all: u128| all.reverse_bits() >> (129 - stride * rows.len());
        Self(up.min(down).min(turned(up)).min(turned(down)) | (stride as u128) << BITS)
    }

    fn squares(self) -> u128 {
        self.0 & ((1 << BITS) - 1)
    }

    fn stride(self) -> u32 {
        (self.0 >> BITS) as u32
    }

    fn size(self) -> u32 {
        self.squares().count_ones()
    }

    fn dominoes(self) -> impl Iterator<Item = u128> {
        let all = self.squares();
        let lying = move |step: u32| bits(all & all >> step).map(move |bit| (1 | 1 << step) << bit);
        lying(1).chain(lying(self.stride()))
    }

    /// Whether a half turn maps it to itself, and no domino to one that overlaps it.
    fn is_mirrored(self) -> bool {
        let (all, stride) = (self.squares(), self.stride());
        let height = all.ilog2() / stride + 1;
        let centre = (height - 1) / 2 * stride + (stride - 2) / 2;
        all == all.reverse_bits() >> (129 - stride * height)
            && (all >> centre & 1 == 0 || (height.is_multiple_of(2) && stride % 2 == 1))
    }

    /// Appends the regions that a domino leaves, but for single squares.
    fn regions_without(self, domino: u128, regions: &mut Vec<Self>) {
        let stride = self.stride();
        let beside = |all: u128| all << 1 | all >> 1 | all << stride | all >> stride;
        let mut rest = self.squares() ^ domino;
        rest &= beside(rest);
        while rest != 0 {
            let (mut region, mut before) = (rest & rest.wrapping_neg(), 0);
            while region != before {
                (before, region) = (region, (region | beside(region)) & rest);
            }
            regions.push(Self::normal(region, stride));
            rest ^= region;
        }
    }

    /// How much play is left in it, to try the simplest options first.
    fn weight(self) -> u32 {
        let all = self.squares();
        (all & all >> 1).count_ones() + (all & all >> self.stride()).count_ones()
    }
}

/// For each shape met, the values that it may still have, as bits.
#[derive(Default)]
pub struct Shapes(FxHashMap<Shape, u64>);

impl Shapes {
    fn possible(&self, shape: Shape) -> u64 {
        // A value is at most the length of the longest play.
        let unknown = || if shape.is_mirrored() { 1 } else { (2 << (shape.size() / 2)) - 1 };
        self.0.get(&shape).copied().unwrap_or_else(unknown)
    }

    pub fn value(&mut self, shape: Shape, meter: &mut Meter) -> Result<u64> {
        loop {
            let possible = self.possible(shape);
            let least = possible.trailing_zeros().into();
            if possible.is_power_of_two() || self.has_value(shape, least, meter)? {
                return Ok(least);
            }
        }
    }

    /// Only the heaviest of the regions is spared the search for its exact value.
    pub fn add_up_to(
        &mut self,
        regions: &mut [Shape],
        mut value: u64,
        meter: &mut Meter,
    ) -> Result<bool> {
        regions.sort_unstable_by_key(|region| region.weight());
        let Some((&heaviest, others)) = regions.split_last() else { return Ok(value == 0) };
        for &region in others {
            value ^= self.value(region, meter)?;
        }
        self.has_value(heaviest, value, meter)
    }

    /// The recursion is no deeper than the longest play.
    fn has_value(&mut self, shape: Shape, value: u64, meter: &mut Meter) -> Result<bool> {
        let (mut possible, wanted) = (self.possible(shape), 1 << value.min(63));
        if possible & wanted == 0 || possible == wanted {
            return Ok(possible == wanted);
        }
        meter.spend(150 * u64::from(shape.weight()))?;
        let (mut regions, mut open) = (Vec::new(), Vec::new());
        for domino in shape.dominoes() {
            let start = regions.len();
            shape.regions_without(domino, &mut regions);
            let (mut known, mut weight, mut heaviest) = (0, 0, 0);
            for &region in &regions[start..] {
                match self.possible(region) {
                    one if one.is_power_of_two() => known ^= one.trailing_zeros(),
                    _ => {
                        (weight, heaviest) =
                            (weight + region.weight(), heaviest.max(region.weight()))
                    }
                }
            }
            if weight > 0 {
                open.push((weight + 2 * heaviest, start..regions.len()));
                continue;
            }
            possible &= !(1 << known);
            if possible & wanted == 0 {
                break;
            }
        }
        open.sort_unstable_by_key(|(weight, _)| *weight);
        // The least value that no option has is the shape's.
        while possible & wanted != 0 && !possible.is_power_of_two() {
            let least = possible.trailing_zeros();
            let mut is_reached = false;
            for (_, left) in &open {
                meter.spend(40)?;
                is_reached = self.add_up_to(&mut regions[left.clone()], least.into(), meter)?;
                if is_reached {
                    break;
                }
            }
            possible = if is_reached { possible ^ 1 << least } else { 1 << least };
        }
        if self.0.insert(shape, possible).is_none() {
            meter.meet(1);
            meter.hold(80)?;
        }
        Ok(possible == wanted)
    }
}
