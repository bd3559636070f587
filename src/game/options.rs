//! A set of games as a game: the first move picks one.

use std::hash::{BuildHasher, Hash, Hasher};
use std::rc::Rc;

use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::{Each, Game, Position, Rules, Ruleset, State};
use crate::error::{Result, refuse};
use crate::short::OrStop;
use crate::words::grouped;

/// These two limits make it safe to walk a set by recursion, and to print it.
const DEEPEST: usize = 100;
const MOST_ENTRIES: usize = 1_000_000;

/// The game whose first move is to choose one of `games`.
///
/// ```
/// # use nimlab::prelude::*;
/// assert!(options([star(0), star(1)]).equals(star(2)));
/// ```
#[track_caller]
pub fn options(games: impl IntoIterator<Item = Game>) -> Game {
    try_options(games).or_stop()
}

/// The checked form of [`options`].
pub fn try_options(games: impl IntoIterator<Item = Game>) -> Result<Game> {
    let games = games.into_iter().take(MOST_ENTRIES + 1);
    OptionSet::position(games.map(Game::owned).collect()).map(Game::new)
}

/// The options as they were given. Their order and repeats are printed, but not compared.
pub(crate) struct OptionSet {
    options: Vec<Position>,
    depth: usize,
    entries: usize,
    hash: u64,
}

impl OptionSet {
    pub fn position(options: Vec<Position>) -> Result<Position> {
        if options.iter().any(|option| option.misere) {
            refuse!(Input, "An option cannot be misère by itself: make the whole game misère.");
        }
        let (mut depth, mut entries) = (1, options.len());
        for part in options.iter().flat_map(|option| &option.parts) {
            if let Some(inner) = part.option_set() {
                depth = depth.max(inner.depth + 1);
                entries += inner.entries;
            }
        }
        Self::check_depth(depth)?;
        entries += options.iter().map(|option| option.parts.len().saturating_sub(1)).sum::<usize>();
        if entries > MOST_ENTRIES {
            refuse!(Limit, "Written out, a set can hold at most {} games.", grouped(MOST_ENTRIES));
        }
        let budget = options.iter().map(|option| option.budget).max().unwrap_or_default();
        // Turning each hash keeps different sets with equal totals apart.
        let hashes = options.iter().unique().map(|option| FxBuildHasher.hash_one(option));
        let hash = hashes.map(|hash| hash.rotate_left(hash as u32 % 64)).fold(1, u64::wrapping_add);
        let set = Self { options, depth, entries, hash };
        let ruleset = Ruleset::of_states(None, Some("{}"), Rc::new(Choice));
        Ok(Position { budget, ..Position::single(&ruleset, set) })
    }

    pub fn check_depth(depth: usize) -> Result<()> {
        if depth > DEEPEST {
            refuse!(Limit, "Brackets can be nested at most {DEEPEST} deep.");
        }
        Ok(())
    }

    pub fn iter(&self) -> std::slice::Iter<'_, Position> {
        self.options.iter()
    }
}

impl PartialEq for OptionSet {
    fn eq(&self, other: &Self) -> bool {
        self.hash == other.hash && self.iter().collect::<FxHashSet<_>>() == other.iter().collect()
    }
}

impl Eq for OptionSet {}

impl Hash for OptionSet {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.hash);
    }
}

/// A choice leads to games under other rules, so the state that it leaves is a whole [`Position`].
struct Choice;

impl Rules for Choice {
    type Position = State;

    fn moves(&self, set: &State, each: Each<State>) -> Result<()> {
        set.own::<OptionSet>().iter().try_for_each(|option| each(&[State::new(option.clone())]))
    }

    fn describe(&self, _: &State, to: &[State], place: &str) -> String {
        format!("choose {} in {place}", to[0].own::<Position>().brief())
    }

    fn spell(&self, set: &State) -> String {
        format!("{{{}}}", set.own::<OptionSet>().iter().join(", "))
    }

    fn summary(&self) -> String {
        "chooses one of the games in the set".into()
    }

    fn noun(&self) -> &'static str {
        "set"
    }
}
