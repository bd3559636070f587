//! The program that evcxr writes around a cell: reading it, and fitting it with our runtime.

use itertools::Itertools;

/// Part of the program once the notebook has a variable.
const VARIABLE_STORE: &str = "mod evcxr_internal_runtime {";
const STORE_FIELD: &str =
    "    variables: std::collections::HashMap<String, Box<dyn std::any::Any + 'static>>,";
const EMPTY_STORE: &str = "            variables: std::collections::HashMap::new(),";
const ERROR_TYPE: &str = "struct EvcxrUserCodeError {}";
const ENTRY: &str = "#[unsafe(no_mangle)]\npub extern \"C\" fn run_user_code_";
const BEGIN_RUN: &str = " let _run = nimlab_kernel::Run::begin(\"";
const ON_PANIC: &str = "    println!(\"EVCXR_PANIC_NOTIFICATION\");";

#[derive(Clone)]
pub struct Variable {
    pub name: String,
    pub type_name: String,
    pub is_mutable: bool,
}

impl Variable {
    fn loaded_by(line: &str) -> Option<Self> {
        let (pattern, call) =
            line.strip_prefix("let ")?.split_once(" = evcxr_variable_store.take_variable::<")?;
        let name = pattern.trim_start_matches("mut ");
        let (type_name, _) = call.rsplit_once(">(stringify!(")?;
        Some(Self { name: name.into(), type_name: type_name.into(), is_mutable: name != pattern })
    }

    /// As in `let` or among a function's parameters.
    pub fn declaration(&self) -> String {
        format!("{}{}: {}", if self.is_mutable { "mut " } else { "" }, self.name, self.type_name)
    }

    /// A cell that takes up the spare copy that [`Generated::fitted`] left.
    pub fn recovery(&self) -> String {
        format!(
            "let {} = evcxr_variable_store.take_variable(\"{}\");",
            self.declaration(),
            self.name
        )
    }
}

pub struct Generated(pub String);

impl Generated {
    /// The notebook's functions, types and imports.
    pub fn items(&self) -> &str {
        let end =
            [ERROR_TYPE, VARIABLE_STORE, ENTRY].iter().filter_map(|part| self.0.find(part)).min();
        &self.0[..end.unwrap_or(self.0.len())]
    }

    fn entry(&self) -> &str {
        self.0.split_once(ENTRY).map_or("", |(_, entry)| entry)
    }

    /// The variables that there were before the cell.
    pub fn variables(&self) -> Vec<Variable> {
        self.entry().lines().filter_map(Variable::loaded_by).collect()
    }

    /// Of those, the ones that the cell defines again, and the ones that it uses up.
    pub fn replaced_and_moved(&self) -> (Vec<Variable>, Vec<Variable>) {
        let (cell, afterwards) = self.entry().rsplit_once(ON_PANIC).unwrap_or(("", self.entry()));
        let stores = |code: &str, Variable { name, .. }: &Variable| {
            code.contains(&format!(">(stringify!({name}), {name});"))
        };
        let touched = self.variables().into_iter().filter(|variable| !stores(afterwards, variable));
        touched.partition(|variable| stores(cell, variable))
    }

    /// What the end marks of this program carry.
    pub fn run_name(&self) -> Option<&str> {
        self.entry().split_once(BEGIN_RUN)?.1.split('"').next()
    }

    /// The program with calls of the runtime. Every line keeps its number, by which evcxr knows it.
    pub fn fitted(&self, run_name: &str) -> String {
        let (replaced, _) = self.replaced_and_moved();
        let mut previous = "";
        let fit = |line| {
            let fitted = match (previous, line) {
                (_, "  -> *mut evcxr_internal_runtime::VariableStore {" | "evcxr_variable_store: *mut u8) -> *mut u8 {") => {
                    format!("{line}{BEGIN_RUN}{run_name}\");")
                }
                (_, "  std::panic::AssertUnwindSafe(||{") => format!("{line} nimlab_kernel::obey_stop();"),
                (_, "if std::panic::catch_unwind(||{") => {
                    "if let Err(evcxr_panic) = std::panic::catch_unwind(||{ nimlab_kernel::obey_stop();".into()
                }
                ("pub struct VariableStore {", STORE_FIELD) => "variables: nimlab_kernel::precompiled::Variables,".into(),
                ("        VariableStore {", EMPTY_STORE) => "variables: nimlab_kernel::precompiled::Variables::none(),".into(),
                (_, "}).is_err() {") => "}) {".into(),
                ("  Ok(_) => {}", "  Err(_) => {") => "  Err(evcxr_panic) => {".into(),
                (_, ON_PANIC) => format!("nimlab_kernel::unwound(evcxr_panic); use std::println;{line}"),
                _ if previous.trim() == "fn from(error: T) -> Self {" && line.ends_with("\", error);") => {
                    line.replace("eprintln!(", "nimlab_kernel::returned(format_args!(").replace(");", "));")
                }
                _ => match Variable::loaded_by(line) {
                    Some(Variable { name, .. }) if replaced.iter().any(|other| other.name == name) => format!(
                        "{line} {{ use nimlab_kernel::NoSpare; \
                         if let Some(spare) = nimlab_kernel::Spare(&{name}).spare() \
                         {{ evcxr_variable_store.put_variable(\"{name}\", spare); }} }}"
                    ),
                    _ => line.into(),
                },
            };
            previous = line;
            fitted
        };
        self.0.lines().map(fit).join("\n") + "\n#[macro_use] extern crate nimlab_kernel;\n"
    }

    pub fn has_functions(&self) -> bool {
        self.items().contains("fn ")
    }

    /// A program with the same entry, which does nothing.
    pub fn emptied(&self) -> String {
        let number = self.entry().split('(').next().unwrap_or_default();
        format!("{ENTRY}{number}(variables: *mut u8) -> *mut u8 {{ variables }}")
    }

    /// Whether the cell has work of its own. One that only calls the library gains nothing from the
    /// optimiser, and compiles several times faster without it. A wrong guess costs only time.
    pub fn computes(&self) -> bool {
        const LOOPS: [&str; 13] = [
            "for",
            "while",
            "loop",
            "iter",
            "into_iter",
            "collect",
            "sum",
            "product",
            "count",
            "vec",
            "sort",
            "sort_unstable",
            "repeat",
        ];
        let cell = self.entry().split_once("||{").map_or(self.entry(), |(_, cell)| cell);
        let (code, mut end) = (cell.replace("let _ = (|| ->", ""), 0);
        let mut words = rustc_lexer::tokenize(&code).map(|token| {
            end += token.len;
            &code[end - token.len..end]
        });
        self.has_functions() || words.any(|word| word == "|" || LOOPS.contains(&word))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn computes(items: &str, code: &str) -> bool {
        Generated(format!(
            "{items}\n{ENTRY}1() {{ if std::panic::catch_unwind(||{{\n{code}\n}}).is_err() {{}} }}"
        ))
        .computes()
    }

    #[test]
    fn only_cells_with_work_of_their_own_are_optimised() {
        assert!(!computes("", "addition_table(0..=7) // try it for 15"));
        assert!(!computes("", "show![\"a sum for you\", star(1)]"));
        assert!(computes("", "heap_game(|n| [n - 1]).heap(9)"));
        assert!(computes("", "(0..9u64).sum::<u64>()"));
        assert!(computes("fn rule() {}", "rule()"));
    }
}
