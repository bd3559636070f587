//! Marks, feedback, and the class's commonest mistakes.

use std::cmp::Reverse;

use itertools::Itertools;

use super::paper::{heading, judge, wording};
use super::{Edition, Paper, Sheet, Status, Submission, Verdict};
use crate::error::{Result, refuse};
use crate::view::Show;
use crate::view::model::{Block, Cell, Document, Table, Tone, text};
use crate::words::{counted, listed, shortened};

const LONGEST_QUOTE: usize = 20_000;
const MISTAKES_IN_SUMMARY: usize = 8;

/// A submission, with every verdict computed afresh.
pub struct Marked {
    paper: Paper,
    answers: Vec<(String, Verdict)>,
    /// What the teacher should know about this submission.
    pub notes: Vec<String>,
}

impl Sheet {
    /// Marks a submission. It fails if the notebook was made from other questions.
    pub fn mark(&self, submission: &Submission) -> Result<Marked> {
        let mut notes = Vec::new();
        match submission.edition(self) {
            Edition::Other => refuse!(
                Input,
                "It was made from another version of the sheet, or from another sheet."
            ),
            Edition::Reworded => {
                notes.push("made from another version of the sheet, with the same questions".into())
            }
            Edition::Same => {}
        }
        if submission.has_other_ticket {
            notes.push("holds the first cell of another notebook as well as its own".into());
        }
        let paper = submission.ticket.paper(self)?;
        let mut answers = Vec::new();
        for (question, task) in paper.questions() {
            let id = &question.id;
            let given = submission.answers.get(id);
            match given.map(Vec::as_slice) {
                None => notes.push(format!("the cell for {id} is missing")),
                Some([earlier @ .., _]) if !earlier.is_empty() => {
                    let earlier = listed(
                        earlier.iter().take(3).map(|answer| format!("“{}”", shortened(answer, 60))),
                        "and",
                    );
                    notes.push(format!(
                        "{id} has several answers: the last is marked, not {earlier}"
                    ));
                }
                Some(_) => {}
            }
            let mut answer = given.and_then(|all| all.last()).cloned().unwrap_or_default();
            let aside = submission.asides.get(id).map_or("", |aside| aside.trim());
            if !aside.is_empty() && !task.is_scored() {
                notes.push(format!("{id} includes a cell that was added below it"));
                answer = format!("{answer}\n\n{aside}").trim().into();
            } else if !aside.is_empty() && answer.is_empty() {
                notes.push(format!(
                    "the gap for {id} is empty, but a cell below it says “{}”",
                    shortened(aside, 200)
                ));
            }
            let verdict = judge(task, &answer, self.stage);
            if verdict.status == Status::Unreadable {
                notes.push(format!("the answer to {id} could not be read"));
            }
            answers.push((answer, verdict));
        }
        let strays = submission.answers.keys().filter(|id| !self.ids().contains(&id.as_str()));
        notes.extend(strays.take(5).map(|id| {
            format!("answers a question “{}” that the sheet does not have", shortened(id, 40))
        }));
        Ok(Marked { paper, answers, notes })
    }
}

impl Marked {
    /// Each question's status, with its points unless it is a written proof.
    pub fn marks(&self) -> impl Iterator<Item = (Status, Option<u32>)> {
        self.paper.questions().zip(&self.answers).map(|((question, task), (_, verdict))| {
            (
                verdict.status,
                task.is_scored().then_some(if verdict.status == Status::Right {
                    question.points
                } else {
                    0
                }),
            )
        })
    }

    /// The points earned, and the most that the machine could give.
    pub fn total(&self) -> (u64, u64) {
        let possible = self
            .paper
            .questions()
            .filter(|(_, task)| task.is_scored())
            .map(|(question, _)| u64::from(question.points));
        (self.marks().filter_map(|(_, points)| points).map(u64::from).sum(), possible.sum())
    }

    /// Each question with the student's answer and the verdict. A written proof is laid out with
    /// its checklist and model proof, for the teacher to judge.
    pub fn feedback(&self) -> Result<Document> {
        let (earned, possible) = self.total();
        let mut page = Document::new().heading(self.paper.title()).panel(
            Tone::Plain,
            text!("#{} of {}#, apart from any written proofs.", earned, counted(possible, "point")),
        );
        page = self.notes.iter().fold(page, |page, note| page.note(format!("Note: {note}.")));
        for ((question, task), (answer, verdict)) in self.paper.questions().zip(&self.answers) {
            page = page.heading(heading(question, task)).prose(wording(question, task));
            if verdict.status != Status::Unanswered {
                page = page.with(Block::Verbatim(shortened(answer, LONGEST_QUOTE)));
            }
            page = match verdict.status {
                Status::Written => page
                    .then(task.solution(self.paper.sheet.stage)?)
                    .prose("The teacher's comment:")
                    .with(Block::Space(2)),
                Status::Unanswered => page.panel(Tone::Aside, "Not answered."),
                _ => page.then(verdict.document()),
            };
            if task.is_scored() && verdict.status != Status::Right {
                page = page.prose(text!("A right answer: #{}#", task.key()));
            }
        }
        Ok(page)
    }
}

/// One page on how the class did. `problems` are the submissions that could not be marked.
pub fn class_summary(sheet: &Sheet, class: &[&Marked], problems: &[String]) -> Document {
    let statuses =
        [Status::Right, Status::Wrong, Status::Unreadable, Status::Unanswered, Status::Written];
    let verdicts = |index: usize| class.iter().map(move |marked| &marked.answers[index].1);
    let rows = sheet.ids().enumerate().map(|(index, id)| {
        let counts = verdicts(index).counts_by(|verdict| verdict.status);
        [Cell::of(id)]
            .into_iter()
            .chain(statuses.map(|status| counts.get(&status).map_or_else(Cell::default, Cell::of)))
            .collect()
    });
    let mistakes = sheet.ids().enumerate().flat_map(|(index, id)| {
        verdicts(index).filter_map(move |verdict| Some((verdict.mistake()?, id)))
    });
    let mistakes = mistakes
        .into_group_map()
        .into_iter()
        .sorted_by_key(|(name, ids)| (Reverse(ids.len()), *name))
        .take(MISTAKES_IN_SUMMARY);
    let mistakes = mistakes
        .map(|(name, ids)| {
            vec![Cell::of(name), Cell::of(ids.len()), Cell::of(ids.iter().unique().join(", "))]
        })
        .collect_vec();
    let totals = class.iter().map(|marked| marked.total()).sorted().collect_vec();
    let overall = match totals.get(totals.len() / 2) {
        Some((median, possible)) => format!(
            "{} marked. The median is {median} of {}.",
            counted(class.len(), "submission"),
            counted(possible, "point")
        ),
        None => "No submission was marked.".into(),
    };
    let mut page = Document::new()
        .heading(format!("{}: the class", sheet.title))
        .prose(overall)
        .heading("The commonest mistakes");
    page = if mistakes.is_empty() {
        page.prose("No known mistake was seen.")
    } else {
        page.table(Table::listing(&["Mistake", "Times", "In questions"], mistakes))
    };
    page = page.heading("By question").table(Table::listing(
        &[&["question"], statuses.map(Status::word).as_slice()].concat(),
        rows,
    ));
    if problems.is_empty() {
        return page;
    }
    let shown = problems.iter().take(10).map(|problem| problem.as_str().into()).collect();
    page.heading("Not marked")
        .with(Block::List(shown))
        .note_if(problems.len() > 10, format!("marks.csv lists all {}.", problems.len()))
}
