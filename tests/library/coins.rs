//! Coin turning and the games that are Nim in disguise, against a search that knows no theorem.

use std::collections::{BTreeSet, HashMap};

use itertools::{Itertools, iproduct};
use nimlab::prelude::*;
use nimlab::worksheet::{Sheet, Status};
use proptest::prelude::*;

use crate::sheets::student;
use crate::{assert_says, seeded};

const ROW_GAMES: [&str; 4] = ["twins", "turning_turtles", "mock_turtles", "ruler"];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Plain {
    Row(&'static str, Vec<bool>),
    Tartan(&'static str, &'static str, Vec<Vec<bool>>),
    Nimble(Vec<u64>),
    SilverDollar(Vec<u64>),
    Staircase(Vec<u64>),
    Heap(u64),
}

fn may_turn(game: &str, length: usize) -> Vec<Vec<usize>> {
    let fits = |set: &Vec<usize>| match game {
        "twins" => set.len() == 2,
        "turning_turtles" => set.len() <= 2,
        "mock_turtles" => set.len() <= 3,
        _ => set.windows(2).all(|pair| pair[0] + 1 == pair[1]),
    };
    (0..length).powerset().skip(1).filter(fits).collect()
}

impl Plain {
    fn text(&self) -> String {
        let faces = |row: &Vec<bool>| row.iter().map(|&up| if up { 'H' } else { 'T' }).join("");
        match self {
            Self::Row(game, coins) => format!("{game}[{}]", faces(coins)),
            Self::Tartan(a, b, grid) => {
                format!("tartan({a}, {b})[{}]", grid.iter().map(faces).join("/"))
            }
            Self::Nimble(coins) => format!("nimble{:?}", coins.iter().sorted().collect_vec()),
            Self::SilverDollar(coins) => format!("silver_dollar{coins:?}"),
            Self::Staircase(steps) => format!("staircase{steps:?}"),
            Self::Heap(size) => format!("nim[{size}]"),
        }
    }

    fn options(&self) -> Vec<Self> {
        let mut options = Vec::new();
        match self {
            Self::Row(game, coins) => {
                for set in may_turn(game, coins.len()) {
                    let turned = (0..coins.len()).map(|at| coins[at] != set.contains(&at));
                    if coins[set[set.len() - 1]] {
                        options.push(Self::Row(game, turned.collect()));
                    }
                }
            }
            Self::Tartan(a, b, grid) => {
                for (rows, columns) in
                    iproduct!(may_turn(a, grid.len()), may_turn(b, grid[0].len()))
                {
                    let mut turned = grid.clone();
                    iproduct!(&rows, &columns).for_each(|(&row, &at)| turned[row][at] ^= true);
                    if grid[rows[rows.len() - 1]][columns[columns.len() - 1]] {
                        options.push(Self::Tartan(a, b, turned));
                    }
                }
            }
            Self::Nimble(coins) | Self::SilverDollar(coins) => {
                for (coin, to) in
                    (0..coins.len()).flat_map(|coin| iproduct!([coin], 0..coins[coin]))
                {
                    let mut moved = coins.clone();
                    moved[coin] = to;
                    if matches!(self, Self::Nimble(_)) {
                        options.push(Self::Nimble(moved));
                    } else if moved.is_sorted_by(|a, b| a < b) {
                        options.push(Self::SilverDollar(moved));
                    }
                }
            }
            Self::Staircase(steps) => {
                for (step, count) in (0..steps.len()).flat_map(|at| iproduct!([at], 1..=steps[at]))
                {
                    let mut moved = steps.clone();
                    moved[step] -= count;
                    if step > 0 {
                        moved[step - 1] += count;
                    }
                    options.push(Self::Staircase(moved));
                }
            }
            Self::Heap(size) => options.extend((0..*size).map(Self::Heap)),
        }
        options
    }
}

fn options(sum: &[Plain]) -> Vec<Vec<Plain>> {
    let moves = (0..sum.len()).flat_map(|part| iproduct!([part], sum[part].options()));
    moves.map(|(part, left)| [&sum[..part], &[left], &sum[part + 1..]].concat()).collect()
}

/// The mex over the whole sum. Under misère play, 0 still means that the player to move loses.
fn search(sum: &[Plain], misere: bool, known: &mut HashMap<Vec<Plain>, u64>) -> u64 {
    if let Some(&value) = known.get(sum) {
        return value;
    }
    let seen: BTreeSet<_> = options(sum).iter().map(|next| search(next, misere, known)).collect();
    let missing = (0..=seen.len() as u64).find(|value| !seen.contains(value)).unwrap();
    let value = if seen.is_empty() { u64::from(misere) } else { missing };
    known.insert(sum.to_vec(), value);
    value
}

fn check(sum: &[Plain], misere: bool) {
    let text = |sum: &Vec<Plain>| {
        let prefix = if misere { "misere " } else { "" };
        format!("{prefix}{}", sum.iter().map(Plain::text).join(" + "))
    };
    let (known, own) = (&mut HashMap::new(), game(&text(&sum.to_vec())));
    let value = search(sum, misere, known);
    assert_eq!(own.to_string(), text(&sum.to_vec()));
    assert_eq!(own.outcome().is_n(), value != 0, "{own}");
    assert!(misere || own.value() == value, "{own}");
    let all = options(sum);
    let wins = all.iter().filter(|next| known[*next] == 0).map(text).sorted().dedup();
    let printed = |moves: nimlab::Moves| moves.iter().map(|g| g.to_string()).sorted().collect_vec();
    assert_eq!(printed(own.winning_moves()), wins.collect_vec(), "{own}");
    assert_eq!(printed(own.moves()), all.iter().map(text).sorted().dedup().collect_vec(), "{own}");
    for (words, reached) in own.moves().descriptions().iter().zip(own.moves().iter()).step_by(7) {
        assert_eq!(own.after(words), reached, "{words}");
    }
}

fn positions(size: usize) -> impl Strategy<Value = Plain> {
    use proptest::collection::{btree_set, vec};
    let game = || proptest::sample::select(&ROW_GAMES[..]);
    let grid = (1..=size / 2, 1..=size / 2)
        .prop_flat_map(|(rows, columns)| vec(vec(any::<bool>(), columns), rows));
    prop_oneof![
        2 => (game(), vec(any::<bool>(), 1..=size)).prop_map(|(game, row)| Plain::Row(game, row)),
        2 => (game(), game(), grid).prop_map(|(a, b, grid)| Plain::Tartan(a, b, grid)),
        1 => vec(0..size as u64, 1..=size / 2).prop_map(Plain::Nimble),
        1 => btree_set(0..size as u64 + 3, 1..size - 1)
            .prop_map(|coins| Plain::SilverDollar(coins.into_iter().collect())),
        1 => vec(0..size as u64 / 2, 1..size - 1).prop_map(Plain::Staircase),
    ]
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn theorems_agree_with_search(position in positions(7), misere: bool) {
        check(&[position], misere);
    }

    #[test]
    fn a_heap_beside_it_asks_for_moves_to_other_values(position in positions(6), heap in 0..8u64) {
        check(&[position, Plain::Heap(heap)], false);
    }

    #[test]
    fn sums_agree_with_search(a in positions(4), b in positions(5), misere: bool) {
        check(&[a, b], misere);
    }
}

/// Winning Ways, volume 3, chapter 14.
#[test]
fn lone_heads_have_their_published_values() {
    let values = |game: fn(&str) -> Game| {
        (0..12).map(|tails| game(&("T".repeat(tails) + "H")).value().size()).join(" ")
    };
    assert_eq!(values(mock_turtles), "1 2 4 7 8 11 13 14 16 19 21 22");
    assert_eq!(values(ruler), "1 2 1 4 1 2 1 8 1 2 1 4");
    assert_eq!(turning_corners(&("TTTTT/".repeat(4) + "TTTTH")).value(), 6);
}

#[test]
fn large_positions_are_won_by_their_theorems() {
    let coins = |count: u64| (0..count).map(|at| if at * at % 1009 < 400 { 'H' } else { 'T' });
    let grid = coins(10_000).chunks(100).into_iter().map(String::from_iter).join("/");
    let squares = || (1..=1000u64).map(|at| at.pow(6));
    let rows = ROW_GAMES.map(|name| game(&format!("{name}[{}]", coins(1000).join(""))));
    let others = [rugs(&grid), nimble(squares()), silver_dollar(squares()), staircase(1..1001)];
    for position in rows.into_iter().chain(others) {
        let sum = position + nim([5]);
        let wins = sum.winning_moves();
        let reached = wins.iter().next().unwrap();
        assert_eq!(sum.after(&wins.descriptions()[0]), reached);
        assert_eq!(reached.value(), 0);
        assert_eq!(sum.after(&reached.to_string()), reached);
        assert_says(position.explain(), "Find the hidden heaps");
    }
}

#[test]
fn a_move_is_read_in_a_row_with_too_many_to_list() {
    let row = |heads: &[usize]| {
        (1..=10_000).map(|at| if heads.contains(&at) { 'H' } else { 'T' }).join("")
    };
    let (start, reached) = (twins(&row(&[6000, 9000])), row(&[6000, 8000]));
    for step in ["turn coins 8000 and 9000", "8000, 9000", &reached, &format!("twins[{reached}]")] {
        assert_eq!(start.after(step), twins(&reached));
    }
    for step in ["turn coins 9000 and 9001", "99999", &row(&[6000, 9000]), &row(&[1, 2])] {
        assert_eq!(start.try_after(step).unwrap_err().kind(), nimlab::ErrorKind::Input);
    }
}

#[test]
fn coins_are_read_as_people_type_them() {
    for text in [
        "TWINS(t h h t)",
        "twins[T, H, H, T]",
        "twins[0110]",
        "twins(\"THHT\")",
        "twins[tails heads heads tails]",
        "twins[T/H/H/T]",
    ] {
        assert_eq!(game(text), twins("THHT"), "{text}");
    }
    for text in [
        "Turning Corners[THT, HTH]",
        "tartan(twins × twins)[T H T\nH T H]",
        "turning-corners[[0,1,0],[1,0,1]]",
    ] {
        assert_eq!(game(text), turning_corners("THT/HTH"), "{text}");
    }
    for (text, fault) in [
        ("twins[THX]", "is not made of coins"),
        ("twins[]", "No coins"),
        ("ruler[TH/HT]", "one row"),
        ("rugs[TH/H]", "equally long"),
        ("tartan(ruler, nim)[TH]", "cannot be made of “nim”"),
        ("tartan[TH]", "needs two coin games"),
        ("silver_dollar[2, 2]", "never share"),
        ("staircase[18446744073709551615, 1]", "in all"),
        (&format!("twins[{}]", "H".repeat(20_001)), "at most 20,000"),
        (&format!("nimble[{}]", "1 ".repeat(2001)), "at most 2,000"),
    ] {
        assert_says(text.parse::<Game>().unwrap_err(), fault);
    }
}

fn sheet(kind: &str, position: &str) -> Sheet {
    format!("title = 't'\n[[question]]\nkind = '{kind}'\nposition = '{position}'").parse().unwrap()
}

#[test]
fn moves_are_judged_as_students_write_them() {
    let cases: [(&str, &[&str], &[&str]); 6] = [
        (
            "twins[THHT]",
            &[
                "flip 2 and 3",
                "2, 3",
                "TTTT",
                "THHT -> TTTT",
                "3 -> 2",
                "flip 3, then 2",
                "turn over the second and third coins",
            ],
            &["flip 1 and 3", "turn coin 3", "turn 3 and 4", "HHTT"],
        ),
        (
            "ruler[THHH]",
            &["2-4", "flip the last three", "flip 2 to the end", "turn 2, 3 and 4"],
            &["flip 2 and 4"],
        ),
        (
            "turning_corners[TTT/THH]",
            &[
                "rows 1 and 2, columns 2 and 3",
                "THH/TTT",
                "(1,2) and (2,3)",
                "flip (1,2), (1,3), (2,2), (2,3)",
            ],
            &["columns 1 and 3, rows 1 and 2"],
        ),
        ("nimble[2, 5, 9]", &["9 -> 7", "7 2 5", "move the last coin 2 squares left"], &["9 to 1"]),
        ("silver_dollar[2, 5, 9]", &["slide 9 to 8", "2, 5, 8"], &["9 to 4", "2 4 9"]),
        (
            "staircase[3, 0, 2]",
            &["take 1 from step 1", "2 0 2", "remove a coin from the first step"],
            &["move 2 from step 3 to step 2", "move 1 from step 3 to step 1"],
        ),
    ];
    for (position, right, wrong) in cases {
        let paper = sheet("move", position).paper(None).unwrap();
        for (answers, status) in [(right, Status::Right), (wrong, Status::Wrong)] {
            for answer in answers {
                assert_eq!(paper.judge("1", answer).unwrap().status(), status, "{answer}");
            }
        }
    }
}

#[test]
fn every_kind_of_question_varies_and_accepts_its_key() {
    let positions = [
        "twins[???H]",
        "turning_turtles[??H]",
        "mock_turtles[??H]",
        "ruler[??H]",
        "tartan(ruler, twins)[??/?H]",
        "turning_corners[???/??H]",
        "rugs[??/?T]",
        "nimble[0..2, 2..4]",
        "silver_dollar[0..2, 3..5]",
        "staircase[0..2, 1..2]",
    ];
    let kinds = ["winner", "value", "move", "winning-moves", "options", "label"];
    for (position, kind) in iproduct!(positions, kinds) {
        let (sheet, mut questions) = (sheet(kind, position), BTreeSet::new());
        for name in ["a", "b", "c", "d", "e", "f"] {
            let paper = sheet.paper(Some(&student(name))).unwrap();
            let key = paper.right_answer("1").unwrap();
            let verdict = paper.judge("1", &key).unwrap();
            assert_eq!(verdict.status(), Status::Right, "{kind} {position}: {key}: {verdict}");
            questions.insert(paper.question("1").unwrap());
        }
        assert!(questions.len() > 1, "{kind} {position}");
    }
}
