//! Cuts a grid's cells out of the picture, finds which way is up, and has each cell read.

use super::frame::{Cutting, Frame};
use super::glyphs::{self, Glyph};
use super::network::{Guess, Ink, SIDE, guess};
use super::picture::{Picture, Plane, Point, distance, median, quantile};
use super::surface::{Overprint, Surface};

/// The margin of a cut-out keeps a digit that strays over a line.
const CUT_OUT: Cutting = Cutting::in_the_middle(1.12, SIDE);
/// The network may take digits for pencil marks if they are lower than this, in cells, or further than
/// this from the middle.
const SMALL_PRINT: f32 = 0.37;
const OFF_CENTRE: f32 = 0.12;
/// A shape is as large as the grid's digits from this share of their size. Old-style figures are lower.
const AS_LARGE: f32 = 0.7;

/// One cell of a picture, and what the network makes of it.
pub struct SeenCell {
    /// Near 0 for paper and near 1 for ink, in a dark theme too.
    pub ink: Ink,
    pub guess: Guess,
    /// Whether it holds a shape as large as the grid's digits.
    pub has_large_shape: bool,
    /// Whether there is a reason to doubt the guess, however sure the network is.
    pub is_suspect: bool,
    /// How much ink its shape has in all.
    pub weight: f32,
    /// How thick its strokes are. None if its shape was found only in part.
    pub boldness: Option<f32>,
    pub ink_colour: [f32; 3],
    pub paper_colour: [f32; 3],
}

/// The frame turned upright, and its cells in reading order. A frame with a known overprint is upright already.
pub fn read(
    picture: &Picture,
    pyramid: &[Plane],
    mut frame: Frame,
    overprint: Overprint,
) -> (Frame, Vec<SeenCell>) {
    let mut glyphs = glyphs::find(pyramid, &frame, overprint);
    // A killer's sums would pass for it.
    let small_print = SmallPrint::of(&glyphs).filter(|_| !overprint.has_cages);
    let mut inks = cut_out(
        &Surface::new(pyramid, &frame, 29.0 / CUT_OUT.span, overprint),
        frame.count(),
        overprint,
    );
    if let Some(print) = small_print {
        for (ink, glyph) in inks.iter_mut().zip(&mut glyphs) {
            *ink = [0.0; SIDE * SIDE];
            if let Some(glyph) = glyph {
                glyph.offset = glyph.offset - print.offset;
                if print.is_like_a_digit(glyph) {
                    *ink = glyph.ink;
                }
            }
        }
    }
    let mut cells = Vec::from_iter(inks.into_iter().zip(glyphs));
    // EXIF's orientation is often stale, so the digits themselves say which way is up.
    for _ in 0..turns_to_upright(
        cells
            .iter()
            .map(|(ink, _)| ink)
            .filter(|_| overprint.is_empty()),
    ) {
        frame = frame.turned();
        let mut old = Vec::from_iter(cells.into_iter().map(Some));
        cells = Vec::from_iter(frame.places_before_a_turn().filter_map(|at| old[at].take()));
        for (ink, glyph) in &mut cells {
            *ink = turned(ink);
            if let Some(glyph) = glyph {
                glyph.ink = turned(&glyph.ink);
            }
        }
    }
    let first_look = |(ink, _): &(Ink, _)| {
        if peak(ink) < 0.25 {
            Guess::BLANK
        } else {
            guess(ink)
        }
    };
    let guesses = Vec::from_iter(cells.iter().map(first_look));
    let sure_digits = cells
        .iter()
        .zip(&guesses)
        .filter(|(_, guess)| guess.value() > 0 && guess.confidence() > 0.9);
    let mut sizes =
        Vec::from_iter(sure_digits.filter_map(|((_, glyph), _)| Some(glyph.as_ref()?.size)));
    // Handwriting is larger than print, and it is the smaller of the two that a shape must match.
    let digit_size = small_print.map_or(quantile(&mut sizes, 0.25), |print| print.size);
    let digit_size = if overprint.has_cages {
        digit_size.max(SMALL_PRINT)
    } else {
        digit_size
    };
    // A small 5 in the middle of a cell is a pencil mark if others like it stand in the corners.
    let blanks = cells
        .iter()
        .zip(&guesses)
        .filter(|(_, guess)| guess.value() == 0);
    let marks = blanks
        .filter_map(|((_, glyph), _)| glyph.as_ref().filter(|glyph| glyph.offset.length() > 0.2));
    let mark_sizes = Vec::from_iter(marks.map(|glyph| glyph.size));
    let is_a_mark = |glyph: &Glyph| {
        let alike = mark_sizes
            .iter()
            .filter(|&&size| (size - glyph.size).abs() < 0.2 * size);
        glyph.size < (0.85 * digit_size).min(SMALL_PRINT) && alike.count() >= 4
    };
    let seen = |(cell, ((ink, glyph), guess)): (usize, ((Ink, Option<Glyph>), Guess))| {
        let strokes = glyph
            .as_ref()
            .filter(|_| small_print.is_some())
            .map(|glyph| &glyph.strokes[..]);
        let [paper_colour, ink_colour] =
            colours(picture, |within| frame.place(cell, within), &ink, strokes);
        let large_shape = glyph
            .as_ref()
            .filter(|glyph| glyph.size >= AS_LARGE * digit_size);
        let mut seen = SeenCell {
            ink,
            guess,
            has_large_shape: large_shape.is_some(),
            is_suspect: false,
            weight: glyph.as_ref().map_or(0.0, |glyph| glyph.weight),
            boldness: large_shape
                .filter(|glyph| glyph.is_alone)
                .map(|glyph| glyph.boldness),
            ink_colour,
            paper_colour,
        };
        if let Some(glyph) = glyph.filter(|glyph| guess.value() == 0 && !is_a_mark(glyph)) {
            seen.look_again(&glyph, small_print.is_some());
        }
        seen.is_suspect |= frame.is_bent_at(cell);
        seen
    };
    let mut seen = Vec::from_iter(cells.into_iter().zip(guesses).enumerate().map(seen));
    // A zero or a dash in nearly every empty cell is how this grid shows a blank.
    let blanks = Vec::from_iter(seen.iter_mut().filter(|cell| cell.guess.value() == 0));
    if blanks.len() >= 10
        && blanks.iter().filter(|cell| cell.is_suspect).count() * 10 >= blanks.len() * 8
    {
        for blank in blanks {
            blank.is_suspect = false;
        }
    }
    (frame, seen)
}

