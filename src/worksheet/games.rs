//! A sheet's own games, and the other cells in it. This is the only place where a sheet runs `script`.

use std::cell::RefCell;

use itertools::Itertools;

use super::fields::Fields;
use super::prompt::run_on;
use super::prose::Prose;
use crate::error::{Error, Result};
use crate::game::{Budget, Game, Position, Ruleset};
use crate::notation::OwnGames;
use crate::rules::HeapGame;
use crate::script::{Session, Value};
use crate::view::model::{Text, text};

const MOST_GAMES: usize = 500;

#[derive(Default)]
pub(super) struct Games {
    pub own: OwnGames,
    /// The rules in the teacher's words.
    pub stated: Vec<Text>,
    /// It has each game as a variable.
    session: RefCell<Session>,
}

impl Games {
    /// A game's cell may use the games above it.
    pub fn read(tables: &[(String, Fields)], prose: Prose) -> Result<Self> {
        if let Some((_, fields)) = tables.get(MOST_GAMES) {
            return Err(fields.fault("", format!("a sheet can have at most {MOST_GAMES} games.")));
        }
        let mut games = Self::default();
        for (name, fields) in tables {
            games.own.check_name(name).map_err(|error| fields.fault("", error))?;
            fields.allow_only(&["rules", "text"])?;
            let mut words = prose.paragraphs(fields, "text")?;
            let value = games.add(name, fields, &mut words)?;
            games.session.get_mut().define(name, value);
            if !words.is_empty() {
                games.stated.extend(run_on(vec![text!("#{}:#", name)], words));
            }
        }
        Ok(games)
    }

    /// With no `words`, the game gets those that its cell gave it.
    fn add(&mut self, name: &str, fields: &Fields, words: &mut Vec<Text>) -> Result<Value> {
        let value = self.evaluate(fields, "rules")?;
        let mut called = |rules: &Ruleset| {
            words.extend(rules.words().filter(|_| words.is_empty()).map(|own| text!("{}", own)));
            rules.called(name).worded(&words.iter().join(" "))
        };
        if let Some(rules) = value.get::<HeapGame>() {
            let mut rules = rules.with_budget(1);
            rules.ruleset = called(&rules.ruleset);
            self.own.add_heaps(name, rules.clone());
            return Ok(rules.into());
        }
        let Some(game) = value.get::<Game>() else {
            let fault = format!(
                "this must give a game, as game_on_heaps(…) or game_on_grid(…) does, and it gives {}.",
                value.noun()
            );
            return Err(fields.fault("rules", fault));
        };
        let mut start = Position { budget: Budget::default(), ..game.owned() };
        let new = start.parts.iter_mut().map(|part| &mut part.ruleset);
        let new = new.filter(|rules| rules.is_closure() && !rules.is_called()).collect_vec();
        if !new.iter().all_equal() {
            return Err(fields.fault("rules", "this has several rules of your own: name each one."));
        }
        if let Some(called) = new.first().map(|rules| called(rules)) {
            new.into_iter().for_each(|rules| *rules = called.clone());
        }
        self.own.add_position(name, start.clone());
        Ok(Game::new(start).into())
    }

    /// The value of the cell under `key`. A fault names the line on which it stands.
    pub fn evaluate(&self, fields: &Fields, key: &str) -> Result<Value> {
        let cell = fields.required(key)?;
        // In a block, its variables reach no other cell.
        let block = format!("{{{}\n}}", cell.trim_end_matches(';'));
        self.session.borrow_mut().evaluate(&block).map_err(|fault| {
            let before = fault.place.as_ref().and_then(|place| block.get(..place.start));
            let lines = before.unwrap_or_default().matches('\n').count();
            let sentence =
                Error::from(fault).to_string().replace("This cell needs", "this cell needs");
            let sentence = sentence.replace("this cell needs Jupyter", "a sheet cannot run this");
            fields.fault_within(key, lines, sentence)
        })
    }

    /// As [`evaluate`](Self::evaluate), with the variable `position`.
    pub fn evaluate_at(&self, fields: &Fields, key: &str, position: &Position) -> Result<Value> {
        self.session.borrow_mut().define("position", Game::new(position.clone()).into());
        let value = self.evaluate(fields, key);
        self.session.borrow_mut().forget("position");
        value
    }
}
