//! A piece that makes for the top-right corner of a chessboard.

use crate::figure::{self, Cell, Colour, Picture, Spot};
use crate::words::counted;

/// Positions are the steps left to the right edge and to the top one.
pub fn corner_board(name: &str, sign: char, at: (u64, u64), start: (u64, u64)) -> Picture {
    let alt = format!(
        "A {name}, {} to the left of the top-right corner and {} below it",
        counted(at.0, "square"),
        at.1
    );
    let (rows, columns) = (start.1.saturating_add(1), start.0.saturating_add(1));
    figure::grid(rows, columns, alt, |up, column| {
        let right = start.0 - column;
        let square =
            Cell::square(if (right + up).is_multiple_of(2) { Colour::SAND } else { Colour::PAPER });
        match (right, up) {
            here if here == at => square.with_disc(Colour::STONE).with_sign(sign),
            (0, 0) => square.with_sign('○'),
            _ => square,
        }
    })
}

pub fn corner_square((right, up): (u64, u64), start: (u64, u64)) -> Spot {
    Spot::Square { row: up, column: start.0 - right }
}
