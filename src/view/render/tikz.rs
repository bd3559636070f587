//! A figure as TikZ.

use itertools::Itertools;

use super::latex::escape;
use super::rounded;
use crate::figure::{Anchor, Colour, Figure, Mark, Point, Stroke};

const POINTS_PER_PIXEL: f64 = 0.6;
/// Fits the text of an A4 page.
const PAGE: Point = (430., 600.);

pub(super) fn render(figure: &Figure) -> String {
    let scale = POINTS_PER_PIXEL.min(PAGE.0 / figure.width).min(PAGE.1 / figure.height);
    let marks = figure.marks.iter().map(|mark| command(mark, scale)).join("\n");
    let frame = point(&(figure.width, figure.height));
    format!(
        "\\begin{{tikzpicture}}[x={scale:.3}pt, y=-{scale:.3}pt]\n\\useasboundingbox (0,0) rectangle {frame};\n{marks}\n\\end{{tikzpicture}}"
    )
}

fn point(&(x, y): &Point) -> String {
    format!("({},{})", rounded(x), rounded(y))
}

fn colour(Colour(red, green, blue): Colour) -> String {
    format!("{{rgb,255:red,{red};green,{green};blue,{blue}}}")
}

fn command(mark: &Mark, scale: f64) -> String {
    let path = |fill: Option<Colour>, stroke: Option<Stroke>, outline: String| {
        let fill = fill.map(|fill| format!("fill={}", colour(fill)));
        let stroke = stroke.map(|Stroke(ink, width)| {
            format!("draw={}, line width={:.2}pt", colour(ink), width * scale)
        });
        format!("\\path[{}] {outline};", fill.into_iter().chain(stroke).join(", "))
    };
    match *mark {
        Mark::Line { ref points, stroke } => {
            path(None, Some(stroke), points.iter().map(point).join(" -- "))
        }
        Mark::Polygon { ref points, fill } => {
            path(Some(fill), None, points.iter().map(point).join(" -- "))
        }
        Mark::Curve { from, control, to, stroke } => {
            // TikZ draws cubic curves, whose handles lie two thirds of the way to the control point.
            let handle =
                |(x, y): Point| point(&((x + 2. * control.0) / 3., (y + 2. * control.1) / 3.));
            path(
                None,
                Some(stroke),
                format!(
                    "{} .. controls {} and {} .. {}",
                    point(&from),
                    handle(from),
                    handle(to),
                    point(&to)
                ),
            )
        }
        Mark::Circle { centre, radius, fill, stroke } => {
            path(fill, stroke, format!("{} circle[radius={:.2}pt]", point(&centre), radius * scale))
        }
        Mark::Box { corner, size, rounding, fill, stroke } => path(
            fill,
            stroke,
            format!(
                "[rounded corners={:.2}pt] {} rectangle +{}",
                rounding * scale,
                point(&corner),
                point(&size)
            ),
        ),
        Mark::Label { at, ref text, size, colour: ink, anchor, bold, upright } => {
            let anchor = match anchor {
                Anchor::Start => "west",
                Anchor::Middle => "center",
                Anchor::End => "east",
            };
            format!(
                "\\node[inner sep=0, anchor={anchor}, rotate={}, scale={:.2}, text={}, font=\\sffamily{}] at {} {{{}}};",
                if upright { 0 } else { 90 },
                size * scale / 10.,
                colour(ink),
                if bold { "\\bfseries" } else { "" },
                point(&at),
                escape(text)
            )
        }
    }
}
