//! Marks on paper, and the pieces among them that can be clicked.
//!
//! A game takes its picture from one of a few kinds: [`heaps`], a [`row`] of cells, a [`grid`], a
//! [`Web`] of edges, or a [`network`] of arrows.

mod blocks;
mod cells;
mod heaps;
mod layout;
mod marks;
pub(crate) mod network;
mod palette;
mod piece;
mod rectangle;
mod web;

pub(crate) use blocks::{Blocks, paired_blocks};
pub(crate) use cells::{Cell, grid, headed_grid, row};
pub(crate) use heaps::{HeapLook, heap_with_reach, heaps};
pub(crate) use layout::{Layout, layers};
pub(crate) use marks::{Anchor, Figure, Mark, Point, Stroke, text_width};
pub(crate) use palette::Colour;
pub(crate) use piece::{Picture, Piece, Spot, Undrawn};
pub(crate) use rectangle::rectangle;
pub(crate) use web::{Shade, Web};

/// A larger graph is not drawn.
pub(crate) const MOST_VERTICES: usize = 48;
