use std::fs;

use calamine::{Data, Reader};
use itertools::Itertools;

use super::{Desk, fields, outline};
use crate::{assert_says, files, read};

fn notebooks(roster: impl AsRef<[u8]>) -> Vec<(String, String)> {
    let desk = Desk::new();
    desk.assign(roster).succeeded();
    let paths = files(desk.path("work"), "ipynb").into_iter();
    paths.map(|path| (path.file_stem().unwrap().display().to_string(), read(&path))).collect()
}

fn stems(roster: &str) -> String {
    notebooks(roster).into_iter().map(|(stem, _)| stem).join(" ")
}

#[test]
fn rosters_as_spreadsheets_save_them() {
    let clean = "name\nJiří Dvořák\nАнна Петрова\nJiří Dvořák\n";
    let expected = notebooks(clean);
    assert_eq!(stems(clean), "Jiří-Dvořák-2 Jiří-Dvořák Анна-Петрова");
    let questions = |notebook: &str| {
        notebook.split("## winner").nth(1).unwrap().split("ticket").next().map(String::from)
    };
    assert_ne!(questions(&expected[0].1), questions(&expected[1].1));
    let utf16 = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect_vec();
    for roster in [
        "\u{feff}Class 2B, autumn;;\r\n;;\r\nNo.; Name ;Group\r\n1;Jiří Dvořák;a,b\r\n;;\r\n2;\"Анна  Петрова\";a\r\n3;Jiří\u{a0}Dvořák ;b\r\n".as_bytes(),
        "sep=\t\nFirst name\tSurname\nJir\u{30c}í\tDvořák\nАнна\tПетрова\nJiří\tDvořák".as_bytes(),
        clean.replace('\n', "\r").as_bytes(),
        &utf16,
    ] {
        assert!(notebooks(roster) == expected, "{}", String::from_utf8_lossy(roster));
    }
    assert!(notebooks("name,id\nAda,7.0\n") == notebooks("ID;Name\n7;Ada"));
    assert_says(&notebooks("name\nDvorak, Jiri\n")[0].1, "Dvorak, Jiri");
}

#[test]
fn no_first_name_is_lost_and_no_student_invented() {
    for roster in [
        "Příjmení,Křestní jméno,ID\nByron,Ada,1\nTuring,Alan,2\n",
        "Name;Vorname;Matrikelnummer\nByron;Ada;1\nTuring;Alan;2\n",
        "Slot,ID,Student\n10.00,,Points Possible\n9:00,1,\"Byron, Ada\"\nTotal,2,\"Turing, Alan\"\n",
        "Name,Surname,ID\nAda Byron,Byron,1\nAlan Turing,Turing,2\n",
        "Name:,Games\nTerm:,Spring\n\nFull name,Student ID\nAda Byron,1\nAlan Turing,2\nTotal: 2 students,\n",
        "name,id,notes\nAda Byron,1,\"two\nlines\"\nAlan Turing,2,\nTotal,2,\n,,printed on Monday\n2 students,,\n",
    ] {
        assert_eq!(stems(roster), "Ada-Byron-1 Alan-Turing-2", "{roster}");
    }
    assert_eq!(
        stems("identifier,github_username,name\ns1,ada,Ada Byron\ns2,alan,\n"),
        "Ada-Byron-s1 s2-s2"
    );

    let said = Desk::new()
        .assign("First name,Surname,ID\nAda,Byron,1\nAlan,Turing,\nAverage,,\n")
        .succeeded();
    for shown in [
        "2 students, with names from “First name” + “Surname” and ids from “ID”: Ada Byron (1); Alan Turing.",
        "Line 4, “Average”, is not a student.",
        "though they have no id: Alan Turing.",
    ] {
        assert_says(&said, shown);
    }
}

#[test]
fn doubtful_headings_are_settled_by_options() {
    let desk = Desk::new();
    desk.assign("Name;Etunimi;Numero\nByron;Ada;1\nTuring;Alan;2\n")
        .failed_with("--name-column \"Etunimi\" --name-column \"Name\"");
    let said = desk.run("assign sheet.toml --roster roster.csv --name-column Etunimi --name-column 1 --id-column numero --out work");
    assert_says(said.succeeded(), "Ada Byron (1); Alan Turing (2)");
}

#[test]
fn an_ambiguous_roster_is_refused_with_its_cause() {
    let desk = Desk::new();
    desk.assign(b"name\nJi\xf8\xed\n").failed_with("save as CSV UTF-8");
    desk.assign(b"\xd0\xcf\x11\xe0").failed_with("save it as .xlsx");
    for (roster, cause) in [
        ("Ada\nAlan\n", "heading \"name\""),
        ("name,id\r\nAda,1\r\n\r\nAlan,1\r\n", "Lines 2 and 4"),
        ("name,id\nLovelace, Ada,1\n", "Line 2 has more fields"),
        ("name,id\n,1\n", "Line 2 has no name"),
        ("name,id\nAda,2.026E+11\n", "a spreadsheet has rounded"),
        ("name,id\n\"Ada,1\nAlan,2\n", "Line 2 opens a quotation mark"),
        ("name,id\n\"Ada,1\nAlan,2\n\"Emmy,3\n", "Line 2 opens a quotation mark"),
        ("name,id\n\"Ada,1\nAlan\",2\n", "Line 2 has a quotation mark"),
        ("name,group\nAda,a\nAlan,\"b\nEmmy,c\n", "Line 3 opens a quotation mark"),
    ] {
        desk.assign(roster).failed_with(cause);
    }
    assert!(!desk.path("work").exists());
}

