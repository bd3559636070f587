//! Search through whole positions, without the theory of sums. Misère play needs it, and it is
//! the honest witness when that theory is what is being tested.

use super::search::Search;
use super::{Atlas, Graph, Meter, Position, Reached, Table};
use crate::error::Result;

pub(crate) struct WholeSearch {
    graph: Sums,
    search: Search,
}

impl WholeSearch {
    pub fn new(misere: bool) -> Self {
        let graph = Sums { misere, atlas: Atlas::new(), sums: Table::new() };
        Self { graph, search: Search::default() }
    }

    /// The mex of the options' own results. It is zero exactly for a P position, and under
    /// normal play it is the Grundy value.
    pub fn mex(&mut self, position: &Position, meter: &mut Meter) -> Result<u64> {
        let parts = self.graph.atlas.numbers(&position.parts, meter)?;
        let node = self.graph.number(parts.into(), meter)?;
        self.search.value(&mut self.graph, node, meter).map(u64::from)
    }

    /// How many different positions have been looked at.
    pub fn positions(&self) -> usize {
        self.graph.len()
    }
}

/// A position is the sorted numbers of its components, since their order changes nothing.
/// `None` lies beyond the end of a misère game: whoever cannot move wins by moving there.
struct Sums {
    misere: bool,
    atlas: Atlas,
    sums: Table<Option<Vec<u32>>>,
}

impl Sums {
    fn number(&mut self, mut parts: Vec<u32>, meter: &mut Meter) -> Result<u32> {
        meter.spend(30 + 4 * parts.len() as u64)?;
        // A component with no move changes nothing.
        for index in (0..parts.len()).rev() {
            if self.atlas.moves(parts[index], meter)?.is_empty() {
                parts.swap_remove(index);
            }
        }
        parts.sort_unstable();
        self.sums.number(Some(parts), meter)
    }
}

impl Graph for Sums {
    fn len(&self) -> usize {
        self.sums.len()
    }

    fn expand(&mut self, node: u32, moves: &mut Reached, meter: &mut Meter) -> Result<()> {
        let Some(parts) = self.sums[node].clone() else { return Ok(()) };
        let before = moves.len();
        for (index, &part) in parts.iter().enumerate() {
            if parts[..index].last() == Some(&part) {
                continue;
            }
            for result in self.atlas.moves(part, meter)?.iter() {
                let reached = [&parts[..index], result, &parts[index + 1..]].concat();
                moves.push(self.number(reached, meter)?, meter)?;
            }
        }
        if self.misere && moves.len() == before {
            moves.push(self.sums.number(None, meter)?, meter)?;
        }
        Ok(())
    }

    fn name(&self, node: u32) -> String {
        let parts = self.sums[node].iter().flatten().map(|&part| self.atlas[part].clone());
        Position::of(parts.collect()).label()
    }
}
