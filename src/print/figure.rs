//! One grid on a page, with its title, its caption, and what is marked on it.

use super::page::{Ink, Page, Point, Shape};
use super::text::Font;
use crate::board::{Board, Cell, CellSet, Square};

/// Room above a grid for its title.
pub const ABOVE: f32 = 26.0;
pub const CAPTION: Font = Font::new(9.0, Ink::Faint);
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
    /// Rows and columns are numbered in the margin.
    pub numbered: bool,
}

/// Where a figure goes.
#[derive(Clone, Copy)]
pub struct Place {
    /// Of the grid.
    pub corner: Point,
    pub side: f32,
    /// Its words may be wider than its grid.
    pub text_width: f32,
    pub caption_lines: usize,
}

impl Place {
    fn step(self) -> f32 {
        self.side / 9.0
    }

    /// So many cells down and right of the corner.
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
    pub fn draw(&self, page: &mut Page, place: Place) {
        self.draw_words(page, place);
        for cell in self.shaded.iter() {
            page.push(Shape::Shade {
                corner: place.within(cell, 0.0, 0.0),
                side: place.step(),
            });
        }
        self.draw_lines(page, place);
        for cell in Cell::all() {
            self.draw_cell(page, place, cell);
        }
    }

    fn draw_words(&self, page: &mut Page, place: Place) {
        let Place {
            corner: (left, top),
            side,
            text_width,
            ..
        } = place;
        let fitting_size = text_width / (Font::new(1.0, Ink::Bold).width_of(&self.title) + 1.0);
        let title = Font::new(
            (side / 18.0).clamp(10.0, 18.0).min(fitting_size).max(7.5),
            Ink::Bold,
        );
        let gap = if self.numbered { 16.0 } else { 9.0 };
        page.push(title.line((left, top - gap), &self.title, text_width));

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

    fn draw_lines(&self, page: &mut Page, place: Place) {
        let (left, top) = place.corner;
        for line in 0..=9_u8 {
            let at = f32::from(line);
            let width = place.side / if line % 3 == 0 { 130.0 } else { 500.0 };
            page.push(Shape::Line {
                from: place.point(at, 0.0),
                to: place.point(at, 9.0),
                width,
            });
            page.push(Shape::Line {
                from: place.point(0.0, at),
                to: place.point(9.0, at),
                width,
            });
            if self.numbered && line < 9 {
                let (x, y) = place.point(at + 0.5, at + 0.5);
                page.push(NUMBERS.centred_digit((left - 7.0, y), line + 1));
                page.push(NUMBERS.centred_digit((x, top - 7.0), line + 1));
            }
        }
    }

    fn draw_cell(&self, page: &mut Page, place: Place, cell: Cell) {
        let step = place.step();
        let centre = place.within(cell, 0.5, 0.5);
        let large = |ink| Font::new(step * 0.62, ink);
        match self.board.get(cell) {
            Square::Given(digit) => page.push(large(Ink::Bold).centred_digit(centre, digit)),
            Square::Entry(digit) => page.push(large(Ink::Faint).centred_digit(centre, digit)),
            Square::Empty => {
                let third = |index: usize| 0.22 + 0.28 * index as f32;
                for mark in self.board.marks(cell).iter() {
                    let at = place.within(cell, third(mark.index() / 3), third(mark.index() % 3));
                    page.push(Font::new(step * 0.24, Ink::Faint).centred_digit(at, mark));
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
