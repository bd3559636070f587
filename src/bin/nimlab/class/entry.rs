//! One row of the marks.

use std::fmt;

use itertools::Itertools;
use nimlab::worksheet::{Decision, Marked, Points, Student};

use super::printable;

/// A student, or a file that is nobody's.
pub struct Entry {
    pub student: Option<Student>,
    pub file: String,
    pub standing: Standing,
    /// For the teacher alone, since they may name other students.
    pub notes: Vec<String>,
    /// The teacher's total and comment.
    pub decision: Decision,
}

pub enum Standing {
    Marked(Box<Marked>),
    OtherSheet,
    Damaged,
    Missing,
}

impl Entry {
    pub fn new(student: Option<Student>) -> Self {
        Self {
            student,
            file: String::new(),
            standing: Standing::Missing,
            notes: Vec::new(),
            decision: Decision::default(),
        }
    }

    pub fn marked(&self) -> Option<&Marked> {
        match &self.standing {
            Standing::Marked(marked) => Some(marked),
            _ => None,
        }
    }

    pub fn is_in_doubt(&self) -> bool {
        self.marked().is_some_and(|marked| !marked.doubts.is_empty())
            && self.decision.points.is_none()
    }

    pub fn status(&self) -> &'static str {
        match self.standing {
            Standing::Marked(_) if self.is_in_doubt() => "to check",
            Standing::Marked(_) => "marked",
            Standing::OtherSheet => "other version",
            Standing::Damaged => "damaged",
            Standing::Missing => "missing",
        }
    }

    /// The total, unless something still waits for the teacher.
    pub fn final_points(&self) -> Option<Points> {
        self.marked().map_or(self.decision.points, Marked::final_points)
    }

    /// What bears on the submission as a whole.
    pub fn warnings(&self) -> impl Iterator<Item = &String> {
        self.marked().into_iter().flat_map(|marked| &marked.doubts).chain(&self.notes)
    }

    /// A file that cannot be marked gives the entry its standing, if nothing better does.
    pub fn reject(&mut self, file: &str, standing: Standing, cause: &str) {
        self.notes.push(format!("{file} is not marked: {}", cause.trim_end_matches('.')));
        (self.file, self.standing) = (file.into(), standing);
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let who = self.student.as_ref().map_or(self.file.clone(), Student::to_string);
        let notes = self.warnings().map(|note| format!(" ({note})")).join("");
        f.write_str(&printable(&format!("{who}: {}{notes}", self.status())))
    }
}
