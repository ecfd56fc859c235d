//! Reads Sudoku boards from pictures: pixels, then lines, grids, cells and digits.
//!
//! It reports what it sees, and never mends a board by the rules. What it is unsure of becomes a
//! doubt. It knows no file and no screen.

mod cells;
mod error;
mod frame;
mod lattice;
mod lines;
mod network;
mod picture;
mod reading;

pub use error::ScanError;
use frame::Frame;
use lattice::Sightings;
pub use picture::{Encoding, Picture};
use picture::{Plane, Point};
pub use reading::Reading;

/// The tilts at which grids are looked for, in degrees. A lattice copes with ten more either way.
const TILTS: [f32; 6] = [0.0, 15.0, -15.0, 30.0, -30.0, 45.0];

/// In a plane where a cell has fewer pixels than this, digits blur into the lines.
const PLAIN_CELL: f32 = 18.0;
/// A grid with less than this share of another's width is yesterday's solution.
const SAME_SIZE: f32 = 0.75;
/// The width of a frame less one column, as a share of its own.
const WITHOUT_A_COLUMN: f32 = 0.89;
/// The width of a frame with a column more on each side, likewise.
const WITH_A_MARGIN: f32 = 1.22;
/// After this many unclear frames without a board, the still less clear ones are left unread.
const MAX_FAILURES: usize = 6;
/// In a plane with more pixels than this, only the tilt that has done best so far is tried.
const LARGE_PLANE: usize = 1_500_000;

/// The boards in a picture, in reading order. There is at least one.
pub fn read(picture: &Picture) -> Result<Vec<Reading>, ScanError> {
    if picture.is_tiny() {
        return Err(ScanError::NoSudoku);
    }
    let mut search = Search {
        picture,
        pyramid: picture.pyramid(),
        unread: Vec::new(),
        found: Vec::new(),
        misfit: (ScanError::NoSudoku, 0.0),
    };
    let mut tilts = TILTS;
    // Small planes come first, since they are quick and a photo's one large grid shows in them.
    for level in (0..search.pyramid.len()).rev() {
        let (scale, pixels) = ((1 << level) as f32, search.pyramid[level].values.len());
        let is_tilt_known = pixels > LARGE_PLANE || !search.found.is_empty();
        let tried = if is_tilt_known { &tilts[..1] } else { &tilts };
        if let Some(best) = tried.iter().position(|&tilt| search.look(level, tilt)) {
            tilts.swap(0, best);
        }
        // A frame that only just showed waits, since the next plane may show it better.
        let is_plain = |frame: &Frame| frame.is_clear() && frame.cell_side() > PLAIN_CELL * scale;
        let before = search.found.len();
        search.read(is_plain);
        // On a page of several grids, the next plane may show one more.
        if search.found.len() == 1 || before > 0 {
            break;
        }
    }
    // An unclear frame may be a part of a larger or a cut-off grid, with some of what lies beside it.
    let (misfit, width) = search.misfit;
    let is_wider = |frame: &Frame| WITHOUT_A_COLUMN * frame.width() > width;
    search.read(|frame| frame.is_clear() || frame.clarity > 0.0 && is_wider(frame));
    if search.found.is_empty() {
        // Faint lines at the picture's edge look cut off, but the boxes then show the whole grid.
        let is_whole = |frame: &Frame| misfit == ScanError::CutOff && frame.clarity == 0.0;
        search.read(|frame| is_wider(frame) || is_whole(frame));
    }
    // Beside a puzzle that is cut off, yesterday's small solution may be whole.
    let is_old_solution = |(frame, reading): &(Frame, Reading)| {
        (misfit, search.found.len()) == (ScanError::CutOff, 1)
            && frame.width() < SAME_SIZE * width
            && reading.board.digits().filled().len() == 81
    };
    if search.found.iter().all(is_old_solution) {
        Err(search.misfit.0)
    } else {
        Ok(in_reading_order(search.found))
    }
}

struct Search<'a> {
    picture: &'a Picture,
    pyramid: Vec<Plane>,
    unread: Vec<Frame>,
    found: Vec<(Frame, Reading)>,
    /// What is wrong with the widest grid that gave no board, and its width.
    misfit: (ScanError, f32),
}

impl Search<'_> {
    /// Looks for frames in one plane. Returns whether a Sudoku's lines showed at this tilt.
    fn look(&mut self, level: usize, tilt: f32) -> bool {
        let scale = (1 << level) as f32;
        let Sightings { frames, misfits } = lattice::find(&self.pyramid[level], tilt);
        for (misfit, width) in misfits {
            self.note(misfit, width * scale);
        }
        self.unread.extend(
            frames
                .iter()
                .map(|frame| frame.mapped(|point| point * scale)),
        );
        let is_promising = |frame: &Frame| frame.clarity > 0.8 && frame.cell_side() <= PLAIN_CELL;
        frames
            .iter()
            .any(|frame| frame.has_boxes && (frame.is_clear() || is_promising(frame)))
    }

    fn note(&mut self, misfit: ScanError, width: f32) {
        if width > self.misfit.1 {
            self.misfit = (misfit, width);
        }
    }

    /// Reads the wanted frames, the best first, but none where a board was already found.
    fn read(&mut self, is_wanted: impl Fn(&Frame) -> bool) {
        let mut frames: Vec<_> = self
            .unread
            .extract_if(.., |frame| is_wanted(frame))
            .collect();
        frames.sort_by(|a, b| b.merit().total_cmp(&a.merit()));
        let mut failures = 0;
        for frame in frames {
            let overlaps = |(other, _): &(Frame, _)| {
                (frame.middle() - other.middle()).length()
                    < 3.5 * (frame.cell_side() + other.cell_side())
            };
            if failures == MAX_FAILURES || self.found.iter().any(overlaps) {
                continue;
            }
            let (frame, cells) = cells::read(self.picture, &self.pyramid, &frame);
            match Reading::of(&cells, &frame) {
                Some(reading) => self.found.push((frame, reading)),
                None if frame.is_clear() => {
                    // The margin outweighs what else was made of the same lines.
                    self.note(ScanError::NoSudoku, WITH_A_MARGIN * frame.width())
                }
                None => failures += 1,
            }
        }
    }
}

/// The grids of about the largest size, by rows.
fn in_reading_order(mut found: Vec<(Frame, Reading)>) -> Vec<Reading> {
    found.sort_by(|a, b| b.0.cell_side().total_cmp(&a.0.cell_side()));
    let largest = found[0].0.clone();
    found.retain(|(frame, _)| frame.width() > SAME_SIZE * largest.width());
    // A grid's place in grids, along and down the page as the largest one lies on it.
    let along = largest.corners[5][9] - largest.corners[5][0];
    let undo_tilt = Point::new(along.x, -along.y) * along.length().powi(-2);
    let place = |frame: &Frame| frame.middle().turned(undo_tilt);
    found.sort_by(|a, b| place(&a.0).y.total_cmp(&place(&b.0).y));
    for row in found.chunk_by_mut(|a, b| place(&b.0).y - place(&a.0).y < 0.5) {
        row.sort_by(|a, b| place(&a.0).x.total_cmp(&place(&b.0).x));
    }
    found.into_iter().map(|(_, reading)| reading).collect()
}
