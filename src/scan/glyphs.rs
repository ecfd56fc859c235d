//! Finds the largest shape in each cell, whatever its size, place and darkness.
//!
//! The network sees one cell at a time, and takes anything small or off the middle for a pencil mark.
//! With these shapes, a digit is judged against the other digits of its grid instead.

use super::frame::{Cutting, Frame};
use super::network::{Ink, SIDE};
use super::picture::{Plane, Point, quantile};
use super::surface::{Overprint, Surface};

/// The side of the square of pixels in which a cell is searched.
const FINE: usize = 48;
const WHOLE_CELL: Cutting = Cutting::in_the_middle(1.0, FINE);
/// The lines of the grid lie within this many of those pixels from its edge.
const EDGE: usize = 8;
/// The share of a cut-out's height that the network's usual digit has.
const USUAL_HEIGHT: f32 = 0.55;

pub struct Glyph {
    /// The longer side of the shape, in cells.
    pub size: f32,
    /// From the middle of the cell to the middle of the shape, in cells.
    pub offset: Point,
    /// Whether the cell holds nothing else of its size.
    pub is_alone: bool,
    /// How dark it is beside the grid's usual ink, which is 1.
    pub strength: f32,
    /// All its ink together. Unlike its darkness, that does not depend on where the pixels fall.
    pub weight: f32,
    /// Its ink for each pixel along its strokes, which is more in bold type, whatever the digit.
    pub boldness: f32,
    /// The shape alone, centred and at the size that the network knows best.
    pub ink: Ink,
    /// Places in the picture that are in its strokes.
    pub strokes: Vec<Point>,
}

/// The largest shape of each cell, in reading order. None for a cell with no ink.
pub fn find(pyramid: &[Plane], frame: &Frame, overprint: Overprint) -> Vec<Option<Glyph>> {
    let surface = Surface::new(pyramid, frame, 0.8 * FINE as f32, overprint);
    let mut cells = Vec::from_iter((0..frame.count()).map(|cell| Patch::of(&surface, cell)));
    let ranked = |values: &dyn Fn(&Patch) -> f32, share| {
        quantile(&mut Vec::from_iter(cells.iter().map(values)), share)
    };
    let usual_ink = ranked(&|patch| patch.peak, 0.88).max(overprint.least_ink());
    // The blankest cells show how far the paper itself varies.
    let faintest = (0.1 * usual_ink).max(2.2 * ranked(&|patch| patch.grain, 0.5));
    let glyph = |(cell, patch): (usize, &mut Patch)| {
        let mut glyph = patch.largest_shape(faintest)?;
        glyph.strength /= usual_ink;
        for stroke in &mut glyph.strokes {
            *stroke = frame.place(cell, *stroke);
        }
        Some(glyph)
    };
    cells.iter_mut().enumerate().map(glyph).collect()
}

/// One cell, with 0 for its paper and more for its ink, whether that is darker or lighter.
struct Patch {
    ink: Plane,
    peak: f32,
    /// How far the paper strays to the other side than the ink.
    grain: f32,
}

impl Patch {
    fn of(surface: &Surface<'_>, cell: usize) -> Self {
        let greys: [f32; FINE * FINE] = surface.greys(cell, WHOLE_CELL);
        let rows = greys.chunks(FINE).take(FINE - EDGE + 2).skip(EDGE - 2);
        let mut inside = Vec::from_iter(
            rows.flat_map(|row| &row[EDGE - 2..FINE - EDGE + 2])
                .copied(),
        );
        let [dark, paper, light] = [0.005, 0.5, 0.995].map(|share| quantile(&mut inside, share));
        // A shadow dims paper and ink alike, so on paper the contrast is taken as a share.
        let (unit, peak, grain) = if light - paper > 1.5 * (paper - dark) {
            (255.0, light, dark)
        } else {
            (-(paper + 20.0), dark, light)
        };
        Self {
            ink: Plane {
                width: FINE,
                height: FINE,
                values: greys.iter().map(|grey| (grey - paper) / unit).collect(),
            },
            peak: (peak - paper) / unit,
            grain: (paper - grain) / unit,
        }
    }

    /// Blanks the lines around the cell, and whatever lies beyond them.
    fn remove_lines(&mut self, threshold: f32) {
        let sides: [fn(usize, usize) -> usize; 4] = [
            |depth, along| depth * FINE + along,
            |depth, along| (FINE - 1 - depth) * FINE + along,
            |depth, along| along * FINE + depth,
            |depth, along| along * FINE + FINE - 1 - depth,
        ];
        let values = &mut self.ink.values;
        let depths = sides.map(|at| {
            let is_line = |&depth: &usize| {
                (0..FINE)
                    .filter(|&along| values[at(depth, along)] > threshold)
                    .count()
                    * 3
                    > 2 * FINE
            };
            (0..EDGE).rfind(is_line).map_or(1, |depth| depth + 2)
        });
        for (at, depth) in sides.into_iter().zip(depths) {
            for index in (0..depth).flat_map(|depth| (0..FINE).map(move |along| at(depth, along))) {
                values[index] = 0.0;
            }
        }
    }

