//! Where a rule's moves go: to whoever asked for them, or straight into the search.

use std::borrow::Borrow;
use std::fmt::Debug;
use std::hash::Hash;
use std::rc::Rc;

use crate::error::Result;
use crate::game::{
    Each, Graph, Guess, Meter, PositionGraph, Reached, SolvedParts, State, Table, Tally,
};
use crate::host::guard_rule;
use crate::words::inert;

/// So many positions that own memory are still freed by the allocator's quickest way.
const BATCH: usize = 6;

pub(super) type Lister<P> = Rc<dyn Fn(&P, Sink<P>) -> Result<()>>;

/// Among the positions that it is given, `None` stands for one that makes its move illegal.
pub(super) enum Sink<'a, P> {
    Listing(Each<'a, P>),
    Search(&'a mut Table<P>, &'a mut Reached, &'a mut Meter),
}

impl<P: Clone + Eq + Hash> Sink<'_, P> {
    /// Takes moves that leave one position each.
    #[inline(always)]
    pub fn singles(&mut self, mut all: impl Iterator<Item = Option<impl Borrow<P>>>) -> Result<()> {
        match self {
            Self::Listing(each) => list_singles(&mut all, each),
            Self::Search(positions, moves, meter) => number_singles(all, positions, moves, meter),
        }
    }

    #[inline(always)]
    pub fn tally(&mut self) -> Option<&mut Tally> {
        match self {
            Self::Listing(_) => None,
            Self::Search(_, moves, _) => Some(&mut moves.tally),
        }
    }

    /// Takes a move that leaves the sum of the `solved` parts and these, and tells how many it read
    /// in all. With none, it is no move.
    pub fn sum(
        &mut self,
        solved: SolvedParts,
        mut parts: impl Iterator<Item = Option<impl Borrow<P>>>,
    ) -> Result<usize> {
        let (positions, moves, meter) = match self {
            Self::Listing(each) => return list_sum(&mut parts, each),
            Self::Search(positions, moves, meter) => (positions, moves, meter),
        };
        let (mut read, mut entries) = (solved.count, solved.count.min(1));
        if entries > 0 {
            moves.propose_value(0, solved.value, meter)?;
        }
        for part in parts {
            read += 1;
            let Some(part) = part else { return meter.spend(4 + read as u64).map(|()| read) };
            moves.propose_part((entries, part.borrow()), positions, meter)?;
            entries += 1;
        }
        moves.accept(entries);
        Ok(read)
    }
}

/// The loop that a search spends its time in.
fn number_singles<P: Clone + Eq + Hash>(
    mut all: impl Iterator<Item = Option<impl Borrow<P>>>,
    positions: &mut Table<P>,
    moves: &mut Reached,
    meter: &mut Meter,
) -> Result<()> {
    let waiting = [const { None }; BATCH];
    let mut numbering = Numbering { positions, moves, meter, waiting, waits: 0, outcome: Ok(()) };
    // Folded, the count stays in a register, and so does the state of a chain of iterators.
    let count = all.try_fold(0, |count, option| {
        let node = option.as_ref().and_then(|to| numbering.positions.in_lattice(to.borrow()));
        match node.is_some_and(|node| numbering.moves.propose_in_room(count, node)) {
            true => Some(count + 1),
            false => numbering.propose(count, option),
        }
    });
    let count = count.and_then(|count| numbering.propose_waiting(count));
    numbering.moves.accept(count.unwrap_or(0));
    numbering.outcome
}

/// What that loop needs for a move that is out of the ordinary. Kept apart, it leaves the loop small
/// enough to be inlined into the rule's own.
struct Numbering<'a, P, T> {
    positions: &'a mut Table<P>,
    moves: &'a mut Reached,
    meter: &'a mut Meter,
    /// Hashed positions, which are looked up together so that their waits for memory overlap.
    waiting: [Option<T>; BATCH],
    waits: usize,
    outcome: Result<()>,
}

