//! The real kernel.

mod script;
mod slips;
mod stop;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use itertools::Itertools;
use serde_json::json;

use crate::{
    assert_says, cells, code_cell, folder, nimlab, read, read_json, run, text, write_notebook,
};

/// The set-up's folder, once it is complete.
fn home() -> PathBuf {
    static HOME: LazyLock<PathBuf> = LazyLock::new(set_up);
    HOME.clone()
}

fn set_up() -> PathBuf {
    let folder = folder();
    write_notebook(&folder.path().join("empty.ipynb"), Vec::new());
    nimlab(&[&"run", &folder.path().join("empty.ipynb")]).succeeded();
    nimlab(&[&"doctor"])
        .out
        .lines()
        .next()
        .unwrap()
        .trim_start_matches("The set-up lives in ")
        .trim_end_matches('.')
        .into()
}

fn python(home: &Path) -> Command {
    let mut python = Command::new(home.join(if cfg!(windows) {
        "nimlab-python/Scripts/python"
    } else {
        "nimlab-python/bin/python"
    }));
    python.env("JUPYTER_PREFER_ENV_PATH", "1");
    python
}

/// One request to the kernel, with the status and the words that must come back.
#[derive(Clone, Copy)]
struct Step<'a> {
    /// One of those in `session.py`, and what it waits for.
    action: (&'a str, &'a str),
    code: &'a str,
    status: &'a str,
    words: &'a str,
}

const fn gives<'a>(code: &'a str, words: &'a str) -> Step<'a> {
    Step { action: ("run", ""), code, status: "ok", words }
}

const fn fails<'a>(code: &'a str, words: &'a str) -> Step<'a> {
    Step { status: "error", ..gives(code, words) }
}

impl<'a> Step<'a> {
    fn by(self, action: &'a str, cue: &'a str) -> Self {
        Self { action: (action, cue), ..self }
    }
}

/// Plays the steps to one kernel, and returns the status of each and what it showed.
fn answers(mut python: Command, folder: &Path, steps: &[Step]) -> Vec<(String, String)> {
    let script = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    let requests = steps.iter().map(|step| [step.action.0, step.code, step.action.1]).collect_vec();
    fs::write(&script, json!(requests).to_string()).unwrap();
    run(python.args(["-c", include_str!("session.py")]).arg(&script).current_dir(folder))
        .succeeded();
    let answers = read_json(&script);
    let answers = answers.as_array().unwrap().iter();
    answers.map(|answer| (text(&answer["status"]), text(&answer["shown"]))).collect()
}

/// As [`answers`], which must be the expected ones.
fn converse(python: Command, folder: &Path, steps: &[Step]) -> Vec<String> {
    let answers = answers(python, folder, steps);
    let answers =
        steps.iter().zip(&answers).map(|(step, (status, shown))| (step, &**status, &**shown));
    let wrong = answers.clone().filter(|(step, status, shown)| {
        *status != step.status
            || !shown.contains(step.words)
            || (step.words.is_empty() && !shown.is_empty())
    });
    let wrong = wrong
        .map(|(step, status, shown)| {
            format!(
                "{}\n  expected {} “{}”, got {status}: {shown:.600}\n",
                step.code, step.status, step.words
            )
        })
        .join("");
    assert!(wrong.is_empty(), "{wrong}");
    answers.map(|(_, _, shown)| shown.into()).collect()
}

/// On nimlab's own kernel, in an empty folder.
fn play(steps: &[Step]) -> Vec<String> {
    converse(python(&home()), folder().path(), steps)
}

const ACROSS_CELLS: [Step; 6] = [
    gives("use nimlab::prelude::*;", ""),
    gives(
        "let g = game(\"nim[3, 5] + {kayles[2]}\"); let own = heap_game(|n| [n - 2, n - 3]); let pair = game_from((1, 2), |&(x, y)| (0..y).map(move |b| (x, b)));",
        "",
    ),
    gives("let mut seen: std::collections::HashSet<Game> = [g].into();", ""),
    gives("seen.contains(&game(\"*3 + *5 + {octal(0.77)[2]}\"))", "true"),
    gives("(g + g + own.heap(8) + pair).value()", "*3"),
    gives("show![\"EVCXR_END_CONTENT\", g, \"and more\"]", "and more"),
];

