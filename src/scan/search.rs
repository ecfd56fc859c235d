//! The search of a whole picture for its grids, from its smallest plane to its largest.

use super::cells::SeenCell;
use super::drawing::Drawing;
use super::error::{ScanError, ensure_memory};
use super::frame::Frame;
use super::lattice::{self, Misfit};
use super::lines::LineMap;
use super::markings::Markings;
use super::picture::{Picture, Plane, Point};
use super::reading::{Reading, are_digits};
use super::surface::Overprint;
use super::typeset::{self, Typeset};
use super::{cells, split};

/// The tilts at which grids are looked for, in degrees. A lattice copes with ten more either way.
const TILTS: [f32; 6] = [0.0, 15.0, -15.0, 30.0, -30.0, 45.0];

/// In a plane where a cell has fewer pixels than this, digits blur into the lines.
const PLAIN_CELL: f32 = 18.0;
/// A full grid with less than this share of another's width is yesterday's solution.
const SAME_SIZE: f32 = 0.75;
/// Beside a grid, others are looked for down to this share of its width: on a screen or a drawn
/// page, and in a photo, where each larger plane costs more and shows less.
const SMALLEST_ON_A_PAGE: f32 = 0.35;
const SMALLEST_IN_A_PHOTO: f32 = 0.68;
/// The width of a frame less one column, as a share of its own.
const WITHOUT_A_COLUMN: f32 = 0.89;
/// The width of a frame with a column more on each side, likewise.
const WITH_A_MARGIN: f32 = 1.22;
/// After this many unclear frames without a board, the still less clear ones are left unread.
const MAX_FAILURES: usize = 6;
/// After this many clear frames without a board, the others are left unread. No page has more empty
/// grids, while squared paper has them without end.
const MOST_MISFITS: usize = 12;
const MISFITS_ON_SQUARED_PAPER: usize = 3;
/// In a plane with more pixels than this, only the tilt that has done best so far is tried.
const LARGE_PLANE: usize = 1_500_000;

/// A board, or why a grid is none.
type Found = Result<Reading, ScanError>;

/// The grids of a picture, in reading order. There is at least one. A photo's cut-off neighbours are
/// left out, and so is a small solution beside the puzzle.
pub fn read(picture: &Picture) -> Result<Vec<Found>, ScanError> {
    let Some(sections) = picture.sections() else {
        let search = Search::run(picture, &TILTS, &[])?;
        let lack = search.widest_misfit().0;
        return at_least_one(in_reading_order(search.grids()), lack);
    };
    let (mut found, mut lack) = (Vec::new(), ScanError::NoSudoku);
    ensure_memory(8 * picture.size().x.powi(2) as usize)?;
    for (section, own_heights) in sections {
        // Only a screenshot is so long, and that is never tilted.
        let mut search = Search::run(&section, &TILTS[..1], &[])?;
        search
            .found
            .retain(|grid| own_heights.contains(&grid.middle.y));
        search
            .misfits
            .retain(|misfit| own_heights.contains(&misfit.middle.y));
        lack = Some(search.widest_misfit().0)
            .filter(|&cause| cause != ScanError::NoSudoku)
            .unwrap_or(lack);
        found.extend(in_reading_order(search.grids()));
    }
    at_least_one(found, lack)
}

/// The grids of a PDF's page, which may have none. Here a grid that is cut off, illegible or of
/// another size has its place among the others, so that the boards after it keep their numbers.
pub fn read_page(picture: &Picture, text: &[Typeset]) -> Result<Vec<Found>, ScanError> {
    let mut search = Search::run(picture, &TILTS, text)?;
    let mut misfits = std::mem::take(&mut search.misfits);
    misfits.retain(|misfit| misfit.cause != ScanError::NoSudoku);
    misfits.sort_by(|a, b| b.width.total_cmp(&a.width));
    let mut grids = search.grids();
    for Misfit {
        cause,
        middle,
        width,
    } in misfits
    {
        let is_beside = |grid: &Placed| {
            !grid.overlaps(middle, width) && width > SMALLEST_ON_A_PAGE * grid.width
        };
        if grids.iter().all(is_beside) {
            let (along, found) = (Point::new(width, 0.0), Err(cause));
            grids.push(Placed {
                middle,
                width,
                along,
                found,
            });
        }
    }
    Ok(in_reading_order(grids))
}

