//! The addition and multiplication tables.

use itertools::Itertools;

use crate::error::{Result, twins};
use crate::nimber::Nimber;
use crate::notation::answer::read_table;
use crate::theory::{NimberTable, Operation, Reason, check_laws};
use crate::view::model::{Block, Cell, Colour, Document, Emphasis, Table, Text, Tone, text};
use crate::view::{Show, shown};
use crate::words::{counted, grouped, listed, shortened};

/// The sizes of the finite fields of nimbers that a table can reach the edge of.
const FIELD_SIZES: [u64; 6] = [2, 4, 16, 256, 1 << 16, 1 << 32];
const MOST_OPTIONS_ACROSS: u64 = 32;

shown!(printed: NimberTable);

impl NimberTable {
    twins! {
        /// Lights up the cells behind the entry in row `a` and column `b`, and shows the number
        /// that is missing from them.
        fn why, try_why(self: &Self, a: u64, b: u64) -> Document = Self::explain;

        /// Compares your entries, typed row by row, with the table, and explains the first wrong one.
        fn check, try_check(self: &Self, entries: &str) -> Document = Self::compare;
    }

    /// Tries the laws of a field on every choice of numbers from this table's range.
    pub fn field_laws(&self) -> Document {
        let laws = check_laws(self);
        let verdict = match laws.iter().all(|law| law.failure.is_none()) {
            true => text!(
                "The nimbers from *{} to *{} pass every check: #they form a field#.",
                self.first,
                self.last
            ),
            false => {
                text!("The nimbers from *{} to *{} #do not form a field#.", self.first, self.last)
            }
        };
        let rows = laws.iter().map(|law| {
            let result = match &law.failure {
                None => Cell::of(format!("holds in all {}", counted(law.cases, "case"))),
                Some(numbers) => {
                    Cell::of(format!("fails for {}", listed(numbers, "and"))).lit_if(true)
                }
            };
            vec![Cell::of(law.name), result]
        });
        Document::new().table(Table::listing(&["Law", "Result"], rows)).prose(verdict)
    }

    /// The inverse, square root and order of each nonzero number in this table's range.
    pub fn inverses(&self) -> Document {
        type Fact = (&'static str, fn(Nimber) -> u64);
        let facts: [Fact; 3] = [
            ("inverse", |a| a.inverse().into()),
            ("square root", |a| a.sqrt().into()),
            ("order", Nimber::order),
        ];
        let numbers = self.numbers().filter(|&number| number != 0).collect_vec();
        numbers.chunks(16).fold(Document::new(), |document, numbers| {
            let heads =
                [Cell::head("nimber")].into_iter().chain(numbers.iter().map(Cell::head)).collect();
            let rows = facts.map(|(name, fact)| {
                [Cell::head(name)]
                    .into_iter()
                    .chain(numbers.iter().map(|&a| Cell::of(fact(a.into()))))
                    .collect()
            });
            document.table(Table::grid([heads].into_iter().chain(rows)))
        })
    }

    fn symbol(&self) -> &'static str {
        match self.operation {
            Operation::Sum => "+",
            Operation::Product => "⊗",
        }
    }

    fn grid(&self, cell: impl Fn(u64, u64) -> Cell) -> Table {
        let heads =
            [Cell::head(self.symbol())].into_iter().chain(self.numbers().map(Cell::head)).collect();
        let rows = self.numbers().map(|a| {
            [Cell::head(a)].into_iter().chain(self.numbers().map(|b| cell(a, b))).collect()
        });
        Table::grid([heads].into_iter().chain(rows))
    }

    fn is_shown(&self, a: u64, b: u64) -> bool {
        self.index(a, b) < self.filled
    }

    /// The subfields whose whole table is in this one.
    fn subfields(&self) -> Vec<u64> {
        let whole = |&size: &u64| {
            self.operation == Operation::Product && self.first <= 1 && size - 1 <= self.last
        };
        FIELD_SIZES.into_iter().filter(whole).collect()
    }

    pub(crate) fn explain(&self, a: u64, b: u64) -> Result<Document> {
        let reason = self.reason(a, b)?;
        let taken = reason.options.iter().flatten().copied().sorted().dedup();
        let set = format!("{{{}}}", shortened(taken.format(", "), 240));
        let conclusion = text!(
            "*{} {} *{} = #*{}#, since mex {} = {}.",
            a,
            self.symbol(),
            b,
            reason.mex,
            set,
            reason.mex
        );
        let argument = match self.operation {
            Operation::Sum => self.sum_argument(a, b, &reason),
            Operation::Product => product_argument(a, b, &reason),
        };
        let consulted = |x: u64, y: u64| match self.operation {
            Operation::Sum => (x == a && y < b) || (y == b && x < a),
            Operation::Product => x <= a && y <= b && a > 0 && b > 0,
        };
        let table = self.grid(|x, y| match Cell::of(self.entry(x, y)) {
            cell if (x, y) == (a, b) => cell.emphasised(Emphasis::Focus),
            cell if consulted(x, y) => cell.emphasised(Emphasis::Lit),
            cell if self.is_shown(x, y) => cell.emphasised(Emphasis::Faint),
            _ => Cell::default(),
        });
        let beside = vec![Document::new().table(table), argument.then(number_line(&reason))];
        Ok(Document::new().with(Block::Beside(beside)).panel(Tone::Plain, conclusion))
    }

