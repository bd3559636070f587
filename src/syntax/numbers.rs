//! Numbers, ordinals and lists of them. This is where typos must not turn into other questions.

use itertools::Itertools;
use num_bigint::BigUint;

use super::tokens::{Kind, Token, Tokens};
use crate::error::{Result, refuse};
use crate::nimber::Ordinal;
use crate::words::grouped;

const MOST_DIGITS: usize = 100_000;
const HIGHEST_POWER: u64 = 100;
pub(crate) const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";
/// Typesetters put these between the thousands of one number.
const THIN_SPACES: [&str; 3] = ["\u{2009}", "\u{202f}", "\\,"];

/// A whole number of any length.
pub(crate) fn whole(tokens: &mut Tokens) -> Result<BigUint> {
    if tokens.peek().kind == Kind::Number {
        check_thousands(tokens)?;
    }
    let token = tokens.advance();
    let digits = token.text.replace('_', "");
    match token.kind {
        Kind::Number if digits.len() > MOST_DIGITS => {
            refuse!(Limit, "A number can have at most {} digits.", grouped(MOST_DIGITS))
        }
        Kind::Number if digits.len() > 1 && digits.starts_with('0') => Err(token.fault(
            "is ambiguous, as it starts with a zero: write each number in decimal, with no gaps",
        )),
        Kind::Number => Ok(digits.parse().expect("a number token is made of digits")),
        Kind::Decimal => Err(token.fault("is not a whole number, and heaps are whole numbers")),
        Kind::Minus if matches!(tokens.peek().kind, Kind::Number | Kind::Decimal) => {
            Err(token.through(&[tokens.advance()]).fault("is negative, and a heap cannot be"))
        }
        Kind::End => Err(token.fault("comes where a number should follow")),
        _ => Err(token.fault("is not a number written in digits")),
    }
}

/// A whole number below 2⁶⁴.
pub(crate) fn small(tokens: &mut Tokens) -> Result<u64> {
    let token = tokens.peek().clone();
    let too_large =
        |_| token.fault(format!("is too large: only Nim heaps can exceed {}", u64::MAX));
    whole(tokens)?.try_into().map_err(too_large)
}

/// A number below 2⁶⁴ that no arithmetic follows.
pub(crate) fn size(tokens: &mut Tokens) -> Result<u64> {
    let size = small(tokens)?;
    check_no_arithmetic(tokens).map(|()| size)
}

/// Refuses `1,000` where it could be one number or two. Alone in brackets, `[1,500]` is a list.
fn check_thousands(tokens: &Tokens) -> Result<()> {
    let (before, rest) = tokens.all.split_at(tokens.next);
    let tight_comma = |pair: &[Token]| matches!(pair, [comma, next, ..] if comma.text == "," && comma.gap.is_empty() && next.gap.is_empty() && next.kind == Kind::Number);
    let continues_run = before.len() >= 2
        && before[before.len() - 2].kind == Kind::Number
        && tight_comma(&tokens.all[tokens.next - 1..]);
    if continues_run || rest[0].text.len() > 3 {
        return Ok(());
    }
    let run = rest[1..].chunks(2).take_while(|pair| tight_comma(pair)).collect_vec();
    let grouped_by_commas = !run.is_empty() && run.iter().all(|pair| pair[1].text.len() == 3);
    let bracketed = before.last().is_some_and(|token| matches!(token.kind, Kind::Open(_)))
        && matches!(rest[1 + 2 * run.len()].kind, Kind::Close(_))
        && !run.iter().any(|pair| pair[1].text.starts_with('0'));
    let thinly_spaced = rest[1].kind == Kind::Number
        && rest[1].text.len() == 3
        && THIN_SPACES.contains(&rest[1].gap.as_str());
    let length = match (grouped_by_commas && !bracketed, thinly_spaced) {
        (true, _) => 2 * run.len(),
        (_, true) => 1,
        _ => return Ok(()),
    };
    Err(rest[0].through(&rest[1..=length]).fault(
        "is ambiguous: write one heap with no separator, or put a comma and a space between heaps",
    ))
}

/// Refuses arithmetic after the number that was just read.
pub(crate) fn check_no_arithmetic(tokens: &Tokens) -> Result<()> {
    let complaint = match tokens.peek().kind {
        Kind::Star | Kind::Times => {
            "is ambiguous: for a product type its result, and for two heaps put a comma between them"
        }
        Kind::Caret => {
            "is ambiguous: for a power type its result, and for a nim-sum put ⊕ or a comma between the heaps"
        }
        _ => return Ok(()),
    };
    let end = (tokens.next + 2).min(tokens.all.len());
    Err(tokens.all[tokens.next - 1].through(&tokens.all[tokens.next..end]).fault(complaint))
}

/// The exponent written as a superscript, or `""`, if this token is ω.
fn omega(token: &Token) -> Option<&str> {
    let rest = ["omega", "ω", "w", "W"].iter().find_map(|name| token.text.strip_prefix(name))?;
    (token.kind == Kind::Word && rest.chars().all(|c| SUPERSCRIPTS.contains(c))).then_some(rest)
}

pub(crate) fn is_omega(token: &Token) -> bool {
    omega(token).is_some()
}

