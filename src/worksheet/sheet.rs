//! A teacher's sheet, read and checked.

use std::rc::Rc;
use std::str::FromStr;

use itertools::Itertools;

use super::fields::{self, Fields};
use super::kinds::{KINDS, Source, Stage, Varied};
use super::template::{Dice, Template, digest};
use super::variants::Generator;
use super::{Paper, Points, Student};
use crate::error::{Error, Result, refuse};
use crate::notation::read_position;
use crate::words::{grouped, listed};

const LONGEST_FILE: usize = 1_000_000;
const MOST_QUESTIONS: usize = 500;
const QUESTION_KEYS: [&str; 6] = ["id", "kind", "text", "hints", "points", "drill"];

/// A worksheet as its teacher wrote it. Parse it from the text of its TOML file.
#[derive(Clone)]
pub struct Sheet {
    pub(super) title: String,
    pub(super) intro: Option<String>,
    pub(super) stage: Stage,
    pub(super) assigned: Help,
    pub(super) questions: Rc<[Question]>,
    tables: Rc<[Fields; 2]>,
}

/// What a notebook tells the student.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Help {
    pub verdicts: bool,
    pub hints: bool,
    pub solutions: bool,
}

impl Help {
    pub const ALL: Self = Self { verdicts: true, hints: true, solutions: true };

    /// What is given, as in `hints and solutions`.
    pub fn named(self) -> String {
        let all =
            [(self.verdicts, "verdicts"), (self.hints, "hints"), (self.solutions, "solutions")];
        match all.iter().filter(|(given, _)| *given).map(|(_, name)| name).collect_vec() {
            given if given.is_empty() => "no help".into(),
            given => listed(given, "and"),
        }
    }
}

pub(super) struct Question {
    pub id: String,
    pub text: Option<String>,
    pub hints: Vec<String>,
    pub points: u32,
    pub drill: bool,
    pub fields: Fields,
    pub source: Source,
}

impl FromStr for Sheet {
    type Err = Error;

    /// Reports the first fault with its line.
    fn from_str(text: &str) -> Result<Self> {
        let sheet = Self::read(text)?;
        sheet.paper(None).map(|_| sheet)
    }
}

impl Sheet {
    /// Reads the file, and draws nothing yet.
    pub(super) fn read(text: &str) -> Result<Self> {
        if text.len() > LONGEST_FILE {
            refuse!(Limit, "A sheet can be at most {} bytes long.", grouped(LONGEST_FILE));
        }
        let (top, assigned, questions) = fields::read(text)?;
        top.allow_only(&["title", "intro", "stage", "question"])?;
        assigned.allow_only(&["verdicts", "hints", "solutions"])?;
        let title = top.required("title")?;
        if !(1..=MOST_QUESTIONS).contains(&questions.len()) {
            return Err(top.fault(
                "",
                format!(
                    "a sheet needs from 1 to {MOST_QUESTIONS} parts that start with [[question]]."
                ),
            ));
        }
        let questions = questions
            .into_iter()
            .enumerate()
            .map(|(index, fields)| Question::read(index, fields))
            .collect::<Result<Rc<[_]>>>()?;
        if let Some(repeated) = questions.iter().duplicates_by(|question| &question.id).next() {
            return Err(repeated
                .fields
                .fault("id", format!("the id {} is used twice.", repeated.id)));
        }
        Ok(Self {
            title,
            intro: top.text("intro")?,
            stage: top.choice("stage", &Stage::NAMES)?.unwrap_or(Stage::Binary),
            assigned: Help {
                verdicts: assigned.flag("verdicts")?,
                hints: assigned.flag("hints")?,
                solutions: assigned.flag("solutions")?,
            },
            questions,
            tables: Rc::new([top, assigned]),
        })
    }

    /// The sheet's title.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// The questions' ids, in order.
    pub fn ids(&self) -> impl Iterator<Item = &str> {
        self.questions.iter().map(|question| question.id.as_str())
    }

    /// One student's variant, or the self-study version.
    pub fn paper(&self, student: Option<&Student>) -> Result<Paper> {
        Paper::new(self, student, Generator::Current, |_| None)
    }

