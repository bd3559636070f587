//! What games of one sort have in common.

mod corner;
mod disguise;
mod heap_game;
mod heaps;
mod strip;
mod values;

pub(super) use corner::{corner_board, corner_square};
pub(super) use disguise::{Numbers, beside_heaps, nim_sum_step};
pub use heap_game::HeapGame;
pub(super) use heaps::{HeapRules, heap_gestures, splits, what_to_click_on};
pub(super) use strip::{Strip, StripRules};
pub use values::{Period, Values};
