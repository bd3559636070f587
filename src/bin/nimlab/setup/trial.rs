//! The only proof that a set-up works.

use anyhow::{Result, bail};
use itertools::Itertools;
use serde_json::json;

use crate::home::Home;
use crate::jupyter;
use crate::notebook::{Notebook, outputs, text, traceback};

/// Goes through Jupyter, the compiler, the analyser and the library.
pub fn run_a_cell(home: &Home) -> Result<()> {
    let heaps = if home.std_source().exists() { "vec![3u64, 5, 8]" } else { "[3u64, 5, 8]" };
    let sources = [&format!("let heaps = {heaps};"), "nim(heaps).value()"];
    let cells = sources.iter().enumerate().map(|(id, source)| {
        json!({ "cell_type": "code", "id": format!("c{id}"), "source": source, "metadata": {}, "outputs": [], "execution_count": null })
    });
    let ran = jupyter::execute(home, &Notebook::new(cells.collect()), tempfile::tempdir()?.path())?;
    let shown = ran.cells().iter().flat_map(outputs);
    let shown =
        shown.map(|output| text(&output["data"]["text/plain"]) + &traceback(output)).join("\n");
    if shown != nimlab::nim([3, 5, 8]).value().to_string() {
        bail!("The kernel is installed, but a cell does not run on it:\n{shown}");
    }
    Ok(())
}
