//! Lasker's Nim.

use super::HeapGame;
use super::heaps::{HeapRules, leave, splits};
use crate::error::{Result, refuse};
use crate::game::Each;

/// Lasker's Nim: take any number of stones from a heap, or split it in two.
pub fn laskers_nim() -> HeapGame {
    HeapGame::new("lasker", Some("lasker"), Lasker)
}

struct Lasker;

impl HeapRules for Lasker {
    fn moves(&self, heap: u64, each: Each) -> Result<()> {
        (0..heap).rev().try_for_each(|left| leave([left], each))?;
        splits(heap, heap, each)
    }

    fn allows(&self, heap: u64, left: &[u64]) -> Option<bool> {
        Some(match *left {
            [smaller] => smaller < heap,
            [a, b] => a.checked_add(b) == Some(heap),
            _ => false,
        })
    }

    fn summary(&self) -> String {
        "takes any number of stones from one heap, or splits one heap in two".into()
    }

    /// Sprague's solution: the values are Nim's, with each 4k + 3 and 4k + 4 exchanged.
    fn formula(&self) -> Option<fn(u64) -> Result<u64>> {
        Some(|heap| match heap % 4 {
            _ if heap == u64::MAX => refuse!(Limit, "A heap of Lasker's Nim must be below {heap}."),
            3 => Ok(heap + 1),
            0 => Ok(heap.saturating_sub(1)),
            _ => Ok(heap),
        })
    }
}
