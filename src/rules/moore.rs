//! Moore's Nim: take from at least one heap and at most k.

use std::rc::Rc;

use itertools::Itertools;
use num_bigint::BigUint;

use super::Entry;
use crate::error::{Result, refuse};
use crate::figure::{self, HeapLook, Picture, Spot};
use crate::game::{Each, Exhibit, Game, Gesture, Meter, Phrase, Position, Rules, Ruleset, Step};
use crate::nimber::Ordinal;
use crate::short::twins;
use crate::syntax::{self, Kind, Token, Tokens};
use crate::words::{counted, grouped, listed, nth};

const MOST_HEAPS: usize = 1000;

twins! {
    /// Moore's Nim: a move takes any numbers of stones from at least one heap and at most `k`.
    ///
    /// ```
    /// # use nimlab::prelude::*;
    /// let wins = moore(2, [4, 8, 9]).winning_moves();
    /// assert_eq!(wins.iter().collect::<Vec<_>>(), [moore(2, [4, 4, 4])]);
    /// ```
    fn moore, try_moore(k: u64, heaps: impl IntoIterator<Item = u64>) -> Game = checked;
}

fn checked(k: u64, heaps: impl IntoIterator<Item = u64>) -> Result<Game> {
    position(k, heaps.into_iter().take(MOST_HEAPS + 1).collect()).map(Game::new)
}

pub(super) const ENTRIES: &[Entry] =
    &[Entry::new(&["moore", "moores_nim", "moore_nim", "moores_game", "moores"], read)];

fn read(name: &Token, tokens: &mut Tokens) -> Result<Position> {
    let unclear = || {
        name.fault("needs the most heaps that a move may take from, and then the heaps, as in moore(2)[4, 8, 9]")
    };
    let open = tokens.open().ok_or_else(unclear)?;
    if tokens.peek().is_word(&["k"]) && tokens.ahead(1).kind == Kind::Colon {
        tokens.next += 2;
    }
    let k = syntax::size(tokens)?;
    // As in Rust, the heaps may stand inside the same brackets.
    let is_call = tokens.eat(Kind::Comma).is_some() && matches!(tokens.peek().kind, Kind::Open(_));
    if !is_call {
        tokens.close(&open).map_err(|_| unclear())?;
    }
    if !matches!(tokens.peek().kind, Kind::Open(_) | Kind::Number | Kind::Colon) {
        return Err(unclear());
    }
    let heaps = syntax::items(name, tokens, syntax::size)?;
    if is_call {
        tokens.close(&open)?;
    }
    position(k, heaps.into())
}

type Heaps = Rc<[u64]>;

fn position(k: u64, heaps: Heaps) -> Result<Position> {
    if k == 0 || heaps.is_empty() {
        refuse!(Input, "Moore's Nim needs a heap, and a k of at least 1, as in moore(2)[4, 8, 9].");
    }
    if heaps.len() > MOST_HEAPS {
        refuse!(Limit, "Moore's Nim can have at most {} heaps.", grouped(MOST_HEAPS));
    }
    Ok(Position::single(&Ruleset::named(&format!("moore({k})"), Moore { k }), heaps))
}

struct Moore {
    k: u64,
}

fn ones(heaps: &[u64], bit: u32) -> usize {
    heaps.iter().filter(|&&heap| heap >> bit & 1 == 1).count()
}

fn columns(heaps: &[u64]) -> u32 {
    u64::BITS - heaps.iter().max().map_or(0, |largest| largest.leading_zeros())
}

fn changed(from: &[u64], to: &[u64]) -> Vec<usize> {
    from.iter().zip(to).positions(|(old, new)| old != new).collect()
}

/// Receives the heaps that a move leaves.
type Reached<'a> = &'a mut dyn FnMut(&[u64]) -> Result<()>;

/// Every way to lower one or more of the heaps from `first` on, and at most `most`.
fn lower(heaps: &mut [u64], first: usize, most: usize, each: Reached) -> Result<()> {
    for index in (first..heaps.len()).take_while(|_| most > 0) {
        let size = heaps[index];
        for left in (0..size).rev() {
            heaps[index] = left;
            each(heaps)?;
            lower(heaps, index + 1, most - 1, each)?;
        }
        heaps[index] = size;
    }
    Ok(())
}

/// Every way to take `amount` in all from the heaps from `first` on.
fn share_out(heaps: &mut [u64], first: usize, amount: u128, each: Reached) -> Result<()> {
    let Some(&size) = heaps.get(first) else { return each(heaps) };
    for take in amount.saturating_sub(total(&heaps[first + 1..]))..=amount.min(size.into()) {
        heaps[first] = size - take as u64;
        share_out(heaps, first + 1, amount - take, each)?;
    }
    heaps[first] = size;
    Ok(())
}

