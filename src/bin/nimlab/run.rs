//! `nimlab run`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, bail};
use itertools::Itertools;
use serde_json::Value;

use crate::home::Home;
use crate::notebook::{Notebook, has_tag, outputs, text, traceback};
use crate::{jupyter, setup};

/// Jupyter's own tag for a cell that is meant to fail.
const MEANT_TO_FAIL: &str = "raises-exception";

pub fn notebooks(home: &Home, paths: &[PathBuf], save: bool, check: bool) -> Result<ExitCode> {
    let mut status = ExitCode::SUCCESS;
    for path in paths {
        let stored = Notebook::read(path);
        if stored.is_ok() {
            setup::ensure(home)?;
        }
        match stored.and_then(|stored| run(home, path, stored, save, check)) {
            Ok(()) => println!("ok      {}", path.display()),
            Err(error) => {
                eprintln!("FAILED  {}: {error:#}", path.display());
                status = ExitCode::FAILURE;
            }
        }
    }
    Ok(status)
}

fn run(home: &Home, path: &Path, stored: Notebook, save: bool, check: bool) -> Result<()> {
    let path = std::path::absolute(path)?;
    let executed = jupyter::execute(home, &stored, path.parent().unwrap_or(&path))?;
    let problems = executed.cells().iter().zip(stored.cells()).enumerate().filter_map(
        |(index, (cell, old))| {
            let problem = match (failure(cell), has_tag(cell, MEANT_TO_FAIL)) {
                (Some(failure), false) => failure,
                (None, true) => format!("It is tagged {MEANT_TO_FAIL}, but it ran."),
                _ if check && shown(cell) != shown(old) => {
                    "Its saved output is out of date: `nimlab run --save` renews it.".into()
                }
                _ => return None,
            };
            let source = text(&cell["source"]);
            Some(format!(
                "\ncell {} (`{}`): {}",
                index + 1,
                source.lines().last().unwrap_or_default().chars().take(80).join(""),
                problem.trim()
            ))
        },
    );
    let problems = problems.collect::<String>();
    if !problems.is_empty() {
        bail!(problems);
    }
    if save { save_outputs(&path, &executed) } else { Ok(()) }
}

/// Reads the file afresh, since it may have been edited while it ran.
fn save_outputs(path: &Path, executed: &Notebook) -> Result<()> {
    let mut present = Notebook::read(path)?;
    let is_code = |cell: &Value| cell["cell_type"] == "code";
    let code = |notebook: &Notebook| {
        notebook.cells().iter().filter(|cell| is_code(cell)).cloned().collect_vec()
    };
    let (ran, source) = (code(executed), |cell: &Value| text(&cell["source"]));
    if !ran.iter().map(source).eq(code(&present).iter().map(source)) {
        bail!("its code was edited while it ran, so nothing was saved: run it again");
    }
    let cells = present.0["cells"].as_array_mut().into_iter().flatten();
    for (cell, ran) in cells.filter(|cell| is_code(cell)).zip(ran) {
        for field in ["outputs", "execution_count"] {
            cell[field] = ran[field].clone();
        }
    }
    Ok(nimlab::write_whole(&path.canonicalize()?, present.to_json())?)
}

fn failure(cell: &Value) -> Option<String> {
    outputs(cell).iter().find(|output| output["output_type"] == "error").map(traceback)
}

/// What a cell shows, whichever way the file splits it into lines.
fn shown(cell: &Value) -> Vec<(String, String)> {
    let parts = outputs(cell).iter().flat_map(|output| {
        let data = output["data"]
            .as_object()
            .into_iter()
            .flatten()
            .map(|(kind, content)| (kind.clone(), text(content)));
        data.chain([(text(&output["name"]), text(&output["text"]) + &text(&output["evalue"]))])
    });
    parts.sorted().collect()
}
