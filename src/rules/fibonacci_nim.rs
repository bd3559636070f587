//! Fibonacci Nim: one heap, from which a move takes at most twice what the last one took.

use std::hash::{Hash, Hasher};
use std::iter::successors;
use std::rc::Rc;

use itertools::Itertools;

use super::Entry;
use crate::error::Result;
use crate::figure::{self, Picture, Spot};
use crate::game::{
    Axes, Each, Evaluator, Exhibit, Game, Gesture, Meter, Phrase, Position, Rules, Ruleset, Step,
    TAKING,
};
use crate::nimber::Ordinal;
use crate::syntax;

/// Fibonacci Nim: take from 1 to `most` of the stones, and after that at most twice the last take.
/// The usual game starts with `most` one less than `stones`.
///
/// ```
/// # use nimlab::prelude::*;
/// assert!(fibonacci_nim(21, 20).outcome().is_p());
/// assert_eq!(fibonacci_nim(17, 6).after("take 4"), fibonacci_nim(13, 8));
/// ```
pub fn fibonacci_nim(stones: u64, most: u64) -> Game {
    Game::new(position(stones, most))
}

pub(super) const ENTRIES: &[Entry] = &[Entry::new(
    &["fibonacci_nim", "fibonacci", "fib_nim"],
    |name, tokens| match syntax::items(name, tokens, syntax::size)?[..] {
        [stones] => Ok(position(stones, stones.saturating_sub(1))),
        [stones, most] => Ok(position(stones, most)),
        _ => Err(name.fault(
            "needs its stones, and perhaps the most that may be taken, as in fibonacci_nim[17, 6]",
        )),
    },
)];

fn position(stones: u64, most: u64) -> Position {
    Position::single(&Ruleset::named("fibonacci_nim", FibonacciNim), Heap { stones, most })
}

/// Leave to take more stones than there are makes no other position.
#[derive(Clone, Copy, Eq)]
struct Heap {
    stones: u64,
    most: u64,
}

impl PartialEq for Heap {
    fn eq(&self, other: &Self) -> bool {
        (self.stones, self.reach()) == (other.stones, other.reach())
    }
}

impl Hash for Heap {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.stones, self.reach()).hash(hasher);
    }
}

impl Heap {
    fn reach(self) -> u64 {
        self.most.min(self.stones)
    }

    fn after(self, take: u64) -> Self {
        Self { stones: self.stones - take, most: take.saturating_mul(2) }
    }

    fn leaving(self, stones: u64) -> Option<Vec<Self>> {
        Some(vec![self.after(self.stones.checked_sub(stones)?)])
    }
}

/// The Fibonacci numbers, no two of them neighbours, that add up to `number`; the largest first.
fn zeckendorf(mut number: u64) -> Vec<u64> {
    let pairs = successors(Some((1u64, 1u64)), |&(a, b)| Some((b, a.checked_add(b)?)));
    let mut terms = pairs.map(|(_, term)| term).take_while(|&term| term <= number).collect_vec();
    terms.reverse();
    terms.retain(|&term| number.checked_sub(term).map(|rest| number = rest).is_some());
    terms
}

struct FibonacciNim;

impl Rules for FibonacciNim {
    type Position = Heap;

    fn moves(&self, from: &Heap, each: Each<Heap>) -> Result<()> {
        (1..=from.reach()).try_for_each(|take| each(&[from.after(take)]))
    }

    fn spell(&self, Heap { stones, most }: &Heap) -> String {
        format!("{stones}, {most}")
    }

    fn describe(&self, from: &Heap, to: &[Heap], place: &str) -> String {
        format!("take {} from {place}", from.stones - to[0].stones)
    }

    fn summary(&self) -> String {
        "takes at least one stone and at most the second number, which then becomes twice what was taken".into()
    }

