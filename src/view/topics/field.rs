//! The laws of a field, and inverses, on a table's range.

use itertools::Itertools;

use crate::nimber::Nimber;
use crate::theory::{NimberTable, check_laws};
use crate::view::model::{Cell, Document, Table, text};
use crate::words::{counted, listed};

impl NimberTable {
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
}
