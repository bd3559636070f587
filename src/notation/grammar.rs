//! The grammar of positions.
//!
//! ```text
//! position = ["misere"] sum
//! sum      = term {"+" term}
//! term     = numbers | "*" size | "{" [sum {"," sum}] "}" | "(" sum ")" | name [rules] states
//! ```

use itertools::Itertools;

use super::names::{Name, game_name, set_name};
use super::numbers::{check_no_arithmetic, is_omega, list, ordinal, small, star_size, whole};
use super::tokens::{Kind, Token, Tokens};
use crate::error::{Result, refuse};
use crate::game::{OptionSet, Position};
use crate::nimber::Ordinal;
use crate::rules::{self, HeapGame};

const MISERE: [&str; 3] = ["misere", "misère", "misére"];

pub(super) fn position(tokens: &mut Tokens) -> Result<Position> {
    let position = leading_position(tokens)?;
    finish(tokens).map(|()| position)
}

/// A position that other text may follow.
pub(super) fn leading_position(tokens: &mut Tokens) -> Result<Position> {
    let misere = tokens.peek().is_word(&MISERE);
    if misere {
        tokens.advance();
        tokens.eat(Kind::Colon);
    }
    if tokens.peek().kind == Kind::End {
        refuse!(Input, "No position was given: type one, such as nim[3, 5, 8].");
    }
    Ok(Position { misere, ..sum(tokens, Nesting::default())? })
}

pub(super) fn heap_rules(tokens: &mut Tokens) -> Result<HeapGame> {
    if tokens.peek().kind == Kind::End {
        refuse!(Input, "No rules were given: type some, such as subtraction(2, 3).");
    }
    let (name, token) = game_name(tokens)?;
    let rules = rules_of(name, &token, tokens)?;
    let rules = rules
        .ok_or_else(|| token.fault("is not a heap game such as kayles or subtraction(2, 3)"))?;
    finish(tokens).map(|()| rules)
}

fn finish(tokens: &Tokens) -> Result<()> {
    let token = tokens.peek();
    match token.kind {
        Kind::End => Ok(()),
        Kind::Close(_) => Err(token.fault("closes a bracket that was never opened")),
        Kind::Comma => Err(token.fault("is ambiguous: put + between games to add them, or { } around them for a set of options")),
        _ => Err(token.fault("is not expected here: put + between games")),
    }
}

#[derive(Clone, Copy, Default)]
struct Nesting {
    depth: usize,
    /// Directly inside braces, where a comma separates options and not heaps.
    in_set: bool,
}

impl Nesting {
    fn deeper(self, in_set: bool) -> Result<Self> {
        OptionSet::check_depth(self.depth + 1).map(|()| Self { depth: self.depth + 1, in_set })
    }
}

fn sum(tokens: &mut Tokens, nesting: Nesting) -> Result<Position> {
    let mut total = Position::default();
    // Bare numbers in a row, as in `29 ⊕ 21 ⊕ 11`, are one Nim position.
    let mut heaps = Vec::new();
    loop {
        if matches!(tokens.peek().kind, Kind::Number | Kind::Decimal | Kind::Minus) {
            heaps.extend(bare_heaps(tokens, nesting)?);
        } else {
            total = total
                .plus(&rules::nim_position(heaps.drain(..))?)?
                .plus(&term(tokens, nesting)?)?;
        }
        let next = tokens.peek().clone();
        if matches!(next.kind, Kind::Plus | Kind::NimPlus) || next.is_word(&["xor"]) {
            tokens.advance();
            if tokens.at_closer() || tokens.peek().kind == Kind::Comma {
                return Err(next.fault("must be followed by a game"));
            }
        } else if next.kind != Kind::Star
            || nesting.in_set
            || tokens.all[tokens.next - 1].kind != Kind::Number
        {
            return total.plus(&rules::nim_position(heaps)?);
        }
    }
}

fn bare_heaps(tokens: &mut Tokens, nesting: Nesting) -> Result<Vec<Ordinal>> {
    if nesting.in_set {
        return Err(tokens.peek().fault("is ambiguous inside braces: write {*1, *2} for a set of options, or nim[1, 2] for heaps"));
    }
    list(tokens, |tokens| {
        let size = whole(tokens)?;
        check_no_arithmetic(tokens)?;
        if tokens.peek().is_word(&["xor"]) && tokens.ahead(1).kind == Kind::Number {
            tokens.advance();
        }
        Ok(size.into())
    })
}

fn term(tokens: &mut Tokens, nesting: Nesting) -> Result<Position> {
    let token = tokens.peek().clone();
    match token.kind {
        Kind::Word if is_omega(&token) => Err(token.fault("needs brackets, as in nim[ω + 1, 3]")),
        Kind::Word if token.is_word(&MISERE) => {
            Err(token.fault("applies to the whole game, so it must come first"))
        }
        Kind::Word if token.text.starts_with(|c: char| c.is_ascii_digit()) => {
            Err(token.fault("is not a number written in digits"))
        }
        Kind::Word => named(tokens),
        Kind::Star => {
            tokens.advance();
            star_size(tokens).map(rules::star_position)
        }
        Kind::Open('}') => {
            tokens.advance();
            let (inside, mut options) = (nesting.deeper(true)?, Vec::new());
            while !tokens.at_closer() {
                options.push(sum(tokens, inside)?);
                if tokens.eat(Kind::Comma).is_none() {
                    break;
                }
            }
            tokens.close(&token)?;
            OptionSet::position(options)
        }
        Kind::Open(_) => {
            tokens.advance();
            let inside = if tokens.at_closer() {
                Position::default()
            } else {
                sum(tokens, nesting.deeper(false)?)?
            };
            tokens.close(&token).map(|()| inside)
        }
        Kind::Unknown if token.text == "∅" => {
            tokens.advance();
            OptionSet::position(Vec::new())
        }
        _ => Err(token.fault("is not the start of a game, such as nim[3, 5, 8], *3 or {*0, *1}")),
    }
}

