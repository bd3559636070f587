use std::fs;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use itertools::Itertools;
use serde_json::json;
use unicode_normalization::UnicodeNormalization;

use super::{Desk, PNG, Work, outline};
use crate::{assert_says, code_cell, read, read_json};

const TWO: &str = "name,id\nAda Byron,1\nAlan Turing,2\n";

#[test]
fn a_class_of_200_goes_from_roster_to_marks() {
    let desk = Desk::with(&format!(
        "name,id\n{}",
        (0..200).map(|n| format!("Student {n},s{n}")).join("\n")
    ));
    desk.write("other.toml", desk.read("sheet.toml").replace("0..3", "0..4"));
    desk.run("assign other.toml --roster roster.csv --out other").succeeded();
    for n in 1..200 {
        let stem = format!("Student-{n}-s{n}");
        let work = desk.notebook(&stem).solved().answered("mirror", "Copy <b>every</b> \"move\".");
        let bytes = match n {
            1 => work.bytes()[..4000].into(),
            2 => work
                .edited(|cells| cells.retain(|cell| !cell.to_string().contains("answer(\\\"move")))
                .bytes(),
            3 => work
                .edited(|cells| cells.push(code_cell("sheet.answer(\"value\", \"99\")")))
                .bytes(),
            4 => work
                .edited(|cells| {
                    cells.push(code_cell(
                        "std::fs::write(\"ran\", \"\"); sheet.answer(\"table\", \"banana\")",
                    ))
                })
                .bytes(),
            5 => desk.read(&format!("other/{stem}.ipynb")).into(),
            150.. => {
                let outputs =
                    json!([{ "output_type": "stream", "name": "stdout", "text": "Right." }]);
                work.answered("value", "0").edited(|cells| cells[5]["outputs"] = outputs).bytes()
            }
            _ => work.bytes(),
        };
        desk.write(&format!("in/{stem}.ipynb"), bytes);
    }
    desk.write("in/.ipynb_checkpoints/old.ipynb", desk.notebook("Student-0-s0").solved().bytes());
    desk.write("in/empty.ipynb", "");

    let rows = desk.grade("in");
    assert_eq!(
        outline(&rows[..6], &["id", "status", "total", "undecided", "table"]),
        "s0 missing   |s1 damaged   |s2 marked 3 5 1|s3 marked 4 5 1|s4 marked 4 6 unreadable|s5 other version   "
    );
    assert_eq!(
        outline(&rows[6..], &["id", "status", "total", "mirror"]),
        (6..200).map(|n| format!("s{n} marked {} to read", if n >= 150 { 4 } else { 5 })).join("|")
            + "| damaged  "
    );
    for (row, note) in
        [(2, "the cell for move is missing"), (3, "several answers"), (4, "could not be read")]
    {
        assert_says(&rows[row]["notes"], note);
    }
    assert!(rows[6..200].iter().all(|row| row["notes"].is_empty()) && !desk.path("ran").exists());
    assert_says(
        desk.read("marks/feedback/Student-2-s2.html"),
        "Copy &lt;b&gt;every&lt;/b&gt; \"move\".",
    );
    assert_says(
        desk.read("marks/summary.html").split("mex in place of the sum").nth(1).unwrap(),
        ">50<",
    );
}

