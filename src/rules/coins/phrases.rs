//! The ways to say which coins turn. Coins, rows and columns count from 1, as in the picture.

use itertools::Itertools;

use super::board::Coins;
use crate::game::Phrase;

/// Joins pieces of a pattern, among which some common ones go by name.
macro_rules! pattern {
    (@ TURN) => { "( turn/turns/turning/flip/flips/flipping/toggle/reverse/switch/invert [ over ] )" };
    (@ COINS) => { "( [ coin/coins/turtle/turtles/head/heads/tail/tails/h/t/one/ones ] [ at/in/on ] \
        [ position/positions/place/places ] [ number/numbers ] )" };
    (@ COIN) => { pattern!("( (" COINS "@number # | @number <nth> [ one/ones/turtle/turtles ] ) \
        [ over ] [ [ from heads/tails/h/t ] to/-> heads/head/tails/tail/h/t ] )") };
    (@ N) => { "( @number # | @number <nth> )" };
    (@ TO) => { "( to/through/thru/till/until/-/->/… | up to )" };
    (@ AND) => { "( ,/and | , and )" };
    (@ LIST) => { pattern!(N "{ [" AND "]" N "}") };
    (@ PAIR) => { "OPEN @number # , @number # CLOSE" };
    (@ ROWS) => { "row/rows/r" };
    (@ COLUMNS) => { "column/columns/col/cols/c" };
    (@ $text:literal) => { $text };
    ($($piece:tt)*) => { concat!($(pattern!(@ $piece), " "),*) };
}

/// Places from 0 for these numbers, if they are all there and all different.
fn places(numbers: &[u64], length: usize) -> Option<Vec<usize>> {
    let place = |&number: &u64| (1..=length as u64).contains(&number).then(|| number as usize - 1);
    numbers.iter().all_unique().then(|| numbers.iter().map(place).collect())?
}

pub(super) fn turn(from: &Coins, rows: &[u64], columns: &[u64]) -> Option<Coins> {
    Some(from.turned(&places(rows, from.rows)?, &places(columns, from.columns)?))
}

/// The numbers from one end to the other, or enough of them to show that they do not fit.
fn run(from: &Coins, ends: &[u64]) -> Option<Vec<u64>> {
    let &[a, b] = ends else { return None };
    Some((a.min(b)..=a.max(b)).take(from.count() + 1).collect())
}

/// Where a move may turn many coins, a long list of them is one move and not several.
pub(super) fn in_a_row(turns_many: bool) -> Vec<Phrase<Coins>> {
    let phrase = |pattern, coins: fn(&Coins, &[u64]) -> Option<Vec<u64>>| {
        Phrase::new(pattern, move |from, said| Some(vec![turn(from, &[1], &coins(from, said)?)?]))
    };
    let mut phrases = vec![
        // An `and` ends a list. A repeated verb or noun may as well start another move.
        phrase(
            pattern!(
                TURN "[ both ] (" COIN "[ ," COIN "[ ," COIN "] ] |" COIN "{ and/+" COIN "}"
                "|" COIN "{ ," COIN "} [ , ] ( and | [ and ] then )" COIN
                "|" COINS "@number # { @number # } [ and @number # ]"
                "| OPEN @number # { [ , ] @number # } CLOSE"
                "|" COIN "{ (" AND "[ then ] | then ) !!" TURN COIN "} )"
                "| coins/positions @number # { [ , ] @number # } [ [ , ] and @number # ]"
                "| coin/position @number # {" AND "!! [ coin/position ] @number # }"
                "| @number <nth> {" AND "@number <nth> } coin/coins"
                "| [" TURN COINS "] @number # -/-> @number #"
                "| [ head/h ] [ from/at/on ] @number # to/-> @number #"
            ),
            |_, coins| Some(coins.to_vec()),
        ),
        phrase(
            pattern!(
                "[" TURN "] [ all/everything/every ] [ run ] [ of ] [ from ]" COINS "[ from ]" N TO
                COINS N "[ inclusive ] [ over ]"
            ),
            run,
        ),
        phrase(pattern!(TURN "first/leftmost @number #"), |from, count| {
            run(from, &[1, *count.first()?])
        }),
        phrase(pattern!(TURN "last/rightmost [ @number # ]"), |from, count| {
            let (last, count) = (from.columns as u64, *count.first().unwrap_or(&1));
            run(from, &[last.checked_sub(count.checked_sub(1)?)?, last])
        }),
        phrase(
            pattern!(TURN "( [ them ] all/everything [ of them ] | every coin | whole/entire row )"),
            |from, _| run(from, &[1, from.columns as u64]),
        ),
        phrase(
            pattern!(
                TURN "(" COIN "{" AND COIN "}" AND "last/rightmost [ one ]"
                "| last/rightmost [ one ]" AND COIN "{" AND COIN "} )"
            ),
            |from, coins| Some([coins, &[from.columns as u64]].concat()),
        ),
        phrase(pattern!(TURN "[ from ]" COINS N TO "last/end"), |from, first| {
            run(from, &[*first.first()?, from.columns as u64])
        }),
        phrase(pattern!(TURN "( all/both heads | every head )"), |from, _| {
            Some(from.heads().map(|(_, column)| column as u64 + 1).collect())
        }),
    ];
    let long_list = pattern!(TURN COIN "{ ," COIN "}");
    phrases.extend(turns_many.then(|| phrase(long_list, |_, coins| Some(coins.to_vec()))));
    phrases
}

