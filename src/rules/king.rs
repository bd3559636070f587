//! A king that walks towards the top-right corner of its board.

use crate::error::Result;
use crate::game::{Each, Game, Phrase, Position, Rules, Ruleset, Shape, State};

/// A king that is `right` and `up` steps from its corner, and steps right, up or diagonally.
///
/// ```
/// # use nimlab::prelude::*;
/// assert_eq!(king(3, 3).winning_moves().iter().collect::<Vec<_>>(), [king(2, 2)]);
/// ```
pub fn king(right: u64, up: u64) -> Game {
    Game::new(king_position(right, up, true))
}

/// As [`king`], without the diagonal step.
pub fn king_without_diagonal(right: u64, up: u64) -> Game {
    Game::new(king_position(right, up, false))
}

pub(crate) fn king_position(right: u64, up: u64, diagonal: bool) -> Position {
    let name = if diagonal { "king" } else { "king_without_diagonal" };
    Position::single(&Ruleset::named(name, King { diagonal }), State::Pair(right, up))
}

struct King {
    diagonal: bool,
}

const PHRASES: [Phrase; 3] = [
    Phrase {
        pattern: "[ 1 ] [ step/square ] [ to ] right/rightwards/east/horizontally/r [ [ by ] 1 [ step/square ] ]",
        leaves: |from, _| step(from, 1, 0),
    },
    Phrase {
        pattern: "[ 1 ] [ step/square ] [ straight ] up/upward/upwards/north/vertically/u [ [ by ] 1 [ step/square ] ]",
        leaves: |from, _| step(from, 0, 1),
    },
    Phrase {
        // In a list, `up and right` may as well be two moves.
        pattern: "[ 1 ] [ step/square ] ( diagonal/diagonally/diag [ up [ and ] [ to ] [ right ] | right [ [ and ] up ] ] \
            | ( up [ !! and [ to ] ] right | right [ !! and ] up | upright/northeast/ne | north east ) \
            [ diagonal/diagonally ] ) [ step/move | [ by ] 1 [ step/square ] ]",
        leaves: |from, _| step(from, 1, 1),
    },
];

fn step(from: &State, right: u64, up: u64) -> Option<Vec<State>> {
    let (x, y) = from.pair();
    Some(vec![State::Pair(x.checked_sub(right)?, y.checked_sub(up)?)])
}

impl Rules for King {
    fn moves(&self, state: &State, each: Each) -> Result<()> {
        let (right, up) = state.pair();
        let steps = [(1, 0), (0, 1)].into_iter().chain(self.diagonal.then_some((1, 1)));
        let mut steps = steps.filter(|&(x, y)| x <= right && y <= up);
        steps.try_for_each(|(x, y)| each(&[State::Pair(right - x, up - y)]))
    }

    fn spell(&self, state: &State) -> String {
        let (right, up) = state.pair();
        format!("{right}, {up}")
    }

    fn describe(&self, from: &State, to: &[State], place: &str) -> String {
        let (from, to) = (from.pair(), to[0].pair());
        let direction = match (from.0 > to.0, from.1 > to.1) {
            (true, true) => "diagonally",
            (true, false) => "right",
            (false, _) => "up",
        };
        format!("step {direction} with {place}")
    }

    fn summary(&self) -> String {
        let directions =
            if self.diagonal { "right, up or diagonally up-right" } else { "right or up" };
        format!("is one step {directions}")
    }

    fn noun(&self) -> &'static str {
        "king"
    }

    fn phrases(&self) -> &'static [Phrase] {
        &PHRASES
    }

    fn shape(&self, state: &State) -> Shape {
        let (right, up) = state.pair();
        Shape::Board { piece: 'K', right, up }
    }

    fn axes(&self) -> [&'static str; 2] {
        ["steps to the right edge", "steps to the top edge"]
    }
}
