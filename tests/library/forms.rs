//! What a page's forms offer, and what becomes of the answers that they give.

use std::fs;

use itertools::Itertools;
use nimlab::Game;
use nimlab::worksheet::form::{Asking, reply};
use nimlab::worksheet::{Exercise, NotebookCell, Paper, Sheet, Status, Submission};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::sheets::student;
use crate::{assert_says, seeded};

const CLICKS: &str = include_str!("../data/clicks.toml");
/// The rulesets that `every-game.toml` lacks, and positions at the edge of what is drawn.
const POSITIONS: &str = "twins[THHT]; turning_turtles[HTHH]; mock_turtles[HHTH]; ruler[THTH]; \
    tartan(ruler, twins)[THT/HTH]; turning_corners[TT/TH]; rugs[HT/TH]; nimble[2, 5, 5]; \
    silver_dollar[2, 5, 7]; staircase[3, 0, 2]; hackenbush[0-1, 1-2, 1-2, 2-2, 0-3]; cram[2, 3]; \
    cram[.#../.#..]; moore(2)[1, 2, 3]; fibonacci_nim[9]; euclid[12, 7]; nim[3, 3]; nim[0]; \
    kayles[4, 4]; graph(N>P, P>none, N>none, \"a; b\">N)[\"a; b\", N]; {*1 + *2, *3} + *2; \
    subtraction(1, 3)[500] + nim[2]; misere kayles[5]; chomp[3, 2] + cram[1, 4] + twins[HH]";

fn ask(request: Value) -> Value {
    let reply = reply(&request, |_| unreachable!("these questions are all in sheets"));
    assert!(reply["fault"].is_null(), "{reply}");
    reply
}

fn texts<'a>(all: impl IntoIterator<Item = &'a Value>) -> Vec<&'a str> {
    all.into_iter().map(|one| one.as_str().unwrap()).collect()
}

fn items(list: &Value) -> &[Value] {
    list.as_array().unwrap()
}

/// Gives each answer that the question's controls can make, or a sample, and says which they are.
fn click_through(paper: &Paper, ticket: &str, id: &str) -> String {
    let form = ask(json!({ "ask": "form", "ticket": ticket, "id": id }));
    let (controls, key) = (&form["controls"], paper.right_answer(id).unwrap());
    let standing = |text: &str| {
        let said = ask(json!({ "ask": "answer", "ticket": ticket, "id": id, "text": text }));
        assert_ne!(said["standing"], "unreadable", "{}\n{text}\n{}", form["words"], said["html"]);
        said["standing"].as_str().unwrap().to_string()
    };
    let expect = |text: &str, is_right: bool| {
        assert_eq!(standing(text) == "right", is_right, "{}\n{text}", form["words"]);
    };
    let (kind, between) =
        (controls["kind"].as_str().unwrap_or("typed"), controls["between"].as_str());
    if let Some(none) = controls["none"][1].as_str() {
        expect(none, key == "none");
    }
    match (kind, between) {
        ("offers", _) => {
            let offers = texts(items(&controls["offers"]).iter().map(|offer| &offer[1]));
            let right = between.map_or(vec![&*key], |between| key.split(between).collect());
            for offer in &offers {
                let is_picked = |own: &&&str| match between {
                    Some(_) => right.contains(own) != (*own == offer),
                    None => *own == offer,
                };
                let text = offers.iter().filter(is_picked).join(between.unwrap_or_default());
                expect(&text, between.is_none() && *offer == key);
            }
            assert!(key == "none" || right.iter().all(|own| offers.contains(own)), "{id}");
            expect(&key, true);
        }
        ("cells", _) => {
            let right = key.split([' ', '/']).filter(|entry| !entry.is_empty()).collect_vec();
            assert_eq!(right.len(), items(&controls["labels"]).len(), "{id}");
            let across = controls["table"]["columns"].as_array().map_or(right.len(), Vec::len);
            let between = texts(items(&controls["between"]));
            let with = |place: usize, entry: &str| {
                let mut entries = right.clone();
                entries[place] = entry;
                entries.chunks(across).map(|row| row.join(between[0])).join(between[1])
            };
            expect(&with(0, right[0]), true);
            for place in [0, right.len() / 2, right.len() - 1] {
                let other = match right[place] {
                    "N" => "P".into(),
                    "P" => "N".into(),
                    number => (number.parse::<u64>().unwrap() + 1).to_string(),
                };
                assert_eq!(standing(&with(place, &other)), "wrong", "{id}");
                let blank = standing(&with(place, controls["blank"].as_str().unwrap()));
                assert_eq!(blank, if right.len() > 1 { "unfinished" } else { "not answered" });
            }
        }
        ("moves", _) => {
            let moves = items(&controls["parts"]).iter().flat_map(|part| {
                items(&part["moves"]).iter().inspect(move |step| check_pieces(controls, part, step))
            });
            let offered = texts(moves.map(|step| &step["text"]));
            let wants_all = controls["none"][0] == "There is no move";
            // A teacher's own rules have no name outside their sheet.
            let is_wanted = |text: &str| match text.parse::<Game>() {
                _ if wants_all => true,
                Ok(reached) => reached.winning_moves().is_empty() && !is_won_by_default(reached),
                Err(_) => ["right", "unfinished"].contains(&&*standing(text)),
            };
            let (wanted, others): (Vec<&str>, Vec<_>) =
                offered.iter().partition(|own| is_wanted(own));
            assert_eq!(wanted.is_empty(), key == "none", "{id}");
            others.iter().for_each(|text| assert_eq!(standing(text), "wrong", "{id}: {text}"));
            match between {
                Some(between) if !wanted.is_empty() => expect(&wanted.join(between), true),
                _ => wanted.iter().for_each(|text| expect(text, true)),
            }
        }
        _ => assert!(["right", "written"].contains(&&*standing(&key)), "{id}"),
    }
    kind.into()
}

