//! Searching the splits of one total for one value.
//!
//! As one part grows the other shrinks, so with a reversed copy of the values both are read
//! forwards, and the compiler can test many splits with each vector instruction. The narrower the
//! integers, the more fit in a vector.

use std::ops::{BitXor, Range};

use super::instructions::Instructions;

/// Splits are tested this many bytes at a time, with no branch in between.
pub const BLOCK_BYTES: usize = 256;

pub trait Hunter: Send + Sync {
    /// Records the value of a heap. It must be below the bound that the hunter was made for.
    fn record(&mut self, heap: usize, value: u32);

    /// Whether some part in `parts` splits `total` with this value, and if so roughly which.
    fn find(&self, value: u32, total: usize, parts: Range<usize>) -> Option<usize>;
}

/// How many bytes the hunter uses for a value below `bound`.
pub fn bytes_per_value(bound: usize) -> usize {
    (bound.ilog2() as usize).div_ceil(8).next_power_of_two()
}

/// A hunter for `heaps` heaps with values below `bound`, beginning with `values`.
pub fn hunter(values: &[u32], heaps: usize, bound: usize, using: Instructions) -> Box<dyn Hunter> {
    match bytes_per_value(bound) {
        1 => Box::new(Copies::<u8>::new(values, heaps, using)),
        2 => Box::new(Copies::<u16>::new(values, heaps, using)),
        _ => Box::new(Copies::<u32>::new(values, heaps, using)),
    }
}

trait Lane: Copy + Default + Eq + BitXor<Output = Self> + TryFrom<u32> + Send + Sync {
    fn narrowed(value: u32) -> Self {
        Self::try_from(value).ok().expect("the lanes are chosen to hold every value")
    }
}

impl Lane for u8 {}
impl Lane for u16 {}
impl Lane for u32 {}

struct Copies<T> {
    /// Only half as long, since it serves the smaller part.
    forwards: Vec<T>,
    backwards: Vec<T>,
    #[cfg_attr(not(target_arch = "x86_64"), expect(dead_code))]
    using: Instructions,
}

impl<T: Lane> Copies<T> {
    fn new(values: &[u32], heaps: usize, using: Instructions) -> Self {
        let blank = |length| vec![T::default(); length];
        let mut copies = Self { forwards: blank(heaps / 2 + 1), backwards: blank(heaps), using };
        values.iter().enumerate().for_each(|(heap, &value)| copies.record(heap, value));
        copies
    }

    fn mirrored(&self, heap: usize) -> usize {
        self.backwards.len() - 1 - heap
    }
}

impl<T: Lane> Hunter for Copies<T> {
    #[inline]
    fn record(&mut self, heap: usize, value: u32) {
        let (mirrored, value) = (self.mirrored(heap), T::narrowed(value));
        self.backwards[mirrored] = value;
        if let Some(slot) = self.forwards.get_mut(heap) {
            *slot = value;
        }
    }

    fn find(&self, value: u32, total: usize, parts: Range<usize>) -> Option<usize> {
        let (first, value) = (parts.start, T::narrowed(value));
        let larger = &self.backwards[self.mirrored(total - first)..][..parts.len()];
        let smaller = &self.forwards[parts];
        #[cfg(target_arch = "x86_64")]
        if self.using.has_avx2() {
            // SAFETY: the processor has been seen to have AVX2.
            return unsafe { scan_with_avx2(value, smaller, larger) }.map(|offset| first + offset);
        }
        scan(value, smaller, larger).map(|offset| first + offset)
    }
}

/// The middle of the first block in which `smaller[i] ^ larger[i]` is `value`.
#[inline(always)]
fn scan<T: Lane>(value: T, smaller: &[T], larger: &[T]) -> Option<usize> {
    let block = BLOCK_BYTES / size_of::<T>();
    let (mut smaller, mut larger) = (smaller.chunks_exact(block), larger.chunks_exact(block));
    let mut passed = 0;
    for (smaller, larger) in smaller.by_ref().zip(larger.by_ref()) {
        if occurs(value, smaller, larger) {
            return Some(passed + block / 2);
        }
        passed += block;
    }
    let (smaller, larger) = (smaller.remainder(), larger.remainder());
    occurs(value, smaller, larger).then_some(passed + smaller.len() / 2)
}

#[inline(always)]
fn occurs<T: Lane>(value: T, smaller: &[T], larger: &[T]) -> bool {
    // `any` would stop early, which vector instructions cannot.
    smaller.iter().zip(larger).fold(false, |found, (&a, &b)| found | (a ^ b == value))
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
fn scan_with_avx2<T: Lane>(value: T, smaller: &[T], larger: &[T]) -> Option<usize> {
    scan(value, smaller, larger)
}
