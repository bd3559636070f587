//! Solves a sum through its components: the Sprague–Grundy theorem at work.

use rustc_hash::FxHashMap;

use super::moves::{Distinct, MOST_MOVES};
use super::{
    Budget, Component, Evaluator, Meter, Move, Position, Ruleset, Searcher, State, WholeSearch,
};
use crate::error::{ErrorKind, Result, refuse};
use crate::nimber::{Ordinal, mex};

/// One computation's memory and budget. After an error it must not be used again.
pub(crate) struct Solver {
    evaluators: FxHashMap<Ruleset, Box<dyn Evaluator<State>>>,
    misere_search: WholeSearch,
    pub meter: Meter,
}

impl Solver {
    pub fn new(budget: Budget) -> Self {
        Self {
            evaluators: FxHashMap::default(),
            misere_search: WholeSearch::new(true),
            meter: Meter::new(budget),
        }
    }

    pub fn evaluator(&mut self, ruleset: &Ruleset) -> (&mut dyn Evaluator<State>, &mut Meter) {
        let evaluator = self.evaluators.entry(ruleset.clone()).or_insert_with(|| {
            let rules = ruleset.rules();
            rules.clone().evaluator().unwrap_or_else(|| Searcher::of_rules(rules.clone()))
        });
        (&mut **evaluator, &mut self.meter)
    }

    pub fn value(&mut self, position: &Position) -> Result<Ordinal> {
        if position.misere {
            refuse!(
                Input,
                "A game has no Grundy value under misère play; ask for its outcome or its \
                 winning moves."
            );
        }
        self.sum(&position.parts)
    }

    fn sum(&mut self, parts: &[Component]) -> Result<Ordinal> {
        parts.iter().try_fold(Ordinal::ZERO, |sum, part| Ok(&sum ^ &self.value_of(part)?))
    }

    pub fn value_of(&mut self, part: &Component) -> Result<Ordinal> {
        self.meter.spend(20)?;
        if let Some(value) = part.rules().value(&part.state, &mut self.meter)? {
            return Ok(value);
        }
        if part.rules().is_n(&part.state) == Some(false) {
            return Ok(Ordinal::ZERO);
        }
        if let Some(set) = part.option_set() {
            let values = set.iter().map(|option| self.sum(&option.parts));
            let values = values.collect::<Result<Vec<_>>>()?;
            return Ok(Ordinal::Small(mex(values.iter().filter_map(Ordinal::small))));
        }
        let (evaluator, meter) = self.evaluator(&part.ruleset);
        evaluator.value(&part.state, meter).map(Ordinal::Small)
    }

    fn has_value(&mut self, parts: &[Component], value: &Ordinal) -> Result<bool> {
        match outcome_by_theorem(parts) {
            Some(is_n) if value.is_zero() => Ok(!is_n),
            _ => Ok(self.sum(parts)? == *value),
        }
    }

    /// Whether the player to move wins.
    pub fn is_n(&mut self, position: &Position) -> Result<bool> {
        if !position.misere {
            return Ok(!self.has_value(&position.parts, &Ordinal::ZERO)?);
        }
        match position.nim_heaps() {
            // Bouton's misère rule: as in normal play, unless no heap is larger than 1.
            Some(heaps) => {
                let endgame = !heaps.into_iter().any(is_large);
                Ok(self.sum(&position.parts)?.is_zero() == endgame)
            }
            None => Ok(self.misere_search.mex(position, &mut self.meter)? != 0),
        }
    }

    pub fn winning_moves(&mut self, position: &Position) -> Result<Vec<Move>> {
        let mut found = Distinct::new(MOST_MOVES);
        self.find_winning_moves(position, &mut found)?;
        Ok(found.moves)
    }

    /// Up to `most` winning moves, and whether those are all. If the budget ends among the
    /// moves after some were found, they are returned as an incomplete list.
    pub fn some_winning_moves(
        &mut self,
        position: &Position,
        most: usize,
    ) -> Result<(Vec<Move>, bool)> {
        let mut found = Distinct::new(most);
        match self.find_winning_moves(position, &mut found) {
            Ok(()) => Ok((found.moves, true)),
            Err(error) if error.kind() == ErrorKind::Budget && !found.moves.is_empty() => {
                Ok((found.moves, false))
            }
            Err(_) if found.refused.is_some() => Ok((found.moves, false)),
            Err(error) => Err(error),
        }
    }

