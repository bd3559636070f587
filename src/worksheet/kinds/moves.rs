//! A winning move, all of them, or all the moves.

use itertools::Itertools;

use super::mistakes::{
    EMPTYING_A_HEAP, GROWING_A_HEAP, LARGEST_HEAP, NORMAL_FOR_MISERE, REMOVING_THE_SUM, TWO_AT_ONCE,
};
use super::winner::evidence;
use super::{
    Context, Gaps, Source, Stage, Task, about, explanation, on_position, pictured, solver, stated,
};
use crate::error::{Result, refuse};
use crate::game::{Component, Game, Move, Position};
use crate::notation::answer::{Attempt, Breach, Wanted, read_moves};
use crate::theory::Exchange;
use crate::view::Show;
use crate::view::model::{Document, text};
use crate::words::{counted, shortened};
use crate::worksheet::Verdict;
use crate::worksheet::fields::Fields;
use crate::worksheet::form::Form;
use crate::worksheet::variants::Balance;

const MOST_MOVES: usize = 5000;
const MOST_TO_LIST: usize = 40;

pub fn read_one(fields: &Fields, context: &Context) -> Result<Source> {
    read(fields, context, Wanted::OneWin)
}

pub fn read_winning(fields: &Fields, context: &Context) -> Result<Source> {
    read(fields, context, Wanted::AllWins)
}

pub fn read_options(fields: &Fields, context: &Context) -> Result<Source> {
    read(fields, context, Wanted::AllMoves)
}

fn read(fields: &Fields, context: &Context, wanted: Wanted) -> Result<Source> {
    on_position(fields, context, Balance::SameWinningMoves, move |position| {
        let solver = &mut solver(&position);
        // Nim's winning moves are found and read without a list of all, so its heaps can be any size.
        let moves = match position.nim_heaps() {
            Some(_) if wanted != Wanted::AllMoves => Vec::new(),
            _ => position.first_moves(MOST_MOVES + 1, &mut solver.meter)?,
        };
        let too_many = moves.len() > MOST_MOVES;
        let right =
            if wanted == Wanted::AllMoves { moves } else { solver.winning_moves(&position)? };
        if too_many || (wanted != Wanted::OneWin && right.len() > MOST_TO_LIST) {
            refuse!(
                Limit,
                "A question about moves can have at most {MOST_MOVES} moves, and ask for at most {MOST_TO_LIST}."
            );
        }
        Ok(MovesFrom { position, wanted, right })
    })
}

struct MovesFrom {
    position: Position,
    wanted: Wanted,
    right: Vec<Move>,
}

impl MovesFrom {
    fn reading(&self, attempts: &[Attempt], typed: &str) -> String {
        let reached = attempts.iter().map(|attempt| match attempt {
            Attempt::Legal(step) => Some(self.position.after(step).brief()),
            Attempt::Illegal { .. } => None,
        });
        let noun = if attempts.len() == 1 { "move" } else { "moves" };
        match reached.collect::<Option<Vec<_>>>() {
            _ if attempts.is_empty() => "“there is none”".into(),
            Some(reached) => format!("the {noun} to {}", reached.join("; ")),
            None => format!("the {noun} {}", shortened(typed.split_whitespace().join(" "), 200)),
        }
    }

    /// A position two moves on, and the words for the second move. They are chosen with no regard
    /// to who wins, and are no answer unless by chance.
    fn example(&self) -> (String, Option<String>) {
        let first = |from: &Position| from.first_moves(1, &mut solver(from).meter).ok()?.pop();
        let later = first(&self.position).and_then(|step| {
            let reached = self.position.after(&step);
            let reply = first(&reached)?;
            let is_wide =
                |part: &Component| !part.heaps().is_empty() || part.option_set().is_some();
            // From a heap or a set, two moves often reach what one move could.
            let like = match self.position.parts.iter().any(is_wide) {
                true => self.position.brief(),
                false => reached.after(&reply).brief(),
            };
            Some((like, Some(shortened(reached.describe(&reply), 80))))
        });
        later.unwrap_or_else(|| (self.position.brief(), None))
    }

