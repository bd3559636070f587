//! Grundy plots.

use std::ops::RangeBounds;
use std::rc::Rc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::error::{Result, refuse};
use crate::figure::Figure;
use crate::game::{Game, Position};
use crate::order::InOrder;
use crate::range::bounds;
use crate::rules::{HeapGame, Values};
use crate::sequence::Repeat;
use crate::short::twins;
use crate::theory::{Grid, Label, Map, Scatter};
use crate::view::charts::{Axis, Frame, MOST_POINTS, MOST_SQUARES};
use crate::view::model::Document;
use crate::view::{Show, shown};
use crate::words::{grouped, shortened};

const MOST_HEAPS: u64 = 20_000_000;
const MOST_POSITIONS: usize = 20_000;

/// A plot of Grundy values, with the losing positions marked.
#[derive(Clone)]
pub struct Plot {
    title: String,
    draw: Rc<dyn Fn(&str) -> Figure>,
    note: String,
}

shown!(printed: Plot);

impl Show for Plot {
    fn document(&self) -> Document {
        Document::new().figure((self.draw)(&self.title)).note(self.note.as_str())
    }
}

impl HeapGame {
    twins! {
        /// The values against the heap size, with the losing heaps and a proved period marked.
        fn plot, try_plot(self: &Self, heaps: impl RangeBounds<u64>) -> Plot = plot_heaps;
    }
}

fn plot_heaps(rules: &HeapGame, heaps: impl RangeBounds<u64>) -> Result<Plot> {
    rules.values_between(bounds(heaps, MOST_HEAPS, "a plot")?).map(Plot::of_values)
}

impl Game {
    twins! {
        /// The values of this game's positions: a heat map where two numbers describe them, a plot
        /// against one number, or else a plot against the number of moves left.
        fn plot, try_plot(self: Self) -> Plot = Plot::of_game;
    }
}

fn title(name: impl std::fmt::Display) -> String {
    format!("Grundy values of {}", shortened(name, 48))
}

fn note(position: &Position, thinned: Option<&str>) -> String {
    format!("Under {}.{}", position.convention(), thinned.unwrap_or_default())
}

impl Plot {
    /// The same plot under another title.
    pub fn titled(&self, title: &str) -> Self {
        Self { title: shortened(title, 120), ..self.clone() }
    }

    fn of_values(values: Values) -> Self {
        let Values { ruleset, first, values, repeat, .. } = values;
        let period =
            repeat.map(|Repeat { preperiod, period }| (preperiod.saturating_sub(first), period));
        let x = Axis::new("heap size", first, first + (values.len() as u64 - 1));
        let period = period.filter(|&(start, _)| start < x.count);
        Self::scatter(title(ruleset.title()), x, Rc::new(Points::InOrder(values)), period)
    }

    fn of_game(game: Game) -> Result<Self> {
        let position = &game.position();
        let grid = Grid::corner(position).map(|_| Grid::of(game, u64::MAX));
        let refusal = match grid {
            Some(Ok(grid)) => return Ok(Self::of_grid(grid)),
            Some(Err(refusal)) => Some(refusal),
            None => None,
        };
        // A closure may fail, or take too long, on squares that play never reaches.

        if let Some(scatter) = Scatter::of(game)? {
            return Ok(Self::of_own_numbers(position, scatter));
        }
        refusal.map_or(Ok(()), Err)?;
        if game.is_misere() {
            refuse!(
                Input,
                "A misère game has no Grundy values to plot; `.graph()` shows its outcomes."
            );
        }
        if let [heap] = position.parts.as_slice()
            && let Some(size) = heap.stones()
        {
            bounds(0..=size, MOST_HEAPS, "a plot")?;
            let (mut solver, mut smaller) = (game.solver(), game.owned());
            let values = (0..=size).rev().map(|size| {
                smaller.parts[0].renumber(&[size]);
                Ok(Label::of(&smaller, &mut solver)?.number())
            });
            let mut values = values.collect::<Result<Vec<_>>>()?;
            values.reverse();
            let (x, points) = (Axis::new("heap size", 0, size), Points::InOrder(Rc::new(values)));
            return Ok(Self::scatter(title(heap.ruleset.title()), x, Rc::new(points), None));
        }
        let map = Map::of(position, MOST_POSITIONS, 20 * MOST_POSITIONS, 0)?;
        if !map.complete {
            refuse!(
                Limit,
                "A plot of this kind of game can show at most {} positions.",
                grouped(MOST_POSITIONS)
            );
        }
        let points = map
            .nodes
            .iter()
            .zip(&map.layers)
            .map(|(node, &layer)| (layer as u64, node.label.number()))
            .unique()
            .collect();
        let x = Axis::new("moves left in the longest play", 0, map.layers[0] as u64);
        Ok(Self::scatter(title(position), x, Rc::new(Points::Anywhere(points)), None))
    }

