//! The one error type, and how a short form stops a cell.

use std::fmt;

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

/// Makes `Debug` print what `Display` prints, since a notebook shows values through `Debug`.
macro_rules! debug_as_display {
    ($($type:ty),*) => {$(
        impl std::fmt::Debug for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                std::fmt::Display::fmt(self, f)
            }
        }
    )*};
}
pub(crate) use debug_as_display;

/// Offers a function that can fail under two public names: a short form that stops with the
/// error, which gets the documentation, and a checked form that returns it.
macro_rules! twins {
    ($(
        $(#[$doc:meta])*
        fn $short:ident, $checked:ident($($name:ident: $type:ty),*) -> $answer:ty = $body:path;
    )*) => {$(
        $(#[$doc])*
        #[track_caller]
        pub fn $short($($name: $type),*) -> $answer {
            $crate::error::OrStop::or_stop($body($($name),*))
        }

        #[doc = concat!("The checked form of `", stringify!($short), "`.")]
        pub fn $checked($($name: $type),*) -> Result<$answer, $crate::error::Error> {
            $body($($name),*)
        }
    )*};
}
pub(crate) use twins;

/// Turns a checked result into its short form.
pub(crate) trait OrStop<T> {
    fn or_stop(self) -> T;
}

impl<T> OrStop<T> for Result<T> {
    #[track_caller]
    fn or_stop(self) -> T {
        match self {
            Ok(answer) => answer,
            Err(error) => {
                crate::host::shorten_panics_in_notebooks();
                panic!("{error}")
            }
        }
    }
}
