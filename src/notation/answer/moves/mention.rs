//! What one clause says of a move, and the changes that fit several such clauses at once.

use itertools::Itertools;
use num_bigint::BigUint;

use super::place::{Place, Spread};
use super::scene::{Change, Scene, atoms_of, unordered};
use super::{Attempt, Breach};
use crate::error::{Result, refuse};
use crate::game::{Move, TAKING};
use crate::nimber::Ordinal;
use crate::notation::answer::runs::{Atom, Run, Thing};
use crate::notation::answer::sensible;
use crate::notation::answer::sentence::{Clause, Join, Sentence, gist};
use crate::notation::answer::terms::Term;
use crate::order::InOrder;
use crate::words::counted;

const MOST_COPIES: u64 = 100;

#[derive(Clone, Default)]
pub(super) struct Amount {
    number: Option<BigUint>,
    is_all: bool,
    is_added: bool,
}

#[derive(Clone)]
pub(super) struct Mention {
    pub join: Join,
    pub place: Option<Place>,
    pub amount: Option<Amount>,
    pub leaves: Option<Thing>,
    /// The changes that the rules' own words stand for.
    pub named: Option<Vec<Change>>,
    /// Whether it makes two heaps equal.
    pub levels: bool,
    pub splits: bool,
    /// A position with no words around it.
    pub is_bare: bool,
    /// It tells what an earlier clause leads to.
    pub is_result: bool,
}

impl Mention {
    /// What a clause says of moves: nothing, one thing, or several for `take 2 or 3`.
    pub fn read(scene: &Scene, sentence: &Sentence, clause: &Clause) -> Result<Vec<Self>> {
        let mention = Self {
            join: clause.join,
            place: Place::read(scene, sentence, clause)?,
            amount: clause.has("all").then(|| Amount { is_all: true, ..Amount::default() }),
            leaves: leaves(sentence, clause)?,
            named: named(scene, sentence, clause)?,
            levels: clause.has("level"),
            splits: clause.has("splits"),
            is_bare: clause.has("bare"),
            is_result: clause.has("result"),
        };
        if !clause.has("takes") {
            if !mention.acts() && mention.place.is_some() && clause.join == Join::Nothing {
                refuse!(Input, "I cannot tell where that move is made.");
            }
            return Ok(Vec::from_iter(
                (mention.acts() || mention.place.is_some()).then_some(mention),
            ));
        }
        let takes = clause.all("takes").enumerate().map(|(index, mark)| {
            let term = &sentence.terms[mark.span.start];
            if term.starred && scene.has_set() {
                refuse!(Input, "To take an option of the set, write choose before it.");
            }
            let number = term.number.as_ref().map_or(Some(1u8.into()), Ordinal::finite);
            if number.is_none() {
                refuse!(Input, "Give an infinite heap's old and new size, as in ω -> 1000.");
            }
            let amount = Amount { number, is_all: clause.has("all"), is_added: clause.has("adds") };
            let join = if index == 0 { clause.join } else { Join::Or };
            let own = scene.phrases.iter().position(|(_, phrase)| phrase.pattern == TAKING);
            if let (Some(own), Some(number)) = (own, term.small())
                && scene.vocabulary.phrases_prevail
                && !amount.is_added
            {
                let named = Some(by_phrase(scene, own, &[number])?);
                return Ok(Self { join, named, ..mention.clone() });
            }
            Ok(Self { join, amount: Some(amount), ..mention.clone() })
        });
        takes.collect()
    }

    /// Whether it says what is done, and not only where.
    pub fn acts(&self) -> bool {
        self.amount.is_some() || self.leaves.is_some() || self.named.is_some() || self.levels
    }
}

fn leaves(sentence: &Sentence, clause: &Clause) -> Result<Option<Thing>> {
    if clause.has("nothing") {
        return Ok(Some(Thing::Run(Run::of(vec![Atom::ZERO]))));
    }
    let thing = clause.find("leaves").map(|mark| Thing::read(sentence, &mark.span));
    let Some(copies) = clause.find("copies") else { return Ok(thing) };
    let atoms = match (sentence.terms[copies.span.start].small(), thing) {
        (Some(count), Some(Thing::Run(run))) if run.atoms.len() as u64 == count => run.atoms,
        (Some(count @ 1..=MOST_COPIES), Some(Thing::Run(run))) if run.atoms.len() == 1 => {
            vec![run.atoms[0].clone(); count as usize]
        }
        _ => refuse!(Input, "One part of that contradicts another."),
    };
    Ok(Some(Thing::Run(Run::of(atoms))))
}

fn named(scene: &Scene, sentence: &Sentence, clause: &Clause) -> Result<Option<Vec<Change>>> {
    if let Some(mark) = clause.find("described") {
        let steps = &scene.described[&gist(&sentence.terms[mark.span.clone()])].steps;
        return Ok(Some(steps.iter().map(|step| scene.legal(step.clone())).collect()));
    }
    let Some(mark) = clause.find("phrase") else { return Ok(None) };
    let numbers = clause.all("number").map(|mark| &sentence.terms[mark.span.start]);
    let counted = |term: &Term| term.nth.map(|index| index as u64 + 1);
    let numbers =
        numbers.map(|term| term.small().or(counted(term)).unwrap_or(u64::MAX)).collect_vec();
    by_phrase(scene, mark.index, &numbers).map(Some)
}

