//! `question(…)`, a teacher's prompt, and the kinds on ranges of heaps, periods and choices.

use itertools::Itertools;
use nimlab::prelude::*;
use nimlab::worksheet::Status::{self, Right, Unreadable, Wrong};
use nimlab::worksheet::{Exercise, Paper, Sheet, try_question};

use crate::assert_says;
use crate::sheets::student;

/// The values of a subtraction game, straight from the mex rule.
fn by_mex(takes: &[usize], heaps: usize) -> Vec<usize> {
    (0..heaps).fold(Vec::new(), |mut values, heap| {
        let options = takes.iter().filter_map(|take| Some(values[heap.checked_sub(*take)?]));
        let options = options.collect_vec();
        values.push((0..).find(|value| !options.contains(value)).unwrap());
        values
    })
}

/// The least shift under which the later half of a long run repeats.
fn period_of(run: &[usize]) -> usize {
    let late = &run[run.len() / 2..];
    (1..).find(|&shift| late.iter().zip(&late[shift..]).all(|(a, b)| a == b)).unwrap()
}

/// Each text holds answers with ` | ` between them.
#[track_caller]
pub fn assert_judged(paper: &Paper, id: &str, expected: &[(Status, &str)]) {
    let answers =
        expected.iter().flat_map(|&(status, all)| all.split(" | ").map(move |one| (status, one)));
    let mut faults = answers.filter_map(|(status, answer)| {
        let verdict = paper.judge(id, answer).unwrap();
        let said = verdict.to_string().replace('\n', " ");
        (verdict.status() != status).then(|| format!("{answer:?} is not {status:?}: {said}\n"))
    });
    let faults = faults.join("");
    assert!(faults.is_empty(), "{faults}");
}

#[track_caller]
fn assert_answers(exercise: Exercise, expected: &[(Status, &str)]) {
    assert_judged(&exercise.paper().unwrap(), "1", expected);
}

#[test]
fn a_question_in_a_lesson_poses_judges_and_solves() {
    let asked = question("move", "nim[5, 8]");
    assert_says(asked.answer(""), "Find a winning move in nim[5, 8]");
    assert_eq!(asked.to_string(), asked.answer("").to_string());
    assert_says(asked.answer("8 -> 5"), "Right.");
    assert_says(asked.answer("8 -> 4"), "I reply nim[4, 4]");
    assert_says(asked.answer("solution"), "binary");
    for early in [asked.outcomes_only(), asked.without_binary()] {
        let solution = early.answer("solution").to_string();
        assert!(solution.contains("nim[5, 5]") && !solution.contains("binary"), "{solution}");
    }
    assert_says(asked.with("hints", "Can you copy? | Equal heaps?").answer("hint"), "Hint 2");
    assert_says(question("label", "nim[2]").with("labels", "values").answer("0 1 2"), "Right.");
    let infinite = question("move", "nim[ω + 3, 5]");
    assert_says(infinite.answer("nim[5, 5]"), "Right.");
    assert_says(infinite.answer("nim[ω, 5]"), "I reply nim[5, 5]");
    assert_says(question("table", "0..1").answer("0 1 / 1 0"), "Right.");
    assert_says(question("counterexample", "heaps-add").answer("1 1"), "Right.");

    assert_says(try_question("mvoe", "3").unwrap_err(), "the nearest is move");
    assert_says(asked.try_with("promt", "?").unwrap_err(), "the nearest is prompt");
    assert_says(question("move", "kyles[3]").try_answer("").unwrap_err(), "the nearest is kayles");
    assert_says(question("values", "kayles").try_answer("").unwrap_err(), "range");
}

#[test]
fn a_prompt_replaces_the_english_and_keeps_what_was_drawn() {
    let asked = |kind, about, prompt| {
        question(kind, about)
            .with("prompt", prompt)
            .paper()
            .map(|paper| paper.question("1").unwrap())
    };
    assert_eq!(
        asked("winner", "3 5", "Kdo vyhraje {position}? {a, b}").unwrap(),
        "Kdo vyhraje nim[3, 5]? {a, b}"
    );
    assert_eq!(asked("winner", "3 5", "Kdo?").unwrap(), "Kdo?");
    assert_eq!(asked("value", "nim[3..3]", "Kolik?").unwrap(), "Kolik? (nim[3])");
    assert_eq!(asked("label", "nim[2]", "Označte.").unwrap(), "Označte. (0, 1, 2)");
    assert_says(asked("winner", "3", "{positon}").unwrap_err(), "This question has: {position}");
    assert_says(asked("period", "kayles", "{position}").unwrap_err(), "This question has: {rules}");
}

