//! Why a cell gave no result.

use std::fmt;
use std::ops::Range;

use crate::error::{Error, ErrorKind};
use crate::words::debug_as_display;

/// Some bytes of a cell.
pub(crate) type Place = Range<usize>;
pub(crate) type Result<T, E = Box<Fault>> = std::result::Result<T, E>;

/// What stopped a cell, as one plain sentence, and where.
#[derive(Clone)]
pub struct Fault {
    /// The bytes of the cell that are at fault.
    pub place: Option<Range<usize>>,
    /// Whether the cell may be good Rust that only the kernel can run.
    pub needs_jupyter: bool,
    pub(super) error: Error,
}

impl Fault {
    #[cold]
    pub(crate) fn new(sentence: String) -> Box<Self> {
        Error::new(ErrorKind::Input, sentence).into()
    }

    /// `reason` finishes the sentence "This cell needs Jupyter, since".
    #[cold]
    pub(crate) fn beyond(kind: ErrorKind, reason: String) -> Box<Self> {
        let error = Error::new(kind, format!("This cell needs Jupyter, since {reason}."));
        Box::new(Self { place: None, needs_jupyter: true, error })
    }

    #[cold]
    pub(crate) fn out_of_budget() -> Box<Self> {
        let sentence = "Either a loop never ends, or this cell needs Jupyter, since it takes more \
            work or memory than is allowed here.";
        let error = Error::new(ErrorKind::Budget, sentence.into());
        Box::new(Self { place: None, needs_jupyter: true, error })
    }

    /// Gives it a place, unless it has a closer one.
    #[cold]
    pub(crate) fn at(mut self: Box<Self>, place: &Place) -> Box<Self> {
        self.place.get_or_insert_with(|| place.clone());
        self
    }

    /// The sentence, and under it the line of `cell` with the place marked.
    pub fn shown_in(&self, cell: &str) -> String {
        const REACH: usize = 60;
        let Some((before, rest)) =
            self.place.as_ref().and_then(|at| cell.split_at_checked(at.start))
        else {
            return self.to_string();
        };
        let number = before.matches('\n').count() + 1;
        let lead: Vec<char> = before.chars().rev().take_while(|&c| c != '\n').take(REACH).collect();
        let rest: String = rest.lines().next().unwrap_or_default().chars().take(REACH).collect();
        let length = self.place.as_ref().map_or(0, Range::len);
        let marked = rest.char_indices().take_while(|&(at, _)| at < length).count().max(1);
        let line = (lead.iter().rev().collect::<String>() + &rest).replace('\t', " ");
        let margin = format!("line {number}: ");
        format!(
            "{self}\n{margin}{line}\n{}{}",
            " ".repeat(margin.len() + lead.len()),
            "^".repeat(marked)
        )
    }
}

impl From<Error> for Box<Fault> {
    fn from(error: Error) -> Self {
        Box::new(Fault { place: None, needs_jupyter: false, error })
    }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        fault.error
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.error.fmt(f)
    }
}

debug_as_display!(Fault);

impl std::error::Error for Fault {}

/// Returns early with a mistake in the cell.
macro_rules! mistake {
    (at $place:expr, $($sentence:tt)*) => {
        return Err($crate::script::Fault::new(format!($($sentence)*)).at(&$place).into())
    };
    ($($sentence:tt)*) => { return Err($crate::script::Fault::new(format!($($sentence)*)).into()) };
}
pub(crate) use mistake;

/// Returns early with the reason why the cell needs Jupyter.
macro_rules! beyond {
    (at $place:expr, $($reason:tt)*) => {
        return Err($crate::script::Fault::beyond($crate::error::ErrorKind::Input, format!($($reason)*)).at(&$place).into())
    };
    ($($reason:tt)*) => {
        return Err($crate::script::Fault::beyond($crate::error::ErrorKind::Input, format!($($reason)*)).into())
    };
}
pub(crate) use beyond;
