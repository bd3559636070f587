//! A teacher's own games, numbers and claims in a sheet.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use itertools::Itertools;
use nimlab::prelude::*;
use nimlab::worksheet::Status::{Right, Unreadable, Written, Wrong};
use nimlab::worksheet::{Edition, Paper, Sheet, Submission};

use crate::assert_says;
use crate::questions::assert_judged;
use crate::sheets::student;

const SHEET: &str = include_str!("../data/own-games.toml");
const TICKET: &str = include_str!("../data/own-games.ticket");

fn sheet() -> Sheet {
    SHEET.parse().unwrap()
}

/// A heap from which any divisor is taken is worth one more than its number of factors 2.
fn divisors(heap: u64) -> u64 {
    u64::from(heap.trailing_zeros()) + 1
}

fn numbers_in(text: &str) -> Vec<u64> {
    text.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok()).collect()
}

#[test]
fn every_variant_has_the_key_that_theory_gives() {
    let sheet = sheet();
    let papers = (0..20).map(|number| sheet.paper(Some(&student(number))).unwrap()).collect_vec();
    for paper in &papers {
        let numbers = |id| numbers_in(&paper.question(id).unwrap());
        let key = |id| paper.right_answer(id).unwrap();
        let (sum, rook, heap) = (numbers("winner"), numbers("value"), numbers("number")[0]);
        assert_eq!(key("winner"), if divisors(sum[0]) == sum[1] { "second" } else { "first" });
        // A rook is two Nim heaps, and Winning Ways gives 1 for seven pins of Dawson's Kayles.
        assert_eq!(key("value"), format!("*{}", rook[0] ^ rook[1] ^ 1));
        assert_eq!(key("number"), (1..=heap).filter(|d| heap % d == 0).count().to_string());
        assert_eq!(key("values"), (1..=8).map(divisors).join(" "));
    }
    assert_eq!(
        papers.iter().map(|paper| paper.right_answer("winner").unwrap()).unique().count(),
        2
    );
    assert!(papers.iter().map(|paper| paper.question("value").unwrap()).unique().count() > 10);
    let notebook = worksheet(&sheet.paper(None).unwrap().ticket());
    for id in sheet.ids() {
        assert_judged(
            &papers[0],
            id,
            &[(Right, &papers[0].right_answer(id).unwrap()), (Unreadable, "banana")],
        );
        assert_says(notebook.answer(id, "solution"), "An answer");
        assert!(!notebook.drill(id, 2, "").to_string().contains("your"), "{id}");
    }
}

#[test]
fn moves_and_positions_are_read_as_students_type_them() {
    let paper = sheet().paper(None).unwrap();
    assert_says(paper.question("move").unwrap(), "divisors[12] + rook[(3, 5)]");
    // The parts are worth 3 and 6, so the rook must move to (3, 0).
    assert_judged(
        &paper,
        "move",
        &[
            (
                Right,
                "divisors[12] + rook[3, 0] | Divisors(12) + Rook(3,0) | rook[(3, 0)] + divisors[12] | 12, 3, 0 | (3, 5) -> (3, 0)",
            ),
            (Right, "move the rook to (3, 0) | rook[3, 5] -> rook[3, 0]"),
            (
                Wrong,
                "take 4 from the heap | 12 -> 8 | 12 -> 7 | divisors[8] + rook[3, 5] | divisors[12] + rook[2, 2] | none",
            ),
        ],
    );
    assert_says(paper.judge("move", "12 -> 7").unwrap(), "must follow the rules of divisors");
    // Dawson's Kayles starts 0 0 1 1 2, so of six pins only the middle pair leaves 0.
    assert_judged(
        &paper,
        "row",
        &[
            (
                Right,
                "pins[II##II] | II##II | take place 3 and place 4 from the row | take 3 and 4 | 3, 4 | remove pins 3 and 4 | pins 3 and 4",
            ),
            (Wrong, "pins[##IIII] | pins[II##II]; pins[I##III] | pins[III#II] | take pins 1 and 2"),
        ],
    );
    assert_judged(
        &paper,
        "grid",
        &[
            (
                Right,
                "notakto[.../.X./...] | misere notakto[…/.X./…] | put X on (2, 2) of the board | .../.X./... | (2, 2) | put an X on (2,2) | row 2, column 2",
            ),
            (Wrong, "notakto[X../.../...] | (1, 1) | notakto[.../.X./..X]"),
        ],
    );
    assert_judged(
        &paper,
        "graph",
        &[
            (
                Right,
                "node_kayles[{a, e}] | node kayles[a, e] | play at vertex c of the graph | c | vertex c | take c | play at c",
            ),
            (Wrong, "node_kayles[{c, d, e}] | vertex b"),
        ],
    );
    assert_judged(&paper, "value", &[(Unreadable, "rook[3]")]);
    assert_judged(&paper, "label", &[(Right, "N P N P N P"), (Wrong, "P N N N N N")]);
}

