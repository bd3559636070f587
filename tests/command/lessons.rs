//! The course itself.

use std::path::PathBuf;

use itertools::Itertools;
use serde_json::Value;

use crate::{cells, files, folder, nimlab, read, read_json, text, write_notebook};

const TEACHING_ORDER: &str = "D1 P1a P1b P2a P2b P2c D2 P3 P4 D3 P5a P5b D4 P6a P6b D5 P7a P7b P8 P9a P9b D6 P10 P11 P12a P12b \
    P13a P13b P13c P14 P15a P15b B1 B2 B3 B4 B5 B6 B7 B8 B9 B10 B11 P16";

fn lessons() -> Vec<PathBuf> {
    files("notebooks", "ipynb")
}

fn all_cells() -> Vec<Value> {
    lessons().iter().flat_map(|path| cells(&read_json(path)).to_vec()).collect()
}

fn item(cell: &Value) -> Option<&str> {
    cell["metadata"]["tags"]
        .as_array()?
        .iter()
        .filter_map(Value::as_str)
        .find(|tag| *tag != "raises-exception")
}

fn check(notebooks: Vec<PathBuf>) {
    notebooks.iter().for_each(|path| drop(nimlab(&[&"run", &"--check", path]).succeeded()));
}

#[test]
fn every_lesson_runs_and_its_outputs_are_current() {
    check(lessons());
}

#[test]
fn every_worksheet_runs_untouched_and_its_outputs_are_current() {
    check(files("notebooks/worksheets", "ipynb"));
}

#[test]
fn cells_give_the_same_outputs_in_reverse_order() {
    let folder = folder();
    let path = folder.path().join("reversed.ipynb");
    write_notebook(
        &path,
        all_cells().into_iter().filter(|cell| cell["cell_type"] == "code").rev().collect(),
    );
    check(vec![path]);
}

#[test]
fn every_item_has_its_section_in_order() {
    let cells = all_cells();
    assert_eq!(cells.iter().filter_map(item).join(" "), TEACHING_ORDER);
    for cell in cells.iter().filter(|cell| item(cell).is_some()) {
        assert!(text(&cell["source"]).starts_with(&format!("## {}", item(cell).unwrap())));
        assert_eq!(cell["metadata"]["slideshow"]["slide_type"], "slide");
    }
}

#[test]
fn nothing_is_given_away_before_it_is_discovered() {
    let cells = all_cells();
    let before = |id: &str| {
        let shown = cells.iter().take_while(|cell| item(cell) != Some(id)).map(|cell| {
            let outputs = cell["outputs"].as_array().into_iter().flatten();
            text(&cell["source"])
                + &outputs
                    .map(|output| {
                        text(&output["data"]["text/plain"]) + &text(&output["data"]["text/html"])
                    })
                    .join("")
        });
        { shown }.join("\n")
    };
    for (id, words) in [
        ("P14", &["⊕", "oplus", "binary", "nim-sum"][..]),
        ("P12a", &["Grundy value", "\"valuesOffered\":true", "mex {"]),
    ] {
        let earlier = before(id);
        assert_eq!(
            words.iter().filter(|word| earlier.contains(**word)).collect_vec(),
            [&""; 0],
            "before {id}"
        );
    }
}

#[test]
fn lessons_are_small_and_ask_no_rust_of_the_reader() {
    for path in lessons() {
        let notebook = read_json(&path);
        let code = cells(&notebook)
            .iter()
            .filter(|cell| cell["cell_type"] == "code")
            .map(|cell| text(&cell["source"]))
            .collect_vec();
        assert_eq!(code[0], "use nimlab::prelude::*;");
        assert!(
            read(&path).len() < 600_000 && !read(&path).contains(env!("CARGO_MANIFEST_DIR")),
            "{path:?}"
        );
        let for_beginners = path.file_name().unwrap().to_str().unwrap().starts_with('0');
        let forbidden: &[_] =
            if for_beginners { &[":dep", "&", "clone", "unwrap", "::<"] } else { &[":dep"] };
        assert!(!forbidden.iter().any(|word| code.concat().contains(word)), "{path:?}");
    }
}

#[test]
fn the_shipped_worksheets_are_their_sheets_and_spoil_nothing() {
    let folder = folder();
    for sheet in files("notebooks/worksheets", "toml") {
        nimlab(&[&"assign", &sheet, &"--out", &folder.path()]).succeeded();
        let shipped = sheet.with_extension("ipynb");
        let [fresh, stored] =
            [folder.path().join(shipped.file_name().unwrap()), shipped.clone()].map(read_json);
        assert!(
            cells(&fresh)
                .iter()
                .map(|cell| &cell["source"])
                .eq(cells(&stored).iter().map(|cell| &cell["source"])),
            "{shipped:?}"
        );
        assert!(
            ["Hint 1", "An answer", "model proof", "Right."]
                .iter()
                .all(|spoiler| !read(&shipped).contains(spoiler)),
            "{shipped:?}"
        );
    }
}
