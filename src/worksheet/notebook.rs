//! A worksheet in a running notebook.

use std::cell::RefCell;
use std::rc::Rc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::kinds::Task;
use super::paper::{judge, solution};
use super::sheet::Question;
use super::{Paper, Status, Verdict};
use crate::error::Result;
use crate::short::twins;
use crate::view::model::{Block, Cell, Document, Table, Text, Tone, text};
use crate::view::{Show, shown};
use crate::words::counted;

twins! {
    /// Opens the worksheet that a notebook's first cell carries. `nimlab assign` writes that cell.
    fn worksheet, try_worksheet(ticket: &str) -> Worksheet = Worksheet::open;
}

/// A worksheet that answers back. It remembers the answers given for as long as the kernel runs,
/// even if it is opened again, as Run All does.
pub struct Worksheet {
    paper: Paper,
    record: Rc<RefCell<Record>>,
}

/// What a student has done on one paper.
#[derive(Default)]
struct Record {
    /// By question and drill number, which is 0 outside drills.
    tries: FxHashMap<(String, u64), Try>,
    /// For each drill, the number and the text that its cell last ran with.
    last_runs: FxHashMap<String, (u64, String)>,
}

struct Try {
    answer: String,
    status: Status,
    is_unfinished: bool,
}

thread_local!(static RECORDS: RefCell<FxHashMap<String, Rc<RefCell<Record>>>> = RefCell::default());

shown!(printed: Worksheet);

impl Show for Worksheet {
    fn document(&self) -> Document {
        Document::new().prose(text!(
            "Ready: {}, with {}.",
            self.paper.title(),
            counted(self.paper.tasks.len(), "question")
        ))
    }
}

pub(super) enum Request {
    Hint,
    Solution,
}

/// What a student asks for by typing it in place of an answer.
pub(super) fn request(answer: &str) -> Option<Request> {
    let lower = answer.to_lowercase();
    let words = lower.split(|c: char| !c.is_alphanumeric());
    let word = words
        .filter(|word| !["", "a", "the", "please", "show", "me", "another"].contains(word))
        .exactly_one()
        .ok()?;
    match word {
        "hint" | "hints" | "help" => Some(Request::Hint),
        _ => (strsim::osa_distance(word, "solution") <= 2).then_some(Request::Solution),
    }
}

impl Worksheet {
    /// A worksheet that starts with no answers, whatever was answered before.
    pub(super) fn of(paper: Paper) -> Self {
        Self { paper, record: Rc::default() }
    }

    fn open(ticket: &str) -> Result<Self> {
        let paper = Paper::from_ticket(ticket)?;
        let record = RECORDS.with_borrow_mut(|all| all.entry(ticket.into()).or_default().clone());
        Ok(Self { paper, record })
    }

    twins! {
        /// Responds to an answer, or to `hint` or `solution` in its place.
        fn answer, try_answer(self: &Self, id: &str, answer: &str) -> Document = Self::respond_to_answer;

        /// As `answer`, for a fresh question of the same kind for each `number`.
        fn drill, try_drill(self: &Self, id: &str, number: u64, answer: &str) -> Document = Self::respond_to_drill;
    }

    fn respond_to_answer(&self, id: &str, answer: &str) -> Result<Document> {
        let (question, task) = self.paper.find(id)?;
        self.respond(question, task, 0, answer)
    }

    fn respond_to_drill(&self, id: &str, number: u64, answer: &str) -> Result<Document> {
        let (question, _) = self.paper.find(id)?;
        let task = self.paper.drill(question, number)?;
        let heading =
            Document::new().prose(text!("#Number {}.# ", number).and(question.prompt(&*task)));
        let run = (number, answer.trim().to_string());
        let last = self.record.borrow_mut().last_runs.insert(question.id.clone(), run.clone());
        // Whoever changes only the number has not seen the new question yet.
        Ok(match last {
            Some((old, text)) if old != number && text == run.1 && !text.is_empty() => {
                heading.then(task.picture()).panel(
                    Tone::Aside,
                    text!(
                        "#Not answered yet.# The cell still holds what you typed for number {}. Change it, or run the cell again to use it here too.",
                        old
                    ),
                )
            }
            _ => heading.then(self.respond(question, &*task, number, answer)?),
        })
    }