fn total(heaps: &[u64]) -> u128 {
    heaps.iter().map(|&heap| u128::from(heap)).sum()
}

impl Moore {
    /// A larger k than there can be heaps changes nothing.
    fn most(&self) -> usize {
        self.k.min(MOST_HEAPS as u64) as usize
    }

    fn reaches_all(&self, heaps: &[u64]) -> bool {
        heaps.iter().filter(|&&heap| heap > 0).count() <= self.most()
    }

    /// Every way to balance the lowest `bits` columns. A heap that has lost a higher bit is
    /// `free` to take any lower ones, and these are 0 so far. Moore's proof shows that no choice
    /// is a dead end.
    fn balance(&self, heaps: &[u64], free: &[usize], bits: u32, each: Reached) -> Result<()> {
        let Some(bit) = bits.checked_sub(1) else { return each(heaps) };
        let holders = heaps.iter().positions(|heap| heap >> bit & 1 == 1).collect_vec();
        let modulus = self.most() + 1;
        for lowered in 0..=holders.len().min(self.most() - free.len()) {
            let raised = (modulus - (holders.len() - lowered) % modulus) % modulus;
            for losers in
                holders.iter().copied().combinations(lowered).take_while(|_| raised <= free.len())
            {
                for gainers in free.iter().combinations(raised) {
                    let mut next = heaps.to_vec();
                    losers.iter().for_each(|&heap| next[heap] &= u64::MAX << bit << 1);
                    gainers.iter().for_each(|&&heap| next[heap] |= 1 << bit);
                    self.balance(&next, &[free, &losers].concat(), bit, each)?;
                }
            }
        }
        Ok(())
    }

    fn in_binary(&self, heaps: &[u64]) -> Exhibit {
        Exhibit::ColumnSums(heaps.to_vec(), u128::from(self.k) + 1)
    }
}

impl Rules for Moore {
    type Position = Heaps;

    fn moves(&self, from: &Heaps, each: Each<Heaps>) -> Result<()> {
        lower(&mut from.to_vec(), 0, self.most(), &mut |left| each(&[left.into()]))
    }

    fn spell(&self, at: &Heaps) -> String {
        at.iter().join(", ")
    }

    fn describe(&self, from: &Heaps, to: &[Heaps], place: &str) -> String {
        let take =
            |heap: usize| format!("{} from the {} heap", from[heap] - to[0][heap], nth(heap));
        // Only one of several needs the noun.
        let place = if place == "the group" { "Moore's Nim" } else { place };
        format!("take {} in {place}", listed(changed(from, &to[0]).into_iter().map(take), "and"))
    }

    fn summary(&self) -> String {
        format!("takes any numbers of stones from at least one heap and at most {}", self.k)
    }

