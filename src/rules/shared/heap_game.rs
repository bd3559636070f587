//! The public face of rules for heaps.

use std::ops::RangeBounds;
use std::rc::Rc;

use super::heaps::{HeapRules, Heaps};
use super::{Period, Values};
use crate::error::{ErrorKind, Result};
use crate::game::{Budget, Game, Meter, Position, Ruleset, Solver};
use crate::range::bounds;
use crate::short::{OrStop, twins};

/// How far a short table or plot looks beyond its own heaps for a proof of a period.
const HEAPS_TO_PROVE_BY: usize = 2000;

/// Rules for a game played on heaps, such as [`subtraction`](crate::subtraction) or
/// [`octal`](crate::octal) rules, or your own.
///
/// ```
/// # use nimlab::prelude::*;
/// let rules = subtraction([2, 3]);
/// assert_eq!(rules.heap(8).value(), 1);
/// assert_eq!(rules.period().proved(), Some((0, 5)));
/// assert_eq!(rules.heap(1_000_000_000_000_000_000).value(), 0);
/// ```
#[derive(Clone)]
pub struct HeapGame {
    pub(crate) ruleset: Ruleset,
    rules: Rc<dyn HeapRules>,
    /// The convention and the budget, as a position with no components.
    pub(crate) setting: Position,
}

impl HeapGame {
    /// `identity` is the spelling that all names of these rules share; a closure has none.
    pub(crate) fn new(name: &str, identity: Option<&str>, rules: impl HeapRules + 'static) -> Self {
        let rules: Rc<dyn HeapRules> = Rc::new(rules);
        let ruleset = Ruleset::new(Some(name), identity, Heaps(rules.clone()));
        Self { ruleset, rules, setting: Position::default() }
    }

    pub(crate) fn name(&self) -> &str {
        self.ruleset.name().unwrap_or_default()
    }

    /// The name with its convention, as the notation reads it.
    pub(crate) fn spelled(&self) -> String {
        format!("{}{}", if self.setting.misere { "misere " } else { "" }, self.name())
    }

    /// The same rules, allowed `factor` times the default work of about five seconds and 1 GB.
    pub fn with_budget(&self, factor: u32) -> Self {
        Self {
            setting: Position { budget: Budget::times(factor), ..self.setting.clone() },
            ..self.clone()
        }
    }

    /// The same rules under misère play, where whoever cannot move wins. They have outcomes, but
    /// no values.
    pub fn misere(&self) -> Self {
        Self { setting: Position { misere: true, ..self.setting.clone() }, ..self.clone() }
    }

    /// Your own rules under a name of your own, which their games print with.
    pub fn named(&self, name: &str) -> Self {
        Self { ruleset: self.ruleset.renamed(name), ..self.clone() }
    }

    /// The same rules in your own words, which stand under their games' pictures and boards.
    pub fn described_as(&self, words: &str) -> Self {
        Self { ruleset: self.ruleset.worded(words), ..self.clone() }
    }

    /// One heap under these rules.
    pub fn heap(&self, size: u64) -> Game {
        Game::new(self.one_heap(size))
    }

    pub(crate) fn one_heap(&self, size: u64) -> Position {
        Position { parts: Position::single(&self.ruleset, size).parts, ..self.setting }
    }

    /// Several heaps under these rules.
    #[track_caller]
    pub fn heaps(&self, sizes: impl IntoIterator<Item = u64>) -> Game {
        self.try_heaps(sizes).or_stop()
    }

    /// The checked form of [`heaps`](Self::heaps).
    pub fn try_heaps(&self, sizes: impl IntoIterator<Item = u64>) -> Result<Game> {
        self.position(&mut sizes.into_iter()).map(Game::new)
    }

    pub(crate) fn position(&self, sizes: &mut dyn Iterator<Item = u64>) -> Result<Position> {
        Ok(Position { parts: Position::group(&self.ruleset, sizes)?.parts, ..self.setting })
    }