#[test]
fn nothing_that_a_student_wrote_is_dropped() {
    let desk = Desk::with("name\nAda\n");
    let blank = desk.notebook("Ada");
    let (value, proof, end) =
        (blank.gap("value"), blank.gap("mirror"), blank.place("progress()") + 1);
    let added = |place, text: &str| blank.clone().with_cell(place, text);
    let appended =
        |place, text: &str| blank.clone().retyped(place, |source| format!("{source}{text}"));
    let cases = [
        (added(proof + 1, "## Proof\nMy words"), "0"),
        (added(proof + 1, "My words are on this sheet. worksheet("), "0"),
        (added(0, "My words"), "to read"),
        (added(end, "My words"), "to read"),
        (added(value + 1, "My words"), "to read"),
        (appended(0, " My words"), "to read"),
        (appended(1, "\n// My words"), "to read"),
        (appended(value - 1, "\n\nMy words"), "to read"),
        (appended(value, " // My words"), "to read"),
        (appended(proof - 1, " My words"), "0"),
        (appended(proof, "\n/* My words */"), "0"),
        (
            blank.clone().retyped(value, |source| source.replace("r\"\"", "r\"\" /* My words */")),
            "to read",
        ),
        (
            blank
                .clone()
                .retyped(value, |source| source.replace("\"value\", r\"\"", "\"My words\", r\"\"")),
            "to read",
        ),
    ];
    for (work, mark) in cases {
        desk.write("in/a.ipynb", work.bytes());
        let rows = desk.grade("in");
        assert_eq!(
            outline(&rows, &["status", "value", "mirror"]),
            format!("marked {mark} to read")
        );
        assert_says(
            &rows[0]["notes"],
            if work.0.to_string().contains("answer(\\\"My") { "does not have" } else { "outside" },
        );
        ["feedback/Ada", "review"]
            .iter()
            .for_each(|page| assert_says(desk.read(&format!("marks/{page}.html")), "My words"));
    }

    desk.write("beside/Ada/scan.PNG", STANDARD.decode(PNG).unwrap());
    desk.write("beside/Ada/a.ipynb", blank.bytes());
    desk.write("pasted/a.ipynb", blank.clone().with_photograph(proof + 1).bytes());
    desk.write(
        "inline/a.ipynb",
        added(end, &format!("![scan](data:image/png;base64,{PNG})")).bytes(),
    );
    for folder in ["beside", "pasted", "inline"] {
        assert_eq!(desk.grade(folder)[0]["mirror"], "to read");
        assert_says(
            desk.read("marks/feedback/Ada.html"),
            &format!("src=\"data:image/png;base64,{PNG}\""),
        );
    }
}

#[test]
fn a_students_formulas_are_typeset_and_their_lines_are_not_indented() {
    let desk = Desk::with("name\nAda\n");
    let proof = "\n    First, *3 + *5 costs $5 or $6.\n    Then $x \\oplus x$ and $\\text{<script>} \\operatorname{<img>}$, $\\char ⊕$ <img.\n      A case: $\\def\\a{\\a}\\a$\n    ";
    desk.write("in/a.ipynb", desk.notebook("Ada").answered("mirror", proof).bytes());
    desk.grade("in");
    let page = desk.read("marks/feedback/Ada.html");
    for shown in [">First, *3 + *5 costs $5 or $6.\nThen <span", "<mo>⊕</mo>", "\n  A case: $\\def"]
    {
        assert_says(&page, shown);
    }
    assert!(!page.contains("<script") && !page.contains("<img"), "{page}");
}

#[test]
fn an_untouched_notebook_is_no_submission() {
    let desk = Desk::with(TWO);
    desk.write("work/renamed.ipynb", desk.notebook("Ada-Byron-1").solved().bytes());
    for options in ["", " --roster roster.csv"] {
        assert_says(
            desk.run(&format!("grade sheet.toml work --out work/marks{options}")).succeeded(),
            "1 marked, 1 not",
        );
        assert_eq!(
            outline(&desk.rows("work/marks/marks.csv"), &["id", "status", "total", "notes"]),
            "1 marked 5 |2 missing  untouched: Alan-Turing-2.ipynb"
        );
    }
    desk.zip("none.zip", &[("notes.txt".into(), 1, Vec::new())]);
    desk.try_grade("none.zip").failed_with("There is no notebook in none.zip");
    desk.write("notes.rar", "Rar!");
    desk.try_grade("notes.rar").failed_with("neither a folder nor a zip");
}

