//! Components of any rules, numbered, each with its moves.

use std::ops::Index;
use std::rc::Rc;

use itertools::Itertools;

use super::{Component, Meter, Table};
use crate::error::Result;

/// For each move, the numbers of the components that it leaves.
type Results = Rc<[Box<[u32]>]>;

pub(super) struct Atlas {
    components: Table<Component>,
    moves: Vec<Option<Results>>,
}

impl Atlas {
    pub fn new() -> Self {
        Self { components: Table::new(), moves: Vec::new() }
    }

    pub fn numbers(&mut self, parts: &[Component], meter: &mut Meter) -> Result<Box<[u32]>> {
        let number = |part: &Component| {
            meter.spend(40 * part.rules().size(&part.state))?;
            self.components.number(part.clone(), meter)
        };
        parts.iter().map(number).collect()
    }

    /// The distinct moves of a component.
    pub fn moves(&mut self, number: u32, meter: &mut Meter) -> Result<Results> {
        self.moves.resize(self.components.len(), None);
        if let Some(known) = &self.moves[number as usize] {
            return Ok(known.clone());
        }
        let mut results = Vec::new();
        self[number].clone().moves(meter, &mut |parts, meter| {
            meter.hold(64)?;
            self.numbers(&parts, meter).map(|numbers| results.push(numbers))
        })?;
        Ok(self.moves[number as usize].insert(results.into_iter().unique().collect()).clone())
    }
}

impl Index<u32> for Atlas {
    type Output = Component;

    fn index(&self, number: u32) -> &Component {
        &self.components[number]
    }
}
