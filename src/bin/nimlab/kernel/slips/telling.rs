//! The words of a message about a slip. It has no colours, so it reads in every theme.

use itertools::Itertools;

use super::cell::{Cell, OPEN_TEXT, STRANGE_SIGN, UNPAIRED};
use super::{Fault, Finding, Loss, Notebook};

const LONGEST_QUOTE: usize = 160;

pub(super) fn what_to_type(reason: &str, typed: &str, mended: &str) -> String {
    let (before, after) = (typed.lines().collect_vec(), mended.lines().collect_vec());
    let changed =
        (0..after.len()).filter(|&line| before.get(line) != Some(&after[line])).collect_vec();
    match changed.as_slice() {
        &[line] if before.len() == after.len() && after[line].len() <= LONGEST_QUOTE => {
            let place =
                if before.len() > 1 { format!("in line {}, ", line + 1) } else { String::new() };
            format!("{reason}: {place}type `{}`.", after[line].trim())
        }
        _ => format!("{reason}: type the cell as below.\n\n{}", mended.trim_end()),
    }
}

/// For a fault that no repair mends.
pub(super) fn what_is_wrong(cell: &Cell, fault: &Fault, notebook: &Notebook) -> String {
    let at = cell.tokens_at(&fault.place);
    let (name, line) = (cell.word(at.start), cell.line_of(fault.place.start) + 1);
    let piece =
        console::truncate_str(cell.text(at.clone()).lines().next().unwrap_or_default(), 40, "…");
    let is_called = cell.word(at.start + 1) == "(";
    let says = |words: &str| fault.mentions(words);
    match (fault.code.as_str(), notebook.history.loss(name)) {
        ("E0425", _) if name == "sheet" => {
            "The worksheet is not open yet: choose Run All Cells from the Run menu.".into()
        }
        ("E0425", Some(Loss::Moved)) => format!(
            "An earlier cell used up `{name}`: run the cell that defines it again, and write `{name}.clone()` where it is handed over."
        ),
        ("E0425", Some(Loss::Failed | Loss::Killed)) => {
            format!(
                "`{name}` was lost when a cell was stopped: run the cell that defines it again."
            )
        }
        ("E0425", None) if !is_called => format!(
            "`{name}` has no value yet: run the cell that says `let {name} = …;`, or check the spelling."
        ),
        ("E0599", _) if says("bounds were not satisfied") || says("not an iterator") => {
            format!(
                "`.{name}` does not work on what stands before it in line {line}: change that part."
            )
        }
        ("E0599", _) if says("HeapGame") => format!(
            "These are rules, and not yet a position: type a heap, such as `.heap(8)`, before `.{name}` in line {line}."
        ),
        ("E0282" | "E0283" | "E0284", _)
            if cell.word(0) == "let" && ["|", "move"].contains(&cell.word(3)) =>
        {
            rule_alone(cell.word(1))
        }
        ("E0425" | "E0433" | "E0599" | "E0609", _) => format!(
            "There is no `{name}` here: check its spelling in line {line}, or type its first letters and press Tab."
        ),
        ("E0061", _) => {
            let wanted =
                fault.message.split_once("takes ").and_then(|(_, rest)| rest.split(' ').next());
            match wanted.unwrap_or_default() {
                "0" => format!(
                    "`{name}` takes nothing between its brackets: type `{name}()` in line {line}."
                ),
                "1" => format!(
                    "`{name}` takes one thing: type just that between its brackets in line {line}."
                ),
                count => format!(
                    "`{name}` takes {count} things: type them between its brackets in line {line}, with commas."
                ),
            }
        }
        ("E0382", _) => format!(
            "`{name}` is used up before line {line}: write `{name}.clone()` where it is first handed over."
        ),
        ("E0277" | "E0600", _) if says("Neg") || says("unary operator `-`") => {
            format!("A size cannot be negative: change `{piece}` in line {line} to 0 or more.")
        }
        ("E0271" | "E0277" | "E0308", _) if says("{float}") || says("floating-point") => {
            format!("Only whole numbers work here: take out the decimal point in line {line}.")
        }
        ("overflowing_literals", _) => format!(
            "The number in line {line} is too large for a cell: for a Nim heap of any size, type it inside `game(\"nim[…]\")`."
        ),
        (UNPAIRED, _) => {
            format!("The `{name}` in line {line} has no partner: add one, or take it out.")
        }
        (OPEN_TEXT, _) => {
            format!("A quotation mark in line {line} has no partner: add one, or take it out.")
        }
        (STRANGE_SIGN, _) => format!(
            "Rust has no sign `{name}`: take it out of line {line}, or put it between quotation marks."
        ),
        ("", _) if says("cannot find macro") => format!(
            "There is no `{name}!`: check its spelling in line {line}, or leave out the `!`."
        ),
        ("", _) => format!(
            "Line {line} cannot be read at `{piece}`: mend it there, or start the line with `//` if it is a remark."
        ),
        _ => match wanted(fault) {
            Some(wanted) => format!("In line {line}, type {wanted} in place of `{piece}`."),
            None => format!("`{piece}` does not fit where it stands: change it in line {line}."),
        },
    }
}

