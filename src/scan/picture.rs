//! Pixels: in colour, at a size that is quick to search, and as planes of grey that can be sampled anywhere.

use std::ops::{Add, Mul, Range, Sub};

use super::error::{ScanError, ensure_memory};

/// A larger picture is shrunk. A page of twelve grids still has 30 pixels to a cell.
const WORKING_PIXELS: usize = 5_000_000;
/// A picture this many times as tall as it is wide, such as a whole web page, is read in sections.
const LONG: usize = 3;
/// Such a picture is shrunk only beyond this width, or this many pixels.
const LONG_WIDTH: usize = 2000;
const LONG_PIXELS: usize = 30_000_000;

/// By what power of two the sides of a picture are divided.
pub fn shrinking(width: usize, height: usize) -> usize {
    let fits = |by: &usize| {
        let (width, height) = (width / by, height / by);
        let is_long = height > LONG * width && width <= LONG_WIDTH;
        width.saturating_mul(height) <= if is_long { LONG_PIXELS } else { WORKING_PIXELS }
    };
    (0..32).map(|power| 1 << power).find(fits).unwrap_or(1)
}

/// Makes a picture from rows of samples, and shrinks them as they come.
pub struct Shrinker {
    by: usize,
    source_width: usize,
    rows: usize,
    /// For the row being made, the sums of red, green and blue, each times alpha, and of alpha.
    sums: Vec<[u32; 4]>,
    /// The means of those.
    pixels: Vec<[u8; 4]>,
}

impl Shrinker {
    pub fn new(width: usize, height: usize) -> Result<Self, ScanError> {
        let by = shrinking(width, height);
        let count = (width / by) * (height / by);
        ensure_memory(7 * count + 16 * width)?;
        Ok(Self {
            by,
            source_width: width,
            rows: 0,
            sums: vec![[0; 4]; width / by],
            pixels: Vec::with_capacity(count),
        })
    }

    /// `samples` are grey or RGB, with or without alpha.
    pub fn add_row(&mut self, samples: &[u8]) -> Result<(), ScanError> {
        let times = |sample: u8, alpha: u8| (u16::from(sample) * u16::from(alpha) / 255) as u8;
        match samples.len().checked_div(self.source_width) {
            Some(1) => self.add(samples, |[grey]| [grey, grey, grey, 255]),
            Some(2) => self.add(samples, |[grey, a]| {
                [grey, grey, grey, 255].map(|own| times(own, a))
            }),
            Some(3) => self.add(samples, |[r, g, b]| [r, g, b, 255]),
            Some(4) => self.add(samples, |[r, g, b, a]| {
                [r, g, b, 255].map(|own| times(own, a))
            }),
            _ => return Err(ScanError::Damaged),
        }
        Ok(())
    }

    fn add<const N: usize>(&mut self, samples: &[u8], pixel_of: impl Fn([u8; N]) -> [u8; 4]) {
        let row = samples.as_chunks().0;
        if self.by == 1 {
            return self
                .pixels
                .extend(row.iter().map(|&samples| pixel_of(samples)));
        }
        for (sum, block) in self.sums.iter_mut().zip(row.chunks_exact(self.by)) {
            for pixel in block.iter().map(|&samples| pixel_of(samples)) {
                *sum = [0, 1, 2, 3].map(|channel| sum[channel] + u32::from(pixel[channel]));
            }
        }
        self.rows += 1;
        if self.rows.is_multiple_of(self.by) {
            let shift = 2 * self.by.ilog2();
            let mean = |sum: &mut [u32; 4]| std::mem::take(sum).map(|sum| (sum >> shift) as u8);
            self.pixels.extend(self.sums.iter_mut().map(mean));
        }
    }

    /// A transparent ground is made the opposite of what is drawn on it, which may be white.
    pub fn finish(self) -> Picture {
        let solid = self.pixels.iter().filter(|pixel| pixel[3] > 200);
        let light = solid.clone().filter(|pixel| pixel[1] > 180).count();
        let dark = solid.filter(|pixel| pixel[1] < 70).count();
        let ground = u8::from(light <= 20 * dark);
        let over = |&[r, g, b, alpha]: &[u8; 4]| [r, g, b].map(|own| own + ground * (255 - alpha));
        let width = self.sums.len();
        Picture {
            width,
            height: self.pixels.len().checked_div(width).unwrap_or(0),
            pixels: self.pixels.iter().map(over).collect(),
        }
    }
}

