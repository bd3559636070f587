//! Wythoff's game: two heaps, or a queen that slides towards her corner.

use std::rc::Rc;

use crate::error::Result;
use crate::game::{Each, Evaluator, Game, Meter, Phrase, Position, Rules, Ruleset, Shape, State};
use crate::nimber::{Line, Ordinal};

/// Wythoff's game: take any number from one of two heaps, or the same number from both.
///
/// ```
/// # use nimlab::prelude::*;
/// assert!(wythoff(3, 5).outcome().is_p());
/// ```
pub fn wythoff(first: u64, second: u64) -> Game {
    Game::new(wythoff_position(first, second))
}

pub(crate) fn wythoff_position(first: u64, second: u64) -> Position {
    Position::single(&Ruleset::named("wythoff", Wythoff), State::Pair(first, second))
}

struct Wythoff;

const PHRASES: [Phrase; 3] = [
    Phrase {
        pattern: "[ queen ] ( @number # [ step/steps/square/squares ] [ to ] right | right [ by ] @number # [ step/steps/square/squares ] )",
        leaves: |from, far| slide(from, far, 1, 0),
    },
    Phrase {
        pattern: "[ queen ] ( @number # [ step/steps/square/squares ] up | up [ by ] @number # [ step/steps/square/squares ] )",
        leaves: |from, far| slide(from, far, 0, 1),
    },
    Phrase {
        pattern: "[ queen ] ( @number # [ step/steps/square/squares ] diagonal/diagonally | diagonal/diagonally [ by ] @number # [ step/steps/square/squares ] )",
        leaves: |from, far| slide(from, far, 1, 1),
    },
];

fn slide(from: &State, far: &[u64], right: u64, up: u64) -> Option<Vec<State>> {
    let ((x, y), &[far]) = (from.pair(), far) else { return None };
    Some(vec![State::Pair(x.checked_sub(right * far)?, y.checked_sub(up * far)?)])
}

impl Rules for Wythoff {
    fn moves(&self, state: &State, each: Each) -> Result<()> {
        let (x, y) = state.pair();
        let first = (1..=x).map(|take| (x - take, y));
        let second = (1..=y).map(|take| (x, y - take));
        let both = (1..=x.min(y)).map(|take| (x - take, y - take));
        first.chain(second).chain(both).try_for_each(|(x, y)| each(&[State::Pair(x, y)]))
    }

    fn spell(&self, state: &State) -> String {
        let (x, y) = state.pair();
        format!("{x}, {y}")
    }

    fn describe(&self, from: &State, to: &[State], place: &str) -> String {
        let (from, to) = (from.pair(), to[0].pair());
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

    fn heaps(&self, state: &State) -> Vec<Ordinal> {
        <[u64; 2]>::from(state.pair()).map(Ordinal::Small).into()
    }

    fn moves_towards(&self, state: &State, heaps: &[Ordinal], each: Each) -> Result<()> {
        let ((x, y), &[Ordinal::Small(a), Ordinal::Small(b)]) = (state.pair(), heaps) else {
            return Ok(());
        };
        match x.checked_sub(a).zip(y.checked_sub(b)) {
            Some((i, j)) if i.max(j) > 0 && (i == j || i.min(j) == 0) => each(&[State::Pair(a, b)]),
            _ => Ok(()),
        }
    }

    fn phrases(&self) -> &'static [Phrase] {
        &PHRASES
    }

    fn shape(&self, state: &State) -> Shape {
        let (right, up) = state.pair();
        Shape::Board { piece: 'Q', right, up }
    }

    fn axes(&self) -> [&'static str; 2] {
        ["first heap", "second heap"]
    }

    fn evaluator(self: Rc<Self>) -> Option<Box<dyn Evaluator>> {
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

impl Evaluator for Rectangle {
    fn value(&mut self, state: &State, meter: &mut Meter) -> Result<u64> {
        let (x, y) = state.pair();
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
