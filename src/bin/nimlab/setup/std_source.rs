//! The standard library's source, from which the kernel infers the types of variables.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use super::job::Job;
use super::{remove, write};
use crate::kernel::outline;
use crate::toolchain::{Rust, rustup};

pub const WHAT_IS_LOST: &str = "The standard library's source was not found. The lessons run without it, but \
    a variable of a standard type needs its type written out, as in `let v: Vec<u64> = vec![1];`, and \
    completion does not know those types. To get it, run `rustup component add rust-src`, or put \
    micromamba or conda on PATH; then run `nimlab setup`.";

const IN_SYSROOT: &str = "lib/rustlib/src/rust/library";
/// The analyser reads every file that it is given, so it gets only what a notebook can name.
const CRATES: [&str; 3] = ["core", "alloc", "std"];

pub fn install(job: &Job, rust: &Rust) -> Result<()> {
    let download = job.folder.join("download");
    let draft = download.with_file_name("draft");
    [&download, &draft, &job.home.std_source()].into_iter().try_for_each(|path| remove(path))?;
    match fetch(job, rust, &download) {
        Some(library) => {
            CRATES.iter().try_for_each(|name| {
                copy_source(&library.join(name).join("src"), &draft.join(name).join("src"))
            })?;
            fs::rename(&draft, job.home.std_source())?;
        }
        None => job.say(WHAT_IS_LOST),
    }
    remove(&download)
}

/// From the toolchain, from rustup, or from conda-forge. A failure is in the log.
fn fetch(job: &Job, rust: &Rust, download: &Path) -> Option<PathBuf> {
    let within =
        |root: &Path| Some(root.join(IN_SYSROOT)).filter(|library| library.join("core").exists());
    let from_rustup = || {
        let mut rustup = rustup()?;
        rustup.args(["component", "add", "rust-src", "--toolchain"]).arg(rust.sysroot.file_name()?);
        job.run(rustup).ok().and_then(|_| within(&rust.sysroot))
    };
    let from_conda = |program: &str| {
        let mut conda = Command::new(program);
        conda.args([
            "create",
            "--yes",
            "--quiet",
            "--no-deps",
            "--override-channels",
            "--channel",
            "conda-forge",
            "--prefix",
        ]);
        conda.arg(download.join("prefix")).arg(format!("rust-src={}", rust.version()));
        conda.env("CONDA_PKGS_DIRS", download.join("packages")).env("CONDA_REGISTER_ENVS", "false");
        job.run(conda).ok().and_then(|_| within(&download.join("prefix")))
    };
    within(&rust.sysroot)
        .or_else(from_rustup)
        .or_else(|| ["micromamba", "mamba", "conda"].into_iter().find_map(from_conda))
}

fn copy_source(from: &Path, to: &Path) -> Result<()> {
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let (path, name) = (entry.path(), entry.file_name());
        if path
            .file_stem()
            .is_some_and(|stem| outline::PRIVATE_PARTS.iter().any(|part| stem == *part))
        {
            continue;
        }
        if path.is_dir() {
            copy_source(&path, &to.join(name))?;
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            write(&to.join(name), outline::of_std(&fs::read_to_string(&path)?))?;
        }
    }
    Ok(())
}
