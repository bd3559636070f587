//! Octal games. Digit `k` of the code says what taking `k` stones may leave: add 1 for nothing,
//! 2 for one heap and 4 for two heaps.

use itertools::Itertools;

use super::shared::{HeapRules, heap_gestures, splits, what_to_click_on};
use super::{Entry, HeapGame};
use crate::error::{Result, refuse};
use crate::figure::{HeapLook, Spot};
use crate::game::{Each, Gesture, Phrase};
use crate::sequence::Sequence;
use crate::short::OrStop;
use crate::syntax;
use crate::words::{listed, shortened};

const MOST_DIGITS: usize = 99;

/// The octal game with this code, such as `"0.77"` or `"4.07"`.
#[track_caller]
pub fn octal(code: &str) -> HeapGame {
    try_octal(code).or_stop()
}

/// The checked form of [`octal`].
pub fn try_octal(code: &str) -> Result<HeapGame> {
    let rules = Octal::read(code)?;
    let name = rules.name();
    Ok(HeapGame::new(&name, Some(&name), rules))
}

/// Kayles, 0.77: knock down one pin, or two that stand side by side.
pub fn kayles() -> HeapGame {
    by_name("kayles", KAYLES)
}

/// Dawson's Kayles, 0.07: knock down two pins that stand side by side.
pub fn dawsons_kayles() -> HeapGame {
    by_name("dawsons_kayles", DAWSONS_KAYLES)
}

/// Dawson's Chess, 0.137: knock down a pin together with its neighbours.
pub fn dawsons_chess() -> HeapGame {
    by_name("dawsons_chess", DAWSONS_CHESS)
}

pub(super) const ENTRIES: &[Entry] = &[
    Entry::heaps(&["octal", "octal_game"], |name, tokens| {
        syntax::bracketed(name, "octal(0.77)[11]", tokens, |tokens| {
            try_octal(&syntax::verbatim(tokens))
        })
    }),
    Entry::heaps(&["kayles"], |_, _| Ok(kayles())),
    Entry::heaps(&["dawsons_kayles", "dawson_kayles"], |_, _| Ok(dawsons_kayles())),
    Entry::heaps(&["dawsons_chess", "dawson_chess"], |_, _| Ok(dawsons_chess())),
];

const KAYLES: &[u8] = &[0, 7, 7];
const DAWSONS_KAYLES: &[u8] = &[0, 0, 7];
const DAWSONS_CHESS: &[u8] = &[0, 1, 3, 7];

fn by_name(name: &str, digits: &[u8]) -> HeapGame {
    let rules = Octal(digits.to_vec());
    HeapGame::new(name, Some(&rules.name()), rules)
}

/// The digits, from the one before the point.
struct Octal(Vec<u8>);

impl Octal {
    fn read(code: &str) -> Result<Self> {
        let shown = shortened(code.trim(), 40);
        let Some((whole, fraction)) = code.trim().split_once(['.', '·', ',']) else {
            refuse!(Input, "An octal code has a point, as in 0.77, but “{shown}” has none.");
        };
        if let Some(bad) = whole.chars().chain(fraction.chars()).find(|c| !c.is_digit(8)) {
            refuse!(Input, "“{bad}” in {shown} is not an octal digit: they run from 0 to 7.");
        }
        if !matches!(whole, "" | "0" | "4") || whole.len() + fraction.len() == 0 {
            refuse!(Input, "An octal code starts with 0 or 4 before the point, unlike “{shown}”.");
        }
        let fraction = fraction.trim_end_matches('0');
        if fraction.len() > MOST_DIGITS {
            refuse!(Limit, "An octal code can have at most {MOST_DIGITS} digits after the point.");
        }
        let first = if whole == "4" { 4 } else { 0 };
        Ok(Self([first].into_iter().chain(fraction.bytes().map(|digit| digit - b'0')).collect()))
    }

    fn name(&self) -> String {
        format!("octal({}.{:0<1})", self.0[0], self.0[1..].iter().join(""))
    }
}

fn sides(left: u64, right: u64) -> Vec<u64> {
    [left, right].into_iter().filter(|&pins| pins > 0).pad_using(1, |_| 0).collect()
}

impl HeapRules for Octal {
    fn moves(&self, heap: u64, each: Each<u64>) -> Result<()> {
        self.moves_within(heap, u64::MAX, each)
    }

