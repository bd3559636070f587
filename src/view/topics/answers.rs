//! Values, outcomes and lists of moves.

use crate::game::{Move, Moves, Outcome, Position, Solution};
use crate::nimber::{Nimber, Value};
use crate::view::model::{Cell, Document, Table, Text, Tone, text};
use crate::view::{Show, shown};
use crate::words::{counted, grouped, shortened};

const MOST_MOVES_SHOWN: usize = 40;

shown!(Nimber, Value);
shown!(printed: Outcome, Moves, Solution);

impl Show for Nimber {
    fn document(&self) -> Document {
        Document::new().prose(self.to_string())
    }
}

impl Show for Value {
    fn document(&self) -> Document {
        Document::new().formula(self.to_string()).convention(&Position::default())
    }
}

/// `nim[1, 2] is an N position: the player to move wins.`
pub(super) fn verdict(position: &Position, is_n: bool) -> Text {
    if is_n {
        text!("`{}` is an #N position#: the player to move wins.", position.brief())
    } else {
        text!("`{}` is a #P position#: the player to move loses.", position.brief())
    }
}

/// `take 3 from the third heap, leaving nim[29, 21, 8]`
pub(crate) fn move_phrase(from: &Position, step: &Move) -> Text {
    text!("{}, to reach `{}`", shortened(from.describe(step), 160), from.after(step).brief())
}

impl Show for Outcome {
    fn document(&self) -> Document {
        let position = &self.game.position();
        Document::new().panel(Tone::Plain, verdict(position, self.is_n)).convention(position)
    }
}

impl Moves {
    pub(super) fn table(&self) -> Document {
        if self.is_empty() {
            return Document::new();
        }
        let from = &self.from.position();
        let row = |step: &Move| {
            vec![
                Cell::of(shortened(from.describe(step), 200)),
                text!("`{}`", shortened(from.after(step), 300)).into(),
            ]
        };
        let table = Table::listing(
            &["Move", "Position reached"],
            self.moves.iter().take(MOST_MOVES_SHOWN).map(row),
        );
        let more = self.len().saturating_sub(MOST_MOVES_SHOWN);
        Document::new().table(table).note_if(more > 0, format!("… and {} more.", grouped(more)))
    }

    fn count(&self) -> String {
        let noun = if self.winning { "winning move" } else { "move" };
        if self.is_empty() { format!("no {noun}") } else { counted(self.len(), noun) }
    }
}

impl Show for Moves {
    fn document(&self) -> Document {
        let from = &self.from.position();
        let document = Document::new()
            .prose(text!("`{}` has #{}#.", from.brief(), self.count()))
            .then(self.table());
        if self.winning { document.convention(from) } else { document }
    }
}

impl Show for Solution {
    fn document(&self) -> Document {
        let position = &self.outcome.game.position();
        let mut document = Document::new().panel(Tone::Plain, verdict(position, self.outcome.is_n));
        if let Some(value) = &self.value {
            document = document.prose(text!("Its value is #{}#.", value));
        }
        let count = match self.all_moves_listed {
            true => text!("It has #{}#.", self.winning_moves.count()),
            false => text!(
                "It has #at least {}#; there are too many moves to list them all.",
                self.winning_moves.count()
            ),
        };
        document.prose(count).then(self.winning_moves.table()).convention(position)
    }
}
