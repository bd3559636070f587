//! Numbers in columns: as primitive blocks that cancel, and in binary.

use itertools::Itertools;

use crate::error::Result;
use crate::nimber::Ordinal;
use crate::rules::small_nim;
use crate::short::twins;
use crate::theory::{Column, Columns};
use crate::view::model::{Cell, Document, Emphasis, RAISED_DIGITS, Table, Tone, text};
use crate::words::shortened;

const MOST_COLUMNS: usize = 20;
pub(super) const MOST_ROWS: usize = 16;

twins! {
    /// The nim-sum of these numbers, worked in binary columns.
    fn nim_sum, try_nim_sum(numbers: impl IntoIterator<Item = u64>) -> Document = worked_sum;

    /// Adds nimbers by splitting each into primitive ones and cancelling pairs, with no binary.
    fn cancel_blocks, try_cancel_blocks(numbers: impl IntoIterator<Item = u64>) -> Document = cancelled_blocks;
}

fn columns_of(numbers: &mut dyn Iterator<Item = u64>) -> Result<Columns> {
    Ok(Columns::new(
        small_nim(numbers)?.parts.iter().filter_map(|heap| heap.nim_heap().cloned()).collect(),
    ))
}

fn worked_sum(numbers: impl IntoIterator<Item = u64>) -> Result<Document> {
    let columns = columns_of(&mut numbers.into_iter())?;
    Ok(binary(&columns, None).formula(equation(&columns)))
}

fn cancelled_blocks(numbers: impl IntoIterator<Item = u64>) -> Result<Document> {
    Ok(blocks(&columns_of(&mut numbers.into_iter())?))
}

/// A number, cut short enough for a table.
pub(super) fn brief(number: &Ordinal) -> String {
    shortened(number, 36)
}

/// An ordinal in a nim-sum needs brackets.
pub(super) fn term(number: &Ordinal) -> String {
    let text = brief(number);
    if text.contains('+') { format!("({text})") } else { text }
}

/// `29 ⊕ 21 ⊕ 11 = 3`
pub(super) fn equation(columns: &Columns) -> String {
    let terms = if columns.numbers.is_empty() {
        "the empty nim-sum".into()
    } else {
        columns.numbers.iter().map(term).join(" ⊕ ")
    };
    format!("{} = {}", shortened(terms, 200), brief(&columns.sum))
}

/// The columns to show: all, or a window that starts just above the one in focus.
fn window(columns: &Columns, focus: Option<Column>) -> &[Column] {
    let all = columns.columns.as_slice();
    let focus = all.iter().position(|&column| Some(column) == focus).unwrap_or(0);
    let start = focus.saturating_sub(3).min(all.len().saturating_sub(MOST_COLUMNS));
    &all[start..all.len().min(start + MOST_COLUMNS)]
}

/// An exponent in raised digits, which keep a column narrow.
fn raised(exponent: impl ToString) -> String {
    let digit = |c: char| RAISED_DIGITS.chars().nth(c.to_digit(10)? as usize);
    exponent.to_string().chars().filter_map(digit).collect()
}

fn column_name(column: Column) -> String {
    match column {
        Column { omega: 0, bit: 10.. } => format!("2{}", raised(column.bit)),
        Column { omega, bit: 10.. } => format!("ω^{omega}·2{}", raised(column.bit)),
        _ => column.worth().to_string(),
    }
}

/// Labelled numbers in binary, with the column `focus` lit.
pub(super) fn digits(
    rows: &[(String, &Ordinal)],
    columns: &Columns,
    focus: Option<Column>,
) -> Table {
    let shown = window(columns, focus.or(Column::leading(&columns.sum)));
    let heads = [Cell::head("")]
        .into_iter()
        .chain(shown.iter().map(|&column| Cell::head(column_name(column))))
        .collect();
    let rows = rows.iter().map(|(label, number)| {
        let digit = |&column: &Column| match (column.is_set_in(number), Some(column) == focus) {
            (true, true) => Cell::of(1).emphasised(Emphasis::Lit),
            (true, false) => Cell::of(1),
            (false, _) => Cell::of(0).emphasised(Emphasis::Faint),
        };
        [Cell::head(label)].into_iter().chain(shown.iter().map(digit)).collect()
    });
    Table::grid([heads].into_iter().chain(rows))
}

