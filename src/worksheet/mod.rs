//! Worksheets that answer back.
//!
//! A [`Sheet`] is a teacher's TOML file. Each [`Student`] gets a [`Paper`]: the sheet's questions
//! with that student's own numbers. A paper gives the cells of a notebook, a handout and a key, and
//! it judges answers, whether they come from a running notebook ([`Worksheet`]) or a saved one
//! ([`Submission`]).
//!
//! ```
//! use nimlab::worksheet::{Sheet, Status};
//!
//! let sheet: Sheet = r#"
//!     title = "Three heaps"
//!
//!     [[question]]
//!     kind = "move"
//!     position = "nim[29, 21, 11]"
//! "#.parse()?;
//! let paper = sheet.paper(None)?;
//! assert_eq!(paper.judge("1", "11 -> 8")?.status(), Status::Right);
//! assert_eq!(paper.judge("1", "take 3 from 29")?.mistake(), Some("removing the nim-sum"));
//! # Ok::<(), nimlab::Error>(())
//! ```

mod cells;
mod fields;
mod kinds;
mod marking;
mod notebook;
mod paper;
mod sheet;
mod template;
mod ticket;
mod variants;
mod verdict;

pub use cells::{NotebookCell, Submission};
pub use marking::{Marked, class_summary};
pub use notebook::{Worksheet, try_worksheet, worksheet};
pub use paper::Paper;
pub use sheet::Sheet;
pub use ticket::{Edition, Student};
pub use verdict::{Status, Verdict};
