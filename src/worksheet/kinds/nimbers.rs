//! Tables, products and primitive nimbers.

use std::rc::Rc;

use itertools::Itertools;

use super::mistakes::{
    CARRYING, COUNTING_HEADINGS, GUESSING_PRIMES, ONLY_NEIGHBOURS, ORDINARY_PRODUCT, ORDINARY_SUM,
    SUM_FOR_PRODUCT, WHOLE_RECTANGLE,
};
use super::value::number_said;
use super::{Context, Gaps, Source, Stage, Task, Varied, fixed};
use crate::error::{Result, refuse};
use crate::nimber::{Ordinal, mex};
use crate::notation::answer;
use crate::syntax::read_numbers;
use crate::theory::{NimberTable, Operation, Sieve, try_primitive_nimbers};
use crate::view::Show;
use crate::view::model::{Document, text};
use crate::words::{counted, listed};
use crate::worksheet::Verdict;
use crate::worksheet::fields::Fields;
use crate::worksheet::form::{Entry, Form, headings};
use crate::worksheet::template::Template;
use crate::worksheet::verdict::Mistake;

const WIDEST_TABLE: u64 = 16;
const LARGEST_FACTOR: u64 = 255;

pub fn read_table(fields: &Fields, _: &Context) -> Result<Source> {
    let operation =
        fields.choice("operation", &[("sum", Operation::Sum), ("product", Operation::Product)])?;
    let range = Template::read(&fields.required("range")?).ok().and_then(|range| range.as_range());
    let Some(range) =
        range.filter(|&(first, last)| last - first < WIDEST_TABLE && last <= LARGEST_FACTOR)
    else {
        return Err(fields.fault("range", format!("a range such as \"0..7\" is needed, with at most {WIDEST_TABLE} numbers, up to {LARGEST_FACTOR}.")));
    };
    fixed(FillIn(NimberTable::new(operation.unwrap_or(Operation::Sum), range)?))
}

struct FillIn(NimberTable);

/// The wrong rules that give `typed` as the entry for `a` and `b`.
fn suspects(table: &NimberTable, a: u64, b: u64, typed: u64) -> Result<Vec<(bool, Mistake)>> {
    if table.operation == Operation::Product {
        return Ok(vec![(typed == a * b, ORDINARY_PRODUCT), (typed == a ^ b, SUM_FOR_PRODUCT)]);
    }
    let lines = table.reason(a, b)?.options;
    let options = || lines.iter().flatten().copied();
    Ok(vec![
        (typed == a + b, CARRYING),
        (typed == a + b, ORDINARY_SUM),
        (options().max().map(|largest| largest + 1) == Some(typed), WHOLE_RECTANGLE),
        (typed == mex(options().chain([a, b])), COUNTING_HEADINGS),
        (typed == mex(lines.iter().filter_map(|line| line.last().copied())), ONLY_NEIGHBOURS),
    ])
}

impl Task for FillIn {
    fn prompt(&self) -> String {
        let name = if self.0.operation == Operation::Sum { "addition" } else { "multiplication" };
        format!(
            "Fill in the {name} table of the nimbers from *{} to *{}.",
            self.0.first, self.0.last
        )
    }

    fn gaps(&self) -> Gaps {
        vec![("range", format!("{}–{}", self.0.first, self.0.last))]
    }

    fn format(&self) -> String {
        format!(
            "{} of {} each, without the headings, a line being written like 9 7 8 …",
            counted(self.0.size(), "line"),
            counted(self.0.size(), "number")
        )
    }

    fn picture(&self) -> Document {
        self.0.blank().document()
    }

    fn pictures_mistakes(&self) -> bool {
        true
    }

    fn form(&self) -> Form {
        let corner = if self.0.operation == Operation::Sum { "+" } else { "⊗" }.into();
        let numbers = headings(self.0.numbers());
        Form::Table { corner, rows: numbers.clone(), columns: numbers, entry: Entry::Number }
    }

    fn key(&self) -> String {
        self.0.rows().iter().map(|row| row.iter().join(" ")).join(" / ")
    }

    fn key_table(&self) -> Option<Document> {
        Some(self.0.plain_table())
    }

    fn judge(&self, answer: &str, stage: Stage) -> Result<Verdict> {
        let (table, typed) = (&self.0, answer::read_table(self.0.numbers(), answer)?);
        if typed.is_empty() {
            refuse!(Input, "That has no entries.");
        }
        let reading = typed.chunks(table.size()).map(|row| row.iter().join(" ")).join(" / ");
        let missing = table.size().pow(2) - typed.len();
        let verdict = match (table.first_mistake(&typed), missing) {
            (Some((a, b, typed)), _) => Verdict::wrong(
                reading,
                text!(
                    "The first wrong entry is in #row {}, column {}#, where you have {}.",
                    a,
                    b,
                    typed
                ),
            )
            .naming(stage, suspects(table, a, b, typed)?)
            .showing(table.filled(table.index(a, b)).explain(a, b)?),
            (None, 0) => Verdict::right(reading, "Every entry is right."),
            (None, missing) => Verdict::unfinished(
                reading,
                format!("The table needs {} more.", counted(missing, "number")),
            )
            .showing(table.filled(typed.len()).document()),
        };
        Ok(verdict.with_blanks(missing))
    }

    fn solution(&self, _: Stage) -> Result<Document> {
        let (table, last) = (&self.0, self.0.last);
        let row = table.first + (last - table.first) / 2;
        Ok(table
            .document()
            .prose("Each entry follows from earlier ones, as this one does:")
            .then(table.explain(row, last)?))
    }

    fn lines(&self) -> u32 {
        self.0.size() as u32
    }
}

