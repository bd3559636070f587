//! The mex rule applied from the end of the game backwards, with a stack in place of recursion.

use std::hash::Hash;

use itertools::Itertools;

use super::{Meter, Table, Tally};
use crate::error::{Error, ErrorKind, Result};
use crate::host::obey_stop;
use crate::words::shortened;

/// Marks a part that follows another part of the same move.
const JOINED: u32 = 1 << 31;
/// Marks a value that stands in place of a node.
const VALUED: u32 = 1 << 30;
/// With more moves than this, the search goes first into the middle one.
const FEW_MOVES: usize = 64;
const STEPS_PER_MOVE: u64 = 3;
const UNSEEN: u32 = u32::MAX;
/// On the line of play that is being explored: meeting it again closes a cycle.
const OPEN: u32 = u32::MAX - 1;

/// Numbered positions and their moves, found as the search asks for them.
pub(crate) trait Graph {
    fn len(&self) -> usize;
    /// Appends the positions that `node` moves to.
    fn expand(&mut self, node: u32, moves: &mut Reached, meter: &mut Meter) -> Result<()>;
    fn name(&self, node: u32) -> String;
}

/// The moves of every position on the current line of play, end to end.
///
/// A move is first proposed, at some distance past the end, and then accepted. So a loop over moves
/// need not store a length for each, and can drop a sum that turns out to be illegal.
#[derive(Default)]
pub(crate) struct Reached {
    nodes: Vec<u32>,
    len: usize,
    /// The value of each node, as far as it is known.
    values: Vec<u32>,
    /// The moves of the newest position that are not among the nodes.
    pub tally: Tally,
}

impl Reached {
    /// Where moves can be proposed with no more ado.
    #[inline(always)]
    pub fn room(&mut self) -> &mut [u32] {
        &mut self.nodes[self.len..]
    }

    #[inline(always)]
    pub fn propose(&mut self, past: usize, node: u32, meter: &mut Meter) -> Result<()> {
        match self.nodes.get_mut(self.len + past) {
            Some(slot) => *slot = node,
            None => self.grow(node, meter)?,
        }
        Ok(())
    }

    #[inline(always)]
    pub fn accept(&mut self, count: usize) {
        self.len += count;
    }

    /// Proposes some solved positions, by the nim-sum of their values.
    pub fn propose_value(&mut self, past: usize, value: u32, meter: &mut Meter) -> Result<()> {
        self.propose(past, VALUED | value, meter)
    }

    /// Proposes a position as the part of a sum that has this index.
    #[inline(always)]
    pub fn propose_part<P: Clone + Eq + Hash>(
        &mut self,
        (index, part): (usize, &P),
        positions: &mut Table<P>,
        meter: &mut Meter,
    ) -> Result<()> {
        let node = positions.number_of(part, meter)?;
        if let Some(&value @ ..OPEN) = self.values.get(node as usize)
            && let Some(point) = positions.plain_point(part)
        {
            self.tally.learn((&point, value), positions.len(), meter)?;
        }
        self.propose(index, as_part(index, node), meter)
    }

    /// Appends one move for each value in the tally that a mex of these and `stored` more can need.
    fn take_tally(&mut self, stored: usize, meter: &mut Meter) -> Result<()> {
        let (ticked, mut count) = (self.tally.moves(), 0);
        for value in 0..self.tally.reached().len().min(stored + ticked) {
            self.propose_value(count, value as u32, meter)?;
            count += usize::from(self.tally.reached()[value]);
        }
        self.accept(count);
        self.tally.clear();
        meter.spend(STEPS_PER_MOVE * ticked as u64)
    }

    #[inline]
    pub fn push(&mut self, node: u32, meter: &mut Meter) -> Result<()> {
        self.propose(0, node, meter).map(|()| self.accept(1))
    }

    /// A move that leaves the sum of these nodes. With none, it is a candidate that was no move.
    #[inline]
    pub fn push_sum(&mut self, nodes: &[u32], meter: &mut Meter) -> Result<()> {
        if nodes.is_empty() {
            return meter.spend(5);
        }
        (0..).zip(nodes).try_for_each(|(index, &node)| self.push(as_part(index, node), meter))
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// Appends a node and a little room. A rule that lists moves for ever is stopped here.
    #[cold]
    fn grow(&mut self, node: u32, meter: &mut Meter) -> Result<()> {
        obey_stop();
        push_held(&mut self.nodes, node, 4, meter)?;
        self.nodes.resize(self.nodes.capacity().min(self.nodes.len() + 1024), 0);
        Ok(())
    }
}

/// What is proposed for a node that has this index among the parts of a sum.
#[inline(always)]
fn as_part(index: usize, node: u32) -> u32 {
    if index == 0 { node } else { node | JOINED }
}

/// The value of an entry among the moves. It is `OPEN` or more if the node is unsolved.
#[inline(always)]
fn value_of(entry: u32, values: &[u32]) -> u32 {
    values.get((entry & !JOINED) as usize).map_or(entry & (VALUED - 1), |&value| value)
}

#[inline]
fn push_held<T>(stack: &mut Vec<T>, item: T, bytes: u64, meter: &mut Meter) -> Result<()> {
    if stack.len() == stack.capacity() {
        let growth = stack.len() / 4 + 64;
        meter.hold(growth as u64 * bytes)?;
        stack.reserve_exact(growth);
    }
    stack.push(item);
    Ok(())
}

/// A position on the current line of play. Its moves are `moves[start..]` when it is on top.
struct Frame {
    node: u32,
    start: usize,
    next: usize,
}

/// What a frame takes on 64 bits. It is charged everywhere, so that refusals agree.
const FRAME_BYTES: u64 = 24;

#[derive(Default)]
pub(super) struct Search {
    line: Vec<Frame>,
    moves: Reached,
    /// For each value, the latest position that was seen to have a move to it.
    seen_by: Vec<u32>,
}

impl Search {
    /// The nodes that have been solved, with their values.
    pub fn solved(&self) -> impl Iterator<Item = (u32, u32)> {
        (0..).zip(self.moves.values.iter().copied()).filter(|&(_, value)| value < OPEN)
    }

