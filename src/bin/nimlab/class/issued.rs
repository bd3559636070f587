//! The record of what was assigned, in the hand-out folder.
//!
//! Format 1 of `teacher/assigned.json` has `format`, and `notebooks`: for each student the `file`
//! and all the `tickets` that it has had, the present one last.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use nimlab::worksheet::{Student, Submission};
use serde_json::{Value, json};

use super::TEACHER;
use super::handed_in::submission;
use crate::notebook::{Notebook, files_in, is_named_as_notebook};
use crate::outbox::write;

pub struct Issued {
    pub file: String,
    pub tickets: Vec<String>,
    /// The present ticket, read.
    pub blank: Submission,
}

impl Issued {
    pub fn new(file: String, tickets: Vec<String>) -> Result<Self> {
        let blank = Submission::read(&[], tickets.last().map(String::as_str))?;
        Ok(Self { file, tickets, blank })
    }

    pub fn student(&self) -> Option<&Student> {
        self.blank.student()
    }
}

fn path(folder: &Path) -> PathBuf {
    folder.join(TEACHER).join("assigned.json")
}

pub fn recorded(folder: &Path) -> Result<Option<Vec<Issued>>> {
    let path = path(folder);
    let read = || {
        let record: Value = serde_json::from_slice(&std::fs::read(&path)?)?;
        if record["format"] != 1 {
            bail!("it was written by a newer nimlab");
        }
        let notebooks = record["notebooks"].as_array().context("it is damaged")?;
        let issued = notebooks.iter().map(|own| {
            let file = own["file"].as_str().filter(|file| !file.contains(['/', '\\']));
            Issued::new(
                file.context("it is damaged")?.into(),
                serde_json::from_value(own["tickets"].clone())?,
            )
        });
        issued.collect()
    };
    path.is_file()
        .then(read)
        .transpose()
        .with_context(|| format!("Could not read {}", path.display()))
}

/// The worksheets that lie in the folder itself. The first release kept no other record.
pub fn lying_in(folder: &Path) -> Result<Vec<Issued>> {
    let files = if folder.exists() { files_in(folder)? } else { Vec::new() };
    let notebooks =
        files.iter().filter(|path| path.parent() == Some(folder) && is_named_as_notebook(path));
    let issued = notebooks.filter_map(|path| {
        let found = submission(&Notebook::read(path).ok()?).ok()?;
        Some(Issued::new(path.file_name()?.to_string_lossy().into(), vec![found.ticket()]))
    });
    issued.collect()
}

/// Both lists. Which of its recorded tickets a notebook has now is read from the notebook itself.
pub fn reconciled(mut recorded: Vec<Issued>, lying: Vec<Issued>) -> Result<Vec<Issued>> {
    let present: HashMap<_, _> = lying.iter().map(|own| (&own.file, &own.tickets[0])).collect();
    for own in &mut recorded {
        let mut earlier = own.tickets.iter().take(own.tickets.len() - 1);
        if let Some(place) = earlier.position(|ticket| present.get(&own.file) == Some(&ticket)) {
            own.tickets[place..].rotate_left(1);
            *own = Issued::new(own.file.clone(), own.tickets.clone())?;
        }
    }
    recorded.extend(lying);
    Ok(recorded)
}

pub fn save<'a>(folder: &Path, all: impl Iterator<Item = (&'a str, Vec<String>)>) -> Result<()> {
    let notebooks: Vec<_> =
        all.map(|(file, tickets)| json!({ "file": file, "tickets": tickets })).collect();
    write(&path(folder), format!("{:#}\n", json!({ "format": 1, "notebooks": notebooks })))
}