#[test]
fn the_latest_version_counts_and_a_doubtful_order_is_not_guessed() {
    let desk = Desk::with(TWO);
    let right = desk.notebook("Ada-Byron-1").solved();
    let (wrong, empty) =
        (right.clone().answered("value", "99"), right.clone().answered("value", ""));
    for (names, days, later, mark) in [
        (["z.ipynb", "a.ipynb"], [1, 2], &right, "1"),
        (["hw.ipynb", "hw-1.ipynb"], [1, 1], &right, "1"),
        (["hw.ipynb", "final.ipynb"], [1, 1], &right, "to check"),
        (["hw (2).ipynb", "hw (1).ipynb"], [1, 2], &right, "to check"),
    ] {
        desk.zip(
            "in.zip",
            &[(names[0].into(), days[0], wrong.bytes()), (names[1].into(), days[1], later.bytes())],
        );
        assert_eq!(
            outline(&desk.grade("in.zip"), &["file", "value"]),
            format!("{} {mark}| ", names[1])
        );
        assert_says(desk.read("marks/feedback/Ada-Byron-1.html"), ">99<");
    }
    desk.zip(
        "in.zip",
        &[("a.ipynb".into(), 1, right.bytes()), ("b.ipynb".into(), 2, empty.bytes())],
    );
    assert_eq!(desk.grade("in.zip")[0]["value"], "to check");
    desk.zip(
        "in.zip",
        &[("a.ipynb".into(), 1, right.bytes()), ("Ada Byron.ipynb".into(), 2, "{".into())],
    );
    assert_eq!(desk.grade("in.zip")[0]["status"], "to check");
}

#[test]
fn a_changed_ticket_gets_a_note_and_no_total() {
    let desk = Desk::with(TWO);
    let work = desk.notebook("Ada-Byron-1").solved();
    let alan = |key: &str| json!({ "key": key, "label": "2", "name": "Alan Turing" });
    let with_solutions = |ticket: &mut serde_json::Value| {
        ticket["sheet"] = crate::text(&ticket["sheet"])
            .replace("[assigned]", "[assigned]\nsolutions = true")
            .into()
    };
    let in_first_cell = work.clone().retyped(1, |source| {
        source.replace(&work.ticket(), &work.clone().forged(with_solutions).ticket())
    });
    for (forged, statuses) in [
        (work.clone().forged(|ticket| ticket["student"] = alan("id 1")), "to check|missing"),
        (work.clone().forged(with_solutions), "to check|missing"),
        (in_first_cell, "to check|missing"),
        (
            work.clone().forged(|ticket| ticket["drawn"]["value"] = "nim[1]".into()),
            "to check|missing",
        ),
        (work.clone().forged(|ticket| ticket["student"] = alan("id 2")), "missing|to check"),
    ] {
        desk.write("in/a.ipynb", forged.bytes());
        for options in ["in --replace", "in --replace --assigned work"] {
            let rows = desk.grade(options);
            assert_eq!(outline(&rows, &["status"]), statuses);
            assert_says(outline(&rows, &["notes"]), "changed");
            assert_eq!(outline(&desk.rows("marks/gradebook.csv"), &["Homework 3"]), "|");
        }
    }
}

#[test]
fn what_every_repository_holds_is_nobodys_work() {
    let desk = Desk::with(TWO);
    desk.write("old.toml", desk.read("sheet.toml").replace("0..3", "0..4"));
    desk.run("assign old.toml --roster roster.csv --out old").succeeded();
    for (repository, work) in
        [("hw-x", desk.notebook("Ada-Byron-1").solved()), ("hw-y", desk.notebook("Alan-Turing-2"))]
    {
        desk.write(
            &format!("in/{repository}/README.md"),
            format!("[![Open]({repository})](x)\nGood luck."),
        );
        desk.write(&format!("in/{repository}/hw.ipynb"), work.bytes());
    }
    desk.write(
        "in/hw-x/last week.ipynb",
        Work(read_json(desk.path("old/Ada-Byron-1.ipynb"))).solved().bytes(),
    );
    let rows = desk.grade("in --assigned work");
    assert_eq!(outline(&rows, &["status", "total", "undecided"]), "marked 5 0|missing  ");
    assert_says(&rows[0]["notes"], "last week.ipynb is not marked: It was made from another");
}