/// How the numbers of the rows, or of the columns, were given.
#[derive(Clone, Copy)]
enum Given {
    Listed(usize),
    Run,
}

impl Given {
    fn count(self) -> usize {
        if let Self::Listed(count) = self { count } else { 2 }
    }
}

/// A phrase gets its numbers in one list, so there is one for each way to give the first set.
macro_rules! crossings {
    ($first:tt, $second:tt, $swapped:expr) => {
        [
            crossings!($first, $second, $swapped, Given::Listed(1), N),
            crossings!($first, $second, $swapped, Given::Listed(2), N "[" AND "]" N),
            crossings!($first, $second, $swapped, Given::Listed(3), N "[" AND "]" N "[" AND "]" N),
            crossings!($first, $second, $swapped, Given::Listed(4), N AND N AND N AND N),
            crossings!($first, $second, $swapped, Given::Run, N TO N),
        ]
    };
    ($first:tt, $second:tt, $swapped:expr, $given:expr, $($set:tt)*) => {
        [
            crossing(crossings!(@ $first [$($set)*] $second [LIST]), $given, false, $swapped),
            crossing(crossings!(@ $first [$($set)*] $second [N TO N]), $given, true, $swapped),
        ]
    };
    (@ $first:tt [$($one:tt)*] $second:tt [$($other:tt)*]) => {
        pattern!(
            "[" TURN "| choose/use ] [ corners/rectangle/crossings ] [ in/at/on/of/where ]"
            $first "[ : ] [ OPEN ]" $($one)* "[ CLOSE ] [ , ] [ and/at/in/by/with/of/x/×/meet/cross ]"
            $second "[ : ] [ OPEN ]" $($other)* "[ CLOSE ] [ cross/meet ]"
        )
    };
}

fn crossing(pattern: &'static str, first: Given, then_run: bool, swapped: bool) -> Phrase<Coins> {
    Phrase::new(pattern, move |from, said| {
        let (one, other) = said.split_at_checked(first.count())?;
        let set = |said: &[u64], is_run| if is_run { run(from, said) } else { Some(said.to_vec()) };
        let (one, other) = (set(one, matches!(first, Given::Run))?, set(other, then_run)?);
        Some(vec![if swapped { turn(from, &other, &one) } else { turn(from, &one, &other) }?])
    })
}

/// The phrases that give coins as pairs, in which the row and the column stand at these places.
fn by_pairs((row, column): (usize, usize)) -> [Phrase<Coins>; 3] {
    // Fewer than four pairs may as well be a list of moves.
    let all = pattern!(
        "[" TURN "] [ corners ] [ at ]" PAIR "( { [" AND "] !!" PAIR "}"
        "| [" AND "]" PAIR "[" AND "]" PAIR "[" AND "]" PAIR "{ [" AND "]" PAIR "} )"
    );
    let corners = pattern!(
        "[" TURN "] [ rectangle/block ] [ with ] [ corners ] [ from/at ]" PAIR "(" TO "|" AND "!! )" PAIR
    );
    let ends = move |said: &[u64], at: usize| Some([*said.get(at)?, *said.get(at + 2)?]);
    [
        Phrase::new(all, move |from: &Coins, said| {
            let one = |coins: Coins, pair: &[u64]| turn(&coins, &[pair[row]], &[pair[column]]);
            Some(vec![said.chunks_exact(2).try_fold(from.clone(), one)?])
        }),
        Phrase::new(corners, move |from, said| {
            Some(vec![turn(from, &ends(said, row)?, &ends(said, column)?)?])
        }),
        Phrase::new(corners, move |from, said| {
            let (rows, columns) = (run(from, &ends(said, row)?)?, run(from, &ends(said, column)?)?);
            Some(vec![turn(from, &rows, &columns)?])
        }),
    ]
}

pub(super) fn on_a_grid() -> Vec<Phrase<Coins>> {
    let whole =
        Phrase::new(pattern!(TURN "( [ them ] all/everything | whole/entire grid )"), |from, _| {
            let all = |length: usize| run(from, &[1, length as u64]);
            Some(vec![turn(from, &all(from.rows)?, &all(from.columns)?)?])
        });
    let by_lines = [crossings!(ROWS, COLUMNS, false), crossings!(COLUMNS, ROWS, true)];
    let by_pairs = [(0, 1), (1, 0)].into_iter().flat_map(by_pairs);
    by_lines.into_iter().flatten().flatten().chain(by_pairs).chain([whole]).collect()
}
