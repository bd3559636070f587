//! One student's questions: their verdicts, their handout and their key.

use std::rc::Rc;

use itertools::Itertools;

use super::form::judge_with_blanks;
use super::kinds::{Stage, Task};
use super::outline::{Help, Outline};
use super::prompt::one_line;
use super::sheet::Question;
use super::ticket::Ticket;
use super::variants::Generator;
use super::{Sheet, Status, Student, Verdict, format_1, prose};
use crate::error::{Result, refuse};
use crate::view::model::{Block, Cell, Document, Table, Tone, text};
use crate::words::{closest, counted, grouped, shortened};

const LONGEST_ANSWER: usize = 4000;
/// So many drill numbers in a row give different questions, if the ranges hold that many.
const DRILL_ROUND: u64 = 30;

/// A sheet with one student's numbers.
#[derive(Clone)]
pub struct Paper {
    pub(super) sheet: Sheet,
    pub(super) student: Option<Student>,
    pub(super) generator: Generator,
    /// For each question, the text that was drawn.
    pub(super) drawn: Vec<String>,
    pub(super) tasks: Vec<Rc<dyn Task>>,
}

/// The question with its heading, as a page states it.
pub(super) fn posed(question: &Question, task: &dyn Task) -> Document {
    let heading = text!("Question {} ({})", question.id, counted(question.points, "point"));
    Document::new().heading(heading).then(question.wording(task))
}

fn room_to_answer(task: &dyn Task) -> Document {
    // A picture that shows mistakes is itself the table to fill in.
    if task.pictures_mistakes() {
        return Document::new();
    }
    let lines = if task.is_scored() { 1 } else { task.lines() };
    task.form().on_paper().unwrap_or_else(|| Document::new().with(Block::Space(lines)))
}

/// A right answer, and how it is found.
pub(super) fn solution(task: &dyn Task, stage: Stage) -> Result<Document> {
    let key = task.is_scored().then(|| text!("An answer: #{}#", task.key()));
    let key = key.into_iter().fold(Document::new(), |empty, key| empty.panel(Tone::Plain, key));
    Ok(key.then(task.solution(stage)?))
}

pub(super) fn judge(task: &dyn Task, answer: &str, stage: Stage) -> Verdict {
    let answer = answer.trim();
    let how = || Document::new().prose(format!("Answer with {}.", task.format()));
    if answer.chars().all(|c| "?.…_".contains(c)) {
        return Verdict::new(Status::Unanswered, "", how());
    }
    let judged = || match task.is_scored() && answer.len() > LONGEST_ANSWER {
        true => {
            refuse!(Limit, "An answer can be at most {} characters long.", grouped(LONGEST_ANSWER))
        }
        false
            if task.is_scored()
                && !answer.contains(|c: char| c.is_alphanumeric() || "*∗{[(∅".contains(c)) =>
        {
            refuse!(Input, "That is only punctuation.")
        }
        false => judge_with_blanks(task, answer, stage),
    };
    let verdict = judged().unwrap_or_else(|error| {
        Verdict::new(Status::Unreadable, "", Document::new().prose(error.to_string()))
    });
    if verdict.status == Status::Unreadable { verdict.showing(how()) } else { verdict }
}

impl Paper {
    /// Draws the numbers of each question for which `held` has none.
    pub(super) fn new(
        sheet: &Sheet,
        student: Option<&Student>,
        generator: Generator,
        held: impl Fn(&str) -> Option<String>,
    ) -> Result<Self> {
        let key = student.map_or("", |student| &student.key);
        let (mut drawn, mut tasks) = (Vec::new(), Vec::new());
        for question in sheet.questions.iter() {
            let text = held(&question.id).map_or_else(|| question.draw(generator, key), Ok)?;
            tasks.push((question.source.build)(&text)?);
            drawn.push(text);
        }
        Ok(Self { sheet: sheet.clone(), student: student.cloned(), generator, drawn, tasks })
    }

    /// The paper that a ticket of any format stands for.
    pub fn from_ticket(ticket: &str) -> Result<Self> {
        let ticket = Ticket::read(ticket)?;
        let outline = Outline::read(&ticket.sheet)?;
        let has_keys = outline.help(ticket.student.is_some()).needs_keys();
        ticket.paper(&Sheet::new(outline, has_keys)?)
    }

    /// Whose paper it is. A self-study paper is nobody's.
    pub fn student(&self) -> Option<&Student> {
        self.student.as_ref()
    }

    /// Spells the student's name and label as `student` does, and keeps the numbers.
    pub fn rename(&mut self, student: &Student) {
        if let Some(own) = &mut self.student {
            *own = Student { key: own.key.clone(), ..student.clone() };
        }
    }

