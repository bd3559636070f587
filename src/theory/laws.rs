//! Tries the laws of a field on every choice of nimbers from a range.

use itertools::iproduct;

use super::NimberTable;
use super::tables::product;
use crate::game::charge_interpreted;

pub(crate) struct Law {
    pub name: &'static str,
    pub cases: usize,
    /// The first nimbers that break it.
    pub failure: Option<Vec<u64>>,
}

pub(crate) fn check_laws(table: &NimberTable) -> Vec<Law> {
    let all = || table.numbers();
    let inside = |value: u64| all().contains(&value);
    let rows: Vec<Vec<u64>> = all().map(|a| all().map(|b| product(a, b)).collect()).collect();
    let times = |a: u64, b: u64| {
        if inside(a) && inside(b) {
            rows[(a - table.first) as usize][(b - table.first) as usize]
        } else {
            product(a, b)
        }
    };
    let singles = || all().map(|a| [a]);
    let pairs = || iproduct!(all(), all()).map(<[_; 2]>::from);
    let triples = || iproduct!(all(), all(), all()).map(<[_; 3]>::from);
    vec![
        law("sums stay in the range", pairs(), |[a, b]| inside(a ^ b)),
        law("products stay in the range", pairs(), |[a, b]| inside(times(a, b))),
        law("1 ⊗ a = a", singles(), |[a]| times(1, a) == a),
        law("a ⊗ b = b ⊗ a", pairs(), |[a, b]| times(a, b) == times(b, a)),
        law("(a ⊗ b) ⊗ c = a ⊗ (b ⊗ c)", triples(), |[a, b, c]| {
            times(times(a, b), c) == times(a, times(b, c))
        }),
        law("a ⊗ (b ⊕ c) = (a ⊗ b) ⊕ (a ⊗ c)", triples(), |[a, b, c]| {
            times(a, b ^ c) == times(a, b) ^ times(a, c)
        }),
        law(
            "each nonzero a has an inverse in the range",
            singles().filter(|&[a]| a != 0),
            |[a]| all().any(|b| times(a, b) == 1),
        ),
    ]
}

fn law<const N: usize>(
    name: &'static str,
    cases: impl Iterator<Item = [u64; N]>,
    holds: impl Fn([u64; N]) -> bool,
) -> Law {
    let mut count = 0;
    let failure = cases.inspect(|_| count += 1).find(|&case| !holds(case)).map(Vec::from);
    charge_interpreted(5 * count as u64);
    Law { name, cases: count, failure }
}