    fn noun(&self) -> &'static str {
        "group"
    }

    fn title(&self) -> Option<&'static str> {
        Some("Moore's Nim")
    }

    fn canonical(&self, at: Heaps) -> Heaps {
        if at.is_sorted() { at } else { at.iter().copied().sorted_unstable().collect() }
    }

    fn value(&self, at: &Heaps, meter: &mut Meter) -> Result<Option<Ordinal>> {
        meter.spend(20 * at.len() as u64)?;
        if self.k == 1 {
            return Ok(Some(Ordinal::Small(at.iter().fold(0, |sum, heap| sum ^ heap))));
        }
        if self.reaches_all(at) {
            return Ok(Some(BigUint::from(total(at)).into()));
        }
        if self.is_n(at) == Some(true) {
            // A search makes at least every move of the largest heap and of all below it.
            let largest = at.iter().copied().max().unwrap_or(0);
            meter.foresee(largest.saturating_mul(largest).saturating_mul(20))?;
        }
        Ok(None)
    }

    fn is_n(&self, at: &Heaps) -> Option<bool> {
        Some((0..columns(at)).any(|bit| !ones(at, bit).is_multiple_of(self.most() + 1)))
    }

    fn moves_to(
        &self,
        from: &Heaps,
        target: &Ordinal,
        meter: &mut Meter,
        each: Each<Heaps>,
    ) -> Result<bool> {
        let mut found = |left: &[u64]| {
            meter.hold(8 * left.len() as u64)?;
            meter.spend(100 * left.len() as u64)?;
            if left == &from[..] { Ok(()) } else { each(&[left.into()]) }
        };
        let wanted = target.finite().and_then(|value| u128::try_from(value).ok());
        match wanted {
            None => {}
            Some(0) => self.balance(from, &[], columns(from), &mut found)?,
            Some(wanted) if self.k == 1 => {
                let change = from.iter().fold(wanted, |sum, &heap| sum ^ u128::from(heap));
                for index in from.iter().positions(|&heap| u128::from(heap) ^ change < heap.into())
                {
                    let mut left = from.to_vec();
                    left[index] ^= change as u64;
                    found(&left)?;
                }
            }
            Some(wanted) if self.reaches_all(from) => {
                share_out(&mut from.to_vec(), 0, total(from).saturating_sub(wanted), &mut found)?;
            }
            Some(_) => return Ok(false),
        }
        Ok(true)
    }

    fn working(&self, at: &Heaps) -> Result<Vec<Step>> {
        let modulus = u128::from(self.k) + 1;
        let uneven =
            (0..columns(at)).rev().filter(|&bit| !(ones(at, bit) as u128).is_multiple_of(modulus));
        let uneven = uneven.map(|bit| 1u64 << bit).collect_vec();
        let verdict = match uneven.len() {
            0 => format!("Every column's sum is a multiple of {modulus}."),
            1 => format!("The column of {} does not sum to a multiple of {modulus}.", uneven[0]),
            _ => format!(
                "The columns of {} do not sum to multiples of {modulus}.",
                listed(&uneven, "and")
            ),
        };
        let mut steps = vec![Step {
            title: "Add each binary column".into(),
            general: "By #Moore's theorem#, the player to move loses exactly when every binary column sums to a multiple of $k + 1$. A move changes its highest column by at least 1 and at most $k$, so it spoils that.",
            here: vec![self.in_binary(at), Exhibit::Words(verdict)],
        }];
        let mut balanced = None;
        // The refusal only stops the listing at its first move.
        drop(self.balance(at, &[], columns(at), &mut |left| {
            balanced = Some(left.to_vec());
            refuse!(Limit, "One move is enough.")
        }));
        steps.extend(balanced.filter(|_| !uneven.is_empty()).map(|left| {
            let changes = changed(at, &left).into_iter().map(|heap| format!("{} → {}", at[heap], left[heap]));
            let changes = changes.collect_vec();
            let words = format!("This takes from {}: {}.", counted(changes.len(), "heap"), listed(changes, "and"));
            Step {
                title: "Mend the columns from the left".into(),
                general: "A heap that has lost a 1 may have any digits to the right of it. In each column, fill up to a multiple of $k + 1$ with those heaps if they suffice, and otherwise take the spare 1s from further heaps. That never needs more than $k$ heaps.",
                here: vec![self.in_binary(&left), Exhibit::Words(words)],
            }
        }));
        Ok(steps)
    }

    fn picture(&self, at: &Heaps, _: &Heaps) -> Picture {
        figure::heaps(at, HeapLook::default())
    }

    fn gestures(&self, from: &Heaps, to: &[Heaps], _: &Heaps) -> Vec<Gesture> {
        let stone = |heap: usize| Spot::Stone { heap: heap as u64, index: to[0][heap] };
        vec![changed(from, &to[0]).into_iter().map(stone).collect()]
    }

    fn what_to_click(&self) -> &'static str {
        "a stone in each heap that you take from, to take it and all after it"
    }

    fn heaps(&self, at: &Heaps) -> Vec<Ordinal> {
        at.iter().copied().map(Ordinal::Small).collect()
    }

    fn heaps_commute(&self) -> bool {
        true
    }

    fn moves_towards(&self, from: &Heaps, heaps: &[Ordinal], each: Each<Heaps>) -> Result<()> {
        let to = Vec::from_iter(heaps.iter().map(Ordinal::small).collect::<Option<Heaps>>());
        if self.allows(from, &to) == Some(true) { each(&to) } else { Ok(()) }
    }

    fn allows(&self, from: &Heaps, to: &[Heaps]) -> Option<bool> {
        let [to] = to else { return Some(false) };
        let shrinks =
            from.len() == to.len() && from.iter().zip(to.iter()).all(|(old, new)| new <= old);
        Some(shrinks && (1..=self.most()).contains(&changed(from, to).len()))
    }

    fn phrases(&self) -> Vec<Phrase<Heaps>> {
        vec![Phrase::new(
            "<take> @number # from @number <nth> heap { [ , ] [ and ] @number # from @number <nth> heap } in ( <place> | moores nim )",
            |from: &Heaps, said| {
                let mut left = from.to_vec();
                for (&take, &place) in said.iter().tuples() {
                    let heap = left.get_mut(usize::try_from(place.checked_sub(1)?).ok()?)?;
                    *heap = heap.checked_sub(take)?;
                }
                Some(vec![left.into()])
            },
        )]
    }

    fn numbers(&self, at: &Heaps) -> Vec<i128> {
        at.iter().map(|&heap| heap.into()).collect()
    }
}