fn at_least_one(found: Vec<Found>, lack: ScanError) -> Result<Vec<Found>, ScanError> {
    match &found[..] {
        [] => Err(lack),
        [Err(only)] => Err(*only),
        _ => Ok(found),
    }
}

/// A grid, and where it lies in the picture.
struct Placed {
    middle: Point,
    width: f32,
    /// From its left side to its right.
    along: Point,
    found: Found,
}

impl Placed {
    fn overlaps(&self, middle: Point, width: f32) -> bool {
        (middle - self.middle).length() < 0.39 * (width + self.width)
    }

    /// Whether it breaks the rules all over, as a calendar does.
    fn is_a_table(&self) -> bool {
        self.found
            .as_ref()
            .is_ok_and(|reading| reading.board.violations().len() > reading.board.rules().size())
    }

    /// A few digits of so small a grid may be missed.
    fn is_full(&self) -> bool {
        self.found.as_ref().is_ok_and(|reading| {
            reading
                .board
                .rules()
                .empty_cells(reading.board.digits())
                .len()
                < reading.board.rules().size()
        })
    }
}

struct Search<'a> {
    picture: &'a Picture,
    text: &'a [Typeset],
    pyramid: Vec<Plane>,
    unread: Vec<Frame>,
    found: Vec<Placed>,
    misfits: Vec<Misfit>,
    /// Whether a grid has been found on a screen or a drawn page.
    is_flat: bool,
    is_squared_paper: bool,
}

impl<'a> Search<'a> {
    fn run(picture: &'a Picture, tilts: &[f32], text: &'a [Typeset]) -> Result<Self, ScanError> {
        let size = picture.size();
        ensure_memory(2 * size_of::<f32>() * (size.x * size.y) as usize)?;
        let mut search = Self {
            picture,
            text,
            pyramid: if picture.is_tiny() {
                Vec::new()
            } else {
                picture.pyramid()
            },
            unread: Vec::new(),
            found: Vec::new(),
            misfits: Vec::new(),
            is_flat: false,
            is_squared_paper: false,
        };
        search.look_in_each_plane(tilts.into())?;
        // Any part of squared paper looks like a small grid.
        if search.is_squared_paper {
            for misfit in &mut search.misfits {
                misfit.cause = ScanError::NoSudoku;
            }
        }
        // An unclear frame may be a part of a larger or a cut-off grid, with some of what lies beside it.
        let (misfit, width) = search.widest_misfit();
        let is_wider = |frame: &Frame| WITHOUT_A_COLUMN * frame.width() > width;
        search.read(|frame| frame.is_clear() || frame.clarity > 0.0 && is_wider(frame));
        if search.found.is_empty() {
            // Faint lines at the picture's edge look cut off, but the boxes then show the whole grid.
            let is_whole = |frame: &Frame| misfit == ScanError::CutOff && frame.clarity == 0.0;
            search.read(|frame| is_wider(frame) || is_whole(frame));
        }
        // Beside a puzzle that is cut off, yesterday's small solution may be whole.
        if let (ScanError::CutOff, [only]) = (misfit, &search.found[..])
            && only.width < SAME_SIZE * width
            && only.is_full()
        {
            search.found.clear();
        }
        Ok(search)
    }

