//! Every ruleset and fast path, against the naive search.

use std::collections::HashSet;

use itertools::Itertools;
use nimlab::prelude::*;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::naive::{Naive, Part, options as naive_options, spell};
use crate::{assert_says, seeded};

fn digits() -> impl Strategy<Value = Vec<u8>> {
    (prop_oneof![4 => Just(0u8), 1 => Just(4)], vec(0..8u8, 1..4))
        .prop_map(|(first, rest)| [vec![first], rest].concat())
}

/// A component that is about `size` large.
fn part(size: u64) -> impl Strategy<Value = Part> {
    let simple = prop_oneof![
        (0..size).prop_map(Part::Nim),
        (vec(1..7u64, 1..4), 0..2 * size).prop_map(|(set, n)| Part::Subtraction(set, n)),
        (0..2 * size).prop_map(Part::Squares),
        (digits(), 0..size + 2).prop_map(|(digits, n)| Part::Octal(digits, n)),
        (0..size + 3).prop_map(Part::Grundy),
        (0..size).prop_map(Part::Lasker),
        (0..size / 2 + 1, 0..size).prop_map(|(x, y)| Part::Wythoff(x, y)),
        (any::<bool>(), 0..size / 2 + 1, 0..size / 2 + 1)
            .prop_map(|(diagonal, x, y)| Part::King(diagonal, x, y)),
        vec(1..size / 2 + 2, 1..4)
            .prop_map(|rows| Part::Chomp(rows.into_iter().sorted().rev().collect())),
        vec((0..5u8, 1..4u8), 1..10).prop_map(|arrows| Part::Token(
            arrows.into_iter().map(|(from, step)| (from, from + step)).collect(),
            0
        )),
    ];
    let set = vec(vec((0..5u64).prop_map(Part::Nim), 1..3), 0..4).prop_map(Part::Set);
    prop_oneof![10 => simple, 1 => set]
}

fn check(sum: &[Part], misere: bool) {
    let read =
        |sum: &[Part]| game(&format!("{}{}", if misere { "misere " } else { "" }, spell(sum)));
    let (g, mut naive) = (read(sum), Naive::default());
    let value = naive.value(sum, misere);
    assert_eq!(g.outcome().is_p(), value == 0, "{g}");
    assert_eq!(
        g.try_value().ok().and_then(|value| value.to_u64()),
        (!misere).then_some(value),
        "{g}"
    );

    let options = naive_options(sum);
    let wins =
        options.iter().filter(|option| naive.value(option, misere) == 0).map(|option| read(option));
    assert_eq!(g.winning_moves().iter().collect::<HashSet<_>>(), wins.collect(), "{g}");
    assert!(g.winning_moves().iter().all_unique(), "{g}");
    assert_eq!(
        g.moves().iter().collect::<HashSet<_>>(),
        options.iter().map(|option| read(option)).collect(),
        "{g}"
    );
    for (reached, words) in g.moves().iter().zip(g.moves().descriptions()) {
        assert_eq!(game(&reached.to_string()), reached);
        assert_eq!(g.try_after(&reached.to_string()), Ok(reached), "{g}");
        assert_eq!(g.try_after(&words), Ok(reached), "{g}: {words}");
    }
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn one_component(part in part(12), misere: bool) {
        check(&[part], misere);
    }

    #[test]
    fn sums_of_unlike_games(sum in vec(part(5), 2..4), misere: bool) {
        check(&sum, misere);
    }

    #[test]
    fn nim_under_both_conventions(heaps in vec(prop_oneof![0..2u64, 0..7u64], 1..6), misere: bool) {
        check(&heaps.into_iter().map(Part::Nim).collect_vec(), misere);
    }

    #[test]
    fn boutons_proof_finds_exactly_the_winning_moves(heaps in vec(0..12u64, 1..4)) {
        let (sum, mut naive) = (heaps.iter().copied().map(Part::Nim).collect_vec(), Naive::default());
        let proof = nim(heaps).bouton_proof();
        prop_assert_eq!(proof.nim_sum(), naive.value(&sum, false));
        let wins = naive_options(&sum).into_iter().filter(|option| naive.value(option, false) == 0);
        prop_assert_eq!(proof.winning_moves().iter().collect::<HashSet<_>>(), wins.map(|win| game(&spell(&win))).collect());
    }

    #[test]
    fn equality_is_a_second_player_win(g in part(5), h in part(5)) {
        let (first, second) = (game(&spell(std::slice::from_ref(&g))), game(&spell(std::slice::from_ref(&h))));
        let equal = Naive::default().value(&[g, h], false) == 0;
        prop_assert_eq!(first.equals(second), equal);
        prop_assert_eq!(first.compare(second).to_string().contains("games are equal"), equal);
    }

    /// An ordinal below ω³ with coefficients below 8 behaves as the number with those octal digits.
    #[test]
    fn ordinals_add_as_blocks_of_digits(heaps in vec(0..512u64, 1..5)) {
        let ordinal = |n: u64| format!("w^2*{} + w*{} + {}", n / 64, n / 8 % 8, n % 8);
        let infinite = |heaps: &[u64]| game(&format!("nim[{}]", heaps.iter().map(|&n| ordinal(n)).join(", ")));
        let total = heaps.iter().fold(0, |sum, n| sum ^ n);
        prop_assert_eq!(infinite(&heaps).value(), infinite(&[total]).value());
        let wins = (0..heaps.len()).filter(|&i| heaps[i] ^ total < heaps[i]).map(|i| infinite(&[&heaps[..i], &[heaps[i] ^ total], &heaps[i + 1..]].concat()));
        prop_assert_eq!(infinite(&heaps).winning_moves().iter().collect_vec(), wins.collect_vec());
        prop_assert_eq!(game(&infinite(&heaps).to_string()), infinite(&heaps));
    }
}

