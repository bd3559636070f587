//! Right and wrong answers in many forms: each gets its true verdict, or else none.

use itertools::Itertools;
use nimlab::prelude::*;
use nimlab::worksheet::{Paper, Sheet, Status};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::seeded;

fn paper(kind: &str, settings: &str) -> Paper {
    let settings = match settings.contains(" = ") {
        true => settings.replace("; ", "\n"),
        false => format!("position = '{settings}'"),
    };
    let sheet = format!("title = 't'\n[[question]]\nkind = '{kind}'\n{settings}");
    sheet.parse::<Sheet>().unwrap().paper(None).unwrap()
}

#[track_caller]
fn assert_status(paper: &Paper, answer: &str, expected: Status) {
    let verdict = paper.judge("1", answer).unwrap();
    assert_eq!(verdict.status(), expected, "{}\n{answer}\n{verdict}", paper.question("1").unwrap());
}

fn status(is_right: bool) -> Status {
    if is_right { Status::Right } else { Status::Wrong }
}

#[test]
fn typed_answers_get_their_verdicts() {
    for block in include_str!("../data/answers.txt").split("\n@ ").skip(1) {
        let mut lines = block.lines().filter(|line| !line.is_empty());
        let (kind, settings) = lines.next().unwrap().split_once(' ').unwrap();
        let paper = paper(kind, settings);
        for (word, answers) in lines.map(|line| line.split_once(' ').unwrap()) {
            let expected = match word {
                "unreadable" => Status::Unreadable,
                _ => status(word == "right"),
            };
            for answer in answers.split(" ¦ ") {
                assert_status(&paper, &answer.replace('⏎', "\n"), expected);
            }
        }
    }
}

const FRAMES: &[&str] = &["…", "….", " …\n", "Answer: …", "I think …", "“…”", "$…$"];
const DOUBTS: &[&str] = &["maybe …", "…?", "… is wrong", "anything but …", "…, or not", "never …"];
const MOVES: &[&str] = &[
    "OLD -> NEW",
    "*OLD → *NEW",
    r"OLD \to NEW",
    "reduce the heap of OLD to NEW",
    "take TAKEN from OLD",
    "remove TAKEN stones from the NTH pile",
    "NTH heap: take TAKEN",
    "take TAKEN from the OLD-heap, leaving NEW",
    "OLD to NEW (AFTER)",
    "(AFTER)",
    "nim[AFTER]",
    "(BEFORE) => (AFTER)",
    "take TAKEN from the NTH heap to reach AFTER",
];
const WINNERS: &[&str] = &[
    "WINNER",
    "the WINNER player wins",
    "LETTER",
    "it's an LETTER-position",
    "WINNER (LETTER)",
    "the LOSER player loses",
    "a win for the WINNER player",
    "LETTER, so the player who goes WINNER has a winning strategy",
    "the LOSER player cannot win",
];
const VALUES: &[&str] = &[
    "VALUE",
    "*VALUE",
    r"\ast VALUE",
    "the nim-sum is VALUE",
    "SUM = VALUE",
    "VALUE = BITS",
    "BITS_2",
    "BITS in binary, so *VALUE",
];

fn fill(form: &str, fillings: &[(&str, String)]) -> String {
    fillings.iter().fold(form.into(), |text, (gap, filling)| text.replace(gap, filling))
}

fn nim_sum(heaps: &[u64]) -> u64 {
    heaps.iter().fold(0, |sum, heap| sum ^ heap)
}

fn lowered(heaps: &[u64], heap: usize, size: u64) -> Vec<u64> {
    [&heaps[..heap], &[size], &heaps[heap + 1..]].concat()
}

fn typed_move(form: &str, heaps: &[u64], heap: usize, size: u64) -> String {
    let fillings = [
        ("OLD", heaps[heap].to_string()),
        ("NEW", size.to_string()),
        ("TAKEN", (heaps[heap] - size).to_string()),
        ("NTH", ["first", "2nd", "third", "fourth"][heap].into()),
        ("BEFORE", heaps.iter().join(", ")),
        ("AFTER", lowered(heaps, heap, size).iter().join(", ")),
    ];
    fill(form, &fillings)
}

fn winning_moves(heaps: &[u64]) -> Vec<(usize, u64)> {
    let moves = heaps.iter().map(|heap| heap ^ nim_sum(heaps)).enumerate();
    moves.filter(|&(heap, size)| size < heaps[heap]).collect()
}

