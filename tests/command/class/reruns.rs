//! Running a command again loses nothing, and leaks nothing.

use std::fs;

use super::{Desk, outline};
use crate::{assert_says, command, files, run};

const TWO: &str = "name,id\nAda Byron,1\nAlan Turing,2\n";

/// Both have answered rightly and written a proof, and have been graded once.
fn graded() -> Desk {
    let desk = Desk::with(TWO);
    for (file, stem) in [("a", "Ada-Byron-1"), ("b", "Alan-Turing-2")] {
        desk.write(
            &format!("in/{file}.ipynb"),
            desk.notebook(stem).solved().answered("mirror", "Copy.").bytes(),
        );
    }
    desk.grade("in");
    desk
}

#[test]
fn a_latecomer_joins_the_class_and_its_key() {
    let desk = Desk::with("name\nAda\n");
    desk.write("work/Ada.ipynb", desk.notebook("Ada").answered("table", "0 1").bytes());
    let answered = desk.read("work/Ada.ipynb");
    assert_says(desk.assign("name\nAlan\n").succeeded(), "1 written, 1 already there");
    assert_eq!(desk.read("work/Ada.ipynb"), answered);
    fs::remove_file(desk.path("work/Alan.ipynb")).unwrap();
    desk.assign("name\nEmmy\n").succeeded();
    [">Ada<", ">Alan<", ">Emmy<"]
        .iter()
        .for_each(|name| assert_says(desk.read("work/teacher/key.html"), name));
    desk.write("work/Grace.ipynb", "notes");
    desk.assign("name\nKurt\nGrace\n").failed_with("nothing was written");
    assert_eq!(files(desk.path("work"), "ipynb").len(), 3);
}

#[test]
fn a_corrected_name_makes_no_second_notebook() {
    let desk = Desk::with(TWO);
    assert_says(
        desk.assign(TWO.replace("Byron", "Lovelace")).succeeded(),
        "0 written, 2 already there",
    );
    assert_says(desk.read("work/teacher/key.html"), "Ada Lovelace");
    desk.write("in/a.ipynb", desk.notebook("Ada-Byron-1").solved().bytes());
    assert_eq!(outline(&desk.grade("in")[..1], &["name", "status"]), "Ada Lovelace marked");

    let desk = Desk::with("name\nAda Byron\n");
    desk.assign("name\nAda Lovelace\n").failed_with("If they are one person");
    assert_says(
        desk.assign("name,id\nAda Byron,1\nAda Lovelace,2\n").succeeded(),
        "1 written, 1 already",
    );
}

#[test]
fn help_that_is_turned_off_is_not_left_on_in_silence() {
    let desk = Desk::new();
    desk.change("sheet.toml", "points = 5\n", "points = 5\n[assigned]\nsolutions = true\n");
    desk.assign(TWO).succeeded();
    let (ada, alan) = (desk.notebook("Ada-Byron-1"), desk.notebook("Alan-Turing-2").solved());
    desk.write("work/Alan-Turing-2.ipynb", alan.bytes());
    desk.change("sheet.toml", "solutions = true", "solutions = false");
    desk.assign(TWO).failed_with("give solutions, and the sheet now says otherwise");
    let said = desk.run("assign sheet.toml --roster roster.csv --out work --replace").succeeded();
    assert_says(said, "hold work or have been moved: Alan-Turing-2.ipynb");
    assert_eq!(desk.notebook("Alan-Turing-2").0, alan.0);
    assert!(!desk.read("work/Ada-Byron-1.ipynb").contains("worked solution"));
    assert_eq!(desk.notebook("Ada-Byron-1").heaps("move"), ada.heaps("move"));

    desk.write("in/a.ipynb", ada.solved().bytes());
    let rows = desk.grade("in --assigned work");
    assert_eq!(
        outline(&rows[..1], &["status", "notes"]),
        "marked its ticket gives solutions, and the sheet no help"
    );
}

#[test]
fn a_folder_takes_no_other_sheet_and_no_solutions() {
    let desk = graded();
    let (key, marks) = (desk.read("work/teacher/key.html"), desk.read("marks/marks.csv"));
    desk.run("assign sheet.toml --out work").failed_with("nothing was written");
    desk.change("sheet.toml", "0..3", "0..4");
    desk.assign("name\nEmmy\n").failed_with("nothing was written");
    desk.try_grade("in --replace").failed_with("marks for other questions");
    assert_eq!((desk.read("work/teacher/key.html"), desk.read("marks/marks.csv")), (key, marks));
}