#[test]
fn keys_on_heaps_agree_with_the_mex_rule_in_every_variant() {
    let rules = "rules = 'subtraction(1..3, 4..6, 7..9)'";
    let question = |kind, more| format!("[[question]]\nkind = '{kind}'\n{rules}\n{more}\n");
    let questions = [
        question("p-positions", "range = '3..25'"),
        question("values", "range = '3..25'"),
        question("period", ""),
        question("period", "labels = 'outcomes'"),
    ];
    let sheet: Sheet = format!("title = 't'\n{}", questions.concat()).parse().unwrap();
    let mut seen = Vec::new();
    for paper in (0..40).map(|number| sheet.paper(Some(&student(number))).unwrap()) {
        for id in sheet.ids() {
            let asked = paper.question(id).unwrap();
            let takes = asked.split(['(', ')']).nth(1).unwrap().split(", ");
            let values = by_mex(&takes.map(|take| take.parse().unwrap()).collect_vec(), 600);
            let key = match id {
                "1" => (3..=25).filter(|&heap| values[heap] == 0).join(", "),
                "2" => values[3..=25].iter().join(" "),
                "3" => period_of(&values).to_string(),
                _ => period_of(&values.iter().map(|&value| value.min(1)).collect_vec()).to_string(),
            };
            assert_eq!(paper.right_answer(id).unwrap(), key, "{asked}");
            assert_judged(&paper, id, &[(Right, &key)]);
            seen.push(asked);
        }
    }
    assert!(seen.iter().unique().count() > 60);
}

#[test]
fn p_positions_are_read_as_people_type_them() {
    let asked = question("p-positions", "subtraction(1, 3, 4)").with("range", "0..15");
    assert_answers(
        asked.clone(),
        &[
            (
                Right,
                "0, 2, 7, 9, 14 | 0 2 7 9 14 | {0,2,7,9,14} | 14, 9, 7, 2 and 0. | P = {0, 2, 7, 9, 14} | 0; 2; 7; 9; 14",
            ),
            (
                Right,
                "The P positions are 0, 2, 7, 9 and 14 | heaps 0, 2, 7, 9, 14 are P | P-positions: 0, 2, 7, 9, 14 | P: 0 2 7 9 14, the rest N",
            ),
            (
                Right,
                "n ≡ 0 or 2 (mod 7) | 0 or 2 mod 7 | n mod 7 is 0 or 2 | 7k and 7k+2 | those with remainder 0 or 2 when divided by 7 | n % 7 == 0 or 2",
            ),
            (
                Right,
                "P N P N N N N P N P N N N N P N | PNPNNNNPNPNNNNPN | 0, 2, 7, 9, 14 (0 or 2 mod 7) | I think 0, 2, 7, 9, 14 | zero, two, seven, nine, fourteen",
            ),
            (
                Right,
                "the losing heaps are 0, 2, 7, 9, 14 and the others are winning | $\\{0, 2, 7, 9, 14\\}$ | 0\n2\n7\n9\n14",
            ),
            (
                Wrong,
                "0, 2, 7, 9 | 2, 7, 9, 14 | none | the even ones | multiples of 7 | 0-2, 7, 9, 14 | all of them | 0 2 7 9 14 15",
            ),
            (
                Unreadable,
                "0, 2, 7, ... | 0, 2, 7, 9, 14, 16 | 0, 2, 7, 9 or 14 maybe | not 0, 2, 7, 9, 14 | 0 - 2 - 7 - 9 - 14 | none, 0",
            ),
            (
                Unreadable,
                "the N positions are 0, 2, 7, 9, 14 | all but 0, 2, 7, 9, 14 | 0, 2, 7, 9, 14 (0 or 3 mod 7) | 0, 2, 7, 9 or 14",
            ),
        ],
    );
    let wrong = asked.outcomes_only().answer("0, 2, 5, 8, 11").to_string();
    assert_says(&wrong, "Look at the position subtraction(1, 3, 4)[5], which you give as P.");
    assert!(!wrong.contains("[9]") && !wrong.contains("value"), "{wrong}");
    assert_says(asked.answer("0, 2, 9, 14"), "subtraction(1, 3, 4)[7], which you leave out.");
    assert_says(asked.answer("0 2 7"), "Right so far");
    assert_says(asked.answer("solution"), "move to 9, which is P");
    assert_answers(
        question("p-positions", "misere subtraction(1, 2, 3)").with("range", "0..12"),
        &[
            (Right, "1, 5, 9 | 1 mod 4 | 4k + 1 | 1, 5, … 1 mod 4"),
            (Wrong, "multiples of 4 | 0, 4, 8, 12"),
        ],
    );
}

