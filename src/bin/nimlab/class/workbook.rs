//! The values in .xlsx and .ods files.

use std::io::{Cursor, Write};

use anyhow::{Context, Result, bail};
use calamine::{Data, Ods, Reader, SheetType, SheetVisible, Xlsx};
use itertools::Itertools;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::table::{Field, Row, check_extent};

const LARGEST_UNPACKED: u128 = 200 << 20;

#[derive(Clone, Copy)]
pub enum Kind {
    Xlsx,
    Ods,
}

/// The visible tabs, by name.
type Tabs = Vec<(String, Vec<Row>)>;

/// Each with its row and column, from 0.
type Cells = Vec<(usize, usize, Field)>;

/// Nothing, if the file is no workbook.
pub fn read(bytes: &[u8], most_cells: usize) -> Result<Option<(Kind, Tabs)>> {
    if bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        bail!(
            "It is an .xls file, or has a password: save it as .xlsx or as CSV UTF-8, with none."
        );
    }
    if !bytes.starts_with(b"PK\x03\x04") {
        return Ok(None);
    }
    let opened = || {
        let archive = ZipArchive::new(Cursor::new(bytes))?;
        if archive.decompressed_size() > Some(LARGEST_UNPACKED) {
            bail!("it unpacks to more than {} MB", LARGEST_UNPACKED >> 20);
        }
        Ok(match archive.index_for_name("content.xml") {
            Some(_) => (Kind::Ods, tabs(Ods::new(Cursor::new(bytes))?, ods_cells)?),
            None => (Kind::Xlsx, tabs(Xlsx::new(Cursor::new(bytes))?, xlsx_cells)?),
        })
    };
    let (kind, tabs) = opened().context("It could not be read as .xlsx or .ods")?;
    let tab = |(name, cells): (String, _)| {
        let rows = rows(cells, most_cells).with_context(|| format!("The tab “{name}”"))?;
        Ok((name, rows))
    };
    Ok(Some((kind, tabs.into_iter().map(tab).collect::<Result<_>>()?)))
}

fn tabs<'a, Book: Reader<Cursor<&'a [u8]>>>(
    mut book: Book,
    cells: fn(&mut Book, &str) -> Result<Cells>,
) -> Result<Vec<(String, Cells)>> {
    let visible = book.sheets_metadata().iter().filter(|tab| tab.visible == SheetVisible::Visible);
    let worksheets = visible.filter(|tab| tab.typ == SheetType::WorkSheet);
    let names = worksheets.map(|tab| tab.name.clone()).collect_vec();
    names.into_iter().map(|name| cells(&mut book, &name).map(|cells| (name, cells))).collect()
}

/// One by one, since a stray cell in a far corner makes the whole range huge.
fn xlsx_cells(book: &mut Xlsx<Cursor<&[u8]>>, tab: &str) -> Result<Cells> {
    let (mut reader, mut cells) = (book.worksheet_cells_reader(tab)?, Vec::new());
    while let Some(cell) = reader.next_cell()? {
        let ((row, column), data) = (cell.get_position(), Data::from(cell.get_value().clone()));
        cells.extend((data != Data::Empty).then(|| (row as usize, column as usize, field(&data))));
    }
    Ok(cells)
}

fn ods_cells(book: &mut Ods<Cursor<&[u8]>>, tab: &str) -> Result<Cells> {
    let range = book.worksheet_range(tab)?;
    let (top, left) = range.start().unwrap_or_default();
    let cell = |(row, column, data)| (top as usize + row, left as usize + column, field(data));
    Ok(range.used_cells().map(cell).collect())
}

/// The rows from the first that has something in it to the last.
fn rows(mut cells: Cells, most_cells: usize) -> Result<Vec<Row>> {
    cells.retain(|(.., field)| !field.text.trim().is_empty());
    let Some((top, last)) = cells.iter().map(|cell| cell.0).minmax().into_option() else {
        return Ok(Vec::new());
    };
    let width = cells.iter().map(|cell| cell.1 + 1).max().unwrap_or(0);
    check_extent(last + 1, width, most_cells)?;
    let blank = |row| Row { line: row + 1, fields: vec![Field::default(); width] };
    let mut rows = (top..=last).map(blank).collect_vec();
    cells.into_iter().for_each(|(row, column, field)| rows[row - top].fields[column] = field);
    Ok(rows)
}

fn field(cell: &Data) -> Field {
    let text = match cell {
        Data::DateTime(moment) if moment.is_datetime() => {
            let (year, month, day, hour, minute, ..) = moment.to_ymd_hms_milli();
            let text = format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}");
            text.trim_end_matches(" 00:00").into()
        }
        _ => cell.to_string(),
    };
    Field { text, is_number: matches!(cell, Data::Int(_) | Data::Float(_)) }
}

fn xml(text: &str) -> String {
    let allowed = text.replace(|c: char| c.is_control() && !"\t\n".contains(c), "");
    html_escape::encode_double_quoted_attribute(&allowed).into()
}