#[test]
fn names_stay_text_in_paths_pages_and_spreadsheets() {
    let roster =
        "name\tid\n=HYPERLINK(1)\t007\n../../up\t1-2\n<img src=x> $a$ \\input{b}\t\nCON\t\n";
    assert_eq!(stems(roster), "HYPERLINK-1-007 img-src-x-a-input-b student-CON up-1-2");
    let desk = Desk::with(roster);
    desk.write(
        "in/a.ipynb",
        desk.notebook("img-src-x-a-input-b").answered("mirror", "=1+1").bytes(),
    );
    assert_eq!(
        outline(&desk.grade("in")[..2], &["name", "id"]),
        "'=HYPERLINK(1) '007|../../up '1-2"
    );
    assert_eq!(fields(&desk.read("marks/gradebook.csv"), b'\t')[1], ["'=HYPERLINK(1)", "007", ""]);
    assert_eq!(desk.rows("marks/review.csv")[0]["answer"], "'=1+1");
    for file in [
        "work/teacher/handout.html",
        "work/teacher/key.html",
        "work/img-src-x-a-input-b.ipynb",
        "marks/review.html",
        "marks/feedback/img-src-x-a-input-b.html",
    ] {
        assert!(!desk.read(file).contains("<img src=x>"), "{file}");
    }
    assert!(!desk.read("work/teacher/handout.tex").contains("\\input"));
}

/// The files were written by openpyxl and by odfpy, with a first tab of notes.
#[test]
fn a_workbook_comes_back_as_a_workbook() {
    for ending in ["xlsx", "ods"] {
        let desk = Desk::new();
        desk.write(
            &format!("class.{ending}"),
            fs::read(format!("tests/data/roster.{ending}")).unwrap(),
        );
        desk.run(&format!("assign sheet.toml --roster class.{ending} --out work")).succeeded();
        desk.write("in/a.ipynb", desk.notebook("Jiří-Dvořák-007").solved().bytes());
        desk.write(
            "in/b.ipynb",
            desk.notebook("Ada-Byron-202600001234").answered("value", "99").bytes(),
        );
        desk.run(&format!("grade sheet.toml in --roster class.{ending} --out marks")).succeeded();
        let mut book =
            calamine::open_workbook_auto(desk.path(format!("marks/gradebook.{ending}"))).unwrap();
        let tab = book.worksheet_range("Class & marks").unwrap();
        let text = |text: &str| Data::String(text.into());
        assert_eq!(tab.start(), Some((1, 1)));
        assert_eq!(
            tab.rows().collect_vec(),
            [
                [
                    text("First name"),
                    text("Surname"),
                    text("ID"),
                    text("Notes"),
                    text("Homework 3")
                ],
                [text("Jiří"), text("Dvořák"), text("007"), text("=1+1 <b>"), Data::Float(5.0)],
                [
                    text("Ada"),
                    text("Byron"),
                    Data::Float(202600001234.0),
                    Data::Empty,
                    Data::Float(0.0)
                ],
                [text("Alan"), text("Turing"), Data::Float(3.0), Data::Empty, Data::Empty],
            ]
        );
    }
}

#[test]
fn the_totals_go_into_the_column_that_is_asked_for() {
    let desk = Desk::with(
        "Student;ID;Section;HW1 (7)\nPoints Possible;;;100\nByron, Ada;1;a;3\nTuring, Alan;2;a;8\n",
    );
    desk.write("in/a.ipynb", desk.notebook("Ada-Byron-1").solved().bytes());
    desk.grade("in");
    desk.decide("Ada Byron", "mirror", "2.5", "");
    let said = desk.try_grade("in --grade-column HW1").succeeded();
    assert_says(&said, "out of 100, and these totals are out of 10");
    assert_says(said, "will change 1 mark");
    assert_says(desk.read("marks/gradebook.csv"), "Byron, Ada;1;a;7,5\nTuring, Alan;2;a;8\n");
    desk.try_grade("in --grade-column ID").failed_with("holds names or ids");
}

#[test]
fn empty_rows_cost_nothing_and_a_far_cell_is_named() {
    let clean = "name,id\nAda,1\n";
    assert!(notebooks(format!("{clean}{}", ",\n".repeat(1 << 20))) == notebooks(clean));
    let desk = Desk::new();
    desk.assign(format!("name,id{}\n{}", ",x".repeat(16_000), "Ada,1\n".repeat(9000)))
        .failed_with("column 16002");

    let with_far_cell = |text: &str| {
        let cell = format!(
            r#"<row r="1048576"><c r="Z1048576" t="inlineStr"><is><t xml:space="preserve">{text}</t></is></c></row></sheetData>"#
        );
        let book = fs::File::open("tests/data/roster.xlsx").unwrap();
        let mut book = zip::ZipArchive::new(book).unwrap();
        let parts = (0..book.len()).map(|index| {
            let part = book.by_index(index).unwrap();
            let name = part.name().unwrap().to_string();
            (name, 1, std::io::read_to_string(part).unwrap().replace("</sheetData>", &cell).into())
        });
        desk.zip("class.xlsx", &parts.collect_vec());
        desk.run("assign sheet.toml --roster class.xlsx --out work")
    };
    with_far_cell("x").failed_with("row 1048576 and column 26");
    assert_says(with_far_cell(" ").succeeded(), "Jiří Dvořák");
}
