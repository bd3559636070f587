//! Marking small values in vector registers, which is several times faster than storing bytes.
//!
//! A register has eight lanes of 32 bits: one lane for each set of a batch, one bit for each of 32
//! values. A vector shift by v gives 0 unless 0 ≤ v < 32, so `1 << (v - 32k)` is the bit for v
//! in the k-th register and nothing in any other. No branch or store is needed until the end.

use std::arch::x86_64::*;
use std::mem::transmute;

use super::marks::{BATCH, BLOCK, MOST_REGISTERS, Move};

/// Each byte, with its bits spread out over eight bytes.
static SPREAD: [[u8; 8]; 256] = {
    let mut spread = [[0; 8]; 256];
    let mut index = 0;
    while index < 256 * 8 {
        let (byte, bit) = (index / 8, index % 8);
        spread[byte][bit] = (byte >> bit) as u8 & 1;
        index += 1;
    }
    spread
};

/// Does the work of [`super::marks::Marks::start_batch`], for the first `registers` blocks.
#[target_feature(enable = "avx2")]
pub fn mark(sets: [&mut [u8]; BATCH], registers: usize, known: &[u32], moves: [&[Move]; 2]) {
    // Only an array whose length the compiler knows can stay in registers.
    match registers {
        ..=2 => mark_in::<2>(sets, known, moves),
        3..=4 => mark_in::<4>(sets, known, moves),
        5..=6 => mark_in::<6>(sets, known, moves),
        7..=8 => mark_in::<8>(sets, known, moves),
        9..=10 => mark_in::<10>(sets, known, moves),
        11..=12 => mark_in::<12>(sets, known, moves),
        _ => mark_in::<MOST_REGISTERS>(sets, known, moves),
    }
}

#[target_feature(enable = "avx2")]
#[inline(never)]
fn mark_in<const REGISTERS: usize>(sets: [&mut [u8]; BATCH], known: &[u32], moves: [&[Move]; 2]) {
    let everywhere = |word: u32| _mm256_set1_epi32(word.cast_signed());
    let mut registers = [everywhere(0); REGISTERS];
    for list in moves {
        for one_move in list {
            let [a, b, c, d, e, f, g, h] = one_move.reached(known).map(u32::cast_signed);
            let reached = _mm256_setr_epi32(a, b, c, d, e, f, g, h);
            let values = _mm256_xor_si256(reached, everywhere(one_move.other));
            for (block, register) in registers.iter_mut().enumerate() {
                let shifts = _mm256_sub_epi32(values, everywhere((block * BLOCK) as u32));
                *register = _mm256_or_si256(*register, _mm256_sllv_epi32(everywhere(1), shifts));
            }
        }
    }
    // SAFETY: a register is eight 32-bit integers, and any bits make an integer.
    let registers =
        registers.map(|register| unsafe { transmute::<__m256i, [u32; BATCH]>(register) });
    for (lane, set) in sets.into_iter().enumerate() {
        for (block, register) in set.as_chunks_mut::<BLOCK>().0.iter_mut().zip(&registers) {
            let bytes = register[lane].to_le_bytes().map(|byte| SPREAD[usize::from(byte)]);
            block.copy_from_slice(bytes.as_flattened());
        }
    }
}