    pub fn value(&mut self, graph: &mut dyn Graph, root: u32, meter: &mut Meter) -> Result<u32> {
        let Self { line, moves, seen_by } = self;
        moves.values.resize(graph.len(), UNSEEN);
        let mut node = root;
        while moves.values[root as usize] >= OPEN {
            if moves.values[node as usize] == OPEN {
                let cycle = line.iter().skip_while(|frame| frame.node != node).collect_vec();
                return Err(endless_play(cycle.len(), |index| graph.name(cycle[index].node)));
            }
            moves.values[node as usize] = OPEN;
            let mut top = Frame { node, start: moves.len, next: moves.len };
            graph.expand(node, moves, meter)?;
            if moves.tally.moves() > 0 {
                moves.take_tally(moves.len - top.start, meter)?;
            }
            meter.spend(STEPS_PER_MOVE * (moves.len - top.start) as u64)?;
            moves.values.resize(graph.len(), UNSEEN);
            // Settles positions from the top of the line, down to one with an unsolved option.
            loop {
                let (all, values) = (&moves.nodes[top.start..moves.len], &moves.values[..]);
                let is_unsolved = |&entry: &u32| value_of(entry, values) >= OPEN;
                // Most positions have only solved options, so a first attempt does not look ahead.
                let waiting = || all[top.next - top.start..].iter().position(is_unsolved);
                let early = (top.next > top.start).then(waiting).flatten();
                let mex = early.map_or_else(|| mex_of(top.node, all, values, seen_by), |_| None);
                let Some(mex) = mex else {
                    let first = top.next + early.or_else(waiting).expect("an option is unsolved");
                    // Moves often run from large to small. From the middle, half are soon solved.
                    let middle =
                        if all.len() > FEW_MOVES { &all[all.len() / 2..][..2] } else { &[] };
                    let (entry, next) = match middle.iter().find(|entry| is_unsolved(entry)) {
                        Some(&entry) => (entry, first),
                        None => (moves.nodes[first], first + 1),
                    };
                    node = entry & !JOINED;
                    push_held(line, Frame { next, ..top }, FRAME_BYTES, meter)?;
                    break;
                };
                (moves.values[top.node as usize], moves.len) = (mex, top.start);
                let Some(below) = line.pop() else { break };
                top = below;
            }
        }
        Ok(moves.values[root as usize])
    }
}

/// The value of `node`, unless an option is unsolved. A move that leaves several parts
/// reaches the nim-sum of their values.
#[inline(never)]
fn mex_of(node: u32, moves: &[u32], values: &[u32], seen_by: &mut Vec<u32>) -> Option<u32> {
    if seen_by.len() <= moves.len() {
        seen_by.resize(moves.len() + 1, UNSEEN);
    }
    let (seen_by, mut moves, mut sum) = (&mut seen_by[..], moves, 0);
    let mut see = |value: u32| {
        match seen_by.get_mut(value as usize) {
            Some(seen) => *seen = node,
            None if value >= OPEN => return None,
            None => {}
        }
        Some(())
    };
    // Where moves leave one node each, several values are fetched before any is noted.
    'blocks: while let Some((earlier, block)) = moves.split_last_chunk::<8>() {
        let mut found = [0; 8];
        for (value, &entry) in found.iter_mut().zip(block) {
            let Some(&known) = values.get(entry as usize) else { break 'blocks };
            *value = known;
        }
        for value in found {
            see(value)?;
        }
        moves = earlier;
    }
    for &part in moves.iter().rev() {
        let value = value_of(part, values);
        if value >= OPEN {
            return None;
        }
        sum ^= value;
        if part & JOINED == 0 {
            see(std::mem::take(&mut sum));
        }
    }
    let is_full = |block: &&[u32; 16]| block.iter().fold(true, |all, &by| all & (by == node));
    let skipped = 16 * seen_by.as_chunks().0.iter().take_while(is_full).count();
    Some((skipped + seen_by[skipped..].iter().take_while(|&&by| by == node).count()) as u32)
}

/// The refusal of a cycle of `length` positions.
fn endless_play(length: usize, name: impl Fn(usize) -> String) -> Error {
    const MOST_NAMED: usize = 12;
    let names = (0..length.min(MOST_NAMED)).map(|index| shortened(name(index), 60));
    let rest = (length > MOST_NAMED).then(|| format!("… ({length} positions in all)"));
    let cycle = names.chain(rest).chain([shortened(name(0), 60)]).join(" → ");
    Error::new(ErrorKind::Input, format!("Play can go on for ever, round the cycle {cycle}."))
}
