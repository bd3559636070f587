//! Tables of values and outcomes, and periods.

use std::ops::RangeBounds;

use itertools::Itertools;

use super::grid::outcome_cell;
use crate::error::Result;
use crate::figure::Colour;
use crate::game::Position;
use crate::rules::{HeapGame, Period, Values};
use crate::sequence::Repeat;
use crate::short::twins;
use crate::view::model::{Cell, Document, Table, Text, Tone, text};
use crate::view::{Show, shown};
use crate::words::{grouped, shortened};

const MOST_OUTCOMES: u64 = 1000;
const MOST_ROWS: usize = 24;
const WIDEST: u64 = 40;

shown!(printed: Values, Period);

impl HeapGame {
    twins! {
        /// Who wins each heap in the range, as N or P, with no mention of values.
        fn outcomes, try_outcomes(self: &Self, heaps: impl RangeBounds<u64>) -> Document = outcomes;
    }
}

fn outcomes(rules: &HeapGame, heaps: impl RangeBounds<u64>) -> Result<Document> {
    Ok(outcome_strips(&rules.values_in(heaps, MOST_OUTCOMES, "a table of outcomes")?))
}

fn outcome_strips(values: &Values) -> Document {
    let heaps = values
        .values
        .iter()
        .enumerate()
        .map(|(index, &value)| (values.first + index as u64, value != 0))
        .collect_vec();
    let strips = heaps.chunks(if heaps.len() <= 26 { 26 } else { 20 }).flat_map(|strip| {
        let sizes =
            [Cell::head("heap")].into_iter().chain(strip.iter().map(|(size, _)| Cell::head(size)));
        let labels = [Cell::head("outcome")]
            .into_iter()
            .chain(strip.iter().map(|&(_, is_n)| outcome_cell(is_n)));
        [sizes.collect(), labels.collect()]
    });
    Document::new().table(Table::grid(strips)).note(text!(
        "`{}`, under {}.",
        values.name(),
        Position::default().convention()
    ))
}

fn repeat_sentence(Repeat { preperiod, period }: Repeat) -> Text {
    text!(
        "the values repeat with #period {}# from #heap {}# on",
        grouped(period),
        grouped(preperiod)
    )
}

impl Values {
    fn name(&self) -> String {
        shortened(self.ruleset.name().unwrap_or_default(), 80)
    }
}

impl Show for Values {
    fn document(&self) -> Document {
        let Some(&largest) = self.values.iter().max() else {
            return Document::new().prose("There are no heaps to show.");
        };
        let folded = self.repeat.filter(|repeat| repeat.period <= WIDEST);
        let width = folded.map_or(20, |repeat| {
            repeat.period * (if repeat.period < 4 { 12 / repeat.period } else { 1 })
        }) as usize;
        // Heaps that break the pattern of the period stand out.
        let settled = |index: usize| {
            let Some(Repeat { preperiod, period }) = folded else { return true };
            let later =
                index as u64 + preperiod.saturating_sub(index as u64).div_ceil(period) * period;
            self.values.get(later as usize).is_none_or(|&value| value == self.values[index])
        };
        let heads = [Cell::head("heap")]
            .into_iter()
            .chain((0..width.min(self.len())).map(|offset| {
                Cell::head(if self.len() > width {
                    format!("+{offset}")
                } else {
                    offset.to_string()
                })
            }))
            .collect();
        let rows = self.values.chunks(width).enumerate().take(MOST_ROWS).map(|(row, values)| {
            let cells = values.iter().enumerate().map(|(column, &value)| {
                Cell::of(value)
                    .shaded(Colour::for_value(value, largest))
                    .lit_if(!settled(row * width + column))
            });
            [if self.len() > width { Cell::head(row * width) } else { Cell::head("value") }]
                .into_iter()
                .chain(cells)
                .collect()
        });
        let mut caption = text!("Grundy values of `{}`, under normal play.", self.name());
        if let Some(repeat) = self.repeat {
            caption = caption.and(" It is proved that ").and(repeat_sentence(repeat)).and(".");
        }
        if !(0..self.len().min(MOST_ROWS * width)).all(settled) {
            caption = caption.and(" The bold entries are the exceptions.");
        }
        let cut =
            format!("The first {} of {} values are shown.", MOST_ROWS * width, grouped(self.len()));
        Document::new()
            .table(Table::grid([heads].into_iter().chain(rows)))
            .note(caption)
            .note_if(self.len() > MOST_ROWS * width, cut)
    }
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
                .note(text!("nimlab proves periods for octal games and finite subtraction games only, and it never guesses. `.plot(0..=200)` shows the evidence.")),
        }
    }
}
