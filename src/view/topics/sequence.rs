//! Tables of outcomes, and periods.

use std::ops::RangeBounds;

use super::grid::outcome_cell;
use crate::error::Result;
use crate::range::bounds;
use crate::rules::{HeapGame, Period};
use crate::sequence::Repeat;
use crate::short::twins;
use crate::view::model::{Cell, Document, Table, Text, Tone, text};
use crate::view::{Show, shown};
use crate::words::{grouped, shortened};

const MOST_OUTCOMES: u64 = 1000;

shown!(printed: Period);

impl HeapGame {
    twins! {
        /// Who wins each heap in the range, as N or P, with no mention of values.
        fn outcomes, try_outcomes(self: &Self, heaps: impl RangeBounds<u64>) -> Document = outcomes;
    }
}

fn outcomes(rules: &HeapGame, heaps: impl RangeBounds<u64>) -> Result<Document> {
    outcome_strips(rules, bounds(heaps, MOST_OUTCOMES, "a table of outcomes")?)
}

fn outcome_strips(rules: &HeapGame, (first, last): (u64, u64)) -> Result<Document> {
    let heaps: Vec<_> = (first..=last).zip(rules.wins(first, last)?).collect();
    let strips = heaps.chunks(if heaps.len() <= 26 { 26 } else { 20 }).flat_map(|strip| {
        let sizes =
            [Cell::head("heap")].into_iter().chain(strip.iter().map(|(size, _)| Cell::head(size)));
        let labels = [Cell::head("outcome")]
            .into_iter()
            .chain(strip.iter().map(|&(_, is_n)| outcome_cell(is_n)));
        [sizes.collect(), labels.collect()]
    });
    let note = text!("`{}`, under {}.", shortened(rules.name(), 80), rules.setting.convention());
    Ok(Document::new().table(Table::grid(strips)).note(note))
}

pub(super) fn repeat_sentence(Repeat { preperiod, period }: Repeat) -> Text {
    text!(
        "the values repeat with #period {}# from #heap {}# on",
        grouped(period),
        grouped(preperiod)
    )
}

impl Show for Period {
    fn document(&self) -> Document {
        let (name, document) = (shortened(&self.name, 80), Document::new());
        match (self.repeat, self.test) {
            (Some(repeat), Some(test)) => document
                .panel(Tone::Good, text!("In `{}`, ", name).and(repeat_sentence(repeat)).and("."))
                .note(format!("Proved by {test}, under normal play. Neither number can be smaller.")),
            (_, Some(_)) => document
                .panel(Tone::Aside, text!("For `{}`, #no period was found# up to {} heaps.", name, grouped(self.heaps_searched)))
                .note("There may be one that takes more heaps to prove.")
                .note_if(self.out_of_budget, text!("The budget ran out there; put `.with_budget(4)` before `.period()`, or a larger number, to go further.")),
            (_, None) => document
                .panel(Tone::Aside, text!("For `{}`, #no period was found#.", name))
                .note(text!("nimlab proves periods for octal games and finite subtraction games under normal play only, and it never guesses. `.plot(0..=200)` shows the evidence.")),
        }
    }
}
