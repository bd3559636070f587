//! A position, and a set of rules.

use itertools::Itertools;

use crate::error::{Result, refuse};
use crate::game::{Game, Meter, Position};
use crate::notation::answer::{Attempt, read_move};
use crate::rules::HeapGame;
use crate::short::twins;
use crate::view::model::{Document, text};
use crate::view::pictures::picture_with_rules;
use crate::view::{Show, shown};
use crate::words::shortened;

const LONGEST_NOTATION: usize = 2000;
const LONGEST_UNFOLDING: usize = 600;

shown!(Game);
shown!(printed: HeapGame);

impl Show for Game {
    fn document(&self) -> Document {
        let position = &self.position();
        let document = Document::new()
            .prose(text!("`{}`", shortened(self, LONGEST_NOTATION)))
            .then(picture_with_rules(position));
        if position.misere { document.convention(position) } else { document }
    }
}

impl Show for HeapGame {
    fn document(&self) -> Document {
        let summary = || format!("a move {}.", self.ruleset.rules().summary());
        let words = self.ruleset.words().map_or_else(summary, String::from);
        let document = Document::new().prose(text!("`{}`: {}", shortened(self.name(), 200), words));
        if self.setting.misere { document.convention(&self.setting) } else { document }
    }
}

impl Game {
    twins! {
        /// The game after a move, given as `"11 -> 8"`, `"take 3 from the third heap"` or the
        /// position reached. An illegal move stops with the rule that it breaks.
        fn after, try_after(self: Self, step: &str) -> Game = after;

        /// The game written as the set of its options, and then with nothing but braces.
        fn unfold, try_unfold(self: Self) -> Document = unfold;
    }
}

fn after(game: Game, step: &str) -> Result<Game> {
    match read_move(&game.position(), step)? {
        Attempt::Legal(step) => Ok(Game::new(game.position().after(&step))),
        Attempt::Illegal { reason, .. } => refuse!(Input, "{reason}"),
    }
}

fn unfold(game: Game) -> Result<Document> {
    let (position, meter) = (&game.position(), &mut Meter::new(game.position().budget));
    let options = position.options(meter)?;
    let set = format!("{{{}}}", options.iter().rev().map(Position::brief).join(", "));
    let document = Document::new().formula(text!(
        "{} = {}",
        position.brief(),
        shortened(set, LONGEST_NOTATION)
    ));
    let mut text = String::new();
    Ok(match braces(position, &mut text, meter)? {
        true if options.is_empty() => document,
        true => document.prose("With every option unfolded in its turn:").formula(text),
        false => document.note("With every option unfolded in its turn, it is too long to read."),
    })
}

/// Writes the position in braces alone, unless that gets too long. The length bounds the depth.
fn braces(position: &Position, text: &mut String, meter: &mut Meter) -> Result<bool> {
    text.push('{');
    for (index, step) in position.first_moves(LONGEST_UNFOLDING, meter)?.iter().rev().enumerate() {
        text.push_str(if index > 0 { ", " } else { "" });
        if text.len() > LONGEST_UNFOLDING || !braces(&position.after(step), text, meter)? {
            return Ok(false);
        }
    }
    text.push('}');
    Ok(true)
}
