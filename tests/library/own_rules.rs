//! Rules given as closures, on games that are not built in.

use std::rc::Rc;

use itertools::Itertools;
use nimlab::prelude::*;

use crate::assert_says;

#[test]
fn a_chain_of_ten_million_moves_needs_no_recursion() {
    assert_eq!(heap_game(|n| [n - 1]).heap(10_000_001).value(), 1);
}

#[test]
fn taking_at_least_half_gives_the_number_of_binary_digits() {
    // Ferguson, Game Theory, part I, section 3.3.
    let values = heap_game(|n| 0..(n + 2) / 2 * n.signum()).values(200);
    assert_eq!(
        values.iter().map(u64::from).collect_vec(),
        (0..200u64).map(|n| u64::from(64 - n.leading_zeros())).collect_vec()
    );
}

#[test]
fn fibonacci_nim_is_lost_on_the_fibonacci_numbers() {
    let start = |n: u32| {
        game_from((n, n - 1), |&(left, most)| {
            (1..=most.min(left)).map(move |take| (left - take, 2 * take))
        })
    };
    assert_eq!(
        (2..100).filter(|&n| start(n).outcome().is_p()).collect_vec(),
        [2, 3, 5, 8, 13, 21, 34, 55, 89]
    );
}

#[test]
fn turning_turtles_is_nim_and_gets_every_tool() {
    let turn = |coins: &Rc<Vec<bool>>| {
        let pairs = coins
            .iter()
            .positions(|&head| head)
            .flat_map(|right| (0..=right).map(move |left| (left, right)));
        pairs
            .map(|(left, right)| {
                Rc::new(
                    coins
                        .iter()
                        .enumerate()
                        .map(|(i, &head)| head != (i == left || i == right))
                        .collect(),
                )
            })
            .collect_vec()
    };
    let turtles = game_from(Rc::new(vec![true, false, true, true]), turn);
    assert!(turtles.equals(nim([1, 3, 4])));
    assert!((turtles + star(6)).outcome().is_p());
    assert_says(turtles.graph(), "A graph of 14 positions");
    assert_says(turtles.plot(), "moves left in the longest play");
    assert_says(&*(turtles + kayles().heap(3)).play().html(), "move to [");
}

#[test]
fn closures_agree_with_the_built_in_rules() {
    let lasker =
        splitting_game(|n| (0..n).map(|m| vec![m]).chain((1..n).map(move |k| vec![k, n - k])));
    assert!(lasker.values(80).iter().eq(laskers_nim().values(80).iter()));
    assert_eq!(lasker.heap(4).moves().len(), 6);
    assert_eq!(
        lasker.heaps([2, 3]).misere().outcome(),
        laskers_nim().heaps([2, 3]).misere().outcome()
    );
    let thirds = splitting_game(|n| [[n - 3, 2, 1]]);
    assert_eq!(thirds.heap(9).moves().descriptions(), ["split the heap into 1, 2 and 6"]);
    assert_says(
        game_from((4, 3), |&(x, y)| (0..x).map(move |a| (a, y)).chain((0..y).map(move |b| (x, b))))
            .plot(),
        "(0, 0), (1, 1), (2, 2), (3, 3)",
    );
}

#[test]
fn euclids_game_gets_a_name_a_grid_and_conjectures() {
    let euclid = game_from((7, 12), |&(x, y)| {
        let (small, large) = (x.min(y), x.max(y));
        (1..=if small > 0 { large / small } else { 0 })
            .map(move |times| (small, large - times * small))
    });
    assert_eq!(euclid.named("Euclid").to_string(), "Euclid[(7, 12)]");
    assert_eq!(heap_game(|n| [n - 1]).named("Odd").heap(3).to_string(), "Odd[3]");
    assert_eq!(euclid.grid().to_string().lines().count(), 1 + 3 + 13 + 2);
    // Cole and Davie, 1969: the first player loses when the ratio is between 1 and the golden one.
    let golden = euclid
        .pairs_up_to(30)
        .losing_when(|[x, y]| x * y == 0 || (x != y && (x * x - y * y).abs() < x * y));
    assert_eq!(golden.agreed(), 31 * 31);
}

/// One game, whose values depend on both of its numbers, under several spellings of a position.
fn assert_solved_as<P>(spell: fn(i64, i64) -> P, read: fn(&P) -> (i64, i64))
where
    P: Clone + Eq + std::hash::Hash + std::fmt::Debug + 'static,
{
    let options = |(x, y): (i64, i64)| {
        let all = [(x - 1, y), (x - 1, y + 2), (x, y - 3), (x / 2 - 1, y), (x - y % 5 - 1, y / 3)];
        all.into_iter().filter(|&(x, y)| x >= 0 && (0..50).contains(&y))
    };
    let mut table = std::collections::HashMap::new();
    for at in (0..50).cartesian_product(0..50) {
        table.insert(at, mex(options(at).map(|to| table[&to])));
    }
    for (x, y) in (0..50).step_by(7).cartesian_product([0, 13, 49]) {
        let rule = move |from: &P| options(read(from)).map(move |(x, y)| spell(x, y));
        let naming =
            game_on(spell(x, y), move |from, moves| rule(&from).for_each(|to| moves.to(to)));
        assert_eq!(game_from(spell(x, y), rule).value(), table[&(x, y)]);
        assert_eq!(naming.value(), table[&(x, y)]);
    }
}

