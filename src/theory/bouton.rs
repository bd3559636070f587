//! Bouton's proof, followed on one position.

use std::rc::Rc;

use super::{Column, Columns};
use crate::error::{Result, refuse};
use crate::game::{Game, Move, Moves, State};
use crate::nimber::{Ordinal, Value};
use crate::short::twins;
use crate::words::grouped;

const MOST_DIGITS: usize = 100_000_000;

/// Bouton's proof on one Nim position, step by step.
///
/// ```
/// # use nimlab::prelude::*;
/// let proof = nim([29, 21, 11]).bouton_proof();
/// assert_eq!(proof.nim_sum(), 3);
/// assert_eq!(proof.winning_moves().iter().collect::<Vec<_>>(), [nim([29, 21, 8])]);
/// assert_eq!(proof.steps().len(), 7);
/// ```
#[derive(Clone)]
pub struct BoutonProof {
    pub(crate) game: Game,
    pub(crate) columns: Columns,
    steps: Rc<[BoutonStep]>,
}

/// One step of a [`BoutonProof`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BoutonStep {
    /// The heaps, as they stand.
    Heaps(Vec<Value>),
    /// The nim-sum, which is the parity of each binary column.
    NimSum(Value),
    /// What the highest odd column is worth.
    LeadingBit(Value),
    /// Each heap, with the size that would bring the nim-sum to zero.
    Candidates(Vec<Candidate>),
    /// The first candidate that works really is smaller than its heap.
    Smaller(Candidate),
    /// That move leaves the nim-sum zero.
    NewSumIsZero(Candidate),
    /// The nim-sum is zero, and every move makes it nonzero.
    EveryMoveBreaksZero,
    /// Who wins.
    Conclusion {
        /// Whether the player to move does.
        is_n: bool,
    },
}

/// A heap `a`, and the size `a ⊕ x` that would cancel the nim-sum `x`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Candidate {
    /// Which heap, counting from 0.
    pub index: usize,
    /// Its size.
    pub from: Value,
    /// The size that it would need.
    pub to: Value,
}

impl Candidate {
    /// Whether this is a move: a heap can only shrink.
    pub fn works(&self) -> bool {
        self.to < self.from
    }
}

impl Game {
    twins! {
        /// Bouton's proof on this position, which must be Nim under normal play.
        fn bouton_proof, try_bouton_proof(self: Self) -> BoutonProof = BoutonProof::of;
    }

    /// The heaps, for a part of the theory that is about normal Nim alone.
    pub(crate) fn normal_nim_heaps(self, subject: &str) -> Result<Vec<Ordinal>> {
        match self.position().nim_heaps() {
            Some(heaps) if !self.is_misere() => Ok(heaps.into_iter().cloned().collect()),
            _ => refuse!(
                Input,
                "{subject} is about Nim under normal play; for {}, try `.explain()`.",
                self.position().brief()
            ),
        }
    }
}

impl BoutonProof {
    fn of(game: Game) -> Result<Self> {
        let columns = Columns::new(game.normal_nim_heaps("Bouton's proof")?);
        let Columns { numbers: heaps, sum, .. } = &columns;
        if heaps.len().saturating_mul(columns.columns.len()) > MOST_DIGITS {
            refuse!(
                Limit,
                "Bouton's proof can lay out at most {} binary digits.",
                grouped(MOST_DIGITS)
            );
        }
        let mut steps = vec![
            BoutonStep::Heaps(heaps.iter().cloned().map(Value).collect()),
            BoutonStep::NimSum(Value(sum.clone())),
        ];
        if let Some(leading) = Column::leading(sum) {
            let candidate = |(index, heap): (usize, &Ordinal)| Candidate {
                index,
                from: Value(heap.clone()),
                to: Value(heap ^ sum),
            };
            let candidates: Vec<_> = heaps.iter().enumerate().map(candidate).collect();
            let chosen = candidates.iter().find(|candidate| candidate.works()).cloned();
            let chosen = chosen.expect("an odd column has a 1 in some heap");
            steps.extend([
                BoutonStep::LeadingBit(Value(leading.worth())),
                BoutonStep::Candidates(candidates),
                BoutonStep::Smaller(chosen.clone()),
                BoutonStep::NewSumIsZero(chosen),
            ]);
        } else {
            steps.push(BoutonStep::EveryMoveBreaksZero);
        }
        steps.push(BoutonStep::Conclusion { is_n: !sum.is_zero() });
        Ok(Self { game, columns, steps: steps.into() })
    }

    /// The nim-sum of the heaps.
    pub fn nim_sum(&self) -> Value {
        Value(self.columns.sum.clone())
    }

    /// The steps, as data.
    pub fn steps(&self) -> &[BoutonStep] {
        &self.steps
    }

    /// The moves that the proof finds.
    pub fn winning_moves(&self) -> Moves {
        let candidates = self.steps.iter().flat_map(|step| match step {
            BoutonStep::Candidates(candidates) => candidates.as_slice(),
            _ => &[],
        });
        let moves = candidates.filter(|candidate| candidate.works()).map(|candidate| {
            let heap = &self.game.position().parts[candidate.index];
            Move {
                part: candidate.index,
                result: heap.becoming(&[State::new(candidate.to.0.clone())]),
            }
        });
        Moves { from: self.game, moves: moves.collect(), winning: true }
    }
}
