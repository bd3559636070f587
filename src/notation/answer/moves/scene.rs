//! A position as a typed move sees it, built only from what its rules say of themselves.

use std::cell::OnceCell;
use std::ops::Range;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::touches::sayings;
use super::{Attempt, Breach};
use crate::error::{Result, refuse};
use crate::game::{Component, Meter, Move, Phrase, Position, Ruleset, State};
use crate::nimber::Ordinal;
use crate::notation::OwnGames;
use crate::notation::answer::runs::Atom;
use crate::notation::answer::sentence::{Vocabulary, gist};
use crate::notation::answer::terms;
use crate::order::InOrder;

/// Beyond this, a component's moves are not matched against their descriptions.
const MOST_DESCRIBED: usize = 5000;
pub(super) const LONGEST_SPELLED: usize = 500;

/// Where a move can be made: a heap, or a whole component that has no heaps.
pub(super) struct Site {
    pub part: usize,
    /// Which heap of the component it is, if there are several.
    pub slot: Option<usize>,
    pub size: Option<Ordinal>,
}

/// What some words may do to the position.
#[derive(Clone)]
pub(super) struct Change {
    /// The components that change, with what they become. Empty if the words lead nowhere.
    pub edits: Vec<(usize, Vec<Atom>)>,
    pub attempt: Attempt,
}

impl Change {
    pub fn impossible(reason: String, breach: Breach) -> Self {
        Self { edits: Vec::new(), attempt: Attempt::Illegal { reason, breach } }
    }

    pub fn is_legal(&self) -> bool {
        matches!(self.attempt, Attempt::Legal(_))
    }
}

/// The moves that some words stand for.
#[derive(Default)]
pub(super) struct Described {
    pub steps: Vec<Move>,
    prevails: bool,
}

type Listing = Vec<(Vec<Atom>, Vec<Component>)>;

pub(in crate::notation::answer) struct Scene<'a> {
    pub from: &'a Position,
    pub vocabulary: Vocabulary,
    pub(super) atoms: Vec<Vec<Atom>>,
    pub(super) sites: Vec<Site>,
    /// In the order of the vocabulary's.
    pub(super) phrases: Vec<(Ruleset, Phrase<State>)>,
    pub(super) described: FxHashMap<Vec<String>, Described>,
    listings: Vec<OnceCell<Result<Listing>>>,
}

/// The word that the name of a component's game starts with.
pub(super) fn game_word(part: &Component) -> Option<String> {
    let name = part.ruleset.name()?.split(|c: char| !c.is_alphanumeric()).next()?;
    Some(name.to_lowercase())
}

/// The numbers and names that spell these components.
pub(super) fn atoms_of(parts: &[Component]) -> Vec<Atom> {
    let atoms = |part: &Component| {
        let heaps = part.heaps();
        if !heaps.is_empty() {
            return heaps.into_iter().map(Atom::Number).collect();
        }
        let numbers = part.numbers().into_iter().map(|n| u64::try_from(n).map(Ordinal::Small));
        match numbers.map_ok(Atom::Number).try_collect::<_, Vec<_>, _>() {
            Ok(numbers) if !numbers.is_empty() => numbers,
            _ => {
                let name = part.spelling().trim_matches('"').to_string();
                vec![name.parse().map_or(Atom::Name(name), |n| Atom::Number(Ordinal::Small(n)))]
            }
        }
    };
    parts.iter().flat_map(atoms).collect()
}

/// Whether spelling out every option would be slow, and the rules can do without it: they have
/// phrases for all their moves, or can tell a legal move when they see one.
pub(super) fn is_bulky(part: &Component) -> bool {
    if !part.heaps().is_empty() || part.ruleset.is_closure() {
        return false;
    }
    let is_long = |part: &Component| part.spelling().len() > LONGEST_SPELLED;
    let alone = part.alone();
    let first = alone.first_moves(1, &mut Meter::new(alone.budget)).unwrap_or_default();
    let can_tell = first.iter().any(|step| part.allows(&step.result).is_some());
    (part.rules().phrases_suffice() || can_tell)
        && first.iter().flat_map(|step| &step.result).chain([part]).any(is_long)
}