#[test]
fn pages_state_the_rules_in_the_teachers_words() {
    let paper = sheet().paper(Some(&student("a"))).unwrap();
    let papers = std::slice::from_ref(&paper);
    let submission = Submission::read(&[], Some(&paper.ticket())).unwrap();
    let feedback = sheet().mark(&submission).unwrap().feedback().unwrap();
    for page in [Paper::handouts(papers), Paper::keys(papers).unwrap(), feedback] {
        assert_says(&page, "divisors: Take d stones from a heap of n, where d | n.");
        assert_says(&page, "the second player wins two heaps exactly when a = b");
        assert!(!page.to_string().contains("game_on"));
    }
    assert_says(paper.cells()[0].source(), r"where $d\mid n$.");
    assert_eq!(Paper::handouts(papers).to_string().matches("Take d stones").count(), 1);
    let asked = worksheet(&paper.ticket()).answer("row", "").to_string();
    assert!(asked.contains("[The row IIIIII]") && !asked.contains("Knock down"), "{asked}");
}

#[test]
fn a_handout_states_rules_once_and_has_tables_to_fill_in() {
    let sheet = r#"
        title = "On paper"
        games.bench = 'heap_game(|n| [n - 2]).described_as("Two sit down.")'
        question = [
            { kind = "values", rules = "bench", range = "0..3" },
            { kind = "winner", position = "bench[7]" },
            { kind = "winner", position = "kayles[4]" },
            { kind = "label", position = "kayles[1]" },
        ]"#;
    let paper = sheet.parse::<Sheet>().unwrap().paper(None).unwrap();
    assert_says(paper.judge("1", "0 0 0 1").unwrap(), "Look at the position bench[2], where");
    let handout = Paper::handouts(&[paper]).to_string();
    for once in ["bench: Two sit down.", "Two sit", "A move "] {
        assert_eq!(handout.matches(once).count(), 1, "{once} in {handout}");
    }
    let words = handout.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let words = { words }.join(" ");
    assert_says(&words, "position 0 1 2 3 value Question 2");
    assert!(words.ends_with("position 0 1 N or P"), "{words}");
}

#[test]
fn a_number_is_computed_and_read() {
    let asked = |cell| question("number", "How many?").with("answer", cell).paper().unwrap();
    assert_judged(
        &asked("nim([3, 5, 7]).winning_moves().len()"),
        "1",
        &[
            (
                Right,
                "3 | three | 3. | There are 3 winning moves | 3 moves | n = 3 | it has three | 1 + 2 = 3 | I think 3 | $3$ | 3 in total | *3",
            ),
            (Wrong, "2 | none | -3 | there are no winning moves | not 3"),
            (Unreadable, "2 or 3 | at least 3 | 3, 4 | 3.5 | 1 + 1 = 3 | P | 3 or more"),
        ],
    );
    assert_judged(&asked("2 - 7"), "1", &[(Right, "-5 | −5 | minus five"), (Wrong, "5")]);
    assert_judged(&asked("kayles().heap(5).value()"), "1", &[(Right, "4 | *4 | the value is 4")]);
    assert_judged(&asked("Nimber::from(2) * Nimber::from(2)"), "1", &[(Right, "3"), (Wrong, "4")]);
}

