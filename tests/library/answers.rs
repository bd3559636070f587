//! How answers are read, refuted and named.

use nimlab::worksheet::{Sheet, Status, Verdict};

use crate::assert_says;

fn judge(kind: &str, settings: &str, answer: &str) -> Verdict {
    let sheet: Sheet =
        format!("title = 't'\n[[question]]\nkind = '{kind}'\n{settings}").parse().unwrap();
    sheet.paper(None).unwrap().judge("1", answer).unwrap()
}

fn on(kind: &str, position: &str, answer: &str) -> Verdict {
    judge(kind, &format!("position = '{position}'"), answer)
}

#[test]
fn right_answers_as_people_type_them() {
    let cases: [(&str, &str, &[&str]); 10] = [
        (
            "winner",
            "3 5",
            &[
                "first",
                "N",
                "n-position",
                " The first player wins. ",
                "1st",
                "player 1",
                "second player loses",
                "the player to move wins",
            ],
        ),
        (
            "winner",
            "5 5",
            &["second", "P", "Р", "previous player", "first player loses", "It's a P position"],
        ),
        (
            "value",
            "29 21 11",
            &["3", "Three", "*3", "∗ 3", "$*3$", "= 3", "29 ⊕ 21 ⊕ 11 = 3", "3."],
        ),
        ("move", "3 5 7", &["3->2", "5 → 4", "7 to 6", "3 4 7", "take 1 from 7"]),
        ("move", "1 2 3", &["none", "There is no winning move.", "no"]),
        (
            "winning-moves",
            "3 5 7",
            &[
                "3->2; 5->4; 7->6",
                "7->6, 3->2 and 5->4",
                "3→2 5→4 7→6",
                "(2,5,7), (3,4,7), (3,5,6)",
                "2 5 7\n3 4 7\n3 5 6",
                "2,5,7, 3,4,7, 3,5,6",
                "nim[2,5,7], nim[3,4,7], nim[3,5,6]",
                "take 1 from 3, take 1 from 5, take 1 from 7",
            ],
        ),
        ("winning-moves", "kayles[13]", &["2 10; 8 4; 6 6", "13 -> 2, 10; 13 -> 4, 8; 13 -> 6, 6"]),
        ("options", "*3", &["0, 1, 2", "0 1 2", "*0, *1, *2", "{*0, *1, *2}", "*2 and * and *0"]),
        ("options", "*1 + *2", &["*0 + *2, *1 + *1, *1 + *0", "0 2; 1 1; 1 0"]),
        (
            "label",
            "subtraction(2, 3)[4]",
            &[
                "P P N N N",
                "ppnnn",
                "P,P,N,N,N",
                "4: N, 3: N, 2: N, 1: P, 0: P",
                "0=P 1=P 2=N 3=N 4=N",
            ],
        ),
    ];
    for (kind, position, answers) in cases {
        for answer in answers {
            let verdict = on(kind, position, answer);
            assert_eq!(verdict.status(), Status::Right, "{position}: {answer}\n{verdict}");
        }
    }
    assert_eq!(
        judge("table", "range = '0..1'", "+ | 0 1\n--+----\n0 | 0 1\n1 | 1 0").status(),
        Status::Right
    );
    for answer in ["*1 + *2", "1 2", "*1, *2", "G = *1, H = {*0, *1}", "*1 and *2"] {
        assert_eq!(
            judge("counterexample", "claim = 'same-winner-equal'", answer).status(),
            Status::Right,
            "{answer}"
        );
    }
}

#[test]
fn what_cannot_be_read_is_not_called_wrong() {
    for (kind, position, answer) in [
        ("winner", "3 5", "me"),
        ("winner", "3 5", "perhaps first"),
        ("winner", "3 5", "first or second"),
        ("value", "3 5", "sixish"),
        ("move", "3 5", "3"),
        ("move", "king[3, 3]", "not diagonally"),
        ("move", "chomp[3, 3]", "3 -> 2"),
        ("move", "subtraction(2, 3)[8] + nim[4, 7]", "nim[4, 5]"),
        ("move", "kayles[5] + nim[3]", "nim[3] + nim[3]"),
        ("value", "3 5", "110"),
        ("value", "3 5", "6 or 8"),
        ("move", "29 21 11", "8"),
        ("move", "29 21 11", "take 3"),
        ("move", "29 21 11", "11 -> 8x"),
        ("winning-moves", "1 2 3", ";"),
        ("label", "subtraction(2, 3)[4]", "P P N"),
    ] {
        let verdict = on(kind, position, answer);
        assert_eq!(verdict.status(), Status::Unreadable, "{answer}");
        assert_says(verdict, "Answer with");
    }
    assert_says(
        judge(
            "counterexample",
            "claim = 'zero-has-no-move'",
            "chomp[12,12,12,12,12,12,12,12,12,12]",
        ),
        "too large to check",
    );
}

