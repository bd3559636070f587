//! Says what to type when a cell does not compile.
//!
//! Each kind of slip in [`repairs`] looks at a diagnostic's code and place, and proposes edits. The
//! compiler then tries them, so the line that the reader is told to type is known to compile.

mod cell;
mod history;
mod repairs;
mod telling;

use std::ops::Range;

use itertools::Itertools;

use self::cell::Cell;
pub use self::history::{History, Loss};
pub use self::telling::pass_on;
use super::generated::Variable;

/// Each try is a call of the compiler, of about 40 ms.
const MOST_TRIES: usize = 30;

/// A place in the cell, and what to put there.
#[derive(Clone)]
pub struct Edit(pub Range<usize>, pub String);

pub struct Suggestion {
    pub words: String,
    pub edits: Vec<Edit>,
}

/// An error of the compiler's.
#[derive(Default)]
pub struct Fault {
    /// Such as `E0308`. A syntax error has none.
    pub code: String,
    pub message: String,
    pub label: String,
    /// The message with all of its labels.
    pub details: String,
    pub place: Range<usize>,
    pub suggestions: Vec<Suggestion>,
}

impl Fault {
    /// The compiler reports the faults of a later stage only once those of the earlier are mended.
    fn stage(&self) -> u8 {
        match self.code.as_str() {
            cell::STRANGE_SIGN => 0,
            cell::OPEN_TEXT => 1,
            cell::UNPAIRED => 2,
            "" | "E0762" | "E0765" => 3,
            "E0423" | "E0425" | "E0433" => 4,
            "E0599" | "E0608" | "E0614" | "E0615" | "E0616" | "E0618" => 5,
            "E0373" | "E0382" | "E0384" | "E0596" | "E0597" => 7,
            _ => 6,
        }
    }

    fn is_unreadable(&self) -> bool {
        self.stage() <= 3
    }

    fn mentions(&self, words: &str) -> bool {
        self.message.contains(words) || self.label.contains(words)
    }
}

/// What a cell is examined against.
pub struct Notebook<'a> {
    pub variables: Vec<Variable>,
    pub history: History,
    pub check: &'a dyn Fn(&str) -> Option<Vec<Fault>>,
    /// The statement that opens this notebook's worksheet.
    pub worksheet: &'a dyn Fn() -> Option<String>,
}

pub enum Finding {
    /// The cell can only have meant this, which compiles.
    Meant(String),
    /// A plain sentence, and then the compiler's own words.
    Explained(String),
}

struct Repair {
    /// What was wrong. Where the meaning is certain there is nothing to say.
    reason: Option<String>,
    edits: Vec<Edit>,
}

impl Repair {
    fn apply(&self, code: &str) -> String {
        let mut code = code.to_string();
        let mut untouched = code.len();
        for Edit(place, text) in
            self.edits.iter().sorted_by_key(|edit| (edit.0.start, edit.0.end)).rev()
        {
            if place.end <= untouched {
                code.replace_range(place.clone(), text);
                untouched = place.start;
            }
        }
        code
    }
}

/// A cell after some repairs.
struct Mended {
    code: String,
    /// How much of it was put in front without a word.
    preamble: usize,
    /// The first reason, and the cell to type, which leaves out what needs no telling.
    advice: Option<(String, String)>,
}

impl Mended {
    fn by(repair: Repair, code: &str) -> Self {
        let code = repair.apply(code);
        let in_front =
            repair.edits.iter().filter(|edit| repair.reason.is_none() && edit.0.end == 0);
        let preamble = in_front.map(|edit| edit.1.len()).sum();
        Self { advice: repair.reason.map(|reason| (reason, code.clone())), preamble, code }
    }

    fn then(self, rest: Self) -> Self {
        let advice = match (self.advice, rest.advice) {
            (Some((reason, _)), Some((_, typed))) => Some((reason, typed)),
            (None, Some((reason, typed))) => {
                Some((reason, typed.get(self.preamble..).unwrap_or(&typed).into()))
            }
            (advice, None) => advice,
        };
        Self { advice, ..rest }
    }
}

/// `reasons` are evcxr's, for refusing the cell.
pub fn examine(code: &str, reasons: &[String], notebook: &Notebook) -> Finding {
    let cell = Cell::new(code);
    // A command such as `:dep` changes what the rest of the cell means.
    if ["", ":", "!"].contains(&cell.word(0)) || telling::is_about_keeping(reasons) {
        return pass_on(reasons);
    }
    let mut search = Search { notebook, tries: 0 };
    let faults = search.faults(code).unwrap_or_default();
    let Some(first) = faults.first() else {
        // The probe ends every cell with a semicolon.
        return match cell.statements().last() {
            Some(last) if cell.word(last.start) == "let" && last.end == cell.tokens.len() => {
                Finding::Meant(format!("{code}\n;"))
            }
            _ => pass_on(reasons),
        };
    };
    match search.mend(code, &faults) {
        Some(Mended { code, advice: None, .. }) => Finding::Meant(code),
        Some(Mended { advice: Some((reason, mended)), .. }) => {
            telling::explained(telling::what_to_type(&reason, code, &mended), &cell, first)
        }
        None => telling::explained(telling::what_is_wrong(&cell, first, notebook), &cell, first),
    }
}

struct Search<'a> {
    notebook: &'a Notebook<'a>,
    tries: usize,
}

impl Search<'_> {
    fn faults(&mut self, code: &str) -> Option<Vec<Fault>> {
        // Lexical faults cost nothing to find, but their repairs must end too.
        self.tries += 1;
        match Cell::new(code).lexical_fault() {
            _ if self.tries > MOST_TRIES => None,
            Some(fault) => Some(vec![fault]),
            None => (self.notebook.check)(code),
        }
    }

    /// Mends the first fault and as many after it as it can. Any that stay are on later lines.
    fn mend(&mut self, code: &str, faults: &[Fault]) -> Option<Mended> {
        let (cell, fault) = (Cell::new(code), faults.first()?);
        let mut steps = Vec::new();
        for repair in repairs::for_fault(&cell, fault, self.notebook) {
            let step = Mended::by(repair, code);
            let Some(left) = self.faults(&step.code) else { continue };
            let Some(next) = left.first() else { return Some(step) };
            let end = (fault.place.end + step.code.len()).saturating_sub(code.len());
            let is_further = next.stage() > fault.stage()
                || left.len() < faults.len()
                || next.place.start >= end;
            if is_further && (fault.is_unreadable() || !next.is_unreadable()) {
                steps.push((step, left));
            }
        }
        steps.into_iter().find_map(|(step, left)| match self.mend(&step.code, &left) {
            Some(rest) => Some(step.then(rest)),
            None => {
                let line = Cell::new(&step.code).line_of(left[0].place.start);
                (line > cell.line_of(fault.place.end) && step.advice.is_some()).then_some(step)
            }
        })
    }
}
