//! Finds a game by its name, as people spell it.

use itertools::Itertools;

use super::OwnGames;
use crate::error::Result;
use crate::rules::{Entry, RULESETS};
use crate::syntax::{Kind, Token, Tokens, phrase, same_name};
use crate::words::{closest, listed};

pub(super) const MISERE: [&str; 3] = ["misere", "misère", "misére"];

fn entries() -> impl Iterator<Item = &'static Entry> {
    RULESETS.iter().copied().flatten()
}

/// The game that is named last in a text, before a bracket.
pub(crate) fn last_game_in(text: &str) -> Option<&'static Entry> {
    let before_brackets =
        text.split_inclusive(['[', '(']).filter_map(|run| run.strip_suffix(['[', '(']));
    let names = before_brackets.filter_map(|run| run.rsplit(['+', ',', '{', ':']).next());
    names
        .filter_map(|name| {
            entry_named(MISERE.iter().fold(name.trim(), |name, word| name.trim_start_matches(word)))
        })
        .next_back()
}

pub(super) fn entry_named(typed: &str) -> Option<&'static Entry> {
    entries().find(|entry| entry.names.iter().any(|name| same_name(typed, name)))
}

pub(super) fn game_name(tokens: &mut Tokens, own: &OwnGames) -> Result<(&'static Entry, Token)> {
    let typed = phrase(tokens);
    if let Some(entry) = entry_named(&typed.text) {
        return Ok((entry, typed));
    }
    let begins =
        |name: &&str| name.split_once('_').is_some_and(|(first, _)| same_name(&typed.text, first));
    let begun = entries().filter(|entry| entry.names.iter().any(begins)).collect_vec();
    let names = entries().flat_map(|entry| entry.names).copied();
    Err(typed.fault(
        match closest(
            &typed.text,
            names.map(|name| name as &str).chain(own.names()).chain(["misere"]),
        ) {
            _ if begun.len() > 1 => {
                format!(
                    "is ambiguous: write {}",
                    listed(begun.iter().map(|entry| entry.names[0]), "or")
                )
            }
            Some(name) => format!("is not a game that nimlab knows: the nearest is {name}"),
            None if tokens.peek().kind == Kind::Open(']') => {
                "is not a game such as nim, kayles, wythoff or chomp: for one of your own, write its variable and .at(\"…\") in a cell, or name it under [games] in a sheet".into()
            }
            None => "is neither a number nor a game such as nim, kayles, wythoff or chomp".into(),
        },
    ))
}
