//! Tables.

use std::fmt::Display;

use super::Text;
use crate::figure::Colour;

#[derive(Clone)]
pub(crate) struct Table {
    pub kind: TableKind,
    pub rows: Vec<Vec<Cell>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum TableKind {
    /// Short entries in ruled squares.
    Grid,
    /// Rows of phrases.
    Listing,
}

#[derive(Clone, Default)]
pub(crate) struct Cell {
    pub text: Text,
    pub emphasis: Emphasis,
    pub shade: Option<Colour>,
    pub rule_right: bool,
    pub rule_below: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Emphasis {
    #[default]
    None,
    Head,
    Faint,
    /// Consulted by the argument at hand.
    Lit,
    /// What the argument is about.
    Focus,
}

impl Table {
    pub fn grid(rows: impl IntoIterator<Item = Vec<Cell>>) -> Self {
        Self { kind: TableKind::Grid, rows: rows.into_iter().collect() }
    }

    pub fn listing(heads: &[&str], rows: impl IntoIterator<Item = Vec<Cell>>) -> Self {
        let heads = heads.iter().map(Cell::head).collect();
        Self { kind: TableKind::Listing, rows: [heads].into_iter().chain(rows).collect() }
    }

    pub fn columns(&self) -> usize {
        self.rows.iter().map(Vec::len).max().unwrap_or(0)
    }

    /// Whether the first row names the columns.
    pub fn has_heads(&self) -> bool {
        self.rows.first().is_some_and(|row| row.iter().all(|cell| cell.emphasis == Emphasis::Head))
    }

    /// Whether the first column names the rows.
    pub fn has_labels(&self) -> bool {
        self.rows.iter().all(|row| row.first().is_some_and(|cell| cell.emphasis == Emphasis::Head))
    }

    pub fn heads_and_body(&self) -> (&[Vec<Cell>], &[Vec<Cell>]) {
        self.rows.split_at(self.has_heads().into())
    }
}

impl Cell {
    pub fn of(content: impl Display) -> Self {
        Self::from(Text::from(content.to_string()))
    }

    pub fn head(content: impl Display) -> Self {
        Self::of(content).emphasised(Emphasis::Head)
    }

    pub fn emphasised(self, emphasis: Emphasis) -> Self {
        let shade = match emphasis {
            Emphasis::Lit => Some(Colour::GOLD),
            Emphasis::Focus => Some(Colour::VERMILION),
            _ => self.shade,
        };
        Self { emphasis, shade, ..self }
    }

    pub fn lit_if(self, condition: bool) -> Self {
        if condition { self.emphasised(Emphasis::Lit) } else { self }
    }

    pub fn shaded(self, shade: Colour) -> Self {
        Self { shade: Some(shade), ..self }
    }
}

impl From<Text> for Cell {
    fn from(text: Text) -> Self {
        Self { text, ..Self::default() }
    }
}
