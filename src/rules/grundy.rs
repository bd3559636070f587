//! Grundy's game.

use super::shared::{HeapRules, splits};
use super::{Entry, HeapGame};
use crate::error::Result;
use crate::figure::HeapLook;
use crate::game::Each;
use crate::sequence::Sequence;

/// Grundy's game: split a heap into two of different sizes.
pub fn grundys_game() -> HeapGame {
    HeapGame::new("grundy", Some("grundy"), Grundy)
}

pub(super) const ENTRIES: &[Entry] =
    &[Entry::heaps(&["grundy", "grundys_game", "grundy_game", "grundys"], |_, _| {
        Ok(grundys_game())
    })];

struct Grundy;

impl HeapRules for Grundy {
    fn moves(&self, heap: u64, each: Each<u64>) -> Result<()> {
        splits(heap, heap.saturating_sub(1) / 2, each)
    }

    fn allows(&self, heap: u64, left: &[u64]) -> Option<bool> {
        Some(matches!(*left, [a, b] if a != b && a.checked_add(b) == Some(heap)))
    }

    fn summary(&self) -> String {
        "splits one heap into two of different sizes".into()
    }

    fn title(&self) -> Option<&'static str> {
        Some("Grundy's game")
    }

    fn look(&self) -> HeapLook {
        HeapLook { pins: false, cuts: true }
    }

    fn what_to_click(&self) -> &'static str {
        "the gap at which to split a heap"
    }

    fn sequence(&self) -> Option<Sequence> {
        Some(Sequence::unequal_splits())
    }
}
