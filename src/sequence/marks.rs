//! Sets of values, one for each of the latest few heaps.
//!
//! A set has a byte per value, not a bit, so that marking a value is a single store which waits
//! for no other. Neighbouring heaps have neighbouring options, so they are marked in batches.

use super::instructions::Instructions;
use crate::error::Result;
use crate::game::budget::Meter;

/// How many consecutive sets are marked together.
pub const BATCH: usize = 8;
/// A vector register marks a block of this many values.
pub const BLOCK: usize = u32::BITS as usize;
/// With more registers than this, storing bytes is faster.
pub const MOST_REGISTERS: usize = 16;
/// Sets are read in words of this many values.
const WORD: usize = size_of::<u64>();

/// From n, this move leads to the value g(n − `take`) ⊕ `other`.
#[derive(Clone, Copy)]
pub struct Move {
    pub take: u32,
    pub other: u32,
}

impl Move {
    /// The values g(n − `take`) for the batch of n that follows the `known` values.
    #[inline(always)]
    pub fn reached(self, known: &[u32]) -> &[u32; BATCH] {
        let reached = &known[known.len() - self.take as usize..];
        reached.first_chunk().expect("a batch's moves take at least its length")
    }
}

/// A ring of sets: a new batch takes the place of the oldest.
#[derive(Default)]
pub struct Marks {
    bytes: Vec<u8>,
    width: usize,
    /// A power of two.
    sets: usize,
}

impl Marks {
    /// Room for the values below `bound`, in the current batch and `history` sets before it.
    pub fn new(bound: usize, history: usize, meter: &mut Meter) -> Result<Self> {
        let width = bound.next_multiple_of(BLOCK);
        let sets = (history + BATCH).next_power_of_two();
        meter.hold(width as u64 * sets as u64)?;
        Ok(Self { bytes: vec![0; width * sets], width, sets })
    }

    #[inline]
    pub fn set(&mut self, index: usize) -> &mut [u8] {
        &mut self.bytes[(index & (self.sets - 1)) * self.width..][..self.width]
    }

    /// Starts the batch that follows the `known` values, with what the `moves` lead to. Only the
    /// values below `ceiling` are sure to be right.
    #[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
    pub fn start_batch(
        &mut self,
        known: &[u32],
        moves: [&[Move]; 2],
        ceiling: usize,
        using: Instructions,
    ) {
        let width = self.width;
        let mut batch = &mut self.bytes[(known.len() & (self.sets - 1)) * width..];
        let mut sets: [&mut [u8]; BATCH] =
            std::array::from_fn(|_| batch.split_off_mut(..width).expect("a whole batch"));
        #[cfg(target_arch = "x86_64")]
        if let Some(registers) = registers(ceiling)
            && using.has_avx2()
        {
            // SAFETY: the processor has been seen to have AVX2.
            return unsafe { super::registers::mark(sets, registers, known, moves) };
        }
        sets.iter_mut().for_each(|set| set.fill(0));
        for list in moves {
            for one_move in list {
                let reached = one_move.reached(known);
                for lane in 0..BATCH {
                    sets[lane][..width][(reached[lane] ^ one_move.other) as usize] = 1;
                }
            }
        }
    }
}

/// How many registers mark the values below `ceiling`, if that is faster than storing bytes.
#[inline]
pub fn registers(ceiling: usize) -> Option<usize> {
    Some(ceiling.div_ceil(BLOCK).next_multiple_of(2)).filter(|&count| count <= MOST_REGISTERS)
}

/// The least value from `from` on that is not in the set. The set's last value must be missing.
#[inline]
pub fn next_missing(set: &[u8], from: usize) -> usize {
    const ALL_MARKED: u64 = u64::from_le_bytes([1; WORD]);
    let words = set.as_chunks::<WORD>().0;
    let missing_in = |word: usize| u64::from_le_bytes(words[word]) ^ ALL_MARKED;
    let mut word = from / WORD;
    let mut missing = missing_in(word) & (u64::MAX << (8 * (from % WORD)));
    while missing == 0 {
        word += 1;
        missing = missing_in(word);
    }
    word * WORD + missing.trailing_zeros() as usize / 8
}
