//! What someone who knows no Rust types.

use std::fs;

use itertools::Itertools;

use super::{Step, converse, fails, gives, home, play, python};
use crate::{files, folder, nimlab};

/// Each cell must fail with a first line that gives the other to type.
fn assert_mended(slips: &[(&str, &str)]) {
    let endings = slips
        .iter()
        .map(|(_, mended)| format!("type `{mended}`.\n\nIn the compiler's terms"))
        .collect_vec();
    let steps =
        slips.iter().zip(&endings).map(|((typed, _), ending)| fails(typed, ending)).collect_vec();
    for shown in play(&steps) {
        assert!(shown.lines().next().unwrap().contains("type `"), "{shown}");
        assert!(!shown.contains(['\u{1b}', '\u{1}']) && !shown.contains("evcxr"), "{shown}");
    }
}

#[test]
fn slips_of_the_hand() {
    assert_mended(&[
        ("nim([3 4 5])", "nim([3, 4, 5])"),
        ("nim([3, 4]", "nim([3, 4])"),
        ("nim([3, 4].value()", "nim([3, 4]).value()"),
        ("nim([3, 4).value()", "nim([3, 4]).value()"),
        ("nim([3,,4])", "nim([3,4])"),
        ("addition table(0..=7)", "addition_table(0..=7)"),
        ("nim([3, 4]))", "nim([3, 4])"),
        ("game(“nim[ω]”)", "game(\"nim[ω]\")"),
        ("game('nim[3]')", "game(\"nim[3]\")"),
        ("game(\"nim[3])", "game(\"nim[3]\")"),
        ("nim([3, 5]).after(5 -> 3)", "nim([3, 5]).after(\"5 -> 3\")"),
        ("heap_game(|n| [n − 1]).heap(5)", "heap_game(|n| [n - 1]).heap(5)"),
        ("let a = nim([1])\nlet b = nim([2]);\na + b", "let a = nim([1]);"),
    ]);
}

#[test]
fn slips_with_names_and_notation() {
    assert_mended(&[
        ("nim[1, 1, 2]", "game(\"nim[1, 1, 2]\")"),
        ("*3 + *5", "game(\"*3 + *5\")"),
        ("kayles[5].play()", "game(\"kayles[5]\").play()"),
        ("options([*0, *1])", "options([game(\"*0\"), game(\"*1\")])"),
        ("mex{0, 1, 3}", "mex([0, 1, 3])"),
        ("heap_game(|n| [n - 2n mod 3])", "heap_game(|n| [n - 2 * n % 3])"),
        ("Nim([3])", "nim([3])"),
        ("nim([3]).valeu()", "nim([3]).value()"),
        ("nim([3]).play", "nim([3]).play()"),
        ("kayles.heap(3)", "kayles().heap(3)"),
        ("value(star(1) + star(2))", "(star(1) + star(2)).value()"),
        ("g = nim([3]);", "let g = nim([3]);"),
        ("print(star(1))", "show![star(1)]"),
    ]);
}

#[test]
fn slips_with_types() {
    assert_mended(&[
        ("nim(3, 4, 5)", "nim([3, 4, 5])"),
        ("nim(3, 4).play", "nim([3, 4]).play()"),
        ("king([3, 3])", "king(3, 3)"),
        ("addition_table(7)", "addition_table(0..=7)"),
        ("addition_table(0-7)", "addition_table(0..=7)"),
        ("nim(\"3 4 5\")", "nim([3, 4, 5])"),
        ("star(1) + 2", "star(1) + star(2)"),
        (
            "heap_game(|n| if n > 4 { [n - 1, n - 2] } else { [n - 1] })",
            "heap_game(|n| if n > 4 { vec![n - 1, n - 2] } else { vec![n - 1] })",
        ),
        (
            "heap_game(|n| (1..=n).filter(|d| n % d == 0).map(|d| n - d))",
            "heap_game(|n| (1..=n).filter(move |d| n % d == 0).map(move |d| n - d))",
        ),
        (
            "heaps_up_to(5).losing_when(|a, b| a == b)",
            "heaps_up_to(5).losing_when(|[a, b]| a == b)",
        ),
    ]);
}

#[test]
fn what_has_one_meaning_works_and_the_rest_is_named() {
    play(&[
        gives("let n = 8; let k = 3; let heaps = [3, 4, 5]", ""),
        gives("nim([n, 3]).value()", "*11"),
        gives("star(n).value()", "*8"),
        gives("addition_table(0..=n)", "15"),
        gives("heap_game(move |n| [n - k]).heap(4).value()", "*1"),
        gives("heap_game(move |heap| [heap - n]).heap(9).value()", "*1"),
        gives("nim(heaps).value()", "*2"),
        // The earlier value of `k` must not come back.
        gives("let k = 2 * k;", ""),
        fails("star(k)", "type `star(k as u64)`"),
        gives("let game = nim([3]);", ""),
        gives("(game(\"nim[5]\") + game).value()", "*6"),
        gives("let corner = (3, 4);", ""),
        gives("king(corner.0, corner.1).value()", "*3"),
        fails("heaps_up_to(5).losing_when(|[a, b]| a ^ b)", "type a test"),
        fails("zz.value()", "`zz` has no value yet"),
        fails("nim([-1])", "A size cannot be negative"),
        fails("subtraction([2, 3]).value()", "type a heap"),
        fails("let rule = |n| [n - 1];", "type `let rule = heap_game(…);`"),
        fails("who wins this game?", "start the line with `//`"),
        gives("let list = vec![1u64]; let two = star(2);", ""),
        gives("nim(list).value()", "*1"),
        fails("list", "An earlier cell used up `list`"),
    ]);
}

#[test]
fn an_answer_works_in_a_reopened_worksheet() {
    let (home, folder) = (home(), folder());
    let assign = |name: &str, position: &str| {
        let sheet = folder.path().join(name).with_extension("toml");
        fs::write(
            &sheet,
            format!("title = 'T'\n[[question]]\nkind = 'winner'\nposition = '{position}'"),
        )
        .unwrap();
        nimlab(&[&"assign", &sheet, &"--out", &folder.path()]).succeeded();
    };
    let answer = "sheet.answer(\"1\", r\"first\")";
    let reopen = |name: Option<&str>, steps: &[Step]| {
        let mut python = python(&home);
        python.envs(name.map(|name| ("JPY_SESSION_NAME", folder.path().join(name))));
        converse(python, folder.path(), steps);
    };
    assign("won", "nim[1, 2]");
    reopen(
        None,
        &[
            fails(
                "sheet.answer(\"1\", r\"the \"first\" player\")",
                "type `sheet.answer(\"1\", r#\"the \"first\" player\"#)`",
            ),
            fails(
                "sheet.answer(\"1\", r\"the first\" player\")",
                "type `sheet.answer(\"1\", r#\"the first\" player\"#)`",
            ),
            fails("sheet.answer(\"1\", first)", "type `sheet.answer(\"1\", \"first\")`"),
            gives(answer, "Right."),
        ],
    );
    assign("lost", "nim[2, 2]");
    assert_eq!(files(folder.path(), "ipynb").len(), 2);
    reopen(None, &[fails(answer, "The worksheet is not open yet")]);
    reopen(Some("lost.ipynb"), &[gives(answer, "Not right.")]);
}
