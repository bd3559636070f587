//! Rules given as a closure.
//!
//! A notebook compiles generic code into the cell, so the generic parts here are thin: they number
//! the positions, and the library's own search does the rest. What is marked `inline(never)` is
//! compiled once for each type, and a cell uses the kernel's copy if there is one.

mod boards;
mod cells;
mod heaps;
mod options;
mod plan;
mod positions;
mod signs;
mod sink;

pub use boards::{
    game_on_graph, game_on_grid, game_on_row, try_game_on_graph, try_game_on_grid, try_game_on_row,
};
pub use cells::{Cells, Place};
pub use heaps::{game_on_heaps, heap_game, splitting_game};
pub use options::Options;
pub use positions::{game_from, game_on};

const TITLE: Option<&str> = Some("your game");
