//! Slips with the types of numbers, lists and rules.

use std::ops::Range;

use itertools::Itertools;

use super::{Slip, certain, told};
use crate::kernel::generated::Variable;
use crate::kernel::slips::cell::Call;
use crate::kernel::slips::{Edit, Repair};

impl Slip<'_> {
    /// In one program, `let n = 8;` takes the type that its use asks for. Alone in a cell it cannot.
    pub(super) fn numbers_from_earlier_cells(&self) -> Vec<Repair> {
        const TYPES: [&str; 5] = ["u64", "i64", "usize", "u32", "i32"];
        let is_used =
            |name: &str| (0..self.cell.tokens.len()).any(|index| self.cell.word(index) == name);
        let numbers = self
            .notebook
            .variables
            .iter()
            .filter(|variable| self.is_about_types() && is_used(&variable.name));
        let numbers = numbers.filter_map(|variable| {
            let present = TYPES.iter().find(|present| {
                variable.type_name.contains(**present) && self.fault.details.contains(**present)
            })?;
            Some((variable, present, self.notebook.history.literal(&variable.name)?))
        });
        let numbers = numbers.collect_vec();
        // Those at the fault first, since another one may be right as it is.
        let at_fault = numbers.iter().copied().filter(|(variable, ..)| {
            self.at.clone().any(|index| self.cell.word(index) == variable.name)
        });
        let choices = [at_fault.collect_vec(), numbers]
            .into_iter()
            .filter(|choice| !choice.is_empty())
            .dedup_by(|a, b| a.len() == b.len());
        let wanted = TYPES.iter().filter(|wanted| self.fault.details.contains(*wanted));
        let retype = |(choice, wanted): (Vec<(&Variable, &&str, &str)>, &&str)| {
            let changed = choice.iter().filter(|(_, present, _)| *present != wanted).map(
                |(variable, present, value)| {
                    let definition = format!(
                        "let {}: {} = {value}; ",
                        variable.name,
                        variable.type_name.replace(**present, wanted)
                    );
                    Edit(0..0, definition)
                },
            );
            Some(certain(changed)).filter(|repair| !repair.edits.is_empty())
        };
        choices.cartesian_product(wanted).filter_map(retype).collect()
    }

    pub(super) fn number_of_another_type(&self) -> Vec<Repair> {
        let cell = self.cell;
        if self.has_code(&["overflowing_literals"]) {
            return vec![told(
                "A number this large needs `u64` after it",
                [cell.after(self.at.end - 1, "u64")],
            )];
        }
        let is_used = |name: &str| (0..cell.tokens.len()).any(|index| cell.word(index) == name);
        let numbers = self.notebook.variables.iter().filter(|variable| {
            self.is_about_types()
                && ["i32", "i64", "u64", "usize"].contains(&variable.type_name.as_str())
                && self.mentions(&variable.type_name)
                && is_used(&variable.name)
        });
        let wanted =
            ["u64", "i64", "usize", "u32"].into_iter().filter(|wanted| self.mentions(wanted));
        let convert = |((variable, wanted), within): ((&Variable, &str), Range<usize>)| {
            let name = &variable.name;
            let uses = within.filter(|&index| cell.word(index) == name);
            let edits = uses.map(|index| match cell.word(index + 1) {
                "," | ")" | "]" => cell.after(index, &format!(" as {wanted}")),
                _ => cell.replace(index..index + 1, format!("({name} as {wanted})")),
            });
            let repair = told(format!("`{name}` is another type of number than this needs"), edits);
            (variable.type_name != wanted && !repair.edits.is_empty()).then_some(repair)
        };
        let stretches = [self.at.clone(), 0..cell.tokens.len()];
        numbers.cartesian_product(wanted).cartesian_product(stretches).filter_map(convert).collect()
    }

    /// A list where separate numbers belong, or the reverse, or a number for a range.
    pub(super) fn shape_of_arguments(&self) -> Vec<Repair> {
        let cell = self.cell;
        let call = cell
            .calls_at(self.at.start)
            .find(|call| self.is_about_types() && call.open + 1 < call.close);
        let Some(Call { name, open, close }) = call else { return Vec::new() };
        let (inside, called) = (open + 1..close, cell.word(name));
        let is_one = cell.split(inside.clone(), ",").len() == 1;
        let is_bracketed = cell.tokens[open + 1].partner == Some(close - 1);
        let rebracket = |[opening, closing]: [&str; 2]| {
            [cell.replace(open + 1..open + 2, opening), cell.replace(close - 1..close, closing)]
        };
        let (list, range) = (
            format!("`{called}` takes a list in square brackets"),
            format!("`{called}` takes a range"),
        );
        let body = inside.clone().rfind(|&index| cell.word(index) == "|").map(|bar| bar + 1..close);
        let ends = inside
            .clone()
            .filter(|&index| cell.is_number(index) || cell.is_name(index))
            .collect_tuple();
        let repairs = [
            body.filter(|body| !body.is_empty()).map(|body| {
                told("A rule gives a list of options in square brackets", cell.wrap(body, "[", "]"))
            }),
            (is_one && ends.is_none() && self.mentions("RangeBounds"))
                .then(|| told(&range, [cell.before(open + 1, "0..=")])),
            (!is_bracketed).then(|| told(&list, cell.wrap(inside.clone(), "[", "]"))),
            (is_bracketed && cell.word(open + 1) != "[")
                .then(|| told(&list, rebracket(["[", "]"]))),
            is_bracketed.then(|| {
                told(
                    format!("`{called}` takes its numbers without brackets of their own"),
                    rebracket(["", ""]),
                )
            }),
            ends.filter(|_| self.mentions("RangeBounds") || self.has_code(&["E0061"])).map(
                |(first, last)| {
                    told(
                        &range,
                        [cell.replace(
                            inside.clone(),
                            format!("{}..={}", cell.word(first), cell.word(last)),
                        )],
                    )
                },
            ),
            (called == "heap").then(|| {
                let brackets = if is_bracketed { Vec::new() } else { cell.wrap(inside, "[", "]") };
                told(
                    "`heaps` makes several heaps",
                    brackets.into_iter().chain([cell.after(name, "s")]),
                )
            }),
        ];
        repairs.into_iter().flatten().collect()
    }

    /// Arrays of two lengths have two types, and vectors do not.
    pub(super) fn lists_of_two_lengths(&self) -> Vec<Repair> {
        let cell = self.cell;
        let is_result = |index: &usize| {
            cell.word(*index) == "["
                && ["{", ">", "return", ";"].contains(&cell.word_before(*index))
        };
        let vectors =
            || (0..cell.tokens.len()).filter(is_result).map(|index| cell.before(index, "vec!"));
        match self.fault.code.as_str() {
            "E0308" if self.mentions("array") || self.mentions("; ") => {
                vec![told("Lists of different lengths need `vec!` before each", vectors())]
            }
            "E0317" => vec![told(
                "An `if` that gives a list needs an `else`",
                vectors().chain([cell.after(self.at.end - 1, " else { vec![] }")]),
            )],
            _ => Vec::new(),
        }
    }

    /// A guess about several numbers gets them as one list.
    pub(super) fn numbers_of_a_guess(&self) -> Vec<Repair> {
        let cell = self.cell;
        let bars = (self.at.start..cell.tokens.len()).filter(|&index| cell.word(index) == "|");
        let names = bars
            .tuples()
            .next()
            .filter(|&(left, right)| left + 1 < right && self.has_code(&["E0593"]));
        let reason = "The numbers between the bars go in square brackets";
        names
            .map(|(left, right)| told(reason, cell.wrap(left + 1..right, "[", "]")))
            .into_iter()
            .collect()
    }

    pub(super) fn number_for_game(&self) -> Vec<Repair> {
        let fits = self.is_about_types()
            && self.mentions("Game")
            && self.at.len() == 1
            && self.cell.is_number(self.at.start);
        fits.then(|| {
            told(
                "A number is not a game, but its heap is",
                self.cell.wrap(self.at.clone(), "star(", ")"),
            )
        })
        .into_iter()
        .collect()
    }

    pub(super) fn numbers_as_text(&self) -> Vec<Repair> {
        let cell = self.cell;
        let numbers = self.at.clone().filter(|_| self.is_about_types()).filter_map(|index| {
            let text = cell.word(index).strip_prefix('"')?.strip_suffix('"')?;
            let numbers =
                text.split([' ', ',', '[', ']']).filter(|number| !number.is_empty()).collect_vec();
            let are_numbers = numbers.iter().all(|number| number.parse::<u64>().is_ok());
            let list = if numbers.len() == 1 {
                numbers[0].into()
            } else {
                format!("[{}]", numbers.join(", "))
            };
            are_numbers.then(|| cell.replace(index..index + 1, list))
        });
        let repair = told("Numbers take no quotation marks", numbers);
        if repair.edits.is_empty() { Vec::new() } else { vec![repair] }
    }
}