    /// The values of the heaps from 0 to `count − 1`.
    #[track_caller]
    pub fn values(&self, count: usize) -> Values {
        self.try_values(count).or_stop()
    }

    /// The checked form of [`values`](Self::values).
    pub fn try_values(&self, count: usize) -> Result<Values> {
        self.values_from(0, count as u64)
    }

    twins! {
        /// The values of the heaps in any range, such as `1000..=1040`.
        fn values_in, try_values_in(self: &Self, heaps: impl RangeBounds<u64>) -> Values = Self::table_of;
    }

    fn table_of(&self, heaps: impl RangeBounds<u64>) -> Result<Values> {
        self.values_between(bounds(heaps, u32::MAX.into(), "a table of values")?)
    }

    pub(crate) fn values_between(&self, (first, last): (u64, u64)) -> Result<Values> {
        self.values_from(first, last - first + 1)
    }

    /// Whether the player to move wins each of these heaps.
    pub(crate) fn wins(&self, first: u64, last: u64) -> Result<Vec<bool>> {
        let mut solver = Solver::new(self.setting.budget);
        (first..=last).map(|heap| solver.is_n(&self.one_heap(heap))).collect()
    }

    fn values_from(&self, first: u64, count: u64) -> Result<Values> {
        let mut solver = Solver::new(self.setting.budget);
        // This refuses misère play.
        solver.value(&self.setting)?;
        solver.meter.hold(count.saturating_mul(8))?;
        let heaps = (0..count).map(|index| first + index);
        let (values, repeat) = if let Some(mut sequence) = self.rules.sequence() {
            let meter = &mut solver.meter;
            let values = match first {
                0 => sequence
                    .values(usize::try_from(count).unwrap_or(usize::MAX), meter)?
                    .into_iter()
                    .map(u64::from)
                    .collect(),
                _ => heaps.map(|heap| sequence.value(heap, meter)).collect::<Result<_>>()?,
            };
            let most = sequence.computed().max(HEAPS_TO_PROVE_BY);
            (values, sequence.find_repeat(most, &mut Meter::new(self.setting.budget))?)
        } else if let Some(mut searcher) = self.rules.searcher() {
            let values = heaps.map(|heap| searcher.value(&heap, &mut solver.meter));
            (values.collect::<Result<_>>()?, None)
        } else {
            let values = heaps.map(|heap| {
                let value = solver.value(&self.one_heap(heap))?;
                Ok(value.small().unwrap_or(u64::MAX))
            });
            (values.collect::<Result<_>>()?, None)
        };
        Ok(Values {
            ruleset: self.ruleset.clone(),
            first,
            values: Rc::new(values),
            repeat,
            budget: self.setting.budget,
            filled: usize::MAX,
        })
    }

    /// The least period and preperiod, if they can be *proved* within the budget.
    pub fn period(&self) -> Period {
        self.period_within(usize::MAX)
    }

    /// As [`period`](Self::period), from the values of the first `heaps` heaps only.
    pub fn period_within(&self, heaps: usize) -> Period {
        let mut period = Period {
            name: self.name().into(),
            test: self.rules.period_test().filter(|_| !self.setting.misere),
            repeat: None,
            heaps_searched: 0,
            out_of_budget: false,
        };
        if let (Some(mut sequence), Some(_)) = (self.rules.sequence(), period.test) {
            let found = sequence.find_repeat(heaps, &mut Meter::new(self.setting.budget));
            period.out_of_budget =
                found.as_ref().is_err_and(|error| error.kind() != ErrorKind::Input);
            period.heaps_searched = sequence.computed().min(heaps);
            // The values that were computed before the budget ran out may still hold a proof.
            let retry = |_| {
                sequence.find_repeat(period.heaps_searched, &mut Meter::new(self.setting.budget))
            };
            period.repeat = found.or_else(retry).unwrap_or_default();
        }
        period
    }
}
