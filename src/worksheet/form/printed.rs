//! A form on paper.

use itertools::Itertools;

use super::{Entry, Form};
use crate::view::model::{Cell, Document, Table};

/// How many characters of headings fit a printed line.
const LINE: usize = 64;

impl Form {
    /// An empty table to fill in, if the answer is one.
    pub fn on_paper(&self) -> Option<Document> {
        let heads = |corner: &str, names: &[String]| {
            [corner].into_iter().chain(names.iter().map(String::as_str)).map(Cell::head).collect()
        };
        let blanks = |head: &str, count| {
            [Cell::head(head)].into_iter().chain(vec![Cell::default(); count]).collect()
        };
        let tables = match self {
            Self::Row { names, entry } | Self::Graph { names, entry, .. } => {
                let widest = names.iter().map(|name| name.chars().count()).max()?;
                let lines = names.len().div_ceil((LINE / (widest.max(2) + 2)).max(1));
                let asked = if *entry == Entry::Outcome { "N or P" } else { "value" };
                let table = |names: &[String]| {
                    Table::grid([heads("position", names), blanks(asked, names.len())])
                };
                names.chunks(names.len().div_ceil(lines)).map(table).collect_vec()
            }
            Self::Table { corner, rows, columns, .. } => {
                let rows = rows.iter().map(|row| blanks(row, columns.len()));
                vec![Table::grid([heads(corner, columns)].into_iter().chain(rows))]
            }
            _ => return None,
        };
        Some(tables.into_iter().fold(Document::new(), Document::table))
    }
}
