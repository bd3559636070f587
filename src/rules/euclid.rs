//! Euclid's game: take a multiple of the smaller number from the larger.

use std::hash::{Hash, Hasher};

use super::Entry;
use crate::error::Result;
use crate::figure::{self, Picture, Spot};
use crate::game::{Each, Exhibit, Game, Gesture, Meter, Phrase, Position, Rules, Ruleset, Step};
use crate::nimber::Ordinal;
use crate::syntax;
use crate::words::outcome_letter;

/// Euclid's game: take a positive multiple of the smaller number from the larger, until one is 0.
///
/// ```
/// # use nimlab::prelude::*;
/// assert_eq!(euclid(12, 7).winning_moves().iter().collect::<Vec<_>>(), [euclid(5, 7)]);
/// assert!(euclid(8, 5).outcome().is_p());
/// ```
pub fn euclid(first: u64, second: u64) -> Game {
    Game::new(position((first, second)))
}

pub(super) const ENTRIES: &[Entry] = &[Entry::new(
    &["euclid", "euclids_game", "euclid_game", "euclids", "game_of_euclid"],
    |name, tokens| syntax::pair(name, tokens).map(position),
)];

fn position((first, second): (u64, u64)) -> Position {
    Position::single(&Ruleset::named("euclid", Euclid), Pair(first, second))
}

/// The numbers print in their order, but it makes no other position.
#[derive(Clone, Copy, Eq)]
struct Pair(u64, u64);

impl PartialEq for Pair {
    fn eq(&self, other: &Self) -> bool {
        self.sorted() == other.sorted()
    }
}

impl Hash for Pair {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.sorted().hash(hasher);
    }
}

impl Pair {
    /// The larger number first.
    fn sorted(self) -> (u64, u64) {
        (self.0.max(self.1), self.0.min(self.1))
    }

    /// How often the smaller number can be taken.
    fn quotient(self) -> u64 {
        let (large, small) = self.sorted();
        large.checked_div(small).unwrap_or(0)
    }

    fn without(self, amount: u64) -> Option<Self> {
        let Self(a, b) = self;
        Some(if a >= b { Self(a.checked_sub(amount)?, b) } else { Self(a, b.checked_sub(amount)?) })
    }

    fn after(self, times: u64) -> Self {
        self.without(times * self.sorted().1).expect("that is at most the quotient")
    }

    /// How often the smaller number is taken on the way to `to`, if that is a move.
    fn times_to(self, to: Self) -> Option<u64> {
        let (large, small) = self.sorted();
        let left = if to.0 == small { to.1 } else { to.0 };
        let times = large.checked_sub(left)?.checked_div(small)?;
        (times > 0 && self.after(times) == to).then_some(times)
    }

    /// Above the pair that Euclid's algorithm reaches next, the values run through 0, 1, 2, …
    /// and skip that pair's own. The algorithm takes fewer than a hundred steps.
    fn value(self) -> u64 {
        match self.quotient() {
            0 => 0,
            quotient => quotient - u64::from(quotient <= self.after(quotient).value()),
        }
    }
}

struct Euclid;

impl Rules for Euclid {
    type Position = Pair;

    fn moves(&self, &from: &Pair, each: Each<Pair>) -> Result<()> {
        (1..=from.quotient()).try_for_each(|times| each(&[from.after(times)]))
    }

    fn spell(&self, Pair(first, second): &Pair) -> String {
        format!("{first}, {second}")
    }

    fn describe(&self, from: &Pair, to: &[Pair], place: &str) -> String {
        let (large, small) = from.sorted();
        match from.times_to(to[0]) {
            Some(times @ 2..) => format!("take {times} × {small} from {large} in {place}"),
            _ => format!("take {small} from {large} in {place}"),
        }
    }

    fn summary(&self) -> String {
        "takes a positive multiple of the smaller number from the larger, which cuts squares off the rectangle, until one number is 0".into()
    }

