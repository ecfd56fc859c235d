//! Draws pictures of Sudoku grids, as a screen or a camera would give them.

use std::f32::consts::PI;

use super::{CLASSIC, Sandbox, boards_of, cell};

type Point = (f32, f32);

const STROKE: f32 = 0.08;

/// How a picture is drawn. Its page is `columns` grids wide, with a margin.
#[derive(Clone)]
pub struct Scene {
    /// The cells of each grid: a digit for a clue, `a` to `i` for 1 to 9 in the second colour, `m`
    /// for pencil marks, `v` for one very small digit in the middle, `s` for a sum, and `~` for a 4 printed over a 2.
    pub grids: Vec<String>,
    pub columns: usize,
    /// The pixels to a cell.
    pub cell: f32,
    /// The height of a digit, in cells.
    pub digit: f32,
    /// Half the width of the strokes in the second colour, in heights of a digit.
    pub entry_stroke: f32,
    pub degrees: f32,
    /// How far the page leans away and curves, from 0.
    pub warp: f32,
    pub has_shadow: bool,
    pub has_thin_lines: bool,
    /// The paper, the clues and the second colour.
    pub colours: [[u8; 3]; 3],
    /// The cells by which the page is moved to the right.
    pub shift: f32,
    /// A label for each cell's region, in place of the boxes.
    pub regions: Option<&'static str>,
    /// The positions of two cells whose border is drawn as a thin line.
    pub thin_border: [usize; 2],
    /// The ground of the cell in a row and column, where that is not the paper.
    pub ground: fn(usize, usize) -> Option<[u8; 3]>,
    /// How far a place in the grid is from the edge of any further line, in cells.
    pub more_lines: fn(Point) -> f32,
}

pub struct Drawn {
    pub width: usize,
    pub height: usize,
    pub rgb: Vec<u8>,
}

impl Scene {
    pub fn of(grid: &str) -> Self {
        Self {
            grids: vec![grid.into()],
            columns: 1,
            cell: 36.0,
            digit: 0.5,
            entry_stroke: STROKE,
            degrees: 0.0,
            warp: 0.0,
            has_shadow: false,
            has_thin_lines: true,
            colours: [[250, 250, 245], [20, 20, 20], [30, 80, 220]],
            shift: 0.0,
            regions: None,
            thin_border: [0; 2],
            ground: |_, _| None,
            more_lines: |_| 1.0,
        }
    }

    pub fn draw(&self) -> Drawn {
        let side = self.grids[0].len().isqrt() as f32;
        let page = [self.columns, self.grids.len().div_ceil(self.columns)]
            .map(|grids| grids as f32 * (side + 1.5) - 1.5);
        let [width, height] = page.map(|cells| ((cells + 5.0) * self.cell) as usize);
        let (sin, cos) = self.degrees.to_radians().sin_cos();
        let glyphs: Vec<_> = (1..=9).map(glyph).collect();
        let mut rgb = Vec::new();
        for at in 0..width * height {
            let x = ((at % width) as f32 - width as f32 / 2.0) / self.cell - self.shift;
            let y = ((at / width) as f32 - height as f32 / 2.0) / self.cell;
            let (x, y) = (x * cos + y * sin, y * cos - x * sin);
            let depth = 1.0 + self.warp * 0.02 * y;
            let (x, y) = (
                x / depth + page[0] / 2.0,
                y / depth + self.warp * 0.25 * (x * 0.6).sin() + page[1] / 2.0,
            );
            let (gap, colour) = self.ink_near((x, y), side, &glyphs);
            let ink = (0.5 - gap * self.cell).clamp(0.0, 1.0);
            let grain = (at.wrapping_mul(2_654_435_761) >> 9) as u8 as f32 / 255.0;
            let light = if self.has_shadow {
                0.68 + 0.25 * (2.0 * (x + y - 8.0)).tanh() + 0.04 * grain
            } else {
                1.0
            };
            let is_in_grid = (0.0..side).contains(&x) && (0.0..side).contains(&y);
            let ground = is_in_grid
                .then(|| (self.ground)(y as usize, x as usize))
                .flatten();
            let mixed = |c: usize| {
                f32::from(ground.unwrap_or(self.colours[0])[c]) * (1.0 - ink)
                    + f32::from(self.colours[colour][c]) * ink
            };
            rgb.extend([0, 1, 2].map(|c| (mixed(c) * light) as u8));
        }
        Drawn { width, height, rgb }
    }

