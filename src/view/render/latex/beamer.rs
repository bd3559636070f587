//! Beamer frames: one for each step of a proof, and as many as the rest needs.

use itertools::Itertools;

use super::table::{self, Piece};
use super::text::{ems, inline};
use super::{alphabets, block, blocks, displayed, drawing_package, environment, fitted, numbered};
use crate::view::model::{Block, Document, TableKind, Tone};

/// What a frame holds at full size.
const LINES: usize = 14;
const LINE_EMS: f64 = 34.;
const PIXELS_PER_LINE: f64 = 20.;

pub fn frames(document: &Document) -> String {
    let mut deck = Deck::default();
    deck.add(document);
    deck.turn();
    let (tikz, frames) = (drawing_package(document), deck.frames.join("\n\n"));
    let engine = alphabets::advice(&frames);
    format!(
        "% Needs \\documentclass[xcolor=table]{{beamer}} and \\usepackage{{{tikz}}}.{engine}\n{frames}"
    )
}

#[derive(Default)]
struct Deck {
    frames: Vec<String>,
    heading: String,
    waiting: Vec<Piece>,
}

impl Deck {
    fn add(&mut self, document: &Document) {
        for block in &document.blocks {
            match block {
                Block::Heading(text) | Block::Titled(text, _) => {
                    self.turn();
                    self.heading = inline(text);
                    if let Block::Titled(_, inner) = block {
                        self.add(inner);
                    }
                }
                Block::Steps(steps) => {
                    self.turn();
                    for (title, body) in numbered(steps) {
                        let body = body.blocks.iter().map(on_a_frame).join("\n\n");
                        self.frames.push(frame(&format!("{{{title}}}{{{}}}", self.heading), &body));
                    }
                    self.heading.clear();
                }
                Block::Fold(title, inner) => {
                    self.add(&Document::new().heading(title.clone()).then(inner.clone()))
                }
                Block::PageBreak => self.turn(),
                Block::Table(content) => {
                    for Piece { source, lines } in table::pieces(content) {
                        self.place(Piece { source: displayed(&source), lines });
                    }
                }
                // A caption stays with its table.
                Block::Note(_) => self.waiting.push(Piece { source: on_a_frame(block), lines: 1 }),
                _ => self.place(Piece { source: on_a_frame(block), lines: lines(block) }),
            }
        }
    }

    fn place(&mut self, piece: Piece) {
        let taken: usize = self.waiting.iter().map(|piece| piece.lines).sum();
        if taken > 2 && taken + piece.lines > LINES {
            self.turn();
        }
        self.waiting.push(piece);
    }

    fn turn(&mut self) {
        let body = self.waiting.drain(..).map(|piece| piece.source).join("\n\n");
        if !body.trim().is_empty() {
            self.frames.push(frame(&format!("{{{}}}", self.heading), &body));
        }
    }
}

fn frame(titles: &str, body: &str) -> String {
    let content = fitted(&column(1., body), 0.7);
    format!("\\begin{{frame}}{titles}\n\\small{content}\n\\end{{frame}}")
}

fn column(share: f64, body: &str) -> String {
    let settings =
        format!("[t]{{{share:.2}\\linewidth}}\\vspace{{0pt}}\\raggedright\\parskip=0.5em");
    environment("minipage", &format!("{settings}\n{body}"))
}

/// A frame is wide and low, so what belongs side by side stays so, unless a listing needs the width.
fn on_a_frame(content: &Block) -> String {
    let Block::Beside(parts) = content else { return block(content) };
    let columns = match parts.as_slice() {
        [Document { blocks: first }, main]
            if let [Block::Panel(Tone::Aside, aside)] = &first[..] =>
        {
            let is_listing = |own: &Block| matches!(own, Block::Table(table) if table.kind == TableKind::Listing);
            if main.blocks.iter().any(is_listing) {
                return [aside, main].map(blocks).join("\n\n");
            }
            vec![column(0.38, &blocks(aside)), column(0.58, &blocks(main))]
        }
        _ => parts.iter().map(|part| column(0.94 / parts.len() as f64, &blocks(part))).collect(),
    };
    columns.join("\\hfill\n")
}

/// About how many lines a block takes.
fn lines(block: &Block) -> usize {
    let all = |document: &Document| document.blocks.iter().map(lines).sum();
    match block {
        Block::Figure(figure) => (figure.height / PIXELS_PER_LINE) as usize,
        Block::Table(content) => content.rows.len(),
        Block::Beside(parts) => parts.iter().map(all).max().unwrap_or(0),
        Block::Panel(_, inner) | Block::Board(_, inner) => all(inner),
        _ => {
            let plain = Document::new().with(block.clone()).plain();
            plain.lines().map(|line| 1 + (ems(line) / LINE_EMS) as usize).sum()
        }
    }
}
