//! One file for each thing that can be shown, which builds its document.

mod answers;
mod blocks;
mod bouton;
mod calculation;
mod columns;
mod diagram;
mod equality;
mod explain;
mod field;
mod grid;
mod plot;
mod position;
mod sequence;
mod sieve;
mod sums;
mod table_reasons;
mod tables;
mod trial;
mod values;
mod working;

pub(crate) use answers::move_phrase;
pub use columns::{cancel_blocks, nim_sum, try_cancel_blocks, try_nim_sum};
pub use diagram::Diagram;
pub use plot::Plot;

use crate::view::model::Document;

impl Document {
    /// Says which convention an answer uses.
    fn convention(self, position: &crate::game::Position) -> Self {
        self.note(format!("Under {}.", position.convention()))
    }
}
