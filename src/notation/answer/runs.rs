//! Numbers or names in a row, which may be one position or a list of them.

use std::fmt;
use std::ops::Range;

use itertools::Itertools;

use super::sentence::Sentence;
use crate::game::Position;
use crate::nimber::Ordinal;

/// One of the numbers or names that spell a position.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Atom {
    Number(Ordinal),
    Name(String),
}

impl Atom {
    pub const ZERO: Self = Self::Number(Ordinal::ZERO);

    pub fn number(&self) -> Option<&Ordinal> {
        match self {
            Self::Number(number) => Some(number),
            Self::Name(_) => None,
        }
    }
}

impl fmt::Display for Atom {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Name(name) => name.fmt(f),
        }
    }
}

/// What stands before an atom, from what binds most to what parts most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Gap {
    Plus,
    TightComma,
    Blank,
    Comma,
    And,
    Stop,
    Or,
}

#[derive(Clone, Default)]
pub(super) struct Run {
    pub atoms: Vec<Atom>,
    /// The gap before each atom but the first.
    pub gaps: Vec<Gap>,
    pub starred: bool,
    /// Whether it stands in round or square brackets, as one position would.
    pub enclosed: bool,
    /// The term after each atom and its bracket.
    ends: Vec<usize>,
}

/// A position as it was typed.
#[derive(Clone)]
pub(super) enum Thing {
    Run(Run),
    Written(Position),
}

impl Thing {
    pub fn read(sentence: &Sentence, span: &Range<usize>) -> Self {
        if let Some((position, _)) =
            sentence.written(span.start).filter(|&(_, end)| end == span.end)
        {
            return Self::Written(position);
        }
        // The name of the game may stand before the run.
        let runs = span.clone().map(|start| Run::read(sentence, start..span.end));
        Self::Run({ runs }.find(|run| !run.atoms.is_empty()).unwrap_or_default())
    }
}

impl Run {
    pub fn of(atoms: Vec<Atom>) -> Self {
        Self { gaps: vec![Gap::Plus; atoms.len().saturating_sub(1)], atoms, ..Self::default() }
    }

    /// The longest run that starts the span. Only a plus joins brackets to anything else.
    fn read(sentence: &Sentence, span: Range<usize>) -> Self {
        let terms = &sentence.terms[..span.end];
        let atom = |at: usize| {
            let term = terms.get(at)?;
            let name = || sentence.vocabulary.name(term).cloned().map(Atom::Name);
            term.number.clone().map(Atom::Number).or_else(name)
        };
        let (mut run, mut at, mut gap) = (Self::default(), span.start, Gap::Plus);
        let mut opened: Option<usize> = None;
        loop {
            if opened.is_none() && gap == Gap::Plus && terms.get(at).is_some_and(|t| t.is("OPEN")) {
                run.enclosed = at == span.start && terms[at].text != "{";
                (opened, at) = (Some(run.atoms.len()), at + 1);
            }
            let Some(next) = atom(at) else { break };
            run.gaps.extend((!run.atoms.is_empty()).then_some(gap));
            run.atoms.push(next);
            run.starred |= terms[at].starred;
            at += 1;
            let closes = opened.is_some() && terms.get(at).is_some_and(|term| term.is("CLOSE"));
            if closes {
                (opened, at) = (None, at + 1);
            }
            run.ends.push(if opened.is_some() { 0 } else { at });
            let between = terms[at..].iter().take_while(|term| {
                term.is("+ xor , and ; or") && sentence.vocabulary.name(term).is_none()
            });
            let gaps = between.enumerate().map(|(index, term)| match term.word() {
                "+" | "xor" => Gap::Plus,
                "," if terms.get(at + index + 1).is_some_and(|next| !next.spaced) => {
                    Gap::TightComma
                }
                "," => Gap::Comma,
                "and" => Gap::And,
                "or" if term.text != "/" => Gap::Or,
                _ => Gap::Stop,
            });
            let gaps = gaps.collect_vec();
            (gap, at) = (gaps.iter().copied().max().unwrap_or(Gap::Blank), at + gaps.len());
            if closes && gap != Gap::Plus {
                break;
            }
        }
        let length = opened.unwrap_or(run.atoms.len());
        run.atoms.truncate(length);
        run.ends.truncate(length);
        run.gaps.truncate(length.saturating_sub(1));
        run
    }

    /// Where a run from this term can end. It goes on as far as it can, unless words follow that
    /// may need its last atoms, as in `3 to 2, 5 to 4`.
    pub fn ends(sentence: &Sentence, at: usize) -> Vec<usize> {
        let terms = &sentence.terms;
        let run = Self::read(sentence, at..terms.len());
        let Some(&end) = run.ends.last() else { return Vec::new() };
        let next = terms.get(end);
        if next.is_some_and(|next| next.is("CLOSE")) && at > 0 && terms[at - 1].is("OPEN") {
            return Vec::new();
        }
        let lends = next.is_some_and(|next| !next.is(", ; CLOSE"));
        let last_gaps = run.gaps.iter().enumerate().rev().unique_by(|(_, gap)| **gap);
        let earlier = last_gaps.filter(|(_, gap)| lends && **gap != Gap::Plus);
        earlier.map(|(index, _)| run.ends[index]).filter(|&end| end > 0).chain([end]).collect()
    }

    pub fn piece(&self, range: Range<usize>) -> Self {
        Self { starred: self.starred, ..Self::of(self.atoms[range].to_vec()) }
    }

    /// The ways to read the run as a list: by its punctuation, or in positions of `width` atoms.
    /// The first way cuts it least.
    pub fn lists(&self, width: usize) -> Vec<Vec<Self>> {
        let at = |cuts: &dyn Fn(usize, Gap) -> bool| {
            self.gaps.iter().enumerate().positions(|(index, &gap)| cuts(index, gap)).collect_vec()
        };
        let levels = [Gap::Or, Gap::Stop, Gap::And, Gap::Comma, Gap::Blank, Gap::TightComma];
        let by_level = levels.map(|level| at(&|_, gap| gap >= level));
        let but_for_and = at(&|_, gap| gap >= Gap::Comma && gap != Gap::And);
        let by_width = (width > 0 && self.atoms.len().is_multiple_of(width))
            .then(|| at(&|index, gap| gap >= Gap::Stop || (index + 1).is_multiple_of(width)))
            .filter(|cuts| cuts.iter().all(|&cut| self.gaps[cut] != Gap::Plus));
        let ways = by_level.into_iter().chain([but_for_and]).chain(by_width).unique();
        ways.map(|cuts| {
            let bounds = [0].into_iter().chain(cuts.iter().map(|cut| cut + 1));
            let bounds = bounds.chain([self.atoms.len()]).tuple_windows();
            bounds.map(|(start, end)| self.piece(start..end)).collect()
        })
        .collect()
    }
}
