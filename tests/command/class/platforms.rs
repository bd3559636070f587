//! A whole class from each platform's roster to its gradebook.
//!
//! The rules for Canvas are those of `lib/gradebook_importer.rb` in canvas-lms. Those for Moodle
//! are from `grade/import/csv/classes/load_data.php` and
//! `mod/assign/feedback/offline/importgradeslib.php`.

use itertools::Itertools;

use super::{Desk, Work, fields};
use crate::{assert_says, files};

const GIVEN: [&str; 8] = ["Ada", "Jiří", "Анна", "Mary Jane", "Li", "Omar", "Zoë", "Seán"];
const SURNAMES: [&str; 4] = ["Dvořák", "van der Berg", "O'Neil", "Lee-Kim"];
const LATECOMER: usize = 30;

struct Pupil {
    given: &'static str,
    surname: &'static str,
    number: usize,
}

fn pupil(index: usize) -> Pupil {
    Pupil { given: GIVEN[index % 8], surname: SURNAMES[index / 8], number: 501 + index }
}

fn name(index: usize) -> String {
    format!("{} {}", pupil(index).given, pupil(index).surname)
}

struct Platform {
    top: &'static str,
    row: fn(Pupil) -> String,
    bottom: &'static str,
    /// Where the download puts a student's file.
    place: fn(Pupil, &str) -> String,
}

impl Platform {
    fn roster(&self, size: usize) -> String {
        format!("{}{}{}", self.top, (0..size).map(pupil).map(self.row).join(""), self.bottom)
    }
}

/// The total of each student, from what is done below.
fn expected(index: usize) -> Option<&'static str> {
    match index {
        0..=2 => None,
        3 => Some("0"),
        4 => Some("7"),
        5 => Some("8.5"),
        6 | 7 => Some("10"),
        8 => Some("5"),
        9 => Some("6"),
        20..=24 => Some("8"),
        _ => Some("9"),
    }
}

fn assigned(desk: &Desk, index: usize) -> Work {
    let heading = format!("# Homework 3: {} (", name(index));
    let all = files(desk.path("work"), "ipynb").into_iter().map(crate::read);
    Work(
        serde_json::from_str(&all.filter(|text| text.contains(&heading)).exactly_one().unwrap())
            .unwrap(),
    )
}

fn messy_download(desk: &Desk, platform: &Platform) {
    let mut download = vec![("__MACOSX/._x.ipynb".to_string(), 1, b"junk".to_vec())];
    for index in 0..LATECOMER {
        let blank = assigned(desk, index);
        let (done, proof) =
            (blank.clone().solved().answered("mirror", "Copy each move."), blank.gap("mirror"));
        let mut hand_in = |file: &str, day, bytes| {
            download.push(((platform.place)(pupil(index), file), day, bytes))
        };
        let work = match index {
            0 | 3 => continue,
            1 => blank,
            2 => {
                hand_in("homework.ipynb", 10, done.bytes()[..300].into());
                continue;
            }
            4 => done.answered("move", ""),
            5 => done.answered("value", "it is on my other sheet"),
            6 => {
                blank.solved().with_cell(proof + 1, "## Proof\n\nMirror, since $x \\oplus x = 0$.")
            }
            7 => blank.solved().with_photograph(0),
            8 => blank.solved(),
            9 => {
                hand_in("proof.pdf", 10, b"%PDF-1.7".into());
                blank.solved()
            }
            10 => {
                hand_in("try one.ipynb", 9, done.clone().answered("value", "99").bytes());
                done
            }
            11 => {
                hand_in("homework (1).ipynb", 10, done.bytes());
                done.answered("value", "99")
            }
            12 => done.edited(|cells| cells.reverse()),
            13 => done.edited(|cells| drop(cells.remove(1))),
            14 => done.edited(|cells| cells.extend(cells.clone())),
            15 => {
                hand_in("final.txt", 10, ["\u{feff}".as_bytes(), &done.bytes()].concat());
                continue;
            }
            16 => {
                desk.zip("inner.zip", &[("my work/hw.ipynb".into(), 10, done.bytes())]);
                hand_in("upload.zip", 10, std::fs::read(desk.path("inner.zip")).unwrap());
                continue;
            }
            17 => {
                hand_in("blank copy.ipynb", 11, blank.bytes());
                done
            }
            20..=24 => done.answered("value", "99"),
            _ => done,
        };
        hand_in("homework.ipynb", 10, work.bytes());
    }
    desk.zip("download.zip", &download);
}

