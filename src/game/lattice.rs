//! Positions that are a few small numbers are found in an array, with no hashing.
//!
//! Their numbers are what they feed to a [`Hasher`], which is all that generic code can see of them.

use std::hash::{Hash, Hasher};

use super::Meter;
use crate::error::Result;

const MOST_AXES: usize = 8;
/// An array may have this many cells for each position,
const CELLS_PER_POSITION: u64 = 8;
/// or this many while it is small enough for the processor's cache.
const CACHED_CELLS_PER_POSITION: u64 = 64;
const CACHED_CELLS: u64 = 1 << 22;

/// A position's numbers. Once this is inlined, the compiler knows how many there are.
pub(super) struct Point {
    numbers: [i64; MOST_AXES],
    /// More than `MOST_AXES` if the position is no point.
    axes: usize,
}

impl Point {
    #[inline(always)]
    pub fn of<P: Hash>(position: &P) -> Option<Self> {
        if const { std::mem::needs_drop::<P>() || size_of::<P>() > 8 * MOST_AXES } {
            return None;
        }
        let mut point = Self { numbers: [0; MOST_AXES], axes: 0 };
        position.hash(&mut point);
        (point.axes <= MOST_AXES).then_some(point)
    }

    /// Whether positions of the type with this name differ only if their points do. That is sure
    /// for integers and their tuples and arrays. Any other type's `Hash` may leave something out.
    pub fn tells_apart(type_name: &str) -> bool {
        const PLAIN: [&str; 12] = [
            "bool", "char", "i8", "i16", "i32", "i64", "isize", "u8", "u16", "u32", "u64", "usize",
        ];
        let mut words = type_name.split(['(', ')', '[', ']', ',', ';', ' ']);
        words.all(|word| PLAIN.contains(&word) || word.bytes().all(|byte| byte.is_ascii_digit()))
    }

    #[inline(always)]
    fn push(&mut self, number: i64) {
        if let Some(slot) = self.numbers.get_mut(self.axes) {
            *slot = number;
        }
        self.axes += 1;
    }
}

macro_rules! push {
    ($($method:ident: $type:ty),*) => {$(
        #[inline(always)]
        fn $method(&mut self, number: $type) {
            self.push(number as i64);
        }
    )*};
}

impl Hasher for Point {
    fn finish(&self) -> u64 {
        0
    }

    /// An array of integers gives its length, and then all their bytes at once.
    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) {
        let length = self.numbers.get(self.axes.wrapping_sub(1)).map_or(0, |&last| last as usize);
        macro_rules! read_as {
            ($($type:ty),*) => {$(
                if let (all, []) = bytes.as_chunks() && all.len() == length {
                    self.axes = self.axes.saturating_sub(1);
                    return all.iter().for_each(|&one| self.push(<$type>::from_ne_bytes(one) as i64));
                }
            )*};
        }
        if length > 0 {
            read_as!(u8, i16, i32, i64);
        }
        self.axes = 2 * MOST_AXES;
    }

    push!(write_u8: u8, write_u16: u16, write_u32: u32, write_u64: u64, write_usize: usize);
    push!(write_i8: i8, write_i16: i16, write_i32: i32, write_i64: i64, write_isize: isize);
}

#[derive(Clone, Copy, Default)]
struct Axis {
    first: i64,
    length: u64,
}

impl Axis {
    /// The axis that holds `least..=most` too. It doubles, so that it seldom has to grow.
    fn holding(self, (least, most): (i64, i64)) -> Option<Self> {
        let (mut first, mut end) = (least, most.checked_add(1)?);
        if self.length > 0 {
            let (length, old_end) = (self.length as i64, self.first + self.length as i64);
            let floor = if least < 0 { i64::MIN } else { 0 };
            let lower = self.first.saturating_sub(length).max(floor);
            first = if least < self.first { least.min(lower) } else { self.first };
            end = if end > old_end { end.max(old_end.saturating_add(length)) } else { old_end };
        }
        Some(Self { first, length: end.checked_sub(first)? as u64 })
    }
}

/// A box of points, with a cell for each.
#[derive(Default)]
pub(super) struct Lattice {
    axes: [Axis; MOST_AXES],
    /// The number entered for each point plus one, or 0.
    cells: Vec<u32>,
    /// The least and the most on each axis, of all the points that have been outside the box.
    strays: Vec<(i64, i64)>,
}

impl Lattice {
    #[inline(always)]
    fn index(&self, point: &Point) -> Option<usize> {
        let mut index = 0;
        for (&number, axis) in point.numbers[..point.axes].iter().zip(&self.axes) {
            let offset = number.wrapping_sub(axis.first) as u64;
            if offset >= axis.length {
                return None;
            }
            index = index * axis.length + offset;
        }
        Some(index as usize)
    }

    #[inline(always)]
    pub fn get(&self, point: &Point) -> Option<u32> {
        self.cells.get(self.index(point)?)?.checked_sub(1)
    }

    /// Enters a number, if the point is in the box and its cell is free.
    #[inline(always)]
    pub fn enter(&mut self, point: &Point, number: u32) -> bool {
        let cell = self.index(point).and_then(|index| self.cells.get_mut(index));
        cell.filter(|cell| **cell == 0).map(|cell| *cell = number + 1).is_some()
    }

    /// Notes a point that could not be entered. If the `positions` so far would fill enough of a
    /// box that holds it, this becomes that box, with every cell free, and says so.
    pub fn widen(&mut self, point: &Point, positions: usize, meter: &mut Meter) -> Result<bool> {
        if self.index(point).is_some() {
            return Ok(false);
        }
        for (axis, &number) in point.numbers[..point.axes].iter().enumerate() {
            match self.strays.get_mut(axis) {
                Some((least, most)) => (*least, *most) = (number.min(*least), number.max(*most)),
                None => self.strays.push((number, number)),
            }
        }
        let (mut axes, mut volume) = (self.axes, 1_u64);
        for (axis, &strays) in axes.iter_mut().zip(&self.strays) {
            let Some(wider) = axis.holding(strays) else { return Ok(false) };
            (*axis, volume) = (wider, volume.saturating_mul(wider.length));
        }
        let cached = (CACHED_CELLS_PER_POSITION * positions as u64).min(CACHED_CELLS);
        if volume > cached.max(CELLS_PER_POSITION * positions as u64) {
            return Ok(false);
        }
        meter.hold((volume - self.cells.len() as u64) * size_of::<u32>() as u64)?;
        meter.spend(volume + 5 * positions as u64)?;
        (self.axes, self.cells) = (axes, vec![0; volume as usize]);
        Ok(true)
    }
}
