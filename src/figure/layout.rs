//! Places a graph's vertices in layers, and bends its arrows round them.

use itertools::Itertools;

use super::Point;
use crate::order::InOrder;

const MARGIN: f64 = 14.;
/// The shape of a notebook's page or a slide.
const SCREEN: Point = (960., 600.);

#[derive(Clone)]
pub struct Layout {
    pub size: Point,
    pub centres: Vec<Point>,
    pub arrows: Vec<Arrow>,
}

/// A quadratic curve between the edges of two vertices.
#[derive(Clone)]
pub struct Arrow {
    pub ends: (usize, usize),
    pub curve: [Point; 3],
}

impl Layout {
    /// `sizes` are the vertices' boxes, and every arrow leads to a lower layer.
    pub fn new(sizes: &[Point], arrows: &[Vec<usize>], layers: &[usize]) -> Self {
        let ranks = ordered_ranks(arrows, layers);
        let (across, down) = (place(&ranks, sizes, true), place(&ranks, sizes, false));
        let shrinkage = |centres: &[Point], screens: f64| {
            let (low, high) = extent(centres.iter().copied());
            ((high.0 - low.0) / SCREEN.0).max((high.1 - low.1) / SCREEN.1 / screens).max(1.)
        };
        // A page can scroll a little, but what fits one screen is better.
        let cost = |centres: &[Point]| (shrinkage(centres, 1.5), shrinkage(centres, 1.) > 1.);
        let centres = if cost(&across) <= cost(&down) { across } else { down };
        let pairs = arrows
            .iter()
            .enumerate()
            .flat_map(|(from, targets)| targets.iter().map(move |&to| (from, to)));
        let arrows =
            pairs.map(|ends| Arrow { ends, curve: route(ends, &centres, sizes) }).collect_vec();

        let corners = centres
            .iter()
            .zip(sizes)
            .flat_map(|(&(x, y), &(w, h))| [(x - w / 2., y - h / 2.), (x + w / 2., y + h / 2.)]);
        let bends = arrows.iter().flat_map(|arrow| [0.3, 0.5, 0.7].map(|t| along(arrow.curve, t)));
        let (low, high) = extent(corners.chain(bends));
        let shift = |(x, y): Point| (x - low.0 + MARGIN, y - low.1 + MARGIN);
        Self {
            size: (high.0 - low.0 + 2. * MARGIN, high.1 - low.1 + 2. * MARGIN),
            centres: centres.into_iter().map(shift).collect(),
            arrows: arrows
                .into_iter()
                .map(|arrow| Arrow { curve: arrow.curve.map(shift), ..arrow })
                .collect(),
        }
    }
}

pub(super) fn extent(points: impl Iterator<Item = Point>) -> (Point, Point) {
    points.fold(((f64::MAX, f64::MAX), (f64::MIN, f64::MIN)), |(low, high), (x, y)| {
        ((low.0.min(x), low.1.min(y)), (high.0.max(x), high.1.max(y)))
    })
}

/// The layers from the start of play, each sorted by where its vertices' sources stand.
fn ordered_ranks(arrows: &[Vec<usize>], layers: &[usize]) -> Vec<Vec<usize>> {
    let mut pulls = vec![(0., 0.); arrows.len()];
    let top = layers.iter().copied().max().unwrap_or(0);
    let rank = |layer: usize| {
        let mean = |&vertex: &usize| pulls[vertex].0 / f64::max(pulls[vertex].1, 1.);
        let members = layers.iter().positions(|&own| own == layer);
        let rank = members.in_order_by(|a, b| mean(a).total_cmp(&mean(b))).collect_vec();
        for (place, &vertex) in rank.iter().enumerate() {
            for &target in &arrows[vertex] {
                pulls[target].0 += place as f64 - (rank.len() - 1) as f64 / 2.;
                pulls[target].1 += 1.;
            }
        }
        rank
    };
    (0..=top).rev().map(rank).collect()
}

