//! Label every position, with N and P or with values.

use itertools::{Itertools, iproduct};

use super::mistakes::{MAXIMUM_PLUS_ONE, SOME_FOR_EVERY, STUCK_IS_LOST};
use super::{Context, Gaps, Source, Stage, Task, about, on_position, pictured, solver, stated};
use crate::error::{Result, refuse};
use crate::game::{Game, Position};
use crate::notation::answer::read_labels;
use crate::order::InOrder;
use crate::theory::{Grid, Label, Map, Node};
use crate::view::model::{Cell, Document, Table, text};
use crate::words::{counted, listed, outcome_letter};
use crate::worksheet::Verdict;
use crate::worksheet::fields::Fields;
use crate::worksheet::form::{Entry, Form, headings};
use crate::worksheet::prompt::TO_LABEL;
use crate::worksheet::variants::Balance;

pub const MOST_POSITIONS: usize = 64;
const LONGEST_REPEATED: usize = 32;

pub fn read(fields: &Fields, context: &Context) -> Result<Source> {
    let with_values =
        fields.choice("labels", &[("outcomes", false), ("values", true)])?.unwrap_or(false);
    on_position(fields, context, Balance::FirstPlayerWins, move |position| {
        Labels::new(position, with_values)
    })
}

pub struct Labels {
    position: Position,
    with_values: bool,
    /// In the order in which they are asked.
    pub nodes: Vec<Node>,
    /// How many squares a row of the board has, if there is a board.
    across: Option<usize>,
}

impl Labels {
    fn new(position: Position, with_values: bool) -> Result<Self> {
        let changed = |change: &dyn Fn(&mut Position)| {
            let mut changed = position.clone();
            change(&mut changed);
            changed
        };
        let (mut across, most) = (None, MOST_POSITIONS as u64);
        let only = position.parts.iter().exactly_one().ok();
        let board = only.filter(|part| part.rules().axes().on_board).and_then(|part| part.pair());
        let listed = only.map(|part| part.rules().all_positions()).unwrap_or_default();
        let positions = match (only.and_then(|part| part.stones()), board) {
            (Some(size), _) => (0..=size.min(most))
                .map(|size| changed(&|smaller| smaller.parts[0].renumber(&[size])))
                .collect_vec(),
            (_, Some((right, up))) => {
                across = Some(right.min(most) as usize + 1);
                iproduct!(0..=up.min(most), (0..=right.min(most)).rev())
                    .map(|(y, x)| changed(&|square| Grid::place(square, x, y)))
                    .collect()
            }
            _ if !listed.is_empty() => listed
                .iter()
                .map(|at| changed(&|moved| moved.parts[0].state = at.clone()))
                .collect(),
            _ => {
                let map = Map::of(&position, MOST_POSITIONS, usize::MAX, 0)?;
                let nodes = map
                    .layers
                    .iter()
                    .zip(map.nodes)
                    .in_order_of(|&(layer, _)| layer)
                    .map(|(_, node)| node.position);
                nodes.filter(|_| map.complete).collect()
            }
        };
        if !(1..=MOST_POSITIONS).contains(&positions.len()) {
            refuse!(Limit, "A question can ask for at most {MOST_POSITIONS} labels.");
        }
        Ok(Self { across, ..Self::of(position, positions, with_values)? })
    }

    pub fn of(position: Position, positions: Vec<Position>, with_values: bool) -> Result<Self> {
        let solver = &mut solver(&position);
        if with_values {
            solver.value(&position)?;
        }
        let nodes = positions
            .into_iter()
            .map(|position| Node::new(position, solver))
            .collect::<Result<_>>()?;
        Ok(Self { position, with_values, nodes, across: None })
    }

    /// A label as a number: the value, or 1 for N and 0 for P.
    fn number(&self, label: &Label) -> u64 {
        if self.with_values { label.number() } else { label.is_n.into() }
    }

    fn spell(&self, number: u64) -> String {
        if self.with_values { number.to_string() } else { outcome_letter(number != 0).into() }
    }

    fn order(&self) -> String {
        let names = self.names();
        names.join(if holds_commas(&names) { "; " } else { ", " })
    }

    /// A position as the question writes it, unless its rules would be too long to repeat.
    fn called(&self, position: &Position) -> String {
        let is_short = self.position.brief().len() <= LONGEST_REPEATED
            && self.position.parts.iter().all(|part| part.rules().names().is_empty());
        if is_short { position.brief() } else { format!("({})", position.label()) }
    }

    pub fn verdict(&self, typed: &[u64], stage: Stage) -> Result<Verdict> {
        self.verdict_saying(typed, stage, &|label| format!("where you have {}", self.spell(label)))
    }

