//! Games given by a closure, against the memo that a careful programmer would write instead.

use std::hash::Hash;
use std::iter::once;

use nimlab::prelude::*;
use nimlab::{Cells, Options, Place};
use rustc_hash::FxHashMap;

use crate::published::numbers;
use crate::report::{Report, best_of};

const ON_NUMBERS: f64 = 2.0;
const ON_OTHERS: f64 = 1.0;

/// Rules as the memo takes them.
trait Rule<P>: Sized {
    /// Passes on the value of each move.
    fn options(&self, from: &P, memo: &mut Memo<P>, each: impl FnMut(u16));
}

/// A rule that returns the positions one move away.
struct Single<F>(F);

impl<P: Clone + Eq + Hash, I: Iterator<Item = P>, F: Fn(&P) -> I> Rule<P> for Single<F> {
    fn options(&self, from: &P, memo: &mut Memo<P>, mut each: impl FnMut(u16)) {
        self.0(from).for_each(|to| each(memo.value(to, self)));
    }
}

/// A rule whose moves leave two positions.
struct Double<F>(F);

impl<P: Clone + Eq + Hash, I: Iterator<Item = [P; 2]>, F: Fn(&P) -> I> Rule<P> for Double<F> {
    fn options(&self, from: &P, memo: &mut Memo<P>, mut each: impl FnMut(u16)) {
        self.0(from).for_each(|[a, b]| each(memo.value(a, self) ^ memo.value(b, self)));
    }
}

/// It recurses, lists the moves once, and marks their values on the stack. It has no budget, finds
/// no cycle, and holds no value above 1023.
struct Memo<P>(FxHashMap<P, u16>);

impl<P: Clone + Eq + Hash> Memo<P> {
    #[inline(always)]
    fn value(&mut self, at: P, rule: &impl Rule<P>) -> u16 {
        self.0.get(&at).copied().unwrap_or_else(|| self.solve(at, rule))
    }

    #[inline(never)]
    fn solve(&mut self, at: P, rule: &impl Rule<P>) -> u16 {
        let mut seen = [false; 1024];
        rule.options(&at, self, |value| seen[usize::from(value)] = true);
        let mex = seen.iter().position(|&marked| !marked).unwrap() as u16;
        self.0.insert(at, mex);
        mex
    }
}

fn row<P: Clone + Eq + Hash>(
    report: &mut Report,
    (work, target): (&str, f64),
    ours: impl Fn() -> Vec<u64>,
    (starts, rule): (impl Iterator<Item = P> + Clone, &impl Rule<P>),
) {
    let work = format!("Closure: {work}");
    if report.wants(&work) {
        let (ours, theirs) = best_of(2, ours, || {
            let mut memo = Memo(FxHashMap::default());
            starts.clone().map(|start| memo.value(start, rule).into()).collect()
        });
        report.row(&work, &ours, ("a memo", &theirs), Some(target));
    }
}

fn value(game: Game) -> Vec<u64> {
    Vec::from_iter(game.value().to_u64())
}

/// One game through `game_from` and through `game_on`.
fn both_ways<P, I>(
    report: &mut Report,
    (name, target): (&str, f64),
    start: P,
    rule: impl Fn(&P) -> I + Copy + 'static,
) where
    P: Clone + Eq + Hash + std::fmt::Debug + 'static,
    I: Iterator<Item = P>,
{
    let peer = (once(start.clone()), &Single(rule));
    let returning = || value(game_from(start.clone(), rule));
    row(report, (&format!("{name}, `game_from`"), target), returning, peer.clone());
    let naming = move |from, moves: &mut Options<P>| rule(&from).for_each(|to| moves.to(to));
    let naming = || value(game_on(start.clone(), naming));
    row(report, (&format!("{name}, `game_on`"), target), naming, peer);
}

