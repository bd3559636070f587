//! Calls into the private Jupyter.

use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use anyhow::{Context, Result, bail};

use crate::course::FIRST_LESSON;
use crate::home::Home;
use crate::notebook::Notebook;
use crate::process::{could_not_start, hand_over};

/// The private Python, deaf to the user's own packages and preferring its own kernelspec.
pub fn python(home: &Home) -> Command {
    let mut python = Command::new(home.python());
    python.args(["-I", "-Xutf8"]).env("JUPYTER_PREFER_ENV_PATH", "1");
    python
}

/// Lets these notebooks run their boards' scripts. Without a set-up there is nothing to sign with.
pub fn trust(home: &Home, notebooks: &[PathBuf]) -> Result<()> {
    if notebooks.is_empty() || !home.python().exists() {
        return Ok(());
    }
    let code = "from nbformat.sign import main; main()";
    let output = python(home).args(["-c", code]).args(notebooks).output()?;
    if !output.status.success() {
        eprintln!(
            "Jupyter could not mark the lessons as trusted, so boards appear only once their cells are run."
        );
    }
    Ok(())
}

pub fn open_lab(
    home: &Home,
    course: &Path,
    no_browser: bool,
    port: Option<u16>,
) -> Result<ExitCode> {
    eprintln!(
        "Opening the course in {}. Press Ctrl-C to stop; a cell is saved before it runs.",
        course.display()
    );
    let mut lab = python(home);
    lab.current_dir(course)
        .args([
            "-m",
            "jupyterlab",
            "-y",
            "--allow-root",
            "--ip=127.0.0.1",
            "--ServerApp.root_dir=.",
        ])
        .arg(format!("--LabApp.default_url=/lab/tree/{FIRST_LESSON}"))
        .args([
            "--LabApp.extension_manager=readonly",
            "--ServerApp.log_level=ERROR",
            "--LabApp.log_level=ERROR",
        ])
        .args(no_browser.then_some("--no-browser"))
        .args(port.map(|port| format!("--port={port}")));
    hand_over(&mut lab)
}

/// The notebook with fresh outputs, executed in `folder`.
pub fn execute(home: &Home, notebook: &Notebook, folder: &Path) -> Result<Notebook> {
    // A file with no name leaves nothing behind, however this process ends.
    let mut copy = tempfile::tempfile()?;
    copy.write_all(notebook.to_json().as_bytes())?;
    copy.rewind()?;
    let mut runner = python(home);
    runner.args(["-c", include_str!("python/execute.py")]).stdin(copy).current_dir(folder);
    let output = runner.output().with_context(|| could_not_start(&runner))?;
    if !output.status.success() {
        bail!("{}", String::from_utf8_lossy(&output.stderr).trim());
    }
    Notebook::parse(&output.stdout)
}