    fn largest_shape(&mut self, faintest: f32) -> Option<Glyph> {
        if self.peak < faintest {
            return None;
        }
        // On clean paper the threshold is low, so that a hairline keeps the parts of a digit together.
        let threshold = (0.22 * self.peak).max(faintest).min(0.4 * self.peak);
        self.remove_lines(0.2 * self.peak);
        let mut shapes = self.shapes(threshold);
        shapes.retain(|shape| !shape.is_of_a_line());
        shapes.sort_by_key(|shape| shape.size());
        let largest = shapes.pop()?;
        let values = &self.ink.values;
        let peak = quantile(
            &mut Vec::from_iter(largest.pixels.iter().map(|&at| values[at])),
            0.85,
        );
        let [left, top, right, bottom] = largest.bounds.map(|edge| edge as f32);
        let middle = Point::new(left + right + 1.0, top + bottom + 1.0) * 0.5;
        let step = largest.size() as f32 / USUAL_HEIGHT / SIDE as f32;
        let ink = std::array::from_fn(|at| {
            let from_middle = |nth: usize| nth as f32 + 0.5 - SIDE as f32 / 2.0;
            let point = middle + Point::new(from_middle(at % SIDE), from_middle(at / SIDE)) * step;
            let is_near = (left - 1.0..right + 2.0).contains(&point.x)
                && (top - 1.0..bottom + 2.0).contains(&point.y);
            if is_near {
                (self.ink.at(point) / peak).clamp(-2.0, 2.0)
            } else {
                0.0
            }
        });

        Some(Glyph {
            size: largest.size() as f32 / FINE as f32,
            offset: middle * (FINE as f32).recip() - Point::new(0.5, 0.5),
            is_alone: shapes
                .last()
                .is_none_or(|next| 5 * next.size() < 3 * largest.size()),
            strength: peak,
            weight: largest.pixels.iter().map(|&at| values[at]).sum(),
            boldness: peak * self.width_of_strokes(largest.bounds),
            ink,
            strokes: largest
                .pixels
                .into_iter()
                .map(|at| WHOLE_CELL.place(at))
                .collect(),
        })
    }

    /// The ink within these bounds rises and falls on both sides of each stroke, which gives their length.
    fn width_of_strokes(&self, [left, top, right, bottom]: [usize; 4]) -> f32 {
        let around = |first: usize, last: usize| first.saturating_sub(2)..(last + 2).min(FINE - 1);
        let (mut ink, mut slopes) = (0.0, 0.0);
        for at in around(top, bottom).flat_map(|y| around(left, right).map(move |x| y * FINE + x)) {
            let [own, beside, below] = [0, 1, FINE].map(|step| self.ink.values[at + step]);
            ink += own;
            slopes += Point::new(beside - own, below - own).length();
        }
        2.0 * ink / slopes
    }

    /// The pixels above the threshold, in groups. A gap of one pixel does not part a thin stroke.
    fn shapes(&self, threshold: f32) -> Vec<InkBlot> {
        let mut is_left = Vec::from_iter(self.ink.values.iter().map(|&ink| ink > threshold));
        let mut shapes = Vec::new();
        while let Some(start) = is_left.iter().position(|&is_left| is_left) {
            is_left[start] = false;
            let (mut pixels, mut next) = (vec![start], 0);
            let mut bounds = [FINE, FINE, 0, 0];
            while let Some(&at) = pixels.get(next) {
                let (x, y) = (at % FINE, at / FINE);
                bounds = [
                    bounds[0].min(x),
                    bounds[1].min(y),
                    bounds[2].max(x),
                    bounds[3].max(y),
                ];
                let near = |at: usize| at.saturating_sub(2)..(at + 3).min(FINE);
                let around = near(y).flat_map(|y| near(x).map(move |x| y * FINE + x));
                pixels.extend(around.filter(|&at| std::mem::take(&mut is_left[at])));
                next += 1;
            }
            shapes.push(InkBlot { pixels, bounds });
        }
        shapes
    }
}

struct InkBlot {
    pixels: Vec<usize>,
    /// The first column and row, and the last column and row.
    bounds: [usize; 4],
}

impl InkBlot {
    fn size(&self) -> usize {
        let [left, top, right, bottom] = self.bounds;
        (right - left).max(bottom - top) + 1
    }

    /// Whether it keeps to the edge of the cell, as the rest of a bent line or a frame does.
    fn is_of_a_line(&self) -> bool {
        let is_inner = |at: usize| (EDGE - 2..FINE - EDGE + 2).contains(&at);
        let inner = self
            .pixels
            .iter()
            .filter(|&&at| is_inner(at % FINE) && is_inner(at / FINE));
        inner.count() * 4 < self.pixels.len()
    }
}
