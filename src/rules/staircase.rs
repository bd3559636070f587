//! Staircase Nim: coins go down a staircase one step at a time, and leave at its foot.

use std::rc::Rc;

use itertools::Itertools;

use super::Entry;
use super::shared::{Numbers, beside_heaps, nim_sum_step};
use crate::error::{Result, refuse};
use crate::figure::{self, Cell, Colour, Picture, Spot};
use crate::game::{Each, Exhibit, Game, Gesture, Meter, Phrase, Position, Rules, Ruleset, Step};
use crate::nimber::Ordinal;
use crate::short::OrStop;
use crate::syntax;
use crate::words::{counted, listed};

/// So many coins on each step, the lowest first. A move takes any number of coins from one step
/// to the next one down; from the lowest, they leave.
///
/// ```
/// # use nimlab::prelude::*;
/// assert!(staircase([3, 7, 2]).equals(nim([3, 2])));
/// assert_eq!(staircase([3, 0, 2]).after("move 2 from step 3"), staircase([3, 2, 0]));
/// ```
#[track_caller]
pub fn staircase(steps: impl IntoIterator<Item = u64>) -> Game {
    try_staircase(steps).or_stop()
}

/// The checked form of [`staircase`].
pub fn try_staircase(steps: impl IntoIterator<Item = u64>) -> Result<Game> {
    position(steps).map(Game::new)
}

pub(super) const ENTRIES: &[Entry] =
    &[Entry::new(&["staircase", "staircase_nim", "stairs"], |name, tokens| {
        position(syntax::items(name, tokens, syntax::size)?)
    })];

fn position(steps: impl IntoIterator<Item = u64>) -> Result<Position> {
    let steps = Numbers::checked(steps, "steps")?;
    if steps.is_empty() {
        refuse!(Input, "A staircase needs at least one step, as in staircase[3, 0, 2].");
    }
    if steps.iter().copied().try_fold(0, u64::checked_add).is_none() {
        refuse!(Limit, "A staircase can hold at most {} coins in all.", u64::MAX);
    }
    Ok(Position::single(&Ruleset::named("staircase", Staircase), Numbers::new(&steps)))
}

struct Staircase;

/// With `count` coins moved down from a step, if it has so many. Steps count from 0 here.
fn lowered(steps: &Rc<[u64]>, step: usize, count: u64) -> Option<Numbers> {
    let left = steps.get(step)?.checked_sub(count).filter(|_| count > 0)?;
    Some(match step.checked_sub(1) {
        Some(below) => {
            Numbers::edited(steps, below..step + 1, below, vec![steps[below] + count, left])
        }
        None => Numbers::edited(steps, 0..1, 0, vec![left]),
    })
}

/// The step that has lost coins, and how many.
fn descent(from: &Numbers, to: &Numbers) -> Option<(usize, u64)> {
    let (step, (old, new)) = from.iter().zip(to.iter()).find_position(|(old, new)| new < old)?;
    Some((step, old - new))
}

fn heaps(at: &Numbers) -> Vec<u64> {
    at.iter().step_by(2).collect()
}

fn nim_sum(at: &Numbers) -> u64 {
    heaps(at).iter().fold(0, |sum, heap| sum ^ heap)
}

/// Joins the pieces of a pattern, among which the ways to name a step go by name.
macro_rules! pattern {
    (@ FROM) => { "( step/stair/level [ number ] @number # | @number <nth> [ step/stair ] )" };
    (@ TO) => { "( [ down ] [ to/onto/-> ( [ step/stair/level ] @number # | @number <nth> [ step/stair ] ) ] )" };
    (@ OFF) => { "( [ down ] [ ( to/onto ground/floor ) | off [ stairs/staircase/board ] | away ] )" };
    (@ DOWN) => { "( down [ [ by ] [ 1 ] step/stair | 1 ] )" };
    (@ VERB) => { "[ slide/shift/push/drop/bring/take/remove/lower ]" };
    (@ $text:literal) => { $text };
    ($($piece:tt)*) => { concat!($(pattern!(@ $piece), " "),*) };
}

/// The move from a numbered step, of so many coins or of all. A step that it is said to reach
/// must be the next one down.
fn said(from: &Numbers, count: Option<u64>, steps: &[u64]) -> Option<Vec<Numbers>> {
    let (all, below) = (from.all(), steps.first()?.checked_sub(1)?);
    let step =
        usize::try_from(below).ok().filter(|_| steps.get(1).is_none_or(|&to| to == below))?;
    Some(vec![lowered(&all, step, count.or(all.get(step).copied())?)?])
}

impl Rules for Staircase {
    type Position = Numbers;

    fn moves(&self, from: &Numbers, each: Each<Numbers>) -> Result<()> {
        let steps = from.all();
        (0..steps.len()).try_for_each(|step| {
            (1..).map_while(|count| lowered(&steps, step, count)).try_for_each(|to| each(&[to]))
        })
    }

    fn spell(&self, at: &Numbers) -> String {
        at.to_string()
    }

    fn describe(&self, from: &Numbers, to: &[Numbers], place: &str) -> String {
        let (step, count) = descent(from, &to[0]).expect("a move takes coins down");
        let coins = if count == 1 { "coin" } else { "coins" };
        match step {
            0 => format!("take {count} {coins} off step 1 on {place}"),
            _ => format!("move {count} {coins} from step {} to step {step} on {place}", step + 1),
        }
    }

    fn summary(&self) -> String {
        "takes any number of coins from one step to the next one down; from step 1, they leave"
            .into()
    }

