//! Picks the squares of a lattice's cells that could each be a Sudoku, by how clear and how heavy their lines are.

use std::collections::BTreeMap;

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
pub struct Survey {
    /// The cells in a row of the grids that are looked for.
    size: i32,
    spans: [(i32, i32); 2],
    nodes: BTreeMap<Index, Node>,
}

#[derive(Clone, Copy, Default)]
struct Node {
    point: Point,
    /// From 0 to 1, how surely a line runs to the next node along each axis.
    presence: [f32; 2],
    weight: [f32; 2],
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

impl Survey {
    /// `place` gives where a node is, and the sides of a cell there.
    pub fn of(
        lines: &LineMap,
        spans: [(i32, i32); 2],
        size: i32,
        place: impl Fn(Index) -> (Point, [Point; 2]),
    ) -> Self {
        let [columns, rows] = spans
            .map(|(first, last)| first.min(last + 1 - size) - 1..=last.max(first + size - 1) + 1);
        let indexes = columns.flat_map(|column| rows.clone().map(move |row| [column, row]));
        let places: BTreeMap<_, _> = indexes.map(|index| (index, place(index))).collect();
        let measure = |(&index, &(point, steps)): (&Index, &(Point, [Point; 2]))| {
            let mut node = Node {
                point,
                ..Node::default()
            };
            for axis in Axis::BOTH {
                if let Some(&(next, _)) = places.get(&moved(index, axis, 1)) {
                    let strength = lines.between(axis, point, next);
                    node.presence[axis as usize] = (strength / VISIBLE - 0.5).clamp(0.0, 1.0);
                    node.weight[axis as usize] =
                        lines
                            .grey
                            .line_weight(point, next, steps[axis.other() as usize]);
                }
            }
            (index, node)
        };
        Self {
            size,
            spans,
            nodes: places.iter().map(measure).collect(),
        }
    }

    /// The node `along` the window's `line`-th line on that axis.
    fn node(&self, first: Index, axis: Axis, line: i32, along: i32) -> Node {
        let index = moved(moved(first, axis.other(), line), axis, along);
        self.nodes.get(&index).copied().unwrap_or_default()
    }

    /// The best windows that do not overlap.
    pub fn frames(&self) -> Vec<Frame> {
        let size = self.size;
        let [columns, rows] = self.spans.map(|(first, last)| {
            first.min(last + 1 - size) - 1..=last.max(first + size - 1) + 1 - size
        });
        let firsts = columns.flat_map(|column| rows.clone().map(move |row| [column, row]));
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
        let (mut score, mut clarity, mut has_boxes, mut runs_on) = (0.0, 1.0f32, true, false);
        let size = self.size;
        let mut is_boxed_throughout = true;
        for axis in Axis::BOTH {
            let node = |line, along| self.node(first, axis, line, along);
            let presence = |line, along| node(line, along).presence[axis as usize];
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
            clarity = clarity.min(all / size as f32);
            let open_ends = [-1, size]
                .into_iter()
                .filter(|&along| inner(along) > 0.7)
                .count();
            runs_on |= open_ends > 0;
            // Of two grids that touch, each has an end of its own. A window across both has none.
            score += all + border / 30.0 - 0.2 * open_ends as f32;
            if size < 9 {
                (has_boxes, is_boxed_throughout) = (false, false);
                continue;
            }
            let weight = |line| {
                let mut parts: [f32; 9] =
                    std::array::from_fn(|along| node(line, along as i32).weight[axis as usize]);
                quantile(&mut parts, 0.5)
            };
            let thin = quantile(&mut [1, 2, 4, 5, 7, 8].map(weight), 0.8);
            let heaviness = weight(3).min(weight(6)) / (thin + 1.0);

            has_boxes &= heaviness > 1.2;
            let is_heavy =
                |line: i32, along: i32| node(line, along).weight[axis as usize] > 1.2 * thin + 1.0;
            is_boxed_throughout &= [0, 3, 6, 9]
                .iter()
                .all(|&line| [1, 4, 7].iter().all(|&along| is_heavy(line, along)));
            // Two grids with a gap between them make one cell that is too wide.
            let mut sides = Vec::from_iter(
                (0..9).map(|along| (node(4, along + 1).point - node(4, along).point).length()),
            );
            is_boxed_throughout &= quantile(&mut sides, 1.0) < 1.17 * quantile(&mut sides, 0.5);
            score += heaviness.min(1.6);
        }
        (has_boxes || !runs_on).then_some(Window {
            first,
            score,
            clarity,
            has_boxes,
            is_boxed_throughout,
        })
    }

    fn frame(&self, window: &Window, overlaps_another: bool) -> Frame {
        let corner = |row: usize, column: usize| {
            self.node(window.first, Axis::Across, row as i32, column as i32)
                .point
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
