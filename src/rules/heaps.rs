//! What all games played on heaps share.

use std::rc::Rc;

use super::sequence::{Repeat, Sequence};
use crate::error::Result;
use crate::game::{Each, Evaluator, Meter, Phrase, Rules, Shape, State, reaches, scan_moves_to};
use crate::nimber::Ordinal;
use crate::words::listed;

/// The rules of a game on one heap.
pub(super) trait HeapRules {
    /// Reports each move through [`leave`].
    fn moves(&self, heap: u64, each: Each) -> Result<()>;

    /// Whether a move can leave these heaps, where that is quicker to tell than to list the moves.
    fn allows(&self, _heap: u64, _left: &[u64]) -> Option<bool> {
        None
    }

    fn phrases(&self) -> &'static [Phrase] {
        &[]
    }

    /// The end of a sentence that starts "A move".
    fn summary(&self) -> String;

    /// The values in order, where a method faster than search is known.
    fn sequence(&self) -> Option<Sequence> {
        None
    }

    /// A proved formula for the values that is its own inverse, where any smaller heap is a move.
    fn formula(&self) -> Option<fn(u64) -> Result<u64>> {
        None
    }

    /// The theorem by which the sequence can prove a period.
    fn period_test(&self) -> Option<&'static str> {
        None
    }

    /// As `moves`, but it may leave out splits whose smaller part is `reach` or more.
    fn moves_within(&self, heap: u64, _reach: u64, each: Each) -> Result<()> {
        self.moves(heap, each)
    }
}

/// Reports a move that leaves these heaps.
pub(super) fn leave<const N: usize>(heaps: [u64; N], each: Each) -> Result<()> {
    each(&heaps.map(State::Number))
}

/// Reports the splits of `total` into two heaps whose smaller one is at most `smaller`.
pub(super) fn splits(total: u64, smaller: u64, each: Each) -> Result<()> {
    (1..=smaller.min(total / 2)).try_for_each(|part| leave([part, total - part], each))
}

/// Makes heap rules into rules.
pub(super) struct Heaps(pub Rc<dyn HeapRules>);

impl Rules for Heaps {
    fn moves(&self, state: &State, each: Each) -> Result<()> {
        self.0.moves(state.number(), each)
    }

    fn spell(&self, state: &State) -> String {
        state.number().to_string()
    }

    fn describe(&self, from: &State, to: &[State], place: &str) -> String {
        let taken = i128::from(from.number())
            - to.iter().map(|part| i128::from(part.number())).sum::<i128>();
        let parts = || listed(to.iter().map(State::number), "and");
        match (to.len(), taken) {
            (1, 0..) => format!("take {taken} from {place}"),
            (1, _) => format!("add {} to {place}", -taken),
            (_, 0) => format!("split {place} into {}", parts()),
            (_, 1..) => format!("take {taken} from {place}, leaving {}", parts()),
            _ => format!("replace {place} by {}", parts()),
        }
    }

    fn summary(&self) -> String {
        self.0.summary()
    }

    fn noun(&self) -> &'static str {
        "heap"
    }

    fn heaps(&self, state: &State) -> Vec<Ordinal> {
        vec![Ordinal::Small(state.number())]
    }

    fn moves_towards(&self, state: &State, heaps: &[Ordinal], each: Each) -> Result<()> {
        let Some(left) = heaps.iter().map(Ordinal::small).collect::<Option<Vec<_>>>() else {
            return Ok(());
        };
        match self.0.allows(state.number(), &left) {
            Some(true) => each(&left.into_iter().map(State::Number).collect::<Vec<_>>()),
            Some(false) => Ok(()),
            None => self.moves(state, each),
        }
    }

    fn phrases(&self) -> &'static [Phrase] {
        self.0.phrases()
    }

    fn shape(&self, state: &State) -> Shape {
        Shape::Stones(state.number())
    }

    fn evaluator(self: Rc<Self>) -> Option<Box<dyn Evaluator>> {
        if let Some(formula) = self.0.formula() {
            return Some(Box::new(Formula(formula)));
        }
        Some(Box::new(Tabulated { sequence: self.0.sequence()?, rules: self.0.clone() }))
    }
}

struct Formula(fn(u64) -> Result<u64>);

impl Evaluator for Formula {
    fn value(&mut self, state: &State, _: &mut Meter) -> Result<u64> {
        self.0(state.number())
    }

    /// The one smaller heap with that value comes first, since a huge heap's scan never ends.
    fn moves_to(
        &mut self,
        rules: &dyn Rules,
        state: &State,
        target: u64,
        meter: &mut Meter,
        each: Each,
    ) -> Result<()> {
        if let Ok(smaller) = self.0(target)
            && smaller < state.number()
        {
            leave([smaller], each)?;
        }
        scan_moves_to(self, rules, state, target, meter, each)
    }
}

struct Tabulated {
    sequence: Sequence,
    rules: Rc<dyn HeapRules>,
}

impl Evaluator for Tabulated {
    fn value(&mut self, state: &State, meter: &mut Meter) -> Result<u64> {
        self.sequence.value(state.number(), meter)
    }

    /// Past the preperiod, moving one period of stones from the larger part to the smaller changes
    /// neither value. So one period of splits decides them all, however large the heap.
    fn moves_to(
        &mut self,
        rules: &dyn Rules,
        state: &State,
        target: u64,
        meter: &mut Meter,
        each: Each,
    ) -> Result<()> {
        let Some(Repeat { preperiod, period }) = self.sequence.repeat() else {
            return scan_moves_to(self, rules, state, target, meter, each);
        };
        let periodic = preperiod.max(1);
        self.rules.clone().moves_within(state.number(), periodic + period, &mut |parts| {
            if !reaches(self, parts, target, meter)? {
                return Ok(());
            }
            match parts {
                [smaller, larger] if smaller.number() >= periodic => {
                    let total = smaller.number() + larger.number();
                    let mut alike = (smaller.number()..=total / 2).step_by(period as usize);
                    alike.try_for_each(|part| leave([part, total - part], each))
                }
                _ => each(parts),
            }
        })
    }
}