/// A workbook with one tab. Text is stored as text, so none of it can become a formula.
pub fn written(kind: Kind, tab: &str, rows: &[Row]) -> Result<Vec<u8>> {
    let parts = match kind {
        Kind::Xlsx => xlsx(&xml(tab), rows),
        Kind::Ods => ods(&xml(tab), rows),
    };
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in parts {
        archive.start_file(
            name,
            SimpleFileOptions::default().compression_method(CompressionMethod::Stored),
        )?;
        if content.starts_with('<') {
            archive.write_all(br#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
        }
        archive.write_all(content.as_bytes())?;
    }
    Ok(archive.finish()?.into_inner())
}

/// `A` for the column 0, `AA` for the column 26.
fn letters(column: usize) -> String {
    let before = (column / 26).checked_sub(1).map(letters).unwrap_or_default();
    format!("{before}{}", char::from(b'A' + (column % 26) as u8))
}

fn xlsx(tab: &str, rows: &[Row]) -> Vec<(&'static str, String)> {
    const SCHEMAS: &str = "http://schemas.openxmlformats.org";
    const TYPE: &str = "application/vnd.openxmlformats";
    let rows = rows.iter().map(|Row { line, fields }| {
        let filled = fields.iter().enumerate().filter(|(_, field)| !field.text.is_empty());
        let cells = filled.map(|(column, field)| {
            let (at, text) = (letters(column), xml(&field.text));
            match field.is_number {
                true => format!(r#"<c r="{at}{line}"><v>{text}</v></c>"#),
                false => format!(r#"<c r="{at}{line}" t="inlineStr"><is><t xml:space="preserve">{text}</t></is></c>"#),
            }
        });
        format!(r#"<row r="{line}">{}</row>"#, cells.format(""))
    });
    let link = |kind: &str, target: &str| {
        format!(
            r#"<Relationships xmlns="{SCHEMAS}/package/2006/relationships"><Relationship Id="rId1" Type="{SCHEMAS}/officeDocument/2006/relationships/{kind}" Target="{target}"/></Relationships>"#
        )
    };
    vec![
        (
            "[Content_Types].xml",
            format!(
                r#"<Types xmlns="{SCHEMAS}/package/2006/content-types"><Default Extension="rels" ContentType="{TYPE}-package.relationships+xml"/><Override PartName="/xl/workbook.xml" ContentType="{TYPE}-officedocument.spreadsheetml.sheet.main+xml"/><Override PartName="/xl/worksheets/sheet1.xml" ContentType="{TYPE}-officedocument.spreadsheetml.worksheet+xml"/></Types>"#
            ),
        ),
        ("_rels/.rels", link("officeDocument", "xl/workbook.xml")),
        ("xl/_rels/workbook.xml.rels", link("worksheet", "worksheets/sheet1.xml")),
        (
            "xl/workbook.xml",
            format!(
                r#"<workbook xmlns="{SCHEMAS}/spreadsheetml/2006/main" xmlns:r="{SCHEMAS}/officeDocument/2006/relationships"><sheets><sheet name="{tab}" sheetId="1" r:id="rId1"/></sheets></workbook>"#
            ),
        ),
        (
            "xl/worksheets/sheet1.xml",
            format!(
                r#"<worksheet xmlns="{SCHEMAS}/spreadsheetml/2006/main"><sheetData>{}</sheetData></worksheet>"#,
                rows.format("")
            ),
        ),
    ]
}

fn ods(tab: &str, rows: &[Row]) -> Vec<(&'static str, String)> {
    const SPACE: &str = "urn:oasis:names:tc:opendocument:xmlns";
    const TYPE: &str = "application/vnd.oasis.opendocument.spreadsheet";
    let cell = |field: &Field| {
        let text = xml(&field.text);
        let kind = match field.is_number {
            _ if text.is_empty() => return "<table:table-cell/>".to_string(),
            true => format!(r#""float" office:value="{text}""#),
            false => r#""string""#.into(),
        };
        let lines = text.replace('\n', "</text:p><text:p>");
        format!(
            "<table:table-cell office:value-type={kind}><text:p>{lines}</text:p></table:table-cell>"
        )
    };
    let row = |cells: String| format!("<table:table-row>{cells}</table:table-row>");
    let margin =
        row(cell(&Field::default())).repeat(rows.first().map_or(0, |first| first.line - 1));
    let width = rows.iter().map(|row| row.fields.len()).max().unwrap_or(1);
    let rows = rows.iter().map(|own| row(own.fields.iter().map(cell).collect())).join("");
    vec![
        ("mimetype", TYPE.into()),
        (
            "META-INF/manifest.xml",
            format!(
                r#"<manifest:manifest xmlns:manifest="{SPACE}:manifest:1.0" manifest:version="1.2"><manifest:file-entry manifest:full-path="/" manifest:media-type="{TYPE}"/><manifest:file-entry manifest:full-path="content.xml" manifest:media-type="text/xml"/></manifest:manifest>"#
            ),
        ),
        (
            "content.xml",
            format!(
                r#"<office:document-content xmlns:office="{SPACE}:office:1.0" xmlns:table="{SPACE}:table:1.0" xmlns:text="{SPACE}:text:1.0" office:version="1.2"><office:body><office:spreadsheet><table:table table:name="{tab}"><table:table-column table:number-columns-repeated="{width}"/>{margin}{rows}</table:table></office:spreadsheet></office:body></office:document-content>"#
            ),
        ),
    ]
}
