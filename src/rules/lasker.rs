//! Lasker's Nim.

use super::shared::{HeapRules, splits};
use super::{Entry, HeapGame};
use crate::error::{Result, refuse};
use crate::figure::HeapLook;
use crate::game::Each;

/// Lasker's Nim: take any number of stones from a heap, or split it in two.
pub fn laskers_nim() -> HeapGame {
    HeapGame::new("lasker", Some("lasker"), Lasker)
}

pub(super) const ENTRIES: &[Entry] =
    &[Entry::heaps(&["lasker", "laskers_nim", "lasker_nim", "laskers"], |_, _| Ok(laskers_nim()))];

struct Lasker;

impl HeapRules for Lasker {
    fn moves(&self, heap: u64, each: Each<u64>) -> Result<()> {
        (0..heap).rev().try_for_each(|left| each(&[left]))?;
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

    fn look(&self) -> HeapLook {
        HeapLook { pins: false, cuts: true }
    }

    /// Sprague's solution: the values are Nim's, with each 4k + 3 and 4k + 4 exchanged.
    fn formula(&self, heap: u64) -> Result<Option<u64>> {
        Ok(Some(match heap % 4 {
            _ if heap == u64::MAX => refuse!(Limit, "A heap of Lasker's Nim must be below {heap}."),
            3 => heap + 1,
            0 => heap.saturating_sub(1),
            _ => heap,
        }))
    }
}
