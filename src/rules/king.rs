//! A king that walks towards the top-right corner of its board.

use super::Entry;
use super::shared::{corner_board, corner_square};
use crate::error::Result;
use crate::figure::Picture;
use crate::game::{Axes, Each, Game, Gesture, Phrase, Position, Rules, Ruleset};
use crate::syntax;

/// A king that is `right` and `up` steps from its corner, and steps right, up or diagonally.
///
/// ```
/// # use nimlab::prelude::*;
/// assert_eq!(king(3, 3).winning_moves().iter().collect::<Vec<_>>(), [king(2, 2)]);
/// ```
pub fn king(right: u64, up: u64) -> Game {
    Game::new(position(right, up, true))
}

/// As [`king`], without the diagonal step.
pub fn king_without_diagonal(right: u64, up: u64) -> Game {
    Game::new(position(right, up, false))
}

pub(super) const ENTRIES: &[Entry] = &[
    Entry::new(&["king"], |name, tokens| {
        syntax::pair(name, tokens).map(|(x, y)| position(x, y, true))
    }),
    Entry::new(
        &["king_without_diagonal", "king_without_the_diagonal", "king_without_diagonals"],
        |name, tokens| syntax::pair(name, tokens).map(|(x, y)| position(x, y, false)),
    ),
];

/// The steps left to the right and upwards.
type Pair = (u64, u64);

fn position(right: u64, up: u64, diagonal: bool) -> Position {
    let name = if diagonal { "king" } else { "king_without_diagonal" };
    Position::single(&Ruleset::named(name, King { diagonal }), (right, up))
}

struct King {
    diagonal: bool,
}

fn step(&(x, y): &Pair, right: u64, up: u64) -> Option<Vec<Pair>> {
    Some(vec![(x.checked_sub(right)?, y.checked_sub(up)?)])
}

impl Rules for King {
    type Position = Pair;

    fn moves(&self, &(right, up): &Pair, each: Each<Pair>) -> Result<()> {
        let steps = [(1, 0), (0, 1)].into_iter().chain(self.diagonal.then_some((1, 1)));
        let mut steps = steps.filter(|&(x, y)| x <= right && y <= up);
        steps.try_for_each(|(x, y)| each(&[(right - x, up - y)]))
    }

    fn spell(&self, &(right, up): &Pair) -> String {
        format!("{right}, {up}")
    }

    fn describe(&self, &from: &Pair, to: &[Pair], place: &str) -> String {
        let to = to[0];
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

    fn picture(&self, &at: &Pair, &start: &Pair) -> Picture {
        corner_board("king", 'K', at, start)
    }

    fn gestures(&self, _: &Pair, to: &[Pair], &start: &Pair) -> Vec<Gesture> {
        vec![vec![corner_square(to[0], start)]]
    }

    fn what_to_click(&self) -> &'static str {
        "the square to move to"
    }

    fn phrases(&self) -> Vec<Phrase<Pair>> {
        vec![
            Phrase::new(
                "[ 1 ] [ step/square ] [ to ] right/rightwards/east/horizontally/r [ [ by ] 1 [ step/square ] ]",
                |from, _| step(from, 1, 0),
            ),
            Phrase::new(
                "[ 1 ] [ step/square ] [ straight ] up/upward/upwards/north/vertically/u [ [ by ] 1 [ step/square ] ]",
                |from, _| step(from, 0, 1),
            ),
            Phrase::new(
                // In a list, `up and right` may as well be two moves.
                "[ 1 ] [ step/square ] ( diagonal/diagonally/diag [ up [ and ] [ to ] [ right ] | right [ [ and ] up ] ] \
            | ( up [ !! and [ to ] ] right | right [ !! and ] up | upright/northeast/ne | north east ) \
            [ diagonal/diagonally ] ) [ step/move | [ by ] 1 [ step/square ] ]",
                |from, _| step(from, 1, 1),
            ),
        ]
    }

    fn numbers(&self, &(x, y): &Pair) -> Vec<i128> {
        vec![x.into(), y.into()]
    }

    fn with_numbers(&self, _: &Pair, numbers: &[u64]) -> Option<Pair> {
        <[u64; 2]>::try_from(numbers).ok().map(Pair::from)
    }

    fn axes(&self) -> Axes {
        Axes {
            titles: ["steps to the right edge", "steps to the top edge"],
            on_board: true,
            plotted_as_board: true,
        }
    }
}