    /// Small planes come first, since they are quick and a photo's one large grid shows in them.
    fn look_in_each_plane(&mut self, mut tilts: Vec<f32>) -> Result<(), ScanError> {
        for level in (0..self.pyramid.len()).rev() {
            let (scale, pixels) = ((1 << level) as f32, self.pyramid[level].values.len());
            let is_tilt_known =
                pixels > LARGE_PLANE || !self.found.is_empty() || self.is_squared_paper;
            let tried = if is_tilt_known { &tilts[..1] } else { &tilts };
            // A plane that is turned is up to twice as large.
            let turned = if tried == [0.0] { 1 } else { 2 };
            match ensure_memory(turned * pixels * LineMap::BYTES_FOR_A_PIXEL) {
                Err(error) if self.found.is_empty() => return Err(error),
                Err(_) => break,
                Ok(()) => {}
            }
            if let Some(best) = tried.iter().position(|&tilt| self.look(level, tilt)) {
                tilts.swap(0, best);
            }
            // A frame that only just showed waits, since the next plane may show it better.
            let before = self.found.len();
            self.read(|frame| {
                let is_straight =
                    |even: Frame| (0..even.count()).all(|cell| !even.is_bent_at(cell));
                frame.is_clear()
                    && frame.cell_side() > PLAIN_CELL * scale
                    && is_straight(frame.evened())
            });
            // On a page of several grids, the next plane may show one more, or a smaller one.
            let widest = self.found.iter().map(|grid| grid.width).fold(0.0, f32::max);
            let share = if self.is_flat {
                SMALLEST_ON_A_PAGE
            } else {
                SMALLEST_IN_A_PHOTO
            };
            let size = self.picture.size();
            let has_no_room = (1.0 + share) * widest > size.x.max(size.y);
            let would_have_shown = share * widest / 9.0 > 0.8 * PLAIN_CELL * scale;
            if (self.found.len() == 1 || before > 0) && (has_no_room || would_have_shown) {
                break;
            }
        }
        Ok(())
    }

    /// Looks for frames in one plane. Returns whether a Sudoku's lines, or squared paper's, showed at
    /// this tilt.
    fn look(&mut self, level: usize, tilt: f32) -> bool {
        let scale = (1 << level) as f32;
        let seen = lattice::find(&self.pyramid[level], tilt);
        self.misfits
            .extend(seen.misfits.iter().map(|misfit| Misfit {
                middle: misfit.middle * scale,
                width: misfit.width * scale,
                ..*misfit
            }));
        self.unread.extend(
            seen.frames
                .iter()
                .map(|frame| frame.mapped(|point| point * scale)),
        );
        self.is_squared_paper |= seen.is_squared_paper;
        let is_promising = |frame: &Frame| frame.clarity > 0.8 && frame.cell_side() <= PLAIN_CELL;
        seen.is_squared_paper
            || seen
                .frames
                .iter()
                .any(|frame| frame.has_boxes && (frame.is_clear() || is_promising(frame)))
    }

    /// What is wrong with the widest grid that gave no board, and its width.
    fn widest_misfit(&self) -> (ScanError, f32) {
        let widest = self
            .misfits
            .iter()
            .rev()
            .max_by(|a, b| a.width.total_cmp(&b.width));
        match widest {
            // A table or a crossword is as illegible as a Sudoku in letters.
            Some(misfit) if misfit.cause == ScanError::Illegible => {
                (ScanError::NoSudoku, misfit.width)
            }
            Some(misfit) => (misfit.cause, misfit.width),
            None => (ScanError::NoSudoku, 0.0),
        }
    }

    /// Reads the wanted frames, the best first, but none where a grid was already found.
    fn read(&mut self, is_wanted: impl Fn(&Frame) -> bool) {
        let mut frames = Vec::from_iter(self.unread.extract_if(.., |frame| is_wanted(frame)));
        frames.sort_by(|a, b| b.merit().total_cmp(&a.merit()));
        let most_misfits = if self.is_squared_paper {
            MISFITS_ON_SQUARED_PAPER
        } else {
            MOST_MISFITS
        };
        let (mut misfits, mut failures) = (0, 0);
        for frame in &frames {
            let (middle, width) = (frame.middle(), frame.width());
            if failures == MAX_FAILURES || misfits == most_misfits {
                break;
            }
            // Beside a real grid, an unclear smaller one is more likely made of text.
            let rules_it_out = |grid: &Placed| {
                grid.overlaps(middle, width) || !frame.is_clear() && width < SAME_SIZE * grid.width
            };
            if self.found.iter().any(rules_it_out) {
                continue;
            }
            match self.read_frame(frame) {
                Ok(grid) => self.found.push(grid),
                // Many things look like a small grid.
                Err(ScanError::NoSudoku) if frame.size < 9 => misfits += 1,
                // The margin outweighs what else was made of the same lines.
                Err(cause) if frame.is_clear() => {
                    misfits += 1;
                    let width = if frame.size < 9 {
                        width
                    } else {
                        WITH_A_MARGIN * width
                    };
                    self.misfits.push(Misfit {
                        cause,
                        middle,
                        width,
                    });
                }
                Err(_) => failures += 1,
            }
        }
    }

