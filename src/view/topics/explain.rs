//! Explanations on the reader's own game: labelling, the mex, and sums.

use itertools::Itertools;

use super::answers::verdict;
use super::bouton::step;
use super::calculation::worked_lines;
use super::diagram::{badge, cut_note, map_figure, small_map};
use super::sums::sum_steps;
use super::working::{who_wins, worked_step};
use crate::error::Result;
use crate::game::{Component, Game, Position};
use crate::order::InOrder;
use crate::short::twins;
use crate::theory::{Calculation, Labels, Map, Node, strategy_tree};
use crate::view::model::{Block, Cell, Document, Table, Text, Tone, text};
use crate::view::pictures::side_by_side;
use crate::words::{counted, shortened};

/// With more boxes than this over all the steps, only the last step draws the graph.
const MOST_BOXES: usize = 170;
const MOST_LINES: usize = 25;
const MOST_TREE_NODES: usize = 44;

impl Game {
    twins! {
        /// Explains who wins, step by step: a sum through its components' values, another game
        /// by its own theorem or else by the mex rule, and a misère game by labelling backwards.
        fn explain, try_explain(self: Self) -> Document = explain;

        /// Labels the positions N or P, layer by layer from the end of the game.
        fn label_backwards, try_label_backwards(self: Self) -> Document = label_backwards;

        /// Finds each position's value by the mex rule, from the end of the game: on its graph,
        /// or one line for each part where moves leave sums.
        fn explain_mex, try_explain_mex(self: Self) -> Document = explain_mex;

        /// The winner's strategy as a tree: one move of the winner's, and all of the loser's.
        fn strategy, try_strategy(self: Self) -> Document = strategy;
    }
}

fn explain(game: Game) -> Result<Document> {
    if game.is_misere() {
        return label_backwards(game);
    }
    let position = &game.position();
    let own = match &position.parts[..] {
        [only] => only.rules().working(&only.state)?,
        _ => Vec::new(),
    };
    let parts = position.parts.iter().flat_map(Component::parts).collect_vec();
    let (mut steps, how) = match parts.len() {
        _ if !own.is_empty() => (own.into_iter().map(worked_step).collect(), "step by step"),
        0 | 1 => return explain_mex(game),
        _ => {
            let split = (parts.len() > position.parts.len()).then(|| falling_apart(&parts));
            let sum = sum_steps(&Position { parts, ..game.owned() }, split.is_some())?;
            (split.into_iter().chain(sum).collect_vec(), "component by component")
        }
    };
    steps.push(who_wins(game)?);
    Ok(Document::new().heading(text!("`{}`, {}", position.brief(), how)).with(Block::Steps(steps)))
}

fn falling_apart(parts: &[Component]) -> (Text, Document) {
    step(
        "The position falls apart",
        text!(
            "A move in one part changes nothing in the others, so the game is the sum of its parts."
        ),
        side_by_side(parts.iter().map(|part| (part.picture(), String::new()))),
    )
}

fn label_backwards(game: Game) -> Result<Document> {
    let stuck = if game.is_misere() {
        text!("A player who cannot move wins under misère play, so a position with no move is N.")
    } else {
        text!("A player who cannot move has lost, so a position with no move is P.")
    };
    let rule = || {
        text!(
            "A position is N if #some# move leads to a P position. If #every# move leads to an N position, it is P."
        )
    };
    Ok(in_layers(&small_map(game)?, Labels::Outcomes, stuck, rule, Document::new()))
}

