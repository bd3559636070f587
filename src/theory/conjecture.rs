//! Tests a guess about a family of positions, smallest position first.

use std::rc::Rc;

use itertools::{Itertools, repeat_n};

use super::{Grid, Label, Node};
use crate::error::{Result, refuse};
use crate::game::{Budget, Game, Position, Solver, WholeSearch};
use crate::host::{guard_rule, shorten_panics_in_notebooks};
use crate::nimber::Ordinal;
use crate::rules::{HeapGame, small_nim};
use crate::short::{OrStop, twins};
use crate::words::grouped;

const MOST_POSITIONS: u64 = 2_000_000;

type Build = Rc<dyn Fn(&[u64]) -> Result<Position>>;

/// Positions described by a few numbers, to test a conjecture on. The pattern in the conjecture's
/// closure says how many numbers there are.
///
/// ```
/// # use nimlab::prelude::*;
/// let wrong = heaps_up_to(7).value_is(|[a, b]| a + b);
/// assert_eq!(wrong.counterexample(), Some(nim([1, 1])));
/// assert!(heaps_up_to(7).losing_when(|[a, b]| a == b).counterexample().is_none());
/// ```
#[derive(Clone)]
pub struct Family {
    pub(crate) description: String,
    largest: u64,
    build: Build,
    budget: Budget,
}

/// Nim positions with no heap above `largest`.
pub fn heaps_up_to(largest: u64) -> Family {
    let description = format!("Nim positions with heaps up to {largest}");
    Family::new(description, largest, Rc::new(|heaps| small_nim(&mut heaps.iter().copied())))
}

/// Nim positions given by how many heaps they have of size 1, of size 2, and so on, with at most
/// `most` of each: `heap_counts_up_to(4).losing_when(|[ones, twos]| …)`.
pub fn heap_counts_up_to(most: u64) -> Family {
    let description = format!("Nim positions with up to {most} heaps of each size");
    let build = |counts: &[u64]| {
        small_nim(&mut (1..).zip(counts).flat_map(|(size, &count)| repeat_n(size, count as usize)))
    };
    Family::new(description, most, Rc::new(build))
}

impl Game {
    twins! {
        /// The positions of this board game, or of these two heaps, with both numbers up to
        /// `largest`, to test a conjecture on: `king(3, 3).pairs_up_to(9)`.
        fn pairs_up_to, try_pairs_up_to(self: Self, largest: u64) -> Family = pairs_up_to;
    }
}

fn pairs_up_to(game: Game, largest: u64) -> Result<Family> {
    Grid::require_corner(&game.position())?;
    let build = move |numbers: &[u64]| {
        let &[x, y] = numbers else {
            refuse!(
                Input,
                "These positions have two numbers, so start the conjecture with |[x, y]|."
            );
        };
        let mut position = game.owned();
        Grid::place(&mut position, x, y);
        Ok(position)
    };
    let description = format!("positions with both numbers up to {largest}");
    Ok(Family {
        budget: game.position().budget,
        ..Family::new(description, largest, Rc::new(build))
    })
}

impl HeapGame {
    /// Positions under these rules with no heap above `largest`, to test a conjecture on.
    pub fn heaps_up_to(&self, largest: u64) -> Family {
        let description = format!("positions of {} with heaps up to {largest}", self.name());
        let rules = self.clone();
        let build = move |heaps: &[u64]| rules.position(&mut heaps.iter().copied());
        Family { budget: self.budget, ..Family::new(description, largest, Rc::new(build)) }
    }
}

/// What a conjecture says of one position.
#[derive(Clone, Copy)]
pub(crate) enum Claim {
    Losing(bool),
    Value(i64),
}

/// The result of testing a conjecture: the smallest counterexample, or evidence.
#[derive(Clone)]
pub struct Trial {
    pub(crate) family: String,
    pub(crate) convention: &'static str,
    pub(crate) checked: usize,
    pub(crate) refutation: Option<Rc<Refutation>>,
}

pub(crate) struct Refutation {
    pub game: Game,
    pub numbers: Vec<u64>,
    pub claim: Claim,
    pub truth: Label,
    pub options: Vec<Node>,
}

impl Trial {
    /// The smallest position on which the conjecture fails: the one whose numbers have the least
    /// total.
    pub fn counterexample(&self) -> Option<Game> {
        self.refutation.as_ref().map(|refutation| refutation.game)
    }

