//! Own rules on a row, a grid or a graph.

use std::rc::Rc;

use itertools::Itertools;

use super::cells::{Signs, changes, journey};
use super::options::{Notepad, Run};
use super::plan::{EMPTY, GONE, Plan};
use super::signs::SignList;
use super::sink::{Bare, Lister, OwnGraph, Sink};
use super::{Cells, Options, Place, TITLE};
use crate::error::{Result, refuse};
use crate::figure::Picture;
use crate::game::{
    Component, Each, Evaluator, Game, Gesture, Meter, Position, Rules, Ruleset, Searcher,
    SolvedParts, State, Table, Touch,
};
use crate::host::{guard_rule, shorten_panics_in_notebooks};
use crate::order::InOrder;
use crate::short::twins;
use crate::words::{listed, shortened};

/// How many positions are searched for one that does not fall apart as it is said to.
const POSITIONS_CHECKED: u32 = 300;

type Square = (i64, i64);
type Layout = (Plan, Vec<char>);

twins! {
    /// Your own game on a row, such as `"HTTH"`. `rule` gets the row, and names each move.
    ///
    /// ```
    /// # use nimlab::prelude::*;
    /// let pairs = game_on_row("IIIIIII", |row, moves| {
    ///     for pin in row.places() {
    ///         if row.at(pin + 1) == 'I' {
    ///             moves.to(row.without(pin).without(pin + 1));
    ///         }
    ///     }
    /// });
    /// assert!(pairs.equals(dawsons_kayles().heap(7)));
    /// ```
    fn game_on_row, try_game_on_row(start: &str, rule: impl Fn(Cells<i64>, &mut Options<Cells<i64>>) + 'static) -> Game = on_row;

    /// As [`game_on_row`], on a grid such as `"X../.../..#"`, top row first.
    fn game_on_grid, try_game_on_grid(start: &str, rule: impl Fn(Cells<Square>, &mut Options<Cells<Square>>) + 'static) -> Game = on_grid;

    /// As [`game_on_row`], on the vertices of a graph such as `"a-b-c-a, c-d"`. A vertex's place
    /// is its rank: by number where the names are numbers, and otherwise by first mention.
    fn game_on_graph, try_game_on_graph(edges: &str, rule: impl Fn(Cells<i64>, &mut Options<Cells<i64>>) + 'static) -> Game = on_graph;
}

type Rule<P> = Box<dyn Fn(Cells<P>, &mut Options<Cells<P>>)>;

fn on_row(
    start: &str,
    rule: impl Fn(Cells<i64>, &mut Options<Cells<i64>>) + 'static,
) -> Result<Game> {
    on_line("game_on_row", Plan::row, start, Box::new(rule))
}

fn on_graph(
    edges: &str,
    rule: impl Fn(Cells<i64>, &mut Options<Cells<i64>>) + 'static,
) -> Result<Game> {
    on_line("game_on_graph", Plan::graph, edges, Box::new(rule))
}

fn on_grid(
    start: &str,
    rule: impl Fn(Cells<Square>, &mut Options<Cells<Square>>) + 'static,
) -> Result<Game> {
    on_squares(start, Box::new(rule))
}

// These two are not generic, so that the rules are compiled with the library and not in the cell.
fn on_line(
    name: &str,
    read: fn(&str) -> Result<Layout>,
    start: &str,
    rule: Rule<i64>,
) -> Result<Game> {
    Ok(on_board(name, read(start)?, rule))
}

fn on_squares(start: &str, rule: Rule<Square>) -> Result<Game> {
    Ok(on_board("game_on_grid", Plan::grid(start)?, rule))
}

fn on_board<P: Place>(name: &str, (plan, signs): Layout, rule: Rule<P>) -> Game {
    shorten_panics_in_notebooks();
    let notepad = Notepad::new();
    let list = move |from: &Signs, mut sink: Sink<Signs>| {
        let cells = Cells::new(Signs { clicked: None, ..from.clone() });
        notepad.replay(notepad.record(None, |options| rule(cells, options)), |run| match run {
            Run::Singles(all) => sink.singles(all.iter().map(|to| Some(&to.signs))),
            Run::Sum(solved, parts) => {
                sink.sum(solved, parts.iter().map(|part| Some(&part.signs))).map(drop)
            }
        })
    };
    let rules = OnBoard { list: Rc::new(list), noun: plan.noun() };
    let start =
        Signs { plan: Rc::new(plan), all: SignList::of(&signs), clicked: None, falls_apart: false };
    Game::new(Position::single(&Ruleset::new(Some(name), None, rules), start))
}

impl Game {
    twins! {
        /// Your own game on a row, a grid or a graph, with the promise that parts of the board that
        /// no longer touch have no effect on each other. It is then solved, explained and played as
        /// their sum, which is far quicker. The promise is tried on the first few hundred positions.
        fn falling_apart, try_falling_apart(self: Self) -> Game = falling_apart;
    }
}

fn falling_apart(game: Game) -> Result<Game> {
    let (mut position, meter) = (game.owned(), &mut Meter::new(game.position().budget));
    for part in &mut position.parts {
        let Some(signs) = part.state.get::<Signs>() else {
            refuse!(
                Input,
                "Only a game from game_on_row, game_on_grid or game_on_graph can be told to fall apart."
            );
        };
        part.state = State::new(Signs { falls_apart: true, ..signs.clone() });
        check_parts(part, meter)?;
    }
    Ok(Game::new(position))
}

/// The parts of a position must allow the same moves apart as together, and no move may bring a
/// place back, since that could join them again.
fn check_parts(start: &Component, meter: &mut Meter) -> Result<()> {
    let mut met = Table::new();
    met.number(start.clone(), meter)?;
    for number in 0..POSITIONS_CHECKED {
        let Some(whole) = met.all().get(number as usize).cloned() else { break };
        let mut edits = |part: &Component, is_whole: bool| {
            let mut edits = Vec::new();
            part.moves(meter, &mut |left, meter| {
                let edit = |to: &Component| {
                    let to: &Signs = to.state.own();
                    changes(part.state.own(), to)
                        .into_iter()
                        .map(|at| (at, to.all.get(at)))
                        .collect_vec()
                };
                edits.push(left.iter().map(edit).collect_vec());
                let wanted = left.into_iter().filter(|_| is_whole);
                wanted.map(|to| met.number(to, meter)).try_for_each(|number| number.map(drop))
            })?;
            Ok(edits)
        };
        let together = edits(&whole, true)?.into_iter().in_order().dedup().collect_vec();
        let apart =
            whole.parts().iter().map(|part| edits(part, false)).collect::<Result<Vec<_>>>()?;
        let signs: &Signs = whole.state.own();
        let revives = together.iter().flatten().flatten().any(|&(at, _)| signs.all.get(at) == GONE);
        if revives || !apart.into_iter().flatten().in_order().dedup().eq(together) {
            refuse!(
                Input,
                "This game does not fall apart: in {}, a move reaches across the places that are out of play.",
                shortened(whole.spelling(), 120)
            );
        }
    }
    Ok(())
}

impl Bare for Signs {}

struct OnBoard {
    list: Lister<Signs>,
    noun: &'static str,
}

impl OnBoard {
    /// Each set of places whose clicking makes this move.
    fn clicks(&self, from: &Signs, to: &Signs) -> Vec<Vec<usize>> {
        let clicks = |to: &Signs| to.clicked.map_or_else(|| changes(from, to), |index| vec![index]);
        if to.clicked.is_none() {
            return vec![clicks(to)];
        }
        // Several clicks may make the same move. The rule has run here already, without a fault.
        let mut all = Vec::new();
        drop(self.moves(from, &mut |left| {
            all.extend((left == std::slice::from_ref(to)).then(|| clicks(&left[0])));
            Ok(())
        }));
        all
    }
}

impl Rules for OnBoard {
    type Position = Signs;

    fn moves(&self, from: &Signs, each: Each<Signs>) -> Result<()> {
        guard_rule(from, &mut || (self.list)(from, Sink::Listing(each)))
    }

    fn spell(&self, at: &Signs) -> String {
        at.plan.spell(&at.all.to_vec())
    }

    fn unspell(&self, like: &Signs, text: &str) -> Option<Result<Signs>> {
        Some(
            like.plan
                .unspell(text)
                .map(|(plan, signs)| Signs { plan, ..like.holding(SignList::of(&signs)) }),
        )
    }

    fn describe(&self, from: &Signs, to: &[Signs], place: &str) -> String {
        let [to] = to else {
            return format!(
                "replace {place} by {}",
                listed(to.iter().map(|part| self.spell(part)), "and")
            );
        };
        if let Some(clicked) = to.clicked {
            return format!("play at {} of {place}", from.plan.name(clicked));
        }
        let changed = changes(from, to);
        if let Some([start, end]) = journey(from, to)
            && (changed.len(), to.all.get(start)) == (2, EMPTY)
        {
            let [start_name, end_name] = [start, end].map(|index| from.plan.name(index));
            return format!("move {} from {start_name} to {end_name} of {place}", to.all.get(end));
        }
        let by_sign = changed.into_iter().into_group_map_by(|&index| to.all.get(index));
        let mut deeds = by_sign.into_iter().in_order().map(|(sign, changed)| {
            let names = listed(changed.into_iter().map(|index| from.plan.name(index)), "and");
            match sign {
                GONE => format!("take {names} from {place}"),
                EMPTY => format!("clear {names} of {place}"),
                _ => format!("put {sign} on {names} of {place}"),
            }
        });
        deeds.join(", and ")
    }

    fn summary(&self) -> String {
        format!("changes the {} as your rule allows", self.noun)
    }

    fn noun(&self) -> &'static str {
        self.noun
    }

    fn title(&self) -> Option<&'static str> {
        TITLE
    }

    fn parts(&self, at: &Signs) -> Option<Vec<Signs>> {
        if !at.falls_apart {
            return None;
        }
        let (mut left, mut parts) = (at.all.to_vec(), Vec::new());
        while let Some(first) = left.iter().position(|&sign| sign != GONE) {
            let (mut part, mut reached) = (vec![GONE; left.len()], vec![first]);
            while let Some(index) = reached.pop() {
                if left[index] != GONE {
                    std::mem::swap(&mut part[index], &mut left[index]);
                    reached.extend(&at.plan.neighbours[index]);
                }
            }
            parts.push(at.holding(SignList::of(&part)));
        }
        (parts.len() > 1).then_some(parts)
    }

    fn evaluator(self: Rc<Self>) -> Option<Box<dyn Evaluator<Signs>>> {
        let list = move |from: &Signs, mut sink: Sink<Signs>| {
            if !from.falls_apart {
                return (self.list)(from, sink);
            }
            let mut split = |left: &[Signs]| {
                let parts =
                    left.iter().flat_map(|to| self.parts(to).unwrap_or_else(|| vec![to.clone()]));
                sink.sum(SolvedParts::default(), parts.map(Some)).map(drop)
            };
            (self.list)(from, Sink::Listing(&mut split))
        };
        Some(Searcher::boxed(Box::new(OwnGraph::new(Rc::new(list)))))
    }

    fn picture(&self, at: &Signs, _: &Signs) -> Picture {
        at.plan.picture(&at.all.to_vec())
    }

    fn gestures(&self, from: &Signs, to: &[Signs], _: &Signs) -> Vec<Gesture> {
        let all = if let [only] = to { self.clicks(from, only) } else { Vec::new() };
        all.into_iter()
            .map(|clicks| clicks.into_iter().map(|at| from.plan.spot(at)).collect())
            .collect()
    }

    fn touches(&self, from: &Signs, to: &Signs) -> Vec<Touch> {
        let touch = |clicks: Vec<usize>| {
            let sign = clicks.iter().map(|&at| to.all.get(at)).all_equal_value().ok();
            let places = clicks.into_iter().map(|at| from.plan.label(at)).collect();
            Touch::At {
                places,
                sign: sign.filter(|sign| sign.is_alphabetic()),
                takes: sign == Some(GONE),
            }
        };
        let journey = journey(from, to)
            .map(|ends| Touch::Journey(to.all.get(ends[1]), ends.map(|at| from.plan.label(at))));
        self.clicks(from, to).into_iter().map(touch).chain(journey).collect()
    }

    fn what_to_click(&self) -> &'static str {
        "where you play"
    }
}
