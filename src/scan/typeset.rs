//! The digits that a PDF has as text, which settle what the pixels leave unclear.
//!
//! The text is never taken alone. It may be hidden, as a solution in white is, or be a scanner's own
//! guess at the pixels.

use super::cells::SeenCell;
use super::frame::Frame;
use super::network::Guess;
use super::picture::Point;
use crate::board::Digit;

/// One digit of a page's text. Its place and height are in the pixels of the page's picture.
#[derive(Clone, Copy)]
pub struct Typeset {
    pub digit: Digit,
    pub middle: Point,
    pub height: f32,
}

/// Takes the text's digit for each cell that shows one, if text and pixels agree on nearly all.
pub fn apply(text: &[Typeset], frame: &Frame, cells: &mut [SeenCell]) {
    let in_cell = |cell: usize| {
        let [first, middle] = [0.0, 0.5].map(|at| frame.place(cell, Point::new(at, at)));
        let reach = middle - first;
        let is_inside = move |digit: &&Typeset| {
            let offset = digit.middle - middle;
            offset.x.abs() < reach.x.abs() && offset.y.abs() < reach.y.abs()
        };
        text.iter().filter(is_inside)
    };
    let mut heights = Vec::from_iter(
        (0..frame.count())
            .flat_map(in_cell)
            .map(|digit| digit.height),
    );
    heights.sort_by(|a, b| b.total_cmp(a));
    let Some(&usual) = heights.get(frame.size - 2) else {
        return;
    };
    // Smaller digits are pencil marks. Some programs set a digit twice to make it bold.
    let digit_of = |cell: usize| {
        let mut large = in_cell(cell).filter(|digit| digit.height > 0.8 * usual);
        let first = large.next()?.digit;
        large
            .all(|other| other.digit == first)
            .then_some(usize::from(first.get()))
    };
    let is_sure = |cell: &SeenCell| cell.guess.value() > 0 && cell.guess.confidence() > 0.9;
    let both = (0..frame.count())
        .filter_map(|at| Some((digit_of(at)?, &cells[at])))
        .filter(|(_, cell)| is_sure(cell));
    let agreed = both
        .clone()
        .filter(|(digit, cell)| cell.guess.value() == *digit)
        .count();
    if agreed < 4 || agreed * 10 < both.count() * 8 {
        return;
    }
    for (at, cell) in cells.iter_mut().enumerate() {
        if let Some(digit) = digit_of(at).filter(|_| cell.has_large_shape || is_sure(cell)) {
            cell.is_suspect = is_sure(cell) && cell.guess.value() != digit;
            cell.guess = Guess::printed(digit);
        }
    }
}