#[test]
fn winning_moves_through_a_period_are_those_of_a_full_scan() {
    for code in ["0.77", "0.07", "0.137", "4.7", "0.4", "0.44", "4.0"] {
        let rules = octal(code);
        let values = rules.values(6000).iter().map(u64::from).collect_vec();
        for (heap, other) in [(5000, 0), (5001, 1), (5998, 3), (5999, 6)] {
            let wins = naive_options(&[Part::Octal(
                code.replace('.', "").bytes().map(|b| b - b'0').collect(),
                heap,
            )])
            .into_iter()
            .filter(|option| {
                option.iter().fold(other, |sum, part| {
                    if let Part::Octal(_, n) = part { sum ^ values[*n as usize] } else { sum }
                }) == 0
            });
            let in_the_star = usize::from(values[heap as usize] < other);
            assert_eq!(
                (rules.heap(heap) + star(other)).winning_moves().len(),
                wins.count() + in_the_star,
                "{code} {heap}"
            );
        }
    }
}

#[test]
fn a_proved_period_answers_a_heap_of_a_quintillion() {
    // 10^18 is 4 modulo 12, and Kayles has the value 1 at 76, 88, 100, …
    let solution = kayles().heap(10u64.pow(18)).solve();
    assert_eq!(solution.value.unwrap(), 1);
    assert!(!solution.all_moves_listed);
    assert!(solution.winning_moves.iter().take(20).all(|reached| reached.outcome().is_p()));
    assert_eq!(
        subtraction([2, 3]).heap(10u64.pow(18) + 2).winning_moves().descriptions(),
        ["take 2 from the heap"]
    );
}

#[test]
fn a_huge_heap_of_laskers_nim_still_gets_a_move() {
    let solution = laskers_nim().heaps([10u64.pow(12), 3]).solve();
    assert_eq!(solution.winning_moves.iter().next(), Some(laskers_nim().heaps([3, 3])));
}

#[test]
fn a_winning_move_may_raise_a_value() {
    let wins = game("subtraction(2, 3)[5] + nim[1]").winning_moves();
    assert_eq!(
        wins.descriptions(),
        ["take 2 from the first heap", "take 3 from the first heap", "take 1 from the second heap"]
    );
}

#[test]
fn heaps_of_thousands_of_digits() {
    let (large, larger) = (format!("1{}", "0".repeat(5000)), format!("1{}5", "0".repeat(4999)));
    let g = game(&format!("nim[{large}, {larger}, 6]"));
    assert_eq!(g.value(), 3);
    assert_eq!(g.winning_moves().descriptions(), ["take 1 from the third heap"]);
    assert!(g.misere().outcome().is_n());
    assert!(g.bouton_proof().html().len() < 100_000);
    assert_says(g.try_moves().unwrap_err(), "too many moves to list");
    assert_eq!(game("nim[ω, 3]").after("ω -> 1000"), nim([1000, 3]));
    assert_says(game("nim[ω, 3]").try_after("3 -> ω").unwrap_err(), "A heap of 3 cannot grow to ω");
}

#[test]
fn misere_games_have_no_value_and_say_their_convention() {
    let g = nim([1, 1]).misere();
    assert_says(g.try_value().unwrap_err(), "no Grundy value");
    assert_says(g.try_equals(g).unwrap_err(), "normal play only");
    assert_says(g.try_add(star(1)).unwrap_err(), "cannot be added");
    assert_says(g.outcome(), "misère play");
    assert_says(nim([1, 1]).winning_moves(), "normal play");
}

#[test]
fn positions_compare_by_structure() {
    assert_eq!(star(3) + star(5), nim([3, 5]));
    assert_eq!(kayles().heap(4), octal(".770").heap(4));
    assert_eq!(game("{*0, *1}"), game("{*1, *0, *1}"));
    assert_ne!(nim([3, 5]), nim([5, 3]));
    assert_ne!(game("{*0}"), star(1));
    assert_eq!((1..=3).map(star).sum::<Game>().to_string(), "*1 + *2 + *3");
}
