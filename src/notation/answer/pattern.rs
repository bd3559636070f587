//! The patterns of `english.grammar`, and every way in which they match some terms.

use std::cell::{Cell, RefCell};
use std::ops::Range;
use std::sync::LazyLock;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::terms::Term;

/// What one more clause costs. Of two readings of the same words, the cheaper is meant.
pub(super) const CLAUSE_COST: u32 = 4;
const MOST_REPEATS: usize = 40;
const MOST_FILLERS: usize = 5;
const MOST_MATCHES: usize = 2000;

pub(super) static GRAMMAR: LazyLock<FxHashMap<&str, Pattern>> = LazyLock::new(|| {
    let lines = include_str!("english.grammar").lines().filter(|line| !line.starts_with("//"));
    let items = lines.flat_map(str::split_whitespace).collect_vec();
    let starts = items.iter().positions(|&item| item == "::=").map(|sign| sign - 1);
    let rules = starts.chain([items.len()]).tuple_windows();
    rules
        .map(|(start, end)| (items[start], choice(&mut items[start + 2..end].iter().copied())))
        .collect()
});

pub(super) enum Pattern {
    Words(Vec<&'static str>),
    /// A rule of the grammar, or else something that the sentence finds by itself.
    Rule(&'static str),
    Sequence(Vec<Pattern>),
    Choice(Vec<Pattern>),
    Repeat(Box<Pattern>, usize),
    Marked(&'static str, usize, Box<Pattern>),
    Cost(u32),
}

impl Pattern {
    pub fn read(text: &'static str) -> Self {
        choice(&mut text.split_whitespace())
    }

    /// The words that stand in the pattern itself.
    pub fn words(&self) -> Vec<&'static str> {
        match self {
            Self::Words(words) => words.clone(),
            Self::Sequence(all) | Self::Choice(all) => all.iter().flat_map(Self::words).collect(),
            Self::Repeat(inner, _) | Self::Marked(.., inner) => inner.words(),
            Self::Rule(_) | Self::Cost(_) => Vec::new(),
        }
    }
}

/// Reads up to the closing bracket.
fn choice(items: &mut dyn Iterator<Item = &'static str>) -> Pattern {
    let (mut choices, mut sequence, mut tag) = (Vec::new(), Vec::new(), None);
    while let Some(item) = items.next().filter(|item| !matches!(*item, ")" | "]" | "}")) {
        let pattern = match item {
            "|" => {
                choices.push(Pattern::Sequence(std::mem::take(&mut sequence)));
                continue;
            }
            _ if item.starts_with('@') => {
                tag = Some(&item[1..]);
                continue;
            }
            "(" => choice(items),
            "[" => Pattern::Repeat(Box::new(choice(items)), 1),
            "{" => Pattern::Repeat(Box::new(choice(items)), MOST_REPEATS),
            "!" => Pattern::Cost(1),
            "!!" => Pattern::Cost(CLAUSE_COST),
            "#" => Pattern::Rule("number"),
            _ if item.starts_with('<') => Pattern::Rule(item.trim_matches(['<', '>'])),
            _ => Pattern::Words(item.split('/').collect()),
        };
        sequence.push(match tag.take() {
            Some(tag) => Pattern::Marked(tag, 0, Box::new(pattern)),
            None => pattern,
        });
    }
    choices.push(Pattern::Sequence(sequence));
    Pattern::Choice(choices)
}

/// Terms that a pattern has given a meaning to.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Mark {
    pub tag: &'static str,
    /// Which of the rules' own phrases it is.
    pub index: usize,
    pub span: Range<usize>,
}

#[derive(Clone, Default, PartialEq, Eq)]
pub(super) struct Match {
    /// Its first term that is no filler.
    start: Option<usize>,
    pub end: usize,
    pub cost: u32,
    pub marks: Vec<Mark>,
}

impl Match {
    fn empty(at: usize) -> Self {
        Self { end: at, ..Self::default() }
    }

