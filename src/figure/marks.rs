//! Figures, as marks on paper. Lengths are in pixels, and y grows downwards.

use super::{Colour, Piece};

pub(crate) type Point = (f64, f64);

#[derive(Clone)]
pub(crate) struct Figure {
    pub width: f64,
    pub height: f64,
    pub marks: Vec<Mark>,
    /// What the figure shows, for those who cannot see it and for plain text.
    pub alt: String,
    pub pieces: Vec<Piece>,
    /// Whether it shows a board, which keeps its size as play goes on.
    pub is_framed: bool,
    /// The same thing laid out for a phone, where this one would shrink too far.
    pub narrow: Option<Box<Figure>>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Stroke(pub Colour, pub f64);

#[derive(Clone, PartialEq)]
pub(crate) enum Mark {
    Line {
        points: Vec<Point>,
        stroke: Stroke,
    },
    Curve {
        from: Point,
        control: Point,
        to: Point,
        stroke: Stroke,
    },
    Polygon {
        points: Vec<Point>,
        fill: Colour,
    },
    Circle {
        centre: Point,
        radius: f64,
        fill: Option<Colour>,
        stroke: Option<Stroke>,
    },
    Box {
        corner: Point,
        size: Point,
        rounding: f64,
        fill: Option<Colour>,
        stroke: Option<Stroke>,
    },
    /// Text whose middle line passes through `at`.
    Label {
        at: Point,
        text: String,
        size: f64,
        colour: Colour,
        anchor: Anchor,
        bold: bool,
        upright: bool,
    },
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Anchor {
    Start,
    Middle,
    End,
}

impl Mark {
    pub(super) fn halo((x, y): Point, size: Point, rounding: f64) -> Self {
        let corner = (x - size.0 / 2., y - size.1 / 2.);
        Self::Box { corner, size, rounding, fill: None, stroke: None }
    }

    pub(super) fn halo_round(centre: Point, radius: f64) -> Self {
        Self::Circle { centre, radius, fill: None, stroke: None }
    }
}

impl Figure {
    pub fn new((width, height): Point, alt: String) -> Self {
        Self {
            width,
            height,
            marks: Vec::new(),
            alt,
            pieces: Vec::new(),
            is_framed: false,
            narrow: None,
        }
    }

    pub(super) fn framed(size: Point, alt: String) -> Self {
        Self { is_framed: true, ..Self::new(size, alt) }
    }

    pub fn label(
        &mut self,
        at: Point,
        text: impl ToString,
        size: f64,
        colour: Colour,
        anchor: Anchor,
    ) {
        let text = text.to_string();
        self.marks.push(Mark::Label { at, text, size, colour, anchor, bold: false, upright: true });
    }

    pub fn bold_label(&mut self, at: Point, text: impl ToString, size: f64, colour: Colour) {
        let (text, anchor) = (text.to_string(), Anchor::Middle);
        self.marks.push(Mark::Label { at, text, size, colour, anchor, bold: true, upright: true });
    }

    pub fn disc(&mut self, centre: Point, radius: f64, fill: Colour, stroke: Option<Stroke>) {
        self.marks.push(Mark::Circle { centre, radius, fill: Some(fill), stroke });
    }

    pub fn tile(
        &mut self,
        corner: Point,
        size: Point,
        rounding: f64,
        fill: Colour,
        stroke: Option<Stroke>,
    ) {
        self.marks.push(Mark::Box { corner, size, rounding, fill: Some(fill), stroke });
    }
}

/// A generous estimate, since the reader's font is not known.
pub(crate) fn text_width(text: &str, size: f64) -> f64 {
    let width = |c: char| match c {
        ' ' | ',' | '.' | '(' | ')' | '{' | '}' | '[' | ']' | 'i' | 'l' | '*' => 0.36,
        'm' | 'w' | 'A'..='Z' => 0.78,
        '\u{2e80}'.. => 1.,
        _ => 0.6,
    };
    text.chars().map(width).sum::<f64>() * size
}
