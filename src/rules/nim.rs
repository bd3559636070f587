//! Nim: take any positive number of stones from one heap.

use super::Entry;
use crate::error::{Result, refuse};
use crate::figure::{self, HeapLook, Picture, Spot, Undrawn};
use crate::game::{Each, Game, Gesture, Meter, Position, Rules, Ruleset};
use crate::nimber::Ordinal;
use crate::short::OrStop;
use crate::syntax::{self, Kind, Tokens};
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

pub(super) const ENTRIES: &[Entry] = &[
    Entry::new(&["nim"], |name, tokens| {
        let bracketed = matches!(tokens.peek().kind, Kind::Open(_));
        let heap = |tokens: &mut Tokens| {
            if bracketed {
                syntax::ordinal(tokens)
            } else {
                syntax::size(tokens).map(Ordinal::Small)
            }
        };
        nim_position(syntax::items(name, tokens, heap)?)
    }),
    Entry::new(&["star"], |_, tokens| syntax::star_size(tokens).map(star_position)),
];

pub(crate) fn small_nim(heaps: &mut dyn Iterator<Item = u64>) -> Result<Position> {
    nim_position(heaps.map(Ordinal::Small))
}

pub(crate) fn nim_position(heaps: impl IntoIterator<Item = Ordinal>) -> Result<Position> {
    Position::group(&Ruleset::named("nim", Nim { starred: false }), heaps)
}

pub(crate) fn star_position(size: Ordinal) -> Position {
    Position::single(&Ruleset::new(None, Some("nim"), Nim { starred: true }), size)
}

struct Nim {
    starred: bool,
}

fn stones(heaps: &[Ordinal]) -> Picture {
    let sizes: Option<Vec<_>> = heaps.iter().map(Ordinal::small).collect();
    figure::heaps(&sizes.ok_or(Undrawn::TooLarge)?, HeapLook::default())
}

impl Rules for Nim {
    type Position = Ordinal;

    fn moves(&self, size: &Ordinal, each: Each<Ordinal>) -> Result<()> {
        let Some(stones) = size.small() else {
            refuse!(Limit, "A heap of {} has too many moves to list.", shortened(size, 40));
        };
        (0..stones).rev().try_for_each(|left| each(&[Ordinal::Small(left)]))
    }

    fn spell(&self, size: &Ordinal) -> String {
        if self.starred { size.starred() } else { size.to_string() }
    }

    fn describe(&self, from: &Ordinal, to: &[Ordinal], place: &str) -> String {
        match from.finite().zip(to[0].finite()) {
            Some((from, to)) => format!("take {} from {place}", from - to),
            None => format!("lower {place} to {}", to[0]),
        }
    }

    fn summary(&self) -> String {
        "takes at least one stone, and all of them from one heap".into()
    }

    fn noun(&self) -> &'static str {
        "heap"
    }

    fn shares_brackets(&self) -> bool {
        true
    }

    fn value(&self, size: &Ordinal, _: &mut Meter) -> Result<Option<Ordinal>> {
        Ok(Some(size.clone()))
    }

    fn moves_to(
        &self,
        size: &Ordinal,
        target: &Ordinal,
        _: &mut Meter,
        each: Each<Ordinal>,
    ) -> Result<bool> {
        self.moves_towards(size, std::slice::from_ref(target), each).map(|()| true)
    }

    fn picture(&self, size: &Ordinal, _: &Ordinal) -> Picture {
        stones(std::slice::from_ref(size))
    }

    fn joint_picture(&self, heaps: &[Ordinal]) -> Option<Picture> {
        Some(stones(heaps))
    }

    fn gestures(&self, _: &Ordinal, to: &[Ordinal], _: &Ordinal) -> Vec<Gesture> {
        Vec::from_iter(to[0].small().map(|index| vec![Spot::Stone { heap: 0, index }]))
    }

    fn what_to_click(&self) -> &'static str {
        "the leftmost stone that you take"
    }

    fn heaps(&self, size: &Ordinal) -> Vec<Ordinal> {
        vec![size.clone()]
    }

    fn moves_towards(&self, size: &Ordinal, heaps: &[Ordinal], each: Each<Ordinal>) -> Result<()> {
        if matches!(heaps, [left] if left < size) { each(heaps) } else { Ok(()) }
    }

    fn with_numbers(&self, _: &Ordinal, numbers: &[u64]) -> Option<Ordinal> {
        <[u64; 1]>::try_from(numbers).ok().map(|[size]| Ordinal::Small(size))
    }
}
