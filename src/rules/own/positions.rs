//! Own rules on any type of position.

use std::fmt::Debug;
use std::hash::Hash;
use std::rc::Rc;

use super::options::{Notepad, Run};
use super::sink::{Lister, OwnGraph, Sink, spell};
use super::{Options, TITLE};
use crate::error::Result;
use crate::game::{
    Each, Evaluator, Game, Position, PositionGraph, Rules, Ruleset, Searcher, State,
};
use crate::host::{guard_rule, shorten_panics_in_notebooks};
use crate::words::listed;

/// Your own game on any type of position: `rule` gets a position, and names each move from it.
///
/// ```
/// # use nimlab::prelude::*;
/// let rook = game_on((3, 5), |(x, y), moves| {
///     for less in 0..x {
///         moves.to((less, y));
///     }
///     for less in 0..y {
///         moves.to((x, less));
///     }
/// });
/// assert!(rook.equals(nim([3, 5])));
/// ```
pub fn game_on<P>(start: P, rule: impl Fn(P, &mut Options<P>) + 'static) -> Game
where
    P: Clone + Eq + Hash + Debug + 'static,
{
    naming_moves(start, Box::new(rule))
}

type Naming<P> = Box<dyn Fn(P, &mut Options<P>)>;

#[inline(never)]
fn naming_moves<P: Clone + Eq + Hash + Debug + 'static>(start: P, rule: Naming<P>) -> Game {
    let notepad = Notepad::new();
    let list: Lister<P> = Rc::new(move |position: &P, mut sink| {
        let options = notepad.record(sink.tally(), |options| rule(position.clone(), options));
        notepad.replay(options, |run| match run {
            Run::Singles(all) => sink.singles(all.iter().map(Some)),
            Run::Sum(solved, parts) => sink.sum(solved, parts.iter().map(Some)).map(drop),
        })
    });
    own_game("game_on", list, start)
}

/// As [`game_on`], where `rule` returns the positions one move away.
///
/// ```
/// # use nimlab::prelude::*;
/// let rook = game_from((3, 5), |&(x, y)| {
///     (0..x).map(move |a| (a, y)).chain((0..y).map(move |b| (x, b)))
/// });
/// assert!(rook.equals(nim([3, 5])));
/// ```
pub fn game_from<P, I>(start: P, rule: impl Fn(&P) -> I + 'static) -> Game
where
    P: Clone + Eq + Hash + Debug + 'static,
    I: IntoIterator<Item = P>,
{
    let list: Lister<P> =
        Rc::new(move |position: &P, mut sink| sink.singles(rule(position).into_iter().map(Some)));
    own_game("game_from", list, start)
}

#[inline(never)]
fn own_game<P: Clone + Eq + Hash + Debug + 'static>(name: &str, list: Lister<P>, start: P) -> Game {
    of_any_type(name, Box::new(list), State::new(start))
}

fn of_any_type(name: &str, rule: Box<dyn Rule>, start: State) -> Game {
    shorten_panics_in_notebooks();
    let ruleset = Ruleset::of_states(Some(name), None, Rc::new(Own(rule)));
    Game::new(Position::of_state(&ruleset, start))
}

/// All that depends on the user's type.
trait Rule {
    fn list(&self, from: &State, each: Each<State>) -> Result<()>;
    fn debug<'a>(&self, at: &'a State) -> &'a dyn Debug;
    fn graph(&self) -> Box<dyn PositionGraph<State>>;
}

impl<P: Clone + Eq + Hash + Debug + 'static> Rule for Lister<P> {
    fn list(&self, from: &State, each: Each<State>) -> Result<()> {
        let mut boxing =
            |left: &[P]| each(&left.iter().cloned().map(State::new).collect::<Vec<_>>());
        self(from.own(), Sink::Listing(&mut boxing))
    }

    fn debug<'a>(&self, at: &'a State) -> &'a dyn Debug {
        at.own::<P>()
    }

    fn graph(&self) -> Box<dyn PositionGraph<State>> {
        Box::new(OwnGraph::new(self.clone()))
    }
}

struct Own(Box<dyn Rule>);

impl Rules for Own {
    type Position = State;

    fn moves(&self, from: &State, each: Each<State>) -> Result<()> {
        guard_rule(self.0.debug(from), &mut || self.0.list(from, each))
    }

    fn spell(&self, at: &State) -> String {
        spell(self.0.debug(at))
    }

    fn describe(&self, _: &State, to: &[State], place: &str) -> String {
        format!("move to {} in {place}", listed(to.iter().map(|part| self.spell(part)), "and"))
    }

    fn title(&self) -> Option<&'static str> {
        TITLE
    }

    fn shares_brackets(&self) -> bool {
        true
    }

    fn evaluator(self: Rc<Self>) -> Option<Box<dyn Evaluator<State>>> {
        Some(Searcher::boxed(self.0.graph()))
    }

    /// How it prints is all that is known of the user's type.
    fn numbers(&self, at: &State) -> Vec<i128> {
        let text = self.spell(at);
        let numbers = text.trim_matches(['(', ')', '[', ']']).split(", ").map(str::parse);
        numbers.collect::<Result<_, _>>().unwrap_or_default()
    }

    fn with_numbers(&self, like: &State, numbers: &[u64]) -> Option<State> {
        let &[x, y] = numbers else { return None };
        macro_rules! pair_of {
            ($($number:ty),*) => {$(
                if like.get::<($number, $number)>().is_some() {
                    return Some(State::new((<$number>::try_from(x).ok()?, <$number>::try_from(y).ok()?)));
                }
            )*};
        }
        pair_of!(i32, i64, u32, u64, usize);
        None
    }
}