#[test]
fn any_counterexample_to_the_teachers_claim_counts() {
    let paper = sheet().paper(None).unwrap();
    for (a, b) in (1..=8).cartesian_product(1..=8) {
        let refutes = (divisors(a) == divisors(b)) != (a == b);
        assert_judged(
            &paper,
            "claim",
            &[(if refutes { Right } else { Wrong }, &format!("{a} {b}"))],
        );
    }
    assert_judged(
        &paper,
        "claim",
        &[
            (
                Right,
                "divisors[2, 6] | divisors[2] + divisors[6] | (2, 6) | a = 2, b = 6 | heaps of 2 and 6 | 2 and 6, which is P",
            ),
            (Wrong, "two heaps of 4"),
            (
                Unreadable,
                "2 | 2 6 1 | 0 2 | 21 23 | nim[2, 6] | kayles[2, 6] | b = 2, a = 6 | misere divisors[2, 6] | 2 and 6, which is N",
            ),
        ],
    );
    let asked = |claim| question("counterexample", claim).with("text", "A claim.").paper().unwrap();
    let counts = asked("heap_counts_up_to(4).losing_when(|[ones, twos]| (ones + twos) % 2 == 0)");
    assert_judged(
        &counts,
        "1",
        &[(Right, "1 2 | nim[2, 1, 1, 1]"), (Wrong, "1 1 | 2"), (Unreadable, "1 3")],
    );
    let board = asked("wythoff(0, 0).pairs_up_to(9).value_is(|[x, y]| x ^ y)");
    assert_judged(&board, "1", &[(Right, "wythoff[1, 1] | (1, 2) | x=1, y=1"), (Wrong, "0 4")]);
}

/// The ticket with its sheet edited.
fn forged(ticket: &str, old: &str, new: &str) -> String {
    let (head, body) = ticket.trim().split_once(':').unwrap();
    let content = String::from_utf8(STANDARD.decode(body).unwrap()).unwrap();
    assert_says(&content, old);
    format!("{head}:{}", STANDARD.encode(content.replacen(old, new, 1)))
}

