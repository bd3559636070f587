//! The class list, as course platforms and spreadsheets save it.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result, bail};
use itertools::Itertools;
use nimlab::worksheet::Student;
use unicode_normalization::UnicodeNormalization;

use super::headings::{Asked, Columns};
use super::table::{Format, Row, Table};
use super::{counted, printable, some_of};
use crate::outbox::say;

const MOST_STUDENTS: usize = 10_000;
const MOST_CELLS: usize = 3_000_000;
const LONGEST_FIELD: usize = 200;
/// The headings are within so many rows of the top.
const MOST_TITLE_ROWS: usize = 100;
/// Words that begin a row about the class. The first are nobody's name, even beside an id.
const TALLIES: &str = "total totals average celkem gesamt summe итого всего";
const LABELS: &str = "points possible date class mean median sum count number of student students";

pub struct Member {
    pub student: Student,
    /// The index of the row in the table.
    pub row: usize,
    /// The parts of the name, as their columns have them.
    pub names: Vec<String>,
    /// Every id, address and login in the row.
    pub ids: Vec<String>,
}

pub struct Roster {
    pub table: Table,
    /// The index of the row of headings, and those headings.
    pub top: usize,
    pub headings: Vec<String>,
    pub columns: Columns,
    pub members: Vec<Member>,
    by_key: HashMap<String, usize>,
    /// The keys that other columns give, so that a notebook is found after the roster has changed.
    by_other_key: HashMap<String, Vec<usize>>,
}

pub fn tidy(field: &str) -> String {
    let is_visible =
        |c: &char| !matches!(c, '\u{200b}' | '\u{feff}') && (c.is_whitespace() || !c.is_control());
    field.nfc().filter(is_visible).collect::<String>().split_whitespace().join(" ")
}

fn tidied(row: &Row) -> Vec<String> {
    row.texts().map(tidy).collect()
}

fn id_key(id: &str) -> String {
    format!("id {}", id.to_lowercase())
}

fn name_key(name: &str, namesake: usize) -> String {
    format!("name {} {namesake}", name.to_lowercase())
}

/// Whether a ticket's name and id are those that its key was made from.
pub fn fits_its_key(student: &Student) -> bool {
    let namesake = student.label.parse().unwrap_or(1);
    [id_key(&student.label), name_key(&student.name, namesake)].contains(&student.key)
}

pub fn has_id(student: &Student) -> bool {
    student.key.starts_with("id ")
}

/// Spreadsheets drop an id's leading zeros.
fn loosened(key: &str) -> String {
    key.strip_prefix("id ").map_or(key.into(), |id| id_key(id.trim_start_matches('0')))
}

impl Roster {
    /// Reads the file, and prints how it was read.
    pub fn read(path: &Path, asked: &Asked) -> Result<Self> {
        let bytes = super::read_bytes(path)?;
        let (roster, remarks) =
            Self::parse(&bytes, asked).with_context(|| path.display().to_string())?;
        let quoted = |columns: &[usize], word: &str| {
            columns.iter().map(|&index| format!("“{}”", roster.headings[index])).join(word)
        };
        let used = roster.members.iter().filter_map(|member| {
            let row = &roster.table.rows[member.row];
            roster.columns.ids.iter().position(|&index| !tidy(row.text(index)).is_empty())
        });
        let ids = match used.unique().sorted().map(|place| roster.columns.ids[place]).collect_vec()
        {
            used if used.is_empty() => "no ids".into(),
            used => format!("ids from {}", quoted(&used, " or else ")),
        };
        say!(
            "{}: {}, with names from {} and {ids}: {}.",
            path.display(),
            counted(roster.members.len(), "student"),
            quoted(&roster.columns.names, " + "),
            some_of(roster.members.iter().map(|member| &member.student))
        );
        remarks.iter().for_each(|remark| say!("  {}", printable(remark)));
        Ok(roster)
    }