#[test]
fn a_notebook_in_anothers_place_waits_for_the_teacher() {
    let desk = Desk::with(TWO);
    let [ada, alan] = ["Ada-Byron-1", "Alan-Turing-2"].map(|stem| desk.notebook(stem).solved());
    desk.write("swapped/Alan Turing_77_assignsubmission_file/Ada-Byron-1.ipynb", ada.bytes());
    desk.write("swapped/byronada_1_55_hw.ipynb", alan.bytes());
    let rows = desk.grade("swapped");
    assert_eq!(outline(&rows, &["status"]), "to check|to check");
    assert_says(&rows[0]["notes"], "lies in the place of Alan Turing");
    assert!(!desk.read("marks/feedback/Ada-Byron-1.html").contains("Alan"));
    desk.decide("Ada Byron", "(total)", "5", "");
    assert_eq!(outline(&desk.grade("swapped"), &["status"]), "marked|to check");
    assert_eq!(outline(&desk.rows("marks/gradebook.csv"), &["Homework 3"]), "5|");

    desk.write("copied/Ada Byron/a.ipynb", ada.clone().answered("value", "99").bytes());
    desk.write("copied/Alan Turing/a (1).ipynb", ada.bytes());
    let rows = desk.grade("copied --replace");
    assert_eq!(outline(&rows, &["status", "total"]), "marked 4|missing ");
    assert_says(&rows[1]["notes"], "holds the notebook of Ada Byron");
}

/// The files must open in every later release.
#[test]
fn a_class_of_format_2_keeps_its_marks_and_the_teachers() {
    let desk = Desk::new();
    desk.write("roster.csv", "name,id\nAda Byron,1\n");
    desk.write("in/a.ipynb", read("tests/data/format-2.ipynb"));
    desk.write("work/teacher/assigned.json", read("tests/data/assigned.json"));
    desk.write("marks/review.csv", read("tests/data/review.csv"));
    let columns = ["status", "total", "winner", "value", "move", "table", "mirror", "notes"];
    assert_eq!(outline(&desk.grade("in --assigned work"), &columns), "marked 6 1 1 2 0 2.5 ");
}

/// The files were written by release 0.1.0, and must open in every later one.
#[test]
fn a_class_of_format_1_keeps_its_marks_and_can_be_extended() {
    let desk = Desk::new();
    desk.write("work/Ada.ipynb", read("tests/data/format-1.ipynb"));
    // That release took only the column `Name` from this roster.
    let said =
        desk.assign("Name;Vorname;Matrikelnummer\nAda;Augusta;7\nTuring;Alan;8\n").succeeded();
    assert_says(said, "1 written, 1 already there");
    let columns = ["name", "status", "total", "winner", "value", "move", "table", "mirror"];
    assert_eq!(outline(&desk.grade("work")[..1], &columns), "Augusta Ada marked 5 1 1 2 1 to read");

    let forged = Work(read_json("tests/data/format-1.ipynb")).forged(|ticket| {
        ticket["student"] = json!({ "key": "id 8", "label": "8", "name": "Alan Turing" })
    });
    desk.write("in/a.ipynb", forged.bytes());
    assert_says(&desk.grade("in --replace")[1]["notes"], "name different students");

    let desk = Desk::new();
    fs::copy("tests/data/every-game.toml", desk.path("sheet.toml")).unwrap();
    desk.write("work/Ada-1.ipynb", read("tests/data/format-1-every-game.ipynb"));
    assert_says(desk.assign("name,id\nBen,2\n").succeeded(), "1 written, 1 already there");
    assert_says(desk.read("work/teacher/key.html"), "Who wins nim[389, 947, 842]?");
    desk.try_grade("work/Ada-1.ipynb").succeeded();
    assert_says(&desk.rows("marks/marks.csv")[1]["notes"], "untouched");
}

#[test]
fn accents_count_the_same_however_they_are_saved() {
    let forms: [fn(&str) -> String; 2] = [|text| text.nfc().collect(), |text| text.nfd().collect()];
    let sheet = "title = 'Úkol'\nintro = \"Kdo nemůže, prohrál.\\n\\nŘekni 왜, když a ≠ b.\"\n[[question]]\n\
        id = 'úloha'\nkind = 'choice'\ntext = 'Кто выиграет? Ещё раз.'\n\
        choices = ['První', 'Druhý']\nanswer = 'Druhý'\n";
    for (teacher, student) in forms.into_iter().cartesian_product(forms) {
        let desk = Desk::new();
        desk.write("sheet.toml", teacher(sheet));
        desk.assign("name,id\nJiří,1\n").succeeded();
        let work = desk.notebook("Jiří-1").answered(&teacher("úloha"), "Druhý");
        desk.write("in/1.ipynb", student(&work.0.to_string()));
        let row = &desk.grade("in")[0];
        assert_eq!([&row["total"], &row["notes"]], ["1", ""]);
    }
}
