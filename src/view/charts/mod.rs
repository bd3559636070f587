//! Plots, drawn by plotters.
//!
//! Both axes count half units from their first number. That leaves half a unit of margin, lets a
//! square be centred on its number, and keeps heaps near 10¹⁸ exact.

mod canvas;
mod heat_map;
mod scatter;

use std::error::Error;

use plotters::coord::Shift;
use plotters::coord::combinators::{BindKeyPoints, WithKeyPoints};
use plotters::coord::types::RangedCoordi64;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use self::canvas::Canvas;
use crate::figure::{Colour, Figure, text_width};

const TICK_SIZE: f64 = 16.;
/// A plot with more points than this merges those that would overlap.
pub const MOST_POINTS: usize = 2500;
/// A heat map wider than this shows one square of each block.
pub const MOST_SQUARES: u64 = 64;

type Chart<'a, 'b> = ChartContext<
    'a,
    Canvas<'b>,
    Cartesian2d<WithKeyPoints<RangedCoordi64>, WithKeyPoints<RangedCoordi64>>,
>;
type Area<'a> = DrawingArea<Canvas<'a>, Shift>;
type Drawn<T = ()> = Result<T, Box<dyn Error>>;

#[derive(Clone)]
pub struct Axis {
    pub title: String,
    pub first: i128,
    pub count: u64,
    /// Whether the numbers fall, as a king's distances do along its board.
    pub falling: bool,
}

impl Axis {
    pub fn new(title: &str, first: impl Into<i128>, last: impl Into<i128>) -> Self {
        let first = first.into();
        Self { title: title.into(), first, count: (last.into() - first) as u64 + 1, falling: false }
    }

    fn label(&self, half_units: i64) -> String {
        self.number(half_units as u64 / 2).to_string()
    }

    pub fn number(&self, offset: u64) -> i128 {
        self.first + i128::from(if self.falling { self.count - 1 - offset } else { offset })
    }

    fn label_width(&self) -> f64 {
        text_width(&self.label(0), TICK_SIZE)
            .max(text_width(&self.label(self.end() - 1), TICK_SIZE))
    }

    fn end(&self) -> i64 {
        2 * self.count as i64 - 1
    }

    /// Ticks at the multiples of 1, 2, 5, 10, 20, …, at most `most` of them.
    fn range(&self, most: f64) -> WithKeyPoints<RangedCoordi64> {
        let steps = (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
        let step = steps
            .into_iter()
            .find(|&step| self.count.div_ceil(step) <= (most as u64).max(2))
            .unwrap_or(self.count);
        let start =
            if self.falling { self.number(0) } else { -self.first }.rem_euclid(step.into()) as u64;
        (-1..self.end()).with_key_points(
            (start..self.count).step_by(step as usize).map(|offset| 2 * offset as i64).collect(),
        )
    }
}

fn rgb(Colour(red, green, blue): Colour) -> RGBColor {
    RGBColor(red, green, blue)
}

fn font(size: f64, colour: Colour, across: HPos) -> TextStyle<'static> {
    ("sans-serif", size).into_font().color(&rgb(colour)).pos(Pos::new(across, VPos::Center))
}

/// The title, the axes, and room on top for a legend.
pub struct Frame {
    pub title: String,
    pub x: Axis,
    pub y: Axis,
    pub alt: String,
}

impl Frame {
    const TOP: i32 = 70;
    const LEGEND_LINE: i32 = 22;
    const BOTTOM: i32 = 56;

    fn left(&self) -> i32 {
        self.y.label_width() as i32 + 46
    }

    /// Draws the frame around a plotting area of this size, and lets `content` fill it.
    fn draw(
        &self,
        (width, height): (f64, f64),
        (more_legend_lines, right): (i32, f64),
        content: impl FnOnce(&Area, &mut Chart) -> Drawn,
    ) -> Figure {
        let top = Self::TOP + more_legend_lines * Self::LEGEND_LINE;
        let needed = text_width(&self.title, 20.) + 20.;
        let right =
            (right + self.x.label_width() / 2.).max(needed - width - f64::from(self.left()));
        let size =
            (width + f64::from(self.left()) + right, height + f64::from(top + Self::BOTTOM + 8));
        let mut figure = Figure::new(size, self.alt.clone());
        let drawn = (|| {
            let area = Canvas(&mut figure).into_drawing_area();
            let title = ("sans-serif", 20, FontStyle::Bold).into_font().color(&rgb(Colour::INK));
            area.draw_text(&self.title, &title, (10, 10))?;
            let mut chart = ChartBuilder::on(&area)
                .margin_top(top)
                .margin_right(right as i32)
                .margin_left(8)
                .margin_bottom(8)
                .x_label_area_size(Self::BOTTOM)
                .y_label_area_size(self.left() - 8)
                .build_cartesian_2d(
                    self.x.range(width / (self.x.label_width() + 16.).max(30.)),
                    self.y.range(height / 28.),
                )?;
            chart
                .configure_mesh()
                .bold_line_style(rgb(Colour::RULING))
                .light_line_style(TRANSPARENT)
                .axis_style(rgb(Colour::INK))
                .label_style(("sans-serif", TICK_SIZE).into_font().color(&rgb(Colour::INK)))
                .axis_desc_style(("sans-serif", 17).into_font().color(&rgb(Colour::INK)))
                .x_label_formatter(&|x| self.x.label(*x))
                .y_label_formatter(&|y| self.y.label(*y))
                .x_desc(&self.x.title)
                .y_desc(&self.y.title)
                .draw()?;
            content(&area, &mut chart)
        })();
        drawn.expect("the canvas cannot fail");
        figure
    }

    fn legend_at(&self, offset: i32) -> (i32, i32) {
        (self.left() + 8 + offset, Self::TOP - 18)
    }
}
