//! A position: components side by side.

use std::hash::{Hash, Hasher};

use super::{Budget, Component, Ruleset, State};
use crate::error::{Result, refuse};
use crate::nimber::Ordinal;
use crate::words::grouped;

const MOST_COMPONENTS: usize = 100_000;

/// A whole game as it stands. Unlike a `Game`, it is freed when dropped.
#[derive(Clone, Default)]
pub(crate) struct Position {
    pub parts: Vec<Component>,
    pub misere: bool,
    /// Equality ignores it.
    pub budget: Budget,
}

impl Position {
    pub fn of(parts: Vec<Component>) -> Self {
        Self { parts, ..Self::default() }
    }

    /// One component. `at` has the type of the ruleset's positions.
    pub fn single(ruleset: &Ruleset, at: impl Eq + Hash + 'static) -> Self {
        Self::of_state(ruleset, State::new(at))
    }

    pub fn of_state(ruleset: &Ruleset, state: State) -> Self {
        Self::of(vec![Component { ruleset: ruleset.clone(), state, joined: false }])
    }

    /// Components under one ruleset, printed in one pair of brackets.
    pub fn group(
        ruleset: &Ruleset,
        all: impl IntoIterator<Item: Eq + Hash + 'static>,
    ) -> Result<Self> {
        let parts = all.into_iter().take(MOST_COMPONENTS + 1).enumerate().map(|(index, at)| {
            Component { ruleset: ruleset.clone(), state: State::new(at), joined: index > 0 }
        });
        Self::of(parts.collect()).within_limit()
    }

    pub fn plus(mut self, other: &Self) -> Result<Self> {
        if self.misere != other.misere {
            refuse!(
                Input,
                "A misère game cannot be added to a normal one: add the games first, then make \
                 the whole sum misère."
            );
        }
        self.parts.extend_from_slice(&other.parts);
        self.budget = self.budget.max(other.budget);
        self.within_limit()
    }

    fn within_limit(self) -> Result<Self> {
        if self.parts.len() > MOST_COMPONENTS {
            refuse!(Limit, "A sum can have at most {} components.", grouped(MOST_COMPONENTS));
        }
        Ok(self)
    }

    /// The heap sizes, if every component is a Nim heap.
    pub fn nim_heaps(&self) -> Option<Vec<&Ordinal>> {
        self.parts.iter().map(Component::nim_heap).collect()
    }
}

impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        self.misere == other.misere && self.parts == other.parts
    }
}

impl Eq for Position {}

impl Hash for Position {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (&self.parts, self.misere).hash(hasher);
    }
}