/// Heaps without their order, and without the empty ones.
pub(super) fn unordered(atoms: &[Atom]) -> Vec<Atom> {
    atoms.iter().filter(|atom| **atom != Atom::ZERO).cloned().in_order().collect()
}

impl<'a> Scene<'a> {
    /// `in_list` tells whether several moves are asked for.
    pub fn new(from: &'a Position, in_list: bool, typed: &str) -> Result<Self> {
        let sites = from.parts.iter().enumerate().flat_map(|(part, component)| {
            let heaps = component.heaps();
            let several = heaps.len() > 1;
            let sizes = heaps.into_iter().map(Some).pad_using(1, |_| None).enumerate();
            sizes.map(move |(slot, size)| Site { part, slot: several.then_some(slot), size })
        });
        let kinds = from.parts.iter().unique_by(|part| &part.ruleset).collect_vec();
        let phrases = kinds.iter().flat_map(|part| {
            part.rules().phrases().into_iter().map(|phrase| (part.ruleset.clone(), phrase))
        });
        let phrases = phrases.collect_vec();
        let names = kinds.iter().flat_map(|part| part.rules().names()).collect_vec();
        let described = descriptions(from, &names, in_list, typed)?;
        // A position that is spelled as one word, such as THHT, can be named like a vertex.
        let reached = described.values().flat_map(|one| &one.steps).flat_map(|step| &step.result);
        let own = OwnGames::among(from.parts.iter().chain(reached.clone()));
        let spelled = from.parts.iter().chain(reached).unique().filter(|part| {
            !part.ruleset.is_closure() && part.heaps().is_empty() && part.numbers().is_empty()
        });
        let words = spelled.map(Component::spelling);
        let words = words.filter(|word| word.chars().all(|c| c.is_ascii_alphabetic()));
        let names = names.into_iter().chain(words).unique().collect();
        let vocabulary = Vocabulary {
            names,
            own,
            games: from.parts.iter().filter_map(game_word).unique().collect(),
            nouns: kinds.iter().map(|part| part.noun()).filter(|&noun| noun != "heap").collect(),
            phrases: phrases.iter().map(|(_, phrase)| phrase.pattern).collect(),
            phrases_prevail: from.parts.iter().all(|part| part.rules().phrases_suffice()),
            described: described.iter().map(|(words, one)| (words.clone(), one.prevails)).collect(),
        };
        Ok(Self {
            from,
            vocabulary,
            atoms: from.parts.chunks(1).map(atoms_of).collect(),
            sites: sites.collect(),
            phrases,
            described,
            listings: vec![OnceCell::new(); from.parts.len()],
        })
    }

    pub(super) fn whole(&self) -> Range<usize> {
        0..self.from.parts.len()
    }

    pub(super) fn has_set(&self) -> bool {
        self.from.parts.iter().any(|part| part.option_set().is_some())
    }

    pub(super) fn has_heaps(&self, part: usize) -> bool {
        !self.from.parts[part].heaps().is_empty()
    }

    pub(super) fn legal(&self, step: Move) -> Change {
        Change { edits: vec![(step.part, atoms_of(&step.result))], attempt: Attempt::Legal(step) }
    }

    /// Every move of a component that has no heaps: the atoms and the components that it leaves.
    pub(super) fn listing(&self, part: usize) -> Result<&Listing> {
        let listing = self.listings[part].get_or_init(|| {
            let moves = self.from.parts[part].alone().moves(&mut Meter::new(self.from.budget))?;
            Ok(moves.into_iter().map(|step| (atoms_of(&step.result), step.result)).collect())
        });
        listing.as_ref().map_err(Clone::clone)
    }