fn omissions(columns: &Columns) -> Document {
    Document::new()
        .note_if(
            columns.columns.len() > MOST_COLUMNS,
            format!("{MOST_COLUMNS} of the {} columns are shown.", columns.columns.len()),
        )
        .note_if(
            columns.numbers.len() > MOST_ROWS,
            format!(
                "{MOST_ROWS} of the {} rows are shown; all are counted.",
                columns.numbers.len()
            ),
        )
}

/// The numbers in binary, the count of ones in each column, and the nim-sum.
pub(super) fn binary(columns: &Columns, focus: Option<Column>) -> Document {
    let rows = columns.numbers.iter().take(MOST_ROWS).map(|number| (brief(number), number));
    let sum = (format!("nim-sum {}", brief(&columns.sum)), &columns.sum);
    let mut table = digits(&rows.chain([sum]).collect_vec(), columns, focus);
    let counts = window(columns, focus.or(Column::leading(&columns.sum)))
        .iter()
        .map(|&column| Cell::head(columns.ones(column)));
    let last = table.rows.len() - 1;
    table.rows[last - 1].iter_mut().for_each(|cell| cell.rule_below = true);
    table.rows.insert(last, [Cell::head("ones")].into_iter().chain(counts).collect());
    Document::new().table(table).then(omissions(columns))
}

/// The numbers in binary, the count of ones in each column, and its remainder by `modulus`.
pub(super) fn column_sums(numbers: &[u64], modulus: u128) -> Document {
    let columns = &Columns::new(numbers.iter().copied().map(Ordinal::Small).collect());
    let remainder = |column: Column| columns.ones(column) as u128 % modulus;
    let focus = columns.columns.iter().copied().find(|&column| remainder(column) > 0);
    let rows = columns.numbers.iter().take(MOST_ROWS).map(|number| (brief(number), number));
    let mut table = digits(&rows.collect_vec(), columns, focus);
    table.rows.last_mut().into_iter().flatten().for_each(|cell| cell.rule_below = true);
    let shown = window(columns, focus.or(Column::leading(&columns.sum)));
    let counts = shown.iter().map(|&column| Cell::head(columns.ones(column)));
    table.rows.push([Cell::head("ones")].into_iter().chain(counts).collect());
    let remainders = shown.iter().map(|&column| Cell::head(remainder(column)));
    table.rows.push([Cell::head(format!("mod {modulus}"))].into_iter().chain(remainders).collect());
    Document::new().table(table).then(omissions(columns))
}

fn blocks(columns: &Columns) -> Document {
    let shown = window(columns, None);
    let block = |column: Column| format!("*{}", column.worth());
    let rows = columns.numbers.iter().enumerate().take(MOST_ROWS).map(|(index, number)| {
        let cell = |&column: &Column| {
            let is_last = !columns.numbers[index + 1..].iter().any(|later| column.is_set_in(later));
            match column.is_set_in(number) {
                true if is_last && column.is_set_in(&columns.sum) => {
                    Cell::of(block(column)).emphasised(Emphasis::Lit)
                }
                true => Cell::of(block(column)).emphasised(Emphasis::Faint),
                false => Cell::default(),
            }
        };
        [Cell::head(format!("*{number} ="))].into_iter().chain(shown.iter().map(cell)).collect()
    });
    let survivors = columns
        .columns
        .iter()
        .filter(|column| column.is_set_in(&columns.sum))
        .map(|&column| block(column))
        .collect_vec();
    let left =
        if survivors.len() > 1 { format!("{} = ", survivors.join(" + ")) } else { String::new() };
    let sum = shortened(
        columns.numbers.iter().map(Ordinal::starred).pad_using(1, |_| "*0".into()).join(" + "),
        200,
    );
    Document::new()
        .table(Table::grid(rows))
        .then(omissions(columns))
        .note("Equal blocks cancel in pairs. The lit ones are left over.")
        .panel(Tone::Plain, text!("{} = {}#*{}#", sum, left, columns.sum))
}