fn place(ranks: &[Vec<usize>], sizes: &[Point], across: bool) -> Vec<Point> {
    let turned = |(x, y): Point| if across { (x, y) } else { (y, x) };
    let widest_rank = ranks.iter().map(Vec::len).max().unwrap_or(1) as f64;
    let gap = (34. + 24. * widest_rank)
        .min(640. / ranks.len() as f64)
        .max((34. + 7. * widest_rank).min(100.));
    let (mut centres, mut depth) = (vec![(0., 0.); sizes.len()], 0.);
    for rank in ranks {
        let (length, breadth) = rank
            .iter()
            .map(|&vertex| turned(sizes[vertex]))
            .fold((0f64, 0f64), |most, size| (most.0.max(size.0), most.1.max(size.1)));
        let pitch = breadth + if rank.len() > 6 { 12. } else { 34. };
        for (place, &vertex) in rank.iter().enumerate() {
            centres[vertex] = turned((
                depth + length / 2.,
                (place as f64 - (rank.len() - 1) as f64 / 2.) * pitch,
            ));
        }
        depth += length + gap;
    }
    centres
}

fn mix(a: Point, b: Point, t: f64) -> Point {
    (a.0 + (b.0 - a.0) * t, a.1 + (b.1 - a.1) * t)
}

pub(super) fn along([from, control, to]: [Point; 3], t: f64) -> Point {
    mix(mix(from, control, t), mix(control, to, t), t)
}

/// A box, by its centre and its size.
type Obstacle = (Point, Point);

fn is_inside((centre, size): Obstacle, (x, y): Point, room: f64) -> bool {
    (x - centre.0).abs() < size.0 / 2. + room && (y - centre.1).abs() < size.1 / 2. + room
}

/// The gentlest curve that passes through the fewest boxes. It tries `side`, 1 or −1, first.
pub(super) fn gentlest_bend(start: Point, end: Point, side: f64, boxes: &[Obstacle]) -> [Point; 3] {
    let bent = |bend: f64| {
        let middle = mix(start, end, 0.5);
        [start, (middle.0 + (end.1 - start.1) * bend, middle.1 - (end.0 - start.0) * bend), end]
    };
    let collisions = |curve: &[Point; 3]| {
        let points = (1..32).map(|step| along(*curve, f64::from(step) / 32.));
        points.filter(|&point| boxes.iter().any(|&other| is_inside(other, point, 7.))).count()
    };
    let bends = [0., 0.12, -0.12, 0.24, -0.24, 0.36, -0.36, 0.5, -0.5, 0.65, -0.65];
    let curves = bends.into_iter().map(|bend| bent(bend * side));
    let clear = curves.clone().find(|curve| collisions(curve) == 0);
    clear.or_else(|| curves.min_by_key(collisions)).unwrap_or(bent(0.))
}

/// An arrow from the edge of one vertex to that of another, round the rest.
fn route((from, to): (usize, usize), centres: &[Point], sizes: &[Point]) -> [Point; 3] {
    let place = |vertex: usize| (centres[vertex], sizes[vertex]);
    let inside = |vertex: usize, point: Point, room: f64| is_inside(place(vertex), point, room);
    let others = (0..centres.len()).filter(|&vertex| vertex != from && vertex != to).map(place);
    // Neighbouring arrows of one length bend to opposite sides.
    let side = if (from + to) % 2 == 0 { 1. } else { -1. };
    let curve = gentlest_bend(centres[from], centres[to], side, &others.collect_vec());

    let steps = || (0..=200).map(|step| f64::from(step) / 200.);
    let leaves = steps().find(|&t| !inside(from, along(curve, t), 0.)).unwrap_or(0.);
    let arrives = steps().rev().find(|&t| !inside(to, along(curve, t), 1.)).unwrap_or(1.);
    let control = mix(mix(curve[0], curve[1], leaves), mix(curve[1], curve[2], leaves), arrives);
    [along(curve, leaves), control, along(curve, arrives)]
}

/// The length of the longest path from each vertex of a graph with no cycle.
pub(crate) fn layers(arrows: &[Vec<usize>]) -> Vec<usize> {
    let mut sources = vec![Vec::new(); arrows.len()];
    for (from, targets) in arrows.iter().enumerate() {
        targets.iter().for_each(|&to| sources[to].push(from));
    }
    let mut waiting = arrows.iter().map(Vec::len).collect_vec();
    let mut ready = waiting.iter().positions(|&count| count == 0).collect_vec();
    let mut layers = vec![0; arrows.len()];
    while let Some(vertex) = ready.pop() {
        for &source in &sources[vertex] {
            layers[source] = layers[source].max(layers[vertex] + 1);
            waiting[source] -= 1;
            if waiting[source] == 0 {
                ready.push(source);
            }
        }
    }
    layers
}
