//! What a notebook carries so that it stands alone: its sheet, its numbers, and whose it is.
//!
//! A ticket is `nimlab-sheet-`, its format, a colon and then, in Base64, a JSON object. Base64 keeps
//! hints out of sight and users' text out of the code. It keeps nothing secret.
//!
//! | Entry | Formats | Holds |
//! |---|---|---|
//! | `sheet` | 1, 2 | the sheet as TOML |
//! | `questions` | 1, 2 | a fingerprint of the questions |
//! | `student` | 1, 2 | `name`, `label` and `key`, or null |
//! | `drawn` | 2 | for each id, the position or numbers that were drawn |

use std::collections::BTreeMap;
use std::fmt;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value as Json, json};

use super::template::Dice;
use super::variants::Generator;
use super::{Paper, Sheet};
use crate::error::{Result, refuse};

const FAMILY: &str = "nimlab-sheet-";
const FORMAT: u32 = 2;

/// Someone on a roster.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Student {
    /// The name, as it is shown.
    pub name: String,
    /// What tells namesakes apart: an id, an address or a number. It may be empty.
    pub label: String,
    /// What the variant is drawn from, and what identifies the student's work.
    pub key: String,
}

impl fmt::Display for Student {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.label.as_str() {
            "" => f.write_str(&self.name),
            label => write!(f, "{} ({label})", self.name),
        }
    }
}

/// How the sheet behind a notebook compares with the teacher's present one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edition {
    /// It is the same.
    Same,
    /// Only words, hints or points differ, so the answers can be marked.
    Reworded,
    /// The questions differ.
    Other,
}

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Ticket {
    pub sheet: String,
    questions: String,
    pub student: Option<Student>,
    /// Format 1 has none, and its numbers are drawn again.
    drawn: Option<BTreeMap<String, String>>,
}

fn fingerprint(sheet: &Sheet) -> String {
    format!("{:016x}", Dice::seeded(&[&sheet.substance()]).roll())
}

impl Ticket {
    pub fn of(paper: &Paper) -> String {
        let student = paper.student.as_ref().map(
            |Student { name, label, key }| json!({ "key": key, "label": label, "name": name }),
        );
        let drawn = paper.sheet.ids().zip(&paper.drawn).collect::<BTreeMap<_, _>>();
        let content = json!({ "drawn": drawn, "questions": fingerprint(&paper.sheet), "sheet": paper.sheet.written(paper.help()), "student": student });
        format!("{FAMILY}{FORMAT}:{}", STANDARD.encode(content.to_string()))
    }

    /// The first ticket in a text, if there is one.
    pub fn find(text: &str) -> Option<Result<Self>> {
        let ticket = &text[text.find(FAMILY)?..];
        Some(Self::read(ticket.split('"').next().unwrap_or(ticket)))
    }

    pub fn read(ticket: &str) -> Result<Self> {
        let (format, encoded) = ticket.split_once(':').unwrap_or_default();
        let format = format.strip_prefix(FAMILY).and_then(|number| number.parse::<u32>().ok());
        if format > Some(FORMAT) {
            refuse!(Input, "This worksheet was made by a newer nimlab: upgrade to open it.");
        }
        let decoded = || {
            let content: Json = serde_json::from_slice(&STANDARD.decode(encoded).ok()?).ok()?;
            let text = |field: &Json| field.as_str().map(String::from);
            let student = match &content["student"] {
                Json::Null => None,
                student => Some(Student {
                    name: text(&student["name"])?,
                    label: text(&student["label"])?,
                    key: text(&student["key"])?,
                }),
            };
            Some(Self {
                sheet: text(&content["sheet"])?,
                questions: text(&content["questions"])?,
                student,
                drawn: match format? {
                    1 => None,
                    _ => Some(serde_json::from_value(content["drawn"].clone()).ok()?),
                },
            })
        };
        match decoded() {
            Some(ticket) => Ok(ticket),
            None => refuse!(
                Input,
                "The worksheet's first cell has been changed: undo that, or copy the cell from a fresh copy."
            ),
        }
    }

    /// The questions of `sheet` with this ticket's numbers.
    pub fn paper(&self, sheet: &Sheet) -> Result<Paper> {
        let generator = if self.drawn.is_some() { Generator::Current } else { Generator::First };
        let held = |id: &str| self.drawn.as_ref()?.get(id).cloned();
        Paper::new(sheet, self.student.as_ref(), generator, held)
    }

    pub fn edition(&self, sheet: &Sheet) -> Edition {
        match (self.questions == fingerprint(sheet), self.sheet == sheet.written(sheet.assigned)) {
            (true, true) => Edition::Same,
            (true, false) => Edition::Reworded,
            (false, _) => Edition::Other,
        }
    }
}
