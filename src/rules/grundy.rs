//! Grundy's game.

use super::HeapGame;
use super::heaps::{HeapRules, splits};
use super::sequence::Sequence;
use crate::error::Result;
use crate::game::Each;

/// Grundy's game: split a heap into two of different sizes.
pub fn grundys_game() -> HeapGame {
    HeapGame::new("grundy", Some("grundy"), Grundy)
}

struct Grundy;

impl HeapRules for Grundy {
    fn moves(&self, heap: u64, each: Each) -> Result<()> {
        splits(heap, heap.saturating_sub(1) / 2, each)
    }

    fn allows(&self, heap: u64, left: &[u64]) -> Option<bool> {
        Some(matches!(*left, [a, b] if a != b && a.checked_add(b) == Some(heap)))
    }

    fn summary(&self) -> String {
        "splits one heap into two of different sizes".into()
    }

    fn sequence(&self) -> Option<Sequence> {
        Some(Sequence::grundy())
    }
}
