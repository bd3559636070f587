//! Own rules for a heap.

use std::cell::OnceCell;
use std::rc::Rc;

use itertools::Itertools;

use super::options::{Notepad, Run};
use super::sink::{Bare, Lister, OwnGraph, Sink};
use super::{Options, TITLE};
use crate::error::{Result, refuse};
use crate::figure::HeapLook;
use crate::game::{Budget, Each, Evaluator, Meter, Searcher, SolvedParts, Tally};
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
    let notepad = Notepad::new();
    let rule = move |heap, mut sink: Sink<u64>| {
        if heap == 0 {
            return Ok(());
        }
        let options = notepad.record(sink.tally(), |options| rule(heap, options));
        notepad.replay(
            options,
            #[inline(always)]
            |run| match run {
                Run::Singles(all) => sink.singles(all.iter().copied().map(size)),
                Run::Sum(solved, parts) => leave(solved, &mut parts.iter().copied(), &mut sink),
            },
        )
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
    let rule = move |heap, mut sink: Sink<u64>| sink.singles(rule(heap).into_iter().map(size));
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
    let rule = move |heap, mut sink: Sink<u64>| {
        if heap == 0 {
            return Ok(());
        }
        let (mut moves, blank) = (rule(heap).into_iter(), &mut Tally::default());
        while let Some((solved, mut parts)) =
            first_unticked(&mut moves, sink.tally().unwrap_or(blank))
        {
            leave(solved, &mut parts, &mut sink)?;
        }
        Ok(())
    };
    own_heaps("splitting_game", Box::new(rule))
}

fn own_heaps(name: &str, rule: HeapRule) -> HeapGame {
    shorten_panics_in_notebooks();
    let list: Lister<u64> = Rc::new(move |&heap, sink| match i64::try_from(heap) {
        Ok(heap) => rule(heap, sink),
        Err(_) => {
            refuse!(Limit, "A heap under your own rules can hold at most {} stones.", i64::MAX)
        }
    });
    HeapGame::new(name, None, OwnHeaps { list, look: OnceCell::new() })
}

#[inline]
fn size(heap: i64) -> Option<u64> {
    u64::try_from(heap).ok()
}

/// Ticks off moves, up to one that has to be stored. By itself, this loop stays in registers.
#[inline(never)]
fn first_unticked<M: IntoIterator<Item = i64>, I: Iterator<Item = M>>(
    moves: &mut I,
    tally: &mut Tally,
) -> Option<(SolvedParts, impl Iterator<Item = i64> + use<M, I>)> {
    let mut unticked = None;
    moves.any(
        #[inline(always)]
        |parts| {
            let mut parts = parts.into_iter();
            let Some((solved, next)) = tally.tick(&mut parts) else { return false };
            unticked.replace((solved, next.into_iter().chain(parts)));
            true
        },
    );
    unticked
}

/// A move that leaves the `solved` heaps and these.
fn leave(
    solved: SolvedParts,
    parts: &mut dyn Iterator<Item = i64>,
    sink: &mut Sink<u64>,
) -> Result<()> {
    match sink.sum(solved, parts.take(MOST_PARTS + 1).map(size))? {
        0 => sink.singles([Some(0)].into_iter()),
        1..=MOST_PARTS => Ok(()),
        _ => refuse!(Limit, "A move can leave at most {MOST_PARTS} heaps."),
    }
}

type HeapRule = Box<dyn Fn(i64, Sink<u64>) -> Result<()>>;

impl Bare for u64 {}

struct OwnHeaps {
    list: Lister<u64>,
    look: OnceCell<HeapLook>,
}

impl HeapRules for OwnHeaps {
    /// The heaps of a sum come in rising order, without the empty ones.
    fn moves(&self, heap: u64, each: Each<u64>) -> Result<()> {
        let mut tidying = |left: &[u64]| {
            if left.len() < 2 {
                return each(left);
            }
            let left = left.iter().copied().filter(|&part| part > 0).sorted().collect_vec();
            each(if left.is_empty() { &[0] } else { &left })
        };
        guard_rule(&heap, &mut || (self.list)(&heap, Sink::Listing(&mut tidying)))
    }

    fn searcher(&self) -> Option<Box<dyn Evaluator<u64>>> {
        Some(Searcher::boxed(Box::new(OwnGraph::new(self.list.clone()))))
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
