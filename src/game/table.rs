//! Gives each position a small number, so that the search needs no generics.

use std::hash::{Hash, Hasher};
use std::mem::needs_drop;
use std::ops::Index;

use hashbrown::HashTable;
use rustc_hash::FxHasher;

use super::Meter;
use super::lattice::{Lattice, Point};
use crate::error::{Result, refuse};

/// The search keeps flags in the top two bits of a number.
const MOST_POSITIONS: usize = 1 << 30;
/// Past this many positions a look-up usually misses the processor's caches.
const CACHED_POSITIONS: usize = 1 << 18;

type Insert<P> = fn(&mut Table<P>, &P, &mut Meter) -> Result<u32>;

/// A position's number, with its hash so that growing the table reads no position.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
struct Entry {
    hash: u64,
    number: u32,
}

/// The number of a position with the same hash, which is nearly always the same position.
#[derive(Clone, Copy, Default)]
pub(crate) struct Guess {
    number: Option<u32>,
    bytes: u64,
    is_exact: bool,
}

pub(crate) struct Table<P> {
    positions: Vec<P>,
    lattice: Lattice,
    /// Whether a position's point is all there is to it.
    is_plain: bool,
    /// The positions that are not in the lattice.
    numbers: HashTable<Entry>,
    /// Through a pointer, so that a cell need not compile it for a table that the library made.
    insert: Insert<P>,
}

impl<P: Clone + Eq + Hash> Table<P> {
    pub fn new() -> Self {
        Self {
            positions: Vec::new(),
            lattice: Lattice::default(),
            is_plain: !needs_drop::<P>() && Point::tells_apart(std::any::type_name::<P>()),
            numbers: HashTable::new(),
            insert: Self::insert,
        }
    }

    pub fn len(&self) -> usize {
        self.positions.len()
    }

    pub fn all(&self) -> &[P] {
        &self.positions
    }

    #[inline]
    pub fn number(&mut self, position: P, meter: &mut Meter) -> Result<u32> {
        meter.spend(if needs_drop::<P>() { 0 } else { 5 })?;
        self.number_of(&position, meter)
    }

    /// As `number`, but a position that is found in the lattice is not charged for.
    #[inline(always)]
    pub fn number_of(&mut self, position: &P, meter: &mut Meter) -> Result<u32> {
        match self.in_lattice(position) {
            Some(number) => Ok(number),
            None => self.confirm(position, &self.guess(position), meter),
        }
    }

    #[inline(always)]
    pub fn in_lattice(&self, position: &P) -> Option<u32> {
        let number = self.lattice.get(&Point::of(position)?)?;
        (self.is_plain || self.positions.get(number as usize) == Some(position)).then_some(number)
    }

    /// The point of a position that is in the lattice, if that is all there is to it.
    #[inline(always)]
    pub(super) fn plain_point(&self, position: &P) -> Option<Point> {
        Point::of(position).filter(|point| self.is_plain && self.lattice.get(point).is_some())
    }

    /// Half of the look-up of a position that is not in the lattice.
    #[inline(always)]
    pub fn guess(&self, position: &P) -> Guess {
        let weight = Weigher::of(position);
        let entry = self.numbers.find(weight.hash, |entry| entry.hash == weight.hash);
        Guess {
            number: entry.map(|entry| entry.number),
            bytes: weight.bytes,
            is_exact: weight.is_exact(),
        }
    }

    /// The other half, which holds whatever has been numbered in between.
    #[inline(always)]
    pub fn confirm(&mut self, position: &P, guess: &Guess, meter: &mut Meter) -> Result<u32> {
        let allocation = if needs_drop::<P>() { 15 } else { 0 };
        let cache_miss = if self.numbers.len() > CACHED_POSITIONS { 20 } else { 0 };
        meter.spend(5 + allocation + cache_miss + guess.bytes / 4)?;
        match guess.number {
            Some(number) if self.is_plain && guess.is_exact || self[number] == *position => {
                Ok(number)
            }
            _ => (self.insert)(self, position, meter),
        }
    }

