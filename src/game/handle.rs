//! The public face of a position.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::iter::Sum;
use std::ops::Add;
use std::rc::Rc;

use super::solver::outcome_by_theorem;
use super::{Budget, Meter, Move, Moves, Outcome, Position, Ruleset, Solution, Solver};
use crate::error::{Result, refuse};
use crate::nimber::Value;
use crate::short::OrStop;
use crate::words::debug_as_display;

/// A solution lists no more than this, so that it can always be printed.
const MOST_SOLUTION_MOVES: usize = 10_000;

/// A position of any impartial game, or a sum of such positions.
///
/// ```
/// # use nimlab::prelude::*;
/// let g = kayles().heap(5) + nim([3]);
/// assert_eq!(g.value(), 7);
/// assert!((g + g).outcome().is_p());
/// assert_eq!(g, game("kayles[5] + nim[3]"));
/// ```
///
/// `==` compares positions, component by component; [`equals`](Self::equals) compares games.
///
/// A `Game` is `Copy`, because a notebook forgets a variable that has been moved. It points to a
/// description that is never freed: about 50 bytes, 100 for each component, and its rules. What
/// the solver builds is freed when each answer is returned. A `Game` stays on its own thread,
/// since its rules may be any closure.
#[derive(Clone, Copy)]
pub struct Game(&'static Description);

/// The games one move from a long sum share that sum, so each costs only its move.
struct Description {
    base: Rc<Position>,
    step: Option<Move>,
}

impl Game {
    pub(crate) fn new(position: Position) -> Self {
        Self::described(Rc::new(position), None)
    }

    pub(super) fn described(base: Rc<Position>, step: Option<Move>) -> Self {
        Self(Box::leak(Box::new(Description { base, step })))
    }

    pub(crate) fn position(self) -> Rc<Position> {
        let Description { base, step } = self.0;
        step.as_ref().map_or_else(|| base.clone(), |step| Rc::new(base.after(step)))
    }

    pub(crate) fn owned(self) -> Position {
        Rc::unwrap_or_clone(self.position())
    }

    /// A position with this game's convention and budget.
    fn base(self) -> &'static Position {
        &self.0.base
    }

    pub(crate) fn solver(self) -> Solver {
        Solver::new(self.base().budget)
    }

    /// The same position under misère play, where whoever cannot move wins.
    pub fn misere(self) -> Self {
        Self::new(Position { misere: true, ..self.owned() })
    }

    /// Whether this game is under misère play.
    pub fn is_misere(self) -> bool {
        self.base().misere
    }

    /// The same game, allowed `factor` times the default work of about five seconds and 1 GB.
    pub fn with_budget(self, factor: u32) -> Self {
        Self::new(Position { budget: Budget::times(factor), ..self.owned() })
    }

    /// A game from [`game_from`](crate::game_from) under a name of your own, which it prints with.
    pub fn named(self, name: &str) -> Self {
        self.relabelled(&|rules| rules.renamed(name))
    }

    /// The same game with its rules in your own words, which stand under its pictures and boards.
    /// In a sum with rules of your own, the built-in ones keep their words.
    pub fn described_as(self, words: &str) -> Self {
        let has_own = self.position().parts.iter().any(|part| part.ruleset.is_closure());
        self.relabelled(&|rules| match has_own && !rules.is_closure() {
            true => rules.clone(),
            false => rules.worded(words),
        })
    }

    /// Components that shared their rules still do.
    fn relabelled(self, change: &dyn Fn(&Ruleset) -> Ruleset) -> Self {
        let (mut position, mut done) = (self.owned(), Vec::<(Ruleset, Ruleset)>::new());
        for part in &mut position.parts {
            // Built-in rules are equal under all their names, and each part keeps its own.
            let known = done.iter().find(|(old, _)| *old == part.ruleset);
            let new = known.map_or_else(|| change(&part.ruleset), |(_, new)| new.clone());
            if known.is_none() && new.is_closure() {
                done.push((part.ruleset.clone(), new.clone()));
            }
            part.ruleset = new;
        }
        Self::new(position)
    }

    /// The checked form of `+`.
    pub fn try_add(self, other: Self) -> Result<Self> {
        self.owned().plus(&other.position()).map(Self::new)
    }

    /// The Nim heap that this game equals. A misère game has none.
    #[track_caller]
    pub fn value(self) -> Value {
        self.try_value().or_stop()
    }

    /// The checked form of [`value`](Self::value).
    pub fn try_value(self) -> Result<Value> {
        self.solver().value(&self.position()).map(Value)
    }

    /// Who wins with best play.
    #[track_caller]
    pub fn outcome(self) -> Outcome {
        self.try_outcome().or_stop()
    }

    /// The checked form of [`outcome`](Self::outcome).
    pub fn try_outcome(self) -> Result<Outcome> {
        Ok(Outcome { game: self, is_n: self.solver().is_n(&self.position())? })
    }

    /// Equality of games: whether the second player wins their sum.
    #[track_caller]
    pub fn equals(self, other: Self) -> bool {
        self.try_equals(other).or_stop()
    }

    /// The checked form of [`equals`](Self::equals).
    pub fn try_equals(self, other: Self) -> Result<bool> {
        let sum = self.normal_sum(other)?;
        Ok(!Solver::new(sum.budget).is_n(&sum)?)
    }

    /// The sum that decides whether two games are equal.
    pub(crate) fn normal_sum(self, other: Self) -> Result<Position> {
        if self.is_misere() || other.is_misere() {
            refuse!(Input, "Equality of games is defined for normal play only, not for misère.");
        }
        self.owned().plus(&other.position())
    }

    /// Every move, up to a limit of 100,000.
    #[track_caller]
    pub fn moves(self) -> Moves {
        self.try_moves().or_stop()
    }

    /// The checked form of [`moves`](Self::moves).
    pub fn try_moves(self) -> Result<Moves> {
        let moves = self.position().moves(&mut Meter::new(self.base().budget))?;
        Ok(Moves { from: self, moves: moves.into(), winning: false })
    }

    /// Every move to a position that the opponent loses, up to a limit of 100,000.
    #[track_caller]
    pub fn winning_moves(self) -> Moves {
        self.try_winning_moves().or_stop()
    }

    /// The checked form of [`winning_moves`](Self::winning_moves).
    pub fn try_winning_moves(self) -> Result<Moves> {
        Ok(Moves {
            from: self,
            moves: self.solver().winning_moves(&self.position())?.into(),
            winning: true,
        })
    }

    /// The outcome, the value and the winning moves together. Of more than 10,000 winning moves
    /// it lists some, and says so.
    #[track_caller]
    pub fn solve(self) -> Solution {
        self.try_solve().or_stop()
    }

    /// The checked form of [`solve`](Self::solve).
    pub fn try_solve(self) -> Result<Solution> {
        let mut solver = self.solver();
        let outcome = Outcome { game: self, is_n: solver.is_n(&self.position())? };
        let value = match outcome_by_theorem(&self.position().parts) {
            _ if self.is_misere() => None,
            Some(_) => Solver::new(self.base().budget.tenth()).value(&self.position()).ok(),
            None => Some(solver.value(&self.position())?),
        };
        let (moves, all_moves_listed) =
            solver.some_winning_moves(&self.position(), MOST_SOLUTION_MOVES)?;
        let winning_moves = Moves { from: self, moves: moves.into(), winning: true };
        Ok(Solution { outcome, value: value.map(Value), winning_moves, all_moves_listed })
    }
}

impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        self.position() == other.position()
    }
}

impl Eq for Game {}

impl Hash for Game {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.position().hash(hasher);
    }
}

impl Add for Game {
    type Output = Self;

    #[track_caller]
    fn add(self, other: Self) -> Self {
        self.try_add(other).or_stop()
    }
}

impl Sum for Game {
    #[track_caller]
    fn sum<I: Iterator<Item = Self>>(mut games: I) -> Self {
        let first = games.next().map(|game| game.owned()).unwrap_or_default();
        Self::new(games.try_fold(first, |sum, game| sum.plus(&game.position())).or_stop())
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.position().to_string())
    }
}

debug_as_display!(Game);