#[test]
fn games_persist_and_failures_are_errors_of_one_sentence() {
    let failures = [
        fails("game(\"kyles[5]\")", "Stopped: “kyles”"),
        fails(
            "heap_game(|n| [1 / (n - n)]).heap(4).value()",
            "Stopped: Your rule failed at the position 4",
        ),
        fails("addition_table(7..=0)", "Stopped: The range of a table is empty"),
        fails("let g = g.after(\"9 -> 1\");", "Stopped: "),
        fails("let mut seen = [seen.len(), \"x\".parse()?];", "Stopped: invalid digit"),
        gives("seen.insert(g + g); (g.value(), seen.len())", "(*6, 2)"),
        gives("game_from(1, |&n| [1 / (n - n)]).try_value().is_err()", "true"),
        Step { status: "aborted", ..gives("star(1)", "") }.by("behind", "game(\"\")"),
        gives(":clear", ""),
        gives("nim([1]).value()", "*1"),
        gives("let g = star(2);", ""),
        gives(r#"include_str!("lib.rs").contains(concat!("Variables", "::none()"))"#, "true"),
        fails(":clear\ng", "cannot find value `g`"),
        fails(":quit", "The kernel had to start afresh"),
        gives("star(2).value()", "*2"),
    ];
    let answers = play(&[&ACROSS_CELLS[..], &failures].concat());
    let mut stops = answers.iter().filter(|answer| answer.contains("Stopped"));
    assert!(stops.all(|answer| answer.lines().count() == 1), "{answers:?}");
}

#[test]
fn all_that_a_cell_prints_arrives_with_that_cell() {
    let numbers = (0..3000).map(|number| format!("{number}\n")).join("");
    let answers = play(&[
        gives("print!(\"hi\");", "hi"),
        gives("eprint!(\"a remark\");", "a remark"),
        gives("print!(\"{} is \", star(1)); star(1).value()", "*1 is *1"),
        gives("use std::io::Write; write!(std::io::stdout(), \"raw\")?; std::io::stdout().flush()?;", "raw"),
        gives("for n in 0..3000 { eprintln!(\"{n}\"); }", &numbers),
        gives("let quiet = 1;", ""),
        fails("loop { println!(\"{}\", \"\\n\".repeat(200_000)); }", "at most 100,000 lines"),
        gives("println!(\"EVCXR_BEGIN_CONTENT text/plain\"); print!(\"a\"); println!(\"b\\nEVCXR_END_CONTENT\");", "ab"),
        gives("println!(\"EVCXR_INPUT_REQUEST:Name?\"); let mut name = String::new(); std::io::stdin().read_line(&mut name)?; name", "Bouton").by("type", "Bouton"),
    ]);
    assert_eq!(answers[0], "hi");
}

#[cfg(target_os = "linux")]
#[test]
fn memory_and_disk_stay_in_proportion() {
    const MEASURES: &str = r#"
        fn megabytes(field: &str) -> u64 {
            let status = std::fs::read_to_string("/proc/self/status").unwrap();
            let line = status.lines().find(|line| line.starts_with(field)).unwrap();
            line.split_whitespace().nth(1).unwrap().parse::<u64>().unwrap() / 1024
        }
        fn compiled_cells() -> usize {
            let folder = std::env::var("EVCXR_TMPDIR").unwrap() + "/target";
            let files = std::fs::read_dir(folder).unwrap().flatten();
            files.filter(|file| file.path().extension().is_some_and(|own| own == "so")).count()
        }"#;
    play(&[
        gives(MEASURES, ""),
        gives(
            "nim(vec![1; 9_999]).winning_moves().iter().filter(|g| !g.is_misere()).count()",
            "9999",
        ),
        gives("megabytes(\"VmHWM\") < 100", "true"),
        fails(
            "game_from(vec![vec![0u8]], |rows| [[rows.clone(), vec![vec![1]]].concat()]).value()",
            "1 GB of memory",
        ),
        gives("(megabytes(\"VmHWM\") < 1100, megabytes(\"VmRSS\") < 100)", "(true, true)"),
        gives("compiled_cells()", "1"),
    ]);
}

#[test]
fn completion_help_standard_types_and_other_crates_work() {
    let (home, folder) = (home(), folder());
    fs::create_dir_all(folder.path().join("extra/src")).unwrap();
    fs::write(
        folder.path().join("extra/Cargo.toml"),
        "[package]\nname = 'extra'\nedition = '2024'",
    )
    .unwrap();
    fs::write(folder.path().join("extra/src/lib.rs"), "pub fn five() -> u64 { 5 }").unwrap();
    let script = [
        gives("nim([1]).bout", "bouton_proof()").by("complete", ""),
        gives("addition_table", "built by the mex rule").by("help", ""),
        gives(
            "let v = vec![1u8]; let mut m = std::collections::HashMap::new(); m.insert(1u8, format!(\"a\"));",
            "",
        ),
        gives(
            "let x = m.get(&1).cloned(); let s: std::collections::HashSet<_> = m.keys().copied().collect();",
            "",
        ),
        gives(
            "let now = std::time::Instant::now(); let kind = std::fs::metadata(\".\").unwrap().file_type();",
            "",
        ),
        gives(
            "let sum = star(1) + star(2); let wins = sum.winning_moves().iter().collect::<Vec<_>>();",
            "",
        ),
        gives("(v, x, s, wins, kind.is_dir())", "([1], Some(\"a\"), {1}, [*1 + *1], true)"),
        gives("m.ent", "entry(").by("complete", ""),
        gives("std::mem::swap", "Swaps the values").by("help", ""),
        gives("let before = star(3);", ""),
        gives("heap_game(|n| [n * i64::MAX]).heap(2).try_value()", "overflow"),
        gives(":dep extra = { path = \"extra\" }", ""),
        gives("let after = star(extra::five()); (before + after).value()", "*6"),
        fails("let lost = unknown();", "There is no `unknown` here"),
        fails("nim(extra::five(), 2)", "type `nim([extra::five(), 2])`"),
        fails("game(\"\")", "Stopped: No position"),
    ];
    converse(python(&home), folder.path(), &script);
}

#[test]
fn a_killed_kernels_folder_is_reclaimed() {
    let (home, folder) = (home(), tempfile::tempdir().unwrap());
    for _ in 0..2 {
        let mut python = python(&home);
        python.env("TMPDIR", folder.path());
        converse(python, folder.path(), &[gives("star(1)", "*1")]);
    }
    let left = folder.path().read_dir().unwrap().filter(|entry| {
        entry.as_ref().unwrap().file_name().to_string_lossy().starts_with("nimlab-kernel-")
    });
    assert_eq!(left.count(), 1);
}

/// Each cell has its own copy of the library there, which is what makes comparing by structure matter.
#[test]
fn the_library_works_on_a_stock_kernel() {
    let (home, folder) = (home(), folder());
    let dependency = format!(
        ":offline 1\n:opt 0\n:dep nimlab = {{ path = {}, default-features = false }}",
        json!(env!("CARGO_MANIFEST_DIR"))
    );
    fs::write(folder.path().join("init.evcxr"), dependency).unwrap();
    fs::create_dir_all(folder.path().join("kernels/nimlab")).unwrap();
    let arguments =
        json!([home.join("nimlab-evcxr/bin/evcxr_jupyter"), "--control_file", "{connection_file}"]);
    fs::write(
        folder.path().join("kernels/nimlab/kernel.json"),
        json!({ "argv": arguments, "display_name": "", "language": "rust" }).to_string(),
    )
    .unwrap();
    let mut python = python(&home);
    python
        .env("JUPYTER_PATH", folder.path())
        .env("EVCXR_CONFIG_DIR", folder.path())
        .env("RUST_SRC_PATH", home.join("nimlab-std/library"));
    converse(
        python,
        folder.path(),
        &[&ACROSS_CELLS[..], &[gives("game(\"\")", "Stopped: No position")]].concat(),
    );
}

#[test]
fn the_runner_fails_on_every_kind_of_error() {
    let folder = folder();
    let path = folder.path().join("a.ipynb");
    let sources = [
        "eprintln!(\"only a remark?\");",
        "assert_eq!(1, 2);",
        "star(1",
        "\"x\".parse::<u8>()?;",
        "game(\"\")",
    ];
    write_notebook(&path, sources.map(code_cell).to_vec());
    let before = read(&path);
    let ran = nimlab(&[&"run", &"--save", &path]);
    assert_eq!(
        (1..=5).map(|number| ran.err.contains(&format!("cell {number} ("))).collect::<Vec<_>>(),
        [false, true, true, true, true],
        "{}",
        ran.err
    );
    assert_eq!((ran.code, read(&path)), (1, before));

    write_notebook(&path, vec![code_cell("nim([3, 5, 8]).value()")]);
    nimlab(&[&"run", &"--check", &path]).failed_with("out of date");
    nimlab(&[&"run", &"--save", &path]).succeeded();
    assert_says(read(&path), "*14");
    nimlab(&[&"run", &folder.path().join("none.ipynb")]).failed_with("could not be read");
}

#[test]
fn saving_outputs_keeps_an_edit_made_meanwhile() {
    let folder = folder();
    let path = folder.path().join("a.ipynb");
    // The cell plays the editor, and changes its own notebook while that runs.
    let save_after_edit = |word: &str| {
        let edit = format!(
            r#"let text = std::fs::read_to_string("a.ipynb")?; std::fs::write("a.ipynb", text.replace(concat!("old ", "{word}"), "new"))?;"#
        );
        let prose = json!({ "cell_type": "markdown", "metadata": {}, "source": "old prose" });
        write_notebook(&path, vec![prose, code_cell(&edit), code_cell("star(41) // old remark")]);
        (nimlab(&[&"run", &"--save", &path]), read_json(&path))
    };
    let (ran, saved) = save_after_edit("prose");
    ran.succeeded();
    assert_eq!(saved["cells"][0]["source"], "new");
    assert_says(saved["cells"][2]["outputs"].to_string(), "*41");

    let (ran, saved) = save_after_edit("remark");
    ran.failed_with("edited while it ran");
    assert_eq!(saved["cells"][2]["source"], "star(41) // new");
}

#[test]
fn running_a_whole_worksheet_again_keeps_the_tally() {
    let drills = read_json("notebooks/worksheets/drills.ipynb");
    let mut sources = cells(&drills).iter().map(|cell| text(&cell["source"]));
    let opening = sources.find(|source| source.contains("worksheet(\"")).unwrap();
    play(&[
        gives(&opening, "Ready"),
        gives(
            "for answer in 0..9 { if sheet.drill(\"mex\", 1, &answer.to_string()).to_string().contains(\"Right.\") { break; } };",
            "",
        ),
        gives(&opening, "Ready"),
        gives("sheet.progress()", "1 of "),
    ]);
}
