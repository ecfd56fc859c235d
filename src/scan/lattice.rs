//! Finds grids among a picture's lines.
//!
//! A lattice grows from one crossing, a node at a time. Each node is looked for where its
//! neighbours lead one to expect it, so the lattice follows a page that is tilted, curved or
//! folded, and needs no outer border. A `Survey` then finds the Sudokus in it.

use std::collections::{BTreeMap, VecDeque};

use super::error::ScanError;
use super::frame::Frame;
use super::lines::{Axis, LineMap, VISIBLE};
use super::picture::{Plane, Point};
use super::survey::{Index, Survey, moved};

/// The sides, in pixels, of the cells that are looked for in one plane.
const CELL_SIDES: std::ops::Range<f32> = 13.0..64.0;
/// How many cells a lattice may reach from its first node. It bounds the work on squared paper.
const REACH: i32 = 17;
/// Growing a lattice takes time with the square of its nodes. One look may spend this much, which is
/// several hundred single grids, or three stretches of squared paper.
const MOST_WORK: usize = 4_000_000;
/// Any pen stroke in a grid can start a lattice that grows over that grid again. So many are enough to
/// choose the best from.
const FRAMES_OF_ONE_GRID: usize = 3;

/// What one look at a plane found.
#[derive(Default)]
pub struct Sightings {
    pub frames: Vec<Frame>,
    pub misfits: Vec<Misfit>,
    /// Whether the lines run on and on, as on squared paper.
    pub is_squared_paper: bool,
}

/// A grid that is no whole Sudoku.
#[derive(Clone, Copy)]
pub struct Misfit {
    pub cause: ScanError,
    pub middle: Point,
    pub width: f32,
}

/// The grids in the plane that are turned by about `degrees`.
pub fn find(plane: &Plane, degrees: f32) -> Sightings {
    let (sin, cos) = degrees.to_radians().sin_cos();
    let size = plane.size();
    let upright_size = Point::new(
        size.x * cos + size.y * sin.abs(),
        size.y * cos + size.x * sin.abs(),
    );
    let to_plane =
        |point: Point| (point - upright_size * 0.5).turned(Point::new(cos, sin)) + size * 0.5;
    let turned = (degrees != 0.0).then(|| {
        let (width, height) = (upright_size.x as usize, upright_size.y as usize);
        let place = |x: usize, y: usize| Point::new(x as f32 + 0.5, y as f32 + 0.5);
        let grey = |point| {
            if plane.holds(point, 0.0) {
                plane.at(point)
            } else {
                128.0
            }
        };
        let mut values = Vec::with_capacity(width * height);
        for y in 0..height {
            values.extend((0..width).map(|x| grey(to_plane(place(x, y)))));
        }
        Plane {
            width,
            height,
            values,
        }
    });
    let lines = LineMap::of(turned.as_ref().unwrap_or(plane));
    let is_in_picture = |point: Point, margin: f32| plane.holds(to_plane(point), margin);

    let crossings = lines.crossings();
    let along_each_axis = Axis::BOTH.map(|axis| {
        let mut sorted = crossings.clone();
        sorted.sort_by(|&a, &b| axis.parts_of(a).0.total_cmp(&axis.parts_of(b).0));
        sorted
    });
    // The nodes of the lattices so far, each with the sides of its cell.
    let mut known: Vec<(Point, [Point; 2])> = Vec::new();
    let mut found = Sightings::default();
    let mut work = 0;
    for &start in &crossings {
        if work > MOST_WORK {
            found.is_squared_paper = true;
            break;
        }
        let covers = |frame: &&Frame| (frame.has_boxes || frame.is_clear()) && frame.covers(start);
        if found.frames.iter().filter(covers).count() >= FRAMES_OF_ONE_GRID {
            continue;
        }
        let Some(mut lattice) = Lattice::start(&lines, start, &along_each_axis) else {
            continue;
        };
        let (near, steps) = (0.15 * lattice.side(), lattice.expected([0, 0]).1);
        let is_same = |&(node, other): &(Point, [Point; 2])| {
            [node - start, steps[0] - other[0], steps[1] - other[1]]
                .iter()
                .all(|gap| gap.length() < near)
        };
        if known.iter().any(is_same) {
            continue;
        }
        lattice.grow();
        work += lattice.nodes.len().pow(2);
        if lattice.nodes.len() >= 9 {
            known.extend(
                lattice
                    .nodes
                    .iter()
                    .map(|&(index, node)| (node, lattice.expected(index).1)),
            );
            lattice.report(&is_in_picture, &mut found);
        }
    }
    let is_whole = |frame: &Frame| frame.lies_in(&is_in_picture);
    let strongest = &crossings[..crossings.len().min(80)];
    found
        .frames
        .extend(frames_of_boxes(&lines, strongest).filter(is_whole));
    for frame in &mut found.frames {
        *frame = frame.mapped(to_plane);
    }
    for misfit in &mut found.misfits {
        misfit.middle = to_plane(misfit.middle);
    }
    found
}