    pub fn winning_move(&mut self, position: &Position) -> Result<Option<Move>> {
        // With room for none, the search stops at the first move and does not look for a second.
        let mut found = Distinct::new(0);
        let finished = self.find_winning_moves(position, &mut found);
        found.refused.map_or(finished.map(|()| None), |first| Ok(Some(first)))
    }

    fn find_winning_moves(&mut self, position: &Position, found: &mut Distinct) -> Result<()> {
        if !self.is_n(position)? {
            return Ok(());
        }
        if let ([only], false) = (&position.parts[..], position.misere) {
            return self.add_moves_to(0, only, &Ordinal::ZERO, found);
        }
        let total = match position.nim_heaps() {
            _ if !position.misere => self.sum(&position.parts)?,
            Some(heaps) => match heaps.iter().filter(|size| is_large(size)).count() {
                2.. => self.sum(&position.parts)?,
                large => return self.misere_endgame(position, large == 1, found),
            },
            None => return self.search_winning_moves(position, found),
        };
        for (index, part) in position.parts.iter().enumerate() {
            let target = &self.value_of(part)? ^ &total;
            self.add_moves_to(index, part, &target, found)?;
        }
        Ok(())
    }

    fn search_winning_moves(&mut self, position: &Position, found: &mut Distinct) -> Result<()> {
        for step in position.moves(&mut self.meter)? {
            if !self.is_n(&position.after(&step))? {
                found.add(step)?;
            }
        }
        Ok(())
    }

    /// The moves that give `part` the value `target`, which may lie above its present one.
    fn add_moves_to(
        &mut self,
        index: usize,
        part: &Component,
        target: &Ordinal,
        found: &mut Distinct,
    ) -> Result<()> {
        let (rules, from) = (part.rules(), &part.state);
        let mut add = |left: &[State]| found.add(Move { part: index, result: part.becoming(left) });
        if rules.moves_to(from, target, &mut self.meter, &mut add)? {
            return Ok(());
        }
        let needs_no_table = part.option_set().is_some()
            || rules.is_n(from).is_some()
            || rules.value(from, &mut self.meter)?.is_some();
        if needs_no_table {
            return rules.moves(from, &mut |left| {
                self.meter.spend(100)?;
                let reaches = !left.is_empty() && self.has_value(&part.becoming(left), target)?;
                if reaches { add(left) } else { Ok(()) }
            });
        }
        let (evaluator, meter) = self.evaluator(&part.ruleset);
        target
            .small()
            .map_or(Ok(()), |target| evaluator.moves_to(rules, from, target, meter, &mut add))
    }

    /// Misère Nim, won by the player to move, with at most one heap above 1: leave an odd number of
    /// single stones and nothing else.
    fn misere_endgame(
        &mut self,
        position: &Position,
        one_is_large: bool,
        found: &mut Distinct,
    ) -> Result<()> {
        let is_single = |part: &&Component| part.nim_heap() == Some(&Ordinal::Small(1));
        let singles = position.parts.iter().filter(is_single).count();
        for (index, part) in position.parts.iter().enumerate() {
            let leave = match part.nim_heap() {
                Some(size) if is_large(size) => u64::from(singles.is_multiple_of(2)),
                _ if !one_is_large && is_single(&part) => 0,
                _ => continue,
            };
            self.add_moves_to(index, part, &Ordinal::Small(leave), found)?;
        }
        Ok(())
    }
}

fn is_large(size: &Ordinal) -> bool {
    *size > Ordinal::Small(1)
}

/// Who wins a lone component under normal play, if its rules can tell without its value.
pub(super) fn outcome_by_theorem(parts: &[Component]) -> Option<bool> {
    let [only] = parts else { return None };
    only.rules().is_n(&only.state)
}