impl SeenCell {
    /// Whether the network is sure that this is a written digit.
    pub fn is_handwritten(&self) -> bool {
        self.guess.value() > 0 && self.guess.handwritten > 3.0 && self.guess.confidence() > 0.8
    }

    /// For a cell that was read as blank, though it has a shape in it.
    fn look_again(&mut self, glyph: &Glyph, is_small_print: bool) {
        /// A dot that stands for a blank is smaller, in cells.
        const DOT: f32 = 0.15;
        /// A fold or the edge of a shadow runs further, from one line of the cell to another.
        const CREASE: f32 = 0.76;
        /// What is fainter beside the other digits may be rubbed out, or be on the back of the page.
        const FAINT: f32 = 0.3;
        /// What is fainter still is doubted only if it plainly has the shape of a digit.
        const GHOST: f32 = 0.17;
        let offset = glyph.offset.length();
        let is_in_the_middle =
            offset < 0.14 && glyph.size > DOT && glyph.size < CREASE && glyph.strength > GHOST;
        let is_like_a_digit = self.has_large_shape && offset < 0.25 && !is_small_print;
        self.is_suspect =
            is_in_the_middle && (glyph.is_alone || self.has_large_shape || is_small_print);
        if is_like_a_digit {
            let second = guess(&glyph.ink);
            let least = if glyph.strength > FAINT || offset < 0.14 {
                0.5
            } else {
                0.9
            };
            let is_crease = glyph.size >= CREASE && second.value() == 1;
            if second.value() > 0 && second.confidence() > least && !is_crease {
                self.is_suspect = true;
                if second.confidence() > 0.95 && glyph.is_alone && glyph.strength > FAINT {
                    self.guess = second;
                }
            }
        } else if is_small_print {
            self.ink = glyph.ink;
        }
    }
}

/// Digits that are small or set to one side, as in a word processor's table.
#[derive(Clone, Copy)]
struct SmallPrint {
    size: f32,
    /// Their usual place, from the middle of a cell.
    offset: Point,
}

