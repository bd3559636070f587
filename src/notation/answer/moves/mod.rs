//! Reads moves: `11 -> 8`, `take 3 from the third heap`, the position reached, or a list of them.
//!
//! Nothing here knows any game. The rules say what their heaps, names and phrases are, and which
//! moves are legal.

mod mention;
mod place;
mod plan;
mod reach;
mod scene;
mod touches;

use itertools::Itertools;

use self::place::Spread;
use self::plan::{Plan, Planner, is_legal};
use self::scene::LONGEST_SPELLED;
pub(super) use self::scene::Scene;
use super::pattern::Mark;
use super::remarks::{Remarks, Topic};
use super::runs::{Atom, Thing};
use super::sentence::{Clause, Sentence};
use super::{MOST_READINGS, Reading, sensible};
use crate::error::{ErrorKind, Result, refuse};
use crate::game::{Move, Position, Solver};
use crate::nimber::Ordinal;
use crate::notation::read_like;

/// A move that could be read.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Attempt {
    Legal(Move),
    Illegal {
        /// A sentence that names the rule that is broken.
        reason: String,
        breach: Breach,
    },
}

/// The ways of breaking the rules that a worksheet tells apart.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Breach {
    TakesTooMany(u64),
    Grows,
    SeveralParts,
    Other,
}

/// What a question asks for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Wanted {
    OneWin,
    AllWins,
    AllMoves,
}

/// The one move that `text` makes.
pub(crate) fn read_move(from: &Position, text: &str) -> Result<Attempt> {
    let readings = read_moves(from, Wanted::OneWin, text)?;
    let attempts = readings.iter().flat_map(|reading| &reading.meaning).unique().collect_vec();
    let is_legal = |attempt: &&Attempt| matches!(attempt, Attempt::Legal(_));
    // The library's own words for a move mean that move, whatever else they could mean.
    let is_quoted = |attempt: &&Attempt| match attempt {
        Attempt::Legal(step) => {
            [from.describe(step), from.after(step).to_string()].contains(&text.trim().into())
        }
        Attempt::Illegal { .. } => false,
    };
    if let Some(quoted) = attempts.iter().copied().take(MOST_READINGS).find(is_quoted) {
        return Ok(quoted.clone());
    }
    match attempts[..] {
        [] => refuse!(Input, "That gives no move: write one, such as 11 -> 8."),
        _ if readings.iter().any(|reading| reading.slipped) => {
            refuse!(Input, "What is said beside the move is not true: give the move alone.")
        }
        [first, ..] if attempts.len() == 1 || !attempts.iter().any(is_legal) => Ok(first.clone()),
        _ => refuse!(
            Input,
            "That could mean more than one move: give the whole position that your move reaches."
        ),
    }
}

/// The moves of each reading. A reading with no moves says that there is none.
pub(crate) fn read_moves(
    from: &Position,
    wanted: Wanted,
    text: &str,
) -> Result<Vec<Reading<Vec<Attempt>>>> {
    let text = &without_thousands(from, text);
    // A row of numbers can run on past a semicolon, as in `choose *4; 4 -> 2`.
    let one_by_one = || {
        let moves = text.split([';', '\n']).filter(|one| !one.trim().is_empty()).map(|one| {
            let reading = read_whole(from, wanted, one).ok()?.into_iter().exactly_one().ok()?;
            let is_legal = matches!(reading.meaning[..], [Attempt::Legal(_)]);
            (is_legal && !reading.slipped).then_some(reading.meaning)
        });
        Some(vec![Reading { meaning: moves.collect::<Option<Vec<_>>>()?.concat(), slipped: false }])
    };
    let may_be_several = wanted != Wanted::OneWin && text.contains([';', '\n']);
    read_whole(from, wanted, text).or_else(|fault| {
        let is_worth_it = may_be_several && fault.kind() == ErrorKind::Input;
        is_worth_it.then(one_by_one).flatten().filter(|all| !all[0].meaning.is_empty()).ok_or(fault)
    })
}

