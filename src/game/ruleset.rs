//! What a set of rules must say, and what it may add to be solved faster or drawn better.

use std::hash::{BuildHasher, Hash, Hasher};
use std::rc::Rc;

use rustc_hash::FxBuildHasher;

use super::{Meter, State};
use crate::error::Result;
use crate::nimber::Ordinal;
use crate::words::inert;

/// Receives what a move leaves: one state, or several when a heap is split. An empty slice is a
/// candidate that was no move, reported so that a rule that offers those for ever is stopped.
pub(crate) type Each<'a> = &'a mut dyn FnMut(&[State]) -> Result<()>;

/// The rules of an impartial game.
pub(crate) trait Rules {
    /// Passes every move from `state` to `each`, and stops at its first error.
    fn moves(&self, state: &State, each: Each) -> Result<()>;

    /// The state as it stands between the brackets of the notation.
    fn spell(&self, state: &State) -> String;

    /// A move in the game's own words; `place` is, for example, "the third heap".
    fn describe(&self, from: &State, to: &[State], place: &str) -> String;

    /// The rules as the end of a sentence that starts "A move".
    fn summary(&self) -> String {
        "must be one that the rules list".into()
    }

    /// What one component is called.
    fn noun(&self) -> &'static str {
        "game"
    }

    /// The sizes of the heaps that the state consists of, if a move can be said to take from them.
    fn heaps(&self, _state: &State) -> Vec<Ordinal> {
        Vec::new()
    }

    /// As `moves`, but it may leave out any that does not leave these heaps, which come in rising
    /// order after a split. This is how a move is checked where there are too many to list.
    fn moves_towards(&self, state: &State, _heaps: &[Ordinal], each: Each) -> Result<()> {
        self.moves(state, each)
    }

    /// The things that a typed move may call by name, such as vertices.
    fn names(&self) -> Vec<String> {
        Vec::new()
    }

    /// Ways to type a move besides its description, what it takes and what it leaves.
    fn phrases(&self) -> &'static [Phrase] {
        &[]
    }

    fn shape(&self, _state: &State) -> Shape {
        Shape::Card
    }

    /// What the two numbers of a [`State::Pair`] count.
    fn axes(&self) -> [&'static str; 2] {
        ["first number", "second number"]
    }

    /// A faster way to the values than searching through [`moves`](Self::moves).
    fn evaluator(self: Rc<Self>) -> Option<Box<dyn Evaluator>> {
        None
    }
}

/// A way to say a move in a game's own words.
pub(crate) struct Phrase {
    /// In the form that `notation/answer/english.grammar` explains. `@number #` takes a number.
    pub pattern: &'static str,
    /// What the words and their numbers would leave, if anything. The move need not be legal.
    pub leaves: fn(&State, &[u64]) -> Option<Vec<State>>,
}

/// Finds Grundy values under one ruleset, and remembers them for one computation.
pub(crate) trait Evaluator {
    fn value(&mut self, state: &State, meter: &mut Meter) -> Result<u64>;

    /// Passes to `each` the moves from `state` that reach the value `target`.
    fn moves_to(
        &mut self,
        rules: &dyn Rules,
        state: &State,
        target: u64,
        meter: &mut Meter,
        each: Each,
    ) -> Result<()> {
        scan_moves_to(self, rules, state, target, meter, each)
    }

    /// Every state that a search has solved, with its value.
    fn solved(&self) -> Vec<(State, u64)> {
        Vec::new()
    }
}

/// Finds the moves to `target` by trying them all.
pub(crate) fn scan_moves_to(
    evaluator: &mut (impl Evaluator + ?Sized),
    rules: &dyn Rules,
    state: &State,
    target: u64,
    meter: &mut Meter,
    each: Each,
) -> Result<()> {
    rules.moves(state, &mut |parts| {
        if reaches(evaluator, parts, target, meter)? { each(parts) } else { Ok(()) }
    })
}

/// Whether `parts` are what a move leaves, and their values have the nim-sum `target`.
pub(crate) fn reaches(
    evaluator: &mut (impl Evaluator + ?Sized),
    parts: &[State],
    target: u64,
    meter: &mut Meter,
) -> Result<bool> {
    meter.spend(15)?;
    let mut sum = 0;
    for part in parts {
        sum ^= evaluator.value(part, meter)?;
    }
    Ok(sum == target && !parts.is_empty())
}

/// What a component looks like.
#[derive(Clone)]
pub(crate) enum Shape {
    Stones(u64),
    /// A piece that has `right` and `up` steps left to the top-right corner.
    Board {
        piece: char,
        right: u64,
        up: u64,
    },
    /// Chomp's rows, the poisoned one first.
    Bar(Rc<[u64]>),
    Token {
        network: Rc<Network>,
        vertex: usize,
    },
    /// Nothing to draw but its notation.
    Card,
}

/// A graph with named vertices and no cycle.
pub(crate) struct Network {
    pub names: Vec<String>,
    pub arrows: Vec<Vec<usize>>,
}

/// Rules together with their name. Cheap to clone and to compare.
#[derive(Clone)]
pub(crate) struct Ruleset(Rc<Named>);

struct Named {
    rules: Rc<dyn Rules>,
    /// Stands before the brackets. Stars and sets of options have none.
    name: Option<String>,
    /// The same for all spellings of the same rules. A closure has none, and equals only itself.
    identity: Option<String>,
    hash: u64,
}

impl Ruleset {
    pub fn new(name: Option<&str>, identity: Option<&str>, rules: Rc<dyn Rules>) -> Self {
        let hash = FxBuildHasher.hash_one(identity);
        let (name, identity) = (name.map(String::from), identity.map(String::from));
        Self(Rc::new(Named { rules, name, identity, hash }))
    }

    /// Rules with a single spelling.
    pub fn named(name: &str, rules: impl Rules + 'static) -> Self {
        Self::new(Some(name), Some(name), Rc::new(rules))
    }

    /// A closure's rules under another name. Built-in rules keep theirs, so that they read back.
    pub fn renamed(&self, name: &str) -> Self {
        match self.0.identity {
            None => Self::new(Some(&inert(name)), None, self.0.rules.clone()),
            Some(_) => self.clone(),
        }
    }

    pub fn rules(&self) -> &Rc<dyn Rules> {
        &self.0.rules
    }

    pub fn name(&self) -> Option<&str> {
        self.0.name.as_deref()
    }
}

impl PartialEq for Ruleset {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
            || (self.0.identity.is_some() && self.0.identity == other.0.identity)
    }
}

impl Eq for Ruleset {}

impl Hash for Ruleset {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.0.hash);
    }
}
