//! The notebooks to export.

use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result};
use itertools::Itertools;

use crate::notebook::{Notebook, files_in, is_named_as_notebook};
use crate::{course, payload};

pub struct Source {
    /// The page's path within the site, with forward slashes and no ending.
    pub name: String,
    pub path: PathBuf,
    /// False for the course that the program carries.
    pub is_on_disk: bool,
    pub notebook: Notebook,
}

pub struct Sources {
    pub read: Vec<Source>,
    pub unreadable: usize,
    /// Where they came from, in words.
    pub origin: String,
}

/// The notebooks at these paths or, with none, the user's own course.
pub fn find(paths: &[PathBuf]) -> Result<Sources> {
    if paths.is_empty() {
        let Some(folder) = course::own_copy() else { return built_in() };
        let mut files = notebooks_at(&folder)?;
        let newer = folder.canonicalize()?.join(course::NEWER);
        files.retain(|file| !file.starts_with(&newer));
        return Ok(read(&files, &folder.canonicalize()?));
    }
    let files: Vec<_> = paths.iter().map(|path| notebooks_at(path)).flatten_ok().try_collect()?;
    let files = files.into_iter().unique().collect_vec();
    let mut folders = files.first().into_iter().flat_map(|first| first.ancestors().skip(1));
    let common = folders.find(|folder| files.iter().all(|file| file.starts_with(folder)));
    Ok(read(&files, common.unwrap_or(Path::new(""))))
}

fn notebooks_at(path: &Path) -> Result<Vec<PathBuf>> {
    let path = path.canonicalize().with_context(|| format!("Could not read {}", path.display()))?;
    match path.is_dir() {
        true => {
            Ok(files_in(&path)?.into_iter().filter(|file| is_named_as_notebook(file)).collect())
        }
        false => Ok(vec![path]),
    }
}

fn name(within: &Path) -> String {
    let within = within.with_extension("");
    let parts = within.components().filter(|part| matches!(part, Component::Normal(_)));
    parts.map(|part| part.as_os_str().to_string_lossy()).join("/")
}

fn built_in() -> Result<Sources> {
    let files = payload::course().into_iter().filter(|file| is_named_as_notebook(file.path()));
    let read = files.map(|file| {
        let (name, path) = (name(file.path()), file.path().into());
        Notebook::parse(file.contents()).map(|notebook| Source {
            name,
            path,
            is_on_disk: false,
            notebook,
        })
    });
    Ok(Sources { read: read.try_collect()?, unreadable: 0, origin: "the built-in course".into() })
}

fn read(files: &[PathBuf], top: &Path) -> Sources {
    let read = files.iter().filter_map(|file| {
        let notebook = Notebook::read(file)
            .inspect_err(|error| eprintln!("{} was left out: {error:#}.", file.display()))
            .ok()?;
        let name = name(file.strip_prefix(top).unwrap_or(file));
        Some(Source { name, path: file.clone(), is_on_disk: true, notebook })
    });
    let read = read.collect_vec();
    Sources { unreadable: files.len() - read.len(), read, origin: top.display().to_string() }
}
