//! The greys of a grid's cells, as they would be without the diagonals and cages that are drawn through them.

use super::frame::{Cutting, Frame};
use super::picture::{Plane, Point, quantile};

/// A cage's line runs less deep than this into its cells.
const CAGE_DEPTH: f32 = 0.19;

/// What is drawn through the cells of a grid, beside their digits.
#[derive(Clone, Copy, PartialEq, Default)]
pub struct Overprint {
    pub has_cages: bool,
    /// How far the lines of the diagonals reach to each side: by so much across, and as much up or down.
    pub diagonal_reach: Option<f32>,
    /// Whether ink is lighter than its ground.
    pub is_dark: bool,
}

impl Overprint {
    /// How dark the usual ink is at least, as a share of its paper. A killer may have no digits to show that.
    pub fn least_ink(self) -> f32 {
        if self.has_cages { 0.5 } else { 0.1 }
    }

    pub fn is_empty(self) -> bool {
        !self.has_cages && self.diagonal_reach.is_none()
    }
}

pub struct Surface<'a> {
    plane: &'a Plane,
    frame: Frame,
    overprint: Overprint,
    /// In a killer, the grey of each cell's ground near its four corners, which a shadow may set apart.
    papers: Vec<[f32; 4]>,
}

impl<'a> Surface<'a> {
    /// A cell has at least so many pixels on it, if the picture does.
    pub fn new(pyramid: &'a [Plane], frame: &Frame, pixels: f32, overprint: Overprint) -> Self {
        let (plane, frame) = frame.in_plane(pyramid, pixels);
        let paper = |cell| {
            [(0.25, 0.25), (0.75, 0.25), (0.25, 0.75), (0.75, 0.75)].map(|(x, y)| {
                let places = (0..25).map(|at| {
                    Point::new(x, y) + Point::new((at % 5 - 2) as f32, (at / 5 - 2) as f32) * 0.035
                });
                let mut greys =
                    Vec::from_iter(places.map(|within| plane.at(frame.place(cell, within))));
                quantile(&mut greys, if overprint.is_dark { 0.25 } else { 0.75 })
            })
        };
        let papers = (0..frame.count())
            .filter(|_| overprint.has_cages)
            .map(paper)
            .collect();
        Self {
            plane,
            frame,
            overprint,
            papers,
        }
    }

    pub fn greys<const N: usize>(&self, cell: usize, cutting: Cutting) -> [f32; N] {
        if self.overprint.is_empty() {
            self.frame.greys(self.plane, cell, cutting)
        } else {
            std::array::from_fn(|at| self.beneath_the_overprint(cell, cutting.place(at)))
        }
    }

    fn beneath_the_overprint(&self, cell: usize, within: Point) -> f32 {
        let Some(&[a, b, c, d]) = self.papers.get(cell) else {
            return self.beneath_the_diagonals(cell, within);
        };
        // The ground is made even, so that no edge shows where the cage's line is cut away.
        let (even, right, down) = (
            (a + b + c + d) / 4.0,
            2.0 * within.x - 0.5,
            2.0 * within.y - 0.5,
        );
        if (within.x - 0.5).abs().max((within.y - 0.5).abs()) > 0.5 - CAGE_DEPTH {
            return even;
        }
        let (upper, lower) = (a + (b - a) * right, c + (d - c) * right);
        self.beneath_the_diagonals(cell, within) + even - (upper + (lower - upper) * down)
    }

    fn beneath_the_diagonals(&self, cell: usize, within: Point) -> f32 {
        let sign = if self.overprint.is_dark { 1.0 } else { -1.0 };
        let ink_at = |step: Point| sign * self.plane.at(self.frame.place(cell, within + step));
        let mut ink = ink_at(Point::default());
        let (size, reach) = (
            self.frame.size,
            self.overprint.diagonal_reach.unwrap_or(0.0),
        );
        for (is_on_it, slope) in [
            (cell / size == cell % size, 1.0),
            (cell / size + cell % size == size - 1, -1.0),
        ] {
            let aside = (within.x - 0.5 - slope * (within.y - 0.5)) / 2.0;
            if is_on_it && aside.abs() < reach {
                // Under the line there is ink only where a stroke comes out on both sides, at one slant or another.
                let crossing = |slant: f32| {
                    let step = Point::new(1.0 + slant, slope * (slant - 1.0));
                    ink_at(step * (reach - aside)).min(ink_at(step * (-reach - aside)))
                };
                ink = ink.min(
                    [-2.0, -1.0, 0.0, 1.0, 2.0]
                        .map(crossing)
                        .into_iter()
                        .fold(f32::MIN, f32::max),
                );
            }
        }
        sign * ink
    }
}