/// Where a position is several numbers below 1000, `81,131` is two of them.
fn without_thousands(from: &Position, text: &str) -> String {
    let atoms = scene::atoms_of(&from.parts);
    let is_small = |atom: &Atom| atom.number().is_some_and(|size| *size < Ordinal::Small(1000));
    if atoms.len() < 2 || !atoms.iter().all(is_small) {
        return text.into();
    }
    let spaced = |(index, run): (usize, &str)| {
        let digits = run.chars().take_while(char::is_ascii_digit).count();
        let blank = if index > 0 && digits == 3 && !run.starts_with('0') { " " } else { "" };
        format!("{blank}{run}")
    };
    text.split(',').enumerate().map(spaced).join(",")
}

fn read_whole(from: &Position, wanted: Wanted, text: &str) -> Result<Vec<Reading<Vec<Attempt>>>> {
    let scene = Scene::new(from, wanted != Wanted::OneWin, text)?;
    if let Some(meaning) = in_own_notation(&scene, wanted, text) {
        return Ok(vec![Reading { meaning, slipped: false }]);
    }
    let sentence = Sentence::read(text, &scene.vocabulary)?;
    let planner = Planner { scene: &scene, sentence: &sentence, in_list: wanted != Wanted::OneWin };
    let ways = sentence.clauses("move-clause")?.into_iter().map(|clauses| {
        let plans = planner.plans(&clauses)?.into_iter();
        sensible(plans.map(|plan| Ok((weigh(&planner, &clauses, &plan, wanted)?, plan))))
    });
    // A writer means legal moves if the words allow it, each once, and one if one is asked for.
    let plans = sensible(ways)?.concat().into_iter().min_set_by_key(|(_, plan)| {
        let repeats = !plan.iter().map(|step| &step.changes[0].attempt).all_unique();
        (!is_legal(plan), repeats, !planner.in_list && plan.len() > 1, plan.is_empty())
    });
    let mut readings = Vec::new();
    for (slipped, plan) in plans {
        let meanings = if planner.in_list { lists(&plan)? } else { single_moves(&planner, &plan)? };
        readings.extend(meanings.into_iter().map(|meaning| Reading { meaning, slipped }));
    }
    Ok(readings)
}

/// The moves, if the text is only positions that legal moves reach, and that a sentence could not
/// hold: a teacher's board may have any sign, and a long row of coins is no word that it knows.
fn in_own_notation(scene: &Scene, wanted: Wanted, text: &str) -> Option<Vec<Attempt>> {
    let own = &scene.vocabulary.own;
    let read = |one: &str| {
        if !own.is_empty() && one.contains('[') {
            return own.read_position(one).ok();
        }
        let is_letters = one.trim().chars().all(|c| c.is_ascii_alphabetic() || c == '/');
        (is_letters && one.len() > LONGEST_SPELLED).then(|| read_like(scene.from, one).ok())?
    };
    let attempts = text.split(';').map(|one| {
        let written = Thing::Written(read(one)?);
        let change = scene.reaching(scene.whole(), &written).ok()?.into_iter().next()?;
        change.is_legal().then_some(change.attempt)
    });
    attempts.collect::<Option<Vec<_>>>().filter(|all| all.len() == 1 || wanted != Wanted::OneWin)
}

/// Each move that is offered where one is asked for, and any two that may be meant as one.
fn single_moves(planner: &Planner, plan: &Plan) -> Result<Vec<Vec<Attempt>>> {
    let pairs = plan.iter().tuple_windows().map(|(first, second)| planner.together(first, second));
    let pairs: Vec<_> = pairs.flatten_ok().try_collect()?;
    let all = pairs.iter().chain(plan.iter().flat_map(|step| &step.changes));
    Ok(all.map(|change| vec![change.attempt.clone()]).pad_using(1, |_| Vec::new()).collect())
}