    fn of_own_numbers(position: &Position, Scatter(points): Scatter) -> Self {
        let name = position.parts[0].ruleset.title();
        let axis = |title: &str, index: usize| {
            let (least, most) =
                points.iter().map(|(at, _)| at[index]).minmax().into_option().unwrap_or_default();
            Axis::new(title, least, most)
        };
        let offset = |axis: &Axis, number: i64| (i128::from(number) - axis.first) as u64;
        if points[0].0.len() == 1 {
            let x = axis("position", 0);
            let points =
                points.iter().map(|(at, value)| (offset(&x, at[0]), *value)).in_order().collect();
            return Self::scatter(title(name), x, Rc::new(Points::Anywhere(points)), None);
        }
        let (x, y) = (axis("first number", 0), axis("second number", 1));
        let squares: FxHashMap<_, _> = points
            .iter()
            .map(|(at, value)| ((offset(&x, at[0]), offset(&y, at[1])), *value))
            .collect();
        let losing = squares
            .iter()
            .filter(|&(_, &value)| value == 0)
            .map(|(&at, _)| at)
            .in_order()
            .collect();
        let largest = squares.values().copied().max().unwrap_or(0);
        Self::heat_map(
            title(name),
            position,
            [x, y],
            move |x, y| squares.get(&(x, y)).copied(),
            largest,
            losing,
        )
    }

    fn of_grid(Grid { game, axes, rows, first, .. }: Grid) -> Self {
        let position = &game.position();
        let (falling, axes) = (axes.plotted_as_board, axes.titles);
        let rows = if falling {
            Rc::new(rows.iter().rev().map(|row| row.iter().rev().copied().collect()).collect())
        } else {
            rows
        };
        let axes = [(axes[0], rows[0].len()), (axes[1], rows.len())].map(|(title, count)| Axis {
            falling,
            ..Axis::new(title, first, first + count as u64 - 1)
        });
        let losing = (0..)
            .zip(rows.iter())
            .flat_map(|(y, row)| {
                row.iter().positions(|&value| value == 0).map(move |x| (x as u64, y))
            })
            .collect();
        let largest = rows.iter().flatten().copied().max().unwrap_or(0);
        let title = if position.misere {
            format!("Outcomes of {}", shortened(position, 48))
        } else {
            title(position)
        };
        Self::heat_map(
            title,
            position,
            axes,
            move |x, y| Some(rows[y as usize][x as usize]),
            largest,
            losing,
        )
    }

    fn scatter(title: String, x: Axis, points: Rc<Points>, period: Option<(u64, u64)>) -> Self {
        let (least, largest) =
            points.iter().map(|(_, value)| value).minmax().into_option().unwrap_or_default();
        // Values such as those of Lasker's Nim on huge heaps lie far from 0.
        let base = if least > 1000 { least } else { 0 };
        let y = Axis::new("Grundy value", base, largest.max(base + 1));
        let count = points.iter().len();
        let values = points.iter().take(50).map(|(_, value)| value).join(", ");
        let losing = points
            .iter()
            .filter(|&(_, value)| value == 0)
            .take(25)
            .map(|(offset, _)| x.number(offset))
            .join(", ");
        let summary = format!(
            "against {} from {} to {}. The values begin {values}; the largest is {largest}. The first losing positions: {}",
            x.title,
            x.first,
            x.number(x.count - 1),
            if losing.is_empty() { "none" } else { &losing }
        );
        let draw = move |title: &str| {
            let frame = Frame {
                title: title.into(),
                x: x.clone(),
                y: y.clone(),
                alt: format!("{title}, {summary}"),
            };
            frame.scatter(&mut points.iter().map(|(x, value)| (x, value - base)), count, period)
        };
        let thinned = (count > MOST_POINTS)
            .then_some(" There are too many points to draw one by one, so neighbours are merged.");
        Self { title, draw: Rc::new(draw), note: note(&Position::default(), thinned) }
    }

    fn heat_map(
        title: String,
        position: &Position,
        [x, y]: [Axis; 2],
        value: impl Fn(u64, u64) -> Option<u64> + 'static,
        largest: u64,
        losing: Vec<(u64, u64)>,
    ) -> Self {
        let thinned = (x.count.max(y.count) > MOST_SQUARES).then_some(match losing.len() {
            ..=MOST_POINTS => " Every P position has its dot. There are too many squares to colour one by one, so each block takes the colour of its corner.",
            _ => " There are too many squares to draw one by one, so each block takes the colour of its corner, and has a dot if it holds a P position.",
        });
        let first_losing = losing
            .iter()
            .take(12)
            .map(|&(a, b)| format!("({}, {})", x.number(a), y.number(b)))
            .join(", ");
        let numbered = !position.misere;
        let draw = move |title: &str| {
            let alt = format!(
                "{title}: a heat map over the {} and the {}. The first losing positions: {first_losing}",
                x.title, y.title
            );
            Frame { title: title.into(), x: x.clone(), y: y.clone(), alt }.heat_map(
                &value,
                if numbered { largest } else { 4 },
                &losing,
                numbered,
            )
        };
        Self { title, draw: Rc::new(draw), note: note(position, thinned) }
    }
}

/// Offsets along the horizontal axis, with their values.
enum Points {
    InOrder(Rc<Vec<u64>>),
    Anywhere(Vec<(u64, u64)>),
}

impl Points {
    fn iter(&self) -> impl ExactSizeIterator<Item = (u64, u64)> {
        match self {
            Self::InOrder(values) => itertools::Either::Left(
                values.iter().enumerate().map(|(offset, &value)| (offset as u64, value)),
            ),
            Self::Anywhere(points) => itertools::Either::Right(points.iter().copied()),
        }
    }
}
