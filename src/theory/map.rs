//! A game as a graph of whole positions, for drawing and explaining small games.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::Label;
use crate::error::{ErrorKind, Result};
use crate::figure::layers;
use crate::game::{Position, Solver};

#[derive(Clone)]
pub(crate) struct Node {
    pub position: Position,
    pub label: Label,
    pub options: Vec<usize>,
}

/// The positions nearest the start, which is node 0. Labels are right even if play is cut off.
#[derive(Clone)]
pub(crate) struct Map {
    pub nodes: Vec<Node>,
    /// For each node, the length of the longest play from it that lies on the map.
    pub layers: Vec<usize>,
    pub complete: bool,
}

impl Map {
    /// The whole game if it has at most `most` positions and `most_moves` moves; otherwise the
    /// start with at most `shown` of its options, winning ones first.
    pub fn of(start: &Position, most: usize, most_moves: usize, shown: usize) -> Result<Self> {
        let solver = &mut Solver::new(start.budget);
        // Solving first refuses a cycle, which would have no layers.
        solver.is_n(start)?;
        let whole = match Self::explore(start, most, most_moves, solver) {
            Err(error) if error.kind() == ErrorKind::Limit => None,
            other => other?,
        };
        let complete = whole.is_some();
        let nodes = whole
            .map_or_else(|| Self::opening(start, shown, &mut Solver::new(start.budget)), Ok)?;
        let layers = layers(&nodes.iter().map(|node| node.options.clone()).collect_vec());
        Ok(Self { nodes, layers, complete })
    }

    fn explore(
        start: &Position,
        most: usize,
        most_moves: usize,
        solver: &mut Solver,
    ) -> Result<Option<Vec<Node>>> {
        let mut numbers = FxHashMap::from_iter([(start.clone(), 0)]);
        let (mut nodes, mut moves) = (vec![Node::new(start.clone(), solver)?], 0);
        let mut next = 0;
        while let Some(position) = nodes.get(next).map(|node| node.position.clone()) {
            for step in position.first_moves(most, &mut solver.meter)? {
                let option = position.after(&step);
                let number = *numbers.entry(option.clone()).or_insert(nodes.len());
                if number == nodes.len() {
                    nodes.push(Node::new(option, solver)?);
                }
                nodes[next].options.push(number);
                moves += 1;
                if nodes.len() > most || moves > most_moves {
                    return Ok(None);
                }
            }
            next += 1;
        }
        Ok(Some(nodes))
    }

    fn opening(start: &Position, shown: usize, solver: &mut Solver) -> Result<Vec<Node>> {
        let (winning, _) = solver.some_winning_moves(start, shown)?;
        let others = start.first_moves(shown, &mut solver.meter).unwrap_or_default();
        let options =
            winning.iter().chain(&others).unique().take(shown).map(|step| start.after(step));
        let nodes =
            [start.clone()].into_iter().chain(options).map(|position| Node::new(position, solver));
        let mut nodes = nodes.collect::<Result<Vec<_>>>()?;
        nodes[0].options = (1..nodes.len()).collect();
        Ok(nodes)
    }

    pub fn options<'a>(&'a self, node: &'a Node) -> impl Iterator<Item = &'a Node> + Clone {
        node.options.iter().map(|&option| &self.nodes[option])
    }
}

impl Node {
    pub fn new(position: Position, solver: &mut Solver) -> Result<Self> {
        Ok(Self { label: Label::of(&position, solver)?, position, options: Vec::new() })
    }
}