#[test]
fn values_are_read_as_people_type_them() {
    // Winning Ways gives Kayles as 0 1 2 3 1 4 3 2.
    let asked = question("values", "kayles").with("range", "0..7");
    assert_answers(
        asked.clone(),
        &[
            (
                Right,
                "0 1 2 3 1 4 3 2 | 0,1,2,3,1,4,3,2 | 01231432 | *0 *1 *2 *3 *1 *4 *3 *2 | values: 0, 1, 2, 3, 1, 4, 3, 2.",
            ),
            (
                Right,
                "0 1 2 3 4 5 6 7\n0 1 2 3 1 4 3 2 | g(0)=0, g(1)=1, g(2)=2, g(3)=3, g(4)=1, g(5)=4, g(6)=3, g(7)=2",
            ),
            (Wrong, "0 1 2 3 4 5 6 7 | 0 1 2 3 1 4 3 3"),
            (Unreadable, "0 1 2 3 1 4 3 | 0 1 2 3 1 4 3 2 1 | P N N N N N N N"),
        ],
    );
    assert!(!asked.without_binary().answer("solution").to_string().contains('⊕'));
    assert!(!asked.answer("solution").to_string().contains("period"));
    assert_answers(
        question("values", "lasker").with("range", "101..104"),
        &[(Right, "101 102 104 103")],
    );
}

#[test]
fn a_period_is_the_least_and_is_proved() {
    let asked = question("period", "kayles");
    assert_answers(
        asked.clone(),
        &[
            (
                Right,
                "12 | twelve | period 12 | The period is 12. | p = 12 | it repeats every 12 heaps | 12, from heap 71 on | 12 (preperiod 71)",
            ),
            (
                Right,
                "eventually periodic with period 12 | period 12, preperiod 71 | g(n+12) = g(n) for n >= 71 | 12 from 72 onwards | cycle length 12",
            ),
            (Wrong, "24 | 6 | 0 | 71 | 18446744073709551615"),
            (
                Unreadable,
                "12 or 24 | 71, 12 | 12, from the start | 12 from 60 on | about 12 | not 12 | it repeats",
            ),
        ],
    );
    assert_says(asked.answer("24"), "a multiple of the period");
    assert_says(
        asked.answer("6"),
        "A heap of 71 has the value 7, but a heap of 77 has the value 4",
    );
    let early = question("period", "subtraction(2, 3)").outcomes_only();
    for answer in ["", "4", "5", "solution"] {
        assert!(!early.answer(answer).to_string().contains("value"), "{answer}");
    }
    assert_says(
        question("period", "grundy").try_answer("").unwrap_err(),
        "no period can be proved",
    );
}

#[test]
fn a_choice_is_read_by_its_label_or_its_words() {
    let asked = |choices, answer| {
        question("choice", "Which?")
            .with("choices", choices)
            .with("answer", answer)
            .with("why", "Copy.")
    };
    let players =
        asked("The first player | The second player | It depends on G", "the second player");
    assert_answers(
        players.clone(),
        &[
            (
                Right,
                "b | B | (b) | b) | b. | option b | The answer is B | second player | the second | b: the second player | I think it's the second player | “The second player.”",
            ),
            (Wrong, "a | I choose (c) | first | it depends | the answer is a"),
            (
                Unreadable,
                "a or b | d | 2 | player | not the first player | a) the second player | b, because of symmetry | maybe b | the",
            ),
        ],
    );
    assert_says(players.answer("b"), "Copy.");
    let wrong = players.answer("a").to_string();
    assert!(!wrong.contains("Copy.") && wrong.matches("second").count() == 1, "{wrong}");
    assert_answers(
        asked("B | A | neither", "A"),
        &[(Right, "A | a | 2 | (2) A"), (Wrong, "B | b | 1")],
    );
    assert_answers(
        asked("4 | 2 | -2 | 2 + 2", "2"),
        &[(Right, "2 | two | b"), (Wrong, "-2 | 2+2 | a"), (Unreadable, "1")],
    );
    assert_answers(
        asked("equal | not equal | equal only if G = 0", "equal"),
        &[(Right, "Equal."), (Wrong, "not equal")],
    );
    assert_says(asked("a move | a position", "a position").answer("a position"), "Right.");
    assert_says(asked("x | y", "z").try_answer("").unwrap_err(), "the text of one choice");
    assert_says(asked("x | x", "x").try_answer("").unwrap_err(), "there twice");
}

