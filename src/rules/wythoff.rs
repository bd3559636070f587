//! Wythoff's game: two heaps, or a queen that slides towards her corner.

use std::rc::Rc;

use super::Entry;
use super::shared::{corner_board, corner_square};
use crate::error::Result;
use crate::figure::Picture;
use crate::game::{Axes, Each, Evaluator, Game, Gesture, Meter, Phrase, Position, Rules, Ruleset};
use crate::nimber::{Line, Ordinal};
use crate::syntax;

/// Wythoff's game: take any number from one of two heaps, or the same number from both.
///
/// ```
/// # use nimlab::prelude::*;
/// assert!(wythoff(3, 5).outcome().is_p());
/// ```
pub fn wythoff(first: u64, second: u64) -> Game {
    Game::new(position((first, second)))
}

pub(super) const ENTRIES: &[Entry] = &[Entry::new(
    &["wythoff", "wythoffs_game", "wythoff_game", "wythoffs_nim", "wythoffs"],
    |name, tokens| syntax::pair(name, tokens).map(position),
)];

type Pair = (u64, u64);

fn position(heaps: Pair) -> Position {
    Position::single(&Ruleset::named("wythoff", Wythoff), heaps)
}

struct Wythoff;

fn slide(&from: &Pair, far: &[u64], right: u64, up: u64) -> Option<Vec<Pair>> {
    let ((x, y), &[far]) = (from, far) else { return None };
    Some(vec![(x.checked_sub(right * far)?, y.checked_sub(up * far)?)])
}

impl Rules for Wythoff {
    type Position = Pair;

    fn moves(&self, &(x, y): &Pair, each: Each<Pair>) -> Result<()> {
        let first = (1..=x).map(|take| (x - take, y));
        let second = (1..=y).map(|take| (x, y - take));
        let both = (1..=x.min(y)).map(|take| (x - take, y - take));
        first.chain(second).chain(both).try_for_each(|(x, y)| each(&[(x, y)]))
    }

    fn spell(&self, &(x, y): &Pair) -> String {
        format!("{x}, {y}")
    }

    fn describe(&self, &from: &Pair, to: &[Pair], place: &str) -> String {
        let to = to[0];
        match (from.0 - to.0, from.1 - to.1) {
            (take, 0) => format!("take {take} from the first heap of {place}"),
            (0, take) => format!("take {take} from the second heap of {place}"),
            (take, _) => format!("take {take} from both heaps of {place}"),
        }
    }

    fn summary(&self) -> String {
        "takes any number from one of the two heaps, or the same number from both: on the board, the queen slides right, up or diagonally".into()
    }

    fn noun(&self) -> &'static str {
        "pair"
    }

    fn heaps(&self, &at: &Pair) -> Vec<Ordinal> {
        <[u64; 2]>::from(at).map(Ordinal::Small).into()
    }

    fn moves_towards(&self, &at: &Pair, heaps: &[Ordinal], each: Each<Pair>) -> Result<()> {
        let ((x, y), &[Ordinal::Small(a), Ordinal::Small(b)]) = (at, heaps) else {
            return Ok(());
        };
        match x.checked_sub(a).zip(y.checked_sub(b)) {
            Some((i, j)) if i.max(j) > 0 && (i == j || i.min(j) == 0) => each(&[(a, b)]),
            _ => Ok(()),
        }
    }

    fn picture(&self, &at: &Pair, &start: &Pair) -> Picture {
        corner_board("queen", 'Q', at, start)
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
                "[ queen ] ( @number # [ step/steps/square/squares ] [ to ] right | right [ by ] @number # [ step/steps/square/squares ] )",
                |from, far| slide(from, far, 1, 0),
            ),
            Phrase::new(
                "[ queen ] ( @number # [ step/steps/square/squares ] up | up [ by ] @number # [ step/steps/square/squares ] )",
                |from, far| slide(from, far, 0, 1),
            ),
            Phrase::new(
                "[ queen ] ( @number # [ step/steps/square/squares ] diagonal/diagonally | diagonal/diagonally [ by ] @number # [ step/steps/square/squares ] )",
                |from, far| slide(from, far, 1, 1),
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
        Axes { titles: ["first heap", "second heap"], on_board: true, plotted_as_board: false }
    }

    fn evaluator(self: Rc<Self>) -> Option<Box<dyn Evaluator<Pair>>> {
        Some(Box::new(Rectangle::default()))
    }
}

/// The values of all positions with the smaller heap below `width` and the larger below `height`.
#[derive(Default)]
struct Rectangle {
    width: u64,
    height: u64,
    values: Vec<u32>,
}

impl Rectangle {
    /// A square's options are its row, column and diagonal so far.
    fn solve(width: u64, height: u64, meter: &mut Meter) -> Result<Self> {
        let squares = width.saturating_mul(height);
        // A value is at most the number of moves.
        let most = width.saturating_mul(2).saturating_add(height);
        meter.hold(squares.saturating_mul(4).saturating_add(width.saturating_mul(most) / 4))?;
        let mut columns = vec![Line::new(most); width as usize];
        let mut diagonals = columns.clone();
        let mut values = Vec::with_capacity(squares as usize);
        for _ in 0..height {
            let mut row = Line::new(most);
            diagonals.rotate_right(1);
            diagonals[0] = row.clone();
            meter.spend(most / 32)?;
            for (column, diagonal) in columns.iter_mut().zip(&mut diagonals) {
                let value = Line::enter_mex([&mut row, column, diagonal]);
                values.push(value as u32);
                meter.spend(5 + value / 64)?;
            }
            meter.meet(width);
        }
        Ok(Self { width, height, values })
    }
}

impl Evaluator<Pair> for Rectangle {
    fn value(&mut self, &(x, y): &Pair, meter: &mut Meter) -> Result<u64> {
        let (x, y) = (x.min(y), x.max(y));
        if x >= self.width || y >= self.height {
            // Growing by half keeps a sweep through ever larger positions from starting again often.
            let grown = |size: u64, needed: u64| match needed < size {
                true => size,
                false => needed.saturating_add(1).max(size + size / 2),
            };
            *self = Self::solve(grown(self.width, x), grown(self.height, y), meter)?;
        }
        Ok(self.values[(y * self.width + x) as usize].into())
    }
}
