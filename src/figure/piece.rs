//! The things in a picture that a move is made on.

use std::fmt;
use std::ops::Range;

use super::{Figure, Mark};

pub(crate) type Picture = Result<Figure, Undrawn>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Undrawn {
    NoPicture,
    TooLarge,
}

/// Which piece of a picture is meant. It stays the same as play goes on. Indices count from 0.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Spot {
    Stone {
        heap: u64,
        index: u64,
    },
    /// The gap after the first `before` stones.
    Cut {
        heap: u64,
        before: u64,
    },
    /// By the number that is written under it.
    Cell(u64),
    /// One of a stack, counted from the bottom.
    Counter {
        cell: u64,
        index: u64,
    },
    /// From the top left.
    Square {
        row: u64,
        column: u64,
    },
    Vertex(u64),
    /// The lower end first. Edges with the same ends are told apart by `copy`.
    Edge {
        ends: (u64, u64),
        copy: u64,
    },
}

impl Spot {
    pub fn kind(self) -> &'static str {
        match self {
            Self::Stone { .. } => "stone",
            Self::Cut { .. } => "cut",
            Self::Cell(_) | Self::Square { .. } => "square",
            Self::Counter { .. } => "counter",
            Self::Vertex(_) => "vertex",
            Self::Edge { .. } => "edge",
        }
    }
}

/// The piece's name for a screen reader.
impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Stone { heap: 0, index } => write!(f, "number {}", index + 1),
            Self::Stone { heap, index } => write!(f, "number {} in row {}", index + 1, heap + 1),
            Self::Cut { before, .. } => write!(f, "the gap after {before}"),
            Self::Cell(number) => write!(f, "place {number}"),
            Self::Counter { cell, index } => write!(f, "coin {} on place {cell}", index + 1),
            Self::Square { row, column } => write!(f, "row {}, column {}", row + 1, column + 1),
            Self::Vertex(number) => write!(f, "vertex {number}"),
            Self::Edge { ends: (a, b), .. } => write!(f, "the edge {a}-{b}"),
        }
    }
}

#[derive(Clone)]
pub(crate) struct Piece {
    pub spot: Spot,
    /// Which of the figure's marks draw it.
    pub marks: Range<usize>,
    /// The shape that takes a click, and lights up. Its paint is ignored.
    pub halo: Mark,
    /// Whether it only shows where something was. Where the parts of a position share a board,
    /// it gives way to the same piece of another part.
    pub is_spent: bool,
}

impl Figure {
    /// Makes a piece of whatever `draw` adds.
    pub(super) fn piece(
        &mut self,
        spot: Spot,
        halo: Mark,
        is_spent: bool,
        draw: impl FnOnce(&mut Self),
    ) {
        let first = self.marks.len();
        draw(self);
        self.pieces.push(Piece { spot, marks: first..self.marks.len(), halo, is_spent });
    }
}
