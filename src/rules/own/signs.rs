//! The signs on a board. A rule copies them for every change, so a few are held without allocating.

use std::hash::{Hash, Hasher};
use std::iter::zip;
use std::rc::Rc;

const WORDS: usize = 6;
const PER_WORD: usize = size_of::<u64>();

/// Signs that fit in bytes always are, so that equal lists look alike.
#[derive(Clone, Eq)]
pub(super) enum SignList {
    Bytes { len: u8, words: [u64; WORDS] },
    Chars(Rc<[char]>),
}

impl SignList {
    pub fn of(signs: &[char]) -> Self {
        if signs.len() > WORDS * PER_WORD || signs.iter().any(|&sign| u8::try_from(sign).is_err()) {
            return Self::Chars(signs.into());
        }
        let mut words = [0; WORDS];
        for (index, &sign) in signs.iter().enumerate() {
            words[index / PER_WORD] |= u64::from(sign) << shift(index);
        }
        Self::Bytes { len: signs.len() as u8, words }
    }

    #[inline]
    pub fn len(&self) -> usize {
        match self {
            Self::Bytes { len, .. } => usize::from(*len),
            Self::Chars(all) => all.len(),
        }
    }

    #[inline]
    pub fn get(&self, index: usize) -> char {
        match self {
            Self::Bytes { words, .. } => {
                char::from((words[index / PER_WORD] >> shift(index)) as u8)
            }
            Self::Chars(all) => all[index],
        }
    }

    pub fn to_vec(&self) -> Vec<char> {
        match self {
            Self::Bytes { .. } => (0..self.len()).map(|index| self.get(index)).collect(),
            Self::Chars(all) => all.to_vec(),
        }
    }

    #[inline(always)]
    pub fn with(&self, index: usize, sign: char) -> Self {
        let (&Self::Bytes { len, words }, Ok(byte)) = (self, u8::try_from(sign)) else {
            return self.rewritten(index, sign);
        };
        let change = (u64::from(self.get(index)) ^ u64::from(byte)) << shift(index);
        // Touching every word keeps them all in registers.
        let changed = |word| words[word] ^ if word == index / PER_WORD { change } else { 0 };
        Self::Bytes { len, words: std::array::from_fn(changed) }
    }

    fn rewritten(&self, index: usize, sign: char) -> Self {
        let mut all = self.to_vec();
        all[index] = sign;
        Self::of(&all)
    }
}

#[inline]
fn shift(index: usize) -> usize {
    8 * (index % PER_WORD)
}

impl PartialEq for SignList {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            // Comparing the arrays whole would call `memcmp`.
            (Self::Bytes { len, words }, Self::Bytes { len: other_len, words: others }) => {
                len == other_len && zip(words, others).fold(0, |bits, (a, b)| bits | a ^ b) == 0
            }
            (Self::Chars(all), Self::Chars(others)) => all == others,
            _ => false,
        }
    }
}

impl Hash for SignList {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        match self {
            Self::Bytes { words, .. } => {
                let used = words.iter().take(self.len().div_ceil(PER_WORD));
                used.for_each(|&word| hasher.write_u64(word));
            }
            Self::Chars(all) => {
                hasher.write_usize(all.len());
                let (pairs, rest) = all.as_chunks();
                pairs
                    .iter()
                    .for_each(|&[a, b]| hasher.write_u64(u64::from(a) | u64::from(b) << 32));
                rest.iter().for_each(|sign| sign.hash(hasher));
            }
        }
    }
}