#[test]
fn the_type_of_a_position_changes_no_value() {
    /// Its hash leaves out the second number, which is allowed.
    #[derive(Clone, Debug, PartialEq, Eq)]
    struct Careless(i64, i64);
    impl std::hash::Hash for Careless {
        fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
            self.0.hash(hasher);
        }
    }
    assert_solved_as(Careless, |at| (at.0, at.1));
    assert_solved_as(|x, y| (x, y), |&at| at);
    assert_solved_as(|x, y| (x - 30, -y), |&(x, y)| (x + 30, -y));
    assert_solved_as(|x, y| (i64::MAX - x, i64::MIN + y), |&(x, y)| (i64::MAX - x, y - i64::MIN));
    assert_solved_as(|x, y| [x as u8 + 100, y as u8], |&[x, y]| (i64::from(x) - 100, y.into()));
    assert_solved_as(
        |x, y| (2_u8, [x as i16 - 9, y as i16]),
        |&(_, [x, y])| (i64::from(x) + 9, y.into()),
    );
    assert_solved_as(|x, y| x << 40 | y, |&bits| (bits >> 40, bits & 0xff));
    assert_solved_as(|x, y| ((x > 0).then_some(x), y), |&(x, y)| (x.unwrap_or(0), y));
    assert_solved_as(|x, y| vec![x, y], |at| (at[0], at[1]));
}

#[test]
fn a_sum_with_a_negative_heap_is_no_move_and_an_empty_one_ends_play() {
    let kayles_by_any_pins = splitting_game(|n| {
        (1..=2).flat_map(move |pins| (-2..n + 2).map(move |left| [left, n - pins - left]))
    });
    assert!(kayles_by_any_pins.values(90).iter().eq(kayles().values(90).iter()));
    assert_eq!(splitting_game(|_| [[0_i64; 0]]).heap(5).value(), 1);
    assert_says(
        splitting_game(|_| [std::iter::repeat(0)]).heap(5).try_value().unwrap_err(),
        "at most 10000 heaps",
    );
}

#[test]
fn a_cycle_is_named() {
    let collatz = heap_game(|n| [if n % 2 == 0 { n / 2 } else { 3 * n + 1 }]).heap(6);
    let errors = [
        collatz.try_value().err(),
        collatz.try_graph().err(),
        collatz.try_play().err(),
        collatz.misere().try_outcome().err(),
    ];
    errors.into_iter().for_each(|error| assert_says(error.unwrap(), "4 → 2 → 1 → 4"));
}

#[test]
fn a_panic_names_its_position() {
    assert_says(
        heap_game(|n| [n - 1 - 1 / (2 * n - 6)]).heap(5).try_value().unwrap_err(),
        "failed at the position 3: attempt to divide by zero",
    );
    assert_says(
        heaps_up_to(3).try_value_is(|[a]| 6 / a).unwrap_err(),
        "failed at the position [0]",
    );
}

/// Moves of one to six heaps, some of them negative, named in a scrambled order.
fn scrambled_sums(seed: i64, heap: i64) -> impl Iterator<Item = Vec<i64>> {
    (0..heap).map(move |index| {
        let mixed = |salt: i64| (index * 7919 + heap * 104_729 + salt * seed) * (index + salt) / 3;
        (0..=mixed(1) % 6).map(|part| mixed(part + 2) % (heap + 1) - 1).collect()
    })
}

#[test]
fn sums_have_the_same_values_from_the_top_down_and_from_the_bottom_up() {
    for seed in 1..=4 {
        let legal =
            move |heap| scrambled_sums(seed, heap).filter(|sum| sum.iter().all(|&n| n >= 0));
        let mut table = Vec::<u64>::new();
        for heap in 0..300 {
            let sums = legal(heap).map(|sum| sum.iter().fold(0, |all, &n| all ^ table[n as usize]));
            let reached = sums.collect_vec();
            table.push((0..).find(|value| !reached.contains(value)).unwrap());
        }
        let returning = splitting_game(move |heap| scrambled_sums(seed, heap));
        let naming = game_on_heaps(move |heap, moves| {
            scrambled_sums(seed, heap).for_each(|sum| moves.to_sum(sum));
        });
        for rule in [returning, naming] {
            assert_eq!(rule.values(table.len()).iter().map(u64::from).collect_vec(), table);
            assert_eq!(rule.heap(299).value(), table[299]);
        }
        let in_pairs = game_on((29, 9), move |(tens, ones), moves| {
            for sum in legal(10 * tens + ones) {
                moves.to_sum(sum.iter().map(|heap| (heap / 10, heap % 10)));
            }
        });
        assert_eq!(in_pairs.value(), table[299]);
    }
}

#[test]
fn a_rule_that_names_one_solved_sum_for_ever_is_stopped() {
    let endless = game_on_heaps(|heap, moves| {
        for _ in 0..if heap < 9 { heap } else { i64::MAX } {
            moves.to_sum([heap / 4, heap / 2]);
        }
    });
    assert_says(endless.try_values(10).unwrap_err(), "more than two million");
}

#[test]
fn a_board_is_the_same_whatever_signs_it_has_passed_through() {
    // Dawson's Kayles, with signs that fit a byte or do not, on rows either side of 48 places.
    for (pin, length) in [('I', 48), ('I', 49), ('é', 20), ('♟', 20)] {
        let pairs = game_on_row(&pin.to_string().repeat(length), move |row, moves| {
            for place in row.places().into_iter().filter(|&place| row.at(place + 1) == pin) {
                moves.to(row.with(place, '☃').without(place + 1).without(place));
            }
        });
        assert_eq!(pairs.falling_apart().value(), dawsons_kayles().heap(length as u64).value());
    }
    let detours = game_on_row("I", |row, moves| {
        if row.at(1) == 'I' {
            moves.to(row.with(1, 'X'));
            moves.to(row.with(1, '☃').with(1, 'X'));
        }
    });
    assert_eq!(detours.moves().len(), 1);
}
