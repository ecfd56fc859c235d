//! Where a grid lies in a picture.

use super::picture::{Plane, Point, median};
use crate::board::{Cell, CellSet};

/// A square that is cut out of a cell, and parted into pixels.
#[derive(Clone, Copy)]
pub struct Cutting {
    /// Its place in the cell, and its width in cells.
    pub middle: Point,
    pub span: f32,
    /// The pixels in a row.
    pub side: usize,
}

impl Cutting {
    pub const fn in_the_middle(span: f32, side: usize) -> Self {
        Self {
            middle: Point { x: 0.5, y: 0.5 },
            span,
            side,
        }
    }

    /// Where in its cell a pixel lies.
    #[inline]
    pub fn place(self, pixel: usize) -> Point {
        let [x, y] = [pixel % self.side, pixel / self.side]
            .map(|at| ((at as f32 + 0.5) / self.side as f32 - 0.5) * self.span);
        self.middle + Point::new(x, y)
    }
}

/// The corners of a grid's cells. A cell is known by its position in reading order.
#[derive(Clone)]
pub struct Frame {
    /// The cells in a row.
    pub size: usize,
    /// By row and then column. Past a small grid's last corner, that one is repeated.
    pub corners: [[Point; 10]; 10],
    /// Whether heavier lines mark the boxes of a 9x9, as a table or a crossword has not.
    pub has_boxes: bool,
    /// Whether another grid shares some of its boxes, as in a samurai.
    pub overlaps_another: bool,
    /// How much of the inner lines was seen, from 0 to 1. It is 0 if only the boxes were.
    pub clarity: f32,
}

impl Frame {
    /// The corners for which `corner` gives each row and column its place.
    pub fn corners_from(size: usize, corner: impl Fn(usize, usize) -> Point) -> [[Point; 10]; 10] {
        std::array::from_fn(|row| {
            std::array::from_fn(|column| corner(row.min(size), column.min(size)))
        })
    }

    pub fn count(&self) -> usize {
        self.size * self.size
    }

    pub fn cells(&self) -> CellSet {
        CellSet::within(self.size)
    }

    pub fn position_of(&self, cell: Cell) -> usize {
        cell.row() * self.size + cell.column()
    }

    /// Of two frames in one place, the one with clearer and straighter lines has the higher merit.
    pub fn merit(&self) -> f32 {
        let bends = |frame: &Self| -> f32 {
            let triples = frame.corners[..=self.size]
                .iter()
                .flat_map(|row| row[..=self.size].windows(3));
            triples
                .map(|three| ((three[0] + three[2]) * 0.5 - three[1]).length())
                .sum()
        };
        // Where only boxes were seen, the larger frame is the likelier.
        self.cell_side() / 4000.0 + self.clarity
            - self.clarity * (bends(self) + bends(&self.turned())) / 40.0 / self.cell_side()
    }

    pub fn is_clear(&self) -> bool {
        self.clarity > 0.93
    }

    /// Whether a cell is so unlike its neighbours in shape that the lattice may have slipped there.
    pub fn is_bent_at(&self, cell: usize) -> bool {
        let size = self.size;
        let sides = |cell: usize| {
            let [top, bottom] =
                [0, 1].map(|below| &self.corners[cell / size + below][cell % size..]);
            [
                top[1] - top[0],
                bottom[1] - bottom[0],
                bottom[0] - top[0],
                bottom[1] - top[1],
            ]
        };
        let neighbour =
            [cell / size, cell % size].map(|at| if at < size / 2 { at + 1 } else { at - 1 });
        let pairs = sides(cell)
            .into_iter()
            .zip(sides(neighbour[0] * size + neighbour[1]));
        pairs
            .map(|(own, other)| (own - other).length())
            .any(|gap| gap > 0.25 * self.cell_side())
    }

