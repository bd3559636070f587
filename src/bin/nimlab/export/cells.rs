//! A notebook's cells as HTML. What was held back is left out, and what was folded is folded.

use std::collections::BTreeMap;

use serde_json::Value;

use super::Form;
use super::boards::Scripts;
use super::links::Links;
use super::markdown::{Heading, Markdown};
use super::outputs::{self, preformatted};
use crate::notebook::{Notebook, has_tag, text};

pub struct Page {
    pub headings: Vec<Heading>,
    pub body: String,
    pub scripts: String,
    /// What must be copied into the site, by its name there.
    pub files: BTreeMap<String, Vec<u8>>,
    pub warnings: Vec<String>,
}

pub fn render(notebook: &Notebook, links: Links, form: Form) -> Page {
    let (mut markdown, mut scripts) = (Markdown::new(links), Scripts::default());
    let mut body = String::new();
    // The levels of the collapsed headings that the cell lies under.
    let mut collapsed: Vec<u8> = Vec::new();
    for cell in notebook.cells() {
        let mark = text(&cell["metadata"]["slideshow"]["slide_type"]);
        let is_held_back = is_tagged(cell, "remove", "cell")
            || mark == "skip"
            || (mark == "notes" && form != Form::Slides { notes: true });
        if is_held_back {
            if cell["cell_type"] == "markdown" {
                markdown.learn_macros(&text(&cell["source"]));
            }
            continue;
        }
        let earlier = markdown.headings.len();
        let html = content(cell, &mut markdown, &mut scripts);
        if mark == "notes" {
            markdown.headings.truncate(earlier);
        }
        let level = markdown.headings[earlier..].iter().map(|heading| heading.level).min();
        while collapsed.pop_if(|own| level.is_some_and(|level| level <= *own)).is_some() {
            body += "</details>";
        }
        let mark = ["slide", "subslide", "fragment", "notes"].into_iter().find(|own| *own == mark);
        body +=
            &format!("<div class=\"cell\" data-mark=\"{}\">{html}</div>\n", mark.unwrap_or("-"));
        // Slides come one at a time anyway.
        let is_collapsed =
            form == Form::Site && cell["metadata"]["jp-MarkdownHeadingCollapsed"] == true;
        if let Some(level) = level.filter(|_| is_collapsed) {
            collapsed.push(level);
            body += &fold_opening("Show this section");
        }
    }
    body += &"</details>".repeat(collapsed.len());
    let Markdown { headings, links: Links { files, warnings, .. }, .. } = markdown;
    Page { headings, body, scripts: scripts.html(), files, warnings }
}

/// Jupyter Book's tags, such as `remove-input`, which nbconvert's users spell `remove_input`.
fn is_tagged(cell: &Value, verb: &str, part: &str) -> bool {
    ['-', '_'].iter().any(|joint| has_tag(cell, &format!("{verb}{joint}{part}")))
}

fn content(cell: &Value, markdown: &mut Markdown, scripts: &mut Scripts) -> String {
    let (source, settings) = (text(&cell["source"]), &cell["metadata"]);
    let is_hidden = settings["jupyter"]["source_hidden"] == true;
    let html = match cell["cell_type"].as_str() {
        Some("markdown") => {
            let prose = markdown.render(&source, &cell["attachments"]);
            folded_if(is_hidden, "Show the text", format!(r#"<div class="prose">{prose}</div>"#))
        }
        Some("code") => {
            // Hidden code is left out altogether, since a worksheet's holds its solutions.
            let input =
                match is_hidden || is_tagged(cell, "remove", "input") || source.trim().is_empty() {
                    true => String::new(),
                    false => preformatted("input", &source),
                };
            let results = match is_tagged(cell, "remove", "output") {
                true => String::new(),
                false => outputs::render(cell, markdown, scripts),
            };
            let is_folded = settings["collapsed"] == true
                || settings["jupyter"]["outputs_hidden"] == true
                || is_tagged(cell, "hide", "output");
            folded_if(is_tagged(cell, "hide", "input"), "Show the code", input)
                + &folded_if(is_folded, "Show the result", results)
        }
        _ if source.trim().is_empty() => String::new(),
        _ => folded_if(is_hidden, "Show the text", preformatted("printed", &source)),
    };
    folded_if(is_tagged(cell, "hide", "cell"), "Show", html)
}

fn fold_opening(title: &str) -> String {
    format!(r#"<details class="folded"><summary>{title}</summary>"#)
}

fn folded_if(is_folded: bool, title: &str, html: String) -> String {
    if is_folded && !html.is_empty() { fold_opening(title) + &html + "</details>" } else { html }
}
