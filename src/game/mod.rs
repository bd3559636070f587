//! What a game is, how games add, and the solver.

mod atlas;
pub(crate) mod budget;
mod handle;
mod moves;
mod options;
mod outcome;
mod position;
mod ruleset;
mod search;
mod solver;
mod table;
mod whole;

pub(crate) use atlas::Atlas;
pub(crate) use budget::{Budget, Meter};
pub use handle::Game;
pub(crate) use moves::Move;
pub use moves::Moves;
pub(crate) use options::OptionSet;
pub use options::{options, try_options};
pub use outcome::{Outcome, Solution};
pub(crate) use position::{Component, Position, State};
pub(crate) use ruleset::{
    Each, Evaluator, Network, Phrase, Rules, Ruleset, Shape, reaches, scan_moves_to,
};
pub(crate) use search::{Graph, Reached, Searcher, StateGraph};
pub(crate) use solver::Solver;
pub(crate) use table::Table;
pub(crate) use whole::WholeSearch;
