//! Which notebook each page in a folder came from, so that a page goes when its notebook does.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use itertools::Itertools;
use serde_json::{Value, json};

use super::links::normalised;
use crate::notebook::text;
use crate::outbox::write;

const FILE: &str = ".nimlab-pages.json";

#[derive(Clone)]
pub struct Entry {
    /// None for the built-in course.
    pub notebook: Option<PathBuf>,
    pub title: String,
    pub is_slides: bool,
    /// The copied files that the page links to.
    pub files: Vec<String>,
    /// What each of its forms' questions is known by.
    pub questions: Vec<String>,
}

pub struct Catalogue {
    folder: PathBuf,
    pub pages: BTreeMap<String, Entry>,
}

impl Catalogue {
    /// `folder` is canonical. A lost or damaged catalogue is an empty one.
    pub fn open(folder: &Path) -> Self {
        let json = fs::read(folder.join(FILE)).unwrap_or_default();
        let stored: BTreeMap<String, Value> = serde_json::from_slice(&json).unwrap_or_default();
        let pages = stored.into_iter().filter(|(page, _)| folder.join(page).exists());
        let pages = pages.map(|(page, entry)| {
            let texts = |key| entry[key].as_array().into_iter().flatten().map(text).collect();
            let entry = Entry {
                notebook: entry["notebook"].as_str().map(|path| normalised(&folder.join(path))),
                title: text(&entry["title"]),
                is_slides: entry["slides"] == true,
                files: texts("files"),
                questions: texts("questions"),
            };
            (page, entry)
        });
        Self { folder: folder.into(), pages: pages.collect() }
    }

    /// Adds the pages that are about to be written to the stored ones, so that a run that is
    /// killed leaves none that a later run would not withdraw.
    pub fn announce(&self) -> Result<()> {
        let mut both = Self::open(&self.folder);
        both.pages.extend(self.pages.clone());
        both.save()
    }

    pub fn save(&self) -> Result<()> {
        let stored = self.pages.iter().map(|(page, Entry { notebook, title, is_slides, files, questions })| {
            let notebook = notebook.as_ref().map(|path| self.way_to(path));
            (page.clone(), json!({ "notebook": notebook, "title": title, "slides": is_slides, "files": files, "questions": questions }))
        });
        write(&self.folder.join(FILE), format!("{:#}", Value::Object(stored.collect())))
    }

    /// A relative path, so that the two can move together, and a published copy names no home folder.
    fn way_to(&self, path: &Path) -> String {
        let way = self.folder.ancestors().enumerate().find_map(|(steps, common)| {
            let rest =
                path.strip_prefix(common).ok()?.iter().map(|part| part.to_string_lossy()).join("/");
            Some("../".repeat(steps) + &rest)
        });
        way.unwrap_or_else(|| path.display().to_string())
    }
}