    /// The frame with each corner that a digit's stroke has drawn aside put back. Any three corners
    /// of a rectangle say where the fourth is, even if the lines are unevenly spaced.
    pub fn evened(&self) -> Self {
        let near = |at: usize| {
            (at.saturating_sub(3)..=(at + 3).min(self.size)).filter(move |&other| other != at)
        };
        let (corners, tolerance) = (&self.corners, 0.07 * self.cell_side());
        let even = |row: usize, column: usize| {
            let fourth = |r: usize, c: usize| corners[row][c] + corners[r][column] - corners[r][c];
            let votes = near(row).flat_map(|r| near(column).map(move |c| fourth(r, c)));
            let [x, y, _] = median(votes.map(|vote| [vote.x, vote.y, 0.0]));
            let (own, voted) = (corners[row][column], Point::new(x, y));
            let trust = if (own - voted).length() > tolerance {
                0.25
            } else {
                0.5
            };
            voted + (own - voted) * trust
        };
        Self {
            corners: Self::corners_from(self.size, even),
            ..*self
        }
    }

    pub fn lies_in(&self, is_in_picture: &dyn Fn(Point, f32) -> bool) -> bool {
        let margin = 0.3 * self.cell_side();
        self.corners
            .as_flattened()
            .iter()
            .all(|&corner| is_in_picture(corner, margin))
    }

    /// Whether a point lies in a frame that is about upright, or on its border.
    pub fn covers(&self, point: Point) -> bool {
        let offset = point - self.middle();
        offset.x.abs().max(offset.y.abs()) < 0.52 * self.width()
    }

    /// A place in a cell, given as shares of its width and height. They may go a little past 0 and 1.
    pub fn place(&self, cell: usize, within: Point) -> Point {
        // This runs for many pixels, and dividing by a constant is much quicker.
        let (row, column) = if self.size == 9 {
            (cell / 9, cell % 9)
        } else {
            (cell / self.size, cell % self.size)
        };
        let [top, bottom] = [0, 1].map(|below| {
            let corners = &self.corners[row + below][column..];
            corners[0] + (corners[1] - corners[0]) * within.x
        });
        top + (bottom - top) * within.y
    }

    /// The greys of a part of a cell, by rows.
    pub fn greys<const N: usize>(&self, plane: &Plane, cell: usize, cutting: Cutting) -> [f32; N] {
        let mut greys = [0.0; N];
        for (row, greys) in greys.chunks_mut(cutting.side).enumerate() {
            let [first, second] =
                [0, 1].map(|column| self.place(cell, cutting.place(row * cutting.side + column)));
            plane.fill_along(first, second - first, greys);
        }
        greys
    }

    /// The smallest plane in which a cell has at least so many pixels, and the frame in that plane.
    pub fn in_plane<'a>(&self, pyramid: &'a [Plane], pixels: f32) -> (&'a Plane, Self) {
        let level = ((self.cell_side() / pixels).log2() as usize).min(pyramid.len() - 1);
        (
            &pyramid[level],
            self.mapped(|point| point * 0.5f32.powi(level as i32)),
        )
    }

    pub fn middle(&self) -> Point {
        let (before, after) = (self.size / 2, self.size.div_ceil(2));
        (self.corners[before][before] + self.corners[after][after]) * 0.5
    }

    /// From its left side to its right.
    pub fn across(&self) -> Point {
        let row = &self.corners[self.size.div_ceil(2)];
        row[self.size] - row[0]
    }

    pub fn cell_side(&self) -> f32 {
        self.width() / self.size as f32
    }

    pub fn width(&self) -> f32 {
        let column = self.size.div_ceil(2);
        let down = self.corners[self.size][column] - self.corners[0][column];
        self.across().length().midpoint(down.length())
    }

    pub fn mapped(&self, map: impl Fn(Point) -> Point) -> Self {
        Self {
            corners: self.corners.map(|row| row.map(&map)),
            ..*self
        }
    }

    /// The same grid, with its top where its right side was.
    pub fn turned(&self) -> Self {
        let corner = |row: usize, column: usize| self.corners[column][self.size - row];
        let corners = Self::corners_from(self.size, corner);
        Self { corners, ..*self }
    }

    /// For each cell of the turned grid, the position that it had before.
    pub fn places_before_a_turn(&self) -> impl Iterator<Item = usize> + use<> {
        let size = self.size;
        (0..size * size).map(move |at| at % size * size + size - 1 - at / size)
    }
}
