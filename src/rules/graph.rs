//! Tokens on a graph: a move slides one token along an arrow.

use std::rc::Rc;

use itertools::Itertools;

use crate::error::{Result, refuse};
use crate::game::{Budget, Each, Meter, Network, Position, Rules, Ruleset, Searcher, Shape, State};
use crate::words::{inert, shortened};

/// Tokens on the graph made of `paths`, each a list of vertices joined by arrows.
pub(crate) fn graph_position(paths: &[Vec<&str>], tokens: &[&str]) -> Result<Position> {
    let names = paths.iter().flatten().copied().unique().collect_vec();
    let numbers: rustc_hash::FxHashMap<_, _> = names.iter().copied().zip(0..).collect();
    let mut arrows = vec![Vec::new(); names.len()];
    for (from, to) in paths.iter().flat_map(|path| path.iter().tuple_windows()).unique() {
        arrows[numbers[from]].push(numbers[to]);
    }
    let written = paths.iter().flat_map(|path| match path.as_slice() {
        [alone] => vec![quoted(alone)],
        _ => path.windows(2).map(|arrow| arrow.iter().map(|name| quoted(name)).join(">")).collect(),
    });
    let name = format!("graph({})", written.unique().join(", "));
    let network = Network { names: names.iter().map(|name| name.to_string()).collect(), arrows };
    let ruleset = Ruleset::named(&name, Tokens(Rc::new(network)));

    // Solving every vertex finds a cycle even where no token can reach it.
    let (mut search, mut meter) =
        (Searcher::of_rules(ruleset.rules().clone()), Meter::new(Budget::default()));
    for vertex in 0..names.len() as u64 {
        search.value(&State::Number(vertex), &mut meter)?;
    }
    let states = tokens.iter().map(|token| match numbers.get(token) {
        Some(&vertex) => Ok(State::Number(vertex as u64)),
        None => {
            refuse!(Input, "The graph has no vertex “{}” to put a token on.", shortened(token, 40))
        }
    });
    Position::group(&ruleset, states.collect::<Result<Vec<_>>>()?)
}

/// Whether a name made of such characters needs no quotation marks.
pub(crate) fn is_name_character(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '\'' | '’')
}

fn quoted(name: &str) -> String {
    let plain =
        !name.is_empty() && name.chars().all(is_name_character) && !name.starts_with(['\'', '’']);
    if plain { name.into() } else { format!("\"{}\"", inert(name)) }
}

struct Tokens(Rc<Network>);

impl Rules for Tokens {
    fn moves(&self, state: &State, each: Each) -> Result<()> {
        self.0.arrows[state.number() as usize]
            .iter()
            .try_for_each(|&to| each(&[State::Number(to as u64)]))
    }

    fn spell(&self, state: &State) -> String {
        quoted(&self.0.names[state.number() as usize])
    }

    fn describe(&self, from: &State, to: &[State], place: &str) -> String {
        format!("move {place} from {} to {}", self.spell(from), self.spell(&to[0]))
    }

    fn summary(&self) -> String {
        "slides one token along one arrow".into()
    }

    fn noun(&self) -> &'static str {
        "token"
    }

    fn names(&self) -> Vec<String> {
        self.0.names.clone()
    }

    fn shape(&self, state: &State) -> Shape {
        Shape::Token { network: self.0.clone(), vertex: state.number() as usize }
    }
}
