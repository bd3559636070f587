//! Short forms, which stop a cell with one sentence where a checked form returns an error.

use crate::error::Result;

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
            $crate::short::OrStop::or_stop($body($($name),*))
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
