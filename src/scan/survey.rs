//! Picks the squares of a lattice's cells that could each be a Sudoku, by how clear and how heavy their lines are.

use super::frame::Frame;
use super::lines::{Axis, LineMap, VISIBLE};
use super::picture::{Point, quantile};

/// A node's column and row.
pub type Index = [i32; 2];

pub fn moved(mut index: Index, axis: Axis, by: i32) -> Index {
    index[axis as usize] += by;
    index
}

/// A lattice with its gaps filled and a margin around it, and the lines that leave each node.
pub struct Survey<'a> {
    lines: &'a LineMap<'a>,
    /// The cells in a row of the grids that are looked for.
    size: i32,
    /// By column and then row.
    nodes: Vec<Vec<Node>>,
}

#[derive(Clone, Copy, Default)]
struct Node {
    point: Point,
    /// The sides of a cell there.
    steps: [Point; 2],
    /// From 0 to 1, how surely a line runs to the next node along each axis.
    presence: [f32; 2],
}

/// The cells of a survey that could be one grid.
struct Window {
    first: Index,
    score: f32,
    clarity: f32,
    has_boxes: bool,
    /// Whether every side of every box is a heavy line, and the cells are of one size.
    is_boxed_throughout: bool,
}

impl<'a> Survey<'a> {
    /// `place` gives where a node is, and the sides of a cell there.
    pub fn of(
        lines: &'a LineMap<'a>,
        spans: [(i32, i32); 2],
        size: i32,
        place: impl Fn(Index) -> (Point, [Point; 2]),
    ) -> Self {
        let [columns, rows] = spans
            .map(|(first, last)| first.min(last + 1 - size) - 1..=last.max(first + size - 1) + 1);
        let node = |index| {
            let (point, steps) = place(index);
            Node {
                point,
                steps,
                presence: [0.0; 2],
            }
        };
        let column = |column| Vec::from_iter(rows.clone().map(|row| node([column, row])));
        let mut survey = Self {
            lines,
            size,
            nodes: columns.map(column).collect(),
        };
        for index in survey.indexes_short_of(0) {
            let presence = Axis::BOTH.map(|axis| {
                let ends = survey.get(index).zip(survey.get(moved(index, axis, 1)));
                let strength = ends.map_or(0.0, |(own, next)| {
                    lines.between(axis, own.point, next.point)
                });
                (strength / VISIBLE - 0.5).clamp(0.0, 1.0)
            });
            survey.nodes[index[0] as usize][index[1] as usize].presence = presence;
        }
        survey
    }

    /// Every node but those of so many last columns and rows.
    fn indexes_short_of(&self, lines: i32) -> impl Iterator<Item = Index> + use<> {
        let [columns, rows] =
            [self.nodes.len(), self.nodes[0].len()].map(|count| count as i32 - lines);
        (0..columns).flat_map(move |column| (0..rows).map(move |row| [column, row]))
    }

    fn get(&self, [column, row]: Index) -> Option<&Node> {
        self.nodes.get(column as usize)?.get(row as usize)
    }

    /// The node `along` the window's `line`-th line on that axis.
    fn node(&self, first: Index, axis: Axis, line: i32, along: i32) -> Node {
        let index = moved(moved(first, axis.other(), line), axis, along);
        self.get(index).copied().unwrap_or_default()
    }

    /// The best windows that do not overlap.
    pub fn frames(&self) -> Vec<Frame> {
        let size = self.size;
        let firsts = self.indexes_short_of(size);
        let mut windows: Vec<_> = firsts.filter_map(|first| self.window(first)).collect();
        windows.sort_by(|a, b| a.score.total_cmp(&b.score));
        let is_apart = |one: &Window, other: &Window| {
            (0..2).any(|axis| (other.first[axis] - one.first[axis]).abs() >= size)
        };
        let mut chosen: Vec<&Window> = Vec::new();
        for window in windows.iter().rev() {
            if chosen.iter().all(|other| is_apart(window, other)) {
                chosen.push(window);
            }
        }
        // A window that straddles two touching grids has boxes too, but no cells of its own.
        let has_own_boxes = |window: &&Window| {
            let cells =
                (0..81).map(|cell| [window.first[0] + cell % 9, window.first[1] + cell / 9]);
            let covers = |other: &Window, cell: Index| {
                (0..2).all(|axis| (0..9).contains(&(cell[axis] - other.first[axis])))
            };
            let own = cells.filter(|&cell| !chosen.iter().any(|other| covers(other, cell)));
            window.is_boxed_throughout && own.count() >= 27
        };
        let overlapping = Vec::from_iter(windows.iter().filter(has_own_boxes));
        let frame = |window: &&Window| {
            self.frame(
                window,
                overlapping.iter().any(|other| !is_apart(window, other)),
            )
        };
        chosen.iter().map(frame).collect()
    }

