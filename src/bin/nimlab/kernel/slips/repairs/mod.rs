//! The kinds of slip. Each proposes repairs freely, since the compiler has the last word.

mod names;
mod types;
mod typing;

use std::ops::Range;

use super::cell::Cell;
use super::{Edit, Fault, Notebook, Repair};

/// A slip as its kinds see it.
struct Slip<'a> {
    cell: &'a Cell<'a>,
    fault: &'a Fault,
    /// The tokens that the compiler points at.
    at: Range<usize>,
    notebook: &'a Notebook<'a>,
}

/// The likeliest repairs first.
pub(super) fn for_fault(cell: &Cell, fault: &Fault, notebook: &Notebook) -> Vec<Repair> {
    if cell.tokens.is_empty() {
        return Vec::new();
    }
    let kinds = [
        Slip::typography,
        Slip::unopened_worksheet,
        Slip::numbers_from_earlier_cells,
        Slip::hidden_function,
        Slip::open_text,
        Slip::unpaired_bracket,
        Slip::call_without_brackets,
        Slip::missing_commas,
        Slip::numbers_as_text,
        Slip::shape_of_arguments,
        Slip::lists_of_two_lengths,
        Slip::numbers_of_a_guess,
        Slip::number_for_game,
        Slip::misspelt_name,
        Slip::notation_as_code,
        Slip::unquoted_text,
        Slip::written_as_on_paper,
        Slip::habit_of_another_language,
        Slip::number_of_another_type,
        Slip::compilers_own_idea,
        Slip::stray_key,
    ];
    let slip = Slip { cell, fault, at: cell.tokens_at(&fault.place), notebook };
    kinds.iter().flat_map(|kind| kind(&slip)).collect()
}

fn told(reason: impl Into<String>, edits: impl IntoIterator<Item = Edit>) -> Repair {
    Repair { reason: Some(reason.into()), edits: edits.into_iter().collect() }
}

fn certain(edits: impl IntoIterator<Item = Edit>) -> Repair {
    Repair { reason: None, edits: edits.into_iter().collect() }
}

/// Text as a Rust string. Answers may hold LaTeX, so it is raw where that matters.
fn quoted(text: &str) -> String {
    let fence =
        (0..).map(|count| "#".repeat(count)).find(|fence| !text.contains(&format!("\"{fence}")));
    match fence.unwrap_or_default() {
        fence if fence.is_empty() && !text.contains('\\') => format!("\"{text}\""),
        fence => format!("r{fence}\"{text}\"{fence}"),
    }
}

impl Slip<'_> {
    fn has_code(&self, codes: &[&str]) -> bool {
        codes.contains(&self.fault.code.as_str())
    }

    fn is_about_types(&self) -> bool {
        self.has_code(&["E0061", "E0271", "E0277", "E0308", "E0369", "E0631"])
    }

    fn is_unreadable(&self) -> bool {
        self.fault.is_unreadable()
    }

    fn mentions(&self, words: &str) -> bool {
        self.fault.mentions(words)
    }

    fn name(&self) -> &str {
        self.cell.word(self.at.start)
    }
}
