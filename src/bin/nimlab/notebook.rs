//! Notebook files, in nbformat 4. Fields that nimlab does not know are kept as they are.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use serde_json::{Value, json};

const LARGEST_FILE: u64 = 100 << 20;

#[derive(Clone)]
pub struct Notebook(pub Value);

impl Notebook {
    pub fn new(cells: Vec<Value>) -> Self {
        let kernelspec =
            json!({ "display_name": "nimlab (Rust)", "language": "rust", "name": "nimlab" });
        let language = json!({ "codemirror_mode": "rust", "file_extension": ".rs", "mimetype": "text/rust", "name": "Rust" });
        let metadata = json!({ "kernelspec": kernelspec, "language_info": language });
        Self(json!({ "cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5 }))
    }

    pub fn read(path: &Path) -> Result<Self> {
        Self::parse(&content(File::open(path).context("it could not be read")?)?)
    }

    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let json: Value = serde_json::from_str(&encoding_rs::UTF_8.decode(bytes).0)
            .context("it is damaged, or not a notebook")?;
        if !json["cells"].as_array().is_some_and(|cells| cells.iter().all(Value::is_object)) {
            bail!("it is not a notebook of format 4");
        }
        Ok(Self(json))
    }

    /// Laid out as Jupyter does it, so that saving there changes few lines.
    pub fn to_json(&self) -> String {
        let pretty = format!("{:#}", self.0);
        let halve_indent = |line: &str| {
            format!("{}\n", &line[(line.len() - line.trim_start_matches(' ').len()) / 2..])
        };
        pretty.lines().map(halve_indent).collect()
    }

    pub fn cells(&self) -> &[Value] {
        self.0["cells"].as_array().map_or(&[], Vec::as_slice)
    }
}

/// All of a file, up to the size that a notebook may have.
pub fn content(file: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.take(LARGEST_FILE + 1).read_to_end(&mut bytes).context("it could not be read")?;
    if bytes.len() as u64 > LARGEST_FILE {
        bail!("it is larger than {} MB", LARGEST_FILE >> 20);
    }
    Ok(bytes)
}

/// Whether a file or folder is one that tools keep for themselves, such as checkpoints.
pub fn is_hidden(name: &str) -> bool {
    (name.starts_with('.') && name != "." && name != "..") || name == "__MACOSX"
}

/// The files in a folder and its subfolders, in order, apart from hidden ones such as checkpoints.
pub fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let visible = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !is_hidden(&entry.file_name().to_string_lossy())
    };
    let entries =
        walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(visible);
    let unread = |error: walkdir::Error| {
        let cause = error.io_error().map_or(error.to_string(), ToString::to_string);
        anyhow!("Could not read {}: {cause}", error.path().unwrap_or(folder).display())
    };
    let paths = entries.map(|entry| entry.map(walkdir::DirEntry::into_path).map_err(unread));
    let paths = paths.collect::<Result<Vec<_>>>()?;
    Ok(paths.into_iter().filter(|path| path.is_file()).collect())
}

pub fn is_named_as_notebook(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ipynb"))
}

/// A text field, which the format stores whole or as a list of lines.
pub fn text(field: &Value) -> String {
    match field {
        Value::Array(lines) => lines.iter().filter_map(Value::as_str).collect(),
        _ => field.as_str().unwrap_or_default().into(),
    }
}

pub fn outputs(cell: &Value) -> &[Value] {
    cell["outputs"].as_array().map_or(&[], Vec::as_slice)
}

pub fn has_tag(cell: &Value, tag: &str) -> bool {
    cell["metadata"]["tags"].as_array().is_some_and(|tags| tags.iter().any(|own| own == tag))
}

/// An error's lines, without the terminal's colour codes.
pub fn traceback(output: &Value) -> String {
    let lines = output["traceback"]
        .as_array()
        .into_iter()
        .flatten()
        .map(text)
        .collect::<Vec<_>>()
        .join("\n");
    console::strip_ansi_codes(&lines).into()
}