fn is_won_by_default(game: Game) -> bool {
    game.to_string().starts_with("mis") && game.moves().is_empty()
}

/// Each piece that a move is made on is in its component's picture.
fn check_pieces(controls: &Value, part: &Value, step: &Value) {
    let runs = part["picture"].as_array().into_iter().flatten().skip(3);
    let runs = runs.map(|number| number.as_u64().unwrap() as usize).tuples();
    let stamps = runs.flat_map(|(first, length)| &items(&controls["stamps"])[first..][..length]);
    let drawn = stamps.map(|stamp| &stamp[1]).collect_vec();
    for spot in items(&step["gestures"]).iter().flat_map(items) {
        assert!(drawn.contains(&spot), "{}", step["text"]);
    }
}

fn click_through_sheet(text: &str) -> Vec<String> {
    let sheet: Sheet = text.parse().unwrap();
    let paper = sheet.paper(None).unwrap();
    let ticket = paper.ticket();
    sheet.ids().map(|id| click_through(&paper, &ticket, id)).collect()
}

fn one_question(kind: &str, position: &str, more: &str) -> String {
    format!("title = 'T'\n{more}\n[[question]]\nkind = '{kind}'\nposition = '{position}'")
}

#[test]
fn the_form_of_every_shipped_question_is_judged_rightly() {
    let files = fs::read_dir("notebooks/worksheets").unwrap().map(|entry| entry.unwrap().path());
    let sheets = files.filter(|path| path.extension().is_some_and(|ending| ending == "toml"));
    let kinds = sheets.flat_map(|path| click_through_sheet(&fs::read_to_string(path).unwrap()));
    assert_eq!(kinds.unique().sorted().collect_vec(), ["cells", "moves", "offers", "typed"]);
}

#[test]
fn every_question_in_a_lesson_is_a_form_that_is_judged_rightly() {
    let files = fs::read_dir("notebooks").unwrap().map(|entry| entry.unwrap().path());
    let mut count = 0;
    for path in files.filter(|path| path.extension().is_some_and(|ending| ending == "ipynb")) {
        let notebook: Value = serde_json::from_slice(&fs::read(path).unwrap()).unwrap();
        let code = items(&notebook["cells"]).iter().filter(|cell| cell["cell_type"] == "code");
        let sources = code.map(|cell| texts(items(&cell["source"])).concat());
        for source in sources.filter(|source| source.trim_end().ends_with(".answer(\"\")")) {
            let Some(Asking::Exercise(code, _)) = Asking::read(&source) else { panic!("{source}") };
            let question = nimlab::engine::session().evaluate(&code).unwrap();
            let paper = question.get::<Exercise>().unwrap().paper().unwrap();
            click_through(&paper, &paper.ticket(), "1");
            count += 1;
        }
    }
    assert!(count > 20, "only {count} questions were found");
}

