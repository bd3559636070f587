//! How the notation finds a ruleset, and lets it read its own text.

use super::HeapGame;
use crate::error::Result;
use crate::game::Position;
use crate::syntax::{Token, Tokens};

pub(crate) struct Entry {
    /// The printed name first, then other names. Case, blanks and punctuation do not count.
    pub names: &'static [&'static str],
    pub reader: Reader,
    /// What a `?` between its brackets may stand for in a worksheet.
    pub blank: &'static [&'static str],
}

/// Gets the name as it was typed, and the tokens after it.
type Read<T> = fn(&Token, &mut Tokens) -> Result<T>;

pub(crate) enum Reader {
    /// Reads any parameters; the sizes of the heaps follow.
    Heaps(Read<HeapGame>),
    /// Reads any parameters, and the position.
    Position(Read<Position>),
}

impl Entry {
    pub(super) const fn new(names: &'static [&'static str], read: Read<Position>) -> Self {
        Self { names, reader: Reader::Position(read), blank: &[] }
    }

    pub(super) const fn heaps(names: &'static [&'static str], read: Read<HeapGame>) -> Self {
        Self { names, reader: Reader::Heaps(read), blank: &[] }
    }
}