    /// The results of the moves in one component that leave these atoms.
    pub(super) fn results(&self, part: usize, atoms: &[Atom]) -> Result<Vec<Vec<Component>>> {
        let (component, meter) = (&self.from.parts[part], &mut Meter::new(self.from.budget));
        let numbers: Option<Vec<_>> = atoms.iter().map(|atom| atom.number()?.small()).collect();
        if let Some(left) =
            numbers.and_then(|n| component.rules().after_numbers(&component.state, &n))
        {
            let result = component.becoming(&[left]);
            return Ok(Vec::from_iter((component.allows(&result) == Some(true)).then_some(result)));
        }
        if is_bulky(component) && component.numbers().is_empty() {
            return Ok(Vec::new());
        }
        if !self.has_heaps(part) {
            // Rows that are eaten away may still be typed, as zeros.
            let fits = |own: &[Atom]| {
                atoms.strip_prefix(own).is_some_and(|rest| unordered(rest).is_empty())
            };
            let found = self.listing(part)?.iter().filter(|(own, _)| fits(own));
            return Ok(found.map(|(_, result)| result.clone()).collect());
        }
        let is_one_heap = self.atoms[part].len() == 1;
        let key = |atoms: &[Atom]| if is_one_heap { unordered(atoms) } else { atoms.to_vec() };
        let wanted = key(atoms);
        let sizes = wanted.iter().map(|atom| atom.number().cloned());
        let Some(sizes) = sizes.pad_using(1, |_| Some(Ordinal::ZERO)).collect::<Option<Vec<_>>>()
        else {
            return Ok(Vec::new());
        };
        let mut found = None;
        component.rules().moves_towards(&component.state, &sizes, &mut |states| {
            let result = component.becoming(states);
            if found.is_none() && !states.is_empty() && key(&atoms_of(&result)) == wanted {
                found = Some(result);
            }
            meter.spend(300)
        })?;
        Ok(Vec::from_iter(found))
    }

    /// The moves that turn one component into `atoms`, or else the rule that this would break.
    pub(super) fn becoming(&self, part: usize, atoms: &[Atom]) -> Result<Vec<Change>> {
        let results = self.results(part, atoms)?;
        if !results.is_empty() {
            return Ok(results
                .into_iter()
                .map(|result| self.legal(Move { part, result }))
                .collect());
        }
        let (component, before) = (&self.from.parts[part], &self.atoms[part]);
        let grown = match (&before[..], atoms) {
            ([Atom::Number(old)], [Atom::Number(new)]) if self.has_heaps(part) && new > old => {
                Some(format!("A heap of {old} cannot grow to {new}"))
            }
            _ => None,
        };
        let breach = if grown.is_some() { Breach::Grows } else { Breach::Other };
        let fault = grown.unwrap_or_else(|| match before == atoms {
            true => "Passing is not a move".into(),
            false => {
                format!("{} → {} is not a move", component.spelling(), atoms.iter().join(", "))
            }
        });
        let reason = format!("{fault}: a move {}.", component.ruleset.summary());
        let edits = vec![(part, atoms.to_vec())];
        Ok(vec![Change { edits, attempt: Attempt::Illegal { reason, breach } }])
    }

    /// The change that gives each of these sites its new atoms, all in one move.
    pub(super) fn setting(&self, sites: &[(usize, Vec<Atom>)]) -> Result<Vec<Change>> {
        let mut edits = Vec::new();
        for (part, sites) in &sites.iter().chunk_by(|(site, _)| self.sites[*site].part) {
            let mut atoms = self.atoms[part].clone();
            for (site, new) in sites {
                match (self.sites[*site].slot, &new[..]) {
                    (Some(slot), [new]) => atoms[slot] = new.clone(),
                    _ => atoms.clone_from(new),
                }
            }
            edits.push((part, atoms));
        }
        // In `make both heaps 5`, one of them may be 5 already.
        let changes = |(part, atoms): &(usize, Vec<Atom>)| self.atoms[*part] != *atoms;
        if edits.iter().any(changes) {
            edits.retain(changes);
        }
        match &edits[..] {
            [] => refuse!(Input, "That does not say where the move is made."),
            [(part, atoms)] => self.becoming(*part, atoms),
            _ => Ok(vec![self.in_several_parts(edits)]),
        }
    }

