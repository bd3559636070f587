//! The user's own copy of the course. A file that the user has changed is never overwritten.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::notebook::is_named_as_notebook;
use crate::outbox::{Record, version_of, write};
use crate::payload::{self, digest};

pub const FIRST_LESSON: &str = "00-start.ipynb";
const RECORD: &str = ".nimlab-course.json";
pub const NEWER: &str = "newer-versions";

pub fn default_folder() -> Result<PathBuf> {
    // `cargo run` sets this variable, which an installed program does not see.
    let checkout =
        std::env::var_os("CARGO_MANIFEST_DIR").filter(|dir| dir == env!("CARGO_MANIFEST_DIR"));
    let folder = checkout.map(|dir| Path::new(&dir).join("course"));
    folder
        .or_else(|| Some(dirs::home_dir()?.join("nimlab-course")))
        .context("Name a folder for the course: `nimlab lab DIR`.")
}

/// The copy that the working folder lies in, or else the one in the default place, if there is one.
pub fn own_copy() -> Option<PathBuf> {
    let is_copy =
        |folder: &PathBuf| [RECORD, FIRST_LESSON].iter().any(|name| folder.join(name).exists());
    let here = std::env::current_dir().unwrap_or_default();
    here.ancestors().map(PathBuf::from).chain(default_folder().ok()).find(is_copy)
}

/// Brings the folder up to date, and passes the notebooks that it delivers to `trust`.
pub fn install(folder: &Path, trust: impl FnOnce(&[PathBuf]) -> Result<()>) -> Result<()> {
    let folder = std::path::absolute(folder)?;
    if !folder.exists() && folder.starts_with(env!("CARGO_MANIFEST_DIR")) {
        write(&folder.join(".gitignore"), "*\n")?;
    }
    let mut record = Record::open(folder.join(RECORD));
    let (before, mut written) = (record.digests.clone(), Vec::new());
    for file in payload::course() {
        let (name, version) =
            (file.path().to_string_lossy().replace('\\', "/"), digest([file.contents()]));
        let (last, path) = (before.get(&name), folder.join(&name));
        let destination = match version_of(&path)? {
            Some(_) if last == Some(&version) => None,
            Some(present) if present != version && last != Some(&present) => {
                // The user may work in the newer copy too, so each version gets a folder of its own.
                let newer = folder.join(NEWER).join(&version[..6]).join(&name);
                eprintln!(
                    "{name} has a newer version. Yours is kept, and the new one is {}.",
                    newer.display()
                );
                Some(newer).filter(|newer| !newer.exists())
            }
            _ => Some(path),
        };
        if let Some(destination) = destination {
            write(&destination, file.contents())?;
            written.push(destination);
        }
        record.digests.insert(name, version);
    }
    written.retain(|path| is_named_as_notebook(path));
    trust(&written)?;
    // Saved last, so that an interrupted delivery is made again.
    if record.digests == before { Ok(()) } else { record.save() }
}