    fn noun(&self) -> &'static str {
        "staircase"
    }

    fn value(&self, at: &Numbers, meter: &mut Meter) -> Result<Option<Ordinal>> {
        meter.spend(5 * at.iter().count() as u64)?;
        Ok(Some(Ordinal::Small(nim_sum(at))))
    }

    fn moves_to(
        &self,
        from: &Numbers,
        target: &Ordinal,
        meter: &mut Meter,
        each: Each<Numbers>,
    ) -> Result<bool> {
        let (steps, Some(target)) = (from.all(), target.small()) else { return Ok(true) };
        let change = nim_sum(from) ^ target;
        for heap in (0..steps.len()).step_by(2) {
            // A heap shrinks by its own move, and grows by a move from the step above.
            let (size, wanted) = (steps[heap], steps[heap] ^ change);
            let step = heap + usize::from(wanted > size);
            if let Some(to) = lowered(&steps, step, size.abs_diff(wanted)) {
                meter.spend(5 * steps.len() as u64)?;
                each(&[to])?;
            }
        }
        Ok(true)
    }

    fn working(&self, at: &Numbers) -> Result<Vec<Step>> {
        let heaps = heaps(at);
        let rows = (1..).step_by(2).zip(&heaps);
        let rows = rows.map(|(step, heap): (u64, _)| vec![step.to_string(), heap.to_string()]);
        let hidden = Step {
            title: "Find the hidden heaps".into(),
            general: "The coins on the #odd# steps, 1, 3, 5, …, are the heaps. A move from an odd \
                step takes from a heap. A move from an even step adds to one, but that is simply \
                #undone#: move the same coins down once more.",
            here: vec![
                beside_heaps(self.picture(at, at), &heaps),
                Exhibit::Table(vec!["Step", "Heap"], rows.collect()),
            ],
        };
        Ok(vec![hidden, nim_sum_step(&heaps)])
    }

    fn picture(&self, at: &Numbers, start: &Numbers) -> Picture {
        let (steps, start) = (at.all(), start.all());
        // Each step needs room for all the coins that may come down to it.
        let (mut coming, mut headroom) = (0, 0);
        for (depth, coins) in (0..).zip(start.iter().rev()) {
            coming += coins;
            headroom = u64::max(headroom, coming.saturating_sub(depth));
        }
        let coins = listed(steps.iter(), "and");
        let size = counted(steps.len(), "step");
        let alt = format!("A staircase of {size}, which hold {coins} coins from the lowest up");
        figure::row(1..steps.len() as u64 + 1, headroom, alt, |step| Cell {
            stack: steps[step as usize - 1],
            stairs: step - 1,
            ..Cell::square(Colour::SAND)
        })
    }

    fn gestures(&self, from: &Numbers, to: &[Numbers], _: &Numbers) -> Vec<Gesture> {
        let (step, _) = descent(from, &to[0]).expect("a move takes coins down");
        vec![vec![Spot::Counter { cell: step as u64 + 1, index: to[0].all()[step] }]]
    }

    fn what_to_click(&self) -> &'static str {
        "a coin, to move it and all above it one step down"
    }

    fn allows(&self, from: &Numbers, to: &[Numbers]) -> Option<bool> {
        let [to] = to else { return Some(false) };
        let made = descent(from, to).and_then(|(step, count)| lowered(&from.all(), step, count));
        Some(made.as_ref() == Some(to))
    }

    fn after_numbers(&self, _: &Numbers, numbers: &[u64]) -> Option<Numbers> {
        Some(Numbers::new(numbers))
    }

    fn phrases(&self) -> Vec<Phrase<Numbers>> {
        vec![
            Phrase::new(
                pattern!(
                    VERB "@number # [ coin/coins ] [" DOWN "] from/off/on (" FROM "(" TO "|" OFF "|" DOWN ")"
                    "| @number # [ down ] to/onto/-> @number # )"
                ),
                |from, numbers| said(from, Some(*numbers.first()?), &numbers[1..]),
            ),
            Phrase::new(
                pattern!(VERB "a [ single ] coin [" DOWN "] from/off/on" FROM "(" TO "|" OFF "|" DOWN ")"),
                |from, steps| said(from, Some(1), steps),
            ),
            Phrase::new(
                pattern!(
                    VERB "all/everything [ of them ] [" DOWN "] from/off/on" FROM "(" TO "|" OFF "|" DOWN ")"
                    "| empty/clear" FROM
                ),
                |from, steps| said(from, None, steps),
            ),
            Phrase::new(
                pattern!(VERB "both [" DOWN "] from/off/on" FROM "(" TO "|" OFF "|" DOWN ")"),
                |from, steps| said(from, Some(2), steps),
            ),
            Phrase::new(
                pattern!("[ from/on ]" FROM "[ ,/: ] move/slide/push/take/remove @number # [" DOWN "]"),
                |from, numbers| said(from, Some(*numbers.get(1)?), &numbers[..1]),
            ),
            Phrase::new(
                pattern!(VERB "@number # [" DOWN "] from/off/on bottom/lowest [ step/stair ]" OFF),
                |from, count| said(from, Some(*count.first()?), &[1]),
            ),
            Phrase::new(
                pattern!(VERB "@number # [" DOWN "] from/off/on top/highest [ step/stair ]" TO),
                |from: &Numbers, numbers| {
                    let steps = [&[from.iter().count() as u64], numbers.get(1..)?].concat();
                    said(from, Some(numbers[0]), &steps)
                },
            ),
        ]
    }

    fn numbers(&self, at: &Numbers) -> Vec<i128> {
        at.iter().map(i128::from).collect()
    }
}
