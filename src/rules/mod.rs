//! One file for each game, and one list of them. `shared` holds what several games have in common.

mod chomp;
mod coins;
mod cram;
mod entry;
mod euclid;
mod fibonacci_nim;
mod graph;
mod grundy;
mod hackenbush;
mod king;
mod lasker;
mod moore;
mod nim;
mod nimble;
mod octal;
mod own;
mod shared;
mod silver_dollar;
mod staircase;
mod subtraction;
mod wythoff;

pub(crate) use entry::{Entry, Reader};
pub(crate) use nim::{nim_position, small_nim, star_position};
pub use own::{Cells, Options, Place};
pub use shared::{HeapGame, Period, Values};

/// Every game that the notation knows.
pub(crate) const RULESETS: &[&[Entry]] = &[
    chomp::ENTRIES,
    coins::ENTRIES,
    cram::ENTRIES,
    euclid::ENTRIES,
    fibonacci_nim::ENTRIES,
    graph::ENTRIES,
    grundy::ENTRIES,
    hackenbush::ENTRIES,
    king::ENTRIES,
    lasker::ENTRIES,
    moore::ENTRIES,
    nim::ENTRIES,
    nimble::ENTRIES,
    octal::ENTRIES,
    silver_dollar::ENTRIES,
    staircase::ENTRIES,
    subtraction::ENTRIES,
    wythoff::ENTRIES,
];

/// Exported from the crate and from its prelude.
pub(crate) mod short_forms {
    pub use super::chomp::chomp;
    pub use super::coins::{
        mock_turtles, rugs, ruler, tartan, turning_corners, turning_turtles, twins,
    };
    pub use super::cram::cram;
    pub use super::euclid::euclid;
    pub use super::fibonacci_nim::fibonacci_nim;
    pub use super::grundy::grundys_game;
    pub use super::hackenbush::hackenbush;
    pub use super::king::{king, king_without_diagonal};
    pub use super::lasker::laskers_nim;
    pub use super::moore::moore;
    pub use super::nim::{nim, star};
    pub use super::nimble::nimble;
    pub use super::octal::{dawsons_chess, dawsons_kayles, kayles, octal};
    pub use super::own::{
        game_from, game_on, game_on_graph, game_on_grid, game_on_heaps, game_on_row, heap_game,
        splitting_game,
    };
    pub use super::silver_dollar::silver_dollar;
    pub use super::staircase::staircase;
    pub use super::subtraction::{subtract_a_square, subtraction};
    pub use super::wythoff::wythoff;
}

/// Exported from the crate only.
pub(crate) mod checked_forms {
    pub use super::chomp::try_chomp;
    pub use super::coins::{
        try_mock_turtles, try_rugs, try_ruler, try_tartan, try_turning_corners,
        try_turning_turtles, try_twins,
    };
    pub use super::cram::try_cram;
    pub use super::hackenbush::try_hackenbush;
    pub use super::moore::try_moore;
    pub use super::nim::try_nim;
    pub use super::nimble::try_nimble;
    pub use super::octal::try_octal;
    pub use super::own::{try_game_on_graph, try_game_on_grid, try_game_on_row};
    pub use super::silver_dollar::try_silver_dollar;
    pub use super::staircase::try_staircase;
    pub use super::subtraction::try_subtraction;
}
