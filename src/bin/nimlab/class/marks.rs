//! The table of marks, and what nimlab remembers of the one that it last wrote.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result};
use itertools::Itertools;
use nimlab::worksheet::{Mark, Points, Sheet};
use serde_json::{Value, json};

use super::entry::Entry;
use super::table::{as_text, for_spreadsheets, under_headings, unguarded};
use crate::outbox::write;

pub const FILE: &str = "marks.csv";
const MEMORY: &str = ".nimlab-marks.json";
const FRONT: [&str; 6] = ["name", "id", "status", "total", "out of", "undecided"];
const BACK: [&str; 2] = ["file", "notes"];

fn heading(id: &str) -> String {
    let is_clear =
        id.starts_with(char::is_alphabetic) && !FRONT.contains(&id) && !BACK.contains(&id);
    if is_clear { id.into() } else { format!("Q{id}") }
}

/// A number, or why there is none.
fn cell(mark: &Mark) -> String {
    match (mark.decision.points, mark.automatic()) {
        (Some(points), _) => points.to_string(),
        (None, automatic) => automatic.map_or_else(String::from, |points| points.to_string()),
    }
}

pub fn spreadsheet(sheet: &Sheet, entries: &[Entry]) -> Result<Vec<u8>> {
    let headings = FRONT
        .map(String::from)
        .into_iter()
        .chain(sheet.ids().map(heading))
        .chain(BACK.map(String::from));
    let rows = entries.iter().map(|entry| {
        let (name, id) =
            entry.student.as_ref().map_or(("", ""), |student| (&student.name, &student.label));
        let sums = match entry.marked() {
            Some(marked) => Some([marked.points(), sheet.points(), marked.undecided()]),
            None => entry.decision.points.map(|total| [total, sheet.points(), Points::default()]),
        };
        let marks = entry.marked().into_iter().flat_map(|marked| &marked.questions).map(cell);
        let numbers = sums.iter().flatten().map(Points::to_string).chain(marks);
        let notes = entry
            .warnings()
            .chain(entry.marked().into_iter().flat_map(|marked| &marked.notes))
            .join("; ");
        [name, id, entry.status()]
            .map(as_text)
            .into_iter()
            .chain(numbers.pad_using(3 + sheet.ids().count(), |_| String::new()))
            .chain([as_text(&entry.file), as_text(&notes)])
            .collect()
    });
    for_spreadsheets([headings.collect()].into_iter().chain(rows))
}

/// The marks that were last written in a folder.
pub struct Memory(Value);

/// A number that the teacher typed over a question's cell.
pub struct Typed {
    pub reference: String,
    pub before: Option<Points>,
    pub points: Points,
    pub line: usize,
}

impl Memory {
    pub fn of(sheet: &Sheet, entries: &[Entry]) -> Self {
        let rows = entries.iter().filter_map(|entry| {
            let (marked, student) = (entry.marked()?, entry.marked()?.student()?);
            let cells = marked.questions.iter().map(|mark| (heading(&mark.id), json!([cell(mark), mark.reference])));
            let total = marked.points().to_string();
            let row = json!({ "cells": Value::from_iter(cells), "file": entry.file, "name": student.to_string(), "total": total });
            Some((student.key.clone(), row))
        });
        Self(
            json!({ "questions": sheet.fingerprint(), "students": Value::from_iter(rows), "title": sheet.title() }),
        )
    }

    pub fn open(folder: &Path) -> Option<Self> {
        let stored = serde_json::from_slice(&std::fs::read(folder.join(MEMORY)).ok()?).ok();
        stored.filter(Value::is_object).map(Self)
    }

    pub fn save(&self, folder: &Path) -> Result<()> {
        write(&folder.join(MEMORY), self.0.to_string())
    }

    /// As it is saved while the table is replaced. If the run ends there, nimlab's new numbers
    /// cannot be told from the teacher's.
    pub fn superseded(mut self) -> Self {
        self.0["superseded"] = true.into();
        self
    }

    /// The title of the sheet that was marked, if its questions were others.
    pub fn other_sheet(&self, now: &Self) -> Option<&str> {
        self.0["title"].as_str().filter(|_| self.0["questions"] != now.0["questions"])
    }

    fn students(&self) -> impl Iterator<Item = (&String, &Value)> {
        self.0["students"].as_object().into_iter().flatten()
    }

    pub fn has_marks(&self) -> bool {
        self.students().next().is_some()
    }

    /// Those who had marks, and now have none.
    pub fn lost(&self, now: &Self) -> Vec<&str> {
        let gone = self.students().filter(|(key, _)| now.0["students"][key].is_null());
        gone.filter_map(|(_, row)| row["name"].as_str()).collect()
    }

    pub fn changed_totals(&self, now: &Self) -> Vec<String> {
        let change = |(key, row): (&String, &Value)| {
            let (before, after) =
                (row["total"].as_str()?, now.0["students"][key]["total"].as_str()?);
            (before != after).then_some(format!("{} {before} → {after}", row["name"].as_str()?))
        };
        self.students().filter_map(change).collect()
    }

    /// The numbers in the folder's table that are not those written there.
    pub fn typed(&self, folder: &Path) -> Result<Vec<Typed>> {
        let path = folder.join(FILE);
        // What is no longer the table is set aside whole, like any other edited file.
        let table = under_headings(&super::read_bytes(&path)?, &["file", "total"]);
        let (Ok((top, rows)), Value::Null) = (table, &self.0["superseded"]) else {
            return Ok(Vec::new());
        };
        let file = top.texts().position(|heading| heading == "file").expect("it is a heading");
        let by_file: HashMap<_, _> =
            self.students().map(|(_, row)| (row["file"].as_str(), &row["cells"])).collect();
        let mut typed = Vec::new();
        for row in rows {
            let Some(cells) = by_file.get(&Some(unguarded(row.text(file)))) else { continue };
            for (heading, text) in top.texts().zip(row.texts()) {
                let (Some(written), Some(reference)) =
                    (cells[heading][0].as_str(), cells[heading][1].as_str())
                else {
                    continue;
                };
                if !text.contains(|c: char| c.is_ascii_digit()) {
                    continue;
                }
                let (before, line) = (written.parse().ok(), row.line);
                let points =
                    text.parse().with_context(|| format!("{}, line {line}", path.display()))?;
                if before != Some(points) {
                    typed.push(Typed { reference: reference.into(), before, points, line });
                }
            }
        }
        Ok(typed)
    }
}