    fn noun(&self) -> &'static str {
        "pair"
    }

    fn title(&self) -> Option<&'static str> {
        Some("Euclid's game")
    }

    fn value(&self, at: &Pair, meter: &mut Meter) -> Result<Option<Ordinal>> {
        meter.spend(200).map(|()| Some(Ordinal::Small(at.value())))
    }

    fn moves_to(
        &self,
        from: &Pair,
        target: &Ordinal,
        _: &mut Meter,
        each: Each<Pair>,
    ) -> Result<bool> {
        let (Some(target), quotient) = (target.small(), from.quotient()) else { return Ok(true) };
        let skipped = from.after(quotient).value();
        let kept = if target == skipped { 0 } else { target + u64::from(target < skipped) };
        if kept < quotient {
            each(&[from.after(quotient - kept)])?;
        }
        Ok(true)
    }

    fn working(&self, &at: &Pair) -> Result<Vec<Step>> {
        Ok(if at.quotient() == 0 { Vec::new() } else { vec![golden_ratio(at), best_play(at)] })
    }

    fn picture(&self, at: &Pair, _: &Pair) -> Picture {
        let (long, short) = at.sorted();
        figure::rectangle(long, short)
    }

    fn gestures(&self, from: &Pair, to: &[Pair], _: &Pair) -> Vec<Gesture> {
        Vec::from_iter(from.times_to(to[0]).map(|times| vec![Spot::Cell(times)]))
    }

    fn what_to_click(&self) -> &'static str {
        "a square, to cut it off with all to its right"
    }

    fn heaps(&self, at: &Pair) -> Vec<Ordinal> {
        vec![Ordinal::Small(at.0), Ordinal::Small(at.1)]
    }

    fn moves_towards(&self, from: &Pair, heaps: &[Ordinal], each: Each<Pair>) -> Result<()> {
        match *heaps {
            [Ordinal::Small(a), Ordinal::Small(b)] if from.times_to(Pair(a, b)).is_some() => {
                // In the pair's own order, so that `12 -> 7` is never taken for a change of both.
                if a == from.0 || b == from.1 { each(&[Pair(a, b)]) } else { Ok(()) }
            }
            _ => Ok(()),
        }
    }

    fn allows(&self, from: &Pair, to: &[Pair]) -> Option<bool> {
        Some(matches!(*to, [to] if from.times_to(to).is_some()))
    }

    fn phrases(&self) -> Vec<Phrase<Pair>> {
        fn taking(from: &Pair, times: u64, amount: u64, source: &[u64]) -> Option<Vec<Pair>> {
            let left = from.without(times.checked_mul(amount)?)?;
            source.iter().all(|&source| source == from.sorted().0).then(|| vec![left])
        }
        vec![
            Phrase::new(
                "<take> ( @number # ( ×/x/times | copies/lots/multiples/multiple/copy of ) @number # | @number # @number # time/times ) \
                [ from/off ( @number # | larger/bigger [ number/one ] ) ]",
                |from, said| taking(from, *said.first()?, *said.get(1)?, &said[2..]),
            ),
            Phrase::new(
                "<take> ( @number # [ from/off @number # ] twice | twice @number # [ from/off @number # ] | @number # twice from/off @number # )",
                |from, said| taking(from, 2, *said.first()?, &said[1..]),
            ),
            Phrase::new(
                "<take> @number # ( [ from/off @number # ] once | once from/off @number # | from/off larger/bigger number )",
                |from, said| taking(from, 1, *said.first()?, &said[1..]),
            ),
            Phrase::new(
                "cut/remove/take [ off ] @number # square/squares [ off ]",
                |from: &Pair, said| taking(from, *said.first()?, from.sorted().1, &[]),
            ),
        ]
    }

    fn numbers(&self, at: &Pair) -> Vec<i128> {
        vec![at.0.into(), at.1.into()]
    }

    fn with_numbers(&self, _: &Pair, numbers: &[u64]) -> Option<Pair> {
        <[u64; 2]>::try_from(numbers).ok().map(|[a, b]| Pair(a, b))
    }
}

/// Cut off after three places, never rounded.
fn ratio(at: Pair) -> String {
    let (a, b) = (u128::from(at.sorted().0), u128::from(at.sorted().1));
    match a % b {
        0 => (a / b).to_string(),
        rest => format!(
            "{}.{:03}{}",
            a / b,
            rest * 1000 / b,
            if rest * 1000 % b > 0 { "…" } else { "" }
        ),
    }
}

fn golden_ratio(at: Pair) -> Step {
    let (a, b) = at.sorted();
    let (product, square) = (u128::from(a) * u128::from(a - b), u128::from(b).pow(2));
    let (sign, side) = if product > square { ('>', "above") } else { ('<', "below") };
    let here = match a % b {
        0 => vec![Exhibit::Words(format!("{b} divides {a}, so one move ends the game."))],
        _ => vec![
            Exhibit::Words(format!(
                "{a} / {b} = {}, which is {side} φ. In whole numbers:",
                ratio(at)
            )),
            Exhibit::Words(format!("{a} × {} = {product} {sign} {square} = {b} × {b}.", a - b)),
        ],
    };
    let picture = Exhibit::Pictures(vec![(Euclid.picture(&at, &at), String::new())]);
    Step {
        title: "Compare with the golden ratio".into(),
        general: "For $a ≥ b > 0$, the player to move wins exactly when $b$ divides $a$, or $a/b$ is above the #golden ratio# φ = 1.618…. Since φ(φ − 1) = 1, that is when $a(a − b) > b × b$.",
        here: [picture].into_iter().chain(here).collect(),
    }
}

fn best_play(start: Pair) -> Step {
    let (mut at, mut rows) = (start, Vec::new());
    while let quotient @ 1.. = at.quotient() {
        let keeps_one = quotient > 1 && at.after(quotient).value() > 0;
        let next = at.after(quotient - u64::from(keeps_one));
        let letter = outcome_letter(at.value() > 0).to_string();
        rows.push(vec![Euclid.spell(&at), ratio(at), letter, Euclid.spell(&next)]);
        at = next;
    }
    Step {
        title: "Play it out".into(),
        general: "Below φ there is only one move, and it leaves a ratio above φ. Above φ, one of the two largest moves ends the game or leaves a ratio below φ.",
        here: vec![Exhibit::Table(vec!["Position", "Ratio", "Outcome", "Move to"], rows)],
    }
}