#[test]
fn a_set_of_options_is_not_taken_for_heaps_or_players() {
    assert_answers(
        question("move", "{*2, {*1, {*0}}, *0}"),
        &[
            (Right, "choose *0 | select *0"),
            (Wrong, "choose *2 | none | the second player wins"),
            (
                Unreadable,
                "the second one | second | the second option | the first one | the last one",
            ),
        ],
    );
    // The set is worth 2, so it moves to *4 or the heap moves to 2.
    assert_answers(
        question("winning-moves", "{*0, *1, *4, *6} + *4"),
        &[
            (Right, "choose *4; 4 -> 2 | 4 -> 2\nselect *4"),
            (Wrong, "choose *4 | choose *6; 4 -> 2"),
        ],
    );
    assert_answers(
        question("move", "nim[3, 3]"),
        &[(Right, "second | P"), (Unreadable, "the second one")],
    );
}

#[test]
fn a_question_says_no_more_than_it_should() {
    assert_says(
        question("winning-moves", "nim[1, 2, 2, 9, 9]").answer("1 -> 0"),
        "leaves out 1 move",
    );
    assert_says(question("move", "cram[2, 4]").answer(""), "or in words");
    assert_says(question("move", "nim[9]").answer(""), "take 40 or move to 60");
    assert_answers(question("move", "subtraction(40)[100]"), &[(Wrong, "take 40 | move to 60")]);
    assert!(!question("winner", "nim[1000]").to_string().contains("too large"));
    assert!(!question("counterexample", "two-wins-win").to_string().contains('{'));
    assert!(!kayles().values(12).to_string().contains("period"));
    assert_says(kayles().values(96), "period 12");
}

#[test]
fn slips_are_met_with_their_cause_and_coincidences_are_not_named() {
    // Wythoff's pair with the difference 50 is (80, 130).
    assert_answers(question("move", "wythoff[100, 150]"), &[(Right, "80,130"), (Wrong, "81,131")]);
    assert_says(game("nim[ω]").try_after("ω -> ω - 1").unwrap_err(), "just before ω");
    assert_says(game("nim[w^2]").try_after("w^2 -> 99w + 99").unwrap_err(), "w*99");
    assert_says(question("number", "?").with("answer", "8").answer("1/8"), "A whole number");
    let choices = "It goes to the first player | It goes to the second player | It is not decided";
    let chosen = question("choice", "?").with("choices", choices);
    assert_answers(
        chosen.with("answer", "It goes to the second player"),
        &[(Right, "second"), (Unreadable, "decided | player")],
    );
    for (kind, position, answer) in
        [("winner", "misere nim[2, 2]", "first"), ("value", "moore(2)[1, 1]", "0")]
    {
        assert!(!question(kind, position).answer(answer).to_string().contains("common mistake"));
    }
    assert!(!question("winning-moves", "kayles[4]").answer("none").to_string().contains("look at"));
    assert!(!multiplication_table(0..=3).blank().to_string().contains("field"));
}

#[test]
fn moves_that_are_left_out_are_counted_in_plain_words() {
    let said = |kind, answer| question(kind, "nim[3, 5, 7]").answer(answer).to_string();
    for kind in ["move", "winning-moves"] {
        assert_says(said(kind, "none"), "There is a winning move: look at the first heap.");
    }
    assert_says(
        said("winning-moves", "3 -> 2"),
        "That leaves out 2 moves: look at the second heap.",
    );
    assert_says(said("options", "none"), "That leaves out 15 moves");
}

#[test]
fn a_move_in_moores_nim_says_which_game_it_is_made_in() {
    let one = moore(2, [2, 2]);
    for (start, words) in [
        (one, "take 1 from the first heap and 1 from the second heap in Moore's Nim"),
        (nim([2, 2]) + one, "take 1 from the second heap in Moore's Nim"),
        (one + one, "take 2 from the first heap in the second group"),
    ] {
        let moves = start.moves();
        assert!(moves.descriptions().contains(&words.to_string()), "{moves}");
        for (reached, words) in moves.iter().zip(moves.descriptions()) {
            assert_eq!(start.try_after(&words), Ok(reached), "{words}");
        }
    }
}