    fn moves_within(&self, heap: u64, reach: u64, each: Each<u64>) -> Result<()> {
        let takes = || (0..=heap).zip(&self.0).map(|(take, digit)| (heap - take, digit));
        for (left, digit) in takes() {
            if digit & if left == 0 { 1 } else { 2 } != 0 {
                each(&[left])?;
            }
        }
        let mut breaking = takes().filter(|&(_, digit)| digit & 4 != 0);
        breaking.try_for_each(|(left, _)| splits(left, reach - 1, each))
    }

    fn allows(&self, heap: u64, left: &[u64]) -> Option<bool> {
        let taken = left.iter().try_fold(heap, |rest, &part| rest.checked_sub(part));
        let digit = taken.and_then(|taken| self.0.get(usize::try_from(taken).ok()?));
        let heaps = left.iter().filter(|&&part| part > 0).count();
        Some(digit.is_some_and(|digit| heaps <= 2 && digit & (1 << heaps) != 0))
    }

    fn summary(&self) -> String {
        match &self.0[..] {
            KAYLES => return "knocks down one pin, or two that stand side by side".into(),
            DAWSONS_KAYLES => return "knocks down two pins that stand side by side".into(),
            DAWSONS_CHESS => return "knocks down one pin together with its neighbours".into(),
            _ => {}
        }
        let takes = self.0.iter().enumerate().filter(|&(_, &digit)| digit != 0);
        let takes = takes.map(|(take, digit)| {
            let results = [(1, "nothing"), (2, "one heap"), (4, "two heaps")];
            let allowed = results.iter().filter(|(bit, _)| digit & bit != 0).map(|(_, what)| what);
            format!("takes {take} and leaves {}", listed(allowed, "or"))
        });
        let takes = takes.collect_vec();
        if takes.is_empty() { "is never possible".into() } else { takes.join("; or it ") }
    }

    fn look(&self) -> HeapLook {
        HeapLook { pins: self.0.iter().any(|digit| digit & 4 != 0), cuts: self.0[0] != 0 }
    }

    fn what_to_click(&self) -> &'static str {
        if self.0 == DAWSONS_CHESS { "the pin to aim at" } else { what_to_click_on(self.look()) }
    }

    fn gestures(&self, heap: u64, left: &[u64]) -> Vec<Gesture> {
        if self.0 != DAWSONS_CHESS {
            return heap_gestures(self.look(), heap, left);
        }
        let leaves =
            |&pin: &u64| sides(pin.saturating_sub(1), heap.saturating_sub(pin + 2)) == left;
        (0..heap).filter(leaves).map(|index| vec![Spot::Stone { heap: 0, index }]).collect()
    }

    /// A heap is a row of pins, counted from 1.
    fn phrases(&self) -> Vec<Phrase<u64>> {
        vec![
            Phrase::new(
                "[ knock/take/remove/hit/bowl [ down/out/over ] ] \
            ( pin/pins/stone/stones [ number ] @number # { ,/and/- @number # } \
            | @number <nth> { ,/and @number <nth> } pin/pins/stone/stones )",
                |from: &u64, pins| {
                    let is_unbroken =
                        pins.iter().tuple_windows().all(|(a, b)| b.checked_sub(*a) == Some(1));
                    let before = pins.first().filter(|_| is_unbroken)?.checked_sub(1)?;
                    Some(sides(before, from.checked_sub(*pins.last()?)?))
                },
            ),
            Phrase::new(
                "[ knock/take/remove/hit/bowl [ down/out/over ] ] \
            ( [ @number # ] middle/centre/center/central pin/pins/stone/stones/one \
            | middle/centre/center/central @number # [ pins/stones ] \
            | @number # [ pin/pins ] from/in middle/centre/center [ of row ] )",
                |from: &u64, count| {
                    let left = from.checked_sub(*count.first().unwrap_or(&(2 - from % 2)))?;
                    left.is_multiple_of(2).then(|| sides(left / 2, left / 2))
                },
            ),
        ]
    }

    fn sequence(&self) -> Option<Sequence> {
        Some(Sequence::octal(&self.0))
    }

    fn period_test(&self) -> Option<&'static str> {
        Some("the Guy–Smith periodicity theorem")
    }
}
