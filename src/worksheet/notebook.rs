//! A worksheet in a running notebook.

use std::cell::RefCell;
use std::collections::BTreeMap;

use itertools::Itertools;

use super::kinds::Task;
use super::paper::judge;
use super::sheet::Question;
use super::{Paper, Status};
use crate::error::{Result, twins};
use crate::view::model::{Block, Cell, Document, Table, Tone, text};
use crate::view::{Show, shown};
use crate::words::{closest, counted};

twins! {
    /// Opens the worksheet that a notebook's first cell carries. `nimlab assign` writes that cell.
    fn worksheet, try_worksheet(ticket: &str) -> Worksheet = Worksheet::open;
}

/// A worksheet that answers back, and remembers the answers given since it was opened.
pub struct Worksheet {
    paper: Paper,
    /// By question and drill number, which is 0 outside drills.
    statuses: RefCell<BTreeMap<(String, u64), Status>>,
}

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
        _ => closest(word, ["solution"]).map(|_| Request::Solution),
    }
}

impl Worksheet {
    fn open(ticket: &str) -> Result<Self> {
        Ok(Self { paper: Paper::from_ticket(ticket)?, statuses: RefCell::default() })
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
        Ok(Document::new()
            .prose(text!("#Number {}.# {}", number, task.prompt()))
            .then(self.respond(question, &*task, number, answer)?))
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
        let solution = || {
            let key = task.is_scored().then(|| text!("An answer: #{}#", task.key()));
            Ok(key
                .into_iter()
                .fold(Document::new(), |document, key| document.panel(Tone::Plain, key))
                .then(task.solution(stage)?))
        };
        let verdict = judge(task, if request(answer).is_some() { "" } else { answer }, stage);
        let response = match (request(answer), hints.split_first()) {
            (Some(Request::Hint), Some((first, rest))) => task
                .picture()
                .panel(Tone::Aside, text!("#Hint 1.# {}", first))
                .then(folded_hints(rest, 2)),
            (Some(Request::Hint), None) => {
                Document::new().panel(Tone::Aside, "This question gives no hints.")
            }
            (Some(Request::Solution), _) if help.solutions => solution()?,
            (Some(Request::Solution), _) => {
                Document::new().panel(Tone::Aside, "This sheet gives no solutions.")
            }
            (None, _) => match verdict.status {
                Status::Unanswered => task.picture().then(verdict.document()),
                Status::Written if help.solutions => verdict.document().with(Block::Fold(
                    "Compare it with a checklist and a model proof".into(),
                    solution()?,
                )),
                _ if !help.verdicts => verdict.confirmation(),
                Status::Wrong => verdict.document().then(folded_hints(hints, 1)),
                _ => verdict.document(),
            },
        };
        self.statuses.borrow_mut().insert((question.id.clone(), number), verdict.status);
        Ok(response)
    }

    /// How each question stands, as of the last time that its cell was run.
    pub fn progress(&self) -> Document {
        let (statuses, verdicts) = (self.statuses.borrow(), self.paper.help().verdicts);
        let is_done = |status: Status| {
            matches!(status, Status::Right | Status::Written)
                || (status == Status::Wrong && !verdicts)
        };
        let rows = self.paper.sheet.ids().map(|id| {
            let tries = statuses
                .iter()
                .filter(|((own, _), status)| own == id && **status != Status::Unanswered)
                .map(|(_, &status)| status)
                .collect_vec();
            let done = tries.iter().filter(|&&status| is_done(status)).count();
            let standing = match tries.as_slice() {
                [] => Status::Unanswered.word().into(),
                [_] if done == 1 && !verdicts => "answered".into(),
                [only] => only.word().into(),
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
            .note("This counts the cells that have run since the first one. Run it again to bring it up to date.")
    }
}

/// Each hint holds the next one closed.
fn folded_hints(hints: &[String], first_number: usize) -> Document {
    hints.iter().enumerate().rev().fold(Document::new(), |later, (index, hint)| {
        Document::new().with(Block::Fold(
            format!("Hint {}", first_number + index).into(),
            Document::new().prose(hint.as_str()).then(later),
        ))
    })
}