impl<P: Clone + Eq + Hash, T: Borrow<P>> Numbering<'_, P, T> {
    /// The new count of moves, unless the `outcome` is an error.
    #[inline(never)]
    fn propose(&mut self, count: usize, option: Option<T>) -> Option<usize> {
        if option.is_none() {
            return self
                .meter
                .spend(5)
                .map_err(|error| self.outcome = Err(error))
                .ok()
                .map(|()| count);
        }
        self.waiting[self.waits] = option;
        self.waits += 1;
        if self.waits < BATCH && self.positions.is_slow() {
            Some(count)
        } else {
            self.look_up(count)
        }
    }

    #[inline(always)]
    fn propose_waiting(&mut self, count: usize) -> Option<usize> {
        if self.waits == 0 { Some(count) } else { self.look_up(count) }
    }

    #[inline(never)]
    fn look_up(&mut self, count: usize) -> Option<usize> {
        let Self { positions, moves, meter, outcome, .. } = self;
        let waiting = &mut self.waiting[..std::mem::take(&mut self.waits)];
        let mut guesses = [Guess::default(); BATCH];
        for (guess, to) in guesses.iter_mut().zip(waiting.iter().flatten()) {
            *guess = positions.guess(to.borrow());
        }
        for (index, (to, guess)) in
            waiting.iter_mut().filter_map(Option::take).zip(&guesses).enumerate()
        {
            let node = positions.confirm(to.borrow(), guess, meter);
            let proposed = node.and_then(|node| moves.propose(count + index, node, meter));
            proposed.map_err(|error| *outcome = Err(error)).ok()?;
        }
        Some(count + waiting.len())
    }
}

#[inline(never)]
fn list_singles<P>(
    all: &mut dyn Iterator<Item = Option<impl Borrow<P>>>,
    each: Each<P>,
) -> Result<()> {
    for option in all {
        each(option.as_ref().map_or(&[], |option| std::slice::from_ref(option.borrow())))?;
    }
    Ok(())
}

fn list_sum<P: Clone>(
    parts: &mut dyn Iterator<Item = Option<impl Borrow<P>>>,
    each: Each<P>,
) -> Result<usize> {
    let mut left = Vec::new();
    for part in parts {
        let Some(part) = part else { return each(&[]).map(|()| left.len() + 1) };
        left.push(part.borrow().clone());
    }
    if !left.is_empty() {
        each(&left)?;
    }
    Ok(left.len())
}

pub(super) fn spell(position: &dyn Debug) -> String {
    inert(&format!("{position:?}"))
}

/// The positions of a rule, numbered for the search.
pub(super) struct OwnGraph<P> {
    list: Lister<P>,
    positions: Table<P>,
}

impl<P: Clone + Eq + Hash> OwnGraph<P> {
    pub fn new(list: Lister<P>) -> Self {
        Self { list, positions: Table::new() }
    }
}

impl<P: Clone + Eq + Hash + Debug> Graph for OwnGraph<P> {
    fn len(&self) -> usize {
        self.positions.len()
    }

    fn expand(&mut self, node: u32, moves: &mut Reached, meter: &mut Meter) -> Result<()> {
        let position = self.positions[node].clone();
        guard_rule(&position, &mut || {
            (self.list)(&position, Sink::Search(&mut self.positions, moves, meter))
        })
    }

    fn name(&self, node: u32) -> String {
        spell(&self.positions[node])
    }
}

impl<P: Clone + Eq + Hash + Debug + 'static> PositionGraph<State> for OwnGraph<P> {
    fn enter(&mut self, at: &State, nodes: &mut Vec<u32>, meter: &mut Meter) -> Result<()> {
        self.positions.number_of(at.own(), meter).map(|node| nodes.push(node))
    }

    fn position(&self, node: u32) -> State {
        State::new(self.positions[node].clone())
    }
}

/// A position that a ruleset of the library's holds as it is, and not as a [`State`].
pub(super) trait Bare: Clone + Eq + Hash + Debug {}

impl<P: Bare> PositionGraph<P> for OwnGraph<P> {
    fn enter(&mut self, at: &P, nodes: &mut Vec<u32>, meter: &mut Meter) -> Result<()> {
        self.positions.number_of(at, meter).map(|node| nodes.push(node))
    }

    fn position(&self, node: u32) -> P {
        self.positions[node].clone()
    }
}