fn explain_mex(game: Game) -> Result<Document> {
    if game.is_misere() {
        game.try_value()?;
    }
    if let [only] = &game.position().parts[..] {
        let lines = Calculation::by_components(only, MOST_LINES, &mut game.solver())?;
        if !lines.is_empty() {
            return Ok(worked_lines(&game.position(), &lines));
        }
    }
    let stuck =
        text!("A position with no move has no options. The mex of nothing is 0, so it equals *0.");
    let rule = || {
        text!(
            "A position equals $*m$, where $m$ is the #mex# of its options' values: the least of 0, 1, 2, … that is missing."
        )
    };
    let map = small_map(game)?;
    let (solver, mut last_line) = (&mut game.solver(), Document::new());
    // A graph that is cut short may not show all the options that the mex is taken over.
    if !map.complete
        && let Ok(options) = game.position().options(&mut solver.meter)
    {
        let values =
            options.iter().map(|option| solver.value(option)).collect::<Result<Vec<_>>>()?;
        last_line = last_line.prose(text!(
            "Over all {}, mex {{}} = #{}#.",
            counted(options.len(), "option"),
            shortened(values.iter().in_order().dedup().join(", "), 200),
            map.nodes[0].label.number()
        ));
    }
    Ok(in_layers(&map, Labels::Values, stuck, rule, last_line))
}

/// `last_line` takes the place of the steps where the map is cut short.
fn in_layers(
    map: &Map,
    labels: Labels,
    stuck: Text,
    rule: fn() -> Text,
    last_line: Document,
) -> Document {
    let start = &map.nodes[0];
    let mut conclusion =
        Document::new().panel(Tone::Plain, verdict(&start.position, start.label.is_n));
    if let (Some(value), Labels::Values) = (&start.label.value, labels) {
        conclusion = conclusion.prose(text!("Its value is #{}#.", shortened(value.starred(), 200)));
    }
    let conclusion = conclusion.convention(&start.position);
    if !map.complete {
        return Document::new()
            .prose(rule())
            .figure(map_figure(map, labels, usize::MAX))
            .then(cut_note(map, labels))
            .then(last_line)
            .then(conclusion);
    }
    let top = map.layers[0];
    let steps = (0..=top).map(|layer| {
        let members = map.nodes.iter().zip(&map.layers).filter(|&(_, &own)| own == layer);
        let heads =
            ["Position", "Options", if labels == Labels::Values { "Value" } else { "Label" }];
        let table = Document::new()
            .table(Table::listing(&heads, members.map(|(node, _)| row(map, node, labels))));
        let (title, mut body) = match layer {
            0 => step("Positions with no move", stuck.clone(), table),
            _ => step(format!("At most {} left", counted(layer, "move")), rule(), table),
        };
        if layer == top || (top + 1) * map.nodes.len() <= MOST_BOXES {
            body = body.figure(map_figure(map, labels, layer + 1));
        }
        (title, if layer == top { body.then(conclusion.clone()) } else { body })
    });
    Document::new()
        .heading(text!("`{}`, from the end backwards", start.position.brief()))
        .with(Block::Steps(steps.collect()))
}

fn row(map: &Map, node: &Node, labels: Labels) -> Vec<Cell> {
    let options = map
        .options(node)
        .map(|option| format!("{} is {}", option.position.label(), badge(option, labels)))
        .pad_using(1, |_| "none".into())
        .join("; ");
    let result = match labels {
        Labels::Values => {
            let values = map
                .options(node)
                .filter_map(|option| option.label.value.as_ref())
                .in_order()
                .dedup()
                .join(", ");
            text!("mex {{}} = #{}#", values, node.label.number())
        }
        _ => text!("#{}#", node.label.letter()),
    };
    vec![
        Cell::of(shortened(node.position.label(), 60)),
        Cell::of(shortened(options, 240)),
        result.into(),
    ]
}

fn strategy(game: Game) -> Result<Document> {
    let tree = strategy_tree(game, MOST_TREE_NODES)?;
    let winner = if tree.nodes[0].label.is_n { "first" } else { "second" };
    Ok(Document::new()
        .prose(text!("A winning strategy for the #{} player# in `{}`:", winner, game.position().brief()))
        .figure(map_figure(&tree, Labels::Outcomes, usize::MAX))
        .note(format!("Thick arrows are the winner's choices, and thin ones are all of the loser's. Under {}.", game.position().convention()))
        .note_if(!tree.complete, "The whole tree is too large to read, so it stops early."))
}
