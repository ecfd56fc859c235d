//! Where a grid lies in a picture.

use super::picture::{Plane, Point, median};

/// The corners of a grid's 81 cells.
#[derive(Clone)]
pub struct Frame {
    /// By row and then column.
    pub corners: [[Point; 10]; 10],
    /// Whether heavier lines mark boxes of three by three, as a table or a crossword has not.
    pub has_boxes: bool,
    /// Whether another grid shares some of its boxes, as in a samurai.
    pub overlaps_another: bool,
    /// How much of the inner lines was seen, from 0 to 1. It is 0 if only the boxes were.
    pub clarity: f32,
}

impl Frame {
    /// The corners for which `corner` gives each row and column its place.
    pub fn corners_from(corner: impl Fn(usize, usize) -> Point) -> [[Point; 10]; 10] {
        std::array::from_fn(|row| std::array::from_fn(|column| corner(row, column)))
    }

    /// Of two frames in one place, the one with clearer and straighter lines has the higher merit.
    pub fn merit(&self) -> f32 {
        let bends = |frame: &Self| -> f32 {
            let triples = frame.corners.iter().flat_map(|row| row.windows(3));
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
        let sides = |cell: usize| {
            let [top, bottom] = [0, 1].map(|below| &self.corners[cell / 9 + below][cell % 9..]);
            [
                top[1] - top[0],
                bottom[1] - bottom[0],
                bottom[0] - top[0],
                bottom[1] - top[1],
            ]
        };
        let neighbour = [cell / 9, cell % 9].map(|at| if at < 4 { at + 1 } else { at - 1 });
        let pairs = sides(cell)
            .into_iter()
            .zip(sides(neighbour[0] * 9 + neighbour[1]));
        pairs
            .map(|(own, other)| (own - other).length())
            .any(|gap| gap > 0.25 * self.cell_side())
    }

    /// The frame with each corner that a digit's stroke has drawn aside put back. Any three corners
    /// of a rectangle say where the fourth is, even if the lines are unevenly spaced.
    pub fn evened(&self) -> Self {
        let near =
            |at: usize| (at.saturating_sub(3)..=(at + 3).min(9)).filter(move |&other| other != at);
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
            corners: Self::corners_from(even),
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
        offset.x.abs().max(offset.y.abs()) < 4.7 * self.cell_side()
    }

    /// A place in a cell, given as shares of its width and height. They may go a little past 0 and 1.
    pub fn place(&self, cell: usize, within: Point) -> Point {
        let [top, bottom] = [0, 1].map(|below| {
            let corners = &self.corners[cell / 9 + below][cell % 9..];
            corners[0] + (corners[1] - corners[0]) * within.x
        });
        top + (bottom - top) * within.y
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
        (self.corners[4][4] + self.corners[5][5]) * 0.5
    }

    pub fn cell_side(&self) -> f32 {
        let (across, down) = (
            self.corners[5][9] - self.corners[5][0],
            self.corners[9][5] - self.corners[0][5],
        );
        (across.length() + down.length()) / 18.0
    }

    pub fn width(&self) -> f32 {
        9.0 * self.cell_side()
    }

    pub fn mapped(&self, map: impl Fn(Point) -> Point) -> Self {
        Self {
            corners: self.corners.map(|row| row.map(&map)),
            ..*self
        }
    }

    /// The same grid, with its top where its right side was.
    pub fn turned(&self) -> Self {
        let corner = |row: usize, column: usize| self.corners[column][9 - row];
        let corners = Self::corners_from(corner);
        Self { corners, ..*self }
    }
}
