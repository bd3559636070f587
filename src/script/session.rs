//! Cells that are run one after another, and the variables that they leave.

use std::collections::BTreeSet;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::evaluate::Frame;
use super::fault::{Fault, Result};
use super::machine::Machine;
use super::names::{self, Table};
use super::reading::{Context, notation_as_code, read};
use super::tree::Program;
use super::value::Value;
use crate::error::Error;
use crate::game::{Budget, Meter};
use crate::view::{Document, Show, Source};
use crate::words::inert;

type Variables = FxHashMap<String, Value>;

/// What a kernel is to a notebook.
pub struct Session {
    machine: Rc<Machine>,
    tables: Vec<Table>,
    budget: Budget,
    variables: Variables,
    /// The earlier cells that [`run_below`](Self::run_below) last needed, and what they left.
    above: (Vec<String>, Variables),
}

/// What came of running a cell.
pub struct Ran {
    /// What it printed on the way.
    pub printed: String,
    /// What it shows, if it ends in an expression.
    pub result: Result<Option<Shown>, Fault>,
}

/// A cell's last expression, as the kernel would send it.
pub struct Shown {
    /// As plain text.
    pub plain: String,
    /// As HTML, for the library's own types.
    pub html: Option<String>,
    /// The thing itself.
    pub value: Value,
}

impl Shown {
    fn of(value: Value) -> Result<Option<Self>> {
        let (plain, html) = match &value {
            Value::Nothing => return Ok(None),
            Value::Object(object)
                if value.get::<Source>().is_none()
                    && let Some((shown, printed)) = object.shown() =>
            {
                let (plain, html) = shown.document().output(printed);
                (plain, Some(html))
            }
            _ => (value.debugged()?, None),
        };
        Ok(Some(Self { plain: inert(&plain), html, value }))
    }

    /// The whole of it, to be saved.
    pub fn document(&self) -> Document {
        if self.html.is_some() { self.value.document() } else { self.plain.document() }
    }
}

impl Default for Session {
    fn default() -> Self {
        Self::new()
    }
}

impl Session {
    /// A session that knows the prelude, apart from worksheets.
    pub fn new() -> Self {
        Self::also_knowing(&[])
    }

    pub(crate) fn also_knowing(more: &[Table]) -> Self {
        let tables = [names::TABLES, more].concat();
        Self {
            machine: Machine::new(),
            tables,
            budget: Budget::default(),
            variables: Variables::default(),
            above: Default::default(),
        }
    }

    /// The same session, with a hundredth of the budget for each cell's own steps. That suits
    /// cells that come by the thousand.
    pub fn hurried(self) -> Self {
        Self { budget: Budget::SMALL, ..self }
    }

    /// Every function, macro and method that it knows. A method is written `.name`.
    pub fn names(&self) -> BTreeSet<String> {
        self.tables.iter().copied().flatten().map(|name| name.to_string()).collect()
    }

    /// Runs a cell. Its variables stay for the next, unless it fails.
    pub fn run(&mut self, cell: &str) -> Ran {
        let result =
            self.execute(cell, Shown::of).map_err(|fault| *notation_as_code(cell).unwrap_or(fault));
        Ran { printed: self.machine.printed.take(), result }
    }

    /// The value of a cell's last expression.
    pub fn evaluate(&mut self, cell: &str) -> Result<Value, Fault> {
        self.execute(cell, Ok).map_err(|fault| *fault)
    }

    pub(crate) fn define(&mut self, name: &str, value: Value) {
        self.variables.insert(name.into(), value);
    }

    pub(crate) fn forget(&mut self, name: &str) {
        self.variables.remove(name);
    }

    /// Runs a cell as if the `earlier` ones had just been run in order. Only those that it needs
    /// are run, and not again while they stay the same.
    pub fn run_below(&mut self, earlier: &[impl AsRef<str>], cell: &str) -> Ran {
        let earlier: Vec<&str> = earlier.iter().map(AsRef::as_ref).collect();
        let needed = self.needed(&earlier, cell);
        if self.above.0 != needed {
            self.variables.clear();
            if let Err(fault) = needed.iter().try_for_each(|above| self.evaluate(above).map(drop)) {
                let sentence =
                    format!("A cell above, whose variable this one uses, stops: {fault}");
                let error = Error::new(fault.error.kind(), sentence);
                return Ran {
                    printed: String::new(),
                    result: Err(Fault { place: None, error, ..fault }),
                };
            }
            self.above = (needed.into_iter().map(String::from).collect(), self.variables.clone());
        }
        self.variables = self.above.1.clone();
        self.run(cell)
    }