    /// How many positions agreed with the conjecture, before any counterexample.
    pub fn agreed(&self) -> usize {
        self.checked
    }
}

impl Family {
    fn new(description: String, largest: u64, build: Build) -> Self {
        Self { description, largest, build, budget: Budget::default() }
    }

    /// The same family, allowed `factor` times the default work.
    pub fn with_budget(&self, factor: u32) -> Self {
        Self { budget: Budget::times(factor), ..self.clone() }
    }

    /// Tests the guess that the player to move loses exactly when `rule` holds.
    #[track_caller]
    pub fn losing_when<const N: usize>(&self, rule: impl Fn([i64; N]) -> bool) -> Trial {
        self.try_losing_when(rule).or_stop()
    }

    /// The checked form of [`losing_when`](Self::losing_when).
    pub fn try_losing_when<const N: usize>(
        &self,
        rule: impl Fn([i64; N]) -> bool,
    ) -> Result<Trial> {
        self.test(N, &|numbers| Claim::Losing(rule(signed(numbers))))
    }

    /// Tests the guess that `formula` gives the Grundy value.
    #[track_caller]
    pub fn value_is<const N: usize>(&self, formula: impl Fn([i64; N]) -> i64) -> Trial {
        self.try_value_is(formula).or_stop()
    }

    /// The checked form of [`value_is`](Self::value_is).
    pub fn try_value_is<const N: usize>(&self, formula: impl Fn([i64; N]) -> i64) -> Result<Trial> {
        self.test(N, &|numbers| Claim::Value(formula(signed(numbers))))
    }

    fn test(&self, length: usize, conjecture: &dyn Fn(&[u64]) -> Claim) -> Result<Trial> {
        shorten_panics_in_notebooks();
        let size = self.largest.saturating_add(1).saturating_pow(length as u32);
        if size > MOST_POSITIONS {
            refuse!(
                Limit,
                "A conjecture is tested on at most {} positions.",
                grouped(MOST_POSITIONS)
            );
        }
        let digits = |index: u64| {
            (0..length as u32)
                .rev()
                .map(move |place| index / (self.largest + 1).pow(place) % (self.largest + 1))
        };
        let order = (0..size)
            .sorted_by_cached_key(|&index| (digits(index).sum::<u64>(), digits(index).max()));
        let mut judge = Judge { solver: Solver::new(self.budget), search: WholeSearch::new(false) };
        let mut trial = Trial {
            family: self.description.clone(),
            convention: "",
            checked: 0,
            refutation: None,
        };
        for numbers in order.map(|index| digits(index).collect_vec()) {
            let (position, claim) =
                guard_rule(&numbers, &mut || Ok(((self.build)(&numbers)?, conjecture(&numbers))))?;
            trial.convention = position.convention();
            let truth = judge.label(&position)?;
            let agrees = match claim {
                Claim::Losing(losing) => losing != truth.is_n,
                Claim::Value(_) if position.misere => {
                    refuse!(Input, "A misère game has no Grundy values: test its losing positions.")
                }
                Claim::Value(value) => u64::try_from(value) == Ok(truth.number()),
            };
            if !agrees {
                let solver = &mut judge.solver;
                let options = position
                    .options(&mut solver.meter)?
                    .into_iter()
                    .map(|option| Node::new(option, solver));
                let options = options.collect::<Result<_>>()?;
                trial.refutation = Some(Rc::new(Refutation {
                    game: Game::new(position),
                    numbers,
                    claim,
                    truth,
                    options,
                }));
                break;
            }
            trial.checked += 1;
        }
        Ok(trial)
    }
}

fn signed<const N: usize>(numbers: &[u64]) -> [i64; N] {
    std::array::from_fn(|index| numbers[index] as i64)
}

struct Judge {
    solver: Solver,
    search: WholeSearch,
}

impl Judge {
    /// Nim is searched move by move: the solver's nim-sum would be no evidence for the nim-sum.
    fn label(&mut self, position: &Position) -> Result<Label> {
        self.solver.meter.spend(300)?;
        if position.misere || position.nim_heaps().is_none() {
            return Label::of(position, &mut self.solver);
        }
        let value = self.search.mex(position, &mut self.solver.meter)?;
        Ok(Label { is_n: value != 0, value: Some(Ordinal::Small(value)) })
    }
}
