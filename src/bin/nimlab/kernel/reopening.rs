//! Finds the worksheet that a cell belongs to, so that answers work in a notebook that has been
//! reopened. Jupyter starts a kernel in its notebook's folder.

use std::path::{Path, PathBuf};
use std::{env, fs};

use itertools::Itertools;

use super::wire::Message;
use crate::notebook::{Notebook, is_named_as_notebook, text};

/// The statement that opens the worksheet, if there is no doubt which one it is.
pub fn opening_statement(request: &Message) -> Option<String> {
    // The variable keeps the name that the notebook had when its kernel started.
    let named = env::var_os("JPY_SESSION_NAME").and_then(|path| {
        ticket_in(&Notebook::read(Path::new(Path::new(&path).file_name()?)).ok()?)
    });
    Some(format!("let sheet = worksheet(\"{}\");", named.or_else(|| only_ticket_for(request))?))
}

fn only_ticket_for(request: &Message) -> Option<String> {
    let paths = fs::read_dir(".").ok()?.flatten().map(|entry| entry.path());
    let notebooks = paths
        .filter(|path| is_named_as_notebook(path))
        .filter_map(|path: PathBuf| Notebook::read(&path).ok());
    let has_cell = |notebook: &Notebook| {
        notebook.cells().iter().any(|cell| text(&cell["source"]) == request.text("code"))
    };
    let (holding, others): (Vec<_>, Vec<_>) = notebooks.partition(has_cell);
    let candidates = if holding.is_empty() { others } else { holding };
    candidates.iter().filter_map(ticket_in).all_equal_value().ok()
}

/// Only the ticket's own characters are taken, so no other code from the file can run.
fn ticket_in(notebook: &Notebook) -> Option<String> {
    notebook.cells().iter().find_map(|cell| {
        let source = text(&cell["source"]);
        let ticket = source.split_once("let sheet = worksheet(\"")?.1.split('"').next()?;
        (!ticket.contains('\\')).then(|| ticket.into())
    })
}