fn heaps() -> impl Strategy<Value = Vec<u64>> {
    vec(1..32u64, 2..5)
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn a_move_is_judged_in_any_form(
        heaps in heaps(), [heap, size, other]: [Index; 3], aims: bool,
        form in select(MOVES), frame in select(FRAMES), doubt in select(DOUBTS),
    ) {
        let paper = paper("move", &heaps.iter().join(" "));
        let heap = heap.index(heaps.len());
        let any = (heap, size.index(heaps[heap] as usize) as u64);
        let (heap, size) = winning_moves(&heaps).first().copied().filter(|_| aims).unwrap_or(any);
        let typed = typed_move(form, &heaps, heap, size);
        assert_status(&paper, &frame.replace('…', &typed), status(nim_sum(&lowered(&heaps, heap, size)) == 0));
        assert_status(&paper, &doubt.replace('…', &typed), Status::Unreadable);
        assert_status(&paper, &format!("not {typed}"), Status::Unreadable);
        let other = other.index(40) as u64;
        if other != size {
            let contradiction = format!("{typed}, leaving {}", lowered(&heaps, heap, other).iter().join(", "));
            assert_status(&paper, &contradiction, Status::Unreadable);
        }
    }

    #[test]
    fn a_list_of_moves_is_judged_in_any_form(
        heaps in heaps().prop_filter("different heaps", |heaps| heaps.iter().all_unique()),
        form in select(MOVES), between in select(&["; ", "\n", ", ", " or "][..]),
    ) {
        let paper = paper("winning-moves", &heaps.iter().join(" "));
        let wins = winning_moves(&heaps);
        let list = |moves: &[(usize, u64)]| match moves {
            [] => "there are none".into(),
            _ => moves.iter().map(|&(heap, size)| typed_move(form, &heaps, heap, size)).join(between),
        };
        assert_status(&paper, &list(&wins), Status::Right);
        if let [_, rest @ ..] = &wins[..] {
            assert_status(&paper, &list(rest), Status::Wrong);
        }
        let with_extra = [&wins[..], &[(0, 0)]].concat();
        assert_status(&paper, &list(&with_extra), status(wins.contains(&(0, 0))));
    }

    #[test]
    fn a_winner_is_judged_in_any_form(
        heaps in vec(1..4u64, 2..5), says_first: bool,
        [form, other] in [select(WINNERS), select(WINNERS)], frame in select(FRAMES), doubt in select(DOUBTS),
    ) {
        let paper = paper("winner", &heaps.iter().join(" "));
        let typed = |form: &str, first: bool| {
            let [winner, loser, letter] = if first { ["first", "second", "N"] } else { ["second", "first", "P"] };
            fill(form, &[("WINNER", winner.into()), ("LOSER", loser.into()), ("LETTER", letter.into())])
        };
        let answer = typed(form, says_first);
        assert_status(&paper, &frame.replace('…', &answer), status(says_first == (nim_sum(&heaps) != 0)));
        assert_status(&paper, &doubt.replace('…', &answer), Status::Unreadable);
        assert_status(&paper, &format!("{answer}; {}", typed(other, !says_first)), Status::Unreadable);
    }

    #[test]
    fn a_value_is_judged_in_any_form(
        heaps in heaps(), error in select(&[0, 0, 0, 1, 2, 8, 32][..]),
        form in select(VALUES), frame in select(FRAMES), doubt in select(DOUBTS),
    ) {
        let paper = paper("value", &heaps.iter().join(" "));
        let value = nim_sum(&heaps) ^ error;
        let fillings = [("VALUE", value.to_string()), ("BITS", format!("{value:b}")), ("SUM", heaps.iter().join(" ⊕ "))];
        let typed = fill(form, &fillings);
        assert_status(&paper, &frame.replace('…', &typed), status(error == 0));
        assert_status(&paper, &doubt.replace('…', &typed), Status::Unreadable);
        assert_status(&paper, &format!("{typed} or {}", value + 64), Status::Unreadable);
    }

    #[test]
    fn labels_are_judged_in_any_form(
        take in 1..5u64, flipped in proptest::option::of(0..9u64), turn in 0..9usize,
        tie in select(&[": ", "=", " ", "-", " is ", " -> "][..]), between in select(&[", ", "; ", "\n", " "][..]),
    ) {
        let paper = paper("label", &format!("subtraction({take})[8]"));
        // Every play from a heap lasts the same number of moves.
        let label = |heap: u64| if (heap / take % 2 == 1) != (flipped == Some(heap)) { "N" } else { "P" };
        let group = |letter| format!("{letter}: {}", (0..9).filter(|&heap| label(heap) == letter).join(", "));
        for typed in [
            (0..9).map(label).join(between),
            (0..9).cycle().skip(turn).take(9).map(|heap| format!("{heap}{tie}{}", label(heap))).join(between),
            ["P", "N"].map(group).join(between),
        ] {
            assert_status(&paper, &typed, status(flipped.is_none()));
        }
    }
}

#[test]
fn the_longest_list_is_read_and_endless_words_are_refused() {
    let options = paper("options", "19 21");
    let moves = [("first", 19), ("second", 21)].into_iter().flat_map(|(heap, size)| {
        (1..=size).map(move |taken| {
            format!("take {taken} from the {heap} heap, leaving {} stones in it", size - taken)
        })
    });
    assert_status(&options, &{ moves }.join("; "), Status::Right);
    for words in ["the ", "1 -> ", "leaving 1 "] {
        assert_status(&options, &words.repeat(3900 / words.len()), Status::Unreadable);
    }
}

#[test]
fn every_move_of_every_game_is_read_as_nimlab_words_it_and_as_it_prints() {
    for text in [
        "nim[2, 2, 3] + *1",
        "kayles[5, 3]",
        "dawsons_chess[6]",
        "lasker[4, 2] + grundy[5]",
        "subtraction(squares)[10]",
        "wythoff[2, 3] + wythoff[2, 2]",
        "king[2, 1] + king_without_diagonal[1, 1] + nim[2]",
        "chomp[3, 2, 2] + chomp[2]",
        "graph(a>b>c, a>\"x y\">to, a>1, A>a)[a, A, b]",
        "{*0, {*1}, kayles[2] + *1, {}} + *2",
        "misere nim[1, 2]",
    ] {
        let (start, options) = (game(text), paper("options", text));
        let (descriptions, reached) =
            (start.moves().descriptions(), start.moves().iter().collect_vec());
        for (description, &reached) in descriptions.iter().zip(&reached) {
            assert_eq!(start.try_after(description), Ok(reached), "{text}: {description}");
            assert_eq!(start.try_after(&reached.to_string()), Ok(reached), "{text}");
        }
        for list in [descriptions.join("; "), reached.iter().join(", "), reached.iter().join("\n")]
        {
            assert_status(&options, &list, Status::Right);
        }
    }
}