#[test]
fn a_mistake_in_a_table_gives_away_no_blank() {
    let sheet: Sheet = "title = 'T'\n[[question]]\nkind = 'table'\nrange = '0..1'".parse().unwrap();
    let said = |answer| sheet.paper(None).unwrap().judge("1", answer).unwrap().to_string();
    assert!(said("? ? / ? 2").trim_end().ends_with("row 1, column 1, where you have 2."));
    assert_says(said("0 1 / 2 ?"), "The least number that is missing");
}

#[test]
fn every_ruleset_is_answered_by_clicks() {
    click_through_sheet(CLICKS);
    click_through_sheet(include_str!("../data/own-game-homework.toml"));
    let kinds = click_through_sheet(include_str!("../data/every-game.toml"));
    assert!(kinds.iter().filter(|kind| *kind == "moves").count() >= 55);
    for position in POSITIONS.replace("a; b", "a;b").split("; ") {
        assert_eq!(
            click_through_sheet(&one_question("move", position, "")),
            ["moves"],
            "{position}"
        );
        for kind in ["winning-moves", "options", "label"] {
            let sheet = one_question(kind, position, "");
            if kind != "label" || sheet.parse::<Sheet>().is_ok() {
                click_through_sheet(&sheet);
            }
        }
    }
}

#[test]
fn a_position_too_large_to_draw_is_typed() {
    assert_eq!(click_through_sheet(&one_question("move", "nim[3, 1000]", "")), ["typed"]);
}

#[test]
fn homework_without_verdicts_tells_a_form_nothing() {
    let asked = |kind: &str, position: &str, request: Value| {
        let sheet: Sheet = one_question(kind, position, "").parse().unwrap();
        let mut request = request;
        request["ticket"] = sheet.paper(Some(&student(1))).unwrap().ticket().into();
        reply(&request, |_| unreachable!())
    };
    let answer = |text: &str| {
        let mut said = asked("move", "nim[1, 2]", json!({ "ask": "answer", "text": text }));
        said["html"] = said["html"].as_str().unwrap().replace(text, "").into();
        said
    };
    assert_eq!(answer("nim[1, 1]"), answer("nim[1, 0]"));
    let moves = asked("move", "nim[1, 2]", json!({ "ask": "form" }));
    let fields = moves["controls"]["parts"][1]["moves"][0].as_object().unwrap().keys();
    assert_eq!(fields.sorted().collect_vec(), ["gestures", "leaves", "text", "words"]);
    assert!(asked("options", "nim[1, 2]", json!({ "ask": "form" }))["controls"].is_null());
    let solution = asked("move", "nim[1, 2]", json!({ "ask": "help", "solution": true }));
    assert_eq!(solution, json!({ "fault": "This sheet gives no solutions." }));
    let blanks = asked("label", "nim[3]", json!({ "ask": "answer", "text": "? ? N ?" }));
    assert_says(&blanks["html"], "I read your answer as 1 of the 4 entries.");
}

#[test]
fn a_half_filled_table_is_unfinished_whether_or_not_it_is_right() {
    let sheet = "title = 'T'\n[[question]]\nkind = 'table'\nrange = '0..1'";
    let paper = sheet.parse::<Sheet>().unwrap().paper(Some(&student(1))).unwrap();
    for (texts, standing) in [
        (["0 1 / ? ?", "1 1 / ? ?"], "unfinished"),
        (["0 1 / 1", "0 1 / 0"], "unfinished"),
        (["0 1 / 1 0", "0 1 / 1 1"], "answered"),
    ] {
        for text in texts {
            let said = ask(json!({ "ask": "answer", "ticket": paper.ticket(), "text": text }));
            assert_eq!(said["standing"], standing, "{text}");
            assert_eq!(said["isDone"], standing == "answered", "{text}");
        }
    }
}

const TWO_GAPS: &str = "title = 'T'\nquestion = [{ kind = 'winner', position = 'nim[1]' }, { kind = 'proof', text = 'Why?' }]";

fn blank_notebook() -> (Sheet, Vec<String>) {
    let sheet: Sheet = TWO_GAPS.parse().unwrap();
    let cells = sheet.paper(Some(&student(1))).unwrap().cells();
    (sheet, cells.iter().map(NotebookCell::source).map(String::from).collect())
}

fn fill(mut sources: Vec<String>, answers: Value) -> Vec<String> {
    let filled = ask(json!({ "ask": "fill", "sources": sources, "answers": answers }));
    for change in items(&filled["changes"]) {
        let place = change[0].as_u64().unwrap() as usize;
        sources.resize(sources.len().max(place + 1), String::new());
        sources[place] = change[1].as_str().unwrap().into();
    }
    sources
}

