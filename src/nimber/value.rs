//! The Grundy value of a game.

use std::fmt;
use std::ops::Add;

use super::{Nimber, Ordinal};
use crate::words::debug_as_display;

/// The one Nim heap that a game equals under normal play. It may be huge, or an ordinal.
///
/// ```
/// # use nimlab::prelude::*;
/// assert_eq!(nim([3, 5, 8]).value(), 14);
/// assert_eq!(game("nim[ω + 1, 3]").value().to_string(), "*(ω + 2)");
/// ```
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Value(pub(crate) Ordinal);

impl Value {
    /// The size of the heap, if it is below 2⁶⁴.
    pub fn to_u64(&self) -> Option<u64> {
        self.0.small()
    }

    /// The size of the heap as text, without the star: `14`, or `ω + 2`.
    pub fn size(&self) -> String {
        self.0.to_string()
    }
}

impl From<Nimber> for Value {
    fn from(nimber: Nimber) -> Self {
        Self(Ordinal::Small(nimber.into()))
    }
}

impl PartialEq<u64> for Value {
    fn eq(&self, size: &u64) -> bool {
        self.to_u64() == Some(*size)
    }
}

impl Add for Value {
    type Output = Self;

    #[expect(clippy::suspicious_arithmetic_impl, reason = "the nim-sum is xor")]
    fn add(self, other: Self) -> Self {
        Self(&self.0 ^ &other.0)
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.0.starred())
    }
}

debug_as_display!(Value);
