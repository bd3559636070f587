//! Writing a file so that it is never found half written.

use std::cell::RefCell;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use crate::error::{Result, refuse};

/// A draft's name has its writer between these.
const DRAFT: (&str, &str) = (".nimlab-", ".part");

thread_local!(static SWEPT: RefCell<Vec<PathBuf>> = const { RefCell::new(Vec::new()) });

/// Replaces the file at `path` by `content` in one step, or leaves it as it was.
pub fn write_whole(path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
    let (process, thread) = (std::process::id(), std::thread::current().id());
    let draft = path.with_file_name(format!("{}{process}-{thread:?}{}", DRAFT.0, DRAFT.1));
    sweep_once(&Path::new(".").join(&draft).with_file_name(""));
    let write = || -> io::Result<()> {
        let mut file = File::create(&draft)?;
        // The lock tells a sweep that the writer lives. Where there are no locks, none is made.
        let _ = file.lock();
        file.write_all(content.as_ref())?;
        if let Ok(replaced) = fs::metadata(path) {
            fs::set_permissions(&draft, replaced.permissions())?;
        }
        fs::rename(&draft, path)
    };
    // Another writer's sweep can take the draft in the instant before it is locked.
    let again =
        |cause: io::Error| if cause.kind() == ErrorKind::NotFound { write() } else { Err(cause) };
    if let Err(cause) = write().or_else(again) {
        // There may be no draft to remove, and the first failure is the one to report.
        let _ = fs::remove_file(&draft);
        refuse!(File, "Could not write {}: {cause}.", path.display());
    }
    Ok(())
}

/// Removes the drafts of writers that were killed, as far as it can.
fn sweep_once(folder: &Path) {
    if SWEPT.with_borrow(|swept| swept.iter().rev().any(|own| own == folder)) {
        return;
    }
    SWEPT.with_borrow_mut(|swept| swept.push(folder.into()));
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        if name.to_str().is_some_and(|name| name.starts_with(DRAFT.0) && name.ends_with(DRAFT.1))
            && let Ok(draft) = File::options().write(true).open(entry.path())
            && draft.try_lock().is_ok()
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}