    fn window(&self, first: Index) -> Option<Window> {
        let size = self.size;
        let mut window = Window {
            first,
            score: 0.0,
            clarity: 1.0,
            has_boxes: size == 9,
            is_boxed_throughout: size == 9,
        };
        let mut runs_on = false;
        for axis in Axis::BOTH {
            let presence =
                |line, along| self.node(first, axis, line, along).presence[axis as usize];
            // How much of the inner lines is there, beside the `along`-th cells.
            let inner = |along| {
                (1..size).map(|line| presence(line, along)).sum::<f32>() / (size - 1) as f32
            };
            let border: f32 = (0..size)
                .map(|along| presence(0, along) + presence(size, along))
                .sum();
            let all: f32 = (0..size).map(inner).sum();
            if all * 9.0 < 7.0 * size as f32 || (0..size).any(|along| inner(along) < 0.5) {
                return None;
            }
            window.clarity = window.clarity.min(all / size as f32);
            let open_ends = [-1, size]
                .into_iter()
                .filter(|&along| inner(along) > 0.7)
                .count();
            runs_on |= open_ends > 0;
            // Of two grids that touch, each has an end of its own. A window across both has none.
            window.score += all + border / 30.0 - 0.2 * open_ends as f32;
        }
        for axis in Axis::BOTH.into_iter().filter(|_| size == 9) {
            self.weigh_the_boxes(&mut window, axis);
        }
        (window.has_boxes || !runs_on).then_some(window)
    }

    fn weigh_the_boxes(&self, window: &mut Window, axis: Axis) {
        let first = window.first;
        let node = |line, along| self.node(first, axis, line, along);
        let weight_at = |line, along| {
            let Node { point, steps, .. } = node(line, along);
            self.lines.grey.line_weight(
                point,
                node(line, along + 1).point,
                steps[axis.other() as usize],
            )
        };
        let weight = |line| {
            let mut parts: [f32; 9] = std::array::from_fn(|along| weight_at(line, along as i32));
            quantile(&mut parts, 0.5)
        };
        let thin = quantile(&mut [1, 2, 4, 5, 7, 8].map(weight), 0.8);
        let heaviness = weight(3).min(weight(6)) / (thin + 1.0);
        window.has_boxes &= heaviness > 1.2;
        window.score += heaviness.min(1.6);

        let is_heavy = |line| {
            [1, 4, 7]
                .into_iter()
                .all(|along| weight_at(line, along) > 1.2 * thin + 1.0)
        };
        // Two grids with a gap between them make one cell that is too wide.
        let mut sides = Vec::from_iter(
            (0..9).map(|along| (node(4, along + 1).point - node(4, along).point).length()),
        );
        window.is_boxed_throughout &= [0, 3, 6, 9].into_iter().all(is_heavy)
            && quantile(&mut sides, 1.0) < 1.17 * quantile(&mut sides, 0.5);
    }

    fn frame(&self, window: &Window, overlaps_another: bool) -> Frame {
        let corner = |row: usize, column: usize| {
            let node = self.node(window.first, Axis::Across, row as i32, column as i32);
            self.lines.refined(node.point, node.steps)
        };
        Frame {
            size: self.size as usize,
            corners: Frame::corners_from(self.size as usize, corner),
            has_boxes: window.has_boxes,
            overlaps_another,
            clarity: window.clarity,
        }
    }
}