pub fn on_numbers(report: &mut Report) {
    both_ways(report, ("Wythoff 400×400", ON_NUMBERS), (400, 400), |&(x, y): &(i32, i32)| {
        let straight = (0..x).map(move |a| (a, y)).chain((0..y).map(move |b| (x, b)));
        straight.chain((1..=x.min(y)).map(move |step| (x - step, y - step)))
    });
    both_ways(report, ("a king, 1000×1000", ON_NUMBERS), (1000, 1000), |&(x, y): &(i64, i64)| {
        [(x - 1, y), (x, y - 1), (x - 1, y - 1)].into_iter().filter(|&(x, y)| x >= 0 && y >= 0)
    });
    both_ways(report, ("three Nim heaps of 60", ON_NUMBERS), [60; 3], |&[a, b, c]: &[u32; 3]| {
        let firsts = (0..a).map(move |less| [less, b, c]);
        firsts
            .chain((0..b).map(move |less| [a, less, c]))
            .chain((0..c).map(move |less| [a, b, less]))
    });
    both_ways(report, ("Fibonacci Nim, 600", ON_NUMBERS), (600, 599), |&(n, most): &(u64, u64)| {
        (1..=most.min(n)).map(move |take| (n - take, 2 * take))
    });
    both_ways(report, ("17 turtles as bits", ON_NUMBERS), (1 << 17) - 1, |&coins: &u32| {
        let heads = (0..17).filter(move |head| coins >> head & 1 == 1);
        heads.flat_map(move |head| (0..=head).map(move |also| coins ^ (1 << head | 1 << also)))
    });
    // These numbers are few and far between.
    both_ways(report, ("Cram 3×7 as bits", ON_NUMBERS), 0x7f_007f_007f, |&free: &u64| {
        let dominoes = (0..39).flat_map(|square| [0b11 << square, 0x1_0001 << square]);
        dominoes.filter(move |domino| free & domino == *domino).map(move |domino| free ^ domino)
    });
}