#[derive(PartialEq, Eq)]
pub struct Picture {
    width: usize,
    height: usize,
    pixels: Vec<[u8; 3]>,
}

impl Picture {
    /// `samples` are grey or RGB, with or without alpha.
    pub fn from_samples(width: usize, height: usize, samples: &[u8]) -> Result<Self, ScanError> {
        if shrinking(width, height) == 1 && samples.len() == 3 * width * height {
            let pixels = samples.as_chunks().0.to_vec();
            return Ok(Self {
                width,
                height,
                pixels,
            });
        }
        let mut shrinker = Shrinker::new(width, height)?;
        let row_length = samples.len().checked_div(height).unwrap_or(0);
        for row in samples.chunks_exact(row_length.max(1)) {
            shrinker.add_row(row)?;
        }
        Ok(shrinker.finish())
    }

    pub fn mirror_left_to_right(&mut self) {
        for row in self.pixels.chunks_exact_mut(self.width.max(1)) {
            row.reverse();
        }
    }

    pub fn mirror_top_to_bottom(&mut self) {
        self.pixels.reverse();
        self.mirror_left_to_right();
    }

    pub fn size(&self) -> Point {
        Point::new(self.width as f32, self.height as f32)
    }

    /// The parts of a long picture, each with the heights in it at which it owns the middle of a
    /// grid. They overlap so that such a grid is whole. None for any other picture.
    pub fn sections(&self) -> Option<impl Iterator<Item = (Self, Range<f32>)>> {
        // A narrow strip is not cut into thousands of sections.
        let step = self.width.max(self.height / 32);
        let last = self.height.div_ceil(step).saturating_sub(2);
        let section = move |nth: usize| {
            let rows = nth * step..self.height.min((nth + 2) * step);
            let picture = Self {
                width: self.width,
                height: rows.len(),
                pixels: self.pixels[rows.start * self.width..rows.end * self.width].to_vec(),
            };
            let from = if nth == 0 { 0.0 } else { 0.5 };
            let to = if nth == last { 2.0 } else { 1.5 };
            (picture, from * step as f32..to * step as f32)
        };
        (self.height > LONG * self.width).then(|| (0..=last).map(section))
    }

    /// Planes of grey, each half the size of the one before, down to about 200 pixels.
    pub fn pyramid(&self) -> Vec<Plane> {
        let grey = |pixel: &[u8; 3]| grey_of(pixel.map(f32::from));
        let whole = Plane {
            width: self.width,
            height: self.height,
            values: self.pixels.iter().map(grey).collect(),
        };
        let smaller = |plane: &Plane| {
            (plane.width.min(plane.height) > 240).then(|| Plane {
                width: plane.width / 2,
                height: plane.height / 2,
                values: halved(&plane.values, plane.width, |four| {
                    four.iter().sum::<f32>() / 4.0
                }),
            })
        };
        std::iter::successors(Some(whole), smaller).collect()
    }

    pub fn colour_at(&self, point: Point) -> [f32; 3] {
        let x = (point.x as usize).min(self.width - 1);
        let y = (point.y as usize).min(self.height - 1);
        self.pixels[y * self.width + x].map(f32::from)
    }

    pub fn is_tiny(&self) -> bool {
        self.width.min(self.height) < 64
    }
}

fn halved<T: Copy>(values: &[T], width: usize, mean: impl Fn([T; 4]) -> T) -> Vec<T> {
    let mut half = Vec::with_capacity(values.len() / 4);
    for rows in values.chunks_exact(2 * width) {
        let (upper, lower) = rows.split_at(width);
        let pairs = upper.as_chunks().0.iter().zip(lower.as_chunks().0);
        half.extend(pairs.map(|(&[a, b], &[c, d])| mean([a, b, c, d])));
    }
    half
}

/// A place, or a step, in pixels. The middle of the first pixel is at (0.5, 0.5).
#[derive(Clone, Copy, Debug, Default)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

impl Point {
    pub fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    pub fn length(self) -> f32 {
        (self.x * self.x + self.y * self.y).sqrt()
    }

