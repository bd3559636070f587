//! Lets plotters draw on a [`Figure`], so that a plot renders as SVG and as LaTeX like any other.

use std::convert::Infallible;

use plotters_backend::text_anchor::{HPos, VPos};
use plotters_backend::{
    BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend, DrawingErrorKind,
    FontStyle, FontTransform,
};

use crate::figure::{Anchor, Colour, Figure, Mark, Point, Stroke, text_width};

pub(super) struct Canvas<'a>(pub &'a mut Figure);

type Drawn<T = ()> = Result<T, DrawingErrorKind<Infallible>>;

fn point((x, y): BackendCoord) -> Point {
    (x.into(), y.into())
}

fn colour(BackendColor { rgb: (red, green, blue), .. }: BackendColor) -> Colour {
    Colour(red, green, blue)
}

fn stroke(style: &impl BackendStyle) -> Stroke {
    Stroke(colour(style.color()), style.stroke_width().into())
}

fn paint(style: &impl BackendStyle, filled: bool) -> (Option<Colour>, Option<Stroke>) {
    (filled.then(|| colour(style.color())), (!filled).then(|| stroke(style)))
}

impl Canvas<'_> {
    fn add(&mut self, ink: BackendColor, mark: Mark) -> Drawn {
        if ink.alpha > 0. {
            self.0.marks.push(mark);
        }
        Ok(())
    }
}

impl DrawingBackend for Canvas<'_> {
    type ErrorType = Infallible;

    fn get_size(&self) -> (u32, u32) {
        (self.0.width as u32, self.0.height as u32)
    }

    fn ensure_prepared(&mut self) -> Drawn {
        Ok(())
    }

    fn present(&mut self) -> Drawn {
        Ok(())
    }

    fn draw_pixel(&mut self, (x, y): BackendCoord, ink: BackendColor) -> Drawn {
        self.draw_rect((x, y), (x + 1, y + 1), &ink, true)
    }

    fn draw_line<S: BackendStyle>(
        &mut self,
        from: BackendCoord,
        to: BackendCoord,
        style: &S,
    ) -> Drawn {
        self.draw_path([from, to], style)
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        path: I,
        style: &S,
    ) -> Drawn {
        self.add(
            style.color(),
            Mark::Line { points: path.into_iter().map(point).collect(), stroke: stroke(style) },
        )
    }

    fn fill_polygon<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        corners: I,
        style: &S,
    ) -> Drawn {
        self.add(
            style.color(),
            Mark::Polygon {
                points: corners.into_iter().map(point).collect(),
                fill: colour(style.color()),
            },
        )
    }

    fn draw_rect<S: BackendStyle>(
        &mut self,
        from: BackendCoord,
        to: BackendCoord,
        style: &S,
        filled: bool,
    ) -> Drawn {
        let (corner, size) = (point(from), point((to.0 - from.0, to.1 - from.1)));
        let (fill, stroke) = paint(style, filled);
        self.add(style.color(), Mark::Box { corner, size, rounding: 0., fill, stroke })
    }

    fn draw_circle<S: BackendStyle>(
        &mut self,
        centre: BackendCoord,
        radius: u32,
        style: &S,
        filled: bool,
    ) -> Drawn {
        let (fill, stroke) = paint(style, filled);
        self.add(
            style.color(),
            Mark::Circle { centre: point(centre), radius: radius.into(), fill, stroke },
        )
    }

    fn draw_text<S: BackendTextStyle>(&mut self, text: &str, style: &S, at: BackendCoord) -> Drawn {
        let (size, upright) = (style.size(), matches!(style.transform(), FontTransform::None));
        let anchor = match style.anchor().h_pos {
            HPos::Left => Anchor::Start,
            HPos::Center => Anchor::Middle,
            HPos::Right => Anchor::End,
        };
        let drop = match style.anchor().v_pos {
            VPos::Top => size / 2.,
            VPos::Center => 0.,
            VPos::Bottom => -size / 2.,
        };
        let (x, y) = point(at);
        let at = if upright { (x, y + drop) } else { (x + drop, y) };
        let bold = matches!(style.style(), FontStyle::Bold);
        self.add(
            style.color(),
            Mark::Label {
                at,
                text: text.into(),
                size,
                colour: colour(style.color()),
                anchor,
                bold,
                upright,
            },
        )
    }

    fn estimate_text_size<S: BackendTextStyle>(&self, text: &str, style: &S) -> Drawn<(u32, u32)> {
        Ok((text_width(text, style.size()) as u32, style.size() as u32))
    }
}
