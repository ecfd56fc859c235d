//! Where everything goes on the page, and one grid there with its title, caption and marks.

use super::page::{Font, Ink, Page, Point, Shape};
use crate::board::{Board, Cage, Cell, CellSet, Digit, RegionKind, Rules, Square, Variant};
use crate::rules::{broken_cells, clashing_cells};

const MARGIN: f32 = 46.0;
const GUTTER: f32 = 28.0;
const HEADING: Font = Font::new(18.0, Ink::Bold);
const PREFACE: Font = Font::new(10.0, Ink::Plain);
const FOOTER: Font = Font::new(9.0, Ink::Faint);

pub const NAME_LINE: &str = "Name ________________________   Date __________";

/// What the pages of one part of a document have in common.
#[derive(Clone, Copy, Default)]
pub struct Sheet<'a> {
    /// Width and height.
    pub paper: Point,
    pub per_page: usize,
    pub heading: Option<&'a str>,
    /// The words on the heading's line, at the right.
    pub beside_heading: &'a str,
    /// Under the heading.
    pub preface: &'a str,
    /// The room under each grid, beyond one line.
    pub more_lines_under: usize,
}

impl Sheet<'_> {
    pub fn pages(&self, figures: &[Figure]) -> Vec<Page> {
        let (width, height) = self.paper;
        let per_page = self.per_page.clamp(1, 6);
        let columns = if per_page > 2 { 2 } else { 1 };
        let (head, top) = self.head();
        let caption_lines = 1 + self.more_lines_under;
        let around = ABOVE + caption_lines as f32 * CAPTION.leading() + 8.0;
        let slot_width = (width - 2.0 * MARGIN + GUTTER) / columns as f32 - GUTTER;
        let slot_height = (height - top - MARGIN) / per_page.div_ceil(columns) as f32;
        let side = slot_width.min(slot_height - around);
        // In two columns, a small grid stands left, so that its words have the column's whole width.
        let indent = if columns == 1 || self.more_lines_under == 0 {
            (slot_width - side) / 2.0
        } else {
            0.0
        };
        let spare = ((slot_height - side - around) / 2.0).min(30.0);

        let page = |figures: &[Figure]| {
            let mut page = head.clone();
            for (number, figure) in figures.iter().enumerate() {
                let left = MARGIN + (number % columns) as f32 * (slot_width + GUTTER) + indent;
                let top = top + (number / columns) as f32 * slot_height + spare + ABOVE;
                let text_width = slot_width - indent;
                figure.draw(
                    &mut page,
                    FigureFrame {
                        corner: (left, top),
                        side,
                        size: figure.board.rules().size(),
                        text_width,
                        caption_lines,
                    },
                );
            }
            page
        };
        figures.chunks(per_page).map(page).collect()
    }

    /// What stands at the top of each page, and how far down it reaches.
    fn head(&self) -> (Page, f32) {
        let Some(heading) = self.heading else {
            return (Page::new(), MARGIN);
        };
        let width = self.paper.0 - 2.0 * MARGIN;
        let baseline = MARGIN + 14.0;
        let (mut head, mut room) = (Page::new(), width);
        if !self.beside_heading.is_empty() {
            room -= PREFACE.width_of(self.beside_heading);
            head.push(PREFACE.line((MARGIN + room, baseline), self.beside_heading, width));
            room -= GUTTER / 2.0;
        }
        head.push(HEADING.shrunk_to_fit(heading, room, PREFACE.size).line(
            (MARGIN, baseline),
            heading,
            room,
        ));
        let mut bottom = baseline + 20.0;
        if !self.preface.is_empty() {
            let lines = PREFACE.wrapped(self.preface, width);
            head.extend(PREFACE.lines((MARGIN, bottom), &lines, width));
            bottom += lines.len() as f32 * PREFACE.leading();
        }
        (head, bottom)
    }
}

/// A page that is just one grid, with its width and height.
pub fn cropped(board: Board) -> (Page, Point) {
    const SIDE: f32 = 324.0;
    /// Room for the outer half of the frame.
    const EDGE: f32 = 2.0;
    let mut page = Page::new();
    let place = FigureFrame {
        corner: (EDGE, EDGE),
        side: SIDE,
        size: board.rules().size(),
        text_width: SIDE,
        caption_lines: 1,
    };
    Figure::with_its_conflicts(board).draw(&mut page, place);
    (page, (SIDE + 2.0 * EDGE, SIDE + 2.0 * EDGE))
}

