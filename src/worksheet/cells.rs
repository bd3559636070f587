//! The cells of a worksheet's notebook: writing them, and reading the answers back without
//! running anything.

use std::collections::BTreeMap;

use itertools::Itertools;
use winnow::Parser;
use winnow::ascii::multispace0;
use winnow::combinator::{alt, delimited, opt, preceded, repeat, terminated};
use winnow::error::EmptyError;
use winnow::token::{any, none_of, take_till, take_until, take_while};

use super::paper::wording;
use super::ticket::Ticket;
use super::{Edition, Paper, Sheet, Student};
use crate::error::{Result, refuse};

/// One cell of a worksheet's notebook.
pub enum NotebookCell {
    /// Markdown.
    Prose(String),
    /// Code that the student only runs, and need not see.
    Hidden(String),
    /// Code.
    Code(String),
}

/// Text as Markdown that shows exactly that text. Spans keep formula delimiters apart.
fn markdown(text: &str) -> String {
    let escaped =
        text.split("\n\n").map(|paragraph| paragraph.split_whitespace().join(" ")).join("\n\n");
    let escaped = escaped.chars().map(|c| match c {
        '$' | '\\' => format!("<span>&#{};</span>", u32::from(c)),
        '<' | '>' | '&' | '[' | ']' => format!("&#{};", u32::from(c)),
        '*' | '_' | '`' | '#' | '|' | '~' => format!("\\{c}"),
        _ => c.into(),
    });
    escaped.collect()
}

impl Paper {
    /// What identifies this paper. A notebook keeps a spare in its metadata.
    pub fn ticket(&self) -> String {
        Ticket::of(self)
    }

    /// The cells of this paper's notebook.
    pub fn cells(&self) -> Vec<NotebookCell> {
        let help = self.help();
        let instructions = [
            (
                true,
                "First choose **Run All Cells** from the **Run** menu. Then type each answer between the empty quotation marks, and press Shift+Enter.",
            ),
            (
                !help.verdicts,
                "The notebook tells you how it read each answer, but not whether it is right.",
            ),
            (help.hints, "For a hint, type `hint` as your answer."),
            (help.solutions, "For the worked solution, type `solution`."),
            (self.student.is_some(), "Save the notebook before you hand it in."),
        ];
        let instructions = instructions
            .iter()
            .filter(|(applies, _)| *applies)
            .map(|(_, sentence)| sentence)
            .join(" ");
        let intro = self.sheet.intro.iter().map(|intro| markdown(intro) + "\n\n").join("");
        let mut cells = vec![
            NotebookCell::Prose(format!(
                "# {}\n\n{intro}{instructions}",
                markdown(&self.title().replace('\n', " "))
            )),
            NotebookCell::Hidden(format!(
                "// This cell opens the worksheet. Leave it as it is.\nuse nimlab::prelude::*;\nlet sheet = worksheet(\"{}\");\nsheet",
                self.ticket()
            )),
        ];
        for (question, task) in self.questions() {
            let id = &question.id;
            let (statement, call) = if question.drill && self.student.is_none() {
                let statement = question
                    .text
                    .iter()
                    .map(String::as_str)
                    .chain(["Run the cell to see a question. Change the 1 for a fresh one."])
                    .join(" ");
                (statement, format!("sheet.drill(\"{id}\", 1, r\"\")"))
            } else {
                let gap = match (task.is_scored(), task.lines()) {
                    (true, 1) => "r\"\"",
                    (true, _) => "r\"\n\n\"",
                    (false, _) => "r#\"\n\n\"#",
                };
                (wording(question, task), format!("sheet.answer(\"{id}\", {gap})"))
            };
            cells.push(NotebookCell::Prose(format!(
                "## {}\n\n{}",
                markdown(id),
                markdown(&statement)
            )));
            cells.push(NotebookCell::Code(format!(
                "// Your answer goes between the last two quotation marks.\n{call}"
            )));
        }
        cells.extend([
            NotebookCell::Prose("## Your progress".into()),
            NotebookCell::Code("sheet.progress()".into()),
        ]);
        cells
    }
}

/// The answers in a saved notebook.
pub struct Submission {
    pub(super) ticket: Ticket,
    /// For each id, its different answers in the notebook's order.
    pub(super) answers: BTreeMap<String, Vec<String>>,
    /// For each id, what the student typed in cells of their own below that question.
    pub(super) asides: BTreeMap<String, String>,
    pub(super) has_other_ticket: bool,
}

