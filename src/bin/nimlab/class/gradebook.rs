//! A copy of the roster with the totals in it, for the course platform to import.

use anyhow::{Result, bail};
use itertools::Itertools;
use nimlab::worksheet::{Points, Sheet};

use super::counted;
use super::headings::{self, squeezed};
use super::roster::Roster;
use super::table::{Field, Format, Table, starts_as_formula};
use super::workbook::Kind;

/// Pairs of headings that mean "the mark" and "the most", in Moodle's grading worksheet and in
/// GitHub Classroom's grades.
const OWN_COLUMNS: [[&str; 2]; 2] =
    [["grade", "maximumgrade"], ["pointsawarded", "pointsavailable"]];

pub struct Gradebook {
    pub name: &'static str,
    pub content: Vec<u8>,
    pub remarks: Vec<String>,
}

/// Canvas heads a column `Title (123)`, and Moodle `Assignment: Title (Real)`.
fn is_headed(heading: &str, title: &str) -> bool {
    let bare = heading.rsplit_once(" (").filter(|(_, tag)| {
        tag.strip_suffix(')').is_some_and(|tag| tag == "Real" || tag.parse::<u64>().is_ok())
    });
    let unprefixed = bare.and_then(|(bare, _)| Some(bare.split_once(": ")?.1));
    let mut forms = [Some(heading), bare.map(|(bare, _)| bare), unprefixed].into_iter().flatten();
    !squeezed(title).is_empty() && forms.any(|form| squeezed(form) == squeezed(title))
}

/// `totals` has an entry for each member of the roster.
pub fn gradebook(
    roster: &Roster,
    sheet: &Sheet,
    asked: Option<&str>,
    totals: &[Option<Points>],
) -> Result<Gradebook> {
    let (headings, mut table) = (&roster.headings, roster.table.clone());
    let headed = |wanted: &str| headings.iter().position(|own| squeezed(own) == wanted);
    let own = OWN_COLUMNS.into_iter().find_map(|[mark, most]| headed(mark).zip(headed(most)));
    let title = asked.unwrap_or(sheet.title());
    let existing = asked
        .and_then(|asked| headings::column(headings, asked))
        .or_else(|| headings.iter().positions(|own| is_headed(own, title)).exactly_one().ok())
        .or(own.map(|(mark, _)| mark).filter(|_| asked.is_none()));
    let column = existing.unwrap_or(headings.len());
    if roster.columns.names.iter().chain(&roster.columns.ids).contains(&column) {
        bail!(
            "The column “{}” holds names or ids: choose another with --grade-column.",
            headings[column]
        );
    }
    for row in &mut table.rows {
        row.fields.resize(row.fields.len().max(column + 1), Field::default());
    }
    let has_decimal_comma = matches!(table.format, Format::Text { separator: b';', .. });
    let number = |points: Points| Field {
        text: points.to_string().replace('.', if has_decimal_comma { "," } else { "." }),
        is_number: true,
    };
    // Canvas and Google Classroom give each column's maximum in a row above the students.
    let maxima = (roster.top + 1..roster.members[0].row).find(|&row| {
        ["pointspossible", "points"].contains(&squeezed(table.rows[row].text(0)).as_str())
    });
    let mut remarks = Vec::new();
    if existing.is_none() {
        table.rows[roster.top].fields[column].text = title.into();
        maxima.into_iter().for_each(|row| table.rows[row].fields[column] = number(sheet.points()));
    }
    let heading = table.rows[roster.top].text(column).to_string();
    let beside =
        own.filter(|&(mark, _)| mark == column).map(|(_, most)| (roster.members[0].row, most));
    let most = beside.or(maxima.map(|row| (row, column)));
    let most = most.and_then(|(row, column)| table.rows[row].text(column).parse::<Points>().ok());
    if let Some(most) = most.filter(|&most| most != sheet.points()) {
        remarks.push(format!("The platform has “{heading}” out of {most}, and these totals are out of {}: make them agree before you import.", sheet.points()));
    }
    // In a new column, Moodle's gradebook takes only a dash for "no grade".
    let none = if headed("lastdownloadedfromthiscourse").is_some() { "-" } else { "" };
    let mut replaced = 0;
    for (member, total) in roster.members.iter().zip(totals) {
        let field = &mut table.rows[member.row].fields[column];
        let is_empty = ["", "-"].contains(&field.text.trim());
        match *total {
            Some(total) => {
                replaced += usize::from(!is_empty && field.text.parse() != Ok(total));
                *field = number(total);
            }
            None if field.text.is_empty() => field.text = none.into(),
            None => {}
        }
    }
    if replaced > 0 {
        remarks.push(format!(
            "Importing it will change {} that the roster has in that column.",
            counted(replaced, "mark")
        ));
    }
    let name = match table.format {
        Format::Workbook { kind: Kind::Xlsx, .. } => "gradebook.xlsx",
        Format::Workbook { kind: Kind::Ods, .. } => "gradebook.ods",
        Format::Text { ref mut separator, .. } => {
            if headings.len() == 1 {
                *separator = b',';
            }
            disarm_formulas(&mut table, &roster.columns.ids);
            "gradebook.csv"
        }
    };
    let (given, place) =
        (totals.iter().flatten().count(), if existing.is_some() { "column" } else { "new column" });
    remarks.insert(
        0,
        format!(
            "{name} has {given} of {} in its {place} “{heading}”.",
            counted(totals.len(), "total")
        ),
    );
    Ok(Gradebook { name, content: table.written()?, remarks })
}

fn disarm_formulas(table: &mut Table, ids: &[usize]) {
    for (column, Field { text, .. }) in
        table.rows.iter_mut().flat_map(|row| row.fields.iter_mut().enumerate())
    {
        // The platform must recognise an id, so one is changed only if it could call something.
        let is_harmless = match ids.contains(&column) {
            true => !text.contains(['=', '(', '|', '!']),
            false => text.trim() == "-" || text.trim().replace(',', ".").parse::<f64>().is_ok(),
        };
        if starts_as_formula(text) && !is_harmless {
            text.insert(0, '\'');
        }
    }
}
