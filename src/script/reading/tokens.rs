//! A cell's tokens, and what to say when they are not Rust.

use proc_macro2::{Delimiter, TokenStream, TokenTree};

use crate::script::fault::{Fault, Result, beyond, mistake};
use crate::words::grouped;

const LONGEST_CELL: usize = 200_000;
/// syn recurses without a limit. This bounds its depth, in about half a kilobyte of stack each.
const DEEPEST: usize = 320;
const COST_OF_BRACKETS: usize = 8;
const COST_OF_A_PREFIX: usize = 2;
/// Words that an expression, a pattern or a type can follow.
const PREFIXES: &str = "if else match while for loop let return break move async unsafe box yield \
    become static const fn impl dyn mut ref as in where try";

pub(super) fn of(cell: &str) -> Result<TokenStream> {
    if cell.len() > LONGEST_CELL {
        beyond!("it is longer than {} bytes", grouped(LONGEST_CELL));
    } else if cell.trim_start().starts_with(':') {
        beyond!("it is a command for the kernel");
    }
    match cell.parse::<TokenStream>() {
        Ok(tokens) => limit_nesting(tokens.clone(), 0).map(|()| tokens),
        Err(error) => {
            let at = error.span().byte_range().start;
            let sign = cell.get(at..).and_then(|rest| rest.chars().next()).unwrap_or(' ');
            let place = at..at + sign.len_utf8();
            match sign {
                '(' | '[' | '{' => mistake!(at place, "This `{sign}` is never closed."),
                ')' | ']' | '}' => {
                    mistake!(at place, "This `{sign}` closes nothing, or a bracket before it is not closed.")
                }
                '“' | '”' | '„' | '«' => {
                    mistake!(at place, "Text goes between straight quotation marks: type \" in place of {sign}.")
                }
                '‘' | '’' | '\'' => {
                    mistake!(at place, "Text goes between double quotation marks, as in \"nim[3]\".")
                }
                '"' | 'r' => {
                    mistake!(at place, "This text has no closing quotation mark, or has a `\\` that Rust cannot read.")
                }
                '−' | '–' => mistake!(at place, "Type - in place of {sign}."),
                '≠' | '≤' | '≥' => {
                    mistake!(at place, "In a cell, ≠, ≤ and ≥ are written `!=`, `<=` and `>=`.")
                }
                '⊕' => mistake!(at place, "In a cell, ⊕ is written `^`."),
                '×' | '⊗' | '∗' | '·' => {
                    mistake!(at place, "In a cell, {sign} is written `*`.")
                }
                _ => mistake!(at place, "Rust cannot read the sign {sign:?} here."),
            }
        }
    }
}

/// Counts all that could nest along each statement, starting from the depth of the brackets round it.
fn limit_nesting(tokens: TokenStream, outer: usize) -> Result<()> {
    let (mut depth, mut commas_may_nest, mut after_braces) = (outer, false, false);
    for token in tokens {
        match &token {
            TokenTree::Punct(sign) => match sign.as_char() {
                ';' => (depth, commas_may_nest) = (outer, false),
                ',' if commas_may_nest => {}
                ',' => depth = outer,
                sign => {
                    commas_may_nest |= "|<".contains(sign);
                    depth += if sign == '.' { 1 } else { COST_OF_A_PREFIX };
                }
            },
            TokenTree::Ident(word) => {
                if after_braces && !["else", "as", "in"].iter().any(|link| word == link) {
                    (depth, commas_may_nest) = (outer, false);
                }
                depth += COST_OF_BRACKETS / 2
                    * usize::from(PREFIXES.split(' ').any(|prefix| word == prefix));
            }
            TokenTree::Group(_) => depth += 1,
            TokenTree::Literal(_) => {}
        }
        if depth > DEEPEST {
            beyond!(at token.span().byte_range(), "it is nested too deeply");
        }
        after_braces = false;
        if let TokenTree::Group(group) = token {
            after_braces = group.delimiter() == Delimiter::Brace;
            limit_nesting(group.stream(), depth + COST_OF_BRACKETS)?;
        }
    }
    Ok(())
}

/// What to type in place of a word of English or of another language.
fn sign_for(word: &str) -> Option<&'static str> {
    Some(match &*word.to_lowercase() {
        "and" => "Write `&&` for “and”, and `==` for “equals”.",
        "or" => "Write `||` for “or”, and `==` for “equals”.",
        "is" | "equals" => "Write `==` for “equals”, and `n % 2 == 0` for “n is even”.",
        "mod" => "Write `%` for the remainder, as in `n % 5 == 0`.",
        "xor" => "Write `^` for that.",
        _ => return None,
    })
}

pub(super) fn unparsed(error: syn::Error) -> Box<Fault> {
    let words = error.to_string();
    let says = |part| words.contains(part);
    let fault = Fault::new(
        match () {
            _ if let Some(advice) = error.span().source_text().as_deref().and_then(sign_for) => {
                advice
            }
            _ if says("end of input") => "Something is missing at the end here.",
            _ if says("`,`") => "A comma is missing before this.",
            _ if says("curly braces") => "Braces are wanted here, as in `if n == 0 { … }`.",
            _ if says("comparison operators") => "Write `a < b && b < c` for `a < b < c`.",
            _ if says("`;`") => "A `;` is missing before this, or a sign such as `+` or `.`.",
            _ if says("expression") => "A number, a name or a call is wanted here.",
            _ => {
                "Rust cannot read the cell from here on: look for a missing comma, bracket or `;`."
            }
        }
        .into(),
    );
    let place = error.span().byte_range();
    if place.is_empty() { fault } else { fault.at(&place) }
}