fn lists(plan: &Plan) -> Result<Vec<Vec<Attempt>>> {
    let mut lists = vec![Vec::new()];
    for step in plan {
        let all = step.changes.iter().map(|change| change.attempt.clone()).collect_vec();
        let mut meanings = all.chunks(1).filter(|_| step.spread == Spread::One).collect_vec();
        // `take 1` may be said of one heap or of every heap.
        meanings.extend(
            (meanings.is_empty() || (all.len() > 1 && !step.is_located)).then_some(&all[..]),
        );
        if lists.len() * meanings.len() > MOST_READINGS {
            refuse!(Input, "That can be read in too many ways: give each position reached.");
        }
        let longer = lists.iter().cartesian_product(meanings);
        lists = longer.map(|(list, more)| [list, more].concat()).collect();
    }
    Ok(lists)
}

fn reached(scene: &Scene, plan: &Plan) -> Vec<Position> {
    let changes = plan.iter().flat_map(|step| &step.changes).take(MOST_READINGS);
    let reached = changes.filter_map(|change| match &change.attempt {
        Attempt::Legal(step) => Some(scene.from.after(step)),
        Attempt::Illegal { .. } => None,
    });
    reached.collect()
}

/// Checks that what is said beside the moves agrees with them. Tells whether some of it is false.
fn weigh(planner: &Planner, clauses: &[Clause], plan: &Plan, wanted: Wanted) -> Result<bool> {
    let (scene, sentence) = (planner.scene, planner.sentence);
    let mut remarks = Remarks::read(sentence, clauses, &Topic::of(scene.from))?;
    let says_none = clauses.iter().any(|clause| clause.has("none"));
    // In `the second one`, a heap or an option may be meant as well as a player.
    let words = sentence.terms.iter().filter(|term| !term.is(";")).count();
    let may_count = |mark: &&Mark| {
        let is_bare =
            sentence.terms[mark.span.clone()].iter().all(|term| term.is("the second one"));
        is_bare && (words > 1 || scene.has_set())
    };
    let doubtful = clauses.iter().flat_map(|clause| clause.all("second")).filter(may_count).count();
    let says_p =
        remarks.claims.iter().filter(|claim| claim.is_n() == Some(false)).count() > doubtful;
    if plan.is_empty() && !says_none && (!says_p || wanted == Wanted::AllMoves) {
        refuse!(Input, "That gives no move: write one, such as 11 -> 8.");
    }
    let given: usize = plan.iter().map(|step| step.changes.len()).sum();
    let miscounts = clauses.iter().filter_map(|clause| clause.find("count")).any(|mark| {
        let count = sentence.terms[mark.span.start].small().unwrap_or(u64::MAX);
        count != given as u64 && (planner.in_list || count == 0 || given == 0)
    });
    if (says_none && !plan.is_empty()) || miscounts {
        refuse!(Input, "One part of that contradicts another.");
    }
    // `and the rest by symmetry` may stand for moves that are not spelled out.
    if planner.in_list && given > 0 && clauses.iter().any(|clause| clause.has("reason")) {
        refuse!(Input, "List the moves alone, and all of them.");
    }
    let has_claims =
        !(remarks.claims.is_empty() && remarks.afterwards.is_empty() && remarks.loose.is_empty());
    if has_claims && wanted == Wanted::AllMoves {
        refuse!(Input, "List the options alone, whoever wins them.");
    }
    if has_claims {
        let reached = (!plan.is_empty()).then(|| reached(scene, plan));
        remarks.weigh(!plan.is_empty(), scene.from, reached.as_deref())?;
    }
    Ok(remarks.slipped)
}

/// What the moves that back up another kind of answer reach, if it gives any, and whether they
/// all win.
pub(super) fn moves_in_passing(
    scene: &Scene,
    sentence: &Sentence,
    clauses: &[Clause],
) -> Result<(Option<Vec<Position>>, bool)> {
    let plans = Planner { scene, sentence, in_list: false }.plans(clauses)?;
    let plan = plans.iter().find(|plan| is_legal(plan)).unwrap_or(&plans[0]);
    let (reached, solver) = (reached(scene, plan), &mut Solver::new(scene.from.budget));
    let any_loses =
        itertools::process_results(reached.iter().map(|at| solver.is_n(at)), |mut all| {
            all.any(|is_n| is_n)
        })?;
    Ok(((!plan.is_empty()).then_some(reached), is_legal(plan) && !any_loses))
}
