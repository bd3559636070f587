//! Nim: take any positive number of stones from one heap.

use std::rc::Rc;

use crate::error::{OrStop, Result, refuse};
use crate::game::{Each, Game, Position, Rules, Ruleset, Shape, State};
use crate::nimber::Ordinal;
use crate::words::shortened;

/// Nim with these heaps. For longer numbers or ordinals, use [`game`](crate::game()).
///
/// ```
/// # use nimlab::prelude::*;
/// assert!(nim([1, 3, 5, 7]).outcome().is_p());
/// ```
#[track_caller]
pub fn nim(heaps: impl IntoIterator<Item = u64>) -> Game {
    try_nim(heaps).or_stop()
}

/// The checked form of [`nim`].
pub fn try_nim(heaps: impl IntoIterator<Item = u64>) -> Result<Game> {
    small_nim(&mut heaps.into_iter()).map(Game::new)
}

/// The nimber `*size`: one Nim heap.
pub fn star(size: u64) -> Game {
    Game::new(star_position(Ordinal::Small(size)))
}

pub(crate) fn small_nim(heaps: &mut dyn Iterator<Item = u64>) -> Result<Position> {
    nim_position(heaps.map(Ordinal::Small))
}

pub(crate) fn nim_position(heaps: impl IntoIterator<Item = Ordinal>) -> Result<Position> {
    Position::group(
        &Ruleset::named("nim", Nim { starred: false }),
        heaps.into_iter().map(State::Nim),
    )
}

pub(crate) fn star_position(size: Ordinal) -> Position {
    let ruleset = Ruleset::new(None, Some("nim"), Rc::new(Nim { starred: true }));
    Position::single(&ruleset, State::Nim(size))
}

struct Nim {
    starred: bool,
}

fn size(state: &State) -> &Ordinal {
    let State::Nim(size) = state else { unreachable!("these rules make Nim heaps only") };
    size
}

impl Rules for Nim {
    fn moves(&self, state: &State, each: Each) -> Result<()> {
        let Some(stones) = size(state).small() else {
            refuse!(Limit, "A heap of {} has too many moves to list.", shortened(size(state), 40));
        };
        (0..stones).rev().try_for_each(|left| each(&[State::Nim(Ordinal::Small(left))]))
    }

    fn spell(&self, state: &State) -> String {
        if self.starred { size(state).starred() } else { size(state).to_string() }
    }

    fn describe(&self, from: &State, to: &[State], place: &str) -> String {
        let (from, to) = (size(from), size(&to[0]));
        match from.finite().zip(to.finite()) {
            Some((from, to)) => format!("take {} from {place}", from - to),
            None => format!("lower {place} to {to}"),
        }
    }

    fn summary(&self) -> String {
        "takes at least one stone, and all of them from one heap".into()
    }

    fn noun(&self) -> &'static str {
        "heap"
    }

    fn heaps(&self, state: &State) -> Vec<Ordinal> {
        vec![size(state).clone()]
    }

    fn moves_towards(&self, state: &State, heaps: &[Ordinal], each: Each) -> Result<()> {
        match heaps {
            [left] if left < size(state) => each(&[State::Nim(left.clone())]),
            _ => Ok(()),
        }
    }

    fn shape(&self, state: &State) -> Shape {
        size(state).small().map_or(Shape::Card, Shape::Stones)
    }
}