#[test]
fn stored_homework_keeps_its_numbers_and_its_marks() {
    let (sheet, stored) = (sheet(), Paper::from_ticket(TICKET.trim()).unwrap());
    let drawn = sheet.paper(stored.student()).unwrap();
    for id in sheet.ids() {
        assert_eq!(stored.question(id).unwrap(), drawn.question(id).unwrap());
    }
    let cells =
        [r#"sheet.answer("choice", "b")"#, r#"sheet.answer("claim", "2 2")"#].map(String::from);
    let submission = Submission::read(&cells, Some(TICKET.trim())).unwrap();
    assert_eq!(submission.edition(&sheet), Edition::Same);
    assert_eq!(sheet.mark(&submission).unwrap().total(), (1, 14));

    // The typed keys are not in it, so the teacher can correct them.
    let (_, body) = TICKET.trim().split_once(':').unwrap();
    let content = String::from_utf8(STANDARD.decode(body).unwrap()).unwrap();
    assert!(!content.contains("answer =") && !content.contains("why ="));
    assert_judged(&stored, "choice", &[(Written, "a | b")]);
    assert_judged(&stored, "number", &[(Written, "4 | 5")]);
    let corrected: Sheet = SHEET.replace("answer = '$k + 1$'", "answer = '$k$'").parse().unwrap();
    assert_eq!(corrected.mark(&submission).unwrap().total(), (0, 14));
    for (old, new) in
        [("n - d", "d - 1"), ("['$k$', '$k + 1$'", "['$k + 1$', '$k$'"), ("a == b", "a < b")]
    {
        assert_eq!(submission.edition(&SHEET.replace(old, new).parse().unwrap()), Edition::Other);
    }
}

#[test]
fn marking_never_runs_the_sheet_in_a_ticket() {
    let (sheet, issued) = (sheet(), [TICKET.trim().to_string()]);
    let answers = [r#"sheet.answer("values", "1 2 1 3 1 2 1 4")"#.to_string()];
    let handed_in = |ticket: &str| Submission::read(&answers, Some(ticket)).unwrap();

    // Rules that say otherwise, or that cannot run at all, make it another sheet.
    for rule in ["moves.to(0)", "unknown()"] {
        let submission = handed_in(&forged(TICKET, "moves.to(n - d)", rule));
        assert_says(sheet.mark(&submission).err().unwrap(), "Its ticket has been changed");
        let marked = sheet.mark_against(&submission, &issued).unwrap();
        assert_eq!((marked.total().0, marked.final_points()), (1, None));
    }
    // This cell fails if it is run, and marking still sees the same questions.
    let keyed = forged(TICKET, r#"id = \"number\""#, r#"id = \"number\"\nanswer = \"1 / 0\""#);
    let keyed = forged(&keyed, r#"id = \"choice\""#, r#"id = \"choice\"\nanswer = \"k\""#);
    let keyed = forged(&keyed, "[assigned]", r"[assigned]\nverdicts = true");
    assert_says(Paper::from_ticket(&keyed).err().unwrap(), "divides by 0");
    assert_eq!(handed_in(&keyed).edition(&sheet), Edition::Reworded);
    assert_eq!(sheet.mark(&handed_in(&keyed)).unwrap().total().0, 1);
    // What was drawn is notation, and no cell.
    let drawn = forged(TICKET, r#""p":"takeaway""#, r#""p":"heap_game(|n| [n - 1])""#);
    assert_says(sheet.mark(&handed_in(&drawn)).err().unwrap(), "is not a game that nimlab knows");
}

#[test]
fn a_fault_in_a_cell_names_its_line() {
    let half = "half = 'heap_game(|n| [n / 2 - 1])'";
    let value = "kind = 'value'\nposition = 'half[5]'";
    let many: String = (0..501).map(|n| format!("g{n} = 'star(1)'\n")).collect();
    for (games, question, fault) in [
        (many.as_str(), value, "a sheet can have at most 500 games"),
        ("half = '''\n\nheap_game(|n| {\n  [m]\n})'''", value, "Line 6: "),
        ("half = '2 + 2'", value, "Line 3: this must give a game"),
        ("half = 'struct Heap; 1'", value, "Line 3: a sheet cannot run this"),
        ("kayles = 'nim([1])'", value, "Line 3: the name kayles is taken"),
        ("'a b' = 'nim([1])'", value, "Line 3: a game's name is one word"),
        ("half = { rule = 'nim([1])' }", value, "Line 3: “rule” is not a setting here"),
        ("half = 'heap_game(|n| [n])'", value, "Line 6: "),
        ("half = 'heap_game(|n| [6 / (n - 5)])'", value, "Line 6: "),
        (
            "half = 'heap_game(|n| { while n > 0 { let big = vec![0; 1000000]; } [n - 1] })'",
            value,
            "Line 6: this takes too long",
        ),
        (half, "kind = 'value'\nposition = 'hafl[5]'", "the nearest is half"),
        (half, "kind = 'period'\nrules = 'half'", "Line 6: no period can be proved"),
        (half, "kind = 'number'\ntext = '?'", "Line 4: answer = \"…\" is missing"),
        (
            half,
            "kind = 'number'\ntext = '?'\nanswer = 'half'",
            "Line 7: this must give a whole number",
        ),
        (
            half,
            "kind = 'counterexample'\ntext = '?'\nclaim = 'heaps_up_to(3).value_is(|[a]| a)'",
            "Line 7: this claim has no counterexample",
        ),
        (
            "half = 'nim([1]).misere()'",
            "kind = 'winner'\nposition = 'half + *1'",
            "write misere before the whole sum",
        ),
    ] {
        let sheet = format!("title = 't'\n[games]\n{games}\n[[question]]\n{question}");
        assert_says(sheet.parse::<Sheet>().err().unwrap(), fault);
    }
}

#[test]
fn boards_of_one_game_with_the_same_signs_are_told_apart() {
    // Two dominoes always fit on a square of four, and one or two on a row of four.
    let sheet = "title = 't'\n[games]\ndominoes = '''game_on_grid(\"..\", |board, moves| {
        for one in board.places() { for other in board.neighbours(one) {
            moves.to(board.without(one).without(other));
        } }
    })'''\n[[question]]\nkind = 'value'\nposition = 'dominoes[../..] + dominoes[....]'";
    assert_eq!(
        sheet.parse::<Sheet>().unwrap().paper(None).unwrap().right_answer("1").unwrap(),
        "*2"
    );
}

#[test]
fn the_manuals_sheets_can_be_assigned() {
    let blocks = include_str!("../../docs/homework.md").split("```toml").skip(1);
    let sheets = blocks.map(|block| block.split("```").next().unwrap().parse::<Sheet>().unwrap());
    let papers = sheets.map(|sheet| sheet.paper(Some(&student("a"))).unwrap()).collect_vec();
    assert!(papers.len() >= 2);
}
