//! A rectangle, with the squares that can be cut from its end.

use super::{Anchor, Colour, Figure, Mark, Picture, Spot, Stroke, Undrawn};

const MOST_SQUARES: u64 = 20;
const LONGEST: f64 = 400.;
const TALLEST: f64 = 130.;
const TOP: f64 = 30.;

/// It lies on its longer side. Its pieces are [`Spot::Cell`], counted from 1 at the right end.
pub(crate) fn rectangle(long: u64, short: u64) -> Picture {
    let squares = long.checked_div(short).unwrap_or(0);
    if squares > MOST_SQUARES {
        return Err(Undrawn::TooLarge);
    }
    let ratio = if short == 0 { 1. } else { long as f64 / short as f64 };
    let side = (LONGEST / ratio).min(TALLEST);
    let left = 20. + super::text_width(&short.to_string(), 19.);
    let (width, height) = (side * ratio, if short == 0 { 2. } else { side });
    let size = (left + width + 10., TOP + height + 14.);
    let mut figure = Figure::new(size, format!("A rectangle of {long} by {short}"));
    figure.label((left + width / 2., TOP / 2.), long, 19., Colour::INK, Anchor::Middle);
    figure.label((left - 10., TOP + height / 2.), short, 19., Colour::INK, Anchor::End);
    let edge = Some(Stroke(Colour::PENCIL, 1.));
    figure.tile((left, TOP), (width, height), 0., Colour::STONE, edge);
    for number in 1..=squares {
        let x = left + width - number as f64 * side;
        let halo = Mark::halo((x + side / 2., TOP + side / 2.), (side - 3., side - 3.), 3.);
        figure.piece(Spot::Cell(number), halo, false, |figure| {
            figure.tile((x, TOP), (side, side), 0., Colour::SAND, edge);
        });
    }
    Ok(figure)
}