    fn parse(bytes: &[u8], asked: &Asked) -> Result<(Self, Vec<String>)> {
        let (table, top, mut remarks) = with_headings(Table::readings(bytes, MOST_CELLS)?, asked)?;
        table.check_quotes()?;
        let headings = tidied(&table.rows[top]);
        let rows = table.rows.iter().map(tidied).enumerate().skip(top + 1);
        let rows = rows.filter(|(_, fields)| {
            *fields != headings && fields.iter().any(|field| !field.is_empty())
        });
        let mut rows = rows.collect_vec();
        for (index, fields) in &mut rows {
            if let Some(extra) = fields.iter().skip(headings.len()).find(|field| !field.is_empty())
            {
                let line = table.rows[*index].line;
                bail!(
                    "Line {line} has more fields than there are headings, from “{extra}”: put quotation marks around a name with a comma in it."
                );
            }
            fields.resize(headings.len(), String::new());
        }
        let values = |column: usize| {
            let students = rows.iter().filter(|(_, fields)| !is_about_the_class(&fields[0], false));
            students.map(|(_, fields)| fields[column].clone()).collect()
        };
        let columns = asked.columns(&headings, values)?;
        let (members, by_key, by_other_key) = Default::default();
        let mut roster = Self { table, top, headings, columns, members, by_key, by_other_key };
        let mut namesakes = HashMap::new();
        for (index, fields) in &rows {
            remarks.extend(roster.add(*index, fields, &mut namesakes)?);
        }
        if !(1..=MOST_STUDENTS).contains(&roster.members.len()) {
            let count = roster.members.len();
            bail!(
                "A roster needs from 1 to {MOST_STUDENTS} names under its heading, and this has {count}."
            );
        }
        let (with_id, without): (Vec<_>, Vec<_>) =
            roster.members.iter().partition(|member| has_id(&member.student));
        if !with_id.is_empty() && !without.is_empty() {
            remarks.push(format!(
                "Taken as students, though they have no id: {}.",
                some_of(without.iter().map(|member| &member.student))
            ));
        }
        roster.index_other_keys();
        Ok((roster, remarks))
    }

    /// Takes in a row, or says why it is no student.
    fn add(
        &mut self,
        row: usize,
        fields: &[String],
        namesakes: &mut HashMap<String, usize>,
    ) -> Result<Option<String>> {
        let (typed, columns) = (&self.table.rows[row], &self.columns);
        let filled = |columns: &[usize]| {
            columns
                .iter()
                .map(|&column| fields[column].clone())
                .filter(|field| !field.is_empty())
                .collect_vec()
        };
        let (mut names, ids) = (
            filled(&columns.names),
            filled(&columns.ids).into_iter().map(whole_number).collect_vec(),
        );
        if names.is_empty() {
            names = filled(columns.stand_in.as_slice());
        }
        let (line, first) =
            (typed.line, fields.iter().find(|field| !field.is_empty()).map_or("", String::as_str));
        // Canvas lists the account with which a teacher views the course as a student.
        let is_dummy = names.join(", ") == "Student, Test"
            || (names.join(" ") == "Test Student"
                && self.headings.iter().any(|own| own == "Section"));
        let is_nobody = ids.is_empty() && names.is_empty();
        let label = Some(names.join(" ")).filter(|name| name.contains(char::is_alphabetic));
        let label = label.as_deref().unwrap_or(first);
        if is_dummy || is_nobody || is_about_the_class(label, !ids.is_empty()) {
            return Ok(Some(format!("Line {line}, “{label}”, is not a student.")));
        }
        if let Some((surname, given)) =
            names.first().and_then(|name| name.split_once(", ")).filter(|_| columns.is_inverted)
        {
            names = vec![given.into(), surname.into()];
        }
        let name = names.join(" ");
        if !name.contains(char::is_alphanumeric) {
            bail!("Line {line} has no name.");
        }
        if columns.names.iter().any(|&column| {
            typed.text(column).contains('\n') && typed.text(column).contains([',', ';', '\t'])
        }) {
            bail!("Line {line} has a quotation mark that joins several lines into one name.");
        }
        if ids.iter().take(1).chain([&name]).any(|field| field.chars().count() > LONGEST_FIELD) {
            bail!("Line {line} has a name or id longer than {LONGEST_FIELD} characters.");
        }
        let (key, label) = match ids.first() {
            Some(id)
                if id.to_uppercase().contains("E+")
                    && id.replace(',', ".").parse::<f64>().is_ok() =>
            {
                bail!(
                    "Line {line} has the id {id}, which a spreadsheet has rounded: download the roster again."
                )
            }
            Some(id) => (id_key(id), id.clone()),
            None => {
                let number = *namesakes
                    .entry(name.to_lowercase())
                    .and_modify(|count| *count += 1)
                    .or_insert(1);
                (
                    name_key(&name, number),
                    if number > 1 { number.to_string() } else { String::new() },
                )
            }
        };
        if let Some(earlier) = self.by_key.insert(key.clone(), self.members.len()) {
            let earlier = self.table.rows[self.members[earlier].row].line;
            bail!(
                "Lines {earlier} and {line} have the same id, {label}: remove one, or give each student their own."
            );
        }
        self.members.push(Member { student: Student { name, label, key }, row, names, ids });
        Ok(None)
    }

