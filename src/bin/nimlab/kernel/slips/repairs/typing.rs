//! Slips of the hand: signs, brackets, commas and quotation marks.

use std::ops::Range;

use itertools::Itertools;
use nimlab::Game;

use super::{Slip, certain, quoted, told};
use crate::kernel::slips::cell::{CLOSERS, OPEN_TEXT, OPENERS, STRANGE_SIGN, UNPAIRED};
use crate::kernel::slips::{Edit, Repair};

impl Slip<'_> {
    /// What word processors and phones make of plain signs.
    pub(super) fn typography(&self) -> Vec<Repair> {
        let plain = |sign: char| match sign {
            '“' | '”' | '„' | '«' | '»' | '‘' | '’' | '`' => Some("\"".into()),
            '−' | '–' | '—' => Some("-".into()),
            '×' | '∗' | '·' => Some("*".into()),
            '…' => Some("..".into()),
            '≤' => Some("<=".into()),
            '≥' => Some(">=".into()),
            '≠' => Some("!=".into()),
            '\u{200b}' | '\u{feff}' => Some(String::new()),
            '！'..='～' => char::from_u32(u32::from(sign) - 0xfee0).map(String::from),
            _ => sign.is_whitespace().then(|| " ".into()),
        };
        let Some(sign) = self.name().chars().next().filter(|_| self.has_code(&[STRANGE_SIGN]))
        else {
            return Vec::new();
        };
        let Some(meant) = plain(sign) else { return Vec::new() };
        let alike = |index: &usize| {
            self.cell.word(*index).chars().exactly_one().ok().and_then(plain).as_ref()
                == Some(&meant)
        };
        let edits = (0..self.cell.tokens.len())
            .filter(alike)
            .map(|index| self.cell.replace(index..index + 1, &meant));
        vec![match meant.as_str() {
            "\"" => told("Quotation marks must be straight and double", edits),
            "" | " " => certain(edits),
            _ => told(format!("Rust writes `{sign}` as `{meant}`"), edits),
        }]
    }

    pub(super) fn open_text(&self) -> Vec<Repair> {
        let Range { start, end } = self.fault.place;
        if !self.has_code(&[OPEN_TEXT]) || self.name().starts_with('\'') {
            return Vec::new();
        }
        // An odd number of marks among the arguments is not a missing one.
        let is_stray = self.cell.tokens[..self.at.start].last().is_some_and(|before| {
            before.place.end == start
                && !["(", "[", ","].contains(&self.cell.word(self.at.start - 1))
        });
        let line = self.cell.code[start..end].lines().next().unwrap_or_default();
        let ends = line.match_indices([')', ']']).map(|(offset, _)| start + offset).rev().take(3);
        let close =
            |at| told("The text has no closing quotation mark", [Edit(at..at, "\"".into())]);
        ends.filter(|_| !is_stray).map(close).collect()
    }

    pub(super) fn unpaired_bracket(&self) -> Vec<Repair> {
        let (cell, at, bracket) = (self.cell, self.at.start, self.name());
        if !self.has_code(&[UNPAIRED]) {
            return Vec::new();
        }
        let Some(shape) = OPENERS.iter().position(|opener| *opener == bracket) else {
            let shape = CLOSERS.iter().position(|closer| *closer == bracket).unwrap_or_default();
            let reason = format!("This `{bracket}` closes nothing");
            let opened = cell
                .openers_around(at)
                .take(1)
                .map(|open| told(&reason, [cell.after(open, OPENERS[shape])]));
            return opened.chain([told(&reason, [cell.replace(at..at + 1, "")])]).collect();
        };
        // It may close wherever a bracket, a method or a statement starts or ends.
        let (reason, closer) = (format!("This `{bracket}` is never closed"), CLOSERS[shape]);
        let (mut repairs, mut index) = (Vec::new(), at + 1);
        loop {
            let (next, partner) =
                (cell.word(index), cell.tokens.get(index).and_then(|token| token.partner));
            if CLOSERS.contains(&next) && partner.is_none() {
                repairs.push(told(&reason, [cell.replace(index..index + 1, closer)]));
            }
            let ends =
                next.is_empty() || CLOSERS.contains(&next) || (next == ";" && bracket != "{");
            if ends || (next == "." && cell.is_name(index + 1)) || ["+", "{"].contains(&next) {
                repairs.push(told(&reason, [cell.after(index - 1, closer)]));
            }
            if ends {
                return repairs;
            }
            index = partner.unwrap_or(index) + 1;
        }
    }

    pub(super) fn missing_commas(&self) -> Vec<Repair> {
        let cell = self.cell;
        let list = cell.openers_around(self.at.start).next().filter(|&open| {
            self.is_unreadable() && (cell.word(open) == "(" || !cell.is_name(open.wrapping_sub(1)))
        });
        let Some(open) = list else { return Vec::new() };
        let inside = open + 1..cell.tokens[open].partner.unwrap_or(open);
        let gaps = inside.filter_map(|index| match cell.word(index) {
            ";" => Some(cell.replace(index..index + 1, ",")),
            _ => {
                (cell.is_number(index) && cell.is_number(index + 1)).then(|| cell.after(index, ","))
            }
        });
        Some(told("Numbers need commas between them", gaps))
            .into_iter()
            .filter(|repair| !repair.edits.is_empty())
            .collect()
    }

    /// A call's last argument is text, with its quotation marks missing, single, or repeated inside.
    pub(super) fn unquoted_text(&self) -> Vec<Repair> {
        let (cell, code) = (self.cell, self.cell.code);
        if !self.is_unreadable()
            && !self.has_code(&["E0423", "E0425", "E0608", "E0614"])
            && !self.mentions("str")
        {
            return Vec::new();
        }
        // Tokens cannot be trusted past a stray mark, so the call may end at any later bracket.
        let takes_text =
            |index: &usize| cell.word(*index) == "(" && cell.is_name(index.wrapping_sub(1));
        let is_around = |open: &usize| {
            self.is_unreadable()
                || cell.tokens[*open].partner.is_none_or(|close| close >= self.at.start)
        };
        let Some(open) = (0..=self.at.start + 1)
            .rev()
            .filter(takes_text)
            .filter(is_around)
            .find_or_first(|&open| cell.word(open + 1).starts_with('"'))
        else {
            return Vec::new();
        };
        let mut first = open + 1;
        while first < self.at.start
            && cell.word(first + 1) == ","
            && (cell.word(open + 1).starts_with('"'))
        {
            first += 2;
        }
        let start = cell.tokens[first - 1].place.end;
        let requote = |end: usize| {
            let typed = code[start..end].trim();
            let bare = ["r#\"", "r\""]
                .iter()
                .find_map(|opening| typed.strip_prefix(opening))
                .or_else(|| typed.strip_prefix(['"', '\'']));
            let text = bare.map_or(typed, |bare| {
                bare.trim_end_matches('#').strip_suffix(['"', '\'']).unwrap_or(bare)
            });
            let reason = match text.contains('"') {
                true => "Text with quotation marks in it goes between `r#\"` and `\"#`",
                false => "Text goes between double quotation marks",
            };
            let is_sense = !text.is_empty()
                && (cell.word(open - 1) != "game"
                    || bare.is_some()
                    || text.parse::<Game>().is_ok());
            let space = if first > open + 1 { " " } else { "" };
            is_sense.then(|| told(reason, [Edit(start..end, format!("{space}{}", quoted(text)))]))
        };
        let own_end = cell.tokens[open]
            .partner
            .map(|close| cell.tokens[close].place.start)
            .filter(|&end| end >= self.fault.place.start);
        let last_end = code.rfind(')').filter(|_| self.is_unreadable());
        own_end
            .into_iter()
            .chain(last_end)
            .filter(|&end| end > start)
            .dedup()
            .filter_map(requote)
            .collect()
    }

    /// A sign too many, or a space inside a name.
    pub(super) fn stray_key(&self) -> Vec<Repair> {
        let (cell, at) = (self.cell, self.at.start);
        let Some(before) = at.checked_sub(1).filter(|_| self.has_code(&[""])) else {
            return Vec::new();
        };
        let is_stray = |index: &usize| [",", ";", "=", "+"].contains(&cell.word(*index));
        let remove = |index: usize| {
            told(
                format!("This `{}` is one too many", cell.word(index)),
                [cell.replace(index..index + 1, "")],
            )
        };
        let join = (cell.is_name(before) && cell.is_name(at)).then(|| {
            let space = cell.tokens[before].place.end..cell.tokens[at].place.start;
            told("A name has `_` in place of a space", [Edit(space, "_".into())])
        });
        [at, before]
            .iter()
            .filter(|index| is_stray(index))
            .map(|&index| remove(index))
            .chain(join)
            .collect()
    }
}
