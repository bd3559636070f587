//! `review.csv`, where the teacher types points and comments. Each row carries a reference to the
//! student and the very work, so it can be sorted freely, and never applies to a changed answer.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use anyhow::{Context, Result, bail};
use itertools::Itertools;
use nimlab::worksheet::{Decision, Mark, Points, Sheet};

use super::entry::{Entry, Standing};
use super::marks::{self, Typed};
use super::table::{as_text, for_spreadsheets, under_headings, unguarded};
use crate::payload::digest;

pub const FILE: &str = "review.csv";
const HEADINGS: [&str; 10] = [
    "to do",
    "name",
    "id",
    "question",
    "answer",
    "nimlab",
    "out of",
    "points",
    "comment",
    "reference",
];
const LONGEST_EXCERPT: usize = 200;

/// A row in which the teacher has typed.
#[derive(Default)]
struct Filled {
    decision: Decision,
    /// Where the points were typed.
    origin: String,
    /// The columns from `name` to `out of`.
    about: Vec<String>,
}

#[derive(Default)]
pub struct Review {
    filled: BTreeMap<String, Filled>,
    applied: HashSet<String>,
}

/// The letter keeps a spreadsheet from taking it for a number.
fn reference(digest: &str) -> String {
    format!("r{digest}")
}

fn total_reference(entry: &Entry) -> Option<String> {
    let student = entry.marked().map_or(entry.student.as_ref(), |marked| marked.student())?;
    let work =
        entry.marked().into_iter().flat_map(|marked| &marked.questions).map(|mark| &mark.reference);
    Some(reference(&digest(work.sorted().chain([&student.key]).map(String::as_bytes))))
}

impl Review {
    pub fn read(folder: &Path) -> Result<Self> {
        let path = folder.join(FILE);
        let changed = |path: &Path| path.metadata().and_then(|file| file.modified()).ok();
        if let Some(other) = ["xlsx", "ods"]
            .map(|ending| path.with_extension(ending))
            .iter()
            .find(|other| changed(other) > changed(&path))
        {
            bail!(
                "{} is newer than {FILE}, which is the one that counts: save it under that name as CSV UTF-8, or remove it.",
                other.display()
            );
        }
        if !path.exists() {
            return Ok(Self::default());
        }
        Self::parse(&std::fs::read(&path)?).with_context(|| path.display().to_string())
    }

    fn parse(bytes: &[u8]) -> Result<Self> {
        let (top, rows) = under_headings(bytes, &HEADINGS[7..])?;
        let columns = HEADINGS.map(|heading| top.texts().position(|own| own == heading));
        let mut review = Self::default();
        for row in rows {
            let fields = columns
                .map(|column| column.map_or("", |column| unguarded(row.text(column)).trim()));
            let ([_, about @ .., most, points, comment, reference], line) = (fields, row.line);
            if points.is_empty() && comment.is_empty() {
                continue;
            }
            if reference.is_empty() {
                bail!("Line {line} has no reference: type into a row that nimlab wrote.");
            }
            let points = points
                .split_once('/')
                .filter(|(_, out_of)| out_of.trim() == most)
                .map_or(points, |(points, _)| points);
            let points = (!points.is_empty())
                .then(|| points.parse())
                .transpose()
                .with_context(|| format!("Line {line}"))?;
            let filled = Filled {
                decision: Decision { points, comment: comment.into() },
                origin: format!("Line {line} of {FILE}"),
                about: about.into_iter().chain([most]).map(as_text).collect(),
            };
            let decision = filled.decision.clone();
            if let Some(earlier) = review
                .filled
                .insert(reference.into(), filled)
                .filter(|earlier| earlier.decision != decision)
            {
                bail!(
                    "{} and line {line} are about the same answer, and differ: remove one.",
                    earlier.origin
                );
            }
        }
        Ok(review)
    }

    /// Takes in a number that was typed into the table of marks instead.
    pub fn adopt(
        &mut self,
        Typed { reference: digest, before, points, line }: Typed,
    ) -> Result<()> {
        let filled = self.filled.entry(reference(&digest)).or_default();
        let origin = format!("line {line} of {}", marks::FILE);
        if let Some(other) =
            filled.decision.points.filter(|&own| own != points && Some(own) != before)
        {
            bail!(
                "{} gives {other}, and {origin} gives {points} for the same answer: make them agree.",
                filled.origin
            );
        }
        (filled.decision.points, filled.origin) = (Some(points), origin.replacen('l', "L", 1));
        Ok(())
    }

