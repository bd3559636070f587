//! A game's theorem worked on one position, as data for a view to set out.

use crate::figure::Picture;
use crate::nimber::Ordinal;

pub(crate) struct Step {
    pub title: String,
    /// The argument for any position. It may hold `$formulas$` and `#emphasis#`.
    pub general: &'static str,
    /// The same on this position.
    pub here: Vec<Exhibit>,
}

pub(crate) enum Exhibit {
    Words(String),
    /// Side by side, each with a caption.
    Pictures(Vec<(Picture, String)>),
    /// The heads of the columns, and the rows. A long table is cut short.
    Table(Vec<&'static str>, Vec<Vec<String>>),
    /// These numbers in binary columns, with their nim-sum.
    NimSum(Vec<Ordinal>),
    /// These numbers in binary columns, with each column's sum and its remainder by a modulus.
    ColumnSums(Vec<u64>, u128),
}
