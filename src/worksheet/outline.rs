//! A sheet as it is written. Nothing here solves a game or runs a rule, so this is all that marking
//! makes of the sheet in a student's ticket.

use itertools::Itertools;
use unicode_ident::is_xid_continue;

use super::fields::{self, Fields};
use super::kinds::Stage;
use super::template::{Template, digest};
use crate::error::{Result, refuse};
use crate::notation::read_position;
use crate::order::InOrder;
use crate::words::{grouped, listed};

const LONGEST_FILE: usize = 1_000_000;
const MOST_QUESTIONS: usize = 500;
/// These change no question, so a teacher can correct them after assigning.
const WORDING: [&str; 10] =
    ["id", "text", "prompt", "hints", "points", "drill", "proof", "checklist", "answer", "why"];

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

    pub fn needs_keys(self) -> bool {
        self.verdicts || self.solutions
    }
}

pub(super) struct Outline {
    pub title: String,
    pub intro: Option<String>,
    pub formulas: bool,
    pub stage: Stage,
    pub assigned: Help,
    pub questions: Vec<Entry>,
    pub tables: fields::Tables,
}

/// What every question has, whatever its kind.
pub(super) struct Entry {
    pub id: String,
    pub text: Option<String>,
}

impl Outline {
    pub fn read(text: &str) -> Result<Self> {
        if text.len() > LONGEST_FILE {
            refuse!(Limit, "A sheet can be at most {} bytes long.", grouped(LONGEST_FILE));
        }
        Self::of(fields::read(text)?)
    }

    pub fn of(tables: fields::Tables) -> Result<Self> {
        let fields::Tables { top, assigned, questions, .. } = &tables;
        top.allow_only(&["title", "intro", "stage", "formulas", "games", "question"])?;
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
        let entries: Vec<_> = questions.iter().enumerate().map(Entry::read).try_collect()?;
        let mut repeated = entries.iter().zip(questions).duplicates_by(|(entry, _)| &entry.id);
        if let Some((entry, fields)) = repeated.next() {
            return Err(fields.fault("id", format!("the id {} is used twice.", entry.id)));
        }
        Ok(Self {
            title,
            intro: top.text("intro")?,
            formulas: top.flag("formulas")?,
            stage: top.choice("stage", &Stage::NAMES)?.unwrap_or(Stage::Binary),
            assigned: Help {
                verdicts: assigned.flag("verdicts")?,
                hints: assigned.flag("hints")?,
                solutions: assigned.flag("solutions")?,
            },
            questions: entries,
            tables,
        })
    }

    /// What the notebooks give: every help, unless they are assigned.
    pub fn help(&self, is_assigned: bool) -> Help {
        if is_assigned { self.assigned } else { Help::ALL }
    }

    /// The sheet as TOML, without comments and without what `help` withholds.
    pub fn written(&self, help: Help) -> String {
        let withheld = [
            ("hints", help.hints),
            ("proof", help.solutions),
            ("checklist", help.solutions),
            ("why", help.solutions),
            ("answer", help.needs_keys()),
        ];
        let hidden = withheld.iter().filter(|(_, given)| !given).map(|(key, _)| *key).collect_vec();
        let fields::Tables { top, assigned, games, questions } = &self.tables;
        let games =
            games.iter().map(|(name, game)| format!("[games.\"{name}\"]\n{}", game.written(&[])));
        let questions =
            questions.iter().map(|fields| format!("[[question]]\n{}", fields.written(&hidden)));
        let (top, assigned) = (top.written(&[]), assigned.written(&[]));
        format!("{top}[assigned]\n{assigned}{}", games.chain(questions).format(""))
    }

    pub fn fingerprint(&self) -> String {
        let questions = self.questions.iter().zip(&self.tables.questions);
        let questions = questions.map(|(entry, fields)| self.substance(entry, fields));
        let games = self.tables.games.iter().map(|(name, game)| {
            format!("[{name}] {}", unspaced(&game.text("rules").ok().flatten().unwrap_or_default()))
        });
        digest(questions.chain(games).in_order().collect_vec().iter().map(String::as_str))
    }

    fn substance(&self, entry: &Entry, fields: &Fields) -> String {
        let keys = fields.values.keys().filter(|key| !WORDING.contains(&key.as_str()));
        let settings = keys.map(|key| {
            let typed = fields.text(key).ok().flatten().unwrap_or_default();
            match key.as_str() {
                "choices" => format!("{key} {}", unspaced(&fields.values[key].to_string())),
                "claim" if is_cell(&typed) => format!("{key} {}", unspaced(&typed)),
                _ => normal_form(key, typed),
            }
        });
        // The stage decides what a period is the period of.
        let is_period = fields.choice("kind", &[("period", ())]).is_ok_and(|kind| kind.is_some());
        let stage = (is_period && self.stage == Stage::Outcomes).then(|| "outcomes".into());
        format!("{}\n{}", entry.id, settings.chain(stage).join("\n"))
    }

    /// All the teacher's words that say what is asked.
    pub fn wording(&self) -> Vec<(&str, Option<String>)> {
        let words = |fields: &Fields, key| fields.text(key).ok().flatten();
        let questions =
            self.questions.iter().zip(&self.tables.questions).flat_map(|(entry, own)| {
                ["text", "prompt"].map(|key| (entry.id.as_str(), words(own, key)))
            });
        let games = self.tables.games.iter().map(|(name, game)| (&**name, words(game, "text")));
        questions.chain(games).chain([("", self.intro.clone())]).in_order().collect()
    }
}

impl Entry {
    fn read((index, fields): (usize, &Fields)) -> Result<Self> {
        let id = fields.text("id")?.unwrap_or_else(|| (index + 1).to_string());
        // A word may hold marks that are no letters, such as an accent that is saved on its own.
        let fits = |c: char| c.is_alphanumeric() || is_xid_continue(c) || "-. ".contains(c);
        if id.chars().count() > 30 || !id.chars().all(fits) {
            return Err(
                fields.fault("id", "an id is up to 30 letters, digits, dashes, dots and spaces.")
            );
        }
        Ok(Self { id, text: fields.text("text")? })
    }
}

/// Whether a claim is the teacher's own, and not the name of one.
pub(super) fn is_cell(claim: &str) -> bool {
    claim.contains('(')
}

fn unspaced(text: &str) -> String {
    text.split_whitespace().collect()
}

/// A setting, the same for all its spellings.
fn normal_form(key: &str, typed: String) -> String {
    let Ok(template) = Template::read(&typed) else { return typed };
    let (lows, highs): (Vec<_>, Vec<_>) = template.ranges.iter().copied().unzip();
    let ends = [lows, highs].map(|numbers| {
        let text = template.filled(&numbers);
        match (key == "position").then(|| read_position(&text)) {
            Some(Ok(position)) => position.to_string(),
            _ => {
                text.to_lowercase().split([' ', '_', '-', ',']).filter(|w| !w.is_empty()).join(" ")
            }
        }
    });
    format!("{key} {ends:?} {:?}", template.ranges)
}
