//! Text to game: one grammar for notebooks, the command line, worksheets and answers.

pub(crate) mod answer;
mod grammar;
mod names;
mod own;
mod stones;

use std::str::FromStr;

use itertools::Itertools;

pub(crate) use names::last_game_in;
pub(crate) use own::OwnGames;

use crate::error::{Error, Result, refuse};
use crate::game::{Component, Game, Position};
use crate::rules::HeapGame;
use crate::short::{OrStop, twins};
use crate::syntax::{Tokens, check_length};
use crate::words::shortened;

/// The game that `text` describes, as people type or paste it.
///
/// ```
/// # use nimlab::prelude::*;
/// assert_eq!(game("NIM[3, 5, 8]"), nim([3, 5, 8]));
/// assert_eq!(game("$29 \\oplus 21 \\oplus 11$"), nim([29, 21, 11]));
/// assert_eq!(game("{*0, *1} + kayles[5]").value(), 6);
/// assert!("2^10".parse::<Game>().is_err());
/// ```
#[track_caller]
pub fn game(text: &str) -> Game {
    text.parse().or_stop()
}

/// The rules for heaps that `text` names, such as `subtraction(cubes)` or `Dawson's Kayles`.
#[track_caller]
pub fn rules(text: &str) -> HeapGame {
    text.parse().or_stop()
}

impl FromStr for Game {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        read_position(text).map(Self::new)
    }
}

impl FromStr for HeapGame {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        OwnGames::default().read_rules(text)
    }
}

pub(crate) fn read_position(text: &str) -> Result<Position> {
    OwnGames::default().read_position(text)
}

impl Game {
    twins! {
        /// Another position under this game's rules, as it stands between the brackets of the
        /// notation. This is how one of your own game is typed.
        ///
        /// ```
        /// # use nimlab::prelude::*;
        /// let pins = game_on_row("III", |row, moves| {
        ///     for pin in row.places() {
        ///         moves.to(row.without(pin));
        ///     }
        /// });
        /// assert_eq!(pins.at("I#II#I").value(), 0);
        /// ```
        fn at, try_at(self: Self, position: &str) -> Game = at;
    }
}

fn at(game: Game, text: &str) -> Result<Game> {
    read_like(&game.position(), text).map(Game::new)
}

fn read_like(like: &Position, text: &str) -> Result<Position> {
    check_length(text)?;
    let rules = like.parts.iter().map(|part| &part.ruleset).all_equal_value().ok();
    let Some((rules, name)) = rules.and_then(|rules| Some((rules, rules.name()?))) else {
        refuse!(Input, "Only a game under one set of rules can be set at another position.");
    };
    // It may be pasted as it prints.
    let text = text.trim();
    let inside = || text.strip_prefix(name)?.strip_prefix('[')?.strip_suffix(']');
    let text = inside().unwrap_or(text);
    let parts = match rules.is_closure() || rules.is_called() {
        true => own::spelled(&like.parts, text)?,
        false => Some(read_position(&format!("{name}[{text}]"))?.parts),
    };
    let Some(parts) = parts else {
        refuse!(
            Input,
            "This game has no position “{}”. Write one like “{}”; it can be a heap, a pair of numbers, a row, a grid or a graph.",
            shortened(text, 40),
            shortened(like.parts[0].spelling(), 120)
        );
    };
    let parts = parts.into_iter().map(|part| like.parts[0].with_state(part.state)).collect();
    let typed = Position { parts: Component::joined(parts), ..*like };
    Position { parts: Vec::new(), ..*like }.plus(&typed)
}

impl OwnGames {
    pub fn read_position(&self, text: &str) -> Result<Position> {
        check_length(text)?;
        let drawn = self.find(text).is_none().then(|| stones::read(text)).flatten();
        drawn.unwrap_or_else(|| grammar::position(&mut Tokens::read(text)?, self))
    }

    pub fn read_rules(&self, text: &str) -> Result<HeapGame> {
        grammar::heap_rules(&mut Tokens::read(text)?, self)
    }
}