    pub(super) fn in_several_parts(&self, edits: Vec<(usize, Vec<Atom>)>) -> Change {
        let reason = "That is not one move away: a move changes exactly one part of the game.";
        Change { edits, ..Change::impossible(reason.into(), Breach::SeveralParts) }
    }

    /// The sites that a change alters, with what is left of each.
    pub(super) fn altered(&self, change: &Change) -> Vec<(usize, Vec<Atom>)> {
        let altered = change.edits.iter().flat_map(|(part, atoms)| {
            let (first, before) = (self.first_site(*part), &self.atoms[*part]);
            match self.sites[first].slot {
                Some(_) if atoms.len() == before.len() => {
                    let slots = (0..atoms.len()).filter(|&slot| atoms[slot] != before[slot]);
                    slots.map(|slot| (first + slot, vec![atoms[slot].clone()])).collect()
                }
                _ => vec![(first, atoms.clone())],
            }
        });
        altered.collect()
    }

    pub(super) fn first_site(&self, part: usize) -> usize {
        self.sites.partition_point(|site| site.part < part)
    }
}

/// The moves of the components that have no heaps, by their descriptions and, where that is more
/// than numbers or a name, by the spelling of what they leave.
fn descriptions(
    from: &Position,
    names: &[String],
    in_list: bool,
    typed: &str,
) -> Result<FxHashMap<Vec<String>, Described>> {
    let (mut described, mut room) = (FxHashMap::<_, Described>::default(), MOST_DESCRIBED);
    let (places, meter) = (from.places(), &mut Meter::new(from.budget));
    let heapless = from.parts.iter().enumerate().filter(|(_, part)| part.heaps().is_empty());
    for (part, component) in heapless.filter(|(_, part)| !is_bulky(part)).take(MOST_DESCRIBED) {
        let moves = component.alone().first_moves(room, meter)?;
        let sayings = sayings(component, &moves, from.parts.len() == 1, in_list, typed);
        for (Move { result, .. }, sayings) in moves.into_iter().zip(sayings) {
            room -= 1;
            let is_plain = atoms_of(&result).iter().all(|atom| match atom {
                Atom::Name(name) => names.contains(name),
                Atom::Number(_) => true,
            });
            let is_own = result.iter().all(|left| left.ruleset == component.ruleset);
            let spelling = (!is_plain && is_own && component.ruleset.name().is_some())
                .then(|| result.iter().map(Component::spelling).join(", "));
            // A spelling such as `0-1, 0-2` could swallow some of a list's moves.
            let may_be_moves = |text: &String| {
                in_list
                    && text.contains(|c: char| c.is_ascii_digit())
                    && component.rules().phrases_suffice()
            };
            // Blanks may be left out, but a far shorter answer cannot hold it.
            let may_be_typed = |text: &String| (1..=4 * typed.len()).contains(&text.len());
            let spelling = spelling.filter(|text| may_be_typed(text) && !may_be_moves(text));
            let own = [component.describe(&result, &places[part])].into_iter().chain(spelling);
            for (words, prevails) in own.map(|words| (words, true)).chain(sayings) {
                if let Ok((terms, _)) = terms::read(&words, names) {
                    let step = Move { part, result: result.clone() };
                    let known = described.entry(gist(&terms)).or_default();
                    known.prevails |= prevails;
                    if known.steps.last() != Some(&step) {
                        known.steps.push(step);
                    }
                }
            }
        }
    }
    Ok(described)
}