/// The gradebook's rows, after it has been held against the roster in every other cell.
fn run_class(platform: &Platform, heading: &str, none: &str) -> Vec<Vec<String>> {
    let desk = Desk::new();
    assert_says(desk.assign(platform.roster(LATECOMER)).succeeded(), "30 written");
    messy_download(&desk, platform);
    let said = desk.try_grade("download.zip").succeeded();
    assert_says(&said, "26 marked, 4 not");
    assert_says(said, "has 1 of 30 totals");
    desk.type_into("marks/review.csv", |row| row["to do"] == "give points", &[("points", "4")]);
    desk.decide(&name(3), "(total)", "0", "");
    desk.decide(&name(5), "value", "0,5", "Half for the idea.");
    [6, 7].into_iter().for_each(|index| desk.decide(&name(index), "mirror", "5/5", ""));
    desk.decide(&name(9), "mirror", "1", "");
    desk.grade("download.zip");

    let roster = platform.roster(LATECOMER + 1);
    assert_says(desk.assign(&roster).succeeded(), "1 written, 30 already there");
    let late = assigned(&desk, LATECOMER).solved().answered("mirror", "Late, but right.");
    desk.zip("late.zip", &[((platform.place)(pupil(LATECOMER), "hw.ipynb"), 20, late.bytes())]);
    desk.grade("download.zip late.zip");
    desk.decide(&name(LATECOMER), "mirror", "4", "");
    let said = desk.try_grade("download.zip late.zip --assigned work").succeeded();
    assert!(!said.contains("Still open") && !said.contains("make them agree"), "{said}");
    assert_says(desk.read("marks/summary.html"), "The median is 9 of 10 points.");

    let (before, after) = (fields(&roster, b','), fields(&desk.read("marks/gradebook.csv"), b','));
    let column = after[0].iter().position(|own| own == heading).unwrap();
    let first = platform.top.lines().count();
    assert_eq!(before.len(), after.len());
    for (line, (mut before, after)) in before.into_iter().zip(&after).enumerate() {
        before.resize(before.len().max(column + 1), after[column].clone());
        if let Some(index) = line.checked_sub(first).filter(|&index| index <= LATECOMER) {
            before[column] = expected(index).unwrap_or(none).into();
        }
        assert_eq!(&before, after);
    }
    after
}

fn moodle_place(Pupil { given, surname, number }: Pupil, file: &str) -> String {
    format!("{given} {surname}_9{number}_assignsubmission_file/{file}")
}

#[test]
fn canvas() {
    let mut platform = Platform {
        top: "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (122),Homework 3 (123),Current Score\n,,,,,,Manual Posting,\n    Points Possible,,,,,20.00,10.00,(read only)\n",
        row: |Pupil { given, surname, number }| {
            format!("\"{surname}, {given}\",{number},00{number},u{number},S1,17.50,,87.5\n")
        },
        bottom: "\"Student, Test\",599,,0a1b2c,S1,,,\n",
        place: |Pupil { given, surname, number }, file| {
            let name = format!("{surname}{given}").to_lowercase().replace([' ', '\'', '-'], "");
            format!("{name}_{number}_88{number}_{file}")
        },
    };
    run_class(&platform, "Homework 3 (123)", "");

    // A column with a new title makes a new assignment, worth what the row of points says.
    platform.top = "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (122),Essay (123),Current Score\n    Points Possible,,,,,20.00,10.00,(read only)\n";
    let rows = run_class(&platform, "Homework 3", "");
    assert_eq!([&rows[0][0], &rows[0][1], &rows[0][4]], ["Student", "ID", "Section"]);
    assert_eq!([rows[1][0].trim(), &rows[1][8]], ["Points Possible", "10"]);
}

#[test]
fn moodle_gradebook() {
    let platform = Platform {
        top: "\"First name\",\"Last name\",\"ID number\",Institution,Department,\"Email address\",\"Quiz: Nim (Real)\",\"Course total (Real)\",\"Last downloaded from this course\"\n",
        row: |Pupil { given, surname, number }| {
            let id = if number % 2 == 0 { format!("00{number}") } else { String::new() };
            format!("{given},{surname},{id},,,u{number}@example.org,-,-,1799000000\n")
        },
        bottom: "",
        place: moodle_place,
    };
    run_class(&platform, "Homework 3", "-");
}

#[test]
fn moodle_grading_worksheet() {
    let platform = Platform {
        top: "\u{feff}Identifier,\"Full name\",\"Email address\",Status,Grade,\"Maximum Grade\",\"Grade can be changed\",\"Last modified (submission)\",\"Last modified (grade)\",\"Feedback comments\"\r\n",
        row: |Pupil { given, surname, number }| {
            format!(
                "\"Participant 9{number}\",\"{given} {surname}\",u{number}@example.org,\"Submitted for grading\",,10.00,Yes,\"Sunday, 10 January 2027, 12:00 PM\",-,\r\n"
            )
        },
        bottom: "",
        place: moodle_place,
    };
    run_class(&platform, "Grade", "");
}

#[test]
fn google_classroom() {
    let platform = Platform {
        top: "Last Name,First Name,Email Address,HW1\nDate,,,10-Jan-2027\nPoints,,,100\nClass average,,,71\n",
        row: |Pupil { given, surname, number }| {
            format!("{surname},{given},u{number}@example.org,71\n")
        },
        bottom: "",
        place: |Pupil { given, surname, .. }, file| {
            format!("Homework 3/{given} {surname} - {file}")
        },
    };
    assert_eq!(run_class(&platform, "Homework 3", "")[2], ["Points", "", "", "100", "10"]);
}

#[test]
fn github_classroom() {
    let platform = Platform {
        top: "\"identifier\",\"github_username\",\"github_id\",\"name\"\n",
        row: |Pupil { given, surname, number }| {
            format!("\"s{number}\",\"octo-{number}\",\"77{number}\",\"{given} {surname}\"\n")
        },
        bottom: "",
        place: |Pupil { number, .. }, file| {
            format!("homework-3-submissions/homework-3-octo-{number}/{file}")
        },
    };
    run_class(&platform, "Homework 3", "");
}