    /// How far a place on the page is from the edge of the nearest ink, in cells, and its colour.
    fn ink_near(&self, (x, y): Point, side: f32, glyphs: &[Vec<Vec<Point>>]) -> (f32, usize) {
        let [(column, x), (row, y)] = [x, y].map(|at| {
            (
                ((at + 0.1) / (side + 1.5)).floor(),
                (at + 0.1).rem_euclid(side + 1.5) - 0.1,
            )
        });
        let is_on_page =
            (0.0..self.columns as f32).contains(&column) && row >= 0.0 && x.max(y) < side + 0.1;
        let grid = self
            .grids
            .get(row as usize * self.columns + column as usize);
        let Some(grid) = grid.filter(|_| is_on_page) else {
            return (1.0, 1);
        };
        let index = |at: f32| at.clamp(0.0, side - 1.0) as usize;
        // Whether the line nearest to `at` parts two regions, at `along` it.
        let is_heavy = |at: f32, along: f32, steps: [usize; 2]| match self.regions {
            Some(labels) if (1.0..side).contains(&at.round()) => {
                let after = index(at.round()) * steps[0] + index(along) * steps[1];
                let before = after - steps[0];
                labels.as_bytes()[after] != labels.as_bytes()[before]
                    && [before, after] != self.thin_border
            }
            Some(_) => true,
            _ => at.round() as i32 % 3 == 0,
        };
        let line = |at: f32, along: f32, steps| match (at - at.round()).abs() {
            gap if is_heavy(at, along, steps) => gap - 0.04,
            gap if self.has_thin_lines => gap - 0.012,
            _ => 1.0,
        };
        let digit = |digit: u8, size: f32, (left, top): Point| {
            let point = ((x.fract() - left) / size, (y.fract() - top) / size);
            let strokes = glyphs[usize::from(digit) - 1]
                .iter()
                .flat_map(|stroke| stroke.windows(2));
            (strokes
                .map(|ends| distance(point, ends[0], ends[1]))
                .fold(9.0, f32::min)
                - STROKE)
                * size
        };
        let corner = (0.5 - 0.3 * self.digit, 0.5 - 0.5 * self.digit);
        let (gap, colour) = match grid.as_bytes()[index(y) * side as usize + index(x)] {
            clue @ b'1'..=b'9' => (digit(clue - b'0', self.digit, corner), 1),
            entry @ b'a'..=b'i' => (
                digit(entry - b'a' + 1, self.digit, corner)
                    + (STROKE - self.entry_stroke) * self.digit,
                2,
            ),
            b'm' => (
                digit(1, 0.18, (0.15, 0.12)).min(digit(5, 0.18, (0.45, 0.41))),
                1,
            ),
            b'v' => (digit(7, 0.2, (0.44, 0.4)), 1),
            b's' => (digit(7, 0.2, (0.13, 0.13)), 1),
            b'~' => (
                digit(4, self.digit, corner).min(digit(2, self.digit, corner)),
                1,
            ),
            _ => (1.0, 1),
        };
        let line = line(x, y, [1, side as usize])
            .min(line(y, x, [side as usize, 1]))
            .min((self.more_lines)((x, y)));
        if line < gap { (line, 1) } else { (gap, colour) }
    }
}

fn distance(point: Point, from: Point, to: Point) -> f32 {
    let (along, off) = (
        (to.0 - from.0, to.1 - from.1),
        (point.0 - from.0, point.1 - from.1),
    );
    let t = ((off.0 * along.0 + off.1 * along.1) / (along.0 * along.0 + along.1 * along.1 + 1e-9))
        .clamp(0.0, 1.0);
    ((off.0 - t * along.0).powi(2) + (off.1 - t * along.1).powi(2)).sqrt()
}

/// The strokes of a plain sans-serif digit, 0.6 wide and 1 tall.
fn glyph(digit: u8) -> Vec<Vec<Point>> {
    // Part of an ellipse about the middle line, clockwise between two hours of a clock.
    let arc = |y: f32, radius: f32, from: f32, to: f32| -> Vec<Point> {
        let angle = |nth: u8| (from + (to - from) * f32::from(nth) / 12.0) * PI / 6.0;
        (0..=12)
            .map(|nth| {
                (
                    0.3 + (radius + 0.02) * angle(nth).sin(),
                    y - radius * angle(nth).cos(),
                )
            })
            .collect()
    };
    let six = || {
        let back = vec![
            (0.55, 0.1),
            (0.42, 0.01),
            (0.26, 0.01),
            (0.1, 0.12),
            (0.01, 0.35),
            (0.0, 0.7),
        ];
        vec![arc(0.71, 0.29, 0.0, 12.0), back]
    };
    match digit {
        1 => vec![vec![(0.08, 0.2), (0.36, 0.0), (0.36, 1.0)]],
        2 => vec![[arc(0.27, 0.27, 9.2, 16.3), vec![(0.0, 1.0), (0.62, 1.0)]].concat()],
        3 => vec![arc(0.24, 0.24, 9.5, 18.0), arc(0.74, 0.26, 0.0, 8.5)],
        4 => vec![vec![(0.48, 1.0), (0.48, 0.0), (-0.02, 0.72), (0.65, 0.72)]],
        5 => vec![[vec![(0.56, 0.0), (0.1, 0.0)], arc(0.69, 0.31, 10.3, 20.2)].concat()],
        6 => six(),
        7 => vec![vec![(0.0, 0.0), (0.6, 0.0), (0.2, 1.0)]],
        8 => vec![arc(0.23, 0.23, 0.0, 12.0), arc(0.73, 0.27, 0.0, 12.0)],
        _ => six()
            .iter()
            .map(|stroke| stroke.iter().map(|&(x, y)| (0.6 - x, 1.0 - y)).collect())
            .collect(),
    }
}