impl Submission {
    /// Reads the sources of a notebook's cells, and the spare ticket from its metadata.
    pub fn read(sources: &[String], spare_ticket: Option<&str>) -> Result<Self> {
        let found = sources.iter().map(String::as_str).chain(spare_ticket).filter_map(Ticket::find);
        let (tickets, damaged): (Vec<_>, Vec<_>) = found.partition_result();
        let Some(ticket) = tickets.first().cloned() else {
            return damaged
                .into_iter()
                .next()
                .map_or_else(|| refuse!(Input, "It is not a nimlab worksheet."), Err);
        };
        let mut answers = BTreeMap::<_, Vec<_>>::new();
        for (id, answer) in sources.iter().flat_map(|source| answers_in(source)) {
            let (all, answer) =
                (answers.entry(id.trim().to_string()).or_default(), answer.trim().to_string());
            if !answer.is_empty() && super::notebook::request(&answer).is_none() {
                all.retain(|earlier| *earlier != answer);
                all.push(answer);
            }
        }
        Ok(Self {
            has_other_ticket: !tickets.iter().all_equal(),
            asides: asides(sources),
            ticket,
            answers,
        })
    }

    /// Whose notebook it is. A self-study notebook is nobody's.
    pub fn student(&self) -> Option<&Student> {
        self.ticket.student.as_ref()
    }

    /// Whether it was made from this sheet.
    pub fn edition(&self, sheet: &Sheet) -> Edition {
        self.ticket.edition(sheet)
    }
}

fn asides(sources: &[String]) -> BTreeMap<String, String> {
    let (mut asides, mut question) = (BTreeMap::<_, String>::new(), None);
    for source in sources {
        if let Some(heading) = source.strip_prefix("## ") {
            question = heading.lines().next().map(|id| id.replace('\\', ""));
        } else if let Some(id) = &question
            && !["sheet.", "worksheet("].iter().any(|generated| source.contains(generated))
        {
            *asides.entry(id.clone()).or_default() += &format!("{source}\n");
        }
    }
    asides
}

type Parsed<T> = winnow::Result<T, EmptyError>;

/// Each `.answer("id", "text")` outside comments and strings.
fn answers_in(mut source: &str) -> Vec<(String, String)> {
    // An unclosed quote or comment would otherwise be searched to the end again and again.
    const MOST_OPENINGS: usize = 2000;
    if source.matches("r#").chain(source.matches("/*")).chain(source.matches(".answer")).count()
        > MOST_OPENINGS
    {
        return Vec::new();
    }
    let piece = alt((call.map(Some), comment.value(None), string.value(None), any.value(None)));
    let pieces = repeat(0.., piece).fold(Vec::new, |mut found, piece| {
        found.extend(piece);
        found
    });
    { pieces }.parse_next(&mut source).unwrap_or_default()
}

fn comment(input: &mut &str) -> Parsed<()> {
    alt((("//", take_till(0.., '\n')).void(), ("/*", take_until(0.., "*/"), "*/").void()))
        .parse_next(input)
}

fn gap(input: &mut &str) -> Parsed<()> {
    (multispace0, repeat::<_, _, (), _, _>(0.., (comment, multispace0))).void().parse_next(input)
}

fn call(input: &mut &str) -> Parsed<(String, String)> {
    let id = delimited((".answer", gap, '(', gap), string, (gap, ',', gap)).parse_next(input)?;
    let literal = terminated(string, (gap, opt(','), gap, ')'));
    Ok((id, alt((literal, as_typed)).parse_next(input)?))
}

/// An answer that would not compile, such as one with no quotation marks or with more inside it.
fn as_typed(input: &mut &str) -> Parsed<String> {
    let (typed, rest) = input.split_at(input.find(".answer").unwrap_or(input.len()));
    *input = rest;
    let typed = typed.rsplit_once(')').map_or(typed, |(typed, _)| typed).trim();
    let typed =
        ["r#\"", "r\""].iter().find_map(|opening| typed.strip_prefix(opening)).unwrap_or(typed);
    Ok(typed.trim_matches(['"', '“', '”', '#']).into())
}

/// A Rust string, raw or not.
fn string(input: &mut &str) -> Parsed<String> {
    let raw = |input: &mut &str| -> Parsed<String> {
        let closing =
            format!("\"{}", delimited('r', take_while(0..=255, '#'), '"').parse_next(input)?);
        terminated(take_until(0.., closing.as_str()), closing.as_str())
            .map(String::from)
            .parse_next(input)
    };
    let escape = preceded('\\', any).map(|c| match c {
        'n' | 'r' => "\n".into(),
        't' | '\n' => " ".into(),
        '"' | '\'' | '\\' => c.to_string(),
        _ => format!("\\{c}"),
    });
    let piece = alt((escape, none_of(['"', '\\']).map(String::from)));
    alt((
        raw,
        delimited(
            '"',
            repeat(0.., piece).fold(String::new, |text, piece: String| text + &piece),
            '"',
        ),
    ))
    .parse_next(input)
}
