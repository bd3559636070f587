//! The page on which a class answers with no Jupyter. It holds nothing of the roster or the key:
//! each student's questions come from their own notebook.

use std::path::Path;

use anyhow::Result;
use nimlab::worksheet::Sheet;

use super::TEACHER;
use crate::export::live::Engine;
use crate::export::templates::Templates;
use crate::outbox::{Outbox, say};

const FILE: &str = "homework.html";
const TEMPLATE: &str = include_str!("homework/page.html");
const MODULES: &[&str] = &[
    include_str!("homework/file.js"),
    include_str!("homework/drafts.js"),
    include_str!("homework/page.js"),
];
const MARKER: &[u8] = br#"<html lang="en" data-nimlab-homework>"#;

/// Writes the page into the hand-out folder, or says why it could not.
pub fn write_page(sheet: &Sheet, folder: &Path) -> Result<()> {
    let path = folder.join(FILE);
    let engine = Engine::build().inspect_err(|error| eprintln!("{error:#}"));
    let Ok(Some(engine)) = engine else {
        match path.exists() {
            true => say!("There is no engine, so {} is left as it was.", path.display()),
            false => say!(
                "There is no engine, so the page for answering in a browser was not written. The notebooks work in Jupyter."
            ),
        }
        return Ok(());
    };
    let page = Templates::new(Some(&engine))?.homework(sheet, TEMPLATE, MODULES)?;
    // The record of what was written stays out of the students' sight.
    let mut outbox = Outbox::open(&folder.join(TEACHER));
    outbox.put(&format!("../{FILE}"), page)?;
    say!("Students without Jupyter can answer their notebook in {}.", path.display());
    outbox.close()
}

/// Whether a file is this page, which holds no work even when it is handed in.
pub fn is_page(bytes: &[u8]) -> bool {
    bytes.windows(MARKER.len()).take(100).any(|start| start == MARKER)
}