pub fn on_heaps(report: &mut Report) {
    fn taking<I: Iterator<Item = i64>>(
        report: &mut Report,
        (name, heaps): (&str, usize),
        rule: impl Fn(i64) -> I + Copy + 'static,
    ) {
        let peer = (0..heaps as i64, &Single(move |&heap: &i64| rule(heap)));
        let work = |way| format!("{name}, {heaps} heaps, `{way}`");
        let returning = || numbers(&heap_game(rule).values(heaps));
        row(report, (&work("heap_game"), ON_NUMBERS), returning, peer.clone());
        let naming = move |heap, moves: &mut Options<i64>| rule(heap).for_each(|to| moves.to(to));
        let naming = || numbers(&game_on_heaps(naming).values(heaps));
        row(report, (&work("game_on_heaps"), ON_NUMBERS), naming, peer);
    }
    taking(report, ("take a square", 50_000), |n| (1..=n.isqrt()).map(move |k| n - k * k));
    taking(report, ("take 1, 3 or 4", 1_000_000), |n| {
        [n - 1, n - 3, n - 4].into_iter().filter(|&left| left >= 0)
    });

    const HEAPS: usize = 6000;
    let unequal = |n: i64| (1..(n + 1) / 2).map(move |part| [part, n - part]);
    let peer = (0..HEAPS as i64, &Double(|&heap: &i64| unequal(heap)));
    let work = |way| format!("Grundy's game, {HEAPS} heaps, `{way}`");
    let returning = || numbers(&splitting_game(unequal).values(HEAPS));
    row(report, (&work("splitting_game"), ON_NUMBERS), returning, peer.clone());
    let naming = move |n, moves: &mut Options<i64>| unequal(n).for_each(|to| moves.to_sum(to));
    let naming = || numbers(&game_on_heaps(naming).values(HEAPS));
    row(report, (&work("game_on_heaps"), ON_NUMBERS), naming, peer);

    let work = format!("Grundy's game, one heap of {HEAPS}, `splitting_game`");
    let peer = (once(HEAPS as i64), &Double(|&heap: &i64| unequal(heap)));
    row(report, (&work, ON_NUMBERS), || value(splitting_game(unequal).heap(HEAPS as u64)), peer);

    // A cut across a rectangle takes one line of its squares away.
    let cuts = |(x, y): (i32, i32)| {
        let across = (1..x).map(move |a| [(a, y), (x - a - 1, y)]);
        across.chain((1..y).map(move |b| [(x, b), (x, y - b - 1)]))
    };
    let naming = move |from, moves: &mut Options<_>| cuts(from).for_each(|to| moves.to_sum(to));
    let peer = (once((300, 300)), &Double(|&from: &(i32, i32)| cuts(from)));
    let work = "cutting a rectangle, 300×300, `game_on`";
    row(report, (work, ON_NUMBERS), || value(game_on((300, 300), naming)), peer);
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Muller {
    stones: u32,
    forbidden: Option<u32>,
}

pub fn on_other_positions(report: &mut Report) {
    both_ways(report, ("Chomp 9×9 as a `Vec`", ON_OTHERS), vec![9; 9], |rows: &Vec<u8>| {
        let (rows, lengths) = (rows.clone(), rows.clone().into_iter().enumerate());
        let bites =
            lengths.flat_map(|(row, length)| (u8::from(row == 0)..length).map(move |to| (row, to)));
        bites.map(move |(row, to)| {
            let mut rows = rows.clone();
            rows[row..].iter_mut().for_each(|length| *length = to.min(*length));
            rows
        })
    });
    both_ways(report, ("17 pins as a `String`", ON_OTHERS), "I".repeat(17), |pins: &String| {
        let pins = pins.clone();
        let falls = (0..17).flat_map(|pin| [(pin..pin + 1, "."), (pin..pin + 2, "..")]);
        falls.filter_map(move |(fallen, gap)| {
            pins.get(fallen.clone())?.bytes().all(|sign| sign == b'I').then(|| {
                let mut pins = pins.clone();
                pins.replace_range(fallen, gap);
                pins
            })
        })
    });
    let start = Muller { stones: 2000, forbidden: None };
    both_ways(
        report,
        ("no take twice running, as a `struct`", ON_OTHERS),
        start,
        |from: &Muller| {
            let Muller { stones, forbidden } = *from;
            let takes = (1..=stones.min(100)).filter(move |&take| Some(take) != forbidden);
            takes.map(move |take| Muller { stones: stones - take, forbidden: Some(take) })
        },
    );
}

/// On each board, a move takes two neighbours out of play. The memo has a `Vec` of the free places.
pub fn on_boards(report: &mut Report) {
    fn pairing(report: &mut Report, work: &str, edges: &[(usize, usize)], ours: impl Fn() -> Game) {
        let rule = Single(|free: &Vec<bool>| {
            let free = free.clone();
            edges.iter().filter_map(move |&(a, b)| {
                let mut free = (free[a] && free[b]).then(|| free.clone())?;
                (free[a], free[b]) = (false, false);
                Some(free)
            })
        });
        let places = edges.iter().map(|edge| edge.1 + 1).max().unwrap();
        row(report, (work, ON_OTHERS), || value(ours()), (once(vec![true; places]), &rule));
    }
    fn pairs<P: Place + Ord>(board: Cells<P>, moves: &mut Options<Cells<P>>) {
        for place in board.places() {
            for other in board.neighbours(place).into_iter().filter(|&other| other > place) {
                moves.to(board.without(place).without(other));
            }
        }
    }
    let links = |places: usize, step: usize| (step..places).map(move |place| (place - step, place));

    let edges = Vec::from_iter(links(25, 1));
    pairing(report, "a row of 25, `game_on_row`", &edges, || game_on_row(&"I".repeat(25), pairs));
    let edges = Vec::from_iter(links(20, 1).filter(|edge| edge.1 % 5 != 0).chain(links(20, 5)));
    let grid = ["....."; 4].join("/");
    pairing(report, "a grid of 4×5, `game_on_grid`", &edges, || game_on_grid(&grid, pairs));
    let edges = Vec::from_iter(links(18, 1).chain(links(18, 4)));
    let graph = Vec::from_iter(edges.iter().map(|(a, b)| format!("{a}-{b}"))).join(", ");
    pairing(report, "18 vertices, `game_on_graph`", &edges, || game_on_graph(&graph, pairs));
}
