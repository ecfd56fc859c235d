//! Where everything goes on the page.

use super::page::{DIGIT_WIDTH, Ink, Page, Shape};
use crate::board::{Board, Cell, Square};
use crate::format::printable;

const MARGIN: f32 = 46.0;
const GUTTER: f32 = 28.0;
const HEADING: f32 = 34.0;
/// Room above a grid for its title, and below it for the caption.
const ABOVE: f32 = 26.0;
const BELOW: f32 = 14.0;
/// A generous average for the width of a letter, as a share of the font size.
const LETTER_WIDTH: f32 = 0.54;

#[derive(Default)]
pub struct Figure {
    pub title: String,
    pub caption: String,
    pub board: Board,
    pub shaded: Option<Cell>,
    /// Rows and columns are numbered in the margin.
    pub numbered: bool,
}

fn text(at: (f32, f32), size: f32, ink: Ink, text: &str, width: f32) -> Shape {
    let room = (width / (size * LETTER_WIDTH)) as usize;
    let mut text = printable(text);
    if text.chars().count() > room {
        text = text
            .chars()
            .take(room.saturating_sub(1))
            .chain(['…'])
            .collect();
    }
    Shape::Text {
        at,
        size,
        ink,
        text,
    }
}

fn centred_digit((x, y): (f32, f32), size: f32, ink: Ink, digit: impl ToString) -> Shape {
    Shape::Text {
        at: (x - size * DIGIT_WIDTH / 2.0, y + size * 0.35),
        size,
        ink,
        text: digit.to_string(),
    }
}

fn new_page(heading: Option<&str>, paper: (f32, f32)) -> Page {
    heading
        .map(|heading| text((MARGIN, MARGIN + 14.0), 18.0, Ink::Bold, heading, paper.0))
        .into_iter()
        .collect()
}

/// In the middle of the bottom margin.
pub fn number(pages: &mut [Page], paper: (f32, f32)) {
    const SIZE: f32 = 9.0;
    let count = pages.len();
    for (index, page) in pages.iter_mut().enumerate() {
        let words = format!("Page {} of {count}", index + 1);
        let width = words.len() as f32 * SIZE * LETTER_WIDTH;
        page.push(text(
            ((paper.0 - width) / 2.0, paper.1 - MARGIN / 2.0 - SIZE / 2.0),
            SIZE,
            Ink::Faint,
            &words,
            paper.0,
        ));
    }
}

pub fn grids(
    figures: &[Figure],
    paper: (f32, f32),
    per_page: usize,
    heading: Option<&str>,
) -> Vec<Page> {
    let per_page = per_page.clamp(1, 6);
    let columns = if per_page > 2 { 2 } else { 1 };
    let top = MARGIN + heading.map_or(0.0, |_| HEADING);
    let slot_width = (paper.0 - 2.0 * MARGIN + GUTTER) / columns as f32;
    let slot_height = (paper.1 - top - MARGIN) / per_page.div_ceil(columns) as f32;
    let side = (slot_width - GUTTER).min(slot_height - ABOVE - BELOW - 6.0);
    let page = |figures: &[Figure]| {
        let mut page = new_page(heading, paper);
        for (place, figure) in figures.iter().enumerate() {
            let left =
                MARGIN + (place % columns) as f32 * slot_width + (slot_width - GUTTER - side) / 2.0;
            let spare = ((slot_height - side - ABOVE - BELOW) / 2.0).min(30.0);
            draw(
                &mut page,
                figure,
                (
                    left,
                    top + (place / columns) as f32 * slot_height + spare + ABOVE,
                ),
                side,
            );
        }
        page
    };
    figures.chunks(per_page).map(page).collect()
}

fn draw(page: &mut Page, figure: &Figure, (left, top): (f32, f32), side: f32) {
    let step = side / 9.0;
    let point = |row: f32, column: f32| (left + column * step, top + row * step);
    let fitting_size = side / (figure.title.chars().count() as f32 * LETTER_WIDTH + 1.0);
    let title_size = (side / 20.0).min(18.0).min(fitting_size).max(7.5);
    page.push(text(
        (left, top - if figure.numbered { 16.0 } else { 9.0 }),
        title_size,
        Ink::Bold,
        &figure.title,
        side,
    ));
    page.extend((!figure.caption.is_empty()).then(|| {
        text(
            (left, top + side + 12.0),
            9.0,
            Ink::Faint,
            &figure.caption,
            side,
        )
    }));
    page.extend(figure.shaded.map(|cell| Shape::Shade {
        corner: point(cell.row() as f32, cell.column() as f32),
        side: step,
    }));
    for line in 0..=9_u8 {
        let at = f32::from(line);
        let width = if line % 3 == 0 {
            side / 130.0
        } else {
            side / 500.0
        };
        page.push(Shape::Line {
            from: point(at, 0.0),
            to: point(at, 9.0),
            width,
        });
        page.push(Shape::Line {
            from: point(0.0, at),
            to: point(9.0, at),
            width,
        });
        if figure.numbered && line < 9 {
            page.push(centred_digit(
                (left - 7.0, point(at + 0.5, 0.0).1),
                7.0,
                Ink::Faint,
                line + 1,
            ));
            page.push(centred_digit(
                (point(0.0, at + 0.5).0, top - 7.0),
                7.0,
                Ink::Faint,
                line + 1,
            ));
        }
    }
    for cell in Cell::all() {
        let within =
            |down: f32, right: f32| point(cell.row() as f32 + down, cell.column() as f32 + right);
        match figure.board.get(cell) {
            Square::Given(digit) => page.push(centred_digit(
                within(0.5, 0.5),
                step * 0.62,
                Ink::Bold,
                digit,
            )),
            Square::Entry(digit) => page.push(centred_digit(
                within(0.5, 0.5),
                step * 0.62,
                Ink::Faint,
                digit,
            )),
            Square::Empty => page.extend(figure.board.marks(cell).iter().map(|mark| {
                let third = |index: usize| 0.22 + 0.28 * index as f32;
                centred_digit(
                    within(third(mark.index() / 3), third(mark.index() % 3)),
                    step * 0.24,
                    Ink::Faint,
                    mark,
                )
            })),
        }
    }
}

pub fn paragraphs(
    paragraphs: impl Iterator<Item = String>,
    paper: (f32, f32),
    heading: &str,
) -> Vec<Page> {
    const SIZE: f32 = 10.5;
    const LEADING: f32 = 17.0;
    let width = paper.0 - 2.0 * MARGIN;
    let mut lines: Vec<String> = Vec::new();
    for paragraph in paragraphs {
        for (index, word) in paragraph.split(' ').enumerate() {
            match lines.last_mut() {
                Some(line)
                    if index > 0
                        && (line.len() + word.len() + 1) as f32 * SIZE * LETTER_WIDTH < width =>
                {
                    *line += &format!(" {word}")
                }
                _ => lines.push(format!("{}{word}", if index > 0 { "    " } else { "" })),
            }
        }
    }
    let top = MARGIN + HEADING + LEADING;
    let page = |lines: &[String]| {
        let shapes = lines.iter().enumerate().map(|(row, line)| {
            text(
                (MARGIN, top + row as f32 * LEADING),
                SIZE,
                Ink::Plain,
                line,
                width,
            )
        });
        new_page(Some(heading), paper)
            .into_iter()
            .chain(shapes)
            .collect()
    };
    lines
        .chunks(((paper.1 - top - MARGIN) / LEADING) as usize)
        .map(page)
        .collect()
}
