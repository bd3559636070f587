//! What a board ships to the browser. `types.d.ts` describes the same data from the other side.

use itertools::Itertools;
use serde_json::{Value as Json, json};

use super::stamps::Stamps;
use crate::error::{Result, refuse};
use crate::figure::Picture;
use crate::game::{Component, Meter, Position, Solver, Table, WholeSearch};
use crate::theory::{Reply, Strategy, When};
use crate::view::pictures::rules_in_brief;
use crate::words::{grouped, shortened};

const MOST_COMPONENTS: usize = 30;
const MOST_POSITIONS: usize = 10_000;
const MOST_MOVES: usize = 100_000;
/// The browser searches a misère sum itself, since no values combine there.
const MOST_MISERE_POSITIONS: usize = 50_000;
/// Stands for "the third heap" in a move's words, since the browser knows which heap it is.
const PLACE: &str = "\u{1}";

/// Draws a component that play has reached from another.
pub(super) type Painter<'a> = &'a dyn Fn(&Component, &Component) -> Picture;

/// A component, and the one that set the size of its board, if it has a board.
type Node = (Component, Option<Component>);

struct Nodes(Table<Node>);

impl Nodes {
    /// The numbers of the parts that these components fall into. A part that shares the board of
    /// the one before it is written as −1 − its number.
    fn enter(
        &mut self,
        all: &[Component],
        from: Option<&Node>,
        meter: &mut Meter,
    ) -> Result<Vec<i64>> {
        let mut numbers = Vec::new();
        for whole in all {
            meter.spend(200 * whole.rules().size(&whole.state))?;
            let start = match from {
                Some((from, start)) if from.ruleset == whole.ruleset => start.clone(),
                _ => whole.picture().is_ok_and(|figure| figure.is_framed).then(|| whole.clone()),
            };
            for (index, part) in whole.parts().into_iter().enumerate() {
                let number = i64::from(self.0.number((part, start.clone()), meter)?);
                numbers.push(if index > 0 && start.is_some() { !number } else { number });
            }
        }
        Ok(numbers)
    }
}

/// Every position that a single component can reach. A sum's own positions are never listed.
pub(super) fn components(strategy: &Strategy, stamps: &mut Stamps, paint: Painter) -> Result<Json> {
    let position = &strategy.position;
    if position.parts.len() > MOST_COMPONENTS {
        refuse!(Limit, "A board can hold at most {MOST_COMPONENTS} components.");
    }
    let (mut nodes, solver) = (Nodes(Table::new()), &mut Solver::new(position.budget));
    let (first, second) = position.parts.split_at(strategy.sides.map_or(0, |(_, count)| count));
    let sides = [first, second].map(|side| nodes.enter(side, None, &mut solver.meter));
    let sides: Vec<_> = sides.into_iter().skip(strategy.sides.is_none().into()).try_collect()?;

    // All moves are listed before any is drawn, so that a game that is too large is refused at once.
    let (mut moves, mut total) = (Vec::new(), 0);
    while moves.len() < nodes.0.len() {
        let node = nodes.0[moves.len() as u32].clone();
        let found = node.0.alone().first_moves(MOST_MOVES + 1 - total, &mut solver.meter)?;
        total += found.len();
        let results = found.into_iter().map(|step| {
            check_size(nodes.0.len(), total)?;
            Ok((nodes.enter(&step.result, Some(&node), &mut solver.meter)?, step.result))
        });
        moves.push(results.collect::<Result<Vec<_>>>()?);
    }
    check_misere_size(position, solver)?;

    let (mut phrases, mut kinds, mut shipped) = (Table::new(), Table::new(), Vec::new());
    for (number, results) in (0..).zip(moves) {
        let (part, start) = &nodes.0[number];
        let start = start.as_ref().unwrap_or(part);
        let (figure, mut options) = (paint(part, start).ok(), Vec::new());
        for (mut left, mut result) in results {
            // Pins that fall on the right leave the same two rows as those on the left, exchanged.
            let has_mirror = matches!(&result[..], [a, b] if a != b) && left.len() == 2;
            for is_mirror in [false, true].into_iter().take(1 + usize::from(has_mirror)) {
                let gestures = figure.iter().flat_map(|_| part.gestures(&result, start)).unique();
                let gestures = gestures.map(|spots| json!(stamps.numbers(&spots))).collect_vec();
                if !is_mirror || !gestures.is_empty() {
                    let words = shortened(part.describe(&result, PLACE), 160);
                    let head = [json!(phrases.number(words, &mut solver.meter)?), json!(left)];
                    options.push(head.into_iter().chain(gestures).collect_vec());
                }
                left.reverse();
                result.reverse();
            }
        }
        let how = if figure.is_some() { part.rules().what_to_click() } else { "a move" };
        shipped.push(json!([
            shortened(part.spelling(), 80),
            kinds.number((part.noun(), how), &mut solver.meter)?,
            solver.value_of(part)?.small(),
            figure.map(|figure| stamps.sheet(&figure)),
            options
        ]));
    }
    Ok(json!({ "start": sides, "nodes": shipped, "phrases": phrases.all(), "kinds": kinds.all() }))
}

fn check_size(positions: usize, moves: usize) -> Result<()> {
    if positions > MOST_POSITIONS || moves > MOST_MOVES {
        refuse!(
            Limit,
            "This game is too large to play: a board holds {} positions of components and {} moves.",
            grouped(MOST_POSITIONS),
            grouped(MOST_MOVES)
        );
    }
    Ok(())
}

fn check_misere_size(position: &Position, solver: &mut Solver) -> Result<()> {
    if position.misere {
        let mut search = WholeSearch::new(true);
        search.mex(position, &mut solver.meter)?;
        if search.positions() > MOST_MISERE_POSITIONS {
            refuse!(
                Limit,
                "A misère board can have at most {} positions.",
                grouped(MOST_MISERE_POSITIONS)
            );
        }
    }
    Ok(())
}

/// The game's name and rules, and how the computer plays it.
pub(super) fn setting(strategy: &Strategy, values_offered: bool) -> Json {
    let clauses = strategy.clauses.iter().map(|clause| {
        let when = clause.when.iter().map(|when| match when {
            When::Always => "always",
            When::Opening => "opening",
            When::In(0) => "inFirst",
            When::In(_) => "inSecond",
            When::Lowered => "lowered",
            When::Raised => "raised",
            When::FirstMove => "firstMove",
        });
        let reply = match clause.reply {
            Reply::Copy => "copy",
            Reply::SameSide => "sameSide",
            Reply::OtherSide => "otherSide",
            Reply::Anywhere => "anywhere",
        };
        json!({ "when": when.collect_vec(), "reply": reply, "step": clause.step, "reason": clause.reason })
    });
    json!({
        "title": strategy.position.brief(),
        "convention": strategy.position.convention(),
        "rules": rules_in_brief(&strategy.position),
        "misere": strategy.position.misere,
        "valuesOffered": values_offered,
        "claim": strategy.claim,
        "sides": strategy.sides.map(|(names, _)| names),
        "computerStarts": strategy.computer_starts,
        "clauses": clauses.collect_vec(),
    })
}