/// One term `ω^k·c` or `c`, as the exponent and the coefficient.
fn term(tokens: &mut Tokens) -> Result<(usize, BigUint)> {
    let token = tokens.peek().clone();
    let Some(superscript) = omega(&token) else {
        let number = whole(tokens)?;
        if is_omega(tokens.ahead(1)) && matches!(tokens.peek().kind, Kind::Star | Kind::Times) {
            return Err(
                token.fault("stands before ω, where a factor changes nothing: write ω·2, not 2·ω")
            );
        }
        return check_no_arithmetic(tokens).map(|()| (0, number));
    };
    tokens.advance();
    let exponent = if tokens.eat(Kind::Caret).is_some() {
        let open = tokens.open();
        if is_omega(tokens.peek()) {
            refuse!(Limit, "A heap must be below ω^ω.");
        }
        let exponent = small(tokens)?;
        open.map_or(Ok(()), |open| tokens.close(&open))?;
        exponent
    } else {
        let digits = superscript.chars().filter_map(|c| SUPERSCRIPTS.chars().position(|s| s == c));
        digits
            .map(|digit| digit as u64)
            .reduce(|high, low| high.min(HIGHEST_POWER) * 10 + low)
            .unwrap_or(1)
    };
    if exponent > HIGHEST_POWER {
        refuse!(Limit, "A power of ω can be at most ω^{HIGHEST_POWER}.");
    }
    let times = tokens.eat(Kind::Star).or_else(|| tokens.eat(Kind::Times));
    Ok((exponent as usize, if times.is_some() { whole(tokens)? } else { 1u8.into() }))
}

/// A whole number, or an ordinal in Cantor's normal form.
pub(crate) fn ordinal(tokens: &mut Tokens) -> Result<Ordinal> {
    let (mut exponent, leading) = term(tokens)?;
    let mut coefficients = vec![BigUint::ZERO; exponent];
    coefficients.push(leading);
    while let Some(plus) = tokens.eat(Kind::Plus) {
        let (lower, coefficient) = term(tokens)?;
        if lower >= exponent {
            return Err(plus.fault(
                "is ambiguous: put commas between heaps, and write an ordinal with falling powers, as in ω·2 + 3",
            ));
        }
        (exponent, coefficients[lower]) = (lower, coefficient);
    }
    Ok(Ordinal::from_coefficients(coefficients))
}

/// The size that follows a star. A star alone is `*1`.
pub(crate) fn star_size(tokens: &mut Tokens) -> Result<Ordinal> {
    if let Some(open) = tokens.open() {
        let size = ordinal(tokens)?;
        return tokens.close(&open).map(|()| size);
    }
    if is_omega(tokens.peek()) {
        let (exponent, coefficient) = term(tokens)?;
        return Ok(Ordinal::from_coefficients(
            [vec![BigUint::ZERO; exponent], vec![coefficient]].concat(),
        ));
    }
    if tokens.at_closer() || matches!(tokens.peek().kind, Kind::Plus | Kind::NimPlus | Kind::Comma)
    {
        return Ok(Ordinal::Small(1));
    }
    let size = whole(tokens)?;
    // In `*1 *2` the second star starts a heap; in `*1*2` and `*1 * 2` it could multiply.
    if !(tokens.peek().kind == Kind::Star
        && !tokens.peek().gap.is_empty()
        && tokens.ahead(1).gap.is_empty())
    {
        check_no_arithmetic(tokens)?;
    }
    Ok(size.into())
}

/// Items with commas or blanks between them, up to a closing bracket or a plus.
pub(crate) fn list<T>(
    tokens: &mut Tokens,
    item: impl Fn(&mut Tokens) -> Result<T>,
) -> Result<Vec<T>> {
    let mut items = Vec::new();
    while !tokens.at_closer() && !matches!(tokens.peek().kind, Kind::Plus | Kind::NimPlus) {
        items.push(item(tokens)?);
        tokens.eat(Kind::Comma);
        // Anywhere else, the word may be the name of a vertex.
        if tokens.peek().is_word(&["and"])
            && matches!(tokens.ahead(1).kind, Kind::Number | Kind::Word)
        {
            tokens.advance();
        }
    }
    Ok(items)
}

/// Small numbers, starred or not, in any brackets and with any separators.
pub(crate) fn read_numbers(text: &str) -> Result<Vec<u64>> {
    let mut tokens = Tokens::read(text)?;
    let mut numbers = Vec::new();
    while tokens.peek().kind != Kind::End {
        let token = tokens.peek();
        let separates = matches!(token.kind, Kind::Open(_) | Kind::Close(_) | Kind::Comma);
        if separates || token.is_word(&["and"]) || matches!(token.text.as_str(), "/" | "…" | ".")
        {
            tokens.advance();
        } else if tokens.eat(Kind::Star).is_some() {
            let token = tokens.peek().clone();
            numbers
                .push(star_size(&mut tokens)?.small().ok_or_else(|| token.fault("is too large"))?);
        } else {
            numbers.push(small(&mut tokens)?);
            check_no_arithmetic(&tokens)?;
        }
    }
    Ok(numbers)
}
