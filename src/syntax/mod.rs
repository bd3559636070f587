//! Tokens and numbers, as people type them.

mod numbers;
mod phrases;
mod tokens;

pub(crate) use numbers::*;
pub(crate) use phrases::*;
pub(crate) use tokens::*;
