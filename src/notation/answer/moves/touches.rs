//! The short ways to say a move where the rules have no words of their own: by its places on a
//! board, or by the option that is chosen.

use itertools::{Itertools, iproduct};

use crate::game::{Component, Move, Position, Touch};

const MOST_MOVES: usize = 150;
const PLAYING: [&str; 7] = ["", "play", "play at", "play on", "choose", "turn", "flip"];
const CHOOSING: [&str; 3] = ["choose", "select", "choose option"];
const TAKING: [&str; 3] = ["take", "remove", "knock down"];
const MOVING: [&str; 4] = ["", "move", "slide", "jump"];
const NOUNS: [(&str, &str); 8] = [
    ("", ""),
    ("place", "places"),
    ("square", "squares"),
    ("cell", "cells"),
    ("vertex", "vertices"),
    ("node", "nodes"),
    ("pin", "pins"),
    ("coin", "coins"),
];

/// Words for a move, and whether they shut out other readings.
pub(super) type Saying = (String, bool);

/// For each move, those further words for it that `typed` may hold. `is_alone` tells that no other component could be meant.
pub(super) fn sayings(
    part: &Component,
    moves: &[Move],
    is_alone: bool,
    in_list: bool,
    typed: &str,
) -> Vec<Vec<Saying>> {
    let typed = &typed.to_lowercase();
    if part.option_set().is_some() {
        let verbs = CHOOSING.iter().filter(|verb| typed.contains(*verb));
        let said = |step: &Move| {
            let option = Position::of(step.result.clone());
            verbs.clone().map(|verb| (format!("{verb} {option}"), true)).collect()
        };
        return moves.iter().map(said).collect();
    }
    let touches = |step: &Move| match &step.result[..] {
        [left] if moves.len() <= MOST_MOVES && left.ruleset == part.ruleset => {
            part.rules().touches(&part.state, &left.state)
        }
        _ => Vec::new(),
    };
    let all = moves.iter().map(touches).collect_vec();
    // In a list, `3, 4` could be one move or two.
    let mut counts = all.iter().flatten().filter_map(|touch| match touch {
        Touch::At { places, .. } => Some(places.len()),
        Touch::Journey(..) => None,
    });
    let is_clear = !in_list || counts.all_equal();
    let words = |touch: &Touch| {
        let (all, prevails) = match touch {
            Touch::At { places, sign, takes } if is_clear => {
                (of_places(places, (*sign, *takes), is_alone, typed), true)
            }
            Touch::At { .. } => (Vec::new(), true),
            // In a sum, `6 -> 4` may also fit a heap.
            Touch::Journey(sign, ends) => (of_journey(*sign, ends, typed), is_alone),
        };
        all.into_iter().map(move |words| (words, prevails))
    };
    all.iter().map(|own| own.iter().flat_map(words).collect()).collect()
}

fn is_among(words: &str, typed: &str) -> bool {
    words.to_lowercase().split(' ').all(|word| typed.contains(word))
}

fn of_journey(sign: char, [start, end]: &[String; 2], typed: &str) -> Vec<String> {
    let (sign, mut sayings) = (sign.to_string(), Vec::new());
    for (verb, piece, from, (noun, _)) in iproduct!(MOVING, ["", &sign], ["", "from"], NOUNS) {
        let opening = format!("{verb} {piece} {from} {noun}");
        if is_among(&opening, typed) {
            let ways = iproduct!(["->", "to"], ["", noun]);
            sayings.extend(ways.map(|(to, noun)| format!("{opening} {start} {to} {noun} {end}")));
        }
    }
    sayings
}

fn of_places(
    places: &[String],
    (sign, takes): (Option<char>, bool),
    is_alone: bool,
    typed: &str,
) -> Vec<String> {
    let is_typed = |words: &str| is_among(words, typed);
    let [most @ .., last] = places else { return Vec::new() };
    let mut lists = vec![places.join(", ")];
    lists.extend((!most.is_empty()).then(|| format!("{} and {last}", most.join(", "))));
    let square = last.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')?.split_once(", "));
    if let (Some((row, column)), []) = (square, most) {
        lists.extend([",", ""].map(|comma| format!("row {row}{comma} column {column}")));
    }
    let putting = iproduct!(sign, ["", "put", "put a", "put an", "place"], ["on", "at", "in"]);
    let verbs = PLAYING.iter().chain(TAKING.iter().filter(|_| takes)).map(|verb| verb.to_string());
    let verbs = verbs.chain(putting.map(|(sign, verb, at)| format!("{verb} {sign} {at}")));
    let is_number = most.is_empty() && last.parse::<u64>().is_ok();
    let sayings = iproduct!(verbs.filter(|verb| is_typed(verb)), NOUNS, &lists).filter_map(
        |(verb, (one, several), list)| {
            // `take 3` may be a count, and in a sum bare places may be another component's numbers.
            let is_vague = one.is_empty()
                && ((is_number && TAKING.contains(&&*verb))
                    || (!is_alone && !verb.contains("put")));
            let may_be_other = !is_alone && ["pin", "coin"].contains(&one);
            let noun = if most.is_empty() { one } else { several };
            (!is_vague && !may_be_other && is_typed(noun)).then(|| format!("{verb} {noun} {list}"))
        },
    );
    sayings.collect()
}
