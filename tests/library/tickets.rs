//! What tickets hold. The draws of format 1 must never change: stored answers belong to them.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use itertools::Itertools;
use nimlab::prelude::*;
use nimlab::worksheet::{Paper, Sheet, Status};
use serde_json::{Value, json};

use crate::assert_says;
use crate::sheets::student;

const EVERY_GAME: &str = include_str!("../data/every-game.toml");
/// A student's key, an id, the question and its answer, from the key that release 0.1.0 wrote.
const RELEASED: &str = include_str!("../data/released-draws.tsv");

fn format_1(sheet: &str, key: &str) -> String {
    let student = json!({ "key": key, "label": "", "name": "Ada" });
    let content = json!({ "questions": "", "sheet": sheet, "student": student });
    format!("nimlab-sheet-1:{}", STANDARD.encode(content.to_string()))
}

pub fn edited(ticket: &str, change: impl FnOnce(&mut Value)) -> String {
    let (format, encoded) = ticket.split_once(':').unwrap();
    let mut content = serde_json::from_slice(&STANDARD.decode(encoded).unwrap()).unwrap();
    change(&mut content);
    format!("{format}:{}", STANDARD.encode(content.to_string()))
}

fn one_question(kind: &str, position: &str) -> String {
    format!("title = 't'\n[[question]]\nkind = '{kind}'\nposition = '{position}'")
}

#[test]
fn format_1_draws_what_was_released_for_every_ruleset_and_kind() {
    let rows = RELEASED.lines().map(|row| row.split('\t').collect_tuple::<(_, _, _, _)>().unwrap());
    assert_eq!(rows.clone().count(), 560);
    for (key, rows) in &rows.chunk_by(|row| row.0) {
        let paper = Paper::from_ticket(&format_1(EVERY_GAME, key)).unwrap();
        for (_, id, question, answer) in rows {
            assert_eq!(paper.question(id).unwrap(), question, "{key} {id}");
            assert_eq!(paper.judge(id, answer).unwrap().status(), Status::Right, "{id}: {answer}");
        }
    }
}

#[test]
fn a_new_ticket_holds_its_questions() {
    let sheet: Sheet = EVERY_GAME.parse().unwrap();
    let paper = sheet.paper(Some(&student("id 1"))).unwrap();
    // Another key would draw other numbers, if any were drawn.
    let ticket = edited(&paper.ticket(), |content| content["student"]["key"] = "id 2".into());
    let reopened = Paper::from_ticket(&ticket).unwrap();
    for id in sheet.ids() {
        assert_eq!(reopened.question(id).unwrap(), paper.question(id).unwrap());
    }
    assert_says(paper.question("quoted range").unwrap(), "graph(\"1..3\">b, b>c)[b]");
}

#[test]
fn both_outcomes_come_even_where_one_is_rare() {
    let wythoff_pairs = (1..99).map(|n| {
        let smaller = (n as f64 * (1.0 + 5f64.sqrt()) / 2.0) as u64;
        vec![smaller, smaller + n]
    });
    let wythoff_pairs = wythoff_pairs.collect_vec();
    for (position, range) in [
        ("wythoff[10..99, 10..99]", 10..=99),
        ("nim[100..999, 100..999, 100..999]", 100..=999),
        ("nim[10000..99999, 10000..99999, 10000..99999]", 10_000..=99_999),
    ] {
        let sheet: Sheet = one_question("winner", position).parse().unwrap();
        sheet.check_balance().unwrap();
        let drawn = (0..200).map(|number| {
            let question = sheet.paper(Some(&student(number))).unwrap().question("1").unwrap();
            crate::sheets::heaps_in(&question).into_iter().sorted().collect_vec()
        });
        let lost = drawn.filter(|heaps| {
            assert!(heaps.iter().all(|size| range.contains(size)));
            match heaps[..] {
                [a, b, c] => a ^ b == c,
                _ => wythoff_pairs.contains(heaps),
            }
        });
        let lost = lost.collect_vec();
        assert!((75..125).contains(&lost.len()), "{position}: {}", lost.len());
        assert!(lost.iter().unique().count() > 20, "{position}");
    }
    let balance =
        |position| one_question("winner", position).parse::<Sheet>().unwrap().check_balance();
    assert_says(balance("nim[1..3, 4..7]").unwrap_err(), "Line 4: the first player wins every");
    balance("nim[3, 4]").unwrap();
}

#[test]
fn drill_numbers_in_a_row_give_different_questions() {
    let sheet: Sheet = one_question("value", "nim[1..7, 8..15]").parse().unwrap();
    let notebook = worksheet(&sheet.paper(None).unwrap().ticket());
    let question = |number| {
        let page = notebook.drill("1", number, "").to_string();
        crate::sheets::heaps_in(&page)
    };
    assert!((1..=30).map(question).all_unique());
}