    fn noun(&self) -> &'static str {
        "pile"
    }

    fn title(&self) -> Option<&'static str> {
        Some("Fibonacci Nim")
    }

    fn is_n(&self, at: &Heap) -> Option<bool> {
        Some(zeckendorf(at.stones).last().is_some_and(|&least| least <= at.most))
    }

    /// What is left must have no term within twice the take, so the take is a tail of the sum.
    fn moves_to(
        &self,
        from: &Heap,
        target: &Ordinal,
        _: &mut Meter,
        each: Each<Heap>,
    ) -> Result<bool> {
        let mut take = 0;
        for term in zeckendorf(from.stones).into_iter().rev().filter(|_| target.is_zero()) {
            take += term;
            if take <= from.most && self.is_n(&from.after(take)) == Some(false) {
                each(&[from.after(take)])?;
            }
        }
        Ok(target.is_zero())
    }

    fn evaluator(self: Rc<Self>) -> Option<Box<dyn Evaluator<Heap>>> {
        Some(Box::new(Rises(Vec::new())))
    }

    fn working(&self, at: &Heap) -> Result<Vec<Step>> {
        let terms = zeckendorf(at.stones);
        let Some(&least) = terms.last() else { return Ok(Vec::new()) };
        let (Heap { stones, most }, mut left) = (*at, at.stones);
        let rows = terms.iter().map(|term| {
            left -= term;
            [left + term, *term, left].map(|number| number.to_string()).into()
        });
        let verdict = match terms[..] {
            _ if least > most => format!(
                "The least term is {least}, and at most {most} may be taken. It is out of reach."
            ),
            [.., next, _] => format!(
                "The least term is {least}, and {most} may be taken. Take {least}: the reply can then take at most {}, and the next term is {next}.",
                2 * least
            ),
            _ => format!("The only term is {least}, and {most} may be taken. Take the whole pile."),
        };
        Ok(vec![
            Step {
                title: "Write the Zeckendorf sum".into(),
                general: "Take out the largest of the Fibonacci numbers 1, 2, 3, 5, 8, 13, … that fits, again and again. No two terms of this #Zeckendorf sum# are neighbours, so each is more than twice the next.",
                here: vec![
                    Exhibit::Table(vec!["Stones", "Largest that fits", "Left"], rows.collect()),
                    Exhibit::Words(format!("{stones} = {}", terms.iter().join(" + "))),
                ],
            },
            Step {
                title: "Look at the least term".into(),
                general: "The player to move wins exactly when the #least term# may be taken. Taking it puts the next term out of reach, and taking less brings a new least term within reach.",
                here: vec![
                    Exhibit::Pictures(vec![(self.picture(at, at), String::new())]),
                    Exhibit::Words(verdict),
                ],
            },
        ])
    }

    fn picture(&self, at: &Heap, _: &Heap) -> Picture {
        figure::heap_with_reach(at.stones, at.reach())
    }

    fn gestures(&self, _: &Heap, to: &[Heap], _: &Heap) -> Vec<Gesture> {
        vec![vec![Spot::Stone { heap: 0, index: to[0].stones }]]
    }

    fn what_to_click(&self) -> &'static str {
        "a solid stone, to take it and all after it"
    }

    fn allows(&self, from: &Heap, to: &[Heap]) -> Option<bool> {
        let take = |to: Heap| from.stones.saturating_sub(to.stones);
        Some(
            matches!(*to, [to] if (1..=from.most).contains(&take(to)) && from.after(take(to)) == to),
        )
    }

    fn phrases_suffice(&self) -> bool {
        true
    }

    fn phrases(&self) -> Vec<Phrase<Heap>> {
        let taking =
            |from: &Heap, said: &[u64]| from.leaving(from.stones.checked_sub(*said.first()?)?);
        vec![
            Phrase::new(TAKING, taking),
            Phrase::new("<take> @number # from heap/stack <pause>", taking),
            Phrase::new(
                "<take> @number # ( [ from @number # ] [ ,/and/so ] <leaving> @number # [ <piece> ] | from @number # ) <pause>",
                move |from: &Heap, said| {
                    let to = taking(from, said)?;
                    said[1..].iter().all(|n| [from.stones, to[0].stones].contains(n)).then_some(to)
                },
            ),
            Phrase::new(
                "<take> all/everything [ of them ] <pause> | <take> whole/entire heap/pile",
                |from: &Heap, said| from.leaving(0).filter(|_| said.is_empty()),
            ),
            Phrase::new("[ from ] @number # ->/to @number #", |from: &Heap, said| match *said {
                [before, left] if before == from.stones => from.leaving(left),
                _ => None,
            }),
            Phrase::new(
                "( leave | <turn> [ heap/pile/it ] [ down ] to ) @number # <pause>",
                |from: &Heap, said| from.leaving(*said.first()?),
            ),
            // The second number may be given as no more than the stones that are left.
            Phrase::new("[ to ] OPEN @number # , @number # CLOSE", |_, said| {
                <[u64; 2]>::try_from(said).ok().map(|[stones, most]| vec![Heap { stones, most }])
            }),
        ]
    }

    fn numbers(&self, at: &Heap) -> Vec<i128> {
        vec![at.stones.into(), at.most.into()]
    }

    fn with_numbers(&self, _: &Heap, numbers: &[u64]) -> Option<Heap> {
        <[u64; 2]>::try_from(numbers).ok().map(|[stones, most]| Heap { stones, most })
    }

    fn axes(&self) -> Axes {
        Axes::titled(["stones", "most that may be taken"])
    }
}

/// A heap's value only rises with the most that may be taken. For each heap, this holds the least
/// allowance that gives it more than 0, more than 1, and so on.
struct Rises(Vec<Vec<u64>>);

impl Rises {
    fn known(&self, at: Heap) -> usize {
        self.0[at.stones as usize].partition_point(|&rise| rise <= at.most)
    }
}

impl Evaluator<Heap> for Rises {
    fn value(&mut self, at: &Heap, meter: &mut Meter) -> Result<u64> {
        const STEPS_FOR_A_MOVE: u64 = 12;
        let solved = self.0.len() as u64;
        let moves = at.stones.saturating_mul(at.stones).saturating_sub(solved * solved) / 2;
        meter.foresee(moves.saturating_mul(STEPS_FOR_A_MOVE))?;
        for stones in solved..=at.stones {
            meter.spend(STEPS_FOR_A_MOVE * stones)?;
            meter.meet(1);
            let (mut seen, mut rises) = (vec![false; stones as usize + 1], Vec::new());
            for take in 1..=stones {
                seen[self.known(Heap { stones, most: take }.after(take))] = true;
                while seen[rises.len()] {
                    rises.push(take);
                }
            }
            self.0.push(rises);
        }
        Ok(self.known(*at) as u64)
    }
}