    /// What is wrong with one attempt, if anything.
    fn refute(&self, attempt: &Attempt, reading: &str, stage: Stage) -> Result<Option<Verdict>> {
        let (position, solver) = (&self.position, &mut solver(&self.position));
        let is_nim =
            position.nim_heaps().is_some() && !position.misere && self.wanted != Wanted::AllMoves;
        let nim_sum =
            if is_nim { solver.value(position)?.small().filter(|&sum| sum > 0) } else { None };
        let step = match attempt {
            Attempt::Legal(step) if self.right.contains(step) => return Ok(None),
            Attempt::Legal(step) => step,
            Attempt::Illegal { reason, breach } => {
                return Ok(Some(Verdict::wrong(reading, reason.as_str()).naming(stage, [
                    (
                        matches!(breach, Breach::TakesTooMany(taken) if Some(*taken) == nim_sum),
                        REMOVING_THE_SUM,
                    ),
                    (matches!(breach, Breach::Grows) && nim_sum.is_some(), GROWING_A_HEAP),
                    (matches!(breach, Breach::SeveralParts), TWO_AT_ONCE),
                ])));
            }
        };
        let Exchange { reached, reply } = Exchange::after(position, step, solver)?;
        let refutation = text!("That leaves `{}`; ", reached.brief()).and(match reply {
            Some(reply) => text!("I reply `{}`, and win.", reached.after(&reply).brief()),
            None => text!("I cannot move, and so I win."),
        });
        let size = |step: &Move| position.parts[step.part].stones();
        let taken = size(step)
            .zip(step.result[0].stones())
            .and_then(|(before, after)| before.checked_sub(after));
        let largest = position.parts.iter().map(|part| part.stones()).max().flatten();
        let heaps_left = reached.parts.iter().filter(|part| part.stones() != Some(0)).count();
        Ok(Some(Verdict::wrong(reading, refutation).naming(
            stage,
            [
                (
                    position.misere && !solver.is_n(&Position::of(reached.parts.clone()))?,
                    NORMAL_FOR_MISERE,
                ),
                (nim_sum.is_some() && taken == nim_sum, REMOVING_THE_SUM),
                (is_nim && heaps_left == 1 && taken == size(step), EMPTYING_A_HEAP),
                (
                    is_nim
                        && size(step) == largest
                        && !self.right.is_empty()
                        && self.right.iter().all(|win| size(win) != largest),
                    LARGEST_HEAP,
                ),
            ],
        )))
    }
}

impl Task for MovesFrom {
    fn prompt(&self) -> String {
        let position = stated(&self.position);
        match self.wanted {
            Wanted::OneWin => {
                format!("Find a winning move in {position}, or say that there is none.")
            }
            Wanted::AllWins => {
                format!("Find all the winning moves in {position}, or say that there is none.")
            }
            Wanted::AllMoves => format!("List all the options of {position}."),
        }
    }

    fn gaps(&self) -> Gaps {
        about(&self.position)
    }

    fn format(&self) -> String {
        let (like, words) = self.example();
        let is_heap = |part: &Component| !part.heaps().is_empty();
        let change = match &self.position.parts[..] {
            [only] if only.stones().is_some() => {
                ", or in words, as in take 40 or move to 60".into()
            }
            all if all.iter().all(is_heap) => {
                ", or with the heap's old and new size, as in 100 -> 60".into()
            }
            _ => words.map(|words| format!(", or in words, as in “{words}”")).unwrap_or_default(),
        };
        match self.wanted {
            Wanted::OneWin => {
                format!("the position reached, written like {like}{change}; or with none")
            }
            _ => format!(
                "each position reached, written like {like}{change}, with semicolons between them; or with none"
            ),
        }
    }

    fn picture(&self) -> Document {
        pictured(&self.position)
    }

    fn form(&self) -> Form {
        Form::Moves { from: self.position.clone(), wanted: self.wanted }
    }

    fn key(&self) -> String {
        let count = if self.wanted == Wanted::OneWin { 1 } else { usize::MAX };
        self.right
            .iter()
            .take(count)
            .map(|step| self.position.after(step).to_string())
            .pad_using(1, |_| "none".into())
            .join("; ")
    }

    fn judge(&self, answer: &str, stage: Stage) -> Result<Verdict> {
        let readings = read_moves(&self.position, self.wanted, answer)?;
        Verdict::agreed(readings, |attempts| self.verdict(attempts, answer, stage))
    }

    fn solution(&self, stage: Stage) -> Result<Document> {
        match self.wanted {
            Wanted::AllMoves => Ok(Game::new(self.position.clone()).try_moves()?.document()),
            _ => explanation(&self.position, stage),
        }
    }
}

impl MovesFrom {
    fn verdict(&self, attempts: &[Attempt], typed: &str, stage: Stage) -> Result<Verdict> {
        let reading = self.reading(attempts, typed);
        for attempt in attempts {
            if let Some(verdict) = self.refute(attempt, &reading, stage)? {
                return Ok(verdict);
            }
        }
        let given = |step: &Move| {
            attempts.iter().any(|attempt| matches!(attempt, Attempt::Legal(own) if own == step))
        };
        // Like moves in two equal components cannot be told apart by `3 -> 2`.
        let covered = |step: &Move| {
            let twin = |other: &&Move| {
                other.result == step.result
                    && self.position.parts[other.part] == self.position.parts[step.part]
            };
            self.right.iter().filter(twin).any(given)
        };
        let missing = self.right.iter().filter(|step| !covered(step));
        let missing =
            missing.unique_by(|step| (&self.position.parts[step.part], &step.result)).collect_vec();
        Ok(match (missing.as_slice(), attempts) {
            ([], []) => Verdict::right(reading, evidence(&self.position)?),
            (_, [_]) if self.wanted == Wanted::OneWin => {
                Verdict::right(reading, "Whatever I do now, you can win.")
            }
            ([], _) => Verdict::right(reading, "Those are all of them."),
            ([first, ..], _) => {
                let advice = match &self.position.places()[..] {
                    [_] => String::new(),
                    places => format!(": look at {}", places[first.part]),
                };
                let left_out =
                    format!("That leaves out {}{advice}.", counted(missing.len(), "move"));
                match (attempts, self.wanted) {
                    ([], Wanted::AllMoves) => Verdict::wrong(reading, left_out),
                    ([], _) => Verdict::wrong(reading, format!("There is a winning move{advice}.")),
                    _ => Verdict::unfinished(reading, left_out),
                }
            }
        })
    }
}
