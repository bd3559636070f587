//! Rows of fields, as a spreadsheet saves them, and as it will open them again.

use anyhow::{Result, bail};
use itertools::Itertools;

use super::workbook::{self, Kind};

/// However few cells a row has, it takes the memory of so many.
const NARROWEST: usize = 10;

#[derive(Clone, Default)]
pub struct Field {
    pub text: String,
    /// Whether a workbook holds it as a number.
    pub is_number: bool,
}

#[derive(Clone)]
pub struct Row {
    /// Where it starts in the file, from 1.
    pub line: usize,
    pub fields: Vec<Field>,
}

#[derive(Clone)]
pub enum Format {
    Text { separator: u8, has_mark: bool, has_crlf: bool },
    Workbook { kind: Kind, tab: String },
}

#[derive(Clone)]
pub struct Table {
    pub rows: Vec<Row>,
    pub format: Format,
    /// The first line with a quotation mark that swallows what follows it.
    stray_quote: Option<usize>,
}

impl Row {
    pub fn text(&self, column: usize) -> &str {
        self.fields.get(column).map_or("", |field| &field.text)
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.fields.iter().map(|field| field.text.as_str())
    }
}

impl Table {
    /// The ways to read a file: each tab of a workbook, or text with each usual separator. The tab
    /// character comes last, since it cuts no name in two.
    pub fn readings(bytes: &[u8], most_cells: usize) -> Result<Vec<Self>> {
        if let Some((kind, tabs)) = workbook::read(bytes, most_cells)? {
            let table = |(tab, rows)| Self {
                rows,
                format: Format::Workbook { kind, tab },
                stray_quote: None,
            };
            return Ok(tabs.into_iter().map(table).collect());
        }
        let text = super::decoded(bytes, "save as CSV UTF-8")?;
        let has_mark = encoding_rs::Encoding::for_bom(bytes).is_some();
        let (has_crlf, text) =
            (text.contains("\r\n"), text.replace("\r\n", "\n").replace('\r', "\n"));
        // A spreadsheet saves every row that has a style, which can be a million empty ones.
        let filled = text.trim_end_matches([',', ';', '|', '\t', ' ', '\n']).len();
        let text = &text[..text[filled..].find('\n').map_or(text.len(), |end| filled + end + 1)];
        let reading = |separator| {
            let (rows, stray_quote) = cut(text, separator, most_cells)?;
            Ok(Self { rows, format: Format::Text { separator, has_mark, has_crlf }, stray_quote })
        };
        [b',', b';', b'|', b'\t'].into_iter().map(reading).collect()
    }

    pub fn check_quotes(&self) -> Result<()> {
        match self.stray_quote {
            Some(line) => {
                bail!("Line {line} opens a quotation mark that is not closed where its field ends.")
            }
            None => Ok(()),
        }
    }

    /// The file, with all its rows equally long, as importers demand.
    pub fn written(&self) -> Result<Vec<u8>> {
        let (separator, has_mark, has_crlf) = match self.format {
            Format::Workbook { kind, ref tab } => return workbook::written(kind, tab, &self.rows),
            Format::Text { separator, has_mark, has_crlf } => (separator, has_mark, has_crlf),
        };
        let mut writer = csv::WriterBuilder::new()
            .delimiter(separator)
            .terminator(if has_crlf { csv::Terminator::CRLF } else { csv::Terminator::Any(b'\n') })
            .from_writer(if has_mark { "\u{feff}".into() } else { Vec::new() });
        let width = self.rows.iter().map(|row| row.fields.len()).max().unwrap_or(0);
        for row in &self.rows {
            writer.write_record(row.texts().pad_using(width, |_| ""))?;
        }
        Ok(writer.into_inner()?)
    }
}

/// Refuses a table whose rows, made equally long, would fill the memory.
pub fn check_extent(rows: usize, columns: usize, most_cells: usize) -> Result<()> {
    if rows.saturating_mul(columns.max(NARROWEST)) > most_cells {
        bail!(
            "It is too large, since it reaches row {rows} and column {columns}: delete what lies below or beside the class."
        );
    }
    Ok(())
}

fn cut(text: &str, separator: u8, most_cells: usize) -> Result<(Vec<Row>, Option<usize>)> {
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator)
        .from_reader(text.as_bytes());
    let (mut rows, mut stray_quote, mut record) = (Vec::new(), None, csv::StringRecord::new());
    let (mut start, mut lines_before, mut width) = (0, 0, 0);
    while reader.read_record(&mut record).unwrap_or(false) {
        width = record.len().max(width);
        check_extent(rows.len() + 1, width, most_cells)?;
        let end = reader.position().byte() as usize;
        let typed = &text[start..end];
        let line = 1 + lines_before + typed.len() - typed.trim_start_matches('\n').len();
        // A CSV reader forgives a field that is not quoted from end to end.
        let is_swallowed = |field: &str| {
            let is_quoted =
                |field: &str| typed.contains(&format!("\"{}\"", field.replace('"', "\"\"")));
            field.contains(['\n', separator.into()])
                && !is_quoted(field)
                && !is_quoted(field.trim_end())
        };
        stray_quote = stray_quote.or(record.iter().any(is_swallowed).then_some(line));
        let fields = record.iter().map(|text| Field { text: text.into(), is_number: false });
        rows.push(Row { line, fields: fields.collect() });
        (start, lines_before) = (end, lines_before + typed.matches('\n').count());
    }
    Ok((rows, stray_quote))
}

pub fn starts_as_formula(text: &str) -> bool {
    text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
}

/// Text that a spreadsheet would run as a formula, or change into a date or a shorter number,
/// gets an apostrophe in front.
pub fn as_text(text: &str) -> String {
    let plain_number =
        text.len() <= 11 && text.parse::<u64>().is_ok_and(|number| number.to_string() == text);
    let numeric = text.starts_with(|c: char| c.is_ascii_digit())
        && text.chars().all(|c| !c.is_alphabetic() || c.eq_ignore_ascii_case(&'e'));
    let at_risk =
        starts_as_formula(text) || text.trim_start() != text || (numeric && !plain_number);
    if at_risk { format!("'{text}") } else { text.into() }
}

/// Undoes [`as_text`].
pub fn unguarded(field: &str) -> &str {
    field.strip_prefix('\'').filter(|text| as_text(text) == field).unwrap_or(field)
}

/// CSV with a byte-order mark, without which Excel garbles names.
pub fn for_spreadsheets(rows: impl IntoIterator<Item = Vec<String>>) -> Result<Vec<u8>> {
    let mut writer = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .quote_style(csv::QuoteStyle::NonNumeric)
        .from_writer("\u{feff}".as_bytes().to_vec());
    rows.into_iter().try_for_each(|row| writer.write_record(row))?;
    Ok(writer.into_inner()?)
}

/// The row that has all these headings and the rows below it, however a spreadsheet saved them.
pub fn under_headings(bytes: &[u8], headings: &[&str]) -> Result<(Row, Vec<Row>)> {
    for mut table in Table::readings(bytes, usize::MAX)? {
        let has_all = |row: &Row| headings.iter().all(|heading| row.texts().contains(heading));
        if let Some(top) = table.rows.iter().position(has_all) {
            table.check_quotes()?;
            let below = table.rows.split_off(top + 1);
            return Ok((table.rows.swap_remove(top), below));
        }
    }
    bail!("It needs its headings, among them {}.", headings.join(", "))
}
