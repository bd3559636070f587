//! Heaps in blocks of 1, 2, 4, 8, …, with equal blocks under each other.

use itertools::Itertools;

use super::heaps::{LEFT, MOST_HEAPS, MOST_STONES, stone};
use super::{Anchor, Colour, Figure, Mark, Picture, Point, Spot, Stroke, Undrawn};
use crate::words::listed;

const PITCH: f64 = 22.;
const PADDING: f64 = 4.;
const GAP: f64 = 12.;
const FOOT: f64 = 52.;

/// The columns for heaps up to some size.
#[derive(Clone, Copy)]
pub(crate) struct Blocks {
    bits: u32,
}

/// How many stones a block is deep, and its size on paper.
fn shape(block: u64) -> (u64, Point) {
    let deep = match block {
        ..=2 => 1,
        3..=16 => 2,
        _ => 4,
    };
    let length = |stones: u64| stones as f64 * PITCH + 2. * PADDING;
    (deep, (length(block / deep), length(deep)))
}

impl Blocks {
    pub fn for_heaps(sizes: &[u64]) -> Result<Self, Undrawn> {
        let largest = sizes.iter().copied().max().unwrap_or(0);
        if largest > MOST_STONES || sizes.len() > MOST_HEAPS {
            return Err(Undrawn::TooLarge);
        }
        Ok(Self { bits: largest.max(1).ilog2() + 1 })
    }

    /// Every nim-sum of such heaps is below this.
    pub fn limit(self) -> u64 {
        1 << self.bits
    }

    /// Each size of block, the largest first, with its left edge and its width.
    fn columns(self) -> impl Iterator<Item = (u64, f64, f64)> {
        (0..self.bits).rev().scan(LEFT - 10., |left, bit| {
            let (start, (_, (width, _))) = (*left, shape(1 << bit));
            *left += width + GAP;
            Some((1 << bit, start, width))
        })
    }

    fn row_height(self) -> f64 {
        shape(self.limit() / 2).1.1 + GAP
    }

    fn sheet(self, height: f64, alt: String) -> Figure {
        let right = self.columns().last().map_or(0., |(_, left, width)| left + width);
        Figure::new((right + GAP, height), alt)
    }

    fn draw_heap(self, figure: &mut Figure, heap: u64, size: u64, fill: impl Fn(u64) -> Colour) {
        let middle = (heap as f64 + 0.5) * self.row_height();
        figure.label((LEFT - 22., middle), size, 19., Colour::INK, Anchor::End);
        let blocks = || self.columns().filter(|(block, ..)| size & block != 0);
        for (block, left, _) in blocks() {
            let (extent, rim) = (shape(block).1, Stroke(Colour::PENCIL, 1.2));
            figure.tile((left, middle - extent.1 / 2.), extent, 9., fill(block), Some(rim));
        }
        let places = blocks().flat_map(|(block, left, _)| {
            let (deep, (_, height)) = shape(block);
            let along = |stones: u64| PADDING + (stones as f64 + 0.5) * PITCH;
            (0..block)
                .map(move |at| (left + along(at / deep), middle - height / 2. + along(at % deep)))
        });
        (0..).zip(places).for_each(|(index, at)| stone(figure, Spot::Stone { heap, index }, at));
    }

    /// Marks the columns that have a block left over.
    fn draw_bands(self, figure: &mut Figure, nim_sum: u64) {
        for (_, left, width) in self.columns().filter(|(block, ..)| nim_sum & block != 0) {
            figure.tile((left - 4., 0.), (width + 8., figure.height), 0., Colour::CREAM, None);
        }
    }

    fn draw_foot(self, figure: &mut Figure, nim_sum: u64) {
        let top = figure.height - FOOT;
        for (label, down) in [("block", 14.), ("odd", 37.)] {
            figure.label((LEFT - 18., top + down), label, 14., Colour::PENCIL, Anchor::End);
        }
        for (block, left, width) in self.columns() {
            let middle = left + width / 2.;
            figure.label((middle, top + 14.), block, 15., Colour::PENCIL, Anchor::Middle);
            figure.bold_label(
                (middle, top + 37.),
                u8::from(nim_sum & block != 0),
                19.,
                Colour::INK,
            );
        }
    }

    fn left_over(self, nim_sum: u64) -> String {
        let blocks = self.columns().map(|(block, ..)| block).filter(|block| nim_sum & block != 0);
        match nim_sum {
            0 => "All the blocks pair off".into(),
            _ => format!("Blocks left over: {}", listed(blocks, "and")),
        }
    }

    /// One heap, as a board shows it.
    pub fn heap(self, size: u64) -> Figure {
        let mut figure = self.sheet(self.row_height(), String::new());
        self.draw_heap(&mut figure, 0, size, |_| Colour::PAPER);
        figure
    }

    /// What goes behind each heap of a board, and what goes under them all.
    pub fn tally(self, nim_sum: u64) -> [Figure; 2] {
        let mut figures =
            [self.row_height(), FOOT].map(|height| self.sheet(height, self.left_over(nim_sum)));
        figures.iter_mut().for_each(|figure| self.draw_bands(figure, nim_sum));
        self.draw_foot(&mut figures[1], nim_sum);
        figures
    }
}

/// Heaps whose equal blocks are tied together in pairs.
pub(crate) fn paired_blocks(sizes: &[u64]) -> Picture {
    let (blocks, nim_sum) =
        (Blocks::for_heaps(sizes)?, sizes.iter().fold(0, |sum, size| sum ^ size));
    let alt = format!("Heaps of {} in blocks. {}", listed(sizes, "and"), blocks.left_over(nim_sum));
    let mut figure = blocks.sheet(sizes.len() as f64 * blocks.row_height() + FOOT, alt);
    blocks.draw_bands(&mut figure, nim_sum);
    for (block, left, width) in blocks.columns() {
        for pair in sizes.iter().positions(|size| size & block != 0).tuples::<(_, _)>() {
            let end = |heap: usize| (left + width / 2., (heap as f64 + 0.5) * blocks.row_height());
            let points = vec![end(pair.0), end(pair.1)];
            figure.marks.push(Mark::Line { points, stroke: Stroke(Colour::GREEN, 6.) });
        }
    }
    for (heap, &size) in sizes.iter().enumerate() {
        let is_last = |block: u64| sizes[heap + 1..].iter().all(|later| later & block == 0);
        let fill = |block| {
            if nim_sum & block != 0 && is_last(block) { Colour::AMBER } else { Colour::PAPER }
        };
        blocks.draw_heap(&mut figure, heap as u64, size, fill);
    }
    blocks.draw_foot(&mut figure, nim_sum);
    Ok(figure)
}
