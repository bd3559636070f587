//! Rules given as a closure.
//!
//! A notebook compiles generic code into the cell, so the generic parts here are thin: they number
//! the positions, and the library's own search does the rest.

use std::any::Any;
use std::fmt::Debug;
use std::hash::Hash;
use std::rc::Rc;

use super::HeapGame;
use super::heaps::{HeapRules, leave};
use crate::error::{Result, refuse};
use crate::game::{
    Each, Evaluator, Game, Graph, Meter, Position, Reached, Rules, Ruleset, Searcher, State,
    StateGraph, Table,
};
use crate::host::{guard_rule, shorten_panics_in_notebooks};
use crate::words::inert;

const MOST_PARTS: usize = 10_000;

/// Your own rules for a heap: `rule` gives the sizes that a heap of `n` can become.
/// A negative size is no move.
///
/// ```
/// # use nimlab::prelude::*;
/// assert!(heap_game(|n| [n - 2, n - 3]).heap(8).equals(subtraction([2, 3]).heap(8)));
/// ```
pub fn heap_game<I>(rule: impl Fn(i64) -> I + 'static) -> HeapGame
where
    I: IntoIterator<Item = i64>,
{
    own_heaps(
        "heap_game",
        Box::new(move |heap, each| {
            rule(heap).into_iter().try_for_each(|left| report_heap(left, each))
        }),
    )
}

/// Your own rules for a heap that can break up: `rule` gives, for each move, the heaps that it
/// leaves. A move with a negative heap is no move, and an empty heap has none.
///
/// ```
/// # use nimlab::prelude::*;
/// let unequal = splitting_game(|n| (1..n).filter(move |k| 2 * k != n).map(move |k| [k, n - k]));
/// assert!(unequal.heap(8).equals(grundys_game().heap(8)));
/// ```
pub fn splitting_game<I>(rule: impl Fn(i64) -> I + 'static) -> HeapGame
where
    I: IntoIterator<Item: IntoIterator<Item = i64>>,
{
    own_heaps(
        "splitting_game",
        Box::new(move |heap, each| {
            if heap == 0 {
                return Ok(());
            }
            let mut states = Vec::new();
            rule(heap)
                .into_iter()
                .try_for_each(|parts| report_parts(&mut parts.into_iter(), &mut states, each))
        }),
    )
}

type HeapRule = Box<dyn Fn(i64, Each) -> Result<()>>;

fn own_heaps(name: &str, rule: HeapRule) -> HeapGame {
    shorten_panics_in_notebooks();
    HeapGame::new(name, None, OwnHeaps(rule))
}

fn report_heap(left: i64, each: Each) -> Result<()> {
    match u64::try_from(left) {
        Ok(left) => leave([left], each),
        Err(_) => each(&[]),
    }
}

fn report_parts(
    parts: &mut dyn Iterator<Item = i64>,
    states: &mut Vec<State>,
    each: Each,
) -> Result<()> {
    states.clear();
    for (index, part) in parts.enumerate() {
        match u64::try_from(part) {
            _ if index == MOST_PARTS => {
                refuse!(Limit, "A move can leave at most {MOST_PARTS} heaps.")
            }
            Ok(0) => {}
            Ok(size) => states.push(State::Number(size)),
            Err(_) => return each(&[]),
        }
    }
    states.sort_unstable_by_key(State::number);
    if states.is_empty() { leave([0], each) } else { each(states) }
}

struct OwnHeaps(HeapRule);

impl HeapRules for OwnHeaps {
    fn moves(&self, heap: u64, each: Each) -> Result<()> {
        let Ok(size) = i64::try_from(heap) else {
            refuse!(Limit, "A heap under your own rules can hold at most {} stones.", i64::MAX);
        };
        guard_rule(&heap, &mut || self.0(size, each))
    }

    fn summary(&self) -> String {
        "changes one heap as your rule allows".into()
    }
}

/// Your own game on any type of position: `rule` gives the positions one move away.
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
    let rule = Own {
        list: Box::new(move |position: &P, sink| {
            let mut options = rule(position).into_iter();
            match sink {
                Sink::States(each) => {
                    options.try_for_each(|option| each(&[State::Own(Rc::new(option))]))
                }
                Sink::Search(table, moves, meter) => {
                    options.try_for_each(|option| moves.push(table.number(option, meter)?, meter))
                }
            }
        }),
    };
    own_game(Rc::new(rule), State::Own(Rc::new(start)))
}

fn own_game(rules: Rc<dyn Rules>, start: State) -> Game {
    shorten_panics_in_notebooks();
    Game::new(Position::single(&Ruleset::new(Some("game_from"), None, rules), start))
}

/// Where a position's options go. The search takes them unboxed, which is what makes it fast.
enum Sink<'a, P> {
    States(Each<'a>),
    Search(&'a mut Table<P>, &'a mut Reached, &'a mut Meter),
}

type Lister<P> = Box<dyn Fn(&P, Sink<P>) -> Result<()>>;

struct Own<P> {
    list: Lister<P>,
}

fn own<P: 'static>(state: &State) -> &P {
    let State::Own(position) = state else { unreachable!("these rules make own positions only") };
    (&**position as &dyn Any).downcast_ref().expect("a ruleset has one type of position")
}

fn spell(state: &State) -> String {
    let State::Own(position) = state else { unreachable!("these rules make own positions only") };
    inert(&format!("{position:?}"))
}

impl<P: Clone + Eq + Hash + Debug + 'static> Rules for Own<P> {
    fn moves(&self, state: &State, each: Each) -> Result<()> {
        let position = own::<P>(state);
        guard_rule(position, &mut || (self.list)(position, Sink::States(each)))
    }

    fn spell(&self, state: &State) -> String {
        spell(state)
    }

    fn describe(&self, _: &State, to: &[State], place: &str) -> String {
        format!("move to {} in {place}", spell(&to[0]))
    }

    fn evaluator(self: Rc<Self>) -> Option<Box<dyn Evaluator>> {
        Some(Searcher::boxed(Box::new(OwnGraph { rules: self, positions: Table::new() })))
    }
}

struct OwnGraph<P> {
    rules: Rc<Own<P>>,
    positions: Table<P>,
}

impl<P: Clone + Eq + Hash + Debug + 'static> Graph for OwnGraph<P> {
    fn len(&self) -> usize {
        self.positions.len()
    }

    fn expand(&mut self, node: u32, moves: &mut Reached, meter: &mut Meter) -> Result<()> {
        let position = self.positions[node].clone();
        guard_rule(&position, &mut || {
            (self.rules.list)(&position, Sink::Search(&mut self.positions, moves, meter))
        })
    }

    fn name(&self, node: u32) -> String {
        spell(&self.state(node))
    }
}

impl<P: Clone + Eq + Hash + Debug + 'static> StateGraph for OwnGraph<P> {
    fn node(&mut self, state: &State, meter: &mut Meter) -> Result<u32> {
        self.positions.number(own::<P>(state).clone(), meter)
    }

    fn state(&self, node: u32) -> State {
        State::Own(Rc::new(self.positions[node].clone()))
    }
}
