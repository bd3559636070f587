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

fn number_singles<P: Clone + Eq + Hash, T: Borrow<P>>(
    mut all: impl Iterator<Item = Option<T>>,
    positions: &mut Table<P>,
    moves: &mut Reached,
    meter: &mut Meter,
) -> Result<()> {
    let mut waiting = [const { None }; BATCH];
    loop {
        let (count, waits) = number_in_lattice(&mut all, positions, moves.room(), &mut waiting);
        moves.accept(count);
        if waits > 0 {
            look_up(&mut waiting[..waits], positions, moves, meter)?;
        }
        if waits < BATCH {
            return Ok(());
        }
    }
}

/// The loop that a search spends its time in. It numbers moves into the `room`, until a batch of
/// others is `waiting`, and gives both counts. With no call in it, it stays in registers.
#[inline(never)]
fn number_in_lattice<P: Clone + Eq + Hash, T: Borrow<P>>(
    all: &mut impl Iterator<Item = Option<T>>,
    positions: &Table<P>,
    room: &mut [u32],
    waiting: &mut [Option<T>; BATCH],
) -> (usize, usize) {
    let (mut count, mut waits) = (0, 0);
    for option in all {
        if let Some(node) = option.as_ref().and_then(|to| positions.in_lattice(to.borrow()))
            && let Some(slot) = room.get_mut(count)
        {
            *slot = node;
            count += 1;
            continue;
        }
        waiting[waits] = option;
        waits += 1;
        if waits == BATCH {
            break;
        }
    }
    (count, waits)
}

/// Hashed positions are looked up together, so that their waits for memory overlap.
#[inline(never)]
fn look_up<P: Clone + Eq + Hash>(
    waiting: &mut [Option<impl Borrow<P>>],
    positions: &mut Table<P>,
    moves: &mut Reached,
    meter: &mut Meter,
) -> Result<()> {
    let mut guesses = [Guess::default(); BATCH];
    for (guess, option) in guesses.iter_mut().zip(&*waiting) {
        if let Some(to) = option {
            *guess = positions.guess(to.borrow());
        }
    }
    for (option, guess) in waiting.iter_mut().zip(&guesses) {
        match option.take() {
            Some(to) => moves.push(positions.confirm(to.borrow(), guess, meter)?, meter)?,
            None => meter.spend(5)?,
        }
    }
    Ok(())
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
