//! Games that a sheet has named, which the notation reads as it does the built-in ones.

use std::rc::Rc;

use itertools::Itertools;

use super::names::{MISERE, entry_named};
use crate::error::{Result, refuse};
use crate::game::{Component, Position};
use crate::rules::HeapGame;
use crate::syntax::{Kind, Token, Tokens, is_omega, items, phrase, same_name, size};

#[derive(Clone, Default)]
pub(crate) struct OwnGames(Rc<Vec<OwnGame>>);

#[derive(Clone)]
pub(super) struct OwnGame {
    name: String,
    /// What the name alone stands for.
    start: Option<Position>,
    pub heaps: Option<HeapGame>,
    /// Positions that are known by their spelling. Any other is made like the first.
    seen: Vec<Component>,
    misere: bool,
}

impl OwnGames {
    /// The named games among these components, as an answer about them may write them.
    pub(super) fn among<'a>(parts: impl Iterator<Item = &'a Component>) -> Self {
        let called = parts.filter(|part| part.ruleset.is_called()).unique().cloned();
        let groups = called.into_group_map_by(|part| part.ruleset.title().to_string());
        let game = |(name, seen)| OwnGame { name, start: None, heaps: None, seen, misere: false };
        Self(Rc::new(groups.into_iter().map(game).collect()))
    }

    pub fn check_name(&self, name: &str) -> Result<()> {
        let tokens = Tokens::read(name)?;
        let (word, is_part) = (tokens.peek(), |c: char| c.is_alphanumeric() || c == '_');
        if !name.starts_with(char::is_alphabetic) || !name.chars().all(is_part) || name.len() > 40 {
            refuse!(
                Input,
                "a game's name is one word of letters, digits and _, such as node_kayles."
            );
        }
        let is_reserved =
            is_omega(word) || word.is_word(&MISERE) || word.is_word(&["position", "xor"]);
        if is_reserved || entry_named(name).is_some() || self.find(name).is_some() {
            refuse!(Input, "the name {name} is taken: choose another.");
        }
        Ok(())
    }

    pub fn add_heaps(&mut self, name: &str, rules: HeapGame) {
        let (seen, misere) = (rules.one_heap(0).parts, rules.setting.misere);
        let game = OwnGame { name: name.into(), start: None, heaps: Some(rules), seen, misere };
        Rc::make_mut(&mut self.0).push(game);
    }

    pub fn add_position(&mut self, name: &str, start: Position) {
        let is_one_game = start.parts.iter().map(|part| &part.ruleset).all_equal();
        let (seen, misere) =
            (if is_one_game { start.parts.clone() } else { Vec::new() }, start.misere);
        let game = OwnGame { name: name.into(), start: Some(start), heaps: None, seen, misere };
        Rc::make_mut(&mut self.0).push(game);
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.0.iter().map(|game| game.name.as_str())
    }

    pub(super) fn find(&self, name: &str) -> Option<&OwnGame> {
        self.0.iter().find(|game| same_name(name, &game.name))
    }

    /// Whether this text ends in the name of a game that is written in signs, not numbers.
    pub fn ends_in_board(&self, text: &str) -> bool {
        let name = text.rsplit(['+', ',', '{', '(', ':']).next().unwrap_or_default().trim();
        let name = MISERE.iter().fold(name, |name, word| name.trim_start_matches(word));
        let like = self.find(name).and_then(|game| game.seen.first());
        like.is_some_and(|like| like.heaps().is_empty() && like.numbers().is_empty())
    }

    /// Takes the name of one of these games, if that comes next.
    pub(super) fn next_in(&self, tokens: &mut Tokens) -> Option<(&OwnGame, Token)> {
        let (start, name) = (tokens.next, phrase(tokens));
        let game = self.find(&name.text);
        if game.is_none() {
            tokens.next = start;
        }
        Some((game?, name))
    }
}

impl OwnGame {
    /// What follows the name, under the convention that the game was given.
    pub fn position(&self, name: &Token, tokens: &mut Tokens) -> Result<Position> {
        let has_brackets = matches!(tokens.peek().kind, Kind::Open(_));
        let parts = match (&self.start, self.seen.first()) {
            (Some(start), _) if !has_brackets && tokens.peek().kind != Kind::Number => {
                start.parts.clone()
            }
            (_, None) => return Err(name.fault("stands for one position, and takes no brackets")),
            (_, Some(like)) if like.stones().is_some() || !has_brackets => {
                let numbers = items(name, tokens, size)?;
                numbered(like, &numbers).ok_or_else(|| self.fault(name))?
            }
            _ => spelled(&self.seen, &enclosed(tokens)?)?.ok_or_else(|| self.fault(name))?,
        };
        let budget = Default::default();
        Ok(Position { parts: Component::joined(parts), misere: self.misere, budget })
    }

    fn fault(&self, name: &Token) -> crate::error::Error {
        name.fault(format!("has no such position: write it like {}", self.seen[0].alone().brief()))
    }
}

fn numbered(like: &Component, numbers: &[u64]) -> Option<Vec<Component>> {
    let each = numbers.chunks(if like.stones().is_some() { 1 } else { numbers.len().max(1) });
    each.map(|own| Some(like.with_state(like.rules().with_numbers(&like.state, own)?))).collect()
}

/// What stands between the brackets: one of the positions `seen`, or any made like the first.
pub(super) fn spelled(seen: &[Component], text: &str) -> Result<Option<Vec<Component>>> {
    let like = &seen[0];
    let bare =
        |text: &str| text.replace('…', "...").replace(|c: char| c.is_whitespace() || c == '"', "");
    let inside = |text: &str| bare(text).trim_matches(['(', ')', '[', ']']).to_string();
    let one = |text: &str| {
        let known = seen.iter().find(|part| bare(&part.spelling()) == bare(text));
        let unbracketed = || {
            let mut listed = seen.iter().filter(|part| !part.numbers().is_empty());
            listed.find(|part| inside(&part.spelling()) == inside(text))
        };
        let numbers = text.split([',', ' ', '(', ')', '[', ']']).filter(|word| !word.is_empty());
        let numbers = numbers.map(str::parse).collect::<Result<Vec<u64>, _>>().ok();
        let made = || numbered(like, &numbers?)?.into_iter().exactly_one().ok();
        known.or_else(unbracketed).cloned().or_else(made)
    };
    if let Some(part) = one(text) {
        return Ok(Some(vec![part]));
    }
    if let Some(state) = like.rules().unspell(&like.state, text) {
        return Ok(Some(vec![like.with_state(state?)]));
    }
    let mut depth = 0;
    let items = text.split(|c| {
        depth += i32::from("([{".contains(c)) - i32::from(")]}".contains(c));
        c == ',' && depth == 0
    });
    Ok(items.map(one).collect())
}

/// The text between the next bracket and its partner. Any other sign may stand on a board.
fn enclosed(tokens: &mut Tokens) -> Result<String> {
    let (open, mut text, mut depth) = (tokens.advance(), String::new(), 0);
    let Kind::Open(closer) = open.kind else { unreachable!("a bracket comes next") };
    loop {
        let token = tokens.peek();
        text += &token.gap;
        depth += i32::from(token.kind == open.kind) - i32::from(token.kind == Kind::Close(closer));
        if depth < 0 || token.kind == Kind::End {
            return tokens.close(&open).map(|()| text);
        }
        text += &tokens.advance().text;
    }
}
