//! Where a picture has lines that run roughly across or down, and where they cross.
//!
//! A line is a place where the grey changes in one direction, and does so in the same way for
//! several pixels. That holds for ink on paper, for light on dark and for the edge between two
//! coloured cells, however faint, so no threshold of brightness is needed.

use super::picture::{Plane, Point, quantile};

/// The strength, from 0 to 1, at which a line is taken to be there.
pub const VISIBLE: f32 = 0.21;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Axis {
    Across,
    Down,
}

impl Axis {
    pub const BOTH: [Self; 2] = [Self::Across, Self::Down];

    /// How far a step goes along this axis, and how far aside.
    pub fn parts_of(self, step: Point) -> (f32, f32) {
        match self {
            Self::Across => (step.x, step.y),
            Self::Down => (step.y, step.x),
        }
    }

    pub fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }
}

pub struct LineMap<'a> {
    pub grey: &'a Plane,
    /// How strongly a line runs along each axis, at each pixel.
    strengths: [Plane; 2],
}

impl<'a> LineMap<'a> {
    /// The most memory that finding the lines of a plane takes, for each of its pixels.
    pub const BYTES_FOR_A_PIXEL: usize = 7 * size_of::<f32>();

    pub fn of(grey: &'a Plane) -> Self {
        let steps = [1, grey.width];
        let slopes =
            steps.map(|step| combined(&grey.values, step, |[before, _, after]| after - before));
        let change: Vec<f32> = slopes[0]
            .iter()
            .zip(&slopes[1])
            .map(|(x, y)| x.abs() + y.abs())
            .collect();
        let mut sample: Vec<f32> = change.iter().step_by(37).copied().collect();
        let noise = 7.0 * (1.5 + 0.8 * quantile(&mut sample, 0.4));
        let strengths = [0, 1].map(|axis| {
            let sum = |values| combined(values, steps[axis], |seven: [f32; 7]| seven.iter().sum());
            let mut shares = sum(&slopes[1 - axis]);
            for (share, all) in shares.iter_mut().zip(sum(&change)) {
                *share = share.abs() / (all + noise);
            }
            // Blurring joins a line's two edges into one ridge at its middle.
            let blur = |[a, b, c, d, e]: [f32; 5]| (a + e + 2.0 * (b + d) + 2.5 * c) / 8.5;
            let values = combined(&shares, steps[1 - axis], blur);
            Plane { values, ..*grey }
        });
        Self { grey, strengths }
    }

    /// It is 0 outside the plane. The nearest pixel is enough, since the ridges are blurred.
    fn strength(&self, axis: Axis, point: Point) -> f32 {
        let Plane {
            width,
            height,
            values,
        } = &self.strengths[axis as usize];
        let [x, y] = [point.x, point.y].map(|place| place as i32 as usize);
        if x < *width && y < *height {
            values[y * width + x]
        } else {
            0.0
        }
    }

    /// The places with a line on all four sides, the clearest first.
    pub fn crossings(&self) -> Vec<Point> {
        let width = self.grey.width;
        let [across, down] = [(0, 5), (1, 5 * width)].map(|(axis, arm)| {
            combined(
                &self.strengths[axis].values,
                arm,
                |[a, _, b]| if a < b { a } else { b },
            )
        });
        let score = |at: usize| across[at] * down[at];
        let mut found: Vec<usize> = (width + 1..across.len() - width - 1)
            .filter(|&at| across[at] > VISIBLE && down[at] > VISIBLE)
            .filter(|&at| {
                let is_peak = |step| score(at) > score(at - step) && score(at) >= score(at + step);
                [1, width - 1, width, width + 1].into_iter().all(is_peak)
            })
            .collect();
        found.sort_by(|&a, &b| score(b).total_cmp(&score(a)));
        let place = |at: usize| Point::new((at % width) as f32 + 0.5, (at / width) as f32 + 0.5);
        found.into_iter().take(2000).map(place).collect()
    }

    /// The strength of a line from one point to the other. Most of the way must have it, so that a
    /// digit's stroke does not count.
    pub fn between(&self, axis: Axis, from: Point, to: Point) -> f32 {
        let (mut weakest, mut second) = (1.0f32, 1.0f32);
        for t in [0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8] {
            let strength = self.strength(axis, from + (to - from) * t);
            (weakest, second) = (weakest.min(strength), second.min(weakest.max(strength)));
        }
        second
    }

    /// `point`, moved onto the lines that pass near it. `steps` are the sides of a cell there.
    pub fn snapped(&self, point: Point, steps: [Point; 2]) -> Point {
        Self::best_near(point, steps, 0.22, |axis, point| self.strength(axis, point))
    }

    /// A point that is on its lines already, placed to a fraction of a pixel.
    pub fn refined(&self, point: Point, steps: [Point; 2]) -> Point {
        let between_pixels = |axis, point| self.strengths[axis as usize].at(point);
        Self::best_near(point, steps, 0.12, between_pixels)
    }

    /// `reach` is in cells.
    fn best_near(
        mut point: Point,
        steps: [Point; 2],
        reach: f32,
        strength: impl Fn(Axis, Point) -> f32,
    ) -> Point {
        for axis in Axis::BOTH {
            let (along, aside) = (steps[axis as usize], steps[axis.other() as usize]);
            let scored = |nth: i8| {
                let shift = f32::from(nth) / 6.0;
                let middle = point + aside * (reach * shift);
                let arms = [-0.65, -0.5, -0.35, -0.2, 0.2, 0.35, 0.5, 0.65];
                let sum: f32 = arms
                    .iter()
                    .map(|&t| strength(axis, middle + along * t))
                    .sum();
                ((sum + 0.8) * (1.0 - 0.4 * shift * shift), middle)
            };
            let best = (-6..=6).map(scored).max_by(|a, b| a.0.total_cmp(&b.0));
            point = best.map_or(point, |best| best.1);
        }
        point
    }
}

/// For each value, `combine` of the `N` around it that lie `step` apart. It is 0 where they would
/// pass an end. A row runs on into the next, which only affects the plane's very edge.
fn combined<const N: usize>(
    values: &[f32],
    step: usize,
    combine: impl Fn([f32; N]) -> f32,
) -> Vec<f32> {
    let mut results = vec![0.0; values.len()];
    let count = values.len() - (N - 1) * step;
    let parts: [&[f32]; N] = std::array::from_fn(|nth| &values[nth * step..][..count]);
    for (at, result) in results[N / 2 * step..][..count].iter_mut().enumerate() {
        *result = combine(std::array::from_fn(|nth| parts[nth][at]));
    }
    results
}
