//! Heads and tails, as people type them.

use itertools::Itertools;

use super::board::Coins;
use crate::error::{Result, refuse};
use crate::syntax::{Kind, Token, Tokens, check_length};
use crate::words::{counted, grouped, shortened};

const MOST_COINS: usize = 20_000;

/// The text between a game's brackets. Inner brackets, as in `[[T, H], [H, T]]`, end a row.
pub(super) fn in_brackets(name: &Token, example: &str, tokens: &mut Tokens) -> Result<String> {
    tokens.eat(Kind::Colon);
    let Some(first) = tokens.open() else {
        return Err(name.fault(format!("needs its coins in brackets, such as [{example}]")));
    };
    let (mut open, mut text) = (vec![first], String::new());
    while let Some(innermost) = open.last() {
        if tokens.at_closer() {
            tokens.close(innermost)?;
            open.pop();
            text.push('/');
        } else if let Some(inner) = tokens.open() {
            open.push(inner);
        } else {
            let token = tokens.advance();
            let gap = if token.kind == Kind::Quoted { " " } else { "" };
            text.extend([&token.gap, gap, &token.text]);
        }
    }
    Ok(text)
}

pub(super) fn row(text: &str) -> Result<Coins> {
    let rows = rows_of_groups(text)?.iter().map(|groups| groups.concat()).collect_vec();
    // A long row may be wrapped, and `H/T/H` is one row too.
    let is_ruled = text.trim_end_matches('/').contains('/');
    if is_ruled && rows.len() > 1 && rows.iter().any(|row| row.len() > 1) {
        refuse!(Input, "This game has one row of coins; for a grid, use a tartan such as rugs.");
    }
    Ok(Coins::new(&[rows.concat()]))
}

pub(super) fn grid(text: &str) -> Result<Coins> {
    let rows = match &rows_of_groups(text)?[..] {
        // With nothing else between the rows, blanks or commas part them: `THT, HTH`.
        [groups] if groups.iter().any(|group| group.len() > 1) => groups.clone(),
        rows => rows.iter().map(|groups| groups.concat()).collect(),
    };
    if let Some((index, odd)) = rows.iter().find_position(|row| row.len() != rows[0].len()) {
        refuse!(
            Input,
            "The rows of a grid must be equally long, but row 1 has {} and row {} has {}; put / \
             between rows.",
            counted(rows[0].len(), "coin"),
            index + 1,
            grouped(odd.len())
        );
    }
    Ok(Coins::new(&rows))
}

/// Each row, as the groups of coins that were typed with no gap.
fn rows_of_groups(text: &str) -> Result<Vec<Vec<Vec<bool>>>> {
    check_length(text)?;
    let is_gap = |c: char| c.is_whitespace() || ",-–'‘’\"_、".contains(c);
    let groups = |row: &str| -> Result<Vec<_>> {
        row.split(is_gap).filter(|group| !group.is_empty()).map(faces).collect()
    };
    let mut rows: Vec<_> = text.split(['/', ';', '|', '\n', '\r']).map(groups).try_collect()?;
    rows.retain(|row| !row.is_empty());
    match rows.iter().flatten().map(Vec::len).sum() {
        0 => refuse!(Input, "No coins were given: type H for heads and T for tails, as in THHT."),
        1..=MOST_COINS => Ok(rows),
        _ => refuse!(Limit, "A game can have at most {} coins to turn.", grouped(MOST_COINS)),
    }
}

fn faces(group: &str) -> Result<Vec<bool>> {
    let letters = match group.to_lowercase().as_str() {
        "head" | "heads" => "h".into(),
        "tail" | "tails" => "t".into(),
        other => other.to_string(),
    };
    // Greek and Cyrillic keyboards have capitals that look like H and T.
    let face = |letter| match letter {
        'h' | '1' | 'η' | 'н' => Ok(true),
        't' | '0' | 'τ' | 'т' => Ok(false),
        _ => refuse!(
            Input,
            "“{}” is not made of coins: type H or 1 for heads, and T or 0 for tails.",
            shortened(group, 40)
        ),
    };
    letters.chars().map(face).collect()
}