fn named(tokens: &mut Tokens) -> Result<Position> {
    let (name, token) = game_name(tokens)?;
    if let Some(rules) = rules_of(name, &token, tokens)? {
        return rules.position(&mut states(&token, tokens, size)?.into_iter());
    }
    let pair = |tokens: &mut Tokens| {
        let numbers = states(&token, tokens, size)?.into_iter().collect_tuple::<(_, _)>();
        numbers.ok_or_else(|| {
            token.fault(format!("needs exactly two numbers, as in {}[3, 5]", token.text))
        })
    };
    match name {
        Name::Wythoff => pair(tokens).map(|(x, y)| rules::wythoff_position(x, y)),
        Name::King { diagonal } => pair(tokens).map(|(x, y)| rules::king_position(x, y, diagonal)),
        Name::Chomp => rules::chomp_position(&states(&token, tokens, size)?),
        Name::Star => star_size(tokens).map(rules::star_position),
        Name::Graph => {
            let paths =
                bracketed(&token, "graph(a>b, b>c)[a]", tokens, |tokens| list(tokens, path))?;
            let paths =
                paths.iter().map(|path| path.iter().map(String::as_str).collect()).collect_vec();
            let start = states(&token, tokens, vertex)?;
            rules::graph_position(&paths, &start.iter().map(String::as_str).collect_vec())
        }
        _ => {
            let bracketed = matches!(tokens.peek().kind, Kind::Open(_));
            let heap = |tokens: &mut Tokens| {
                if bracketed { ordinal(tokens) } else { size(tokens).map(Ordinal::Small) }
            };
            rules::nim_position(states(&token, tokens, heap)?)
        }
    }
}

fn size(tokens: &mut Tokens) -> Result<u64> {
    let size = small(tokens)?;
    check_no_arithmetic(tokens).map(|()| size)
}

/// The rules of a heap game, with their parameters read.
fn rules_of(name: Name, token: &Token, tokens: &mut Tokens) -> Result<Option<HeapGame>> {
    match name {
        Name::Heaps(rules) => Ok(rules()),
        Name::Subtraction => {
            bracketed(token, "subtraction(2, 3)[8]", tokens, |tokens| match tokens.peek().kind {
                Kind::Word => Ok(set_name(tokens)?.rules()),
                _ => rules::try_subtraction(list(tokens, size)?),
            })
        }
        Name::Octal => bracketed(token, "octal(0.77)[11]", tokens, |tokens| {
            let mut code = String::new();
            while !tokens.at_closer() {
                let part = tokens.advance();
                code += &(part.gap + &part.text);
            }
            rules::try_octal(&code)
        }),
        _ => return Ok(None),
    }
    .map(Some)
}

/// What stands between brackets. They may be doubled, as in Rust's `nim([3, 5, 8])`.
fn bracketed<T>(
    name: &Token,
    example: &str,
    tokens: &mut Tokens,
    inside: impl FnOnce(&mut Tokens) -> Result<T>,
) -> Result<T> {
    let outer = tokens
        .open()
        .ok_or_else(|| name.fault(format!("needs brackets after it, as in {example}")))?;
    let inner = tokens.open();
    let content = inside(tokens)?;
    inner.iter().chain([&outer]).try_for_each(|open| tokens.close(open))?;
    Ok(content)
}

/// The heaps or tokens of a named game. `nim 3 5 8` needs no brackets.
fn states<T>(
    name: &Token,
    tokens: &mut Tokens,
    item: impl Fn(&mut Tokens) -> Result<T>,
) -> Result<Vec<T>> {
    tokens.eat(Kind::Colon);
    match tokens.peek().kind {
        Kind::Open(_) => bracketed(name, "", tokens, |tokens| list(tokens, item)),
        Kind::Number | Kind::Decimal | Kind::Minus => list(tokens, item),
        _ => Err(name.fault("needs its position in square brackets after it, as in kayles[13], subtraction(2, 3)[8] or graph(a>b)[a]")),
    }
}

fn vertex(tokens: &mut Tokens) -> Result<String> {
    let token = tokens.advance();
    match token.kind {
        Kind::Word | Kind::Number | Kind::Quoted => Ok(token.text),
        _ => Err(token.fault(
            "is not the name of a vertex: write arrows as a>b, and put unusual names in \"quotes\"",
        )),
    }
}

fn path(tokens: &mut Tokens) -> Result<Vec<String>> {
    let mut vertices = vec![vertex(tokens)?];
    while tokens.eat(Kind::Arrow).is_some() {
        vertices.push(vertex(tokens)?);
    }
    Ok(vertices)
}
