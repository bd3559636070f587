//! The positions of a game that one or two numbers describe, solved side by side.

use std::rc::Rc;

use itertools::Itertools;

use crate::error::{Result, refuse};
use crate::game::{Axes, Game, Position, Solver};
use crate::nimber::Ordinal;
use crate::words::{grouped, outcome_letter};

const MOST_SQUARES: u64 = 10_000_000;

/// What is known of a position: who wins and, under normal play, its value.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Label {
    pub is_n: bool,
    pub value: Option<Ordinal>,
}

impl Label {
    pub fn of(position: &Position, solver: &mut Solver) -> Result<Self> {
        if position.misere {
            return Ok(Self { is_n: solver.is_n(position)?, value: None });
        }
        let value = solver.value(position)?;
        Ok(Self { is_n: !value.is_zero(), value: Some(value) })
    }

    pub fn letter(&self) -> char {
        outcome_letter(self.is_n)
    }

    /// The value if it is small, or 0 for P and 1 for N in a misère game.
    pub fn number(&self) -> u64 {
        self.value.as_ref().map_or(self.is_n.into(), |value| value.small().unwrap_or(u64::MAX))
    }
}

/// Every position of a two-parameter game up to a given one, labelled N or P.
#[derive(Clone)]
pub struct Grid {
    pub(crate) game: Game,
    pub(crate) axes: Axes,
    /// The least number on both axes.
    pub(crate) first: u64,
    /// `rows[y][x]` from there, as [`Label::number`] gives it.
    pub(crate) rows: Rc<Vec<Vec<u64>>>,
    pub(crate) labels: Labels,
}

/// What a picture says of each position.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Labels {
    None,
    Outcomes,
    Values,
}

impl Grid {
    /// The same grid with the Grundy values. A misère game keeps N and P.
    pub fn with_values(&self) -> Self {
        Self {
            labels: if self.game.is_misere() { Labels::Outcomes } else { Labels::Values },
            ..self.clone()
        }
    }

    /// The same grid left empty, to be labelled by hand.
    pub fn unlabelled(&self) -> Self {
        Self { labels: Labels::None, ..self.clone() }
    }

    /// The two numbers of a board game, or the sizes of two heaps.
    pub(crate) fn corner(position: &Position) -> Option<(u64, u64)> {
        match position.parts.as_slice() {
            [part] => part.pair(),
            [first, second] => first.stones().zip(second.stones()),
            _ => None,
        }
    }

    pub(super) fn require_corner(position: &Position) -> Result<(u64, u64)> {
        match Self::corner(position) {
            Some(corner) => Ok(corner),
            None => refuse!(
                Input,
                "This needs a game of two numbers, such as king(3, 3), two heaps, or game_from((3, 5), …)."
            ),
        }
    }

    /// A closure cannot say which pairs are positions. If play never brings a 0, as in Empty and
    /// Divide, they are taken to start at 1.
    pub(super) fn least_number(game: Game) -> u64 {
        let reached = Scatter::of(Game::new(Position { misere: false, ..game.owned() }));
        let is_positive =
            |Scatter(all)| all.iter().flat_map(|(at, _)| at).all(|&number| number > 0);
        reached.ok().flatten().is_some_and(is_positive).into()
    }

    /// Sets the two numbers of a position that has a [`corner`](Self::corner).
    pub(crate) fn place(position: &mut Position, x: u64, y: u64) {
        match position.parts.as_mut_slice() {
            [board] => board.renumber(&[x, y]),
            heaps => heaps.iter_mut().zip([x, y]).for_each(|(heap, size)| heap.renumber(&[size])),
        }
    }

    pub(crate) fn of(game: Game, most_across: u64) -> Result<Self> {
        let start = &game.position();
        let (right, top) = Self::require_corner(start)?;
        if right.max(top) >= most_across {
            refuse!(
                Limit,
                "A grid can be at most {most_across} squares across; `.plot()` draws larger ones."
            );
        }
        if (right + 1).saturating_mul(top + 1) > MOST_SQUARES {
            refuse!(Limit, "A heat map can have at most {} squares.", grouped(MOST_SQUARES));
        }
        let mut solver = game.solver();
        // The largest position first, so that tables are built once.
        solver.is_n(start)?;
        let (first, mut position) = (Self::least_number(game), game.owned());
        let mut number = |x, y| {
            Self::place(&mut position, x, y);
            Ok(Label::of(&position, &mut solver)?.number())
        };
        let rows = (first..=top)
            .map(|y| (first..=right).map(|x| number(x, y)).collect())
            .collect::<Result<_>>()?;
        let axes = match &start.parts[..] {
            [board] => board.rules().axes(),
            _ => Axes::titled(["first heap", "second heap"]),
        };
        Ok(Self { game, axes, first, rows: Rc::new(rows), labels: Labels::Outcomes })
    }
}

/// The positions of a closure's game that play can reach, if each is one or two numbers, with their values.
pub(crate) struct Scatter(pub Vec<(Vec<i64>, u64)>);

impl Scatter {
    pub fn of(game: Game) -> Result<Option<Self>> {
        let position = game.position();
        let [part] = position.parts.as_slice() else { return Ok(None) };
        let numbers = |state: &_| {
            let numbers =
                part.rules().numbers(state).into_iter().map(|n| i32::try_from(n).map(i64::from));
            numbers.collect::<Result<Vec<_>, _>>().ok().filter(|all| matches!(all.len(), 1 | 2))
        };
        if game.is_misere() || !part.ruleset.is_closure() || numbers(&part.state).is_none() {
            return Ok(None);
        }
        let mut solver = game.solver();
        solver.value_of(part)?;
        let solved = solver.evaluator(&part.ruleset).0.solved();
        let points = solved
            .iter()
            .map(|(state, value)| Some((numbers(state)?, *value)))
            .collect::<Option<Vec<_>>>();
        Ok(points
            .filter(|points| points.iter().map(|(at, _)| at.len()).all_equal_value().is_ok())
            .map(Self))
    }
}
