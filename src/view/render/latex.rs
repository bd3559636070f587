//! LaTeX, for pasting into lecture notes. Nothing is wider than the line that it is set on.

mod alphabets;
mod beamer;
mod table;
mod text;

use itertools::Itertools;

pub use self::beamer::frames;
pub(super) use self::text::escape;
use self::text::{breakable, inline};
use super::{step_title, tikz};
use crate::view::model::{Block, Document, Text};

/// The class of TeX's marks that carries a running title to the head of each page.
const RUNNING_TITLE: &str = "31415";

pub fn render(document: &Document) -> String {
    let (tikz, body) = (drawing_package(document), body(document));
    let engine = alphabets::advice(&body);
    format!("% Needs \\usepackage[table]{{xcolor}} and \\usepackage{{{tikz}}}.{engine}\n{body}")
}

/// A complete file, whose first line names the command that compiles it.
pub fn page(document: &Document) -> String {
    let (body, engine, fonts) = alphabets::prepare(&body(document));
    let preamble = include_str!("preamble.tex");
    format!(
        "% Compile with {engine}.\n{preamble}{fonts}\\begin{{document}}\n{body}\n\\end{{document}}\n"
    )
}

fn drawing_package(document: &Document) -> &'static str {
    if document.figures().is_empty() { "graphicx" } else { "tikz" }
}

/// Ragged lines never overrun, however narrow they are. No page ends with a title or a lone line.
fn body(document: &Document) -> String {
    let settings = r"\raggedright\parskip=0.5em \clubpenalty=10000 \widowpenalty=10000 \csname @beginparpenalty\endcsname=9999";
    format!("\\par\\begingroup{settings}\n{}\n\\par\\endgroup", blocks(document))
}

fn blocks(document: &Document) -> String {
    document.blocks.iter().map(block).filter(|source| !source.is_empty()).join("\n\n")
}

fn environment(name: &str, body: &str) -> String {
    format!("\\begin{{{name}}}\n{body}\n\\end{{{name}}}")
}

/// A box, made smaller if it is wider than the line or taller than this share of the page.
fn fitted(content: &str, share: f64) -> String {
    let tallest = format!("{share}\\textheight");
    format!(
        "\\resizebox*{{!}}{{\\ifdim\\totalheight>{tallest}{tallest}\\else\\totalheight\\fi}}{{%\n\
         \\resizebox{{\\ifdim\\width>0.998\\linewidth0.998\\linewidth\\else\\width\\fi}}{{!}}{{%\n{content}}}}}"
    )
}

fn displayed(content: &str) -> String {
    format!("{{\\centering\n{}\\par}}", fitted(content, 0.75))
}

/// Not a section, which would take a place in the reader's own outline.
fn title(size: &str, source: &str) -> String {
    format!("\\pagebreak[2]\\medskip{{{size}\\bfseries {source}\\par}}\\nopagebreak")
}

fn numbered(steps: &[(Text, Document)]) -> impl Iterator<Item = (String, &Document)> {
    let numbered = steps.iter().enumerate();
    numbered.map(|(index, (title, body))| (step_title(index, steps.len()) + &inline(title), body))
}

fn block(block: &Block) -> String {
    match block {
        Block::Heading(text) => title(r"\large", &inline(text)),
        Block::Titled(text, inner) => {
            let (text, mark) = (inline(text), format!("\\marks{RUNNING_TITLE}"));
            let title =
                title(r"\Large", &format!("\\leavevmode{mark}{{\\unexpanded{{{text}}}}}{text}"));
            format!("{title}\n\n{}\n\n\\nopagebreak{mark}{{}}", blocks(inner))
        }
        Block::Prose(text) => inline(text),
        Block::Note(text) => format!("\\nopagebreak{{\\small {}\\par}}", inline(text)),
        Block::Formula(text) => format!("{{\\centering {}\\par}}", inline(text)),
        Block::Verbatim(text) => environment("quote", &text.lines().map(breakable).join("\n\n")),
        Block::List(items) if items.is_empty() => String::new(),
        Block::List(items) => environment(
            "itemize",
            &items.iter().map(|item| format!("\\item {}", inline(item))).join("\n"),
        ),
        Block::Table(content) => {
            table::pieces(content).iter().map(|piece| displayed(&piece.source)).join("\n\n")
        }
        Block::Figure(figure) => format!("\\nopagebreak[3]{}", displayed(&tikz::render(figure))),
        Block::Panel(_, inner) => environment("quote", &blocks(inner)),
        Block::Board(_, inner) => blocks(inner),
        Block::Beside(parts) => parts.iter().map(blocks).join("\n\n"),
        Block::Steps(steps) => numbered(steps)
            .map(|(name, body)| format!("{}\n\n{}", title("", &name), blocks(body)))
            .join("\n\n"),
        Block::Fold(name, inner) => format!("{}\n\n{}", title("", &inline(name)), blocks(inner)),
        Block::PageBreak => r"\clearpage".into(),
        Block::Space(lines) => {
            vec![r"\nopagebreak[3]\medskip\leavevmode\dotfill\par"; *lines as usize].join("\n")
        }
    }
}