    fn respond(
        &self,
        question: &Question,
        task: &dyn Task,
        number: u64,
        answer: &str,
    ) -> Result<Document> {
        let (help, stage) = (self.paper.help(), self.paper.sheet.stage);
        let hints = if help.hints { question.hints.as_slice() } else { &[] };
        let solution = || solution(task, stage);
        let (key, tries) = ((question.id.clone(), number), &mut self.record.borrow_mut().tries);
        if let Some(request) = request(answer) {
            let response = match (request, hints.split_first()) {
                (Request::Hint, Some((first, rest))) => task
                    .picture()
                    .panel(Tone::Aside, text!("#Hint 1.# ").and(first.clone()))
                    .then(folded_hints(rest, 2)),
                (Request::Hint, None) => {
                    task.picture().panel(Tone::Aside, "This question gives no hints.")
                }
                (Request::Solution, _) if help.solutions => solution()?,
                (Request::Solution, _) => {
                    task.picture().panel(Tone::Aside, "This sheet gives no solutions.")
                }
            };
            // Only what stands in the cell is marked.
            let earlier = tries.get(&key).filter(|_| self.paper.student.is_some());
            return Ok(earlier.iter().fold(response, |response, earlier| {
                response.note(text!(
                    "Put your answer back before you hand this in. It was: {}",
                    earlier.answer
                ))
            }));
        }
        let verdict = judge(task, answer, stage);
        let verdict = if help.verdicts { verdict } else { verdict.withheld() };
        let Verdict { status, is_unfinished, .. } = verdict;
        if status != Status::Unanswered {
            tries.insert(key, Try { answer: answer.trim().into(), status, is_unfinished });
        } else if !question.drill {
            tries.remove(&key);
        }
        let response = match status {
            Status::Written if help.solutions && !task.is_scored() => verdict.document().with(
                Block::Fold("Compare it with a checklist and a model proof".into(), solution()?),
            ),
            Status::Wrong => verdict.document().then(folded_hints(hints, 1)),
            _ => verdict.document(),
        };
        let is_pictured = status == Status::Wrong && task.pictures_mistakes();
        Ok(if is_pictured { response } else { task.picture().then(response) })
    }

    /// How each question stands, as of the last time that its cell was run.
    pub fn progress(&self) -> Document {
        let (record, verdicts) = (self.record.borrow(), self.paper.help().verdicts);
        let is_done = |status: Status| matches!(status, Status::Right | Status::Written);
        let rows = self.paper.sheet.ids().map(|id| {
            let tries = record.tries.iter().filter(|((own, _), _)| own == id);
            let tries = tries.map(|(_, one)| one).collect_vec();
            let done = tries.iter().filter(|one| is_done(one.status) && !one.is_unfinished).count();
            let standing = match tries.as_slice() {
                [] => Status::Unanswered.word().into(),
                [_] if done == 1 && !verdicts => "answered".into(),
                [only] if only.is_unfinished => "unfinished".into(),
                [only] => only.status.word().into(),
                _ => format!(
                    "{done} of {} {}",
                    tries.len(),
                    if verdicts { "right" } else { "answered" }
                ),
            };
            (done > 0, vec![Cell::of(id), Cell::of(standing).lit_if(done > 0)])
        });
        let (done, rows): (Vec<_>, Vec<_>) = rows.unzip();
        let summary = text!(
            "#{} of {}# done.",
            done.iter().filter(|&&done| done).count(),
            counted(done.len(), "question")
        );
        Document::new()
            .panel(Tone::Plain, summary)
            .table(Table::listing(&["Question", "Status"], rows))
            .note("This counts the cells that have run since the kernel started. Run it again to bring it up to date.")
    }
}

/// Each hint holds the next one closed.
fn folded_hints(hints: &[Text], first_number: usize) -> Document {
    hints.iter().enumerate().rev().fold(Document::new(), |later, (index, hint)| {
        Document::new().with(Block::Fold(
            format!("Hint {}", first_number + index).into(),
            Document::new().prose(hint.clone()).then(later),
        ))
    })
}
