//! Sets out a game's own theorem, as its rules have worked it.

use super::answers::verdict;
use super::bouton::step;
use super::columns::{MOST_ROWS, binary, column_sums, equation};
use crate::error::Result;
use crate::game::{Exhibit, Game, Moves, Step};
use crate::theory::Columns;
use crate::view::model::{Cell, Document, Table, Text, Tone, text};
use crate::view::pictures::side_by_side;
use crate::words::{grouped, shortened};

pub(super) fn worked_step(Step { title, general, here }: Step) -> (Text, Document) {
    let here = here.into_iter().map(exhibit).fold(Document::new(), Document::then);
    step(title, Text::fill(general, &[]), here)
}

fn exhibit(exhibit: Exhibit) -> Document {
    match exhibit {
        Exhibit::Words(words) => Document::new().prose(shortened(words, 600)),
        Exhibit::Pictures(pictures) => side_by_side(pictures.into_iter()),
        Exhibit::Table(heads, rows) => {
            let cells =
                |row: &Vec<_>| row.iter().map(|text| Cell::of(shortened(text, 120))).collect();
            let cut = format!("{MOST_ROWS} of the {} rows are shown.", grouped(rows.len()));
            Document::new()
                .table(Table::listing(&heads, rows.iter().take(MOST_ROWS).map(cells)))
                .note_if(rows.len() > MOST_ROWS, cut)
        }
        Exhibit::ColumnSums(numbers, modulus) => column_sums(&numbers, modulus),
        Exhibit::NimSum(numbers) => {
            let columns = Columns::new(numbers);
            binary(&columns, None).formula(equation(&columns))
        }
    }
}

/// The last step of an explanation.
pub(super) fn who_wins(game: Game) -> Result<(Text, Document)> {
    let (position, mut solver) = (&game.position(), game.solver());
    let is_n = solver.is_n(position)?;
    let (moves, complete) = solver.some_winning_moves(position, 1000)?;
    Ok(step(
        "Who wins",
        text!("The player to move loses exactly when the value is 0."),
        Document::new()
            .panel(Tone::Plain, verdict(position, is_n))
            .then(Moves { from: game, moves: moves.into(), winning: true }.table())
            .note_if(!complete, "There are too many moves to list them all.")
            .convention(position),
    ))
}
