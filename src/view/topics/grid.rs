//! The grid of a two-parameter game.

use itertools::Itertools;

use crate::error::Result;
use crate::figure::Colour;
use crate::game::Game;
use crate::short::twins;
use crate::theory::{Grid, Labels};
use crate::view::model::{Cell, Document, Table, text};
use crate::view::{Show, shown};
use crate::words::outcome_letter;

const WIDEST: u64 = 64;

shown!(printed: Grid);

impl Game {
    twins! {
        /// Every position up to this one, labelled N or P, for a board game or two heaps.
        fn grid, try_grid(self: Self) -> Grid = small_grid;
    }
}

fn small_grid(game: Game) -> Result<Grid> {
    Grid::of(game, WIDEST)
}

/// A cell that says N or P.
pub(super) fn outcome_cell(is_n: bool) -> Cell {
    let cell = Cell::of(outcome_letter(is_n));
    if is_n { cell } else { cell.shaded(Colour::for_outcome(is_n)) }
}

impl Show for Grid {
    fn document(&self) -> Document {
        let largest = self.rows.iter().flatten().copied().max().unwrap_or(0);
        let mut columns = (0..self.rows[0].len()).collect_vec();
        if self.axes.on_board {
            columns.reverse();
        }
        let cell = |number: u64| match self.labels {
            Labels::Values => Cell::of(number).shaded(Colour::for_value(number, largest)),
            Labels::Outcomes => outcome_cell(number != 0),
            Labels::None => Cell::default(),
        };
        let head = |index: usize| Cell::head(self.first + index as u64);
        let heads = [Cell::head("")].into_iter().chain(columns.iter().map(|&x| head(x))).collect();
        let rows = self.rows.iter().enumerate().map(|(y, row)| {
            [head(y)].into_iter().chain(columns.iter().map(|&x| cell(row[x]))).collect()
        });
        let [across, down] = self.axes.titles;
        let caption = format!(
            "Columns: {across}. Rows: {down}. Under {}.",
            self.game.position().convention()
        );
        Document::new()
            .prose(text!("`{}`", self.game.position().brief()))
            .table(Table::grid([heads].into_iter().chain(rows)))
            .note(caption)
    }
}
