//! Cuts a grid's cells out of the picture, finds which way is up, and has each cell read.

use super::frame::Frame;
use super::network::{Guess, Ink, SIDE, guess};
use super::picture::{Picture, Plane, Point, distance, median, quantile};

/// How many cells wide a cut-out is. The margin keeps a digit that strays over a line.
const SPAN: f32 = 1.12;

/// One cell of a picture, and what the network makes of it.
pub struct SeenCell {
    /// Near 0 for paper and near 1 for ink, in a dark theme too.
    pub ink: Ink,
    pub guess: Guess,
    pub ink_colour: [f32; 3],
    pub paper_colour: [f32; 3],
}

/// The frame turned upright, and its cells in reading order.
pub fn read(picture: &Picture, pyramid: &[Plane], frame: &Frame) -> (Frame, Vec<SeenCell>) {
    let mut frame = frame.evened();
    let mut span = SPAN;
    let mut inks = cut_out(pyramid, &frame, span);
    // Some apps' digits are as small as others' pencil marks, and are then looked at more closely.
    // Their own marks grow too, and are told by being lower than the digits.
    let mut lowest_digit = 0;
    if let height @ 5..=10 = usual_height(&inks) {
        span *= height as f32 / 13.0;
        inks = cut_out(pyramid, &frame, span);
        lowest_digit = usual_height(&inks).saturating_sub(2);
    }
    // EXIF's orientation is often stale, so the digits themselves say which way is up.
    for _ in 0..turns_to_upright(&inks) {
        frame = frame.turned();
        inks = (0..81)
            .map(|at| turned(&inks[at % 9 * 9 + 8 - at / 9]))
            .collect();
    }
    let seen = inks.into_iter().enumerate().map(|(cell, ink)| {
        let colours = |is_wanted: &dyn Fn(f32) -> bool| -> Vec<_> {
            let pixels = middle().filter(|&at| is_wanted(ink[at]));
            pixels
                .map(|at| picture.colour_at(place(&frame, span, cell, at)))
                .collect()
        };
        let darkest = peak(&ink);
        let paper_colour = median(colours(&|ink| ink.abs() < 0.01).into_iter());
        // Most pixels of a thin stroke are mixed with the paper, so the purest are taken.
        let mut strokes = colours(&|ink| ink >= 0.6 * darkest);
        strokes.sort_by_key(|&colour| -distance(colour, paper_colour) as i32);
        SeenCell {
            guess: if darkest < 0.25 || height(&ink) < lowest_digit {
                Guess::BLANK
            } else {
                guess(&ink)
            },
            ink_colour: median(strokes.into_iter().take(7)),
            paper_colour,
            ink,
        }
    });
    let seen = seen.collect();
    (frame, seen)
}

/// Where in the picture a pixel of a cell's cut-out lies.
fn place(frame: &Frame, span: f32, cell: usize, pixel: usize) -> Point {
    let [x, y] =
        [pixel % SIDE, pixel / SIDE].map(|at| 0.5 + ((at as f32 + 0.5) / SIDE as f32 - 0.5) * span);
    let [top, bottom] = [0, 1].map(|below| {
        let corners = &frame.corners[cell / 9 + below][cell % 9..];
        corners[0] + (corners[1] - corners[0]) * x
    });
    top + (bottom - top) * y
}

/// The pixels of a cut-out that are clear of the grid's lines.
fn middle() -> impl Iterator<Item = usize> {
    (5..27).flat_map(|row| row * SIDE + 5..row * SIDE + 27)
}

/// The level of the darkest ink in the middle, specks aside.
fn peak(ink: &Ink) -> f32 {
    quantile(&mut middle().map(|at| ink[at]).collect::<Vec<_>>(), 0.982)
}