#[test]
fn a_promise_of_both_outcomes_is_kept_or_refused() {
    let desk = Desk::new();
    desk.change("sheet.toml", "nim[1..7, 4..15, 8..15]", "nim[1..3, 4..7]");
    desk.assign(TWO).failed_with("N and P cannot come equally often");
    assert!(!desk.path("work").exists());
}

#[test]
fn the_teachers_points_survive_and_reach_everything() {
    let desk = graded();
    assert_eq!(
        outline(&desk.rows("marks/review.csv")[..3], &["to do", "question"]),
        "give points mirror|give points mirror| winner"
    );
    desk.decide("Ada Byron", "mirror", "3,5", "- Why does play end?");
    desk.type_into("marks/marks.csv", |row| row["id"] == "2", &[("mirror", "1"), ("move", "0")]);
    assert_says(desk.try_grade("in").succeeded(), "Ada Byron (1) 5 → 8.5; Alan Turing (2) 5 → 4");
    desk.change("sheet.toml", "nim[5..15, 5..15, 16..31]", "Nim [5 .. 15,5..15,  16..31]");
    desk.change("sheet.toml", "points = 2", "points = 3");
    for _ in 0..2 {
        assert_eq!(
            outline(&desk.grade("in"), &["total", "out of", "move", "mirror", "notes"]),
            "9.5 11 3 3.5 |4 11 0 1 "
        );
    }
    assert_eq!(outline(&desk.rows("marks/gradebook.csv"), &["Homework 3"]), "9.5|4");
    assert_says(desk.read("marks/summary.html"), "The median is 6.75 of 11 points.");
    assert_says(desk.read("marks/summary.html"), "2.25 of 5");
    for shown in ["9.5 of 11 points", "3.5 of 5 points", ">- Why does play end?"] {
        assert_says(desk.read("marks/feedback/Ada-Byron-1.html"), shown);
    }

    let first = desk.read("in/a.ipynb");
    desk.change("in/a.ipynb", "Copy.", "Copy, and play ends.");
    assert_says(desk.try_grade("in").succeeded(), "kept but not counted: Ada Byron, mirror");
    assert_eq!(desk.rows("marks/marks.csv")[0]["mirror"], "to read");
    desk.write("in/a.ipynb", first);
    assert_eq!(desk.grade("in")[0]["mirror"], "3.5");
}

#[test]
fn a_slip_in_the_teachers_points_stops_the_run() {
    let desk = graded();
    for (points, cause) in
        [("6", "which is worth 5"), ("good", "not a number of points"), ("-1", "not a number")]
    {
        desk.decide("Ada Byron", "mirror", points, "");
        desk.try_grade("in").failed_with(cause);
    }
    desk.decide("Ada Byron", "mirror", "2", "");
    desk.type_into("marks/marks.csv", |row| row["id"] == "1", &[("mirror", "3")]);
    desk.try_grade("in").failed_with("make them agree");
}

#[test]
fn earlier_marks_are_dropped_only_on_request() {
    let desk = graded();
    fs::remove_file(desk.path("in/b.ipynb")).unwrap();
    desk.try_grade("in").failed_with("nothing was written: Alan Turing (2)");
    assert_says(
        desk.try_grade("in --replace").succeeded(),
        "to be removed: feedback/Alan-Turing-2.html",
    );
    assert_says(crate::read(&files(desk.path("marks/earlier"), "csv")[0]), "b.ipynb");
    desk.write("marks/marks.csv", "my own table");
    desk.grade("in");
    assert_eq!(desk.read("marks/marks.csv").lines().count(), 3);
    assert!(
        files(desk.path("marks"), "csv").iter().any(|path| crate::read(path) == "my own table")
    );
}