/// In the middle of the bottom margin, after `prefix`.
pub fn number(pages: &mut [Page], prefix: &str, (width, height): Point) {
    let count = pages.len();
    for (index, page) in pages.iter_mut().enumerate() {
        let words = format!("{prefix}Page {} of {count}", index + 1);
        let at = (
            (width - FOOTER.width_of(&words)) / 2.0,
            height - (MARGIN + FOOTER.size) / 2.0,
        );
        page.push(FOOTER.line(at, &words, width));
    }
}

/// These greys go from 0 for black to 1 for white.
const EXTRA_GREY: f32 = 0.87;
const SHADE_GREY: f32 = 0.84;
const DARK_SHADE_GREY: f32 = 0.66;

/// Room above a grid for its title.
const ABOVE: f32 = 26.0;
const CAPTION: Font = Font::new(9.0, Ink::Faint);
const NUMBERS: Font = Font::new(7.0, Ink::Faint);

#[derive(Default)]
pub struct Figure {
    pub title: String,
    pub caption: String,
    /// A line under the grid, for the reader to fill in.
    pub blank: &'static str,
    pub board: Board,
    pub shaded: CellSet,
    pub ringed: CellSet,
    pub crossed_out: CellSet,
    /// The candidates that have a line through them.
    pub struck: Vec<(Cell, Digit)>,
    /// Whether rows and columns are numbered in the margin.
    pub numbered: bool,
}

/// Where a figure goes.
#[derive(Clone, Copy)]
pub struct FigureFrame {
    /// The top left corner of the grid.
    pub corner: Point,
    pub side: f32,
    /// The cells along a side.
    pub size: usize,
    /// The width for the figure's words, which may be more than that of its grid.
    pub text_width: f32,
    pub caption_lines: usize,
}

impl FigureFrame {
    fn step(self) -> f32 {
        self.side / self.size as f32
    }

    /// The point so many cells down and right of the corner.
    fn point(self, down: f32, right: f32) -> Point {
        (
            self.corner.0 + right * self.step(),
            self.corner.1 + down * self.step(),
        )
    }

    /// So much of a cell down and right of that cell's corner.
    fn within(self, cell: Cell, down: f32, right: f32) -> Point {
        self.point(cell.row() as f32 + down, cell.column() as f32 + right)
    }
}

impl Figure {
    /// Broken regions are grey, and the digits that clash are circled.
    pub fn with_its_conflicts(board: Board) -> Self {
        let conflicts = board.violations();
        Self {
            shaded: broken_cells(&conflicts),
            ringed: clashing_cells(&conflicts),
            board,
            ..Self::default()
        }
    }

    pub fn draw(&self, page: &mut Page, place: FigureFrame) {
        self.draw_words(page, place);
        let rules = self.board.rules();
        let extras = rules
            .regions_of_kind(rules.kind().shaded_regions())
            .map(|region| region.cells());
        for (cells, grey) in [
            (extras.collect(), EXTRA_GREY),
            (self.shaded, self.shade_grey()),
        ] {
            page.extend(cells.iter().map(|cell| Shape::Shade {
                corner: place.within(cell, 0.0, 0.0),
                side: place.step(),
                grey,
            }));
        }
        self.draw_lines(page, place);
        for &cage in rules.cages() {
            draw_cage(page, place, cage);
        }
        for cell in rules.cells().iter() {
            self.draw_cell(page, place, cell);
        }
    }

    /// What is shaded must stand out from any diagonals and windows.
    fn shade_grey(&self) -> f32 {
        let has_extras = self
            .board
            .rules()
            .regions()
            .any(|region| region.kind().is_extra());
        if has_extras {
            DARK_SHADE_GREY
        } else {
            SHADE_GREY
        }
    }