impl SmallPrint {
    fn of(glyphs: &[Option<Glyph>]) -> Option<Self> {
        let mut lone = Vec::from_iter(
            glyphs
                .iter()
                .flatten()
                .filter(|glyph| glyph.is_alone && glyph.strength > 0.4),
        );
        lone.sort_by(|a, b| b.size.total_cmp(&a.size));
        // A few may be larger by chance, and a puzzle has at least 17.
        let size = lone.get(7)?.size;
        lone.retain(|glyph| glyph.size >= 0.85 * size);
        let [x, y, _] = median(
            lone.iter()
                .map(|glyph| [glyph.offset.x, glyph.offset.y, 0.0]),
        );
        let offset = Point::new(x, y);
        (size < SMALL_PRINT || offset.length() > OFF_CENTRE).then_some(Self { size, offset })
    }

    /// Such a grid's pencil marks are hardly smaller than its digits, but they stand elsewhere. The
    /// glyph's offset is from the usual place.
    fn is_like_a_digit(self, glyph: &Glyph) -> bool {
        let least = if glyph.offset.length() < 0.14 {
            AS_LARGE
        } else {
            0.92
        };
        glyph.is_alone && glyph.size >= least * self.size
    }
}

/// The colour of a cell's paper, and that of the ink at `strokes`, or else in the cut-out's middle.
fn colours(
    picture: &Picture,
    place: impl Fn(Point) -> Point,
    ink: &Ink,
    strokes: Option<&[Point]>,
) -> [[f32; 3]; 2] {
    let places = |is_wanted: &dyn Fn(f32) -> bool| {
        Vec::from_iter(
            middle()
                .filter(|&at| is_wanted(ink[at]))
                .map(|at| place(CUT_OUT.place(at))),
        )
    };
    let colour_at = |&point: &Point| picture.colour_at(point);
    let paper = median(places(&|ink| ink.abs() < 0.04).iter().map(colour_at));
    let darkest = peak(ink);
    let strokes = strokes.map_or_else(|| places(&|ink| ink >= 0.6 * darkest), Vec::from);
    // Most pixels of a thin stroke are mixed with the paper, so the purest are taken.
    let mut inks = Vec::from_iter(strokes.iter().map(colour_at));
    inks.sort_by_key(|&colour| -distance(colour, paper) as i32);
    [paper, median(inks.into_iter().take(7))]
}

/// The pixels of a cut-out that are clear of the grid's lines.
fn middle() -> impl Iterator<Item = usize> {
    (5..27).flat_map(|row| row * SIDE + 5..row * SIDE + 27)
}

/// The level of the darkest ink in the middle, specks aside.
fn peak(ink: &Ink) -> f32 {
    quantile(&mut middle().map(|at| ink[at]).collect::<Vec<_>>(), 0.982)
}

/// The cells, scaled as `normalised` in `training/train.py` scales them.
fn cut_out(surface: &Surface<'_>, count: usize, overprint: Overprint) -> Vec<Ink> {
    let greys: Vec<Ink> = (0..count)
        .map(|cell| surface.greys(cell, CUT_OUT))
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
    let is_dark_theme = if overprint.has_cages {
        overprint.is_dark
    } else {
        total(2) > total(0)
    };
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
    let usual_ink = quantile(&mut peaks, 0.88).max(1.2 * overprint.least_ink());
    let scaled = |(ink, [above, _, below]): (Ink, [f32; 3])| {
        let scale =
            above.max(below).max(0.4 * usual_ink) * if below > 1.5 * above { -1.0 } else { 1.0 };
        ink.map(|ink| (ink / scale).clamp(-2.0, 2.0))
    };
    cells.into_iter().map(scaled).collect()
}

/// The cut-out with its top where its right side was.
fn turned(ink: &Ink) -> Ink {
    std::array::from_fn(|at| ink[at % SIDE * SIDE + SIDE - 1 - at / SIDE])
}

fn turns_to_upright<'a>(inks: impl Iterator<Item = &'a Ink>) -> usize {
    let mut costs = [0.0, 1.0, 1.0, 1.0];
    let mut inked: Vec<&Ink> = inks.filter(|ink| peak(ink) > 0.9).collect();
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