#[test]
fn each_known_mistake_gets_its_own_name() {
    let table = |answer| judge("table", "range = '0..3'", answer);
    let named = [
        (on("value", "3 5", "8"), "carrying"),
        (on("value", "3 5", "0"), "mex in place of the sum"),
        (on("value", "{*0, *1, *3}", "4"), "maximum plus one"),
        (on("value", "{*1, *4}", "5"), "maximum plus one"),
        (on("value", "{*1, *3}", "2"), "adding the options"),
        (on("value", "subtraction(2, 3)[8]", "8"), "the size in place of the value"),
        (on("winner", "1 1", "first"), "adding up wins"),
        (on("winner", "subtraction(2, 3)[1]", "first"), "overlooking a dead end"),
        (on("winner", "misere 1 1", "second"), "forgetting the misère ending"),
        (on("move", "misere 2 1 1", "2->0"), "forgetting the misère ending"),
        (on("move", "3 5 8", "take 14 from 8"), "removing the nim-sum"),
        (on("move", "29 21 11", "21->18"), "removing the nim-sum"),
        (on("move", "29 21 11", "29->30"), "choosing a heap that would grow"),
        (on("move", "29 21 11", "29->20"), "always using the largest heap"),
        (on("move", "9 5", "9->0"), "emptying a heap"),
        (on("options", "*2 + *3", "*1 + *1"), "moving in two parts at once"),
        (on("label", "subtraction(2, 3)[4]", "P N N N N"), "overlooking a dead end"),
        (on("label", "subtraction(2, 3)[4]", "P P N N P"), "swapping some and every"),
        (
            judge("label", "position = 'subtraction(2, 3)[5]'\nlabels = 'values'", "0 0 1 1 2 2"),
            "maximum plus one",
        ),
        (table("0 1 2 3 / 1 2"), "carrying"),
        (table("0 1 2 3 / 1 0 3 2 / 2 3 0 4"), "maximum plus one, or the whole rectangle"),
        (table("1"), "counting the headings"),
        (table("0 1 0"), "using only the neighbours"),
        (judge("product", "factors = '2, 2'", "4"), "the ordinary product"),
        (judge("product", "factors = '2, 2'", "0"), "reusing the rule for sums"),
        (judge("primitives", "up_to = 12", "2 3 5 7 11"), "guessing primes"),
    ];
    for (verdict, name) in named {
        assert_eq!((verdict.status(), verdict.mistake()), (Status::Wrong, Some(name)), "{verdict}");
    }
}

#[test]
fn a_wrong_answer_is_refuted() {
    assert_says(on("move", "3 5 8", "8 -> 7"), "That leaves nim[3, 5, 7]; I reply nim[2, 5, 7]");
    assert_says(on("move", "subtraction(2, 3)[8]", "take 1"), "a move takes 2 or 3");
    assert_says(on("winning-moves", "subtraction(2, 3)[7]", "take 2 or 5"), "7 → 2 is not a move");
    assert_says(
        on("label", "subtraction(2, 3)[4]", "N N P P P"),
        "Look at the position subtraction(2, 3)[0], where you have N.",
    );
    assert_says(on("winner", "3 5", "P"), "take 2 from the second heap");
    assert_says(on("value", "3 5", "7"), "the second player would win nim[3, 5] + *7");
    assert_says(on("winning-moves", "3 5 7", "3->2; 5->4"), "leaves out 1 move");
    assert_says(judge("table", "range = '0..3'", "0 1 2 3\n1 0 2 3"), "mex {0, 1, 2} = 3");
    assert_says(judge("primitives", "up_to = 8", "1 2 4 6 8"), "*6 = *4 + *2");
    assert_says(judge("product", "factors = '2, 2'", "1"), "(1 ⊗ 2) ⊕ (2 ⊗ 1) ⊕ (1 ⊗ 1) = 1");
    assert_eq!(judge("primitives", "up_to = 8", "1 2 4").status(), Status::Wrong);
    assert_eq!(judge("proof", "text = 'Prove it.'", "It is clear.").status(), Status::Written);
}

#[test]
fn counterexamples_are_checked_and_not_matched() {
    for (claim, right, wrong) in [
        ("two-wins-win", "kayles[4] + *1", "*0 + *0"),
        ("two-wins-lose", "*3 + *7", "*0 + *7"),
        ("same-winner-equal", "*3 + *7", "*0 + *7"),
        ("zero-has-no-move", "{*1}", "{}"),
        ("maximum-plus-one", "{*0, *2}", "{*0, *1}"),
        ("nonempty-wins", "1 2 3", "0 0"),
        ("even-stones-lose", "4", "1 1"),
        ("even-heaps-lose", "1 2 3", "0 3"),
        ("heaps-add", "3 5", "1 4"),
        ("largest-heap", "29 21 11", "3 5 8"),
        ("remove-the-nim-sum", "3 5 8", "29 21 11"),
    ] {
        let status =
            |answer| judge("counterexample", &format!("claim = '{claim}'"), answer).status();
        assert_eq!([status(right), status(wrong)], [Status::Right, Status::Wrong], "{claim}");
    }
}