/// What one of the rules' own phrases does, in each component under those rules.
pub(super) fn by_phrase(scene: &Scene, index: usize, numbers: &[u64]) -> Result<Vec<Change>> {
    let (ruleset, phrase) = &scene.phrases[index];
    let parts = scene.from.parts.iter().enumerate().filter(|(_, part)| part.ruleset == *ruleset);
    let changes = parts.map(|(index, part)| {
        let result = (phrase.leaves)(&part.state, numbers).map(|states| part.becoming(&states));
        match result.map(|result| (part.allows(&result), result)) {
            Some((Some(true), result)) => Ok(vec![scene.legal(Move { part: index, result })]),
            Some((None, result)) => scene.becoming(index, &atoms_of(&result)),
            _ => {
                let reason =
                    format!("That cannot be done here: a move {}.", part.ruleset.summary());
                Ok(vec![Change::impossible(reason, Breach::Other)])
            }
        }
    });
    changes.flatten_ok().collect()
}

/// Mentions that are taken to be of one move.
pub(super) struct Group<'a> {
    pub scene: &'a Scene<'a>,
    pub mentions: &'a [Mention],
    /// Whether `each heap` means a move in each, and not one move in all.
    pub in_list: bool,
}

impl Group<'_> {
    fn places(&self) -> impl Iterator<Item = &Place> {
        self.mentions.iter().filter_map(|mention| mention.place.as_ref())
    }

    pub fn is_located(&self) -> bool {
        self.places().next().is_some()
    }

    pub fn spread(&self) -> Spread {
        self.places().map(|place| place.spread).max().unwrap_or(Spread::One)
    }

    /// The changes that fit every mention: the legal ones, if there are any. None fits if the
    /// mentions contradict each other.
    pub fn changes(&self) -> Result<Vec<Change>> {
        let (scene, acting) = (self.scene, self.mentions.iter().filter(|one| one.acts()).count());
        let is_named = |site: &usize| self.places().all(|at| at.sites.binary_search(site).is_ok());
        let sites = (0..scene.sites.len()).filter(is_named).collect_vec();
        if sites.is_empty() {
            let absent = self.places().filter(|_| self.mentions.len() == 1);
            let reasons = absent.filter_map(|place| place.called.as_ref());
            let reasons = reasons.map(|name| format!("This position has no {name} to move from."));
            return Ok(reasons.map(|reason| Change::impossible(reason, Breach::Other)).collect());
        }
        let in_one_part = sites.iter().map(|&site| scene.sites[site].part).all_equal();
        let at_once = self.spread() == Spread::Each && (in_one_part || !self.in_list);
        if at_once && sites.len() == 1 && scene.sites[sites[0]].slot.is_some() {
            refuse!(Input, "I cannot tell which heaps those are.");
        }
        let targets = if at_once { vec![&sites[..]] } else { sites.chunks(1).collect() };
        let takes_any = self.mentions.iter().any(|one| one.amount.is_some());
        let fits = |change: &Change| {
            let altered = scene.altered(change);
            let takes = |amount: &Amount| {
                altered.iter().all(|(site, left)| amount.explains(scene, *site, left))
            };
            match change.edits.is_empty() {
                true => acting == 1,
                false => {
                    altered.iter().all(|(site, _)| sites.binary_search(site).is_ok())
                        && (!at_once || !takes_any || altered.len() == sites.len())
                        && self.mentions.iter().filter_map(|one| one.amount.as_ref()).all(takes)
                }
            }
        };
        let mut offers = Vec::new();
        for mention in self.mentions {
            offers.extend(mention.named.clone());
            offers.extend(mention.levels.then(|| self.levelling()).transpose()?);
            if let Some(thing) = &mention.leaves {
                offers.push(self.leaving(mention, thing, &targets, &fits)?);
            }
        }
        if offers.is_empty() {
            let Some(amount) = self.mentions.iter().find_map(|one| one.amount.as_ref()) else {
                refuse!(Input, "That says where to move, but not what to do there.");
            };
            offers.push(sensible(targets.iter().map(|at| amount.taken_from(scene, at)))?.concat());
        }
        let key = |change: &Change| {
            let left = |(site, atoms): (usize, Vec<Atom>)| match scene.sites[site].size {
                Some(_) => (site, unordered(&atoms)),
                None => (site, atoms),
            };
            scene.altered(change).into_iter().map(left).collect_vec()
        };
        let mut found = offers.remove(0);
        found.retain(fits);
        for others in offers {
            let keys = others.iter().map(key).counts();
            found.retain(|change| keys.contains_key(&key(change)));
        }
        if found.iter().any(Change::is_legal) {
            found.retain(Change::is_legal);
        }
        // Like moves in equal components are one move.
        let twin = |change: &Change| match &change.attempt {
            Attempt::Legal(step) => {
                Some((scene.from.parts[step.part].clone(), step.result.clone()))
            }
            Attempt::Illegal { .. } => None,
        };
        Ok(found.into_iter().unique_by(twin).collect())
    }

    /// What is left may be said of the site, of the components named, or of the whole position.
    fn leaving(
        &self,
        mention: &Mention,
        thing: &Thing,
        targets: &[&[usize]],
        fits: &dyn Fn(&Change) -> bool,
    ) -> Result<Vec<Change>> {
        let scene = self.scene;
        let single = match thing {
            Thing::Run(run) => run.atoms.iter().exactly_one().ok(),
            Thing::Written(_) => None,
        };
        let windows = self.places().flat_map(|place| place.windows.clone()).collect_vec();
        let is_worded = self.mentions.iter().any(|one| one.amount.is_some() || one.splits);
        let is_name = single.is_some_and(|atom| atom.number().is_none());
        let of_site =
            self.is_located() || is_worded || is_name || (single.is_some() && !mention.is_bare);
        let at_site = |sites: &&[usize]| match (thing, &scene.sites[sites[0]]) {
            (Thing::Run(run), site) if single.is_some() && site.size.is_some() => {
                scene.setting(&sites.iter().map(|&site| (site, run.atoms.clone())).collect_vec())
            }
            (_, site) => scene.reaching(site.part..site.part + 1, thing),
        };
        let mut ways = windows.iter().map(|at| scene.reaching(at.clone(), thing)).collect_vec();
        let is_remark = mention.is_result || mention.is_bare;
        // After `13 -> 12`, the remark `(0, 12)` is about both heaps, and not about 12 and nothing.
        let has_gap =
            matches!(thing, Thing::Run(run) if single.is_none() && run.atoms.contains(&Atom::ZERO));
        if of_site && windows.is_empty() && !(is_remark && has_gap) {
            ways.extend(targets.iter().map(at_site));
        }
        let is_settled = (self.is_located() || mention.splits)
            && !is_remark
            && ways.iter().flatten().flatten().any(|change| change.is_legal() && fits(change));
        let may_be_whole =
            single.is_none() || !(self.is_located() || is_name) || self.mentions.len() > 1;
        if ways.is_empty() || (!is_settled && may_be_whole) {
            ways.push(scene.reaching(scene.whole(), thing));
        }
        Ok(sensible(ways)?.concat())
    }

    fn levelling(&self) -> Result<Vec<Change>> {
        let sizes = self.scene.sites.iter().map(|site| site.size.clone()).enumerate();
        let heaps = sizes.filter(|(_, size)| *size != Some(Ordinal::ZERO));
        match heaps.in_order_by(|a, b| a.1.cmp(&b.1)).collect_tuple() {
            Some(((_, Some(smaller)), (larger, _))) => {
                self.scene.setting(&[(larger, vec![Atom::Number(smaller)])])
            }
            _ => refuse!(Input, "I cannot tell which heaps are to be made equal."),
        }
    }
}