/// What the compiler expected, in plain words.
fn wanted(fault: &Fault) -> Option<&'static str> {
    let expected = fault.label.strip_prefix("expected `").and_then(|rest| rest.split('`').next());
    Some(match expected.unwrap_or_default() {
        "bool" => "a test, such as `… == 0`,",
        "u64" | "i64" | "u32" | "i32" | "usize" => "one whole number",
        "&str" => "text between double quotation marks",
        "Game" => "a game, such as `nim([3, 5])`,",
        "()" => "`println!(\"{}\", …);`",
        _ if fault.mentions("RangeBounds") => "a range, such as `0..=7`,",
        _ if fault.mentions("not an iterator") => "a list, such as `[3, 5]`,",
        _ => return None,
    })
}

/// The advice, and below it the fault under its line of the cell.
pub(super) fn explained(advice: String, cell: &Cell, fault: &Fault) -> Finding {
    let (before, rest) = cell.code.split_at(fault.place.start);
    let (left, right) =
        (before.rsplit('\n').next().unwrap_or_default(), rest.lines().next().unwrap_or_default());
    let width = |text: &str| console::measure_text_width(&text.replace('\t', " "));
    let carets = "^".repeat(width(&right[..fault.place.len().min(right.len())]).max(1));
    let margin = format!("{} | ", cell.line_of(fault.place.start) + 1);
    let (line, indent) = (format!("{left}{right}").replace('\t', " "), margin.len() + width(left));
    let Fault { code, message, label, .. } = fault;
    let code = if code.starts_with('E') { format!(" [{code}]") } else { String::new() };
    let label = if label == message { "" } else { label };
    Finding::Explained(format!(
        "{advice}\n\nIn the compiler's terms: {message}{code}\n{margin}{line}\n{:indent$}{carets} {label}",
        ""
    ))
}

/// Whether evcxr could not keep a variable for later cells, which is no error to the compiler.
pub(super) fn is_about_keeping(reasons: &[String]) -> bool {
    reasons.iter().any(|reason| reason.contains("be persisted"))
}

/// For a refusal that is evcxr's own.
pub fn pass_on(reasons: &[String]) -> Finding {
    let all = reasons.join("\n");
    let name = all.split('`').nth(1).unwrap_or_default();
    let advice = if all.contains("is a closure") {
        rule_alone(name)
    } else if is_about_keeping(reasons) {
        format!(
            "`{name}` cannot be kept for later cells: put `{{` before this cell's code, and `}}` after it."
        )
    } else if all.contains("determine type") {
        format!("`{name}` needs its type written out, as in `let {name}: Vec<u64> = …;`.")
    } else if all.contains("fn(") && all.contains("Debug") {
        "A function shows nothing until it is called: type round brackets after its name.".into()
    } else if all.contains("Debug") {
        "The last line gives nothing that can be shown: end it with `;`.".into()
    } else {
        "This cell could not be run: change what the message below names.".into()
    };
    Finding::Explained(format!("{advice}\n\nIn the kernel's terms:\n{all}"))
}

fn rule_alone(name: &str) -> String {
    format!(
        "A rule cannot be kept by itself: type `let {name} = heap_game(…);` with the rule between the brackets."
    )
}
