//! The P positions or the values of a range of heaps.

use itertools::Itertools;

use super::labels::{Labels, MOST_POSITIONS};
use super::{Context, Gaps, Source, Stage, Task, on_rules, solver, stated_rules};
use crate::error::Result;
use crate::game::Position;
use crate::notation::answer::{read_heaps, read_labels};
use crate::rules::{HeapGame, Values};
use crate::theory::Node;
use crate::view::Show;
use crate::view::model::{Cell, Document, Table};
use crate::view::pictures::rules_note;
use crate::words::{counted, listed, outcome_letter};
use crate::worksheet::fields::Fields;
use crate::worksheet::form::{Entry, Form};
use crate::worksheet::template::Template;
use crate::worksheet::{Status, Verdict};

/// A range of heaps under some rules, each with its label.
struct Range {
    rules: HeapGame,
    first: u64,
    last: u64,
    labels: Labels,
}

fn read<T: Task + 'static>(
    fields: &Fields,
    context: &Context,
    with_values: bool,
    task: fn(Range) -> Result<T>,
) -> Result<Source> {
    let range = Template::read(&fields.required("range")?).ok().and_then(|range| range.as_range());
    let Some((first, last)) = range.filter(|&(first, last)| last - first < MOST_POSITIONS as u64)
    else {
        let fault =
            format!("a range such as \"0..15\" is needed, with at most {MOST_POSITIONS} numbers.");
        return Err(fields.fault("range", fault));
    };
    on_rules(fields, context, move |rules| {
        let heaps = (first..=last).map(|size| rules.one_heap(size)).collect();
        let labels = Labels::of(rules.one_heap(last), heaps, with_values)?;
        task(Range { rules, first, last, labels })
    })
}

pub fn read_p_positions(fields: &Fields, context: &Context) -> Result<Source> {
    read(fields, context, false, |range| Ok(PPositions(range)))
}

pub fn read_values(fields: &Fields, context: &Context) -> Result<Source> {
    read(fields, context, true, |range| {
        // The table must not give away the period, which the next question may ask for.
        let table =
            Values { repeat: None, ..range.rules.values_between((range.first, range.last))? };
        Ok(ValuesOf(range, table))
    })
}

impl Range {
    fn gaps(&self) -> Gaps {
        let rules = self.rules.spelled();
        vec![("rules", rules), ("range", format!("{}–{}", self.first, self.last))]
    }

    fn heaps(&self) -> impl DoubleEndedIterator<Item = (u64, &Node)> {
        let nodes = self.labels.nodes.iter().enumerate();
        nodes.map(|(index, node)| (self.first + index as u64, node))
    }

    fn rules_note(&self) -> Document {
        rules_note(&self.rules.one_heap(1))
    }
}

struct PPositions(Range);

impl PPositions {
    fn right(&self) -> Vec<u64> {
        self.0.heaps().filter(|(_, node)| !node.label.is_n).map(|(size, _)| size).collect()
    }

    fn verdict(&self, typed: &[u64], stage: Stage) -> Result<Verdict> {
        let reading = match typed {
            [] => "“none of them is P”".into(),
            _ => format!("the P positions {}", listed(typed, "and")),
        };
        let right = self.right();
        if !typed.is_empty() && typed.len() < right.len() && right.starts_with(typed) {
            let more = format!("Go on up to {}: there is at least one more.", self.0.last);
            return Ok(Verdict::unfinished(reading, more));
        }
        let labels = self.0.heaps().map(|(size, _)| u64::from(!typed.contains(&size)));
        let given = |label| ["which you give as P", "which you leave out"][label as usize].into();
        let verdict = self.0.labels.verdict_saying(&labels.collect_vec(), stage, &given)?;
        Ok(match verdict.status {
            Status::Right => Verdict::right(
                reading,
                "No move leads from one of them to a P position, and every other heap is N.",
            ),
            _ => verdict.read_as(reading),
        })
    }
}

/// Why a position has its outcome.
fn reason(position: &Position) -> Result<String> {
    let solver = &mut solver(position);
    Ok(match solver.winning_move(position)? {
        Some(win) => format!("move to {}, which is P", position.after(&win).label()),
        None if position.first_moves(1, &mut solver.meter)?.is_empty() => "there is no move".into(),
        None => "every move leads to N".into(),
    })
}

impl Task for PPositions {
    fn prompt(&self) -> String {
        let Range { rules, first, last, .. } = &self.0;
        format!("In {}, which heaps from {first} to {last} are P positions?", stated_rules(rules))
    }

    fn gaps(&self) -> Gaps {
        self.0.gaps()
    }

    fn format(&self) -> String {
        "their sizes, with commas between them, written like 100, 103, 107; or with none".into()
    }

    fn picture(&self) -> Document {
        self.0.rules_note()
    }

    fn form(&self) -> Form {
        Form::Ticks { numbers: (self.0.first..=self.0.last).collect(), may_be_none: true }
    }

    fn key(&self) -> String {
        self.right().iter().map(u64::to_string).pad_using(1, |_| "none".into()).join(", ")
    }

    fn judge(&self, answer: &str, stage: Stage) -> Result<Verdict> {
        let readings = read_heaps(self.0.first..=self.0.last, answer)?;
        Verdict::agreed(readings, |typed| self.verdict(typed, stage))
    }

    fn solution(&self, _: Stage) -> Result<Document> {
        let rows = self.0.heaps().map(|(size, node)| {
            let outcome = Cell::of(outcome_letter(node.label.is_n)).lit_if(!node.label.is_n);
            Ok(vec![Cell::of(size), outcome, Cell::of(reason(&node.position)?)])
        });
        let rows = rows.collect::<Result<Vec<_>>>()?;
        Ok(Document::new()
            .prose("Work up from the smallest heap.")
            .table(Table::listing(&["Heap", "Outcome", "Because"], rows)))
    }
}

struct ValuesOf(Range, Values);

impl Task for ValuesOf {
    fn prompt(&self) -> String {
        let Range { rules, first, last, .. } = &self.0;
        format!("In {}, find the value of each heap from {first} to {last}.", stated_rules(rules))
    }

    fn gaps(&self) -> Gaps {
        self.0.gaps()
    }

    fn format(&self) -> String {
        format!(
            "{}, the smallest heap first, with spaces between them, written like 9 7 9 …",
            counted(self.1.len(), "number")
        )
    }

    fn picture(&self) -> Document {
        self.0.rules_note()
    }

    fn form(&self) -> Form {
        Form::Row { names: self.0.labels.names(), entry: Entry::Number }
    }

    fn key(&self) -> String {
        self.0.labels.key()
    }

    fn judge(&self, answer: &str, stage: Stage) -> Result<Verdict> {
        let labels = &self.0.labels;
        labels.verdict(&read_labels(&labels.names(), true, answer)?, stage)
    }

    fn solution(&self, stage: Stage) -> Result<Document> {
        // A heap that can split is worked out with nim-sums.
        let can_be_followed = |node: &Node| {
            let options = node.position.options(&mut solver(&node.position).meter);
            options.is_ok_and(|all| {
                !all.is_empty()
                    && (stage == Stage::Binary || all.iter().all(|o| o.parts.len() == 1))
            })
        };
        let table = self.1.document();
        let Some((size, _)) = self.0.heaps().rfind(|(_, node)| can_be_followed(node)) else {
            return Ok(table.prose("Each value is the mex of the values of the heap's options."));
        };
        Ok(table
            .prose("Each entry follows from earlier ones, as this one does:")
            .then(self.1.try_why(size)?))
    }
}
