//! A row or a table of which only some cells are filled in.

use itertools::Itertools;

use super::{BLANK, Form};
use crate::error::Result;
use crate::worksheet::kinds::{Stage, Task};
use crate::worksheet::{Status, Verdict};

/// Judges the entries that are there as if the blanks were right, and calls the answer unfinished.
pub(in crate::worksheet) fn judge_with_blanks(
    task: &dyn Task,
    answer: &str,
    stage: Stage,
) -> Result<Verdict> {
    let typed = answer.split_whitespace().collect_vec();
    let blanks = typed.iter().filter(|&&entry| entry == BLANK).count();
    let has_cells =
        || matches!(task.form(), Form::Row { .. } | Form::Table { .. } | Form::Graph { .. });
    let key = if blanks > 0 && has_cells() { task.key() } else { String::new() };
    if key.is_empty() || key.split(' ').count() != typed.len() {
        return task.judge(answer, stage);
    }
    let entries = typed.iter().zip(key.split(' '));
    let filled = entries.map(|(&own, right)| if own == BLANK { right } else { own }).join(" ");
    // The reader's own complaint could quote the key.
    let Ok(mut verdict) = task.judge(&filled, stage) else { return task.judge(answer, stage) };
    let cells = typed.iter().filter(|&&entry| entry != "/").count();
    let reading = format!("{} of the {cells} entries", cells - blanks);
    // A picture that is filled in up to the mistake would give away the blanks before it.
    let before =
        typed.iter().zip(key.split(' ')).take_while(|(own, right)| [BLANK, right].contains(own));
    if task.pictures_mistakes() && { before }.any(|(own, _)| *own == BLANK) {
        verdict.reasons.blocks.truncate(1);
    }
    verdict = match verdict.status {
        Status::Right => Verdict::unfinished(reading, "Fill in the rest."),
        _ => verdict.read_as(reading),
    };
    Ok(verdict.with_blanks(blanks))
}