/// For a grid whose thin lines are too faint or not there: each four crossings that could be the
/// corners of its middle box, since their lines run on for a box in every direction.
fn frames_of_boxes(lines: &LineMap, crossings: &[Point]) -> impl Iterator<Item = Frame> {
    let steps = move |start: Point, axis: Axis| {
        let is_in_line = move |step: &Point| {
            let (along, aside) = axis.parts_of(*step);
            along > 2.0 * CELL_SIDES.start && aside.abs() < 0.15 * along
        };
        let is_drawn = move |&step: &Point| {
            let node = |nth: i8| start + step * (f32::from(nth) / 3.0);
            (-3..6).all(|nth| lines.between(axis, node(nth), node(nth + 1)) > VISIBLE)
        };
        crossings
            .iter()
            .map(move |&point| point - start)
            .filter(is_in_line)
            .filter(is_drawn)
    };
    let corners = crossings.iter().flat_map(move |&start| {
        steps(start, Axis::Across)
            .flat_map(move |across| steps(start, Axis::Down).map(move |down| (start, across, down)))
    });
    corners.filter_map(move |(start, across, down)| {
        let is_near = |step: Point, other: Point| (step - other).length() < 0.05 * step.length();
        let is_box = (0.76..1.32).contains(&(across.length() / down.length()))
            && steps(start + down, Axis::Across).any(|step| is_near(step, across))
            && steps(start + across, Axis::Down).any(|step| is_near(step, down));
        let corner = |row: usize, column: usize| {
            start + across * (column as f32 / 3.0 - 1.0) + down * (row as f32 / 3.0 - 1.0)
        };
        is_box.then(|| Frame {
            size: 9,
            corners: Frame::corners_from(9, corner),
            has_boxes: false,
            overlaps_another: false,
            clarity: 0.0,
        })
    })
}

struct Lattice<'a> {
    lines: &'a LineMap<'a>,
    /// A plain list is quickest, since placing a node goes through all the others anyway.
    nodes: Vec<(Index, Point)>,
}

impl<'a> Lattice<'a> {
    /// A crossing with its nearest neighbours to the right and below, if they could be a cell's. The crossings are
    /// given in their order along each axis.
    fn start(
        lines: &'a LineMap<'a>,
        start: Point,
        along_each_axis: &[Vec<Point>; 2],
    ) -> Option<Self> {
        let next = |axis: Axis| {
            let along = |point: &Point| axis.parts_of(*point - start).0;
            let is_in_line =
                |point: &Point| axis.parts_of(*point - start).1.abs() < 0.3 * along(point);
            let crossings = &along_each_axis[axis as usize];
            let [near, far] = [CELL_SIDES.start, CELL_SIDES.end]
                .map(|side| crossings.partition_point(|point| along(point) < side));
            crossings[near..far]
                .iter()
                .copied()
                .filter(is_in_line)
                .find(|&point| lines.between(axis, start, point) > VISIBLE)
        };
        let (right, below) = (next(Axis::Across)?, next(Axis::Down)?);
        let shape = (right - start).length() / (below - start).length();
        let nodes = vec![([0, 0], start), ([1, 0], right), ([0, 1], below)];
        (0.55..1.8)
            .contains(&shape)
            .then_some(Self { lines, nodes })
    }

