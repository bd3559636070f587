//! Explanations on the reader's own game: labelling, the mex, and sums.

use itertools::Itertools;

use super::answers::verdict;
use super::bouton::step;
use super::columns::{MOST_ROWS, binary, brief, equation, term};
use super::diagram::{TOO_LARGE, badge, map_figure, small_map};
use crate::error::{Result, twins};
use crate::game::{Game, Moves};
use crate::theory::{Columns, Labels, Map, Node, strategy_tree};
use crate::view::model::{Block, Cell, Document, Table, Text, Tone, text};
use crate::words::{counted, shortened};

/// With more boxes than this over all the steps, only the last step draws the graph.
const MOST_BOXES: usize = 170;
const MOST_TREE_NODES: usize = 44;

impl Game {
    twins! {
        /// Explains who wins, step by step: a sum through its components' values, any other game
        /// by the mex rule, and a misère game by labelling backwards.
        fn explain, try_explain(self: Self) -> Document = explain;

        /// Labels the positions N or P, layer by layer from the end of the game.
        fn label_backwards, try_label_backwards(self: Self) -> Document = label_backwards;

        /// Finds each position's value by the mex rule, layer by layer from the end of the game.
        fn explain_mex, try_explain_mex(self: Self) -> Document = explain_mex;

        /// The winner's strategy as a tree: one move of the winner's, and all of the loser's.
        fn strategy, try_strategy(self: Self) -> Document = strategy;
    }
}

fn explain(game: Game) -> Result<Document> {
    match game.position().parts.len() {
        _ if game.is_misere() => label_backwards(game),
        0 | 1 => explain_mex(game),
        _ => explain_sum(game),
    }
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
    Ok(in_layers(&small_map(game)?, Labels::Outcomes, stuck, rule))
}

fn explain_mex(game: Game) -> Result<Document> {
    if game.is_misere() {
        game.try_value()?;
    }
    let stuck =
        text!("A position with no move has no options. The mex of nothing is 0, so it equals *0.");
    let rule = || {
        text!(
            "A position equals $*m$, where $m$ is the #mex# of its options' values: the least of 0, 1, 2, … that is missing."
        )
    };
    let map = small_map(game)?;
    let explanation = in_layers(&map, Labels::Values, stuck, rule);
    let solver = &mut game.solver();
    // A graph that is cut short does not show all the options that the mex is taken over.
    let Some(options) = game.position().options(&mut solver.meter).ok().filter(|_| !map.complete)
    else {
        return Ok(explanation);
    };
    let values = options.iter().map(|option| solver.value(option)).collect::<Result<Vec<_>>>()?;
    let values = shortened(values.iter().sorted().dedup().join(", "), 200);
    Ok(explanation.prose(text!(
        "Over all {}, mex {{}} = #{}#.",
        counted(options.len(), "option"),
        values,
        map.nodes[0].label.number()
    )))
}

fn in_layers(map: &Map, labels: Labels, stuck: Text, rule: fn() -> Text) -> Document {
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
            .note(TOO_LARGE)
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
                .sorted()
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

fn explain_sum(game: Game) -> Result<Document> {
    let (position, mut solver) = (&game.position(), game.solver());
    let columns = Columns::new(
        position.parts.iter().map(|part| solver.value_of(part)).collect::<Result<_>>()?,
    );
    let (moves, complete) = solver.some_winning_moves(position, 1000)?;
    let parts = || position.parts.iter().zip(&columns.numbers).take(MOST_ROWS);
    let cut = |document: Document| {
        document.note_if(
            position.parts.len() > MOST_ROWS,
            format!("The first {MOST_ROWS} components are shown."),
        )
    };
    let values = parts().map(|(part, value)| {
        vec![text!("`{}`", part.alone().brief()).into(), Cell::of(shortened(value.starred(), 40))]
    });
    let mut steps = vec![
        step(
            "The value of each component",
            text!(
                "Each component equals a Nim heap, and equal games can replace each other in a sum."
            ),
            cut(Document::new().table(Table::listing(&["Component", "Value"], values))),
        ),
        step(
            "Add the values",
            text!("Nim heaps add by the nim-sum $x$: binary columns, with nothing carried."),
            binary(&columns, None).formula(text!("$x$ = {}", equation(&columns))),
        ),
    ];
    if !columns.sum.is_zero() {
        let rows = parts().enumerate().map(|(index, (part, value))| {
            let target = value ^ &columns.sum;
            let found = moves
                .iter()
                .filter(|step| step.part == index)
                .map(|step| position.describe(step))
                .take(3)
                .join("; or ");
            let result = match found.is_empty() {
                true if complete => Cell::of("no option has that value"),
                true => Cell::of("not searched"),
                false => Cell::of(format!(
                    "{}{}",
                    shortened(found, 200),
                    if target > *value { " (this raises its value)" } else { "" }
                ))
                .lit_if(true),
            };
            vec![
                text!("`{}`", part.alone().brief()).into(),
                Cell::of(format!("{} ⊕ {} = {}", term(value), term(&columns.sum), brief(&target))),
                result,
            ]
        });
        steps.push(step(
            "From the value back to the move",
            text!("To leave 0, a component of value $a$ must move to the value $a ⊕ x$. If that is below $a$, the mex rule promises such an option. If it is above $a$, there may be one all the same."),
            cut(Document::new().table(Table::listing(&["Component", "Value needed", "Move"], rows))),
        ));
    }
    let wins = Moves { from: game, moves: moves.into(), winning: true };
    steps.push(step(
        "Who wins",
        text!("The player to move loses exactly when the value is 0."),
        Document::new()
            .panel(Tone::Plain, verdict(position, !columns.sum.is_zero()))
            .then(wins.table())
            .note_if(!complete, "There are too many moves to list them all.")
            .convention(position),
    ));
    Ok(Document::new()
        .heading(text!("`{}`, component by component", position.brief()))
        .with(Block::Steps(steps)))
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
