//! One question on a page: its form, and the replies to its buttons.

use std::rc::Rc;

use itertools::Itertools;
use serde_json::{Value as Json, json};

use super::Form;
use super::controls::beside;
use crate::error::{Result, refuse};
use crate::view::Show;
use crate::view::model::{Document, Text, Tone, text};
use crate::worksheet::kinds::Task;
use crate::worksheet::notebook::{Request, request};
use crate::worksheet::paper::{judge, solution};
use crate::worksheet::sheet::Question;
use crate::worksheet::template::digest;
use crate::worksheet::{Paper, Status};

pub(super) struct Posed<'a> {
    paper: &'a Paper,
    question: &'a Question,
    task: Rc<dyn Task>,
    is_drill: bool,
}

pub(super) fn html(document: &Document) -> String {
    if document.blocks.is_empty() { String::new() } else { document.html().to_string() }
}

impl<'a> Posed<'a> {
    /// With a `number`, that question of the drill.
    pub fn new(paper: &'a Paper, id: &str, number: Option<u64>) -> Result<Self> {
        let (question, _) = paper.find(id)?;
        let index = paper.sheet.ids().position(|own| own == question.id).expect("it was found");
        let task = match number {
            Some(number) => paper.drill(question, number)?,
            None => paper.tasks[index].clone(),
        };
        Ok(Self { paper, question, task, is_drill: number.is_some() })
    }

    /// All that a page shows before it is answered. None of it tells the answer.
    pub fn description(&self) -> Json {
        let (task, help) = (&*self.task, self.paper.help());
        let (form, wording) = (task.form(), self.question.wording(task));
        let words = self.question.paragraphs(task).iter().join(" ");
        let drill = self.is_drill.then(|| Document::new().prose(self.question.prompt(task)));
        let controls = form.controls(!help.verdicts).unwrap_or_default();
        // Under a teacher's own rules, the same words can come to have another answer.
        let key = if help.verdicts { task.key() } else { String::new() };
        json!({
            "mark": digest([words.as_str(), &key])[..10],
        "wholePicture": html(&task.picture()),
            "asked": html(&drill.unwrap_or(wording)),
            "words": words,
            "picture": html(&beside(&controls, task.picture())),
            "controls": controls,
            "format": format!("Answer with {}.", task.format()),
            "lines": task.lines(),
            "isNumber": matches!(form, Form::Number),
            "isJudged": help.verdicts && task.is_scored(),
            "isProof": !task.is_scored(),
            "hints": self.hints().len(),
            "hasSolution": help.solutions && (task.is_scored() || self.solution().is_ok_and(|own| !own.blocks.is_empty())),
        })
    }

    fn hints(&self) -> &[Text] {
        if self.paper.help().hints { &self.question.hints } else { &[] }
    }

    fn first_hints(&self, count: usize) -> Document {
        (1..).zip(self.hints()).take(count).fold(Document::new(), |all, (number, hint)| {
            all.panel(Tone::Aside, text!("#Hint {}.# ", number).and(hint.clone()))
        })
    }

    fn solution(&self) -> Result<Document> {
        if !self.paper.help().solutions {
            refuse!(Input, "This sheet gives no solutions.");
        }
        solution(&*self.task, self.paper.sheet.stage)
    }

    /// The first `hints`, and the solution if it is wanted.
    pub fn help(&self, hints: usize, with_solution: bool) -> Result<Json> {
        let solution = if with_solution { self.solution()? } else { Document::new() };
        Ok(json!({ "html": html(&self.first_hints(hints).then(solution)) }))
    }

    /// What is said of an answer, and how the question then stands.
    pub fn response(&self, answer: &str) -> Result<Json> {
        let verdict = judge(&*self.task, answer, self.paper.sheet.stage);
        let verdict = if self.paper.help().verdicts { verdict } else { verdict.withheld() };
        let unanswered = Status::Unanswered.word();
        let (said, standing, is_done) = match (request(answer), verdict.status) {
            (Some(Request::Hint), _) if self.hints().is_empty() => {
                refuse!(Input, "This question gives no hints.")
            }
            (Some(Request::Hint), _) => (self.first_hints(1), unanswered, false),
            (Some(Request::Solution), _) => (self.solution()?, unanswered, false),
            _ if verdict.is_unfinished => (verdict.document(), "unfinished", false),
            (_, Status::Written) if self.task.is_scored() => (verdict.document(), "answered", true),
            (_, status) => (
                verdict.document(),
                status.word(),
                [Status::Right, Status::Written].contains(&status),
            ),
        };
        Ok(json!({ "html": html(&said), "standing": standing, "isDone": is_done }))
    }
}
