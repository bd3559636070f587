//! Names, and what stands in the brackets after them.

use itertools::Itertools;

use super::{Kind, Token, Tokens, is_omega, list, size};
use crate::error::Result;

/// No name has more words and hyphens. A sentence is searched for one from each of its words.
const LONGEST_NAME: usize = 16;

/// Takes the words that follow, as one token.
pub(crate) fn phrase(tokens: &mut Tokens) -> Token {
    let (first, mut rest) = (tokens.advance(), Vec::new());
    let continues = |token: &Token| token.kind == Kind::Word && !is_omega(token);
    while rest.len() < LONGEST_NAME
        && (continues(tokens.peek()) || (tokens.peek().text == "-" && continues(tokens.ahead(1))))
    {
        rest.push(tokens.advance());
    }
    first.through(&rest)
}

pub(crate) fn same_name(typed: &str, known: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        name.chars().flat_map(char::to_lowercase).filter(|c| c.is_alphanumeric())
    }
    letters(typed).eq(letters(known))
}

/// What stands between brackets. They may be doubled, as in Rust's `nim([3, 5, 8])`.
pub(crate) fn bracketed<T>(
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
pub(crate) fn items<T>(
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

/// Exactly two numbers.
pub(crate) fn pair(name: &Token, tokens: &mut Tokens) -> Result<(u64, u64)> {
    let numbers = items(name, tokens, size)?.into_iter().collect_tuple();
    numbers
        .ok_or_else(|| name.fault(format!("needs exactly two numbers, as in {}[3, 5]", name.text)))
}

/// The text up to the closing bracket, with its blanks.
pub(crate) fn verbatim(tokens: &mut Tokens) -> String {
    let mut text = String::new();
    while !tokens.at_closer() {
        let token = tokens.advance();
        text += &(token.gap + &token.text);
    }
    text
}