    /// The point turned about the origin, as far as `turn` is turned from (1, 0).
    pub fn turned(self, turn: Self) -> Self {
        Self::new(
            self.x * turn.x - self.y * turn.y,
            self.x * turn.y + self.y * turn.x,
        )
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Point {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

/// One number for each pixel, by rows.
#[derive(Clone)]
pub struct Plane {
    pub width: usize,
    pub height: usize,
    pub values: Vec<f32>,
}

impl Plane {
    pub fn size(&self) -> Point {
        Point::new(self.width as f32, self.height as f32)
    }

    /// Whether the point is in the plane, or at most `margin` outside it.
    pub fn holds(&self, point: Point, margin: f32) -> bool {
        let (near, far) = (-margin, self.size() + Point::new(margin, margin));
        (near..far.x).contains(&point.x) && (near..far.y).contains(&point.y)
    }

    /// How much ink the line between two points has: its width times its contrast. `aside` is the side
    /// of a cell across the line.
    pub fn line_weight(&self, from: Point, to: Point, aside: Point) -> f32 {
        let mut weights = [0.2, 0.35, 0.65, 0.8].map(|t| {
            let (mut greys, step) = ([0.0; 13], aside * 0.03);
            self.fill_along(from + (to - from) * t - step * 6.0, step, &mut greys);
            let [before, across @ .., after] = greys;
            let paper = (before + after) / 2.0;
            across.iter().map(|grey| grey - paper).sum::<f32>().abs()
        });
        quantile(&mut weights, 0.5)
    }

    /// Fills `values` with those at `first` and at each `step` from there. It steps in whole parts of a pixel, which is
    /// much quicker than a call of `at` for each.
    pub fn fill_along(&self, first: Point, step: Point, values: &mut [f32]) {
        const PARTS: usize = 1 << 14;
        let in_parts = |point: Point| [point.x, point.y].map(|place| (place * PARTS as f32) as i64);
        let split = |place: i64, size: usize| {
            let place = (place.max(0) as usize).min((size - 1) * PARTS - 1);
            (place / PARTS, (place % PARTS) as f32 / PARTS as f32)
        };
        let ([mut x, mut y], [right, down]) =
            (in_parts(first - Point::new(0.5, 0.5)), in_parts(step));
        for value in values {
            *value = self.mixed(split(x, self.width), split(y, self.height));
            (x, y) = (x.saturating_add(right), y.saturating_add(down));
        }
    }

    /// The value between the four nearest pixels. The edge's values continue outside the plane.
    #[inline]
    pub fn at(&self, point: Point) -> f32 {
        // Through i32, which converts to and from a float in one instruction.
        let split = |place: f32, size: usize| {
            let last = size as i32 - 1;
            let place = (place - 0.5).max(0.0).min(last as f32);
            let whole = (place as i32).min(last - 1);
            (whole as usize, place - whole as f32)
        };
        self.mixed(split(point.x, self.width), split(point.y, self.height))
    }

    /// The value that lies a share of a pixel to the right of pixel `x`, `y`, and a share below it.
    #[inline(always)]
    fn mixed(&self, (x, right): (usize, f32), (y, down): (usize, f32)) -> f32 {
        let rows = &self.values[y * self.width + x..][..self.width + 2];
        let [upper, lower] = [0, self.width].map(|at| rows[at] + (rows[at + 1] - rows[at]) * right);
        upper + (lower - upper) * down
    }
}

/// The value that a `share` of the values lie below.
pub fn quantile(values: &mut [f32], share: f32) -> f32 {
    match values.len().checked_sub(1) {
        Some(last) => {
            *values
                .select_nth_unstable_by((last as f32 * share) as usize, f32::total_cmp)
                .1
        }
        None => 0.0,
    }
}

/// The median of each channel.
pub fn median(colours: impl Iterator<Item = [f32; 3]>) -> [f32; 3] {
    let colours: Vec<_> = colours.collect();
    [0, 1, 2].map(|c| {
        quantile(
            &mut colours.iter().map(|colour| colour[c]).collect::<Vec<_>>(),
            0.5,
        )
    })
}

pub fn distance(a: [f32; 3], b: [f32; 3]) -> f32 {
    (0..3).map(|c| (a[c] - b[c]).powi(2)).sum::<f32>().sqrt()
}

/// Blue counts for little, so that a blue pen is dark.
pub fn grey_of([red, green, blue]: [f32; 3]) -> f32 {
    0.34 * red + 0.54 * green + 0.12 * blue
}
