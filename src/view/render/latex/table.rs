//! A table as LaTeX, in pieces that each fit a page at a legible size.

use itertools::Itertools;

use super::environment;
use super::text::{ems, inline, unbroken_ems};
use crate::view::model::{Cell, Emphasis, Table, TableKind};

/// The line of an ordinary article, in ems.
const LINE: f64 = 33.;
/// A grid of this width is still legible when it is made to fit that line.
const WIDEST_GRID: f64 = 54.;
const PADDING: f64 = 1.3;
const TIGHT_PADDING: f64 = 0.4;
const MOST_GRID_ROWS: usize = 33;
const MOST_LISTING_LINES: usize = 16;

pub struct Piece {
    pub source: String,
    pub lines: usize,
}

pub fn pieces(table: &Table) -> Vec<Piece> {
    let widest = |measure: fn(&str) -> f64| {
        let column = |column| {
            let cells = table.rows.iter().filter_map(|row: &Vec<Cell>| row.get(column));
            cells.map(|cell: &Cell| measure(&cell.text.to_string())).fold(0., f64::max)
        };
        (0..table.columns()).map(column).collect_vec()
    };
    match table.kind {
        _ if table.columns() == 0 => Vec::new(),
        TableKind::Grid => grid(table, &widest(ems)),
        TableKind::Listing => listing(table, &widest(ems), &widest(unbroken_ems)),
    }
}

fn total(widths: &[f64], padding: f64) -> f64 {
    widths.iter().map(|width| width + padding).sum()
}

/// A wide grid is cut into bands of columns, each with the rows' labels.
fn grid(table: &Table, widths: &[f64]) -> Vec<Piece> {
    let (heads, body) = table.heads_and_body();
    let labels = usize::from(table.has_labels() && widths.len() > 1);
    let bands = (total(widths, TIGHT_PADDING) / WIDEST_GRID).ceil() as usize;
    let spacing = if total(widths, PADDING) > LINE { "\\tabcolsep=0.2em" } else { "" };
    let columns = (labels..widths.len()).collect_vec();
    let pieces = columns.chunks(columns.len().div_ceil(bands)).flat_map(|band| {
        let band = (0..labels).chain(band.iter().copied()).collect_vec();
        runs(body, body.len().div_ceil(body.len().div_ceil(MOST_GRID_ROWS).max(1)), |_| 1)
            .into_iter()
            .map(move |(rows, lines)| {
                let rows = heads.iter().chain(rows).map(|row| {
                    let mut cells =
                        band.iter().map(|&column| row.get(column).map(cell).unwrap_or_default());
                    let is_ruled = row.iter().all(|cell| cell.rule_below);
                    format!(
                        "{} \\\\ \\hline{}",
                        cells.join(" & "),
                        if is_ruled { "\\hline" } else { "" }
                    )
                });
                let content =
                    format!("{{|*{{{}}}{{c|}}}} \\hline\n{}", band.len(), rows.format("\n"));
                Piece {
                    source: format!("{spacing}{}", environment("tabular", &content)),
                    lines: lines + 1,
                }
            })
    });
    pieces.collect()
}

/// A wide listing wraps its phrases. Each column has room for its longest word, and the rest of the
/// line is shared by need.
fn listing(table: &Table, whole: &[f64], least: &[f64]) -> Vec<Piece> {
    let line = LINE.max(total(least, PADDING) + 4.);
    let wraps = total(whole, PADDING) > line;
    let needs =
        whole.iter().zip(least).map(|(whole, least)| (whole - least).max(0.).sqrt()).collect_vec();
    let share = (line - total(least, PADDING)) / total(&needs, 0.);
    let widths = match wraps {
        true => least.iter().zip(&needs).map(|(least, need)| least + need * share).collect(),
        false => whole.to_vec(),
    };
    let column = |width: &f64| match wraps {
        true => format!(
            r">{{\raggedright\arraybackslash}}p{{\dimexpr{:.3}\linewidth-2\tabcolsep}}",
            0.995 * (width + PADDING) / line
        ),
        false => "l".into(),
    };
    let height = |row: &Vec<Cell>| {
        let lines =
            row.iter().zip(&widths).map(|(cell, width)| ems(&cell.text.to_string()) / width);
        lines.fold(1., f64::max).ceil() as usize
    };
    let (layout, (heads, body)) = (widths.iter().map(column).join(""), table.heads_and_body());
    let pieces = runs(body, MOST_LISTING_LINES, height).into_iter().map(|(rows, lines)| {
        let ruled = heads.iter().map(|row| (row, true)).chain(rows.iter().map(|row| (row, wraps)));
        let rows = ruled.map(|(row, is_ruled)| {
            format!(
                "{} \\\\{}",
                row.iter().map(cell).join(" & "),
                if is_ruled { " \\hline" } else { "" }
            )
        });
        let source =
            environment("tabular", &format!("{{{layout}}} \\hline\n{}", rows.format("\n")));
        let width = format!("{{\\ifdim\\linewidth<{line:.1}em {line:.1}em\\else\\linewidth\\fi}}");
        let source =
            if wraps { environment("minipage", &format!("{width}{source}")) } else { source };
        Piece { source, lines: lines + 1 }
    });
    pieces.collect()
}

/// Runs of rows, each with its height, which is at most `most` unless it is one row.
fn runs(
    rows: &[Vec<Cell>],
    most: usize,
    height: impl Fn(&Vec<Cell>) -> usize,
) -> Vec<(&[Vec<Cell>], usize)> {
    let (mut runs, mut start, mut lines) = (Vec::new(), 0, 0);
    for (index, own) in rows.iter().map(height).enumerate() {
        if lines > 0 && lines + own > most {
            runs.push((&rows[start..index], lines));
            (start, lines) = (index, 0);
        }
        lines += own;
    }
    runs.push((&rows[start..], lines));
    runs
}

fn cell(cell: &Cell) -> String {
    let text = inline(&cell.text);
    let text = match cell.emphasis {
        Emphasis::None => text,
        Emphasis::Head | Emphasis::Lit => format!("\\textbf{{{text}}}"),
        Emphasis::Faint => format!("\\textcolor{{gray}}{{{text}}}"),
        Emphasis::Focus => format!("\\underline{{\\textbf{{{text}}}}}"),
    };
    let text = match cell.shade {
        Some(shade) => {
            format!("\\cellcolor[HTML]{{{shade}}}\\textcolor[HTML]{{{}}}{{{text}}}", shade.ink())
        }
        None => text,
    };
    if cell.rule_right { format!("\\multicolumn{{1}}{{c||}}{{{text}}}") } else { text }
}