    fn node(&self, index: Index) -> Option<Point> {
        Some(self.nodes.iter().find(|node| node.0 == index)?.1)
    }

    /// Where the nodes lead one to expect `index`, and the sides of a cell there. It is a
    /// least-squares fit in which near nodes count most.
    fn expected(&self, index: Index) -> (Point, [Point; 2]) {
        // Places are taken from the first node, so that their products keep their precision.
        let origin = self.nodes[0].1;
        let (mut total, mut xx, mut xy, mut yy) = (0.0, 0.0, 0.0, 0.0);
        let [mut offsets, mut places, mut by_x, mut by_y] = [Point::default(); 4];
        for &(node, point) in &self.nodes {
            let (x, y) = ((node[0] - index[0]) as f32, (node[1] - index[1]) as f32);
            let weight = (1.5 + x * x + y * y).powi(3).recip();
            let (offset, place) = (Point::new(x, y) * weight, point - origin);
            (total, offsets, places) = (total + weight, offsets + offset, places + place * weight);
            (xx, xy, yy) = (xx + offset.x * x, xy + offset.x * y, yy + offset.y * y);
            (by_x, by_y) = (by_x + place * offset.x, by_y + place * offset.y);
        }
        let [offset, mean, by_x, by_y] =
            [offsets, places, by_x, by_y].map(|sum| sum * total.recip());
        let Point { x, y } = offset;
        let (xx, xy, yy) = (xx / total - x * x, xy / total - x * y, yy / total - y * y);
        let (by_x, by_y) = (by_x - mean * x, by_y - mean * y);
        let scale = (xx * yy - xy * xy).max(1e-9).recip();
        let (across, down) = (
            (by_x * yy - by_y * xy) * scale,
            (by_y * xx - by_x * xy) * scale,
        );
        (origin + mean - across * x - down * y, [across, down])
    }

    fn side(&self) -> f32 {
        let [across, down] = self.expected([0, 0]).1;
        (across.length() + down.length()) / 2.0
    }

    fn grow(&mut self) {
        let around = |index| {
            Axis::BOTH
                .into_iter()
                .flat_map(move |axis| [-1, 1].map(|by| (axis, moved(index, axis, by))))
        };
        let mut waiting = VecDeque::from([[1, 1]]);
        while let Some(index) = waiting.pop_front() {
            if self.node(index).is_some() || index.iter().any(|place| place.abs() > REACH) {
                continue;
            }
            let (point, steps) = self.expected(index);
            let point = self.lines.snapped(point, steps);
            let is_line = |axis, to| self.lines.between(axis, point, to) > VISIBLE;
            let has_arm = |axis: Axis| {
                [-1.0, 1.0]
                    .iter()
                    .any(|&way| is_line(axis, point + steps[axis as usize] * way))
            };
            let is_joined = around(index).any(|(axis, other)| {
                self.node(other).is_some_and(|other| is_line(axis, other)) && has_arm(axis.other())
            });
            if is_joined
                && steps
                    .iter()
                    .all(|step| step.length() > 0.8 * CELL_SIDES.start)
            {
                self.nodes.push((index, point));
                waiting.extend(around(index).map(|(_, next)| next));
            }
        }
    }

