//! The manual's examples. Its Rust blocks run as doc tests.

use std::fs;

use itertools::Itertools;

use crate::{assert_says, command, files, folder, read, run};

fn pages() -> impl Iterator<Item = String> {
    files("docs", "md").into_iter().chain(["README.md".into()]).map(read)
}

fn blocks(page: &str, language: &str) -> Vec<String> {
    page.split("```")
        .skip(1)
        .step_by(2)
        .filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n'))
        .map(String::from)
        .collect()
}

#[test]
fn each_console_example_prints_what_the_page_says() {
    let (folder, homework) = (folder(), read("docs/homework.md"));
    fs::write(folder.path().join("homework.toml"), &blocks(&homework, "toml")[0]).unwrap();
    fs::write(folder.path().join("class.csv"), &blocks(&homework, "csv")[0]).unwrap();
    let examples = pages().flat_map(|page| blocks(&page, "console")).join("");
    assert!(examples.matches("$ nimlab ").count() >= 6);
    for example in examples.split("$ nimlab ").skip(1) {
        let (line, printed) = example.split_once('\n').unwrap();
        let arguments = line.split('"').enumerate().flat_map(|(index, part)| {
            if index % 2 == 1 { vec![part] } else { part.split_whitespace().collect() }
        });
        let said = run(command(&[])
            .args(arguments)
            .current_dir(folder.path())
            .env("NIMLAB_HOME", folder.path().join("none")))
        .succeeded();
        assert_says(said.replace('\\', "/"), printed.trim_end());
    }
}

#[test]
fn each_position_in_the_table_of_notation_is_read() {
    let page = read("docs/library.md");
    let table = page.split("## Notation").nth(1).unwrap().split("\n## ").next().unwrap();
    let examples = table
        .lines()
        .filter_map(|row| row.strip_prefix("| `"))
        .flat_map(|row| row.split(" | ").next().unwrap().split('`').step_by(2));
    let examples = examples.filter(|text| !text.is_empty()).collect_vec();
    assert!(examples.len() > 15);
    examples.into_iter().for_each(|text| drop(text.parse::<nimlab::Game>().unwrap().solve()));
}

#[test]
fn each_link_leads_to_a_file() {
    for path in files("docs", "md").into_iter().chain(["./README.md".into()]) {
        let page = read(&path);
        let targets = page.split("](").skip(1).map(|rest| rest.split([')', '#']).next().unwrap());
        targets
            .filter(|target| !target.starts_with("http"))
            .for_each(|target| assert!(path.with_file_name(target).exists(), "{path:?}: {target}"));
    }
}
