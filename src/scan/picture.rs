//! Pixels: decoded from a file's bytes, and as planes of grey that can be sampled anywhere.

use std::io::Cursor;
use std::ops::{Add, Mul, Sub};

use zune_jpeg::zune_core::{colorspace::ColorSpace, options::DecoderOptions};
use zune_jpeg::{JpegDecoder, JpegScale};

use super::error::{MAX_PIXELS, ScanError};

/// A larger picture is shrunk. A page of twelve grids still has 30 pixels to a cell.
const WORKING_PIXELS: usize = 5_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Jpeg,
    Png,
    WebP,
    /// What iPhones save, and AVIF, which shares its container. Neither is decoded.
    Heic,
}

impl Encoding {
    pub fn of(bytes: &[u8]) -> Option<Self> {
        match (bytes.get(..4)?, bytes.get(4..8)?, bytes.get(8..12)?) {
            ([0xFF, 0xD8, 0xFF, _], ..) => Some(Self::Jpeg),
            (b"\x89PNG", ..) => Some(Self::Png),
            (b"RIFF", _, b"WEBP") => Some(Self::WebP),
            (_, b"ftyp", [b'h', b'e', ..] | b"mif1" | b"msf1" | b"avif") => Some(Self::Heic),
            _ => None,
        }
    }
}

pub struct Picture {
    width: usize,
    height: usize,
    pixels: Vec<[u8; 3]>,
}

impl Picture {
    pub fn decode(bytes: &[u8]) -> Result<Self, ScanError> {
        match Encoding::of(bytes) {
            Some(Encoding::Jpeg) => Self::jpeg(bytes),
            Some(Encoding::Png) => Self::png(bytes),
            Some(Encoding::WebP) => Self::webp(bytes),
            Some(Encoding::Heic) => Err(ScanError::Heic),
            None => Err(ScanError::Damaged),
        }
    }

    fn jpeg(bytes: &[u8]) -> Result<Self, ScanError> {
        // Without strict mode, the missing end of a file would be read as grey, and so as blanks.
        let options = DecoderOptions::default()
            .set_strict_mode(true)
            .set_max_width(usize::MAX)
            .set_max_height(usize::MAX)
            .jpeg_set_out_colorspace(ColorSpace::RGB);
        let mut decoder = JpegDecoder::new_with_options(Cursor::new(bytes), options);
        decoder.decode_headers().map_err(damaged)?;
        let (width, height) = decoder.dimensions().ok_or(ScanError::Damaged)?;
        let scale = match within_limit(width, height)?.div_ceil(WORKING_PIXELS) {
            ..=1 => None,
            2..=4 => Some(JpegScale::Half),
            _ => Some(JpegScale::Quarter),
        };
        decoder.set_options(options.jpeg_set_scale(scale));
        let samples = decoder.decode().map_err(damaged)?;
        let (width, height) = decoder.output_dimensions().ok_or(ScanError::Damaged)?;
        Self::from_samples(width, height, &samples)
    }

    fn png(bytes: &[u8]) -> Result<Self, ScanError> {
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        let header = decoder.read_header_info().map_err(damaged)?;
        within_limit(header.width as usize, header.height as usize)?;
        let mut reader = decoder.read_info().map_err(damaged)?;
        let mut samples = vec![0; reader.output_buffer_size().ok_or(ScanError::Damaged)?];
        let frame = reader.next_frame(&mut samples).map_err(damaged)?;
        let (width, height) = (frame.width as usize, frame.height as usize);
        Self::from_samples(width, height, &samples[..frame.buffer_size()])
    }

    fn webp(bytes: &[u8]) -> Result<Self, ScanError> {
        let mut decoder = image_webp::WebPDecoder::new(Cursor::new(bytes)).map_err(damaged)?;
        let (width, height) = decoder.dimensions();
        within_limit(width as usize, height as usize)?;
        let mut samples = vec![0; decoder.output_buffer_size().ok_or(ScanError::Damaged)?];
        decoder.read_image(&mut samples).map_err(damaged)?;
        Self::from_samples(width as usize, height as usize, &samples)
    }

    /// `samples` are grey or RGB, with or without alpha.
    pub fn from_samples(width: usize, height: usize, samples: &[u8]) -> Result<Self, ScanError> {
        let channels = samples.len().checked_div(width * height).unwrap_or(0);
        let pixels = samples.chunks_exact(channels.max(1));
        // A transparent ground is made the opposite of what is drawn on it, which may be white.
        let ground = || {
            let (light, dark) = pixels.clone().fold((0u64, 0u64), |(light, dark), pixel| {
                let (grey, alpha) = (u64::from(pixel[0]), u64::from(pixel[channels - 1]));
                (light + alpha * grey, dark + alpha * (255 - grey))
            });
            if light > 20 * dark { 0 } else { 255 }
        };
        let over = |ground: u16, sample: u8, alpha: u8| {
            let alpha = u16::from(alpha);
            ((u16::from(sample) * alpha + ground * (255 - alpha)) / 255) as u8
        };
        let pixels = match channels {
            1 => samples.iter().map(|&grey| [grey; 3]).collect(),
            3 => samples.as_chunks().0.to_vec(),
            2 | 4 => {
                let (ground, step) = (ground(), channels / 4);
                let flat =
                    |p: &[u8]| [0, step, 2 * step].map(|c| over(ground, p[c], p[channels - 1]));
                pixels.map(flat).collect()
            }
            _ => return Err(ScanError::Damaged),
        };
        let mut picture = Self {
            width,
            height,
            pixels,
        };
        while picture.pixels.len() > WORKING_PIXELS {
            picture = picture.halved();
        }
        Ok(picture)
    }

    fn halved(&self) -> Self {
        let mean = |four: [[u8; 3]; 4]| {
            [0, 1, 2].map(|c| (four.iter().map(|pixel| u16::from(pixel[c])).sum::<u16>() / 4) as u8)
        };
        Self {
            width: self.width / 2,
            height: self.height / 2,
            pixels: halved(&self.pixels, self.width, mean),
        }
    }

    /// Planes of grey, each half the size of the one before, down to about 200 pixels.
    pub fn pyramid(&self) -> Vec<Plane> {
        let grey =
            |&[r, g, b]: &[u8; 3]| 0.34 * f32::from(r) + 0.54 * f32::from(g) + 0.12 * f32::from(b);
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

fn damaged(_: impl std::error::Error) -> ScanError {
    ScanError::Damaged
}

fn within_limit(width: usize, height: usize) -> Result<usize, ScanError> {
    let pixels = width.saturating_mul(height);
    (pixels <= MAX_PIXELS)
        .then_some(pixels)
        .ok_or(ScanError::TooLarge)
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
        let ((x, right), (y, down)) = (split(point.x, self.width), split(point.y, self.height));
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