impl Amount {
    pub fn of(number: BigUint) -> Self {
        Self { number: Some(number), ..Self::default() }
    }

    /// Whether taking this amount from a site leaves these heaps.
    fn explains(&self, scene: &Scene, site: usize, left: &[Atom]) -> bool {
        let before = scene.sites[site].size.as_ref();
        let left = left.iter().map(|atom| atom.number()?.finite()).sum::<Option<BigUint>>();
        let adds_up = |number: &BigUint| match before.and_then(Ordinal::finite).zip(left.clone()) {
            Some((before, left)) if self.is_added => before + number == left,
            Some((before, left)) => left + number == before,
            None => false,
        };
        before.is_some()
            && (!self.is_all || left == Some(BigUint::ZERO))
            && self.number.as_ref().is_none_or(adds_up)
    }

    /// The change that takes this amount from each of these sites, and splits none.
    pub fn taken_from(&self, scene: &Scene, sites: &[usize]) -> Result<Vec<Change>> {
        let mut edits = Vec::new();
        for &site in sites {
            let size = scene.sites[site].size.as_ref();
            let left = match (size.map(Ordinal::finite), &self.number) {
                (None, _) => refuse!(Input, "There is no heap there to take from."),
                (_, None) => BigUint::ZERO,
                (Some(None), _) => {
                    refuse!(Input, "Give an infinite heap's old and new size, as in ω -> 1000.")
                }
                (Some(Some(size)), Some(number)) if self.is_added => size + number,
                (Some(Some(size)), Some(number)) if *number <= size => size - number,
                (Some(Some(size)), Some(number)) => {
                    let stones = counted(number, "stone");
                    let reason = format!("A heap of {size} does not have {stones} to take.");
                    let breach = number.try_into().map_or(Breach::Other, Breach::TakesTooMany);
                    return Ok(vec![Change::impossible(reason, breach)]);
                }
            };
            edits.push((site, vec![Atom::Number(left.into())]));
        }
        scene.setting(&edits)
    }
}
