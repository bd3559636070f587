//! Nothing hangs, and nothing wraps.

use nimlab::prelude::*;
use nimlab::{Error, ErrorKind};

use crate::assert_says;

#[track_caller]
fn assert_refused<T>(result: Result<T, Error>, kind: ErrorKind) {
    assert_eq!(result.err().map(|error| error.kind()), Some(kind));
}

#[test]
fn a_rule_that_never_ends_says_how_far_it_got_and_repeats() {
    let stop = || {
        game_from(vec![0u8; 4000], |row| [[row.as_slice(), &[0]].concat()]).try_value().unwrap_err()
    };
    assert_says(stop(), "positions; `.with_budget(4)`");
    assert_eq!(stop(), stop());
    assert_refused(heap_game(|_| std::iter::repeat(-1)).heap(1).try_value(), ErrorKind::Budget);
}

#[test]
fn hopeless_sizes_are_refused_at_once() {
    assert_refused(wythoff(u64::MAX, u64::MAX).try_value(), ErrorKind::Budget);
    assert_refused(chomp([40; 40]).try_value(), ErrorKind::Budget);
    assert_refused(chomp([u64::MAX, 5]).try_value(), ErrorKind::Budget);
    assert_refused(kayles().try_values(usize::MAX), ErrorKind::Budget);
    assert_refused(laskers_nim().heap(u64::MAX).try_value(), ErrorKind::Limit);
    assert_refused(heap_game(|n| [n - 1]).heap(u64::MAX).try_value(), ErrorKind::Limit);
}

#[test]
fn past_each_stated_limit() {
    let texts = [
        "{".repeat(101) + &"}".repeat(101),
        "(".repeat(50_000),
        "1 ".repeat(600_000),
        "1 ".repeat(100_001),
        "9".repeat(100_001),
        "nim[w^101]".into(),
        "nim[w^w]".into(),
    ];
    texts.iter().for_each(|text| assert_refused(text.parse::<Game>(), ErrorKind::Limit));
    assert_eq!(game(&("{".repeat(100) + &"}".repeat(100))).value(), 1);
    assert_refused(
        (0..40).try_fold(star(1), |g, _| nimlab::try_options([g, g + g])),
        ErrorKind::Limit,
    );
    assert_refused((0..40).try_fold(star(1), |g, _| g.try_add(g)), ErrorKind::Limit);
    assert_refused(nimlab::try_nim(0..), ErrorKind::Limit);
    assert_refused(nimlab::try_subtraction(1..), ErrorKind::Limit);
    assert_refused(nimlab::try_chomp(std::iter::repeat(1)), ErrorKind::Limit);
    assert_refused(nimlab::try_addition_table(0..=256), ErrorKind::Limit);
    assert_refused(nimlab::try_addition_table(4097..=4098), ErrorKind::Limit);
    assert_refused(nimlab::try_multiplication_table(0..=u64::MAX), ErrorKind::Limit);
    assert_refused(nimlab::try_primitive_nimbers(u64::MAX), ErrorKind::Limit);
    assert_refused(kayles().try_plot(0..=u64::MAX), ErrorKind::Limit);
    assert_refused(king(u64::MAX, 1).try_plot(), ErrorKind::Limit);
    assert_refused(king(64, 1).try_grid(), ErrorKind::Limit);
    assert_refused(nim([100_001]).try_moves(), ErrorKind::Limit);
    assert_refused(nim([1_000_000]).try_play(), ErrorKind::Limit);
    assert_refused(heaps_up_to(u64::MAX).try_losing_when(|[a, b]| a == b), ErrorKind::Limit);
}

#[test]
fn empty_and_reversed_ranges() {
    for (first, end) in [(7, 0), (3, 3), (0, 0)] {
        assert_says(nimlab::try_addition_table(first..end).unwrap_err(), "is empty");
        assert_says(kayles().try_plot(first..end).unwrap_err(), "is empty");
    }
    assert_says(nimlab::try_addition_table(3..).unwrap_err(), "needs an end");
    assert_says(addition_table(0..=7).try_why(8, 1).unwrap_err(), "no entry for 8");
    assert_says(primitive_nimbers(0), "none");
    assert!(kayles().values(0).is_empty());
}

#[test]
fn the_largest_numbers_do_not_wrap() {
    assert_says(kayles().plot(u64::MAX - 3..=u64::MAX), &u64::MAX.to_string());
    assert_says(laskers_nim().plot(u64::MAX - 9..u64::MAX), "18446744073709551614");
    assert_says(multiplication_table(u64::MAX - 1..=u64::MAX), "18446744073709551615");
    assert_eq!(subtraction([u64::MAX]).heap(5).value(), 0);
}

#[test]
fn a_large_drawing_is_not_searched_for_minutes() {
    let stalk = hackenbush((0..20_000).map(|vertex| (vertex, vertex + 1)));
    assert_refused(stalk.try_play(), ErrorKind::Budget);
    assert_refused(stalk.misere().try_outcome(), ErrorKind::Budget);
}
