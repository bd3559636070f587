//! The textbook calculation, tables and conjectures over any range, and pictures of heaps.

use itertools::Itertools;
use nimlab::prelude::*;

use crate::assert_says;

#[test]
fn a_splitting_game_is_worked_one_line_for_each_heap() {
    let worked = kayles().heap(6).explain_mex().to_string();
    assert_eq!(worked.lines().filter(|line| line.contains(") = mex{")).count(), 7);
    assert_says(&worked, "g(0) = mex{} = 0");
    assert_says(
        &worked,
        "g(6) = mex{g(5), g(4), g(1) ⊕ g(4), g(2) ⊕ g(3), g(1) ⊕ g(3), g(2) ⊕ g(2)} \
         = mex{4, 1, 1 ⊕ 1, 2 ⊕ 3, 1 ⊕ 3, 2 ⊕ 2} = mex{0, 1, 2, 4} = 3",
    );
    assert_says(kayles().heap(70).explain(), "too many to show");
    assert_says(kayles().heap(70).explain(), "Its value is *6");
}

#[test]
fn a_table_of_values_gives_reasons_and_can_be_left_blank() {
    let table = subtraction([2, 3]).values(5);
    assert_says(table.why(4), "g(4) = mex{g(2), g(1)} = mex{1, 0} = mex{0, 1} = 2");
    assert_says(table.why(4), "0  (0)  (1)  1  [2]");
    assert_says(table.try_why(5).unwrap_err(), "no entry for 5");
    let blank = kayles().values(100).blank().to_string();
    assert!(!blank.contains("period"));
    assert_eq!(
        blank.lines().find(|line| line.contains(" 80 ")).unwrap().matches(char::is_numeric).count(),
        2
    );
    // Kayles repeats with period 12 from heap 71, and 1,200,084 is 84 more than a multiple of 12.
    let far = kayles().values_in(1_200_084..=1_200_095);
    assert_eq!(far.iter().map(u64::from).join(""), "412814721827");
    assert_says(far, "1200095");
}

#[test]
fn misere_outcomes_and_conjectures() {
    // Taking 1, 2 or 3, whoever takes the last stone loses from 1, 5, 9, …
    let rules = subtraction([1, 2, 3]).misere();
    let table = rules.outcomes(100..=105).to_string();
    assert_eq!(table.matches(['N', 'P']).join(""), "NPNNNP");
    assert_says(table, "misère play");
    assert_eq!(rules.heaps_up_to(60).losing_when(|[n]| n % 4 == 1).agreed(), 61);
    assert_eq!(rules.heap(5), game("misere subtraction(1, 2, 3)[5]"));
    assert_eq!(nimlab::rules("misère kayles").heap(2), game("misere kayles[2]"));
    assert_says(rules.try_values(5).unwrap_err(), "no Grundy value");
    assert_eq!(rules.period().proved(), None);

    let bouton = |[a, b, c]: [i64; 3]| a ^ b ^ c == i64::from(a.max(b).max(c) <= 1);
    assert_eq!(heaps_up_to(5).misere().losing_when(bouton).agreed(), 216);
    let normal = heaps_in(1..=5).misere().losing_when(|[a, b]| a == b);
    assert_eq!(normal.counterexample(), Some(nim([1, 1]).misere()));
    assert_eq!(heaps_in(2..=5).misere().losing_when(|[a, b]| a == b).agreed(), 16);
}

#[test]
fn pairs_start_where_the_game_does() {
    // Ferguson, Game Theory, part I, section 1.5: P exactly when both boxes are odd.
    let empty_and_divide = game_on((5, 4), |(x, y), moves| {
        for kept in [x, y] {
            for part in 1..kept {
                moves.to((part, kept - part));
            }
        }
    });
    let both_odd = |[x, y]: [i64; 2]| x % 2 == 1 && y % 2 == 1;
    assert_eq!(empty_and_divide.pairs_up_to(12).losing_when(both_odd).agreed(), 144);
    assert_eq!(empty_and_divide.pairs_in(10..15).losing_when(both_odd).agreed(), 25);
    assert_eq!(empty_and_divide.grid().to_string().matches(" P ").count(), 6);
    assert_says(empty_and_divide.plot(), "losing positions: (1, 1), (3, 1), (5, 1), (1, 3)");
    let huge = empty_and_divide.pairs_in(1 << 40..=1 << 40).try_losing_when(both_odd);
    assert_says(huge.unwrap_err(), "too large");
}

#[test]
fn a_heat_map_shows_squares_that_play_does_not_reach() {
    let euclid = game_from((12, 7), |&(x, y)| {
        let (small, large) = (x.min(y), x.max(y));
        (1..=if small > 0 { large / small } else { 0 }).map(move |k| (large - k * small, small))
    });
    assert_says(euclid.plot(), "losing positions: (0, 0), (1, 0), (2, 0), (3, 0)");
    let fails_off_its_line = game_from((4, 4), |&(x, y)| {
        assert_eq!(x, y);
        (0..x).map(|less| (less, less))
    });
    assert_says(fails_off_its_line.plot(), "losing positions: (0, 0)]");
}

#[test]
fn blocks_pair_off() {
    assert_says(nim([29, 21, 11]).in_blocks(), "Blocks left over: 2 and 1");
    assert_says(nim([1, 2, 3]).in_blocks(), "All the blocks pair off");
    assert_says(nim([3, 5, 8]).bouton_proof(), "Blocks left over: 8, 4 and 2");
    assert_says(nim([1000]).in_blocks(), "too large to draw");
}

#[test]
fn pins_are_pins() {
    assert_says(show![kayles().heap(7)], "A row of 7 pins");
    assert_says(show![kayles().heap(7)], "knocks down one pin, or two that stand side by side");
    for typed in ["IXXIIIIXI", "●○●●", "I X I\nI I"] {
        assert_says(typed.parse::<Game>().unwrap_err(), "mixes different signs");
    }
    assert_eq!(game("Ooo\nxx"), nim([3, 2]));
}