    pub fn apply(&mut self, entries: &mut [Entry]) -> Result<()> {
        for entry in entries {
            if let Some((decision, _)) = total_reference(entry).and_then(|own| self.take(own)) {
                entry.decision = decision;
            }
            let Standing::Marked(marked) = &mut entry.standing else { continue };
            marked.decision = entry.decision.clone();
            for mark in &mut marked.questions {
                let Some((decision, origin)) = self.take(reference(&mark.reference)) else {
                    continue;
                };
                if let Some(points) = decision.points.filter(|&points| points > mark.worth.into()) {
                    bail!(
                        "{origin} gives {points} for {}, which is worth {}. A bonus goes into the student's total.",
                        mark.id,
                        mark.worth
                    );
                }
                mark.decision = decision;
            }
        }
        Ok(())
    }

    fn take(&mut self, reference: String) -> Option<(Decision, String)> {
        let filled = self.filled.get(&reference)?;
        self.applied.insert(reference);
        Some((filled.decision.clone(), filled.origin.clone()))
    }

    fn left_over(&self) -> impl Iterator<Item = (&String, &Filled)> {
        self.filled.iter().filter(|(reference, _)| !self.applied.contains(*reference))
    }

    /// The teacher's rows that are about work which has since changed, by student and question.
    pub fn not_counted(&self) -> Vec<String> {
        let named = |(_, filled): (_, &Filled)| match filled.about.as_slice() {
            [name, _, question, ..] => format!("{name}, {question}"),
            _ => filled.origin.clone(),
        };
        self.left_over().map(named).collect()
    }

    /// What needs points comes first, question by question, and then what is worth a look.
    pub fn written(&self, sheet: &Sheet, entries: &[Entry]) -> Result<Vec<u8>> {
        let mut rows = Vec::new();
        for (entry, total) in
            entries.iter().filter_map(|entry| Some((entry, total_reference(entry)?)))
        {
            let student = entry
                .student
                .iter()
                .flat_map(|own| [as_text(&own.name), as_text(&own.label)])
                .collect_vec();
            let mut add =
                |need: Need, place: usize, about: [String; 4], decision: &Decision, reference| {
                    let to_do = match need {
                        Need::Nothing => "",
                        _ if decision.points.is_some() => "done",
                        Need::Points => "give points",
                        Need::Look => "look",
                    };
                    let place = if need == Need::Nothing { 0 } else { place };
                    rows.push((
                        (need, place),
                        row(to_do, student.iter().cloned().chain(about), decision, reference),
                    ));
                };
            let marks = entry.marked().map_or(&[][..], |marked| &marked.questions);
            for (place, mark) in marks.iter().enumerate() {
                let need = match mark.automatic() {
                    Err(_) if entry.decision.points.is_none() => Need::Points,
                    _ if mark.has_more() => Need::Look,
                    _ => Need::Nothing,
                };
                let automatic =
                    mark.automatic().map_or_else(String::from, |points| points.to_string());
                let about =
                    [as_text(&mark.id), as_text(&excerpt(mark)), automatic, mark.worth.to_string()];
                add(need, place, about, &mark.decision, reference(&mark.reference));
            }
            let need = match entry.marked() {
                Some(marked) if !marked.doubts.is_empty() => Need::Points,
                Some(_) if entry.notes.is_empty() => Need::Nothing,
                _ => Need::Look,
            };
            let sum = entry
                .marked()
                .map(|_| marks.iter().filter_map(Mark::points).sum::<Points>().to_string());
            let about = [
                "(total)".into(),
                as_text(&entry.warnings().join("; ")),
                sum.unwrap_or(entry.status().into()),
                sheet.points().to_string(),
            ];
            add(need, marks.len(), about, &entry.decision, total);
        }
        rows.sort_by_key(|(order, _)| *order);
        let left_over = self.left_over().map(|(reference, Filled { decision, about, .. })| {
            let about = about.iter().cloned().pad_using(6, |_| String::new());
            row("not counted: the work has changed", about, decision, reference.clone())
        });
        let rows = rows.into_iter().map(|(_, row)| row).chain(left_over);
        for_spreadsheets([HEADINGS.map(String::from).into()].into_iter().chain(rows))
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Need {
    Points,
    Look,
    Nothing,
}

fn row(
    to_do: &str,
    about: impl Iterator<Item = String>,
    decision: &Decision,
    reference: String,
) -> Vec<String> {
    let typed = [decision.points.iter().join(""), as_text(&decision.comment), as_text(&reference)];
    [to_do.into()].into_iter().chain(about).chain(typed).collect()
}

fn excerpt(mark: &Mark) -> String {
    let work = mark.work();
    let mut words = work.iter().flat_map(|writing| {
        writing.text.split_whitespace().chain(writing.pictures.iter().map(|_| "[picture]"))
    });
    let mut text = words.join(" ");
    if let Some((end, _)) = text.char_indices().nth(LONGEST_EXCERPT) {
        text.replace_range(end.., "…");
    }
    text
}
