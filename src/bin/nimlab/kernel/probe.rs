//! Asks the compiler about a cell without running it. The cell stands in the program as it was
//! typed, so every place in a diagnostic is a place in the cell.

use std::fs;
use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;
use serde_json::Value;

use super::generated::Generated;
use super::slips::{Edit, Fault, Suggestion};
use super::workshop::Workshop;

pub struct Probe {
    workshop: Arc<Workshop>,
    /// All that comes before the cell.
    opening: String,
}

impl Probe {
    /// For cells that have the items and the variables of this program.
    pub fn new(workshop: Arc<Workshop>, program: &Generated) -> Self {
        let variables =
            program.variables().iter().map(|variable| variable.declaration()).join(", ");
        let opening = format!(
            "{}struct Returned;
            impl<T: std::fmt::Debug> From<T> for Returned {{ fn from(_: T) -> Self {{ Self }} }}
            pub async fn cell({variables}) -> std::result::Result<(), Returned> {{\n",
            program.items()
        );
        Self { workshop, opening }
    }

    /// The cell's errors in order, or nothing if the compiler could not be asked.
    pub fn faults(&self, cell: &str) -> Option<Vec<Fault>> {
        let Self { workshop, opening } = self;
        fs::write(workshop.source_file(), format!("{opening}{cell}\n; Ok(()) }}")).ok()?;
        let mut cargo = workshop.command(&workshop.parts.home.launcher("cargo")).ok()?;
        cargo.args(["check", "--message-format=json", "--target-dir=target"]);
        cargo.args(["--target", workshop.parts.rust.host()]).env("CARGO_BUILD_BUILD_DIR", "target");
        let output = cargo.current_dir(workshop.scratch.path()).output().ok()?;
        let messages = [output.stdout, output.stderr].concat();
        let diagnostics = messages
            .split(|&byte| byte == b'\n')
            .filter_map(|line| serde_json::from_slice::<Value>(line).ok())
            // cargo wraps what rustc says.
            .map(|line| if line["message"].is_object() { line["message"].clone() } else { line })
            .filter(|diagnostic| diagnostic["level"] == "error");
        let within = opening.len()..opening.len() + cell.len();
        let faults = diagnostics.filter_map(|diagnostic| fault(&diagnostic, &within)).collect_vec();
        (output.status.success() || !faults.is_empty()).then_some(faults)
    }
}

fn list<'a>(json: &'a Value, key: &str) -> &'a [Value] {
    json[key].as_array().map_or(&[], Vec::as_slice)
}

fn text(json: &Value) -> String {
    json.as_str().unwrap_or_default().into()
}

/// Where a span lies in the cell. One inside a macro counts as the macro's call.
fn place(span: &Value, cell: &Range<usize>) -> Option<Range<usize>> {
    let [start, end] =
        ["byte_start", "byte_end"].map(|key| span[key].as_u64().map(|at| at as usize));
    match span["file_name"].as_str()?.replace('\\', "/") == "src/lib.rs" && start? >= cell.start {
        true => Some(start?.min(cell.end) - cell.start..end?.min(cell.end) - cell.start),
        false => place(&span["expansion"]["span"], cell),
    }
}

fn fault(diagnostic: &Value, cell: &Range<usize>) -> Option<Fault> {
    let primary = list(diagnostic, "spans").iter().find(|span| span["is_primary"] == true)?;
    let suggestion = |help: &Value| {
        let spans = list(help, "spans").iter();
        let edits = spans.map(|span| {
            Some(Edit(place(span, cell)?, span["suggested_replacement"].as_str()?.into()))
        });
        // Edits of one place are alternatives.
        let edits = edits
            .collect::<Option<Vec<_>>>()?
            .into_iter()
            .unique_by(|edit| edit.0.clone())
            .collect_vec();
        (!edits.is_empty()).then(|| Suggestion { words: text(&help["message"]), edits })
    };
    Some(Fault {
        code: text(&diagnostic["code"]["code"]),
        message: text(&diagnostic["message"]),
        label: text(&primary["label"]),
        details: list(diagnostic, "spans")
            .iter()
            .map(|span| &span["label"])
            .chain([&diagnostic["message"]])
            .map(text)
            .join("\n"),
        place: place(primary, cell).unwrap_or(0..0),
        suggestions: list(diagnostic, "children").iter().filter_map(suggestion).collect(),
    })
}
