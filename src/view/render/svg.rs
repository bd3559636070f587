//! A figure as SVG.

use itertools::Itertools;

use super::html::escape;
use super::rounded;
use crate::figure::{Anchor, Colour, Figure, Mark, Point, Stroke};

pub fn render(figure: &Figure) -> String {
    let (width, height) = (figure.width.ceil(), figure.height.ceil());
    let body = format!(
        r##"<rect width="100%" height="100%" fill="#{}"/>{}"##,
        Colour::PAPER,
        marks(&figure.marks)
    );
    // An image takes the colour scheme of the page around it, even where that page allows no styles.
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="Helvetica,Arial,sans-serif" role="img"><title>{}</title><style>:root{{color-scheme:light dark}}{}</style>{body}</svg>"#,
        xml(&figure.alt),
        themed_colours(&body)
    )
}

/// Marks that are painted alike share a group, which keeps a large plot small.
pub fn marks(marks: &[Mark]) -> String {
    let groups = marks.iter().chunk_by(|mark| paint(mark));
    groups
        .into_iter()
        .map(|(paint, marks)| format!("<g {paint}>{}</g>", marks.map(shape).join("")))
        .join("")
}

/// The style rules that give the colours in this SVG their dark forms.
pub fn themed_colours(svg: &str) -> String {
    let used = Colour::THEMED.into_iter().filter(|(light, _)| svg.contains(&format!("#{light}")));
    let rules = used.cartesian_product(["fill", "stroke"]).map(|((light, dark), paint)| {
        format!(r##"[{paint}="#{light}"]{{{paint}:light-dark(#{light},#{dark})}}"##)
    });
    rules.collect()
}

/// XML has no way to write most control characters.
fn xml(text: &str) -> String {
    escape(&text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " "))
}

fn paint(mark: &Mark) -> String {
    let both = |fill: Option<Colour>, stroke: Option<Stroke>| {
        let fill = fill.map_or("none".into(), |fill| format!("#{fill}"));
        let stroke = stroke.map(|Stroke(colour, width)| {
            format!(r##" stroke="#{colour}" stroke-width="{width}""##)
        });
        format!(r#"fill="{fill}"{}"#, stroke.unwrap_or_default())
    };
    match *mark {
        Mark::Line { stroke, .. } | Mark::Curve { stroke, .. } => both(None, Some(stroke)),
        Mark::Polygon { fill, .. } => both(Some(fill), None),
        Mark::Box { fill, stroke: None, rounding: 0., .. } => {
            both(fill, None) + r#" shape-rendering="crispEdges""#
        }
        Mark::Circle { fill, stroke, .. } | Mark::Box { fill, stroke, .. } => both(fill, stroke),
        Mark::Label { size, colour, anchor, bold, .. } => {
            let anchor = match anchor {
                Anchor::Start => "start",
                Anchor::Middle => "middle",
                Anchor::End => "end",
            };
            let weight = if bold { r#" font-weight="bold""# } else { "" };
            format!(
                r#"{} font-size="{}" text-anchor="{anchor}"{weight}"#,
                both(Some(colour), None),
                rounded(size)
            )
        }
    }
}

fn point(&(x, y): &Point) -> String {
    format!("{},{}", rounded(x), rounded(y))
}

pub fn shape(mark: &Mark) -> String {
    match mark {
        Mark::Line { points, .. } | Mark::Polygon { points, .. } => {
            format!(r#"<path d="M{}"/>"#, points.iter().map(point).join(" "))
        }
        Mark::Curve { from, control, to, .. } => {
            format!(r#"<path d="M{}Q{} {}"/>"#, point(from), point(control), point(to))
        }
        Mark::Circle { centre: (x, y), radius, .. } => format!(
            r#"<circle cx="{}" cy="{}" r="{}"/>"#,
            rounded(*x),
            rounded(*y),
            rounded(*radius)
        ),
        Mark::Box { corner, size: (width, height), rounding: 0., .. } => {
            format!(
                r#"<path d="M{}h{width}v{}h-{width}z"/>"#,
                point(corner),
                rounded(*height),
                width = rounded(*width)
            )
        }
        Mark::Box { corner: (x, y), size: (width, height), rounding, .. } => {
            let [x, y, width, height] = [*x, *y, *width, *height].map(rounded);
            format!(r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{rounding}"/>"#)
        }
        Mark::Label { at, text, upright, .. } => {
            let turn = if *upright {
                String::new()
            } else {
                format!(r#" transform="rotate(-90 {})""#, point(at))
            };
            format!(
                r#"<text x="{}" y="{}" dy=".35em"{turn}>{}</text>"#,
                rounded(at.0),
                rounded(at.1),
                xml(text)
            )
        }
    }
}
