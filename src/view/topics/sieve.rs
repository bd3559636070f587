//! The sieve for primitive nimbers.

use itertools::Itertools;

use crate::figure::Colour;
use crate::theory::Sieve;
use crate::view::model::{Cell, Document, Table, Tone, text};
use crate::view::{Show, shown};
use crate::words::listed;

const MOST_SHOWN: u64 = 256;
const ACROSS: usize = 4;

shown!(printed: Sieve);

impl Show for Sieve {
    fn document(&self) -> Document {
        let cell = |size: u64| match self.decomposition(size) {
            Some((larger, smaller)) => Cell::of(format!("*{size} = *{larger} + *{smaller}")),
            None => Cell::from(text!("#*{} is primitive#", size)).shaded(Colour::GOLD),
        };
        let cells = (1..=self.last().min(MOST_SHOWN)).map(cell).collect_vec();
        let rows = cells
            .chunks(ACROSS)
            .map(|row| row.iter().cloned().pad_using(ACROSS, |_| Cell::default()).collect());
        let document = if cells.is_empty() {
            Document::new()
        } else {
            Document::new().table(Table::grid(rows))
        };
        document
            .note_if(
                self.last() > MOST_SHOWN,
                format!("The table stops at *{MOST_SHOWN}; the sieve went on."),
            )
            .panel(
                Tone::Plain,
                text!(
                    "The primitive nimbers up to *{}: #{}#.",
                    self.last(),
                    listed(self.iter(), "and")
                ),
            )
    }
}