/// The 81 cells, scaled as `normalised` in `training/train.py` scales them.
fn cut_out(pyramid: &[Plane], frame: &Frame, span: f32) -> Vec<Ink> {
    let level = ((frame.cell_side() * span / 29.0).log2() as usize).min(pyramid.len() - 1);
    let frame = frame.mapped(|point| point * 0.5f32.powi(level as i32));
    let greys: Vec<Ink> = (0..81)
        .map(|cell| std::array::from_fn(|at| pyramid[level].at(place(&frame, span, cell, at))))
        .collect();
    let is_bright = quantile(
        &mut greys
            .iter()
            .map(|grey| grey[5 * SIDE + 5])
            .collect::<Vec<_>>(),
        0.5,
    ) > 200.0;
    let levelled = |grey: Ink| {
        let mut inside: Vec<f32> = middle().map(|at| grey[at]).collect();
        let [dark, median, upper, light] =
            [0.019, 0.5, 0.75, 0.982].map(|share| quantile(&mut inside, share));
        // A large, bold digit may cover more than half of its cell.
        let paper = if is_bright && upper - median > 40.0 && light - dark > 200.0 {
            upper
        } else {
            median
        };
        (grey, [paper - dark, paper, light - paper])
    };
    let mut cells: Vec<(Ink, [f32; 3])> = greys.into_iter().map(levelled).collect();
    let total = |part: usize| cells.iter().map(|(_, levels)| levels[part]).sum::<f32>();
    let is_dark_theme = total(2) > total(0);
    for (grey, [darker, paper, lighter]) in &mut cells {
        // A shadow dims paper and ink alike, so on paper the contrast is taken as a share.
        let unit = if is_dark_theme {
            255.0
        } else {
            -(*paper + 20.0)
        };
        *grey = grey.map(|grey| (grey - *paper) / unit);
        (*darker, *lighter) = if is_dark_theme {
            (*lighter / unit, *darker / unit)
        } else {
            (*darker / -unit, *lighter / -unit)
        };
    }
    let mut peaks: Vec<f32> = cells.iter().map(|(_, levels)| levels[0]).collect();
    let usual_ink = quantile(&mut peaks, 0.88).max(0.12);
    let scaled = |(ink, [above, _, below]): (Ink, [f32; 3])| {
        let scale =
            above.max(below).max(0.4 * usual_ink) * if below > 1.5 * above { -1.0 } else { 1.0 };
        ink.map(|ink| (ink / scale).clamp(-2.0, 2.0))
    };
    cells.into_iter().map(scaled).collect()
}

/// How many pixels tall the largest thing in the middle of a cut-out is.
fn height(ink: &Ink) -> usize {
    let is_inked = |row: usize| ink[row * SIDE..][10..22].iter().any(|&ink| ink > 0.5);
    let rows: Vec<bool> = (5..27).map(is_inked).collect();
    rows.split(|is_inked| !is_inked)
        .map(<[_]>::len)
        .max()
        .unwrap_or(0)
}

/// The height of the larger things in the cells, whichever way up they are.
fn usual_height(inks: &[Ink]) -> usize {
    let either_way = |ink: &Ink| height(ink).max(height(&turned(ink)));
    let mut heights: Vec<usize> = inks.iter().map(either_way).collect();
    heights.sort_unstable();
    heights[81 - 8]
}

/// The cut-out with its top where its right side was.
fn turned(ink: &Ink) -> Ink {
    std::array::from_fn(|at| ink[at % SIDE * SIDE + SIDE - 1 - at / SIDE])
}

fn turns_to_upright(inks: &[Ink]) -> usize {
    let mut costs = [0.0, 1.0, 1.0, 1.0];
    let mut inked: Vec<&Ink> = inks.iter().filter(|ink| peak(ink) > 0.9).collect();
    inked.sort_by_key(|ink| middle().filter(|&at| ink[at] < 0.5).count());
    for mut ink in inked.into_iter().take(30).copied() {
        for cost in &mut costs {
            *cost -= (1.02 - guess(&ink).strangeness()).ln();
            ink = turned(&ink);
        }
        let mut sorted = costs;
        sorted.sort_by(f32::total_cmp);
        if sorted[1] - sorted[0] > 14.0 {
            break;
        }
    }
    (0..4)
        .min_by(|&a, &b| costs[a].total_cmp(&costs[b]))
        .unwrap_or(0)
}
