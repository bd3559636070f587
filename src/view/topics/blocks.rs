//! Nim heaps in blocks that pair off.

use crate::error::Result;
use crate::figure::{Undrawn, paired_blocks};
use crate::game::Game;
use crate::nimber::Ordinal;
use crate::short::twins;
use crate::view::model::Document;
use crate::view::pictures::side_by_side;

impl Game {
    twins! {
        /// These Nim heaps in blocks of 1, 2, 4, 8, …, with equal blocks tied together in pairs.
        fn in_blocks, try_in_blocks(self: Self) -> Document = in_blocks;
    }
}

fn in_blocks(game: Game) -> Result<Document> {
    let too_large = || side_by_side([(Err(Undrawn::TooLarge), String::new())].into_iter());
    Ok(block_picture(&game.normal_nim_heaps("A picture in blocks")?).unwrap_or_else(too_large))
}

/// The picture with its key, unless the heaps are too large.
pub(super) fn block_picture(heaps: &[Ordinal]) -> Option<Document> {
    let sizes: Option<Vec<_>> = heaps.iter().map(Ordinal::small).collect();
    let key =
        "Equal blocks are tied in pairs. A shaded column has an odd number, so one is left over.";
    Some(Document::new().figure(paired_blocks(&sizes?).ok()?).note(key))
}