    /// Which of the cells `below` may show something else, now that a cell has gone from one of
    /// its `versions` to another. They are given by their places in `below`.
    pub(crate) fn affected(&self, above: &[&str], versions: &[&str], below: &[&str]) -> Vec<usize> {
        let mut known = Variables::default();
        above.iter().for_each(|cell| drop(self.outline(cell, &mut known)));
        let versions = versions.iter().filter_map(|cell| self.outline(cell, &mut known));
        let mut changed: Vec<String> = versions.flat_map(|own| own.sets).map(|set| set.0).collect();
        let mut affected = Vec::new();
        for (place, cell) in below.iter().enumerate() {
            let words = || cell.split(|c: char| !c.is_alphanumeric() && c != '_');
            let mut is_affected = words().any(|word| changed.iter().any(|name| name == word));
            if let Some(program) = self.outline(cell, &mut known) {
                is_affected = program.uses.iter().any(|(name, _)| changed.contains(name));
                for (set, _) in program.sets {
                    changed.retain(|name| *name != set);
                    changed.extend(is_affected.then_some(set));
                }
            }
            affected.extend(is_affected.then_some(place));
        }
        affected
    }

    /// Reads a cell that may touch a variable, without running it, and notes those that it sets.
    fn outline(&self, cell: &str, known: &mut Variables) -> Option<Program> {
        if !cell.contains("let") && !known.keys().any(|name| cell.contains(name)) {
            return None;
        }
        // Its integer types are thrown away with its machine.
        let program = self.read(&Machine::new(), cell, known).ok()?;
        known.extend(program.sets.iter().map(|(name, _)| (name.clone(), Value::Nothing)));
        Some(program)
    }

    fn needed<'a>(&self, earlier: &[&'a str], cell: &str) -> Vec<&'a str> {
        let mut known = Variables::default();
        let outlines =
            earlier.iter().filter_map(|&own| Some((own, self.outline(own, &mut known)?)));
        let programs: Vec<_> = outlines.collect();
        let mut wanted: Vec<String> =
            known.keys().filter(|name| cell.contains(*name)).cloned().collect();
        // A cell that cannot be read should fail for its own fault, and not for a missing name.
        if !wanted.is_empty()
            && let Ok(program) = self.read(&Machine::new(), cell, &known)
        {
            wanted.retain(|name| program.uses.iter().any(|(used, _)| used == name));
        }
        let mut needed = Vec::new();
        for (above, program) in programs.into_iter().rev() {
            let before = wanted.len();
            wanted.retain(|name| program.sets.iter().all(|(set, _)| set != name));
            if wanted.len() < before {
                wanted.extend(program.uses.into_iter().map(|(name, _)| name));
                needed.insert(0, above);
            }
        }
        needed
    }

    fn read(&self, machine: &Machine, cell: &str, variables: &Variables) -> Result<Program> {
        let variables = variables.keys().map(String::as_str).collect();
        read(cell, &Context { machine, tables: &self.tables, variables })
    }

    fn execute<T>(&mut self, cell: &str, finish: impl FnOnce(Value) -> Result<T>) -> Result<T> {
        let _budget = Meter::new(self.budget);
        let machine = &self.machine;
        machine.cell.update(|number| number + 1);
        machine.depth.set(0);
        machine.printed.take();
        machine.rule_fault.take();
        let program = self.read(machine, cell, &self.variables)?;
        let mut frame = Frame { machine, slots: vec![Value::Nothing; program.slots] };
        for (name, slot) in &program.uses {
            frame.slots[*slot] = self.variables[name].clone();
        }
        let result = frame.run(&program.body).and_then(finish);
        let overflow = machine.kinds().close();
        let result = match (result, machine.rule_fault.take()) {
            // The library may have carried on without that rule, where the kernel's would have run.
            (_, Some(in_rule)) if in_rule.needs_jupyter => return Err(in_rule),
            (Err(fault), Some(in_rule)) => {
                return Err(Fault { place: in_rule.place.or(fault.place), ..*fault }.into());
            }
            (result, _) => result?,
        };
        overflow?;
        for (name, slot) in program.sets {
            self.variables.insert(name, machine.settled(&frame.slots[slot]));
        }
        Ok(result)
    }
}