pub fn read_product(fields: &Fields, _: &Context) -> Result<Source> {
    let fields = fields.clone();
    let template = Template::read(&fields.required("factors")?)
        .map_err(|error| fields.fault("factors", error))?;
    let build = move |drawn: &str| -> Result<Rc<dyn Task>> {
        match read_numbers(drawn).as_deref() {
            Ok(&[a, b]) if a.max(b) <= LARGEST_FACTOR => {
                Ok(Rc::new(Product(NimberTable::new(Operation::Product, (0, a.max(b)))?, a, b)))
            }
            _ => Err(fields.fault(
                "factors",
                format!(
                    "two numbers or ranges up to {LARGEST_FACTOR} are needed, as in \"2..3, 4..7\"."
                ),
            )),
        }
    };
    Ok(Source { varied: Varied::Numbers(template), build: Box::new(build) })
}

struct Product(NimberTable, u64, u64);

impl Task for Product {
    fn prompt(&self) -> String {
        format!("What is the nimber product {} ⊗ {}?", self.1, self.2)
    }

    fn gaps(&self) -> Gaps {
        vec![("factors", format!("{} ⊗ {}", self.1, self.2))]
    }

    fn format(&self) -> String {
        "one number, written like 100".into()
    }

    fn form(&self) -> Form {
        Form::Number
    }

    fn key(&self) -> String {
        self.0.entry(self.1, self.2).to_string()
    }

    fn judge(&self, answer: &str, stage: Stage) -> Result<Verdict> {
        let product = Ordinal::Small(self.0.entry(self.1, self.2));
        Verdict::agreed(answer::read_product([self.1, self.2], &product, answer)?, |said| {
            number_said(said, Some(&product), |number| self.verdict(number, stage))
        })
    }

    fn solution(&self, _: Stage) -> Result<Document> {
        self.0.explain(self.1, self.2)
    }
}

impl Product {
    fn verdict(&self, said: &Ordinal, stage: Stage) -> Result<Verdict> {
        let &Self(ref table, a, b) = self;
        let (reason, typed) = (table.reason(a, b)?, said.small().unwrap_or(u64::MAX));
        if typed == reason.mex {
            return Ok(Verdict::right(
                said.starred(),
                "That is the least value that the definition allows.",
            ));
        }
        let excluded = reason
            .options
            .iter()
            .enumerate()
            .find_map(|(x, row)| Some((x, row.iter().position(|&option| option == typed)?)));
        let refutation = match excluded {
            Some((x, y)) => format!(
                "That value is ruled out, since ({x} ⊗ {b}) ⊕ ({a} ⊗ {y}) ⊕ ({x} ⊗ {y}) = {typed}."
            ),
            None => "Nothing rules that value out, but a smaller one is free too.".into(),
        };
        Ok(Verdict::wrong(said.starred(), refutation).naming(stage, suspects(table, a, b, typed)?))
    }
}

pub fn read_primitives(fields: &Fields, _: &Context) -> Result<Source> {
    let last = fields.number("up_to")?.filter(|&last| last > 0).ok_or_else(|| {
        fields.fault("up_to", "up_to = 20, or another positive number, is needed here.")
    })?;
    fixed(Primitives(
        try_primitive_nimbers(last.into()).map_err(|error| fields.fault("up_to", error))?,
    ))
}

struct Primitives(Sieve);

impl Task for Primitives {
    fn prompt(&self) -> String {
        format!(
            "List the primitive nimbers up to *{}: the nonzero ones that are no sum of smaller nimbers.",
            self.0.last()
        )
    }

    fn gaps(&self) -> Gaps {
        vec![("up_to", self.0.last().to_string())]
    }

    fn format(&self) -> String {
        "numbers, with commas or spaces between them, written like 10, 20, 30".into()
    }

    fn form(&self) -> Form {
        Form::Ticks { numbers: (1..=self.0.last()).collect(), may_be_none: false }
    }

    fn key(&self) -> String {
        self.0.iter().map(u64::from).join(", ")
    }

    fn judge(&self, answer: &str, stage: Stage) -> Result<Verdict> {
        let readings = answer::read_members(self.0.last(), answer)?;
        Verdict::agreed(readings, |typed| self.verdict(typed, stage))
    }

    fn solution(&self, _: Stage) -> Result<Document> {
        Ok(self.0.document())
    }
}

impl Primitives {
    fn verdict(&self, typed: &[u64], stage: Stage) -> Result<Verdict> {
        let sieve = &self.0;
        if let Some(beyond) = typed.iter().find(|&&size| size > sieve.last()) {
            refuse!(Input, "The list should stop at {}, so leave out {beyond}.", sieve.last());
        }
        let reading = listed(typed.iter().map(|size| format!("*{size}")), "and");
        let rejected = typed.iter().find_map(|&size| Some((size, sieve.decomposition(size)?)));
        let missing = sieve.iter().map(u64::from).find(|size| !typed.contains(size));
        let refutation = match (rejected, missing) {
            _ if typed.first() == Some(&0) => {
                "*0 does not count: a primitive nimber is nonzero.".into()
            }
            (Some((size, (a, b))), _) => {
                format!("*{size} is not primitive, since *{size} = *{a} + *{b}.")
            }
            (None, Some(size)) => {
                let question = format!("Can you write *{size} as a sum of smaller nimbers?");
                return Ok(Verdict::unfinished(reading, question));
            }
            (None, None) => {
                return Ok(Verdict::right(reading, "Every other one is a sum of smaller nimbers."));
            }
        };
        let all_prime = typed.iter().all(|&size| (2..size).all(|factor| size % factor != 0));
        Ok(Verdict::wrong(reading, refutation)
            .naming(stage, [(all_prime && rejected.is_some(), GUESSING_PRIMES)]))
    }
}
