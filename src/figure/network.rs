//! Draws a graph: labelled boxes joined by arrows.

use itertools::Itertools;

use super::layout::Layout;
use super::{Anchor, Colour, Figure, Mark, Point, Spot, Stroke, text_width};
use crate::words::shortened;

const NAME_SIZE: f64 = 17.;
const SQUARE: f64 = 19.;
const MOST_SQUARES_ACROSS: usize = 10;

pub struct Vertex {
    pub name: String,
    /// A second line, such as `N` or `*2`. An empty one keeps room for it.
    pub badge: Option<String>,
    pub fill: Colour,
    pub ringed: bool,
    /// The signs of a small board, row by row, which is drawn in place of the name.
    pub squares: Vec<Vec<char>>,
}

impl Vertex {
    pub fn plain(name: &str) -> Self {
        let (name, squares) = (shortened(name, 28), Vec::new());
        Self { name, badge: None, fill: Colour::PAPER, ringed: false, squares }
    }

    /// A board that is spelled like `X../.#.`.
    pub fn board(name: &str) -> Self {
        let squares = name.split('/').map(|row| row.chars().collect_vec()).collect_vec();
        let fits = squares.len().max(squares[0].len()) <= MOST_SQUARES_ACROSS;
        Self { squares: if fits { squares } else { Vec::new() }, ..Self::plain(name) }
    }

    /// The room that the name or the board takes.
    fn face(&self) -> Point {
        match self.squares.first() {
            Some(row) => (row.len() as f64 * SQUARE, self.squares.len() as f64 * SQUARE + 4.),
            None => (text_width(&self.name, NAME_SIZE), 20.),
        }
    }

    fn draw_face(&self, figure: &mut Figure, (x, y): Point) {
        let Some(first) = self.squares.first() else {
            return figure.label((x, y), &self.name, NAME_SIZE, self.fill.ink(), Anchor::Middle);
        };
        let offset = |index: usize, count: usize| (index as f64 - count as f64 / 2.) * SQUARE;
        for (row, signs) in self.squares.iter().enumerate() {
            for (column, &sign) in signs.iter().enumerate() {
                let (x, y) = (x + offset(column, first.len()), y + offset(row, self.squares.len()));
                let fill = if sign == '#' { Colour::PENCIL } else { Colour::PAPER };
                figure.tile((x, y), (SQUARE, SQUARE), 0., fill, Some(Stroke(Colour::PENCIL, 0.8)));
                if !matches!(sign, '#' | '.') {
                    figure.bold_label((x + SQUARE / 2., y + SQUARE / 2.), sign, 15., fill.ink());
                }
            }
        }
    }

    pub fn size(&self) -> Point {
        let (width, height) = self.face();
        let badge = self.badge.as_ref().map(|badge| text_width(badge, NAME_SIZE));
        let width = width.max(badge.unwrap_or(0.)).max(20.);
        (width + 18., height + if badge.is_some() { 28. } else { 16. })
    }
}

pub fn arrange(vertices: &[Vertex], arrows: &[Vec<usize>], layers: &[usize]) -> Layout {
    Layout::new(&vertices.iter().map(Vertex::size).collect_vec(), arrows, layers)
}

pub fn draw(
    vertices: &[Vertex],
    layout: &Layout,
    stressed: &dyn Fn(usize, usize) -> bool,
    alt: String,
) -> Figure {
    let mut figure = Figure::framed(layout.size, alt);
    for stress in [false, true] {
        let stroke =
            if stress { Stroke(Colour::VERMILION, 3.) } else { Stroke(Colour::PENCIL, 1.2) };
        let curves =
            layout.arrows.iter().filter(|arrow| stressed(arrow.ends.0, arrow.ends.1) == stress);
        let (shafts, heads): (Vec<_>, Vec<_>) =
            curves.map(|arrow| arrow_marks(arrow.curve, stroke)).unzip();
        figure.marks.extend(shafts.into_iter().chain(heads));
    }
    for (number, (vertex, &(x, y))) in (0..).zip(vertices.iter().zip(&layout.centres)) {
        let (size, ink) = (vertex.size(), vertex.fill.ink());
        figure.piece(Spot::Vertex(number), Mark::halo((x, y), size, 10.), false, |figure| {
            let outline =
                if vertex.ringed { Stroke(Colour::PENCIL, 5.) } else { Stroke(Colour::INK, 1.2) };
            figure.tile((x - size.0 / 2., y - size.1 / 2.), size, 10., vertex.fill, Some(outline));
            let badge = vertex.badge.as_ref().filter(|badge| !badge.is_empty());
            let rise = if badge.is_some() { 10. } else { 0. };
            vertex.draw_face(figure, (x, y - rise));
            if let Some(badge) = badge {
                figure.bold_label((x, y + size.1 / 2. - 13.), badge, 15., ink);
            }
        });
    }
    figure
}

fn arrow_marks([from, control, tip]: [Point; 3], stroke: Stroke) -> (Mark, Mark) {
    let (dx, dy) = (tip.0 - control.0, tip.1 - control.1);
    let length = (7. + 1.8 * stroke.1) / dx.hypot(dy).max(1e-6);
    let (dx, dy) = (dx * length, dy * length);
    let base = (tip.0 - dx, tip.1 - dy);
    let points = vec![
        tip,
        (base.0 - dy * 0.42, base.1 + dx * 0.42),
        (base.0 + dy * 0.42, base.1 - dx * 0.42),
    ];
    (Mark::Curve { from, control, to: base, stroke }, Mark::Polygon { points, fill: stroke.0 })
}
