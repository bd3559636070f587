//! Cuts an answer into clauses of the grammar, in every way that accounts for all of its terms.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::LazyLock;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::pattern::{CLAUSE_COST, GRAMMAR, Mark, Match, Matcher, Pattern};
use super::runs::Run;
use super::terms::{self, Term, check_brackets, is_slip_for};
use super::{MOST_READINGS, arithmetic};
use crate::error::{Result, refuse};
use crate::game::Position;
use crate::notation::OwnGames;
use crate::notation::grammar::leading_position;
use crate::syntax::{Kind, Tokens};
use crate::words::shortened;

const MOST_CLAUSES: usize = 150;
/// Enough for a list of 40 moves in whole sentences.
const MOST_STEPS: usize = 2_000_000;

static ENGLISH: LazyLock<FxHashSet<&str>> =
    LazyLock::new(|| GRAMMAR.values().flat_map(Pattern::words).collect());

/// The words that a position's rules add to the grammar.
#[derive(Default)]
pub(super) struct Vocabulary {
    pub names: Vec<String>,
    pub games: Vec<String>,
    pub own: OwnGames,
    pub nouns: Vec<&'static str>,
    pub phrases: Vec<&'static str>,
    /// Words for the moves, as [`gist`] gives them, and whether they shut out other readings.
    pub described: FxHashMap<Vec<String>, bool>,
    /// Whether the phrases shut out other readings of the same words.
    pub phrases_prevail: bool,
}

/// What stands between a clause and the one before.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Join {
    Nothing,
    Bracket,
    Comma,
    Stop,
    Or,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Clause {
    pub marks: Vec<Mark>,
    pub join: Join,
}

impl Clause {
    pub fn all(&self, tag: &'static str) -> impl Iterator<Item = &Mark> {
        self.marks.iter().filter(move |mark| mark.tag == tag)
    }

    pub fn find(&self, tag: &'static str) -> Option<&Mark> {
        self.all(tag).next()
    }

    pub fn has(&self, tag: &'static str) -> bool {
        self.find(tag).is_some()
    }
}

/// The clauses so far, and what has come since the last.
type Partial = (Vec<Clause>, Join);

pub(super) struct Sentence<'a> {
    pub terms: Vec<Term>,
    pub vocabulary: &'a Vocabulary,
    tokens: RefCell<Tokens>,
    phrases: Pattern,
    /// The first word that is in no vocabulary.
    stranger: Option<usize>,
}

/// Terms as they are compared with nimlab's own words.
pub(super) fn gist(terms: &[Term]) -> Vec<String> {
    terms.iter().filter(|term| term.word() != "the").map(|term| term.word().into()).collect()
}

impl<'a> Sentence<'a> {
    pub fn read(text: &str, vocabulary: &'a Vocabulary) -> Result<Self> {
        let (mut terms, tokens) = terms::read(text, &vocabulary.names)?;
        check_brackets(&terms)?;
        let marked = |(index, phrase): (usize, &&'static str)| {
            Pattern::Marked("phrase", index, Box::new(Pattern::read(phrase)))
        };
        let phrases = Pattern::Choice(vocabulary.phrases.iter().enumerate().map(marked).collect());
        let mut own: Vec<&str> = phrases.words();
        own.extend(vocabulary.games.iter().map(String::as_str).chain(vocabulary.nouns.clone()));
        let mut stranger = None;
        for (index, term) in terms.iter_mut().enumerate() {
            let word = term.word().to_string();
            if term.number.is_some()
                || term.binary.is_some()
                || term.nth.is_some()
                || ENGLISH.contains(&*word)
                || own.contains(&&*word)
                || vocabulary.name(term).is_some()
            {
                continue;
            }
            let ordinals = ["first", "second", "third", "fourth", "fifth"];
            let known = ENGLISH.iter().chain(&own).chain(&ordinals);
            term.words.extend(known.filter(|known| is_slip_for(&word, known)).map(|&w| w.into()));
            term.nth = ordinals.iter().position(|ordinal| term.is(ordinal));
            let is_strange = term.words.len() == 1
                && tokens.all.get(term.token + 1).is_none_or(|next| next.nesting() <= 0);
            stranger = stranger.or(is_strange.then_some(index));
        }
        Ok(Self { terms, vocabulary, tokens: RefCell::new(tokens), phrases, stranger })
    }

    /// The words in this span, to quote them.
    pub fn quote(&self, span: Range<usize>) -> String {
        let typed =
            self.terms[span].iter().flat_map(|t| [if t.spaced { " " } else { "" }, &t.text]);
        shortened(typed.collect::<String>().split_whitespace().join(" "), 60)
    }

    /// The position that is written in the notation from this term on, and where it ends. Bare
    /// numbers and stars are left to [`Run`], since they may as well be a list.
    pub fn written(&self, at: usize) -> Option<(Position, usize)> {
        let (tokens, start) = (&mut *self.tokens.borrow_mut(), self.terms[at].token);
        let first = &tokens.all[start];
        if !matches!(first.kind, Kind::Word | Kind::Star | Kind::Open('}') | Kind::Unknown)
            || self.terms[at].is(";")
        {
            return None;
        }
        tokens.next = start;
        let position = leading_position(tokens, &self.vocabulary.own).ok()?;
        let end = self.terms.partition_point(|term| term.token < tokens.next);
        self.terms[at..end]
            .iter()
            .any(|term| term.number.is_none() && !term.is("+ xor"))
            .then_some((position, end))
    }