    /// It is an error if the frame holds no Sudoku of any kind.
    fn read_frame(&mut self, frame: &Frame) -> Result<Placed, ScanError> {
        let read = |frame, overprint| cells::read(self.picture, &self.pyramid, frame, overprint);
        let (mut frame, mut cells) = read(frame.evened(), Overprint::default());
        let markings = Markings::of(Drawing::new(&self.pyramid, &frame, &cells));
        if let Some(markings) = markings
            .as_ref()
            .ok()
            .filter(|markings| !markings.overprint.is_empty())
        {
            (frame, cells) = read(markings.drawing.frame.clone(), markings.overprint);
        }
        // A killer's text is mostly its sums.
        if !markings
            .as_ref()
            .is_ok_and(|markings| markings.rules.is_killer())
        {
            typeset::apply(self.text, &frame, &mut cells);
        }
        let found = match markings {
            Ok(markings) => {
                let reading = Reading::of(&cells, &markings);
                let refusal = if frame.overlaps_another {
                    // A lattice that has slipped among large digits overlaps itself, but gives no reading.
                    reading.as_ref().map(|_| ScanError::Overlapping)
                } else if may_lack_a_rule(reading.as_ref(), &cells, &frame) {
                    markings.unknown_rule()
                } else {
                    None
                };
                refusal.map(Err).or(reading.map(Ok))
            }
            // It may be a part of a larger grid, which must still be found.
            Err(cause @ ScanError::NoBoxes(_)) if are_digits(&cells, &frame) => return Err(cause),
            Err(cause) => {
                (cause == ScanError::KenKen || are_digits(&cells, &frame)).then_some(Err(cause))
            }
        };
        let Some(found) = found else {
            let shapes = cells.iter().filter(|cell| cell.has_large_shape).count();
            let is_illegible = frame.has_boxes && shapes >= 9;
            return Err(if is_illegible {
                ScanError::Illegible
            } else {
                ScanError::NoSudoku
            });
        };
        self.is_flat |= split::is_flat(&cells);
        Ok(Placed {
            middle: frame.middle(),
            width: frame.width(),
            along: frame.across(),
            found,
        })
    }

    /// The grids that were found, less small solutions and tables.
    fn grids(mut self) -> Vec<Placed> {
        let widest = self.found.iter().map(|grid| grid.width).fold(0.0, f32::max);
        self.found.retain(|grid| {
            grid.width > SAME_SIZE * widest || !(grid.is_full() || grid.is_a_table())
        });
        self.found
    }
}

/// Whether marks that cross a grid's lines can be a rule. They may also be a pen's, or the arrows of an app's hint.
fn may_lack_a_rule(reading: Option<&Reading>, cells: &[SeenCell], frame: &Frame) -> bool {
    let is_print = cells.iter().filter(|cell| cell.is_handwritten()).count() < 5;
    is_print
        && match reading {
            Some(Reading { board, .. }) => !split::is_one_puzzle(board.rules(), board.givens()),
            None => frame.is_clear() && frame.has_boxes,
        }
}

/// By rows.
fn in_reading_order(mut grids: Vec<Placed>) -> Vec<Found> {
    let Some(largest) = grids.iter().max_by(|a, b| a.width.total_cmp(&b.width)) else {
        return Vec::new();
    };
    // A grid's place in grids, along and down the page as the largest one lies on it.
    let along = largest.along;
    let undo_tilt = Point::new(along.x, -along.y) * along.length().powi(-2);
    let place = |grid: &Placed| grid.middle.turned(undo_tilt);
    grids.sort_by(|a, b| place(a).y.total_cmp(&place(b).y));
    for row in grids.chunk_by_mut(|a, b| place(b).y - place(a).y < 0.4) {
        row.sort_by(|a, b| place(a).x.total_cmp(&place(b).x));
    }
    let mut found = Vec::from_iter(grids.into_iter().map(|grid| grid.found));
    // The grids of a samurai are one puzzle.
    let overlaps = |found: &Found| matches!(found, Err(ScanError::Overlapping));
    found.dedup_by(|a, b| overlaps(a) && overlaps(b));
    found
}