fn open(sheet: &Sheet, sources: &[String]) -> Value {
    let request = json!({ "ask": "open", "sources": sources, "fingerprint": sheet.fingerprint() });
    reply(&request, |_| unreachable!())
}

/// What the compiler takes the answer in this cell to be.
fn compiled(cell: &str) -> String {
    let syn::Expr::MethodCall(call) = syn::parse_str(cell).unwrap() else { panic!("{cell}") };
    let literal = match &call.args[1] {
        syn::Expr::Block(braces) => match &braces.block.stmts[..] {
            [syn::Stmt::Expr(only, None)] => only,
            _ => panic!("{cell}"),
        },
        bare => bare,
    };
    let syn::Expr::Lit(syn::ExprLit { lit: syn::Lit::Str(text), .. }) = literal else {
        panic!("{cell}")
    };
    text.value()
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn any_text_comes_back_from_its_gap(parts in prop::collection::vec(
        prop_oneof![
            prop::sample::select(vec![
                "\"", "\"#", "\"##########", "\\", "\\n", "\\u{41}", "\n", "\n\n", "\n                ", "\t", " ", ")",
                "}", "//", "/*", "r#\"", "sheet.answer(\"1\", \"second\")", "nimlab-sheet-2:",
                "data:image/png;base64,AA", "\u{202e}", "\0", "שלום", "证明", "😀", "$x$", "word",
            ]).prop_map(String::from),
            "\\PC{1,3}",
        ],
        1..12,
    )) {
        let text = format!("So {}.", parts.concat()).lines().map(str::trim_end).join("\n");
        let (sheet, blank) = blank_notebook();
        let sources = fill(fill(blank, json!({ "2": "an\nolder \"one\"" })), json!({ "1": text, "2": text }));
        let marked = sheet.mark(&Submission::read(&sources, None).unwrap()).unwrap();
        prop_assert!(marked.doubts.is_empty() && marked.elsewhere.is_empty());
        for (index, mark) in marked.questions.iter().enumerate() {
            prop_assert_eq!((&mark.answer, mark.has_more()), (&text, false));
            prop_assert_eq!(&open(&sheet, &sources)["questions"][index]["text"], &text);
            let value = compiled(&sources[3 + 2 * index]);
            prop_assert!(value.split_whitespace().eq(text.split_whitespace()));
        }
    }
}

#[test]
fn an_answer_finds_its_place_in_a_notebook_that_has_been_knocked_about() {
    let (sheet, blank) = blank_notebook();
    let with = |cell: &str, answer: &str| {
        let mut sources = blank.clone();
        sources[3] = cell.into();
        let sources = fill(sources, json!({ "1": answer }));
        assert_eq!(open(&sheet, &sources)["questions"][0]["text"], answer);
        sources.into_iter().filter(|own| own.contains("answer(\"1\"")).join("|")
    };
    let done = "sheet.answer(\"1\", r\"first\")";
    for cell in [
        "",
        "sheet.answer(\"1\", second)",
        "sheet.answer(\"1\", “P”",
        "sheet.answer(\"1\", \"hint\")",
    ] {
        assert_eq!(with(cell, "first"), done);
    }
    let twice = "// mine\nsheet.answer(\"1\", \"P\");\nsheet.answer(\"1\", \"second\" /* hm */)";
    assert_eq!(with(twice, "first"), twice.replace("\"second\"", "r\"first\""));
    with(twice, "");
    let sources = fill(blank.clone(), json!({ "1": "first" }));
    let marked = sheet.mark(&Submission::read(&sources, None).unwrap()).unwrap();
    assert_eq!(marked.questions[0].status(), Status::Right);
}

#[test]
fn the_homework_page_opens_only_a_students_notebook_of_its_sheet() {
    let (sheet, blank) = blank_notebook();
    let other: Sheet = one_question("winner", "nim[2]", "").parse().unwrap();
    assert_says(&open(&other, &blank)["fault"], "with other questions");
    assert_says(&open(&sheet, &["nim([1])".into()])["fault"], "not a nimlab worksheet");
    let opener = |paper: Paper| [paper.cells()[1].source().to_string()];
    assert_says(&open(&sheet, &opener(sheet.paper(None).unwrap()))["fault"], "self-study");
    let owner =
        |key| open(&sheet, &opener(sheet.paper(Some(&student(key))).unwrap()))["owner"].take();
    assert_eq!(owner(1), open(&sheet, &blank)["owner"]);
    assert_ne!(owner(1), owner(2));
}
