//! What is said of one answer.

use itertools::Itertools;

use super::kinds::Stage;
use crate::error::Result;
use crate::notation::answer::Reading;
use crate::order::InOrder;
use crate::view::model::{Document, Text, Tone, text};
use crate::view::{Show, shown};
use crate::words::shortened;

/// How an answer stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    /// The gap is empty.
    Unanswered,
    /// It could not be read, which is not the same as wrong.
    Unreadable,
    /// It is right.
    Right,
    /// It is wrong, and refuted.
    Wrong,
    /// It is a written proof, which no machine scores.
    Written,
}

impl Status {
    pub(super) fn word(self) -> &'static str {
        match self {
            Self::Unanswered => "not answered",
            Self::Unreadable => "unreadable",
            Self::Right => "right",
            Self::Wrong => "wrong",
            Self::Written => "written",
        }
    }
}

/// A mistake that students often make.
#[derive(Clone, Copy)]
pub(super) struct Mistake {
    pub name: &'static str,
    pub advice: &'static str,
    /// Before this stage, naming it would give away what the class is still to find.
    pub stage: Stage,
}

/// The judgement of one answer, with its reasons.
#[derive(Clone)]
pub struct Verdict {
    pub(super) status: Status,
    /// How the answer was read, to finish the sentence "I read your answer as".
    pub(super) reading: String,
    pub(super) mistake: Option<Mistake>,
    pub(super) reasons: Document,
    /// Whether it is wrong only in that it stops too soon.
    pub(super) is_unfinished: bool,
    /// Whether some of its cells are empty, which can be told without the key.
    has_blanks: bool,
    /// Whether it was read, and only the teacher has the key.
    is_unjudged: bool,
    is_doubt: bool,
}

shown!(printed: Verdict);

impl Verdict {
    pub(super) fn new(status: Status, reading: impl ToString, reasons: Document) -> Self {
        let reading = shortened(reading.to_string(), 400);
        Self {
            status,
            reading,
            mistake: None,
            reasons,
            is_unfinished: false,
            has_blanks: false,
            is_unjudged: false,
            is_doubt: false,
        }
    }

    pub(super) fn right(reading: impl ToString, reason: impl Into<Text>) -> Self {
        Self::new(Status::Right, reading, Document::new().prose(reason))
    }

    /// A right answer, with the teacher's reason for it.
    pub(super) fn confirmed(reading: impl ToString, why: Document) -> Self {
        Self::new(Status::Right, reading, why)
    }

    pub(super) fn unjudged(reading: impl ToString) -> Self {
        Self { is_unjudged: true, ..Self::new(Status::Written, reading, Document::new()) }
    }

    pub(super) fn read_as(self, reading: impl ToString) -> Self {
        Self { reading: shortened(reading.to_string(), 400), ..self }
    }

    pub(super) fn wrong(reading: impl ToString, refutation: impl Into<Text>) -> Self {
        Self::new(Status::Wrong, reading, Document::new().prose(refutation))
    }

    /// An answer with no mistake in it and something missing, which earns no point yet.
    pub(super) fn unfinished(reading: impl ToString, missing: impl Into<Text>) -> Self {
        Self { is_unfinished: true, ..Self::wrong(reading, missing) }
    }

    /// The verdict that all the readings of an answer get. If they differ, there is none.
    pub(super) fn agreed<T>(
        readings: Vec<Reading<T>>,
        judge: impl Fn(&T) -> Result<Self>,
    ) -> Result<Self> {
        let verdicts: Vec<_> = readings.iter().map(|one| judge(&one.meaning)).try_collect()?;
        let meanings = || verdicts.iter().map(|verdict| &verdict.reading).unique();
        let plain = verdicts.iter().filter(|verdict| !verdict.is_doubt);
        let reading = plain.map(|verdict| &verdict.reading).unique().join(", or ");
        if !verdicts.iter().map(|verdict| verdict.status).all_equal() {
            let meanings = meanings().take(3).in_order().join(", or ");
            return Ok(Self::undecided(reading, format!("That could mean {meanings}.")));
        }
        let is_sound = readings.iter().any(|one| !one.slipped);
        Ok(match verdicts.into_iter().next() {
            Some(first) if first.status != Status::Right || is_sound => first.read_as(reading),
            _ => {
                Self::undecided(reading, "I cannot square that answer with what is said beside it.")
            }
        })
    }

    /// An answer that was read, and is left to the teacher because of what the key is.
    pub(super) fn undecided(reading: impl ToString, reason: impl Into<Text>) -> Self {
        Self::new(Status::Unreadable, reading, Document::new().prose(reason))
    }

    /// The verdict on a reading that is only raised because it would be right.
    pub(super) fn doubted(self) -> Self {
        Self { is_doubt: true, ..self }
    }

    /// Names the first of the mistakes that explains the answer and that the class can follow.
    pub(super) fn naming(
        self,
        stage: Stage,
        suspects: impl IntoIterator<Item = (bool, Mistake)>,
    ) -> Self {
        let found = suspects.into_iter().find(|(fits, mistake)| *fits && mistake.stage <= stage);
        Self { mistake: found.map(|(_, mistake)| mistake), ..self }
    }

    pub(super) fn with_blanks(self, count: usize) -> Self {
        Self { has_blanks: count > 0, ..self }
    }

    pub(super) fn showing(self, more: Document) -> Self {
        Self { reasons: self.reasons.then(more), ..self }
    }

    /// How the answer stands.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The name of the known mistake behind a wrong answer, such as `carrying`.
    pub fn mistake(&self) -> Option<&'static str> {
        self.mistake.map(|mistake| mistake.name)
    }

    /// How the answer was read, and nothing that depends on whether it is right.
    pub(super) fn withheld(self) -> Self {
        let was_read = self.status != Status::Written && !self.reading.is_empty();
        let is_unfinished = self.has_blanks;
        if was_read { Self { is_unfinished, ..Self::unjudged(self.reading) } } else { self }
    }
}

impl Show for Verdict {
    fn document(&self) -> Document {
        let (tone, headline) = match self.status {
            Status::Unanswered => (Tone::Aside, text!("#Not answered yet.#")),
            Status::Unreadable => {
                (Tone::Plain, text!("#I could not read that#, so I cannot judge it."))
            }
            Status::Right => {
                (Tone::Good, text!("#Right.# I read your answer as {}.", self.reading))
            }
            Status::Wrong if self.is_unfinished => (
                Tone::Plain,
                text!("#Right so far, but not finished.# I read your answer as {}.", self.reading),
            ),
            Status::Wrong => {
                (Tone::Bad, text!("#Not right.# I read your answer as {}.", self.reading))
            }
            Status::Written if self.is_unjudged => {
                let rest = if self.is_unfinished { " Fill in the rest." } else { "" };
                (Tone::Plain, text!("I read your answer as {}.{}", self.reading, rest))
            }
            Status::Written => (
                Tone::Plain,
                text!("#Your proof is here#: {}. No machine scores it.", self.reading),
            ),
        };
        let named = self.mistake.iter().fold(Document::new(), |document, mistake| {
            document.prose(text!("#A common mistake: {}.# {}", mistake.name, mistake.advice))
        });
        Document::new().panel(tone, headline).then(named).then(self.reasons.clone())
    }
}
