//! A row of cells, and a grid of them.

use itertools::{Itertools, iproduct};

use super::{Anchor, Colour, Figure, Mark, Picture, Point, Spot, Stroke, Undrawn};

const MOST_ACROSS: u64 = 30;
const LONGEST_ROW: u64 = 40;
const TALLEST_STACK: u64 = 20;
const MARGIN: f64 = 8.;
const WIDEST_CELL: f64 = 46.;
/// The height of a counter in a stack, and of a stair.
const LEVEL: f64 = 18.;

/// What one place of a row or a grid shows. The default is nothing at all.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cell {
    /// The colour of its square.
    pub floor: Option<Colour>,
    /// A coin or a playing piece.
    pub disc: Option<Colour>,
    pub sign: Option<char>,
    /// Whether it is out of play: covered, eaten or gone.
    pub is_spent: bool,
    /// In a row, how many counters are stacked on it.
    pub stack: u64,
    /// In a row, how many stairs up it is.
    pub stairs: u64,
}

impl Cell {
    pub fn square(colour: Colour) -> Self {
        Self { floor: Some(colour), ..Self::default() }
    }

    pub fn with_disc(self, colour: Colour) -> Self {
        Self { disc: Some(colour), ..self }
    }

    pub fn with_sign(self, sign: char) -> Self {
        Self { sign: Some(sign), ..self }
    }

    pub fn spent(self) -> Self {
        Self { is_spent: true, ..self }
    }

    fn draw(self, figure: &mut Figure, spot: Spot, (x, y): Point, side: f64) {
        let centre = (x + side / 2., y + side / 2.);
        let halo = match self.floor {
            Some(_) => Mark::halo(centre, (side - 3., side - 3.), 3.),
            None => Mark::halo_round(centre, side / 2. - 1.),
        };
        figure.piece(spot, halo, self.is_spent, |figure| {
            if let Some(floor) = self.floor {
                let edge = if self.is_spent { Colour::RULING } else { Colour::PENCIL };
                figure.tile(
                    (x + 1., y + 1.),
                    (side - 2., side - 2.),
                    3.,
                    floor,
                    Some(Stroke(edge, 1.)),
                );
            }
            if let Some(disc) = self.disc {
                figure.disc(centre, side * 0.4, disc, Some(Stroke(Colour::PENCIL, 1.)));
            }
            if let Some(sign) = self.sign {
                let under = self.disc.or(self.floor).unwrap_or(Colour::PAPER);
                figure.bold_label(centre, sign, side * 0.5, under.ink());
            }
        });
    }
}

/// Its pieces are [`Spot::Square`]. `cell` gets the row and the column, from the top left.
pub(crate) fn grid(
    rows: u64,
    columns: u64,
    alt: String,
    cell: impl Fn(u64, u64) -> Cell,
) -> Picture {
    inset_grid(rows, columns, MARGIN, alt, cell)
}

/// A [`grid`] with these numbers beside its rows and above its columns.
pub(crate) fn headed_grid(
    beside: &[u64],
    above: &[u64],
    alt: String,
    cell: impl Fn(u64, u64) -> Cell,
) -> Picture {
    const INSET: f64 = 28.;
    let (rows, columns) = (beside.len() as u64, above.len() as u64);
    let mut figure = inset_grid(rows, columns, INSET, alt, cell)?;
    let middle = |index: usize| INSET + (index as f64 + 0.5) * square_side(rows, columns);
    let beside = beside.iter().enumerate().map(|(row, number)| ((15., middle(row)), number));
    let above = above.iter().enumerate().map(|(column, number)| ((middle(column), 16.), number));
    for (at, number) in beside.chain(above) {
        figure.label(at, number, 14., Colour::PENCIL, Anchor::Middle);
    }
    Ok(figure)
}

fn square_side(rows: u64, columns: u64) -> f64 {
    (480. / rows.max(columns) as f64).clamp(20., WIDEST_CELL).floor()
}

fn inset_grid(
    rows: u64,
    columns: u64,
    inset: f64,
    alt: String,
    cell: impl Fn(u64, u64) -> Cell,
) -> Picture {
    if rows.max(columns) > MOST_ACROSS {
        return Err(Undrawn::TooLarge);
    }
    let side = square_side(rows, columns);
    let along = |count: u64| inset + count as f64 * side;
    let mut figure = Figure::framed((along(columns) + MARGIN, along(rows) + MARGIN), alt);
    for (row, column) in iproduct!(0..rows, 0..columns) {
        let corner = (along(column), along(row));
        cell(row, column).draw(&mut figure, Spot::Square { row, column }, corner, side);
    }
    Ok(figure)
}

/// Cells with these numbers under them, and room for stacks `headroom` high. Its pieces are
/// [`Spot::Cell`] and [`Spot::Counter`].
pub(crate) fn row(
    numbers: std::ops::Range<u64>,
    headroom: u64,
    alt: String,
    cell: impl Fn(u64) -> Cell,
) -> Picture {
    if numbers.end - numbers.start > LONGEST_ROW || headroom > TALLEST_STACK {
        return Err(Undrawn::TooLarge);
    }
    let cells = numbers.map(|number| (number, cell(number))).collect_vec();
    let side = if cells.len() > 12 { 34. } else { 42. };
    let stairs = cells.iter().map(|(_, cell)| cell.stairs).max().unwrap_or(0);
    let floor = MARGIN + (headroom + stairs) as f64 * LEVEL;
    let size = (2. * MARGIN + cells.len() as f64 * side, floor + side + 26.);
    let mut figure = Figure::framed(size, alt);
    for (place, (number, cell)) in cells.into_iter().enumerate() {
        let (x, y) = (MARGIN + place as f64 * side, floor - cell.stairs as f64 * LEVEL);
        let middle = x + side / 2.;
        figure.label((middle, floor + side + 12.), number, 14., Colour::PENCIL, Anchor::Middle);
        match cell.floor.filter(|_| cell.stairs > 0) {
            // A stair reaches down to the ground.
            Some(colour) => {
                let (size, edge) = ((side - 2., floor - y + side - 2.), Stroke(Colour::PENCIL, 1.));
                figure.tile((x + 1., y + 1.), size, 3., colour, Some(edge));
            }
            None => cell.draw(&mut figure, Spot::Cell(number), (x, y), side),
        }
        for index in 0..cell.stack {
            let top = y - (index + 1) as f64 * LEVEL;
            let halo = Mark::halo((middle, top + LEVEL / 2.), (side - 2., LEVEL), 8.);
            figure.piece(Spot::Counter { cell: number, index }, halo, false, |figure| {
                let (size, rim) = ((side - 8., LEVEL - 3.), Stroke(Colour::COCOA, 1.2));
                figure.tile((x + 4., top + 1.5), size, 7., Colour::GOLD, Some(rim));
            });
        }
    }
    Ok(figure)
}