    fn draw_words(&self, page: &mut Page, place: FigureFrame) {
        let FigureFrame {
            corner: (left, top),
            side,
            text_width,
            ..
        } = place;
        let title = Font::new((side / 18.0).clamp(10.0, 18.0), Ink::Bold).shrunk_to_fit(
            &self.title,
            text_width,
            7.5,
        );
        let gap = if self.numbered { 16.0 } else { 9.0 };
        if !self.title.is_empty() {
            page.push(title.line((left, top - gap), &self.title, text_width));
        }

        if !self.caption.is_empty() {
            let mut lines = CAPTION.wrapped(&self.caption, text_width);
            // The last line takes all the rest, and so is cut with an ellipsis.
            let rest = lines.split_off(lines.len().min(place.caption_lines) - 1);
            lines.push(rest.join(" "));
            page.extend(CAPTION.lines((left, top + side + 13.0), &lines, text_width));
        }
        if !self.blank.is_empty() {
            let font = Font::new(10.0, Ink::Plain);
            page.push(font.line((left, top + side + 22.0), self.blank, text_width));
        }
    }

    fn draw_lines(&self, page: &mut Page, place: FigureFrame) {
        let (rules, (left, top)) = (self.board.rules(), place.corner);
        let (heavy, thin, end) = (place.side / 130.0, place.side / 500.0, place.size as f32);
        let is_jigsaw = rules.block_kind() == RegionKind::Jigsaw;
        let boxes = rules.kind().box_shape().filter(|_| !is_jigsaw);
        let (box_height, box_width) = boxes.unwrap_or((place.size, place.size));
        for line in 0..=place.size {
            let at = line as f32;
            let width = |in_a_box| if line % in_a_box == 0 { heavy } else { thin };
            page.push(Shape::Line {
                from: place.point(at, 0.0),
                to: place.point(at, end),
                width: width(box_height),
            });
            page.push(Shape::Line {
                from: place.point(0.0, at),
                to: place.point(end, at),
                width: width(box_width),
            });
            if self.numbered && line < place.size {
                let (x, y) = place.point(at + 0.5, at + 0.5);
                page.push(NUMBERS.centred_digit((left - 7.0, y), line + 1));
                page.push(NUMBERS.centred_digit((x, top - 7.0), line + 1));
            }
        }
        if rules.kind().has(Variant::Diagonal)
            && rules.kind().shaded_regions() != RegionKind::Diagonal
        {
            page.extend([(0.0, end), (end, 0.0)].map(|(start, finish)| Shape::Line {
                from: place.point(0.0, start),
                to: place.point(end, finish),
                width: thin,
            }));
        }
        if is_jigsaw {
            draw_borders(page, place, rules, 1.3 * heavy);
        }
        // Nobody could guess the numbers of these regions.
        for region in rules
            .others()
            .filter(|region| self.numbered && region.kind() == RegionKind::Jigsaw)
        {
            let right = if rules.is_killer() { 0.78 } else { 0.16 };
            let corner = region
                .cells()
                .first()
                .map(|cell| place.within(cell, 0.2, right));
            page.extend(corner.map(|corner| {
                Font::new(place.step() * 0.26, Ink::Faint).centred_digit(corner, region.index() + 1)
            }));
        }
    }

    fn draw_cell(&self, page: &mut Page, place: FigureFrame, cell: Cell) {
        let step = place.step();
        let centre = place.within(cell, 0.5, 0.5);
        // A killer's digits and marks keep clear of its cages and sums.
        let (digit_size, mark_size, first_mark, mark_pitch) = if self.board.rules().is_killer() {
            (0.48, 0.19, 0.38, 0.19)
        } else {
            (0.62, 0.24, 0.22, 0.28)
        };
        let large = |ink| Font::new(step * digit_size, ink);
        match self.board.get(cell) {
            Square::Given(digit) => page.push(large(Ink::Bold).centred_digit(centre, digit)),
            Square::Entry(digit) => page.push(large(Ink::Faint).centred_digit(centre, digit)),
            Square::Empty => {
                let third = |index: usize| first_mark + mark_pitch * index as f32;
                let (marks, corners) = (self.board.marks(cell), self.board.corner_marks(cell));
                // Under corner marks, which take the top of the cell, the candidates stand in two lines of five.
                let place_of = |index: usize| {
                    if corners.is_empty() {
                        (third(index / 3), third(index % 3))
                    } else {
                        (
                            third(1 + index / 5),
                            first_mark + mark_pitch * (index % 5) as f32 / 2.0,
                        )
                    }
                };
                for mark in marks.iter() {
                    let (down, right) = place_of(mark.index());
                    let is_struck = self.struck.contains(&(cell, mark));
                    page.push(
                        Font::new(
                            step * mark_size,
                            if is_struck { Ink::Bold } else { Ink::Faint },
                        )
                        .centred_digit(place.within(cell, down, right), mark),
                    );
                    let arm = mark_size / 2.0;
                    page.extend([arm, -arm].into_iter().filter(|_| is_struck).map(|rise| {
                        Shape::Line {
                            from: place.within(cell, down + rise, right - arm),
                            to: place.within(cell, down - rise, right + arm),
                            width: step / 50.0,
                        }
                    }));
                }
                if !corners.is_empty() {
                    let (text, room) = (corners.join(""), step * (1.1 - first_mark - 0.1));
                    page.push(
                        Font::new(step * mark_size, Ink::Bold)
                            .shrunk_to_fit(&text, room, 1.0)
                            .line(
                                place.within(cell, first_mark + mark_size / 3.0, first_mark - 0.12),
                                &text,
                                step,
                            ),
                    );
                }
            }
        }
        let width = step / 18.0;
        if self.ringed.contains(cell) {
            page.push(Shape::Ring {
                centre,
                radius: step * 0.42,
                width,
            });
        }
        if self.crossed_out.contains(cell) {
            let (from, to) = (
                place.within(cell, 0.88, 0.12),
                place.within(cell, 0.12, 0.88),
            );
            page.push(Shape::Line {
                from,
                to,
                width: width * 1.5,
            });
        }
    }
}

