//! A saved notebook, and how it differs from the one that was assigned.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::calls::{Piece, pieces};
use super::ticket::{Ticket, line_digest, take_tickets};
use super::{Edition, Paper, Sheet, Student};
use crate::error::{Result, refuse};

/// A picture in a notebook, or beside it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    /// Such as `image/png`.
    pub media_type: String,
    /// The picture's file, in Base64.
    pub base64: String,
}

/// Text and pictures: a saved cell, or what a student added to one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Writing {
    /// The text, as it was typed.
    pub text: String,
    /// The pictures that go with it.
    pub pictures: Vec<Picture>,
}

impl From<String> for Writing {
    fn from(text: String) -> Self {
        Self { text, pictures: Vec::new() }
    }
}

/// The answers in a saved notebook, and all else that it holds.
pub struct Submission {
    pub(super) ticket: Ticket,
    /// Whether it also holds a ticket that is damaged, or that differs from this one.
    pub(super) has_damaged_ticket: bool,
    pub(super) has_other_ticket: bool,
    cells: Vec<(Vec<Piece>, Vec<Picture>)>,
    enclosures: Vec<Writing>,
}

/// What a student did at one question.
#[derive(Default)]
pub(super) struct Work {
    pub has_cell: bool,
    /// The different things that were typed in the gap, in the notebook's order.
    pub typed: Vec<String>,
    pub added: Vec<Writing>,
}

/// All that sets a submission apart from the notebook that was assigned.
#[derive(Default)]
pub(super) struct Differences {
    /// By the id in the answer's call, which may be no question's.
    pub questions: BTreeMap<String, Work>,
    /// What stands at no question.
    pub elsewhere: Vec<Writing>,
    pub lacks_lines: bool,
}

impl Submission {
    /// Reads the sources of a notebook's cells, and the spare ticket from its metadata.
    pub fn read(sources: &[String], spare_ticket: Option<&str>) -> Result<Self> {
        Self::with_pictures(sources.iter().cloned().map(Writing::from).collect(), spare_ticket)
    }

    /// As [`read`](Self::read), for cells that may hold pictures.
    pub fn with_pictures(saved: Vec<Writing>, spare_ticket: Option<&str>) -> Result<Self> {
        let (mut cells, mut found) = (Vec::new(), Vec::new());
        for Writing { text, pictures } in saved {
            let (rest, tickets) = take_tickets(&text.replace("\r\n", "\n"));
            cells.push((pieces(&rest), pictures));
            found.extend(tickets);
        }
        found.extend(spare_ticket.map(Ticket::read));
        let (tickets, damaged): (Vec<_>, Vec<_>) = found.into_iter().partition_result();
        let Some(ticket) = tickets.iter().min_by_key(|ticket| ticket.is_broken()).cloned() else {
            return damaged
                .into_iter()
                .next()
                .map_or_else(|| refuse!(Input, "It is not a nimlab worksheet."), Err);
        };
        Ok(Self {
            has_damaged_ticket: !damaged.is_empty(),
            has_other_ticket: !tickets.iter().all_equal(),
            ticket,
            cells,
            enclosures: Vec::new(),
        })
    }

    /// Adds something that was handed in with the notebook, such as a photograph.
    pub fn enclose(&mut self, enclosure: Writing) {
        self.enclosures.push(enclosure);
    }

    /// Whose notebook it is. A self-study notebook is nobody's.
    pub fn student(&self) -> Option<&Student> {
        self.ticket.student.as_ref()
    }

    /// Its ticket.
    pub fn ticket(&self) -> String {
        self.ticket.to_string()
    }

    /// The words that its notebook was made from: its ticket's sheet, and its student's name.
    pub fn assigned_words(&self) -> String {
        let name = self.student().map(Student::to_string).unwrap_or_default();
        format!("{name}\n{}", self.ticket.sheet)
    }

    /// Whether it was made from this sheet.
    pub fn edition(&self, sheet: &Sheet) -> Edition {
        self.ticket.edition(sheet)
    }

    /// The questions of `sheet` with this notebook's numbers.
    pub fn paper(&self, sheet: &Sheet) -> Result<Paper> {
        self.ticket.paper(sheet)
    }

    /// The help that this notebook gives, in words, if `sheet` now says otherwise.
    pub fn other_help(&self, sheet: &Sheet) -> Option<String> {
        let own = self.ticket.other_sheet(sheet)?.ok()?.assigned;
        (self.student().is_some() && own != sheet.outline.assigned).then(|| own.named())
    }

    /// Any line that is not among those `assigned` is the student's. It belongs to the question
    /// whose answer is in the same cell, or else to the last one above it.
    pub(super) fn differences(&self, sheet: &Sheet, assigned: &BTreeSet<u32>) -> Differences {
        let (mut found, mut unseen) = (Differences::default(), assigned.clone());
        let mut place: Option<String> = None;
        for (pieces, pictures) in &self.cells {
            let mut ids = pieces.iter().filter_map(|piece| match piece {
                Piece::Answer { id, .. } => Some(id.clone()),
                Piece::Other(_) => None,
            });
            place = ids.next().or(place);
            let mut lines = Vec::new();
            for piece in pieces {
                match piece {
                    Piece::Answer { id, text, .. } => {
                        let work = found.questions.entry(id.clone()).or_default();
                        work.has_cell = true;
                        work.typed.extend((!text.is_empty()).then(|| text.clone()));
                        place = Some(id.clone());
                    }
                    Piece::Other(text) => {
                        for line in text.lines() {
                            let digest = line_digest(line);
                            unseen.remove(&digest);
                            if line.trim().is_empty() || !assigned.contains(&digest) {
                                lines.push((place.clone(), line));
                            } else if let Some(heading) = line.trim().strip_prefix("## ") {
                                let id = heading.split(" (").next().unwrap_or(heading);
                                let id = id.replace('\\', "");
                                let is_it = |own: &&str| own.split_whitespace().eq(id.split(' '));
                                place = sheet.ids().find(is_it).map(String::from);
                            }
                        }
                    }
                }
            }
            for (place, lines) in &lines.into_iter().chunk_by(|(place, _)| place.clone()) {
                let text = lines.map(|(_, line)| line.trim_end()).join("\n");
                found.add(place, text.trim().to_string().into());
            }
            found.add(place.clone(), Writing { text: String::new(), pictures: pictures.clone() });
        }
        for work in found.questions.values_mut() {
            work.typed = work.typed.drain(..).rev().unique().collect_vec();
            work.typed.reverse();
        }
        found.elsewhere.extend(self.enclosures.iter().cloned());
        unseen.remove(&line_digest(""));
        Differences { lacks_lines: !unseen.is_empty(), ..found }
    }
}

impl Differences {
    fn add(&mut self, place: Option<String>, writing: Writing) {
        if writing != Writing::default() {
            match place {
                Some(id) => self.questions.entry(id).or_default().added.push(writing),
                None => self.elsewhere.push(writing),
            }
        }
    }
}
