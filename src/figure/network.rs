//! Draws a graph: labelled boxes joined by arrows.

use itertools::Itertools;

use super::layout::Layout;
use super::{Anchor, Colour, Figure, Mark, Point, Spot, Stroke, text_width};
use crate::words::shortened;

const NAME_SIZE: f64 = 17.;

pub struct Vertex {
    pub name: String,
    /// A second line, such as `N` or `*2`. An empty one keeps room for it.
    pub badge: Option<String>,
    pub fill: Colour,
    pub ringed: bool,
}

impl Vertex {
    pub fn plain(name: &str) -> Self {
        Self { name: shortened(name, 28), badge: None, fill: Colour::PAPER, ringed: false }
    }

    pub fn size(&self) -> Point {
        let width = self
            .badge
            .iter()
            .chain([&self.name])
            .map(|line| text_width(line, NAME_SIZE))
            .fold(20., f64::max);
        (width + 18., if self.badge.is_some() { 48. } else { 36. })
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
            figure.label((x, y - rise), &vertex.name, NAME_SIZE, ink, Anchor::Middle);
            badge.into_iter().for_each(|badge| figure.bold_label((x, y + 11.), badge, 15., ink));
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