    fn then(&self, next: Self) -> Self {
        Self {
            start: self.start.or(next.start),
            end: next.end,
            cost: self.cost + next.cost,
            marks: [self.marks.clone(), next.marks].concat(),
        }
    }
}

pub(super) struct Matcher<'a> {
    pub terms: &'a [Term],
    /// What `<phrase>` stands for.
    pub phrases: &'a Pattern,
    /// Where a thing that the grammar does not define can end, if it starts at this term.
    pub ends: &'a dyn Fn(&str, usize) -> Vec<usize>,
    /// What it costs to pass over each term, for the fillers.
    pub skips: Vec<Option<u32>>,
    /// How many patterns have been tried.
    pub steps: Cell<usize>,
    pub known: RefCell<FxHashMap<(&'static str, usize), Vec<Match>>>,
}

impl Matcher<'_> {
    pub fn rule(&self, name: &'static str, at: usize) -> Vec<Match> {
        if let Some(known) = self.known.borrow().get(&(name, at)) {
            return known.clone();
        }
        let found = match GRAMMAR.get(name) {
            Some(pattern) => self.matches(pattern, at),
            None if name == "fresh" => {
                let follows = |last: usize| self.terms[last].is_among(&GRAMMAR["link"].words());
                Vec::from_iter(at.checked_sub(1).is_none_or(follows).then(|| Match::empty(at)))
            }
            None if name == "pause" => {
                let is_next = self.terms.get(at).is_none() || !self.rule("link", at).is_empty();
                Vec::from_iter(is_next.then(|| Match::empty(at)))
            }
            None if name == "phrase" => self.matches(self.phrases, at),
            None => self.after_fillers(at, &|start| (self.ends)(name, start)),
        };
        self.known.borrow_mut().insert((name, at), found.clone());
        found
    }

    fn after_fillers(&self, at: usize, ends: &dyn Fn(usize) -> Vec<usize>) -> Vec<Match> {
        let (mut found, mut cost) = (Vec::new(), 0);
        for start in at..self.terms.len().min(at + MOST_FILLERS + 1) {
            for end in ends(start) {
                found.push(Match { start: Some(start), end, cost, marks: Vec::new() });
            }
            let Some(skip) = self.skips[start] else { break };
            cost += skip;
        }
        found
    }

    fn matches(&self, pattern: &Pattern, at: usize) -> Vec<Match> {
        self.steps.set(self.steps.get() + 1);
        match pattern {
            Pattern::Words(words) => self.after_fillers(at, &|start| {
                if self.terms[start].is_among(words) { vec![start + 1] } else { Vec::new() }
            }),
            Pattern::Rule(name) => self.rule(name, at),
            Pattern::Cost(cost) => vec![Match { cost: *cost, ..Match::empty(at) }],
            Pattern::Sequence(all) => {
                let mut found = self.matches(all.first().unwrap_or(&Pattern::Cost(0)), at);
                for next in all.iter().skip(1) {
                    if found.is_empty() {
                        break;
                    }
                    found = self.extend(&found, next);
                }
                found
            }
            Pattern::Choice(all) => {
                let mut found = Vec::new();
                for one in all {
                    found.append(&mut self.matches(one, at));
                }
                cheapest(found)
            }
            Pattern::Repeat(inner, most) => {
                let longer = |so_far: &Vec<Match>| {
                    Some(self.extend(so_far, inner)).filter(|longer| !longer.is_empty())
                };
                let rounds = std::iter::successors(Some(vec![Match::empty(at)]), longer);
                cheapest(rounds.take(most + 1).flatten().collect())
            }
            Pattern::Marked(tag, index, inner) => {
                let mut found = self.matches(inner, at);
                for one in &mut found {
                    // Which words a phrase shares with the grammar makes no other reading of it.
                    let span =
                        if *tag == "phrase" { 0..0 } else { one.start.unwrap_or(at)..one.end };
                    one.marks.insert(0, Mark { tag, index: *index, span });
                }
                found
            }
        }
    }

    fn extend(&self, so_far: &[Match], next: &Pattern) -> Vec<Match> {
        let longer = so_far.iter().flat_map(|first| {
            self.matches(next, first.end).into_iter().map(|second| first.then(second))
        });
        cheapest(longer.collect())
    }
}

/// The cheapest matches for each end. Words that match in too many ways do not match.
fn cheapest(mut found: Vec<Match>) -> Vec<Match> {
    match found.len() {
        0 | 1 => found,
        MOST_MATCHES.. => Vec::new(),
        _ => {
            found.sort_by_key(|one| (one.end, one.cost));
            let mut kept = Vec::<Match>::new();
            for one in found {
                let mut rivals = kept.iter().rev().take_while(|rival| rival.end == one.end);
                if !rivals.any(|rival| rival.cost < one.cost || *rival == one) {
                    kept.push(one);
                }
            }
            kept
        }
    }
}
