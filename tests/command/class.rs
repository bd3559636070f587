use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use nimlab::worksheet::{Sheet, Student};
use serde_json::{Value, json};

use crate::{Ran, assert_says, cells, files, folder, nimlab, read, read_json, text};

const SHEET: &str = "tests/data/homework.toml";

fn assign(folder: &Path, roster: impl AsRef<[u8]>) -> Ran {
    fs::write(folder.join("roster.csv"), roster).unwrap();
    nimlab(&[
        &"assign",
        &SHEET,
        &"--roster",
        &folder.join("roster.csv"),
        &"--out",
        &folder.join("work"),
    ])
}

fn grade(folder: &Path) -> Vec<Vec<String>> {
    nimlab(&[
        &"grade",
        &SHEET,
        &folder.join("work"),
        &"--roster",
        &folder.join("roster.csv"),
        &"--out",
        &folder.join("marks"),
    ])
    .succeeded();
    let marks = read(folder.join("marks/marks.csv"));
    let mut reader = csv::Reader::from_reader(marks.strip_prefix('\u{feff}').unwrap().as_bytes());
    reader.records().map(|row| row.unwrap().iter().map(String::from).collect()).collect()
}

fn edit(path: &Path, change: impl FnOnce(&mut Vec<Value>)) {
    let mut notebook = read_json(path);
    change(notebook["cells"].as_array_mut().unwrap());
    fs::write(path, notebook.to_string()).unwrap();
}

/// Types into the gap, as a student does.
fn answer(cells: &mut [Value], id: &str, answer: &str) {
    let cell = cells
        .iter_mut()
        .find(|cell| text(&cell["source"]).contains(&format!("answer(\"{id}\"")))
        .unwrap();
    let source = text(&cell["source"]);
    let (before, after) = source.rsplit_once('"').unwrap();
    cell["source"] = format!("{before}{answer}\"{after}").into();
}