    /// Numbers a position, unless it has a number after all.
    fn insert(&mut self, position: &P, meter: &mut Meter) -> Result<u32> {
        let weight = Weigher::of(position);
        let same = |entry: &Entry| entry.hash == weight.hash && self[entry.number] == *position;
        let hashed = || self.numbers.find(weight.hash, same).map(|entry| entry.number);
        if let Some(number) = self.in_lattice(position).or_else(hashed) {
            return Ok(number);
        }
        // Pointers count as 64 bits, so that a page's budget ends where a program's does.
        let widening = if needs_drop::<P>() { 64 / usize::BITS } else { 1 };
        let inline = size_of::<P>() as u64 * u64::from(widening);
        let owns = needs_drop::<P>() && weight.owned() > inline;
        meter.hold(8 + inline + if owns { weight.owned() } else { 0 })?;
        meter.meet(1);
        if self.len() + 1 >= MOST_POSITIONS {
            refuse!(Limit, "A search can hold at most a billion positions.");
        }
        let number = self.len() as u32;
        // A copy has no spare capacity, which nothing would have weighed.
        self.positions.push(position.clone());
        if let Some(point) = Point::of(position) {
            if self.lattice.enter(&point, number) {
                return meter.spend(50).map(|()| number);
            }
            if self.lattice.widen(&point, self.len(), meter)? {
                self.file_again();
                return Ok(number);
            }
        }
        meter.hold(2 * size_of::<Entry>() as u64)?;
        file(&mut self.numbers, number, &weight);
        meter.spend(if self.numbers.len() > CACHED_POSITIONS { 250 } else { 100 }).map(|()| number)
    }

    #[cold]
    fn file_again(&mut self) {
        self.numbers = HashTable::new();
        for (number, position) in (0..).zip(&self.positions) {
            if !Point::of(position).is_some_and(|point| self.lattice.enter(&point, number)) {
                file(&mut self.numbers, number, &Weigher::of(position));
            }
        }
    }
}

fn file(numbers: &mut HashTable<Entry>, number: u32, weight: &Weigher) {
    let hash = weight.finish();
    numbers.insert_unique(hash, Entry { hash, number }, |entry| entry.hash);
}

impl<P> Index<u32> for Table<P> {
    type Output = P;

    #[inline]
    fn index(&self, number: u32) -> &P {
        &self.positions[number as usize]
    }
}

/// Hashes a position, and counts its bytes on the way.
#[derive(Default)]
struct Weigher {
    hash: u64,
    /// How many words went into the hash.
    words: u64,
    bytes: u64,
    /// Lists and strings: each hashes its length as a `usize`, its contents as bytes, or both.
    lengths: u64,
    runs: u64,
}

impl Weigher {
    #[inline]
    fn of(position: &impl Hash) -> Self {
        let mut weigher = Self::default();
        position.hash(&mut weigher);
        weigher
    }

    /// Multiplying by an odd number loses nothing, so different single words have different hashes.
    #[inline]
    fn add(&mut self, word: u64) {
        self.hash =
            self.hash.wrapping_add(word).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(26);
        self.words += 1;
    }

    /// Whether the hash holds all that was hashed.
    #[inline]
    fn is_exact(&self) -> bool {
        self.words == 1 && self.runs == 0
    }

    /// What a position hashes stands in for what it owns on the heap.
    #[inline]
    fn owned(&self) -> u64 {
        const HEADER_AND_SMALLEST_BLOCK: u64 = 24 + 32;
        self.bytes + self.lengths.max(self.runs) * HEADER_AND_SMALLEST_BLOCK
    }
}

macro_rules! forward {
    ($($method:ident: $type:ty),*) => {$(
        #[inline]
        fn $method(&mut self, value: $type) {
            self.bytes += size_of::<$type>() as u64;
            self.add(value as u64);
        }
    )*};
}

impl Hasher for Weigher {
    #[inline]
    fn finish(&self) -> u64 {
        self.hash
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        self.bytes += bytes.len() as u64;
        self.runs += 1;
        let mut hasher = FxHasher::default();
        hasher.write(bytes);
        self.add(hasher.finish());
    }

    #[inline]
    fn write_usize(&mut self, length: usize) {
        self.lengths += 1;
        self.write_u64(length as u64);
    }

    #[inline]
    fn write_isize(&mut self, variant: isize) {
        self.write_u64(variant as u64);
    }

    forward!(write_u8: u8, write_u16: u16, write_u32: u32, write_u64: u64);
}
