//! The one error type.

use std::fmt;

use crate::words::debug_as_display;

/// Why nimlab could not answer, as one plain sentence.
///
/// ```
/// use nimlab::{ErrorKind, Game};
///
/// let error = "kyles[5]".parse::<Game>().unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::Input);
/// assert!(error.to_string().contains("kayles"));
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Error(Box<(ErrorKind, String)>);

/// The broad cause of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The text, the rules or the question make no sense as they stand.
    Input,
    /// The request is past one of the fixed limits.
    Limit,
    /// The work is past the budget, which can be raised.
    Budget,
    /// A file could not be written.
    File,
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    #[cold]
    pub(crate) fn new(kind: ErrorKind, sentence: String) -> Self {
        Self(Box::new((kind, sentence)))
    }

    /// The broad cause.
    pub fn kind(&self) -> ErrorKind {
        self.0.0
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0.1)
    }
}

debug_as_display!(Error);

impl std::error::Error for Error {}

/// Returns early with an error of the given kind.
macro_rules! refuse {
    ($kind:ident, $($sentence:tt)*) => {
        return Err($crate::error::Error::new($crate::error::ErrorKind::$kind, format!($($sentence)*)))
    };
}
pub(crate) use refuse;
