//! Slips with names, and with what is not Rust at all.

use std::ops::Range;

use itertools::Itertools;
use nimlab::Game;

use super::{Slip, certain, quoted, told};
use crate::kernel::slips::cell::Call;
use crate::kernel::slips::{Edit, Repair, Suggestion};

impl Slip<'_> {
    pub(super) fn unopened_worksheet(&self) -> Vec<Repair> {
        let opening =
            (self.has_code(&["E0425"]) && self.name() == "sheet").then(self.notebook.worksheet);
        opening.flatten().map(|opening| certain([Edit(0..0, opening)])).into_iter().collect()
    }

    /// `let game = …;` hides the function `game`, but a variable cannot be called.
    pub(super) fn hidden_function(&self) -> Vec<Repair> {
        let is_call = self.has_code(&["E0618"]) && self.at.len() == 1;
        is_call
            .then(|| certain([self.cell.before(self.at.start, "nimlab::prelude::")]))
            .into_iter()
            .collect()
    }

    pub(super) fn call_without_brackets(&self) -> Vec<Repair> {
        let name = match self.fault.code.as_str() {
            "E0615" | "E0616" => Some(self.at.start),
            "E0599" if self.mentions("fn item") => self.at.start.checked_sub(2),
            _ => None,
        };
        let call = |name| {
            told(
                format!("`{}` needs round brackets after it", self.cell.word(name)),
                [self.cell.after(name, "()")],
            )
        };
        name.map(call).into_iter().collect()
    }

    pub(super) fn misspelt_name(&self) -> Vec<Repair> {
        let (cell, name) = (self.cell, self.name());
        // One short variable is as like another as can be, and no guess at it is any good.
        let is_guessable = name.len() > 2 && self.notebook.history.loss(name).is_none();
        if !self.has_code(&["E0425", "E0599", "E0609", "E0423", "E0433"]) || !is_guessable {
            return Vec::new();
        }
        let reason = format!("There is no `{name}` here");
        let similar = self
            .fault
            .suggestions
            .iter()
            .filter(|suggestion| suggestion.words.contains("similar name"));
        let mut repairs =
            similar.map(|suggestion| told(&reason, suggestion.edits.clone())).collect_vec();
        if name.contains(char::is_uppercase) {
            repairs.insert(
                0,
                told(
                    "Names are written in small letters",
                    [cell.replace(self.at.start..self.at.start + 1, name.to_lowercase())],
                ),
            );
        }
        if let Some(Call { open, close, .. }) =
            cell.call_by(self.at.start).filter(|_| self.has_code(&["E0425"]))
            && let [subject, others @ ..] = cell.split(open + 1..close, ",").as_slice()
        {
            let is_sum = cell.split(subject.clone(), "+").len() > 1;
            let subject = if is_sum {
                format!("({})", cell.text(subject.clone()))
            } else {
                cell.text(subject.clone()).into()
            };
            let method = format!(
                "{subject}.{name}({})",
                others.iter().map(|other| cell.text(other.clone())).join(", ")
            );
            repairs.insert(
                0,
                told(
                    format!("`{name}` comes after its subject, with a dot"),
                    [cell.replace(self.at.start..close + 1, method)],
                ),
            );
        }
        repairs
    }

    /// The longest stretches around the fault that the notation reads as a position.
    pub(super) fn notation_as_code(&self) -> Vec<Repair> {
        const REACH: usize = 60;
        let (cell, Range { start, end }) = (self.cell, self.at.clone());
        let line = cell.line_of(self.fault.place.start);
        let in_line = |index: &usize| {
            cell.tokens.get(*index).is_some_and(|token| cell.line_of(token.place.start) == line)
        };
        let (firsts, lasts) = (
            (start.saturating_sub(REACH)..=start).filter(in_line),
            (end - 1..end + REACH).filter(in_line),
        );
        let stands_alone = |stretch: &Range<usize>| {
            let is_whole = stretch.clone().all(|index| {
                cell.tokens[index].partner.is_none_or(|partner| stretch.contains(&partner))
            });
            // Inside brackets, a comma parts two games.
            let is_one = cell.split(stretch.clone(), ",").len() == 1
                || cell.openers_around(stretch.start).next().is_none();
            is_whole
                && is_one
                && cell.word(stretch.end - 1) != "."
                && !cell.text(stretch.clone()).contains(['"', ';'])
        };
        let stretches = firsts
            .cartesian_product(lasts)
            .map(|(first, last)| first..last + 1)
            .filter(stands_alone);
        let positions = stretches
            .sorted_by_key(|stretch| usize::MAX - stretch.len())
            .filter(|stretch| cell.text(stretch.clone()).parse::<Game>().is_ok());
        let reason = "A position in the notation goes inside `game(\"…\")`";
        let as_game = |stretch: Range<usize>| {
            told(
                reason,
                [cell.replace(stretch.clone(), format!("game({})", quoted(cell.text(stretch))))],
            )
        };
        let mut repairs = positions.take(2).map(as_game).collect_vec();
        // With a variable in it, `nim[n, 3]` is no notation, but it is nearly a call.
        let mut lists = [start + 1, start].into_iter().chain(cell.openers_around(start).take(1));
        if let Some(open) =
            lists.find(|&open| cell.word(open) == "[" && cell.is_name(open.wrapping_sub(1)))
            && let Some(close) = cell.tokens[open].partner
        {
            let reason = format!("`{}` needs round brackets", cell.word(open - 1));
            repairs.push(told(&reason, cell.wrap(open..close + 1, "(", ")")));
            repairs.push(told(
                &reason,
                [cell.replace(open..open + 1, "("), cell.replace(close..close + 1, ")")],
            ));
        }
        repairs
    }

    pub(super) fn habit_of_another_language(&self) -> Vec<Repair> {
        let (cell, at) = (self.cell, self.at.start);
        let remark = [at, at.wrapping_sub(1)]
            .into_iter()
            .find(|&index| self.is_unreadable() && cell.word(index) == "#");
        let is_assigned = self.has_code(&["E0384", "E0425"]) && cell.word(at + 1) == "=";
        let repairs = [
            remark.map(|index| {
                told("A remark starts with `//`", [cell.replace(index..index + 1, "//")])
            }),
            is_assigned.then(|| told("`let` gives a name its value", [cell.before(at, "let ")])),
            (["print", "println", "show", "display"].contains(&self.name())
                && cell.word(at + 1) != "!")
                .then(|| cell.tokens.get(at + 1)?.partner)
                .flatten()
                .map(|close| {
                    told(
                        "`show![…]` shows things",
                        [cell.replace(at..at + 2, "show!["), cell.replace(close..close + 1, "]")],
                    )
                }),
        ];
        repairs.into_iter().flatten().collect()
    }

    /// Only where the compiler knows what was meant. Its other ideas make a cell compile, and no more.
    pub(super) fn compilers_own_idea(&self) -> Vec<Repair> {
        let reason = |added: &str| match (self.fault.code.as_str(), added.trim()) {
            ("E0373", _) => {
                Some("A rule that uses a name from outside needs `move` before it".into())
            }
            ("E0384" | "E0596", "mut") => Some("A variable that changes needs `let mut`".into()),
            (_, ";") if !self.is_about_types() && self.ends_a_line() => {
                Some("Each step but the last ends in a semicolon".into())
            }
            ("", "\"{}\",") => Some("Printing needs `\"{}\"` first".into()),
            ("E0308", "=") => Some("Comparing takes two equals signs".into()),
            (
                "" | "E0308" | "E0423",
                sign @ ("," | "&&" | "||" | "!" | "!=" | "..=" | "&" | "." | "*"),
            ) => Some(format!("Rust needs `{sign}` here")),
            _ => None,
        };
        let repair = |suggestion: &Suggestion| {
            Some(told(reason(&suggestion.edits[0].1)?, suggestion.edits.clone()))
        };
        self.fault.suggestions.iter().filter_map(repair).collect()
    }

    /// Whether the first suggestion is for the end of a line.
    fn ends_a_line(&self) -> bool {
        let rest = self
            .fault
            .suggestions
            .first()
            .map(|suggestion| &self.cell.code[suggestion.edits[0].0.end..]);
        rest.and_then(|rest| rest.lines().next())
            .is_none_or(|rest| rest.split("//").next().is_some_and(|code| code.trim().is_empty()))
    }

    /// What a textbook writes, or another language.
    pub(super) fn written_as_on_paper(&self) -> Vec<Repair> {
        const WORDS: [(&str, &str); 6] = [
            ("xor", "^"),
            ("mod", "%"),
            ("to", "..="),
            ("Let", "let"),
            ("var", "let"),
            ("const", "let"),
        ];
        let (cell, at) = (self.cell, self.at.start);
        if !self.has_code(&[""]) {
            return Vec::new();
        }
        let words = [at, at.wrapping_sub(1)].into_iter().filter_map(|index| {
            let (word, meant) = WORDS.iter().find(|(word, _)| *word == cell.word(index))?;
            Some(told(
                format!("Rust writes `{word}` as `{meant}`"),
                [cell.replace(index..index + 1, *meant)],
            ))
        });
        let product =
            self.name().find(char::is_alphabetic).filter(|_| cell.is_number(at)).map(|letter| {
                let (number, name) = self.name().split_at(letter);
                told(
                    "A product needs `*`",
                    [cell.replace(at..at + 1, format!("{number} * {name}"))],
                )
            });
        let set = cell.openers_around(at).next().filter(|&open| cell.word(open) == "{").and_then(
            |open| {
                let close = cell.tokens[open].partner?;
                let [opening, closing] =
                    if cell.is_name(open.wrapping_sub(1)) { ["([", "])"] } else { ["[", "]"] };
                Some(told(
                    "A list goes in square brackets",
                    [
                        cell.replace(open..open + 1, opening),
                        cell.replace(close..close + 1, closing),
                    ],
                ))
            },
        );
        words.chain(product).chain(set).collect()
    }
}