    /// Checks that each question on who wins gives both outcomes, if it has ranges.
    pub fn check_balance(&self) -> Result<()> {
        for question in self.questions.iter() {
            if let Varied::Position(positions) = &question.source.varied
                && let Some(is_n) = positions.only_outcome()
            {
                let winner = if is_n { "first" } else { "second" };
                return Err(question.fields.fault("position", format!("the {winner} player wins every position that was found in these ranges, so N and P cannot come equally often: change the ranges, or write one position without any.")));
            }
        }
        Ok(())
    }

    /// The sheet as TOML, without comments and without what `help` withholds.
    pub(super) fn written(&self, help: Help) -> String {
        let withheld =
            [("hints", help.hints), ("proof", help.solutions), ("checklist", help.solutions)];
        let hidden = withheld.iter().filter(|(_, given)| !given).map(|(key, _)| *key).collect_vec();
        let questions = self
            .questions
            .iter()
            .map(|question| format!("[[question]]\n{}", question.fields.written(&hidden)));
        format!(
            "{}[assigned]\n{}{}",
            self.tables[0].written(&[]),
            self.tables[1].written(&[]),
            questions.format("")
        )
    }

    /// What the notebooks give: every help, unless they are assigned.
    pub(super) fn help(&self, is_assigned: bool) -> Help {
        if is_assigned { self.assigned } else { Help::ALL }
    }

    /// A short name for all that decides the variants and their keys. Words, points, the order of
    /// the questions and the spelling of a position do not change it.
    pub fn fingerprint(&self) -> String {
        let questions = self.questions.iter().map(Question::substance).sorted().collect_vec();
        digest(questions.iter().map(String::as_str))
    }

    /// The points of all the questions, written proofs included.
    pub fn points(&self) -> Points {
        self.questions.iter().map(|question| Points::from(question.points)).sum()
    }
}

impl Question {
    fn read(index: usize, fields: Fields) -> Result<Self> {
        fields.required("kind")?;
        let kind = fields.choice("kind", &KINDS)?.expect("the kind is there");
        fields.allow_only(&[&QUESTION_KEYS, kind.keys].concat())?;
        let id = fields.text("id")?.unwrap_or_else(|| (index + 1).to_string());
        if id.chars().count() > 30 || !id.chars().all(|c| c.is_alphanumeric() || "-_. ".contains(c))
        {
            return Err(
                fields.fault("id", "an id is up to 30 letters, digits, dashes, dots and spaces.")
            );
        }
        Ok(Self {
            source: (kind.read)(&fields)?,
            text: fields.text("text")?,
            hints: fields.texts("hints")?,
            points: fields.number("points")?.unwrap_or(1),
            drill: fields.flag("drill")?,
            id,
            fields,
        })
    }

    fn substance(&self) -> String {
        let wording = ["id", "text", "hints", "points", "drill", "proof", "checklist"];
        let keys = self.fields.values.keys().filter(|key| !wording.contains(&key.as_str()));
        let mut settings = keys.map(|key| {
            let typed = self.fields.text(key).ok().flatten().unwrap_or_default();
            let Ok(template) = Template::read(&typed) else { return typed };
            let (lows, highs): (Vec<_>, Vec<_>) = template.ranges.iter().copied().unzip();
            let ends = [lows, highs].map(|numbers| {
                let text = template.filled(&numbers);
                match (key == "position").then(|| read_position(&text)) {
                    Some(Ok(position)) => position.to_string(),
                    _ => text
                        .to_lowercase()
                        .split([' ', '_', '-', ','])
                        .filter(|word| !word.is_empty())
                        .join(" "),
                }
            });
            format!("{key} {ends:?} {:?}", template.ranges)
        });
        format!("{}\n{}", self.id, settings.join("\n"))
    }

    /// The numbers that `key` draws, as text. Renaming the sheet changes no variant.
    pub fn draw(&self, generator: Generator, key: &str) -> Result<String> {
        let dice = &mut Dice::seeded(&[&self.id, key]);
        match &self.source.varied {
            Varied::Nothing => Ok(String::new()),
            Varied::Numbers(template) => Ok(template.draw(dice)),
            Varied::Position(positions) => positions
                .draw(generator, dice)
                .map_err(|error| self.fields.refusal("position", error)),
        }
    }
}
