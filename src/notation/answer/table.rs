//! Reads the entries of a square table, with or without its headings.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::terms::{self, Term};
use crate::error::{Result, refuse};
use crate::words::{counted, shortened};

/// What may stand in the corner, between the two headings.
const CORNERS: &str = "+ xor × x ^";
/// Rules and other marks between the entries.
const RULES: &str = ", and OPEN CLOSE … ─ │ ┼ _ = :";

/// One line of a table.
#[derive(Default)]
struct Line {
    has_corner: bool,
    /// The number before a colon.
    heading: Option<u64>,
    entries: Vec<u64>,
}

/// The entries in reading order. Typed in several lines, each must be a whole row but the last.
pub(crate) fn read_table(numbers: RangeInclusive<u64>, text: &str) -> Result<Vec<u64>> {
    let size = numbers.clone().count();
    let (terms, _) = terms::read(text, &[])?;
    // No entry has four digits or starts with a zero, so such digits are a row with no gaps.
    let is_row = |term: &Term| term.digits().is_some_and(|digits| digits.len() == size && size > 1);
    let is_glued = terms.iter().any(|term| is_row(term) && (size > 3 || term.number.is_none()));
    let lines = terms.split(|term| term.is("; SLASH CLOSE")).flat_map(split_at_headings);
    let mut lines: Vec<Line> = lines.map(|line| Line::read(line, size, is_glued)).try_collect()?;
    lines.retain(|line| !line.entries.is_empty());
    if let [top, rows @ ..] = &lines[..]
        && top.entries.iter().copied().eq(numbers.clone())
        && top.heading.is_none()
        && (top.has_corner
            || rows.len() == size
            || rows.first().is_some_and(|row| row.heading.is_some() || row.entries.len() > size))
    {
        lines.remove(0);
    }
    // With headings, each row is one longer than it should be, and starts with its own number.
    if lines.first().is_some_and(|line| line.entries.len() == size + 1 && lines.len() > 1)
        && lines.iter().zip(numbers.clone()).all(|(line, number)| line.entries[0] == number)
    {
        lines.iter_mut().for_each(|line| line.heading = Some(line.entries.remove(0)));
    }
    let headings = || lines.iter().filter_map(|line| line.heading);
    if ![*numbers.start(), 1].iter().any(|&first| headings().zip(first..).all(|(a, b)| a == b)) {
        refuse!(Input, "Give the rows in order, from the first.");
    }
    let misfit =
        lines.iter().map(|line| line.entries.len()).enumerate().find(|&(index, length)| {
            lines.len() > 1 && (length > size || (length < size && index + 1 < lines.len()))
        });
    if let Some((index, length)) = misfit {
        refuse!(
            Input,
            "Line {} has {}, but a row has {size}: type the entries alone, without the headings.",
            index + 1,
            counted(length, "number")
        );
    }
    let entries = lines.into_iter().flat_map(|line| line.entries).collect_vec();
    if entries.len() > size * size {
        refuse!(
            Input,
            "That is {} numbers, but the table has {}: type the entries alone, without the headings.",
            entries.len(),
            size * size
        );
    }
    Ok(entries)
}

fn split_at_headings(line: &[Term]) -> impl Iterator<Item = &[Term]> {
    line.chunk_by(|last, next| next.nth.is_none() && (last.nth.is_some() || !next.is("row")))
}

impl Line {
    fn read(terms: &[Term], size: usize, is_glued: bool) -> Result<Self> {
        let mut line = Self::default();
        if !terms.iter().any(|term| term.text.contains(char::is_alphanumeric)) {
            return Ok(line);
        }
        let terms = match terms {
            [nth, row, rest @ ..] if nth.nth.is_some() && row.is("row") => {
                line.heading = nth.nth.map(|index| index as u64 + 1);
                rest
            }
            [row, rest @ ..] if row.is("row") => rest,
            _ => terms,
        };
        let terms = match terms {
            [heading, colon, rest @ ..] if heading.number.is_some() && colon.is(":") => {
                line.heading = heading.small();
                rest
            }
            _ => terms,
        };
        let count = terms.iter().filter(|term| term.number.is_some() || term.text == "*").count();
        for (index, term) in terms.iter().enumerate() {
            let is_first = line.entries.is_empty();
            match (term.digits().filter(|digits| is_glued && digits.len() == size), term.small()) {
                (Some(digits), _) => line.entries.extend(digits),
                _ if is_first && term.text == "*" && count > size && !terms[1].starred => {
                    line.has_corner = true
                }
                _ if term.text == "*" => line.entries.push(1),
                _ if is_first && term.is(CORNERS) => line.has_corner = true,
                (_, Some(entry)) => line.entries.push(entry),
                _ if term.is(RULES) || term.is("DASH") => {}
                _ if term.is("-") && !term.spaced && index > 0 => {}
                _ => refuse!(Input, "“{}” is not an entry.", shortened(&term.text, 40)),
            }
        }
        Ok(line)
    }
}