#[test]
fn a_run_that_stops_halfway_leaves_no_file_that_looks_edited() {
    let desk = graded();
    let obstacle = desk.path("marks/feedback/Alan-Turing-2.html");
    fs::remove_file(&obstacle).and_then(|()| fs::create_dir(&obstacle)).unwrap();
    desk.change("sheet.toml", "points = 2", "points = 3");
    desk.try_grade("in").failed_with("Alan-Turing-2.html");
    fs::remove_dir(obstacle).unwrap();
    desk.change("sheet.toml", "points = 3", "points = 4");
    assert!(!desk.try_grade("in").succeeded().contains("had been changed"));
    assert_eq!(files(desk.path("marks/feedback"), "html").len(), 2);
}

#[test]
fn a_replacement_that_stops_halfway_leaves_no_notebook_that_looks_forged() {
    let desk = Desk::with(TWO);
    let assign = || desk.run("assign sheet.toml --roster roster.csv --out work --replace");
    let first = desk.read("work/Ada-Byron-1.ipynb");
    // No system allows so long a name, so the run stops at the second notebook.
    let long = "x".repeat(300);
    desk.change("work/teacher/assigned.json", "Alan-Turing-2", &long);
    fs::remove_file(desk.path("work/Alan-Turing-2.ipynb")).unwrap();
    desk.change("sheet.toml", "points = 2", "points = 3");
    assign().failed_with("Could not write");
    desk.change("work/teacher/assigned.json", &long, "Alan-Turing-2");
    assert_ne!(desk.read("work/Ada-Byron-1.ipynb"), first);

    desk.write("in/a.ipynb", desk.notebook("Ada-Byron-1").solved().bytes());
    assert_eq!(desk.grade("in --assigned work")[0]["status"], "marked");
    desk.change("sheet.toml", "points = 3", "points = 2");
    assign().succeeded();
    assert_eq!(desk.read("work/Ada-Byron-1.ipynb"), first);
}

#[test]
fn after_a_run_that_stops_at_the_table_no_number_in_it_is_taken_for_the_teachers() {
    let desk = graded();
    desk.change("marks/marks.csv", "Ada Byron", "Ada");
    let table = desk.read("marks/marks.csv");
    desk.grade("in");
    // The same edit is set aside under the same name, where a folder now stops the run.
    let is_kept = |path: &std::path::PathBuf| path.to_string_lossy().contains("marks.edited");
    let obstacle = files(desk.path("marks"), "csv").into_iter().find(is_kept).unwrap();
    fs::remove_file(&obstacle).and_then(|()| fs::create_dir(&obstacle)).unwrap();
    desk.write("marks/marks.csv", table);
    desk.try_grade("in").failed_with("Could not write");
    fs::remove_dir(obstacle).unwrap();
    desk.type_into("marks/marks.csv", |_| true, &[("move", "1")]);
    assert_says(desk.try_grade("in").succeeded(), "marks.csv had been changed");
    assert_eq!(desk.rows("marks/marks.csv")[0]["move"], "2");
}

#[test]
fn the_homework_page_comes_with_an_engine_and_is_no_submission() {
    let desk = Desk::with(TWO);
    assert_says(
        desk.assign(TWO).succeeded(),
        "the page for answering in a browser was not written",
    );
    desk.write("engine.wasm", "\0asm");
    desk.write("work/homework.html", "My own notes");
    let assign = |engine: &str| {
        let mut assign = command(&[&"assign", &"sheet.toml", &"--roster", &"roster.csv"]);
        run(assign.args(["--out", "work"]).current_dir(desk.path("")).env("NIMLAB_ENGINE", engine))
    };
    assert_says(assign("engine.wasm").succeeded(), "homework.html had been changed");
    let page = desk.read("work/homework.html");
    assert!(!page.contains("Byron") && page.contains("data-engine"));
    assert_says(assign("engine.wasm").succeeded(), "0 written, 2 already there");
    assert_says(assign("missing.wasm").succeeded(), "is left as it was");
    assert_eq!(
        (desk.read("work/homework.html"), files(desk.path("work"), "html").len()),
        (page.clone(), 2)
    );

    desk.write(
        "in/Ada Byron/a.ipynb",
        desk.notebook("Ada-Byron-1").answered("table", "0 1").bytes(),
    );
    let alone = desk.grade("in");
    desk.write("in/Ada Byron/homework.html", page);
    assert_eq!(desk.grade("in"), alone);
}
