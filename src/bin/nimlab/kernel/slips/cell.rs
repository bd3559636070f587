//! A cell as tokens, however badly it is formed.

use std::ops::Range;

use itertools::Itertools;
use rustc_lexer::{LiteralKind, TokenKind};

use super::{Edit, Fault};

pub const OPENERS: [&str; 3] = ["(", "[", "{"];
pub const CLOSERS: [&str; 3] = [")", "]", "}"];

/// The codes of the faults that are found here, before the compiler is asked.
pub const STRANGE_SIGN: &str = "strange sign";
pub const OPEN_TEXT: &str = "open text";
pub const UNPAIRED: &str = "unpaired";

pub struct Token {
    pub kind: TokenKind,
    pub place: Range<usize>,
    /// The index of the bracket that goes with this one.
    pub partner: Option<usize>,
}

/// Punctuation comes one character to a token, and blanks and comments are left out.
pub struct Cell<'a> {
    pub code: &'a str,
    pub tokens: Vec<Token>,
}

/// `name(…)`, by the indices of its tokens.
#[derive(Clone, Copy)]
pub struct Call {
    pub name: usize,
    pub open: usize,
    pub close: usize,
}

impl<'a> Cell<'a> {
    pub fn new(code: &'a str) -> Self {
        let (mut tokens, mut open, mut end) = (Vec::<Token>::new(), Vec::<usize>::new(), 0);
        for rustc_lexer::Token { kind, len } in rustc_lexer::tokenize(code) {
            end += len;
            let mut token = Token { kind, place: end - len..end, partner: None };
            let word = &code[token.place.clone()];
            if OPENERS.contains(&word) {
                open.push(tokens.len());
            } else if let Some(shape) = CLOSERS.iter().position(|closer| *closer == word)
                && let Some(depth) = open
                    .iter()
                    .rposition(|&index| &code[tokens[index].place.clone()] == OPENERS[shape])
            {
                token.partner = open.drain(depth..).next();
                tokens[token.partner.expect("it was found")].partner = Some(tokens.len());
            }
            if !matches!(
                kind,
                TokenKind::Whitespace | TokenKind::LineComment | TokenKind::BlockComment { .. }
            ) {
                tokens.push(token);
            }
        }
        Self { code, tokens }
    }

    /// The token's text, or nothing past the end.
    pub fn word(&self, index: usize) -> &'a str {
        self.tokens.get(index).map_or("", |token| &self.code[token.place.clone()])
    }

    pub fn word_before(&self, index: usize) -> &'a str {
        index.checked_sub(1).map_or("", |index| self.word(index))
    }

    pub fn is_name(&self, index: usize) -> bool {
        self.tokens.get(index).is_some_and(|token| token.kind == TokenKind::Ident)
    }

    pub fn is_number(&self, index: usize) -> bool {
        self.word(index).starts_with(|c: char| c.is_ascii_digit())
    }

    /// Where a run of tokens lies, which must not be empty.
    pub fn place(&self, tokens: Range<usize>) -> Range<usize> {
        self.tokens[tokens.start].place.start..self.tokens[tokens.end - 1].place.end
    }

    pub fn text(&self, tokens: Range<usize>) -> &'a str {
        &self.code[self.place(tokens)]
    }

    /// The tokens that a place touches, or else the nearest one.
    pub fn tokens_at(&self, place: &Range<usize>) -> Range<usize> {
        let last = self.tokens.len() - 1;
        let start = self.tokens.partition_point(|token| token.place.end <= place.start).min(last);
        start..self.tokens.partition_point(|token| token.place.start < place.end).max(start + 1)
    }

    pub fn line_of(&self, offset: usize) -> usize {
        self.code[..offset].matches('\n').count()
    }

    /// The opening brackets around a token, the innermost first.
    pub fn openers_around(&self, index: usize) -> impl Iterator<Item = usize> {
        (0..index)
            .rev()
            .filter(move |&open| self.tokens[open].partner.is_some_and(|close| close >= index))
    }

    /// The call that this token names.
    pub fn call_by(&self, name: usize) -> Option<Call> {
        let open = Some(name + 1).filter(|&open| self.is_name(name) && self.word(open) == "(")?;
        Some(Call { name, open, close: self.tokens[open].partner? })
    }

    /// That call, and then the calls that have the token among their arguments.
    pub fn calls_at(&self, index: usize) -> impl Iterator<Item = Call> {
        let names = self.openers_around(index).filter_map(|open| open.checked_sub(1));
        [index].into_iter().chain(names).filter_map(|name| self.call_by(name))
    }

    /// The pieces between separators that stand in no brackets of their own.
    pub fn split(&self, tokens: Range<usize>, separator: &str) -> Vec<Range<usize>> {
        let (mut pieces, mut start, mut index) = (Vec::new(), tokens.start, tokens.start);
        while index < tokens.end {
            if self.word(index) == separator {
                pieces.push(start..index);
                start = index + 1;
            }
            index = self.tokens[index].partner.unwrap_or(index).max(index) + 1;
        }
        pieces.push(start..tokens.end);
        pieces.into_iter().filter(|piece| !piece.is_empty()).collect()
    }

    pub fn statements(&self) -> Vec<Range<usize>> {
        self.split(0..self.tokens.len(), ";")
    }

    pub fn replace(&self, tokens: Range<usize>, text: impl Into<String>) -> Edit {
        Edit(self.place(tokens), text.into())
    }

    pub fn before(&self, index: usize, text: &str) -> Edit {
        let at = self.tokens[index].place.start;
        Edit(at..at, text.into())
    }

    pub fn after(&self, index: usize, text: &str) -> Edit {
        let at = self.tokens[index].place.end;
        Edit(at..at, text.into())
    }

    pub fn wrap(&self, tokens: Range<usize>, opening: &str, closing: &str) -> Vec<Edit> {
        vec![self.before(tokens.start, opening), self.after(tokens.end - 1, closing)]
    }

    /// The first fault that would make the compiler misread all that follows it.
    pub fn lexical_fault(&self) -> Option<Fault> {
        let find = |code: &str, message: &str, is_faulty: &dyn Fn(usize) -> bool| {
            let token = &self.tokens[(0..self.tokens.len()).find(|&index| is_faulty(index))?];
            let place = token.place.clone();
            Some(Fault { code: code.into(), message: message.into(), place, ..Fault::default() })
        };
        let is_open_text = |index: usize| {
            use LiteralKind::{Char, RawStr, Str};
            matches!(
                self.tokens[index].kind,
                TokenKind::Literal {
                    kind: Str { terminated: false }
                        | Char { terminated: false }
                        | RawStr { terminated: false, .. },
                    ..
                }
            )
        };
        let is_unpaired = |index: usize| {
            self.tokens[index].partner.is_none()
                && OPENERS.iter().chain(&CLOSERS).contains(&self.word(index))
        };
        find(STRANGE_SIGN, "this sign is not part of Rust", &|index| {
            self.tokens[index].kind == TokenKind::Unknown
        })
        .or_else(|| find(OPEN_TEXT, "this quotation mark has no partner", &is_open_text))
        .or_else(|| find(UNPAIRED, "this bracket has no partner", &is_unpaired))
    }
}
