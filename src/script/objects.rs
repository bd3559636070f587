//! The library's types, as values.

use std::any::Any;
use std::cmp::Ordering;
use std::fmt::{Debug, Display};
use std::rc::Rc;

use super::fault::Result;
use super::machine::keep;
use super::value::{Bulk, Shape, Value};
use crate::game::{Game, Moves, Outcome, Solution};
use crate::nimber::{Nimber, Value as Grundy};
use crate::rules::{Cells, HeapGame, Period, Values};
use crate::theory::{BoutonProof, BoutonStep, Family, Grid, NimberTable, Sieve, Trial};
use crate::view::model::Block;
use crate::view::{Board, Diagram, Document, Plot, Show, Source};

/// A thing that the library made.
pub(crate) trait Object: Any + Debug {
    /// What it is, in a beginner's words.
    fn noun(&self) -> &'static str;

    /// How it shows and prints, if it has more than `Debug`.
    fn shown(&self) -> Option<(&dyn Show, &dyn Display)>;

    fn bulk(&self) -> Bulk;

    /// What making it costs, besides its room and the searches behind it.
    fn price(&self) -> u64;
}

/// A type's words, before there is a value to ask.
pub(crate) trait Noun {
    const NOUN: &'static str;
}

/// Lets cells hold these types. Each may say what room it takes. Drawing is not metered, so
/// a `view` has a price of its own: about a millisecond.
macro_rules! objects {
    (@shown plain $thing:ident) => { None };
    (@shown $how:ident $thing:ident) => { Some(($thing, $thing)) };
    (@price view) => { 1_000_000 };
    (@price $how:ident) => { 1000 };
    ($($how:ident $type:ty: $noun:literal $(, $bulk:expr)?;)*) => {$(
        impl $crate::script::Noun for $type {
            const NOUN: &'static str = $noun;
        }

        impl $crate::script::Object for $type {
            fn noun(&self) -> &'static str {
                $noun
            }

            fn shown(&self) -> Option<(&dyn $crate::view::Show, &dyn std::fmt::Display)> {
                $crate::script::objects!(@shown $how self)
            }

            fn price(&self) -> u64 {
                $crate::script::objects!(@price $how)
            }

            fn bulk(&self) -> $crate::script::Bulk {
                $crate::script::Bulk::SINGLE $(.holding(($bulk)(self)))?
            }
        }
    )*};
}
pub(crate) use objects;

objects! {
    shown Game: "a game", |game: &Game| Bulk::of_bytes(100 * game.position().parts.len());
    shown HeapGame: "a set of rules";
    shown Nimber: "a nimber";
    shown Grundy: "a game's value";
    shown Outcome: "an outcome";
    shown Moves: "a list of moves", |moves: &Moves| Bulk::of_bytes(100 * moves.len());
    shown Solution: "a solution";
    shown Values: "a table of values", |values: &Values| Bulk::of_bytes(values.len());
    shown Period: "a period";
    shown BoutonProof: "a proof";
    shown Family: "a family of positions";
    shown Trial: "a tested guess";
    view Grid: "a grid";
    view NimberTable: "a table of nimbers", |table: &NimberTable| Bulk::of_bytes(8 * table.numbers().count().pow(2));
    view Sieve: "a sieve";
    view Board: "a board to play on";
    view Diagram: "a graph";
    view Plot: "a plot";
    view Document: "a page", bulk_of_document;
    view Source: "source text", |source: &Source| Bulk::of_bytes(source.len());
    plain BoutonStep: "a step of a proof";
    plain Cells<i64>: "a row or a graph", |cells: &Cells<i64>| Bulk::of_bytes(4 * cells.area());
    plain Cells<(i64, i64)>: "a grid of squares", |cells: &Cells<(i64, i64)>| Bulk::of_bytes(4 * cells.area());
}

impl<T: Object> From<T> for Value {
    fn from(object: T) -> Self {
        Self::Object(Rc::new(object))
    }
}

fn bulk_of_document(document: &Document) -> Bulk {
    document.blocks.iter().fold(Bulk::SINGLE, |bulk, block| {
        let bytes = match block {
            Block::Table(table) => 64 * table.rows.iter().map(Vec::len).sum::<usize>(),
            Block::Figure(figure) => 64 * figure.marks.len(),
            Block::Board(embedding, _) => embedding.before.len() + embedding.after.len(),
            Block::Prose(text) | Block::Fold(text, _) => 128 + text.to_string().len(),
            Block::Verbatim(text) => text.len(),
            Block::List(items) => 128 * items.len(),
            _ => 128,
        };
        let parts = block.parts().into_iter().map(bulk_of_document);
        parts.fold(bulk.holding(Bulk::of_bytes(bytes)), Bulk::holding)
    })
}

/// `None` unless Rust can compare the two.
pub(super) fn compare_objects(a: &Value, b: &Value) -> Option<Option<Ordering>> {
    fn both<'a, T: Any>(a: &'a Value, b: &'a Value) -> Option<(&'a T, &'a T)> {
        a.get().zip(b.get())
    }
    let equal = |same: bool| same.then_some(Ordering::Equal);
    let grundy = |value: &Value| match value.integer() {
        Some(size) => u64::try_from(size).ok().map(|size| Nimber::from(size).into()),
        None => value.get::<Grundy>().cloned().or_else(|| Some((*value.get::<Nimber>()?).into())),
    };
    None.or_else(|| both::<Game>(a, b).map(|(a, b)| equal(a == b)))
        .or_else(|| both::<Outcome>(a, b).map(|(a, b)| equal(a == b)))
        .or_else(|| both::<Source>(a, b).map(|(a, b)| equal(a == b)))
        .or_else(|| Some(Some(grundy(a)?.cmp(&grundy(b)?))))
}

impl Show for Value {
    fn document(&self) -> Document {
        match self {
            Self::Object(object) if let Some((shown, _)) = object.shown() => shown.document(),
            Self::Items(items) if items.shape == Shape::List => items.all.document(),
            Self::Items(items) if items.shape == Shape::Option => {
                items.all.first().cloned().document()
            }
            Self::Text(text) => (&**text).document(),
            Self::Char(sign) => sign.document(),
            _ => format!("{self:?}").document(),
        }
    }
}

/// The documents of these values, paid for.
pub(super) fn documents(values: &[Value]) -> Result<Vec<Document>> {
    let document = |value: &Value| match value.shaped(Shape::List) {
        Some(items) => documents(items).map(|parts| parts.document()),
        None => Ok(value.document()),
    };
    let paid = |document: Document| keep(bulk_of_document(&document)).map(|()| document);
    values.iter().map(|value| document(value).and_then(paid)).collect()
}