#[test]
fn a_class_of_200_goes_from_roster_to_marks() {
    let folder = folder();
    let (root, sheet) = (folder.path(), read(SHEET).parse::<Sheet>().unwrap());
    assign(root, format!("name,id\n{}", (0..200).map(|n| format!("Student {n},s{n}")).join("\n")))
        .succeeded();
    let path = |n: usize| root.join(format!("work/Student-{n}-s{n}.ipynb"));
    for n in 0..200 {
        let paper = sheet
            .paper(Some(&Student {
                name: String::new(),
                label: String::new(),
                key: format!("id s{n}"),
            }))
            .unwrap();
        edit(&path(n), |cells| {
            ["winner", "move", "table"]
                .iter()
                .for_each(|id| answer(cells, id, &paper.right_answer(id).unwrap()));
            answer(
                cells,
                "value",
                &if n >= 150 { "0".into() } else { paper.right_answer("value").unwrap() },
            );
            answer(cells, "mirror", "Copy <b>every</b> \"move\".");
        });
    }
    fs::remove_file(path(0)).unwrap();
    fs::write(path(1), &read(path(1))[..4000]).unwrap();
    fs::rename(path(2), root.join("work/final (2).txt")).unwrap();
    edit(&path(3), |cells| cells.reverse());
    edit(&path(4), |cells| drop(cells.remove(1)));
    edit(&path(5), |cells| cells.retain(|cell| !text(&cell["source"]).contains("answer(\"move\"")));
    edit(&path(6), |cells| cells.extend(cells.clone()));
    edit(&path(7), |cells| cells.push(crate::code_cell("sheet.answer(\"value\", \"99\")")));
    edit(&path(8), |cells| {
        cells.push(crate::code_cell(
            "std::fs::write(\"ran\", \"\"); sheet.answer(\"table\", \"zero\")",
        ))
    });
    fs::write(path(9), format!("\u{feff}{}", read(path(9)))).unwrap();
    fs::create_dir(root.join("work/.ipynb_checkpoints")).unwrap();
    fs::copy(path(10), root.join("work/.ipynb_checkpoints/old.ipynb")).unwrap();
    fs::copy(path(11), root.join("work/copy.ipynb")).unwrap();
    fs::write(root.join("work/empty.ipynb"), "").unwrap();
    edit(&path(150), |cells| {
        cells[5]["outputs"] =
            json!([{ "output_type": "stream", "name": "stdout", "text": "Right." }])
    });
    fs::write(root.join("other.toml"), read(SHEET).replace("0..3", "0..4")).unwrap();
    nimlab(&[
        &"assign",
        &root.join("other.toml"),
        &"--roster",
        &root.join("roster.csv"),
        &"--out",
        &root.join("other"),
    ])
    .succeeded();
    fs::copy(root.join("other/Student-12-s12.ipynb"), path(12)).unwrap();

    let rows = grade(root);
    let outline = rows.iter().map(|row| format!("{} {} {}", row[1], row[2], row[3])).collect_vec();
    let odd = "s0 missing |s1 damaged |s2 marked 5|s3 marked 5|s4 marked 5|s5 marked 3|s6 marked 5|s7 marked 4|s8 marked 4|s9 marked 5|s10 marked 5|s11 marked 5|s11 marked 5|s12 other version ";
    assert_eq!(outline[..14].join("|"), odd);
    assert_eq!(
        outline[14..201],
        (13..200).map(|n| format!("s{n} marked {}", if n >= 150 { 4 } else { 5 })).collect_vec()
    );
    assert_eq!(outline[201..], [" damaged "]);
    for (row, note) in [
        (5, "the cell for move is missing"),
        (7, "several answers"),
        (8, "could not be read"),
        (11, "one of 2"),
    ] {
        assert_says(&rows[row][11], note);
    }
    assert_eq!(rows[2][9], "to read");
    assert_says(
        read(root.join("marks/feedback/Student-2-s2.html")),
        "Copy &lt;b&gt;every&lt;/b&gt; &quot;move&quot;.",
    );
    let summary = read(root.join("marks/summary.html"));
    assert_says(summary.split("mex in place of the sum").nth(1).unwrap(), ">50<");
}

fn notebooks(folder: &Path) -> Vec<(PathBuf, String)> {
    files(folder.join("work"), "ipynb")
        .into_iter()
        .map(|path| (path.file_name().unwrap().into(), read(&path)))
        .collect()
}

#[test]
fn rosters_as_spreadsheets_save_them() {
    let assigned = |roster: &[u8]| {
        let folder = folder();
        assign(folder.path(), roster).succeeded();
        notebooks(folder.path())
    };
    let clean = "name\nJiří Dvořák\nАнна Петрова\nJiří Dvořák\n";
    let expected = assigned(clean.as_bytes());
    assert_eq!(
        expected.iter().map(|(name, _)| name.to_str().unwrap()).collect_vec(),
        ["Jiří-Dvořák-2.ipynb", "Jiří-Dvořák.ipynb", "Анна-Петрова.ipynb"]
    );
    assert_ne!(
        cells(&serde_json::from_str(&expected[0].1).unwrap())[2..],
        cells(&serde_json::from_str(&expected[1].1).unwrap())[2..]
    );
    let utf16 = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect_vec();
    for roster in [
        "\u{feff}Class 2B, autumn;;\r\n;;\r\nNo.; Name ;Group\r\n1;Jiří Dvořák;a,b\r\n;;\r\n2;\"Анна  Петрова\";a\r\n3;Jiří\u{a0}Dvořák ;b\r\n".as_bytes(),
        "sep=\t\nFirst name\tSurname\nJir\u{30c}í\tDvořák\nАнна\tПетрова\nJiří\tDvořák".as_bytes(),
        clean.replace('\n', "\r").as_bytes(),
        &utf16,
    ] {
        assert!(assigned(roster) == expected, "{}", String::from_utf8_lossy(roster));
    }
    assert!(assigned(b"name,id\nAda,7.0\n") == assigned(b"ID;Name\n7;Ada"));
    assert_says(&assigned(b"name\nDvorak, Jiri\n")[0].1, "Dvorak, Jiri");
}