    fn report(&self, is_in_picture: &dyn Fn(Point, f32) -> bool, found: &mut Sightings) {
        let spans = Axis::BOTH.map(|axis| self.span(axis));
        let [columns, rows] = spans.map(|(first, last)| last - first);
        let (fewer, more, side) = (columns.min(rows), columns.max(rows), self.side());
        let is_large = fewer >= 6 && self.nodes.len() >= 40;
        let mut frames = if is_large {
            self.frames(spans, 9)
        } else {
            Vec::new()
        };
        // Among text, a lattice may grow by chance, but it is then ragged or skewed.
        let [across, down] = self.expected([0, 0]).1;
        let is_square = (across.turned(Point::new(0.0, 1.0)) - down).length() < 0.25 * side;
        let is_plain = is_square && self.nodes.len() as i32 * 10 >= (columns + 1) * (rows + 1) * 9;
        // A frame around the page may add a row or a column to a small grid, and some grids have no outer lines.
        let is_dense = self.nodes.len() as i32 * 10 >= (columns + 1) * (rows + 1) * 7;
        for size in (more - 2).max(4)..=(fewer + 2).min(8) {
            if frames.is_empty() && is_dense && !self.skips_lines() {
                frames = self.frames(spans, size);
            }
        }
        let is_at_edge = || {
            self.nodes
                .iter()
                .any(|&(_, node)| !is_in_picture(node, -1.1 * side))
        };
        let misfit = match more {
            _ if !frames.is_empty() || !is_plain => None,
            10 | 12 | 16 if fewer == more => Some(ScanError::OtherSize(more as usize)),
            9 if fewer >= 2 && is_at_edge() => Some(ScanError::CutOff),
            _ => None,
        };
        found.misfits.extend(misfit.map(|cause| {
            Misfit {
                cause,
                middle: self
                    .expected(spans.map(|(first, last)| (first + last) / 2))
                    .0,
                width: side * more as f32,
            }
        }));
        for frame in frames {
            if frame.lies_in(is_in_picture) {
                found.frames.push(frame);
            } else if is_plain && frame.has_boxes {
                found.misfits.push(Misfit {
                    cause: ScanError::CutOff,
                    middle: frame.middle(),
                    width: frame.width(),
                });
            }
        }
    }

    /// The grids in it that have so many cells in a row.
    fn frames(&self, spans: [(i32, i32); 2], size: i32) -> Vec<Frame> {
        let place = |index| {
            let (point, steps) = self.expected(index);
            let snapped = || self.lines.snapped(point, steps);
            (self.node(index).unwrap_or_else(snapped), steps)
        };
        Survey::of(self.lines, spans, size, place).frames()
    }

    /// Whether lines run through most of its cells. It has then grown over every second or third line of a larger grid.
    fn skips_lines(&self) -> bool {
        Axis::BOTH.into_iter().any(|axis| {
            let is_crossed = |&(index, node): &(Index, Point)| {
                let next = |axis| self.node(moved(index, axis, 1));
                let (along, aside) = next(axis).zip(next(axis.other()))?;
                let has_line_at = |share: f32| {
                    self.lines.between(
                        axis,
                        node + (aside - node) * share,
                        along + (aside - node) * share,
                    ) > VISIBLE
                };
                Some([0.33, 0.45, 0.5, 0.55].into_iter().any(has_line_at))
            };
            let cells = Vec::from_iter(self.nodes.iter().filter_map(is_crossed));
            cells.iter().filter(|&&is_crossed| is_crossed).count() * 3 > cells.len() * 2
        })
    }

    /// The first and last column, or row, that has more than a few stray nodes.
    fn span(&self, axis: Axis) -> (i32, i32) {
        let mut counts = BTreeMap::new();
        for (index, _) in &self.nodes {
            *counts.entry(index[axis as usize]).or_insert(0) += 1;
        }
        let most = counts.values().copied().max().unwrap_or(0);
        let mut full = counts
            .iter()
            .filter(|(_, count)| **count * 5 >= most * 2)
            .map(|(&line, _)| line);
        let first = full.next().unwrap_or(0);
        (first, full.next_back().unwrap_or(first))
    }
}
