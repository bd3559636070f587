//! The graph of a game.

use itertools::Itertools;

use crate::error::Result;
use crate::figure::network::{self, Vertex};
use crate::figure::{Colour, Figure, MOST_VERTICES};
use crate::game::{Game, Meter, Position};
use crate::short::twins;
use crate::theory::{Labels, Map, Node};
use crate::view::model::Document;
use crate::view::{Show, shown};
use crate::words::{counted, shortened};

const MOST_ARROWS: usize = 170;
const OPTIONS_OF_A_LARGE_GAME: usize = 10;

/// A game's graph. It starts with the labels N and P, and its winning moves stressed.
#[derive(Clone)]
pub struct Diagram {
    map: Map,
    labels: Labels,
}

shown!(printed: Diagram);

impl Game {
    twins! {
        /// The graph of positions and moves. Of a game with more than 48 positions it draws the
        /// first move, and says so.
        fn graph, try_graph(self: Self) -> Diagram = Diagram::of;
    }
}

pub(super) fn small_map(game: Game) -> Result<Map> {
    Map::of(&game.position(), MOST_VERTICES, MOST_ARROWS, OPTIONS_OF_A_LARGE_GAME)
}

impl Diagram {
    fn of(game: Game) -> Result<Self> {
        Ok(Self { map: small_map(game)?, labels: Labels::Outcomes })
    }

    /// The same graph labelled with Grundy values. A misère game keeps N and P.
    pub fn with_values(&self) -> Self {
        Self { labels: Labels::Values, ..self.clone() }
    }

    /// The same graph with no labels and no winning moves, to be labelled by hand.
    pub fn unlabelled(&self) -> Self {
        Self { labels: Labels::None, ..self.clone() }
    }
}

pub(super) fn badge(node: &Node, labels: Labels) -> String {
    match (&node.label.value, labels) {
        (_, Labels::None) => "?".into(),
        (Some(value), Labels::Values) => shortened(value.starred(), 20),
        _ => node.label.letter().into(),
    }
}

fn vertex_of(position: &Position) -> Vertex {
    let label = position.label();
    let is_board = matches!(&position.parts[..], [only]
        if ["board", "grid", "row"].contains(&only.noun())
            && (only.ruleset.is_closure() || label.contains('/')));
    if is_board { Vertex::board(&label) } else { Vertex::plain(&label) }
}

/// Draws a map, with the labels of its lowest `known` layers.
pub(super) fn map_figure(map: &Map, labels: Labels, known: usize) -> Figure {
    let is_known = |index: usize| labels != Labels::None && map.layers[index] < known;
    let vertex = |(index, node): (usize, &Node)| Vertex {
        badge: Some(badge(node, if is_known(index) { labels } else { Labels::None })),
        fill: Colour::for_outcome(node.label.is_n || !is_known(index)),
        ringed: index == 0,
        ..vertex_of(&node.position)
    };
    let vertices = map.nodes.iter().enumerate().map(vertex).collect_vec();
    let arrows = map.nodes.iter().map(|node| node.options.clone()).collect_vec();
    let mut described = vertices.iter().zip(&arrows).map(|(vertex, targets)| {
        let badge = vertex.badge.as_ref().map(|badge| format!(" ({badge})")).unwrap_or_default();
        let targets = targets.iter().map(|&target| &vertices[target].name).join(" | ");
        format!("{}{badge}{}{targets}", vertex.name, if targets.is_empty() { "" } else { " → " })
    });
    let alt = format!(
        "A graph of {}: {}",
        counted(vertices.len(), "position"),
        shortened(described.join("; "), 900)
    );
    let wins = |from: usize, to: usize| is_known(from) && !map.nodes[to].label.is_n;
    network::draw(&vertices, &network::arrange(&vertices, &arrows, &map.layers), &wins, alt)
}

/// Says what a map that is cut short holds.
pub(super) fn cut_note(map: &Map, labels: Labels) -> Document {
    let Node { position, options, .. } = &map.nodes[0];
    let has_all = || {
        let moves = position.first_moves(options.len() + 1, &mut Meter::new(position.budget));
        moves.is_ok_and(|moves| moves.len() == options.len())
    };
    let shown = match labels {
        _ if map.complete => return Document::new(),
        _ if has_all() => "every first move",
        Labels::None => "some of the first moves",
        _ => "some of the first moves, winning ones first",
    };
    let source = if labels == Labels::None { "" } else { " The labels come from the whole game." };
    Document::new()
        .note(format!("The whole graph is too large to read. This shows {shown}.{source}"))
}

impl Show for Diagram {
    fn document(&self) -> Document {
        let document = Document::new().figure(map_figure(&self.map, self.labels, usize::MAX));
        let key = match self.labels {
            Labels::None => "Play starts at the box with the heavy outline.".into(),
            _ => format!(
                "Heavy outline: the start. Dark: P. Thick arrow: a winning move. Under {}.",
                self.map.nodes[0].position.convention()
            ),
        };
        document.note(key).then(cut_note(&self.map, self.labels))
    }
}
