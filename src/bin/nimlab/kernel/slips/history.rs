//! What earlier cells tell about a slip in this one.

use std::collections::HashMap;

use super::cell::Cell;

/// How a variable came to be gone.
#[derive(Clone, Copy)]
pub enum Loss {
    Moved,
    Failed,
    Killed,
}

#[derive(Clone, Default)]
pub struct History {
    /// Variables that are nothing but numbers written out, such as `8` or `[3, 4]`, with that text.
    literals: HashMap<String, String>,
    losses: HashMap<String, Loss>,
}

impl History {
    pub fn learn_from(&mut self, code: &str) {
        let cell = Cell::new(code);
        for statement in cell.statements() {
            let start = statement.start;
            // Any name here may be bound anew, whatever the shape of the statement.
            if statement.clone().any(|index| cell.word(index) == "let") {
                let is_bound = |index: &usize| {
                    (start..*index)
                        .rev()
                        .map(|at| cell.word(at))
                        .find(|word| ["let", "="].contains(word))
                        == Some("let")
                };
                statement
                    .clone()
                    .filter(is_bound)
                    .for_each(|index| drop(self.literals.remove(cell.word(index))));
            }
            let value = statement
                .clone()
                .find(|&index| cell.word(index) == "=")
                .map(|equals| equals + 1..statement.end);
            let is_plain = |index| {
                cell.word(index) == "vec" || !cell.word(index).contains(char::is_alphabetic)
            };
            if let Some(value) =
                value.filter(|value| !value.is_empty() && value.clone().all(is_plain))
                && cell.word(start) == "let"
                && [":", "="].contains(&cell.word(start + 2))
            {
                self.literals.insert(cell.word(start + 1).into(), cell.text(value).into());
            }
        }
    }

    pub fn lose(&mut self, name: &str, loss: Loss) {
        self.losses.insert(name.into(), loss);
    }

    pub(super) fn literal(&self, name: &str) -> Option<&str> {
        self.literals.get(name).map(String::as_str)
    }

    pub(super) fn loss(&self, name: &str) -> Option<Loss> {
        self.losses.get(name).copied()
    }
}