    fn sum_argument(&self, a: u64, b: u64, reason: &Reason) -> Document {
        let entries = |line: usize| match reason.options[line].as_slice() {
            [] => "none".into(),
            line => shortened(line.iter().format(", "), 70),
        };
        let lines = vec![
            text!("to the left, lowering *{}: {}", b, entries(0)),
            text!("above, lowering *{}: {}", a, entries(1)),
        ];
        Document::new()
            .prose(text!("A move in *{} + *{} lowers one heap.", a, b))
            .with(Block::List(lines))
            .note_if(
                self.first > 0,
                format!("The lists include the entries before {}, outside this table.", self.first),
            )
    }

    fn compare(&self, entries: &str) -> Result<Document> {
        let typed = read_table(self.numbers(), entries)?;
        let missing = self.size().pow(2) - typed.len();
        Ok(match self.first_mistake(&typed) {
            Some((a, b, typed)) => Document::new()
                .panel(
                    Tone::Bad,
                    text!(
                        "The first wrong entry is in row {}, column {}, where you have {}.",
                        a,
                        b,
                        typed
                    ),
                )
                .then(self.filled(self.index(a, b)).explain(a, b)?),
            None if missing == 0 => Document::new()
                .panel(Tone::Good, "Every entry is right.")
                .then(self.filled(typed.len()).document()),
            None => Document::new()
                .panel(
                    Tone::Plain,
                    format!(
                        "No mistake so far: {} done, and {} to go.",
                        grouped(typed.len()),
                        grouped(missing)
                    ),
                )
                .then(self.filled(typed.len()).document()),
        })
    }
}

fn product_argument(a: u64, b: u64, reason: &Reason) -> Document {
    let document = Document::new()
        .prose(text!("For each $a′ < {}$ and $b′ < {}$, the product must avoid", a, b))
        .formula(text!("$(a′ ⊗ {}) ⊕ ({} ⊗ b′) ⊕ (a′ ⊗ b′)$", b, a));
    if a == 0 || b == 0 {
        return document.prose("There is no such pair, so there is nothing to avoid.");
    }
    if a.max(b) > MOST_OPTIONS_ACROSS {
        return document
            .note(format!("There are {} such numbers, too many for a table.", grouped(a * b)));
    }
    let corner = Cell::from(text!("$a′$ \\ $b′$")).emphasised(Emphasis::Head);
    let heads = [corner].into_iter().chain((0..b).map(Cell::head)).collect();
    let rows = reason
        .options
        .iter()
        .enumerate()
        .map(|(x, row)| [Cell::head(x)].into_iter().chain(row.iter().map(Cell::of)).collect());
    document.table(Table::grid([heads].into_iter().chain(rows)))
}

/// The numbers up to the mex and a little beyond, with those that are taken lit.
fn number_line(reason: &Reason) -> Document {
    let numbers = reason.mex.saturating_sub(8)..=reason.mex + 2;
    let cell = |number: u64| match Cell::of(number) {
        cell if number == reason.mex => cell.emphasised(Emphasis::Focus),
        cell if reason.options.iter().flatten().contains(&number) => cell.emphasised(Emphasis::Lit),
        cell => cell.emphasised(Emphasis::Faint),
    };
    let earlier = (*numbers.start() > 0).then(|| Cell::of("…").emphasised(Emphasis::Lit));
    let line = Table::grid([earlier.into_iter().chain(numbers.map(cell)).collect()]);
    Document::new()
        .prose(text!("The least number that is missing is #{}#.", reason.mex))
        .table(line)
}

impl Show for NimberTable {
    fn document(&self) -> Document {
        let (least, largest) =
            self.rows().into_iter().flatten().minmax().into_option().unwrap_or_default();
        let subfields = self.subfields();
        let on_edge =
            |edge: u64, along: u64| subfields.iter().any(|&size| edge == size - 1 && along < size);
        let table = self.grid(|a, b| {
            let entry = self.entry(a, b);
            let cell = if self.is_shown(a, b) {
                Cell::of(entry).shaded(Colour::for_value(entry - least, largest - least))
            } else {
                Cell::default()
            };
            Cell { rule_right: on_edge(b, a), rule_below: on_edge(a, b), ..cell }
        });
        let caption: Text = match self.operation {
            Operation::Sum => text!("Row $a$, column $b$ holds the $n$ with $*a + *b = *n$."),
            Operation::Product if subfields.is_empty() => {
                text!("Row $a$, column $b$ holds $a ⊗ b$.")
            }
            Operation::Product => text!(
                "Row $a$, column $b$ holds $a ⊗ b$. The heavy lines close off the fields of {} nimbers.",
                listed(&subfields, "and")
            ),
        };
        Document::new().table(table).note(caption)
    }
}
