//! LaTeX that compiles with the command that it names, and overruns nothing.

use std::fs;
use std::process::Command;

use itertools::Itertools;
use nimlab::prelude::*;
use nimlab::worksheet::{Paper, Sheet, Student};

use crate::assert_says;
use crate::rendering::HOSTILE;

/// The text of each page. It fails on an overfull box or a missing letter.
#[track_caller]
fn compile(engine: &str, source: &str) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.tex"), source).unwrap();
    let run = |program: &str, arguments: [&str; 3]| {
        let output = Command::new(program).args(arguments).current_dir(&folder).output().unwrap();
        let said = String::from_utf8_lossy(&output.stdout).into_owned();
        assert!(output.status.success(), "{}", said.lines().tail(30).join("\n"));
        said
    };
    run(engine, ["-halt-on-error", "-interaction=nonstopmode", "a.tex"]);
    let log = String::from_utf8_lossy(&fs::read(folder.path().join("a.log")).unwrap()).into_owned();
    let is_fault = |line: &&str| line.starts_with("Overfull") || line.contains("Missing character");
    assert_eq!(log.lines().filter(is_fault).collect_vec(), [""; 0]);
    run("pdftotext", ["-layout", "a.pdf", "-"])
        .split_terminator('\u{c}')
        .map(String::from)
        .collect()
}

/// Compiles a saved file with the command on its first line.
#[track_caller]
fn compile_file(document: &Document, engine: &str) -> Vec<String> {
    let source = document.file_content("a.tex".as_ref()).unwrap();
    assert_eq!(source.lines().next().unwrap(), format!("% Compile with {engine}."));
    compile(engine, &source)
}

fn everything() -> Document {
    let g = game(&format!("graph(\"{HOSTILE}\">b_c)[\"{HOSTILE}\"] + {{*1, *2}}"));
    let huge = game("nim[123456789012345678901234567890123456789012345678901234567890, 2024]");
    show![
        addition_table(0..=39),
        addition_table(0..=7).why(3, 5),
        multiplication_table(0..=15).inverses(),
        multiplication_table(0..=7).why(2, 4),
        primitive_nimbers(20),
        nim([29, 21, 11]).bouton_proof(),
        nim([1, 4, 5]).bouton_proof(),
        huge.bouton_proof(),
        huge.effort(),
        game("nim[ω^2, ω·3 + 1]").bouton_proof(),
        nim([40, 30]).moves(),
        side_by_side![nim_sum([3, 4, 6]), cancel_blocks([1000, 77])],
        kayles().plot(0..=100),
        wythoff(9, 9).plot(),
        kayles().period(),
        game("euclid[25, 7]").explain(),
        kayles().values(96),
        g,
        g.graph(),
        g.explain(),
        g.play(),
        chomp([3, 2]),
        king(2, 2).explain(),
        star(1).compare(star(2)),
    ]
}

fn pasted(class: &str, packages: &str, fragment: &str) -> String {
    format!("\\documentclass{class}{packages}\\begin{{document}}\n{fragment}\n\\end{{document}}")
}

#[test]
#[ignore = "needs LaTeX"]
fn a_fragment_fits_the_width_that_it_is_pasted_into() {
    let fragment = everything().latex();
    let packages = r"\usepackage[table]{xcolor}\usepackage{tikz}";
    for class in ["[11pt]{article}", "[twocolumn]{article}"] {
        let pages = compile("pdflatex", &pasted(class, packages, &fragment));
        assert_says(pages.concat(), "take 40 from the first heap");
    }
}

#[test]
#[ignore = "needs LaTeX"]
fn a_proof_has_a_beamer_frame_for_each_step() {
    let deck = |frames: &str| pasted("[xcolor=table]{beamer}", r"\usepackage{tikz}", frames);
    let pages = compile("pdflatex", &deck(&nim([29, 21, 11]).bouton_proof().beamer()));
    assert_eq!(pages.len(), 7);
    (1..=7).for_each(|step| assert_says(&pages[step - 1], &format!("Step {step} of 7")));
    assert_says(&pages[3], "works: 11");
    compile("pdflatex", &deck(&everything().beamer()));
}

fn papers(sheet: &str, names: &[&str]) -> Vec<Paper> {
    let sheet: Sheet = sheet.parse().unwrap();
    let student =
        |name: &str| Student { name: name.into(), label: "4711".into(), key: name.into() };
    names.iter().map(|name| sheet.paper(Some(&student(name))).unwrap()).collect()
}

#[test]
#[ignore = "needs LaTeX"]
fn each_sheets_handout_and_key_compile_and_name_the_student_on_every_page() {
    let sheets = fs::read_dir("notebooks/worksheets").unwrap().map(|entry| entry.unwrap().path());
    let sheets = sheets.filter(|path| path.extension().unwrap() == "toml").sorted();
    let (mut handouts, mut keys) = (Vec::new(), Vec::new());
    for path in sheets.chain(["tests/data/every-game.toml".into()]) {
        let papers = papers(&fs::read_to_string(path).unwrap(), &["Jiří Dvořák"]);
        handouts.extend(papers.iter().cloned());
        keys.push(Paper::keys(&papers).unwrap());
    }
    let pages = compile_file(&Paper::handouts(&handouts), "pdflatex");
    assert!(pages.len() > handouts.len());
    pages.iter().for_each(|page| assert_says(page.trim_start().lines().take(3).join(""), "Dvo"));
    compile_file(&show![keys], "pdflatex");
}

#[test]
#[ignore = "needs LaTeX"]
fn any_roster_compiles_and_no_letter_of_a_name_is_lost() {
    let sheet = include_str!("../data/homework.toml");
    let names = [
        "Анна Петрова",
        "Nguyễn Thị Ánh",
        "Σοφία",
        "محمد علي",
        "李明",
        "O'Neil & \\Co_%",
        "\u{10450}",
    ];
    let handouts = Paper::handouts(&papers(sheet, &names));
    let text = compile_file(&handouts, "lualatex").concat();
    // No font in the list has the last letter, which is Shavian.
    ["Анна Петрова", "Nguyễn Thị Ánh", "Σοφία", "Neil & \\Co_%", "[U+10450]"]
        .iter()
        .for_each(|name| assert_says(&text, name));
    assert!(text.contains('李') || text.contains("[U+674E]"));
    let with_pdflatex = compile("pdflatex", &handouts.file_content("a.tex".as_ref()).unwrap());
    assert_says(with_pdflatex.concat(), "[U+0410]");
}

#[test]
fn a_key_lays_a_table_out_as_a_table() {
    let sheet = "title = 'T'\n[[question]]\nkind = 'table'\nrange = '0..7'";
    let key = Paper::keys(&papers(sheet, &["Ada"])).unwrap().to_string();
    let digits = |line: &str| line.chars().filter(char::is_ascii_digit).collect::<String>();
    for a in 0..8 {
        let row = format!("{a}{}", (0..8).map(|b| a ^ b).join(""));
        assert!(key.lines().any(|line| digits(line) == row), "{key}");
    }
}