    /// A fresh task of the question's kind for each number.
    pub(super) fn drill(&self, question: &Question, number: u64) -> Result<Rc<dyn Task>> {
        let drawn = match self.generator {
            Generator::First => question.draw(self.generator, &format!("drill {number}"))?,
            Generator::Current => {
                let from_one = number.wrapping_sub(1);
                let (round, place) = (from_one / DRILL_ROUND, (from_one % DRILL_ROUND) as usize);
                let draws = (0..10 * DRILL_ROUND)
                    .map(|turn| question.draw(self.generator, &format!("drill {round} {turn}")));
                let mut different =
                    draws.process_results(|draws| draws.unique().take(place + 1).collect_vec())?;
                different.swap_remove(place % different.len())
            }
        };
        (question.source.build)(&drawn)
    }

    /// The question in the words of this paper's notebook.
    fn statement(&self, question: &Question, task: &dyn Task) -> String {
        match self.generator {
            Generator::First => {
                format_1::statement(question.fields.text("text").ok().flatten().as_deref(), task)
            }
            Generator::Current => question.paragraphs(task).iter().join("\n\n"),
        }
    }

    pub(super) fn questions(&self) -> impl Iterator<Item = (&Question, &dyn Task)> {
        self.sheet.questions.iter().zip(self.tasks.iter().map(|task| &**task))
    }

    pub(super) fn find(&self, id: &str) -> Result<(&Question, &dyn Task)> {
        if let Some(found) = self.questions().find(|(question, _)| question.id == id.trim()) {
            return Ok(found);
        }
        let advice = closest(id, self.sheet.ids())
            .map(|id| format!("; the nearest is {id}"))
            .unwrap_or_default();
        refuse!(
            Input,
            "This sheet has no question “{}”{advice}. The answer goes between the second pair of quotation marks.",
            shortened(id, 40)
        )
    }

    pub(super) fn help(&self) -> Help {
        self.sheet.outline.help(self.student.is_some())
    }

    /// The sheet's title, with the student's name.
    pub(super) fn title(&self) -> String {
        self.student
            .iter()
            .fold(self.sheet.title().into(), |title, student| format!("{title}: {student}"))
    }

    /// The question with this id, in words.
    pub fn question(&self, id: &str) -> Result<String> {
        self.find(id).map(|(question, task)| self.statement(question, task))
    }

    /// A right answer to the question with this id, as a student could type it.
    pub fn right_answer(&self, id: &str) -> Result<String> {
        self.find(id).map(|(_, task)| task.key())
    }

    /// Judges an answer. It fails only if there is no such question.
    pub fn judge(&self, id: &str, answer: &str) -> Result<Verdict> {
        self.find(id).map(|(_, task)| judge(task, answer, self.sheet.stage))
    }

    /// The papers for printing, each from a new page, with room for the answers.
    pub fn handouts(papers: &[Self]) -> Document {
        let pages = papers.iter().map(|paper| {
            let (mut page, mut last_note) = (prose::document(paper.sheet.intro.clone()), None);
            for (question, task) in paper.questions() {
                // The rules under a picture hold for the next question too.
                let mut picture = task.picture();
                let note = match picture.blocks.last() {
                    Some(Block::Note(note)) => Some(note.to_string()),
                    _ => None,
                };
                picture.blocks.pop_if(|_| note.is_some() && note == last_note);
                last_note = note;
                page = page.then(posed(question, task)).then(picture).then(room_to_answer(task));
            }
            Document::new().with(Block::Titled(paper.title().into(), page))
        });
        pages.reduce(|all, page| all.with(Block::PageBreak).then(page)).unwrap_or_default()
    }

    /// A list of the answers, and then those that are tables.
    fn key(&self) -> Document {
        let (mut rows, mut tables) = (Vec::new(), Document::new());
        for (question, task) in self.questions().filter(|(_, task)| task.is_scored()) {
            let answer = match task.key_table() {
                Some(table) => {
                    tables = tables.heading(format!("Question {}", question.id)).then(table);
                    "the table below".into()
                }
                None => task.key(),
            };
            // The text that leads in may be all that states the teacher's own rules or claim.
            let asked = match question.is_own(&self.sheet) {
                true => one_line(question.paragraphs(task)),
                false => question.prompt(task),
            };
            rows.push(vec![Cell::of(&question.id), asked.into(), Cell::of(answer)]);
        }
        Document::new().table(Table::listing(&["", "Question", "Answer"], rows)).then(tables)
    }

    /// The answers to all the papers of one sheet, and then its model proofs.
    pub fn keys(papers: &[Self]) -> Result<Document> {
        let Some(first) = papers.first() else { return Ok(Document::new()) };
        let mut key = Document::new()
            .heading(format!("{}: the key", first.sheet.title()))
            .note("Where a move or a counterexample is asked for, any other right one counts too.")
            .then(first.sheet.own_rules());
        for paper in papers {
            key = match &paper.student {
                Some(student) => key.with(Block::Titled(student.to_string().into(), paper.key())),
                None => key.then(paper.key()),
            };
        }
        for (question, task) in first.questions().filter(|(_, task)| !task.is_scored()) {
            key = key.then(posed(question, task)).then(task.solution(first.sheet.stage)?);
        }
        Ok(key)
    }
}
