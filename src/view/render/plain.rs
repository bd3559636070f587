//! Plain text.

use comfy_table::{CellAlignment, presets};
use itertools::Itertools;

use super::step_title;
use crate::view::model::{Block, Cell, Document, Emphasis, Table, TableKind};
use crate::words::inert;

pub fn render(document: &Document) -> String {
    inert(&blocks(document))
}

fn blocks(document: &Document) -> String {
    document.blocks.iter().map(block).filter(|text| !text.is_empty()).join("\n")
}

fn block(block: &Block) -> String {
    match block {
        Block::Heading(text) | Block::Prose(text) | Block::Note(text) => text.to_string(),
        Block::Formula(text) => format!("    {text}"),
        Block::Verbatim(text) => text.clone(),
        Block::List(items) => items.iter().map(|item| format!("- {item}")).join("\n"),
        Block::Table(content) => table(content),
        Block::Figure(figure) => format!("[{}]", figure.alt),
        Block::Panel(_, inner) | Block::Board(_, inner) => blocks(inner),
        Block::Beside(parts) => parts.iter().map(blocks).join("\n"),
        Block::Steps(steps) => {
            let step = |(index, (title, body))| {
                format!("\n{}{title}\n{}", step_title(index, steps.len()), blocks(body))
            };
            steps.iter().map(|(title, body)| (title, body)).enumerate().map(step).join("\n")
        }
        Block::Fold(title, inner) | Block::Titled(title, inner) => {
            format!("{title}\n{}", blocks(inner))
        }
        Block::Space(_) | Block::PageBreak => String::new(),
    }
}

fn table(content: &Table) -> String {
    let is_grid = content.kind == TableKind::Grid;
    let cell = |cell: &Cell| match cell.emphasis {
        Emphasis::Lit if is_grid => format!("({})", cell.text),
        Emphasis::Focus if is_grid => format!("[{}]", cell.text),
        _ => cell.text.to_string(),
    };
    let mut rows = content.rows.iter().map(|row| row.iter().map(cell).collect_vec());
    let mut table = comfy_table::Table::new();
    if content.has_heads() {
        table.set_header(rows.next().unwrap_or_default());
    }
    table.load_style(presets::UTF8_BORDERS_ONLY).add_rows(rows);
    if is_grid {
        for column in table.column_iter_mut() {
            column.set_cell_alignment(CellAlignment::Right);
            column.set_padding((0, 1));
        }
    }
    table.to_string()
}
