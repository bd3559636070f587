//! A question as a form on a page. Each click stands for some text, which is judged as if typed.

mod blanks;
mod controls;
mod filling;
mod homework;
mod posed;
mod printed;
mod requests;
mod words;

use std::fmt::Display;

pub(super) use self::blanks::judge_with_blanks;
pub use self::homework::ticket_in;
pub use self::requests::reply;
pub use self::words::for_a_page;
pub use super::calls::Asking;
use crate::game::Position;
use crate::notation::answer::Wanted;

/// Stands for a cell that is not filled in.
const BLANK: &str = "?";

/// How a question can be answered besides by typing. It holds nothing of the right answer.
pub(super) enum Form {
    Typed,
    /// One whole number, for which a phone shows its digits.
    Number,
    /// One of a few buttons, each with its label and the answer that it gives.
    Choice(Vec<(String, String)>),
    /// Any of these numbers. The answer is `1, 2, 4`, or `none` where `may_be_none`.
    Ticks {
        numbers: Vec<u64>,
        may_be_none: bool,
    },
    /// An entry for each name. The answer is `0 1 0`.
    Row {
        names: Vec<String>,
        entry: Entry,
    },
    /// An entry for each row and column. The answer is `0 1 / 1 0`.
    Table {
        corner: String,
        rows: Vec<String>,
        columns: Vec<String>,
        entry: Entry,
    },
    /// An entry for each vertex, answered as a row is. `arrows` has each vertex's targets.
    Graph {
        names: Vec<String>,
        arrows: Vec<Vec<usize>>,
        entry: Entry,
    },
    /// One move, or several. The answer is each position reached, or that there is none.
    Moves {
        from: Position,
        wanted: Wanted,
    },
}

/// What a cell or a vertex takes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Entry {
    /// N or P.
    Outcome,
    Number,
}

/// The names of rows or columns.
pub(super) fn headings(all: impl IntoIterator<Item: Display>) -> Vec<String> {
    all.into_iter().map(|one| one.to_string()).collect()
}
