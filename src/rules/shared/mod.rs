//! What games of one sort have in common.

mod corner;
mod heap_game;
mod heaps;
mod values;

pub(super) use corner::{corner_board, corner_square};
pub use heap_game::HeapGame;
pub(super) use heaps::{HeapRules, heap_gestures, splits, what_to_click_on};
pub use values::{Period, Values};