    /// Refutes one wrong label, and leaves the others to the student. `given` says how it was given.
    pub fn verdict_saying(
        &self,
        typed: &[u64],
        stage: Stage,
        given: &dyn Fn(u64) -> String,
    ) -> Result<Verdict> {
        let reading = typed.iter().map(|&number| self.spell(number)).join(" ");
        let wrong = self
            .nodes
            .iter()
            .zip(typed.iter().copied())
            .filter(|&(node, typed)| self.number(&node.label) != typed)
            .collect_vec();
        let solver = &mut solver(&self.position);
        // The mistake nearest the end of the game is the one that the others may follow from.
        for &(node, typed) in &wrong {
            let options = node.position.options(&mut solver.meter)?;
            if wrong.iter().any(|(other, _)| options.contains(&other.position)) {
                continue;
            }
            let labels = options
                .iter()
                .map(|option| Ok(self.number(&Label::of(option, solver)?)))
                .collect::<Result<Vec<_>>>()?;
            let facts = options.iter().zip(&labels).map(|(option, &label)| {
                format!("{} with {}", self.called(option), self.spell(label))
            });
            let facts = if options.is_empty() {
                "It has no move at all".into()
            } else {
                format!("Its options are {}", listed(facts, "and"))
            };
            let refutation = text!(
                "Look at the position #{}#, {}. {}.",
                self.called(&node.position),
                given(typed),
                facts
            );
            return Ok(Verdict::wrong(reading, refutation).naming(
                stage,
                [
                    (options.is_empty() && !self.position.misere, STUCK_IS_LOST),
                    (
                        self.with_values
                            && labels.iter().max().map(|largest| largest + 1) == Some(typed),
                        MAXIMUM_PLUS_ONE,
                    ),
                    (!self.with_values && !labels.iter().all_equal(), SOME_FOR_EVERY),
                ],
            ));
        }
        Ok(Verdict::right(reading, "Every label agrees with the position's options."))
    }

    pub fn names(&self) -> Vec<String> {
        self.nodes.iter().map(|node| node.position.label()).collect()
    }

    /// Each position's options, if they are all among those that are asked for.
    fn arrows(&self) -> Option<Vec<Vec<usize>>> {
        let meter = &mut solver(&self.position).meter;
        let place = |option: &Position| self.nodes.iter().position(|node| node.position == *option);
        let targets = |node: &Node| node.position.options(meter).ok()?.iter().map(place).collect();
        self.nodes.iter().map(targets).collect()
    }
}

/// Whether commas between these names would mislead. Among names that are numbers alone, stored
/// notebooks depend on the first one deciding.
fn holds_commas(names: &[String]) -> bool {
    let has_signs = names.iter().any(|name| name.contains(['-', '#']));
    names.iter().take(if has_signs { names.len() } else { 1 }).any(|name| name.contains(','))
}

impl Task for Labels {
    fn prompt(&self) -> String {
        let task = if self.with_values { "Give the value of" } else { "Label as N or P" };
        let which = match self.across {
            Some(across) => format!(
                "each square of the board, row by row from the top left ({} of {across})",
                counted(self.nodes.len() / across, "row")
            ),
            None => format!("these positions, in this order: {}", self.order()),
        };
        format!("The game is {}. {task} {which}.", stated(&self.position))
    }

    fn gaps(&self) -> Gaps {
        let order = if self.across.is_some() { String::new() } else { self.order() };
        [about(&self.position), vec![(TO_LABEL, order)]].concat()
    }

    fn format(&self) -> String {
        let (noun, example) =
            if self.with_values { ("number", "9 7 9") } else { ("letter", "N N N") };
        format!(
            "{}, with spaces between them, written like {example} …",
            counted(self.nodes.len(), noun)
        )
    }

    fn picture(&self) -> Document {
        pictured(&self.position)
    }

    fn form(&self) -> Form {
        let entry = if self.with_values { Entry::Number } else { Entry::Outcome };
        if let Some(across) = self.across {
            let (rows, columns) = (0..self.nodes.len() / across, (0..across).rev());
            let (rows, columns) = (headings(rows), headings(columns));
            return Form::Table { corner: String::new(), rows, columns, entry };
        }
        let is_heap = matches!(&self.position.parts[..], [only] if only.stones().is_some());
        match self.arrows().filter(|_| !is_heap) {
            Some(arrows) => Form::Graph { names: self.names(), arrows, entry },
            None => Form::Row { names: self.names(), entry },
        }
    }

    fn key(&self) -> String {
        let rows = self.nodes.chunks(self.across.unwrap_or(usize::MAX));
        rows.map(|row| row.iter().map(|node| self.spell(self.number(&node.label))).join(" "))
            .join(" / ")
    }

    fn key_table(&self) -> Option<Document> {
        let label = |node: &Node| Cell::of(self.spell(self.number(&node.label)));
        let rows = self.nodes.chunks(self.across?).map(|row| row.iter().map(label).collect());
        Some(Document::new().table(Table::grid(rows)))
    }

    fn judge(&self, answer: &str, stage: Stage) -> Result<Verdict> {
        let typed = read_labels(&self.names(), self.with_values, answer)?;
        self.verdict(&typed, stage)
    }

    fn solution(&self, _: Stage) -> Result<Document> {
        let game = Game::new(self.position.clone());
        if self.with_values { game.try_explain_mex() } else { game.try_label_backwards() }
    }

    fn lines(&self) -> u32 {
        self.across.map_or(1, |across| (self.nodes.len() / across) as u32)
    }
}
