//! Values against one number.

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::{Frame, MOST_POINTS, font, rgb};
use crate::figure::{Colour, Figure};

const WIDE: f64 = 720.;
const NARROW: f64 = 300.;

/// Two corners, and the least value between them.
type Band = ([(i64, i64); 2], u64);

impl Frame {
    /// Values against a number. `points` are offsets along the two axes, and `period` is the
    /// start and length of a band to mark.
    pub fn scatter(
        &self,
        points: &mut dyn Iterator<Item = (u64, u64)>,
        count: usize,
        period: Option<(u64, u64)>,
    ) -> Figure {
        let height = (self.y.count as f64 * 52.).clamp(150., 330.);
        let (bands, points) = match count > MOST_POINTS {
            true => (self.merged(points, (WIDE, height)), Vec::new()),
            false => (Vec::new(), points.collect()),
        };
        let narrow = self.laid_out((NARROW, height.min(250.)), &points, &bands, period);
        Figure {
            narrow: Some(narrow.into()),
            ..self.laid_out((WIDE, height), &points, &bands, period)
        }
    }

    fn laid_out(
        &self,
        size: (f64, f64),
        points: &[(u64, u64)],
        bands: &[Band],
        period: Option<(u64, u64)>,
    ) -> Figure {
        // A narrow plot has a line of its legend for each entry.
        let more_lines = if size.0 < WIDE { 1 + i32::from(period.is_some()) } else { 0 };
        let entry = |index: i32| match self.legend_at(0) {
            (x, y) if more_lines > 0 => (x, y + Self::LEGEND_LINE * index),
            (x, y) => (x + 248 * index, y),
        };
        self.draw(size, (more_lines, 16.), |area, chart| {
            let (won, lost) = (rgb(Colour::VERMILION).filled(), rgb(Colour::BLUE).filled());
            let diamond = |radius: i32| {
                Polygon::new([(0, -radius), (radius, 0), (0, radius), (-radius, 0)], lost)
            };
            let caption = |text: &str| {
                Text::new(text.to_string(), (14, 0), font(16., Colour::INK, HPos::Left))
            };
            area.draw(
                &(EmptyElement::at(entry(0))
                    + Circle::new((0, 0), 6, won)
                    + caption("N: the player to move wins")),
            )?;
            area.draw(
                &(EmptyElement::at(entry(1)) + diamond(8) + caption("P: the player to move loses")),
            )?;
            if let Some((start, length)) = period {
                let band = rgb(Colour::CREAM).filled();
                let (from, to) =
                    (2 * start as i64 - 1, 2 * (start + length).min(self.x.count) as i64 - 1);
                chart.draw_series([Rectangle::new([(from, -1), (to, self.y.end())], band)])?;
                area.draw(
                    &(EmptyElement::at(entry(2))
                        + Rectangle::new([(-8, -8), (8, 8)], band)
                        + caption(&format!("proved period: {length}"))),
                )?;
            }
            let is_lost = |y: u64| self.y.first == 0 && y == 0;
            chart.draw_series(bands.iter().map(|&(corners, y)| {
                Rectangle::new(corners, if is_lost(y) { lost } else { won })
            }))?;
            let least = if points.len() as f64 <= size.0 * 0.56 { 3. } else { 2. };
            let radius = (size.0 / self.x.count as f64 * 0.4).clamp(least, 6.) as i32;
            let (losing, winning): (Vec<_>, Vec<_>) = points
                .iter()
                .map(|&(x, y)| (2 * x as i64, 2 * y as i64))
                .partition(|&(_, y)| is_lost(y as u64));
            chart.draw_series(winning.into_iter().map(|at| Circle::new(at, radius, won)))?;
            chart.draw_series(
                losing.into_iter().map(|at| EmptyElement::at(at) + diamond(radius + 2)),
            )?;
            Ok(())
        })
    }

    /// Rounds the points to a coarse raster, and joins neighbours in a row into bars, each with the
    /// least value that it stands for. The value 0 keeps a row to itself.
    fn merged(
        &self,
        points: &mut dyn Iterator<Item = (u64, u64)>,
        (width, height): (f64, f64),
    ) -> Vec<Band> {
        let (across, up) =
            (self.x.count.div_ceil(width as u64 / 3), self.y.count.div_ceil(height as u64 / 3));
        let mut raster = vec![
            vec![false; (self.x.count / across) as usize + 1];
            (self.y.count / up) as usize + 2
        ];
        for (x, y) in points {
            raster[y.div_ceil(up) as usize][(x / across) as usize] = true;
        }
        let mut bars = Vec::new();
        for (y, row) in (0u64..).step_by(up as usize).zip(raster) {
            let (low, high) = (2 * (y + 1).saturating_sub(up) as i64 - 1, 2 * y as i64 + 1);
            let high = if y == 0 { (4 * up as i64 - 3).min(3 * up as i64) } else { high };
            let mut x = -1;
            for run in row.chunk_by(|a, b| a == b) {
                let end = x + 2 * (run.len() as u64 * across) as i64;
                if run[0] {
                    bars.push(([(x, low), (end, high)], y));
                }
                x = end;
            }
        }
        bars.reverse();
        bars
    }
}