/// The heavy lines between a jigsaw's regions.
fn draw_borders(page: &mut Page, place: FigureFrame, rules: &Rules, width: f32) {
    for cell in rules.cells().iter() {
        for (down, right) in [(1, 0), (0, 1)] {
            if rules
                .offset(cell, down, right)
                .is_some_and(|next| rules.map()[next] != rules.map()[cell])
            {
                page.push(Shape::Line {
                    from: place.within(cell, down as f32, right as f32),
                    to: place.within(cell, 1.0, 1.0),
                    width,
                });
            }
        }
    }
}

/// A dashed line just inside the cage, which leaves a gap in the top left corner for the sum.
fn draw_cage(page: &mut Page, place: FigureFrame, cage: Cage) {
    /// These are shares of a cell's side.
    const INSET: f32 = 0.09;
    const SUM_SIZE: f32 = 0.26;

    let (font, width) = (
        Font::new(place.step() * SUM_SIZE, Ink::Plain),
        place.step() / 55.0,
    );
    let sum = cage.sum.map(|sum| sum.to_string());
    page.extend(sum.iter().map(|sum| {
        font.line(
            place.within(cage.corner(), SUM_SIZE, 0.06),
            sum,
            place.step(),
        )
    }));
    for cell in cage.cells.iter() {
        let holds = |down, right| {
            cell.offset(down, right)
                .is_some_and(|cell| cage.cells.contains(cell))
        };
        let point = |down: f32, right: f32| place.within(cell, 0.5 + down, 0.5 + right);
        for (down, right) in [(-1, 0), (1, 0), (0, -1), (0, 1)]
            .into_iter()
            .filter(|&(down, right)| !holds(down, right))
        {
            // How far the side runs from its middle: round an outer corner, straight on, or round an inner one.
            let end = |way: isize| {
                let (along_down, along_right) = (way * right.abs(), way * down.abs());
                let reach = match sum
                    .as_ref()
                    .filter(|_| cell == cage.corner() && way < 0 && down + right < 0)
                {
                    Some(sum) if down < 0 => 0.5 - INSET - font.width_of(sum) / place.step(),
                    Some(_) => 0.5 - INSET - SUM_SIZE,
                    None if !holds(along_down, along_right) => 0.5 - INSET,
                    None if !holds(along_down + down, along_right + right) => 0.5,
                    None => 0.5 + INSET,
                };
                let share =
                    |out: isize, along: isize| out as f32 * (0.5 - INSET) + along as f32 * reach;
                point(share(down, along_down), share(right, along_right))
            };
            page.push(Shape::Dashes {
                from: end(-1),
                to: end(1),
                width,
            });
        }
        for right in [-1, 1]
            .into_iter()
            .filter(|&right| cage.is_joined_at_the_corner(cell, right))
        {
            let [from, to] =
                [0.5 - INSET, 0.5 + INSET].map(|reach| point(reach, right as f32 * reach));
            page.push(Shape::Line {
                from,
                to,
                width: 2.0 * width,
            });
        }
    }
}