#[test]
fn an_ambiguous_roster_is_refused_with_its_cause() {
    let folder = folder();
    assign(folder.path(), b"name\nJi\xf8\xed\n").failed_with("save as CSV UTF-8");
    assign(folder.path(), "Ada\nAlan\n").failed_with("heading \"name\"");
    assign(folder.path(), "name,id\nAda,1\nAlan,1\n").failed_with("Lines 2 and 3");
    assign(folder.path(), "name,id\nLovelace, Ada,1\n").failed_with("Line 2 has more fields");
    assign(folder.path(), "name,id\n,1\n").failed_with("Line 2 has no name");
    assign(folder.path(), "name,id\n\"Ada,1\nAlan,2\n").failed_with("quotation mark");
    assert!(!folder.path().join("work").exists());
}

#[test]
fn names_stay_text_in_paths_pages_and_spreadsheets() {
    let folder = folder();
    assign(
        folder.path(),
        "name\tid\n=HYPERLINK(1)\t007\n../../up\t1-2\n<img src=x> $a$ \\input{b}\t\nCON\t\n",
    )
    .succeeded();
    let names =
        notebooks(folder.path()).into_iter().map(|(name, _)| name.display().to_string()).join(" ");
    assert_eq!(
        names,
        "HYPERLINK-1-007.ipynb img-src-x-a-input-b.ipynb student-CON.ipynb up-1-2.ipynb"
    );
    assert_eq!(
        grade(folder.path()).iter().take(2).map(|row| row[..2].join(" ")).collect_vec(),
        ["'=HYPERLINK(1) '007", "../../up '1-2"]
    );
    for file in [
        "work/teacher/handout.html",
        "work/teacher/key.html",
        "work/img-src-x-a-input-b.ipynb",
        "marks/feedback/img-src-x-a-input-b.html",
    ] {
        assert!(!read(folder.path().join(file)).contains("<img src=x>"), "{file}");
    }
    assert!(!read(folder.path().join("work/teacher/handout.tex")).contains("\\input"));
}

#[test]
fn nobodys_work_is_overwritten() {
    let folder = folder();
    let root = folder.path();
    assign(root, "name\nAda\n").succeeded();
    edit(&root.join("work/Ada.ipynb"), |cells| answer(cells, "table", "0 1"));
    let answered = read(root.join("work/Ada.ipynb"));
    assert_says(assign(root, "name\nAlan\nAda\n").succeeded(), "1 written, 1 already there");
    assert_eq!(read(root.join("work/Ada.ipynb")), answered);
    fs::write(root.join("work/Grace.ipynb"), "notes").unwrap();
    assign(root, "name\nEmmy\nGrace\n").failed_with("nothing was written");
    assert_eq!(notebooks(root).len(), 3);

    grade(root);
    grade(root);
    assert_eq!(files(root.join("marks"), "csv").len(), 1);
    fs::write(root.join("marks/marks.csv"), "with the proofs' points").unwrap();
    grade(root);
    assert_eq!(read(&files(root.join("marks"), "csv")[1]), "with the proofs' points");
}

/// The file was assigned and answered with format 1, and must open in every later release.
#[test]
fn a_stored_submission_keeps_its_marks() {
    let folder = folder();
    fs::create_dir(folder.path().join("work")).unwrap();
    fs::copy("tests/data/format-1.ipynb", folder.path().join("work/a.ipynb")).unwrap();
    fs::write(folder.path().join("roster.csv"), "name\nAda\n").unwrap();
    assert_eq!(grade(folder.path())[0].join("|"), "Ada||marked|5|5|1|1|2|1|to read|a.ipynb|");
}