    fn index_other_keys(&mut self) {
        let mut namesakes = HashMap::new();
        for (index, member) in self.members.iter().enumerate() {
            let names =
                member.names.iter().chain([&member.student.name]).map(|name| name.to_lowercase());
            let named = names.unique().map(|name| {
                name_key(
                    &name,
                    *namesakes.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1),
                )
            });
            for key in named.chain(member.ids.iter().map(|id| loosened(&id_key(id)))).unique() {
                self.by_other_key.entry(key).or_default().push(index);
            }
        }
    }

    /// The member to whom a ticket belongs.
    pub fn find(&self, student: &Student) -> Option<usize> {
        let other = || self.by_other_key.get(&loosened(&student.key))?.iter().exactly_one().ok();
        self.by_key.get(&student.key).or_else(other).copied()
    }
}

/// The reading with the best row of headings, that row's index, and what was passed over.
fn with_headings(readings: Vec<Table>, asked: &Asked) -> Result<(Table, usize, Vec<String>)> {
    let candidates = readings.into_iter().filter_map(|table| {
        let rows = table.rows.iter().take(MOST_TITLE_ROWS).enumerate();
        let scored =
            rows.filter_map(|(index, row)| Some((asked.likeness(&tidied(row))?, Reverse(index))));
        let (likeness, Reverse(top)) = scored.max()?;
        Some((likeness, table, top))
    });
    let mut candidates = candidates.collect_vec();
    let best =
        candidates.iter().enumerate().position_max_by_key(|(index, (likeness, table, top))| {
            match table.format {
                Format::Text { .. } => (*likeness, table.rows[*top].fields.len()),
                Format::Workbook { .. } => (*likeness, usize::MAX - index),
            }
        });
    let Some(best) = best else {
        bail!(
            "No column has the heading \"name\": put that word above the names, or give their heading with --name-column."
        );
    };
    let (_, table, top) = candidates.remove(best);
    let other_tabs =
        candidates.iter().filter_map(|(_, other, _)| match (&table.format, &other.format) {
            (Format::Workbook { tab, .. }, Format::Workbook { tab: other, .. }) => {
                Some(format!("The tab “{tab}” was read, and not “{other}”, which has names too."))
            }
            _ => None,
        });
    let remarks = other_tabs.collect();
    Ok((table, top, remarks))
}

/// Whether a row that starts with this is a footer or a platform's row of dates or points.
fn is_about_the_class(first: &str, has_id: bool) -> bool {
    let lower = first.to_lowercase();
    let words =
        lower.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).collect_vec();
    let is_among = |known: &str, word: &str| known.split(' ').contains(&word);
    let all_known = words.iter().all(|word| is_among(TALLIES, word) || is_among(LABELS, word));
    match words[..] {
        [word, ..] if is_among(TALLIES, word) => all_known || !has_id,
        [] | ["student"] => false,
        _ => !has_id && (all_known || first.contains(':') || first.starts_with('#')),
    }
}

/// Some tools save the id 1001 as 1001.0.
fn whole_number(id: String) -> String {
    id.strip_suffix(".0")
        .filter(|digits| digits.parse::<u64>().is_ok())
        .map(String::from)
        .unwrap_or(id)
}
