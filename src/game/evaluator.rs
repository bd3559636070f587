//! Ways to the values that remember their work.

use std::hash::Hash;
use std::rc::Rc;

use super::search::Search;
use super::{Each, Graph, Meter, Reached, Rules, Table};
use crate::error::Result;

/// Finds Grundy values under one ruleset, and remembers them for one computation.
pub(crate) trait Evaluator<P: Clone + Eq + Hash + 'static> {
    fn value(&mut self, at: &P, meter: &mut Meter) -> Result<u64>;

    /// Passes to `each` the moves that reach the value `target`.
    fn moves_to(
        &mut self,
        rules: &dyn Rules<Position = P>,
        from: &P,
        target: u64,
        meter: &mut Meter,
        each: Each<P>,
    ) -> Result<()> {
        rules.moves(from, &mut |left| {
            if self.reaches(left, target, meter)? { each(left) } else { Ok(()) }
        })
    }

    /// Whether `left` is what a move leaves, and its values have the nim-sum `target`.
    fn reaches(&mut self, left: &[P], target: u64, meter: &mut Meter) -> Result<bool> {
        meter.spend(15)?;
        let mut sum = 0;
        for part in left {
            sum ^= self.value(part, meter)?;
        }
        Ok(sum == target && !left.is_empty())
    }

    /// Every position that a search has solved, with its value.
    fn solved(&self) -> Vec<(P, u64)> {
        Vec::new()
    }
}

/// A [`Graph`] of one ruleset's positions.
pub(crate) trait PositionGraph<P>: Graph {
    /// Appends the nodes whose sum this position is.
    fn enter(&mut self, at: &P, nodes: &mut Vec<u32>, meter: &mut Meter) -> Result<()>;
    fn position(&self, node: u32) -> P;
}

/// The evaluator that works for any rules.
pub(crate) struct Searcher<P> {
    graph: Box<dyn PositionGraph<P>>,
    search: Search,
    roots: Vec<u32>,
}

impl<P: Clone + Eq + Hash + 'static> Searcher<P> {
    pub fn boxed(graph: Box<dyn PositionGraph<P>>) -> Box<dyn Evaluator<P>> {
        Box::new(Self { graph, search: Search::default(), roots: Vec::new() })
    }

    pub fn of_rules(rules: Rc<impl Rules<Position = P> + ?Sized>) -> Box<dyn Evaluator<P>> {
        Self::boxed(Box::new(RulesGraph { rules, positions: Table::new(), left: Vec::new() }))
    }
}

impl<P: Clone + Eq + Hash + 'static> Evaluator<P> for Searcher<P> {
    fn value(&mut self, at: &P, meter: &mut Meter) -> Result<u64> {
        let Self { graph, search, roots } = self;
        roots.clear();
        graph.enter(at, roots, meter)?;
        roots
            .iter()
            .try_fold(0, |sum, &root| Ok(sum ^ u64::from(search.value(&mut **graph, root, meter)?)))
    }

    fn solved(&self) -> Vec<(P, u64)> {
        self.search
            .solved()
            .map(|(node, value)| (self.graph.position(node), value.into()))
            .collect()
    }
}

struct RulesGraph<R: Rules + ?Sized> {
    rules: Rc<R>,
    positions: Table<R::Position>,
    /// Room for the nodes that one move leaves.
    left: Vec<u32>,
}

impl<R: Rules + ?Sized> Graph for RulesGraph<R> {
    fn len(&self) -> usize {
        self.positions.len()
    }

    fn expand(&mut self, node: u32, moves: &mut Reached, meter: &mut Meter) -> Result<()> {
        let mut nodes = std::mem::take(&mut self.left);
        self.rules.clone().moves(&self.position(node), &mut |left| {
            nodes.clear();
            left.iter().try_for_each(|part| self.enter(part, &mut nodes, meter))?;
            moves.push_sum(&nodes, meter)
        })?;
        self.left = nodes;
        Ok(())
    }

    fn name(&self, node: u32) -> String {
        self.rules.spell(&self.positions[node])
    }
}

impl<R: Rules + ?Sized> PositionGraph<R::Position> for RulesGraph<R> {
    #[inline]
    fn enter(&mut self, at: &R::Position, nodes: &mut Vec<u32>, meter: &mut Meter) -> Result<()> {
        let Self { rules, positions, .. } = self;
        let mut enter =
            |part| positions.number(rules.canonical(part), meter).map(|n| nodes.push(n));
        match rules.parts(at) {
            Some(parts) => parts.into_iter().try_for_each(enter),
            None => enter(at.clone()),
        }
    }

    fn position(&self, node: u32) -> R::Position {
        self.positions[node].clone()
    }
}
