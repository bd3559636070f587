//! Each kernel's private folder for build files.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use tempfile::TempDir;

use super::runtime::LOCK;

const PREFIX: &str = "nimlab-kernel-";

/// Removed when dropped. If the kernel is killed, its lock dies with it, and the next kernel
/// to start removes the folder.
pub struct Scratch {
    folder: TempDir,
    pub lock: File,
}

impl Scratch {
    pub fn claim() -> Result<Self> {
        reclaim();
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let folder = builder
            .prefix(PREFIX)
            .tempdir_in(base()?)
            .context("Could not make the kernel's temporary folder")?;
        // The lock gets its name only once it is held, so no other kernel takes the folder for a leftover.
        let lock = tempfile::NamedTempFile::new_in(&folder)?;
        lock.as_file().lock()?;
        Ok(Self { lock: lock.persist(folder.path().join(LOCK))?, folder })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}

/// evcxr cannot load a cell from a path with a space in it. On Windows the temporary folder has the
/// user's name in its path, and every user may make a folder in ProgramData.
fn base() -> Result<PathBuf> {
    let usable =
        |path: &PathBuf| path.is_dir() && path.to_str().is_some_and(|text| !text.contains(' '));
    let common = std::env::var_os("ProgramData").unwrap_or("/tmp".into());
    match [std::env::temp_dir(), common.into()].into_iter().find(usable) {
        Some(base) => Ok(base),
        None => bail!(
            "The kernel needs a temporary folder with no space in its path: point TMPDIR (TMP on Windows) at one."
        ),
    }
}

/// Removes what killed kernels have left. Other users' folders cannot be opened, and stay.
pub fn reclaim() {
    let entries =
        base().ok().and_then(|base| fs::read_dir(base).ok()).into_iter().flatten().flatten();
    for entry in entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(PREFIX)) {
        if File::open(entry.path().join(LOCK)).is_ok_and(|lock| lock.try_lock().is_ok()) {
            // Another kernel may be removing it too.
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}
