//! Own rules for a heap.

use std::cell::OnceCell;

use super::{Options, TITLE};
use crate::error::{Result, refuse};
use crate::figure::HeapLook;
use crate::game::{Budget, Each, Meter};
use crate::host::{guard_rule, shorten_panics_in_notebooks};
use crate::rules::HeapGame;
use crate::rules::shared::HeapRules;

const MOST_PARTS: usize = 10_000;
/// The moves of the heaps up to this size decide how all are drawn.
const SAMPLED: u64 = 16;

/// Your own rules for a heap: `rule` gets its size, and names each move. A move to a negative
/// size is no move, and an empty heap has none.
///
/// ```
/// # use nimlab::prelude::*;
/// let lasker = game_on_heaps(|n, moves| {
///     for k in 1..=n {
///         moves.to(n - k);
///         if k < n {
///             moves.to_sum([k, n - k]);
///         }
///     }
/// });
/// assert!(lasker.heap(7).equals(laskers_nim().heap(7)));
/// ```
pub fn game_on_heaps(rule: impl Fn(i64, &mut Options<i64>) + 'static) -> HeapGame {
    listing_heaps(Box::new(rule))
}

type Listing = Box<dyn Fn(i64, &mut Options<i64>)>;

fn listing_heaps(rule: Listing) -> HeapGame {
    let rule = move |heap, each: Each<u64>| {
        let options = Options::listed_by(|options| {
            if heap > 0 {
                rule(heap, options);
            }
        });
        let mut left = Vec::new();
        options
            .iter()
            .try_for_each(|parts| report_parts(&mut parts.iter().copied(), &mut left, each))
    };
    own_heaps("game_on_heaps", Box::new(rule))
}

/// Your own rules for a heap, where `rule` returns the sizes that a heap of `n` can become.
/// A negative size is no move.
///
/// ```
/// # use nimlab::prelude::*;
/// assert!(heap_game(|n| [n - 2, n - 3]).heap(8).equals(subtraction([2, 3]).heap(8)));
/// ```
pub fn heap_game<I>(rule: impl Fn(i64) -> I + 'static) -> HeapGame
where
    I: IntoIterator<Item = i64>,
{
    let rule = move |heap, each: Each<u64>| {
        rule(heap).into_iter().try_for_each(|left| each(u64::try_from(left).ok().as_slice()))
    };
    own_heaps("heap_game", Box::new(rule))
}

/// Your own rules for a heap that can break up: `rule` gives, for each move, the heaps that it
/// leaves. A move with a negative heap is no move, and an empty heap has none.
///
/// ```
/// # use nimlab::prelude::*;
/// let unequal = splitting_game(|n| (1..n).filter(move |k| 2 * k != n).map(move |k| [k, n - k]));
/// assert!(unequal.heap(8).equals(grundys_game().heap(8)));
/// ```
pub fn splitting_game<I>(rule: impl Fn(i64) -> I + 'static) -> HeapGame
where
    I: IntoIterator<Item: IntoIterator<Item = i64>>,
{
    let rule = move |heap, each: Each<u64>| {
        let mut left = Vec::new();
        let mut moves = (heap > 0).then(|| rule(heap)).into_iter().flatten();
        moves.try_for_each(|parts| report_parts(&mut parts.into_iter(), &mut left, each))
    };
    own_heaps("splitting_game", Box::new(rule))
}

fn own_heaps(name: &str, rule: HeapRule) -> HeapGame {
    shorten_panics_in_notebooks();
    HeapGame::new(name, None, OwnHeaps { rule, look: OnceCell::new() })
}

fn report_parts(
    parts: &mut dyn Iterator<Item = i64>,
    left: &mut Vec<u64>,
    each: Each<u64>,
) -> Result<()> {
    left.clear();
    for (index, part) in parts.enumerate() {
        match u64::try_from(part) {
            _ if index == MOST_PARTS => {
                refuse!(Limit, "A move can leave at most {MOST_PARTS} heaps.")
            }
            Ok(0) => {}
            Ok(size) => left.push(size),
            Err(_) => return each(&[]),
        }
    }
    left.sort_unstable();
    each(if left.is_empty() { &[0] } else { left })
}

type HeapRule = Box<dyn Fn(i64, Each<u64>) -> Result<()>>;

struct OwnHeaps {
    rule: HeapRule,
    look: OnceCell<HeapLook>,
}

impl HeapRules for OwnHeaps {
    fn moves(&self, heap: u64, each: Each<u64>) -> Result<()> {
        let Ok(size) = i64::try_from(heap) else {
            refuse!(Limit, "A heap under your own rules can hold at most {} stones.", i64::MAX);
        };
        guard_rule(&heap, &mut || (self.rule)(size, each))
    }

    fn summary(&self) -> String {
        "changes one heap as your rule allows".into()
    }

    fn title(&self) -> Option<&'static str> {
        TITLE
    }

    fn look(&self) -> HeapLook {
        *self.look.get_or_init(|| {
            let (mut look, mut meter) = (HeapLook::default(), Meter::new(Budget::SMALL));
            for heap in 1..=SAMPLED {
                // A rule's faults are reported where its moves are needed.
                let _ = self.moves(heap, &mut |left| {
                    if let &[a, b] = left {
                        look.cuts |= a + b == heap;
                        look.pins |= a + b < heap;
                    }
                    meter.spend(1000)
                });
            }
            look
        })
    }
}