    fn ends(&self, name: &str, at: usize) -> Vec<usize> {
        let (term, vocabulary) = (&self.terms[at], self.vocabulary);
        let fits = match name {
            "run" => return Run::ends(self, at),
            "bracketed" if term.is("OPEN") => return Run::ends(self, at),
            "bracketed" => false,
            "expression" => return arithmetic::ends(&self.terms, at),
            "written" => return Vec::from_iter(self.written(at).map(|(_, end)| end)),
            "described" => {
                let longest = vocabulary.described.keys().map(Vec::len).max().unwrap_or(0);
                let ends = at + 1..=self.terms.len().min(at + 2 * longest);
                return ends
                    .filter(|&end| vocabulary.described.contains_key(&gist(&self.terms[at..end])))
                    .collect();
            }
            "number" => term.number.is_some(),
            "nth" => term.nth.is_some(),
            "game" => vocabulary.games.iter().any(|game| term.is(game)),
            "noun" => vocabulary.nouns.iter().any(|noun| term.is(noun)),
            _ => unreachable!("the grammar has no rule {name}"),
        };
        Vec::from_iter(fits.then_some(at + 1))
    }

    /// Every cheapest way to read the whole answer as clauses of this rule.
    pub fn clauses(&self, rule: &'static str) -> Result<Vec<Vec<Clause>>> {
        let [fillers, pieces, links] =
            ["filler", "piece", "link"].map(|rule| GRAMMAR[rule].words());
        let is_number = |at: usize| self.terms.get(at).is_some_and(|term| term.number.is_some());
        let skip = |(at, term): (usize, &Term)| {
            let may_be_name = term.is("a") || self.vocabulary.name(term).is_some();
            (term.is_among(&fillers) || (term.is_among(&pieces) && !is_number(at + 1)))
                .then_some(u32::from(may_be_name))
        };
        let matcher = Matcher {
            terms: &self.terms,
            phrases: &self.phrases,
            ends: &|name, at| self.ends(name, at),
            skips: self.terms.iter().enumerate().map(skip).collect(),
            steps: Cell::new(0),
            known: RefCell::default(),
        };
        let mut open = BTreeMap::from([(0, (0, vec![(Vec::new(), Join::Stop)]))]);
        let mut furthest = 0;
        while let Some((at, (cost, partials))) = open.pop_first() {
            if open.get(&self.terms.len()).is_some_and(|&(whole, _)| whole < cost) {
                continue;
            }
            let partials: Vec<Partial> = partials.into_iter().unique().collect();
            if partials[0].0.len() > MOST_CLAUSES || matcher.steps.get() > MOST_STEPS {
                refuse!(Limit, "That is too long to follow: say it in fewer words.");
            }
            if partials.len() > MOST_READINGS {
                refuse!(Input, "That can be read in too many ways.");
            }
            let Some(term) = self.terms.get(at) else {
                return Ok(partials.into_iter().map(|(clauses, _)| clauses).unique().collect());
            };
            furthest = at;
            let mut offer = |end: usize, cost: u32, grow: &dyn Fn(Partial) -> Partial| {
                let best = open.entry(end).or_insert((cost, Vec::new()));
                if cost < best.0 {
                    *best = (cost, Vec::new());
                }
                if cost == best.0 {
                    best.1.extend(partials.iter().cloned().map(grow));
                }
            };
            let is_empty_set =
                term.is("OPEN") && self.terms.get(at + 1).is_some_and(|next| next.is("CLOSE"));
            if term.is_among(&links) && !is_empty_set {
                // Between numbers, an arrow is far more likely a move than a "so".
                let is_move = term.is("ARROW") && at > 0 && is_number(at - 1) && is_number(at + 1);
                offer(at + 1, cost + u32::from(is_move) * 2 * CLAUSE_COST, &|(clauses, join)| {
                    (clauses, join.max(join_of(term)))
                });
            } else if let Some(skip) = matcher.skips[at] {
                offer(at + 1, cost + skip * 2 * CLAUSE_COST, &|partial| partial);
            }
            let abrupt = u32::from(partials[0].1 == Join::Nothing);
            let all = matcher.rule(rule, at);
            // Where these are nimlab's own words for a move, they mean nothing else.
            let is_own = |found: &Match| {
                found.marks.iter().any(|mark| match mark.tag {
                    "described" => self.vocabulary.described[&gist(&self.terms[mark.span.clone()])],
                    "phrase" => self.vocabulary.phrases_prevail,
                    _ => false,
                })
            };
            let yields = |found: &Match| {
                !is_own(found) && all.iter().any(|other| other.end == found.end && is_own(other))
            };
            for found in all.iter().filter(|found| found.end > at && !yields(found)) {
                offer(found.end, cost + CLAUSE_COST + abrupt + found.cost, &|(mut all, join)| {
                    if found.marks.is_empty() {
                        return (all, join.max(Join::Comma));
                    }
                    all.push(Clause { marks: found.marks.clone(), join });
                    (all, Join::Nothing)
                });
            }
        }
        match self.stranger.filter(|&stranger| stranger >= furthest) {
            Some(at) => {
                refuse!(Input, "I do not know what “{}” means here.", self.quote(at..at + 1))
            }
            None => refuse!(Input, "I cannot follow “{}”.", self.quote(furthest..self.terms.len())),
        }
    }
}

fn join_of(link: &Term) -> Join {
    match link.word() {
        "or" | "alternatively" => Join::Or,
        ";" => Join::Stop,
        "OPEN" | "CLOSE" | ":" | "->" | "-" | "so" | "ie" => Join::Bracket,
        _ => Join::Comma,
    }
}

impl Vocabulary {
    /// The named thing that this term is. Case counts only where it tells two names apart.
    pub fn name(&self, term: &Term) -> Option<&String> {
        let alike = self.names.iter().filter(|name| name.eq_ignore_ascii_case(&term.text));
        self.names.iter().find(|name| **name == term.text).or(alike.exactly_one().ok())
    }
}
