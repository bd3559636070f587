//! The expressions in a student's working: `3 ⊕ 5`, `8 + 4 + 2`, `mex{0, 1}`, `(4 + 1) ⊗ 6`.

use itertools::Itertools;

use super::terms::Term;
use crate::nimber::{Nimber, Ordinal, mex};

const DEEPEST: usize = 20;

/// Signs and digits do not say which arithmetic is meant, so working holds if it holds in any.
#[derive(Clone, Copy)]
struct Convention {
    carries: bool,
    binary: bool,
}

struct Reader<'a> {
    terms: &'a [Term],
    at: usize,
    convention: Convention,
    value_of: ValueOf<'a>,
}

/// What `g(5)` is worth.
pub(super) type ValueOf<'a> = &'a dyn Fn(u64) -> Option<u64>;

/// Where the expression that starts at this term ends, if there is one.
pub(super) fn ends(terms: &[Term], at: usize) -> Vec<usize> {
    let mut reader = Reader {
        terms,
        at,
        convention: Convention { carries: false, binary: false },
        value_of: &Some,
    };
    // On its own, `g(5)` names a position.
    Vec::from_iter(
        reader.sum(0).map(|_| reader.at).filter(|&end| !terms[at].is("g sg") || end > at + 4),
    )
}

/// What an expression may be worth, the likeliest first.
pub(super) fn values(terms: &[Term], value_of: ValueOf) -> Vec<Ordinal> {
    let conventions = [false, true].into_iter().cartesian_product([false, true]);
    conventions
        .filter_map(|(binary, carries)| {
            Reader { terms, at: 0, convention: Convention { carries, binary }, value_of }.sum(0)
        })
        .unique()
        .collect()
}

impl Reader<'_> {
    fn eat(&mut self, words: &str) -> Option<&Term> {
        let term = self.terms.get(self.at).filter(|term| term.is(words))?;
        self.at += 1;
        Some(term)
    }

    fn sum(&mut self, depth: usize) -> Option<Ordinal> {
        let mut total = self.product(depth)?;
        while let Some(is_plus) = self.eat("+ plus xor ^").map(|sign| sign.is("+ plus")) {
            let next = self.product(depth)?;
            total = match is_plus && self.convention.carries {
                true => (total.finite()? + next.finite()?).into(),
                false => &total ^ &next,
            };
        }
        Some(total)
    }

    fn product(&mut self, depth: usize) -> Option<Ordinal> {
        let mut total = self.factor(depth)?;
        let signs = if self.convention.carries { "× x times mod ^" } else { "× x times mod" };
        loop {
            let is_implied = self.terms[self.at - 1].is("CLOSE")
                && self.terms.get(self.at).is_some_and(|next| next.is("OPEN") && !next.spaced);
            let sign = self.eat(signs).map(|sign| sign.word().to_string());
            if sign.is_none() && !is_implied {
                return Some(total);
            }
            let (a, b) = (total.small()?, self.factor(depth)?.small()?);
            total = Ordinal::Small(match self.convention.carries {
                _ if sign.as_deref() == Some("mod") => a.checked_rem(b)?,
                true if sign.as_deref() == Some("^") => a.checked_pow(b.try_into().ok()?)?,
                true => a.checked_mul(b)?,
                false => (Nimber::from(a) * Nimber::from(b)).into(),
            });
        }
    }

    fn factor(&mut self, depth: usize) -> Option<Ordinal> {
        if self.eat("mex").is_some() {
            self.eat("of");
            return self.mex();
        }
        if let Some(value) = self.heap_value() {
            return Some(Ordinal::Small(value));
        }
        if depth < DEEPEST && self.eat("OPEN").is_some() {
            let inside = self.sum(depth + 1)?;
            return self.eat("CLOSE").map(|_| inside);
        }
        let term = self.terms.get(self.at)?;
        self.at += 1;
        let (decimal, binary) = (term.number.clone(), term.binary.clone());
        if self.convention.binary { binary.or(decimal) } else { decimal.or(binary) }
    }

    fn heap_value(&mut self) -> Option<u64> {
        let [g, open, size, close, ..] = &self.terms[self.at..] else { return None };
        let is_call = g.is("g sg") && open.is("OPEN") && close.is("CLOSE");
        let value = (self.value_of)(size.small().filter(|_| is_call)?)?;
        self.at += 4;
        Some(value)
    }

    fn number(&mut self) -> Option<u64> {
        let number = self.terms.get(self.at)?.small()?;
        self.at += 1;
        Some(number)
    }

    fn mex(&mut self) -> Option<Ordinal> {
        let brackets = std::iter::from_fn(|| self.eat("OPEN").map(|_| ())).count();
        let mut members = Vec::new();
        while let Some(member) = self.heap_value().or_else(|| self.number()) {
            members.push(member);
            self.eat(", and");
        }
        (0..brackets).try_for_each(|_| self.eat("CLOSE").map(|_| ()))?;
        (brackets > 0 || !members.is_empty()).then(|| Ordinal::Small(mex(members)))
    }
}