impl Drawn {
    pub fn png(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width as u32, self.height as u32);
        encoder.set_color(png::ColorType::Rgb);
        encoder
            .write_header()
            .unwrap()
            .write_image_data(&self.rgb)
            .unwrap();
        bytes
    }

    pub fn jpeg(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        let (width, height) = (self.width as u16, self.height as u16);
        jpeg_encoder::Encoder::new(&mut bytes, 80)
            .encode(&self.rgb, width, height, jpeg_encoder::ColorType::Rgb)
            .unwrap();
        bytes
    }

    pub fn gif(&self) -> Vec<u8> {
        let greys: Vec<u8> = self.rgb.iter().copied().skip(1).step_by(3).collect();
        let palette: Vec<u8> = (0..=255).flat_map(|grey| [grey; 3]).collect();
        let (width, height) = (self.width as u16, self.height as u16);
        let mut encoder = gif::Encoder::new(Vec::new(), width, height, &palette).unwrap();
        encoder
            .write_frame(&gif::Frame::from_indexed_pixels(width, height, greys, None))
            .unwrap();
        encoder.into_inner().unwrap()
    }

    /// As a clipboard has it: from the bottom up, with a fourth byte that is 0.
    pub fn bmp(&self) -> Vec<u8> {
        let size = 54 + 4 * self.width * self.height;
        let header = [
            size,
            0,
            54,
            40,
            self.width,
            self.height,
            1 | 32 << 16,
            0,
            0,
            0,
            0,
            0,
            0,
        ];
        let header = header
            .into_iter()
            .flat_map(|number| (number as u32).to_le_bytes());
        let pixels = self
            .rgb
            .chunks(3 * self.width)
            .rev()
            .flat_map(|row| row.chunks(3));
        let samples = pixels.flat_map(|pixel| [pixel[2], pixel[1], pixel[0], 0]);
        b"BM".iter().copied().chain(header).chain(samples).collect()
    }

    pub fn webp(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        let (width, height) = (self.width as u32, self.height as u32);
        image_webp::WebPEncoder::new(&mut bytes)
            .encode(&self.rgb, width, height, image_webp::ColorType::Rgb8)
            .unwrap();
        bytes
    }
}

pub fn boards_in(picture: Vec<u8>) -> Vec<String> {
    let ran = Sandbox::new().pipe(picture, "convert --to jsonl");
    assert_eq!(ran.code, 0, "{}", ran.err);
    let digits = |board: ninefold::Board| board.digits().to_string();
    boards_of(ran.out.as_bytes())
        .into_iter()
        .map(digits)
        .collect()
}

pub fn refusal(picture: Vec<u8>) -> String {
    let ran = Sandbox::new().pipe(picture, "check");
    assert_eq!((ran.code, &*ran.out), (2, ""));
    ran.err
}

pub fn photo_of(grid: &str) -> Scene {
    Scene {
        warp: 1.0,
        has_shadow: true,
        ..Scene::of(grid)
    }
}

/// The classic puzzle with other things in some of its empty cells.
pub fn classic_with(things: &[(&str, char)]) -> String {
    let mut cells: Vec<char> = CLASSIC.chars().collect();
    for &(name, thing) in things {
        cells[cell(name).index()] = thing;
    }
    cells.into_iter().collect()
}

pub fn blotted() -> Vec<u8> {
    Scene::of(&classic_with(&[("r1c3", '~'), ("r9c1", '~')]))
        .draw()
        .png()
}

pub fn lacks_poppler() -> bool {
    let is_lacking = std::process::Command::new("pdftoppm")
        .arg("-v")
        .output()
        .is_err();
    if is_lacking {
        // `eprintln!` would be captured, and not shown for a test that passes.
        let note = b"skipped a test of PDFs: install poppler-utils to run it\n";
        std::io::Write::write_all(&mut std::io::stderr(), note).unwrap();
    }
    is_lacking
}
