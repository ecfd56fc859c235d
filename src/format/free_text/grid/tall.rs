//! ninefold's own screen where a cell has two or three lines. With one line, it is a framed grid like
//! any other.

use std::ops::Range;

use crate::board::{Board, Cell, Digit, DigitSet, Square};
use crate::format::free_text::lines::{Lines, Parsed};
use crate::format::record::{Kind, Layout};
use crate::format::text::Line;
use crate::format::{ReadError, Record};

/// Nine rows of three lines, with a rule under each.
const MOST_LINES: usize = 36;
/// What may stand in a cell beside its digit or marks.
const SIGNS: &str = " ░▒│·•!()[]‹›*×ᵍʸᵗᵖ⁺";

struct ScreenLine {
    line: Line,
    characters: Vec<char>,
}

impl ScreenLine {
    fn at(lines: &mut Lines<'_>, ahead: usize) -> Option<Self> {
        let next = lines.get(ahead).filter(|next| !next.line.is_ascii())?;
        let characters = str::from_utf8(next.line.raw()).ok()?.chars().collect();
        Some(Self {
            line: next.line.clone(),
            characters,
        })
    }

    /// The columns of the four heavy lines, if this is the top of the frame.
    fn heavy_lines(&self) -> Option<[usize; 4]> {
        let columns = (0..self.characters.len()).filter(|&at| "┏┳┓".contains(self.characters[at]));
        columns.collect::<Vec<_>>().try_into().ok()
    }
}

/// The frame's top line is the one at `from`, or follows the numbers of the columns there.
pub fn parse(lines: &mut Lines<'_>, from: usize) -> Option<Parsed> {
    let mut top_at = |ahead| Some((ahead, ScreenLine::at(lines, ahead)?.heavy_lines()?));
    let (top, heavy) = top_at(from).or_else(|| top_at(from + 1))?;
    let first = &lines.peek(from)?.line;
    let digits = first
        .plain()
        .iter()
        .filter(|byte| byte.is_ascii_alphanumeric());
    if top > from && !digits.take(9).eq(b"123456789") {
        return None;
    }
    let mut body = Vec::new();
    for ahead in top + 1..=top + MOST_LINES {
        let next = ScreenLine::at(lines, ahead)?;
        match next.characters.get(heavy[0]..)? {
            ['┗', ..] => {
                let is_tall = matches!(body.len(), 18 | 27);
                return is_tall.then(|| Parsed {
                    end: ahead + 1,
                    board: board_in(&body, heavy),
                });
            }
            ['┣', ..] | ['┃', '─' | '▒', ..] => {}
            ['┃', ..] => body.push(next),
            _ => return None,
        }
    }
    None
}

fn board_in(body: &[ScreenLine], heavy: [usize; 4]) -> Result<Record, ReadError> {
    let mut board = Board::default();
    let rows: Vec<&[ScreenLine]> = body.chunks(body.len() / 9).collect();
    for cell in Cell::all() {
        let stack = cell.column() / 3;
        let (left, width) = (heavy[stack] + 1, heavy[stack + 1] - heavy[stack] - 1);
        let third = cell.column() % 3;
        let columns = left + width * third / 3..left + width * (third + 1) / 3;
        let (digits, has_dots) = content(rows[cell.row()], columns)?;
        match digits.only() {
            Some(digit) if !has_dots => board.set(cell, Square::Given(digit)),
            _ => board.set_marks(cell, digits),
        }
    }
    Ok(Record::new(board, Kind::Screen, Layout::ReadOnly))
}

/// The digits of a cell, and whether it has the dots that stand for absent marks.
fn content(row: &[ScreenLine], columns: Range<usize>) -> Result<(DigitSet, bool), ReadError> {
    let mut digits = DigitSet::EMPTY;
    let mut has_dots = false;
    for ScreenLine { line, characters } in row {
        for at in columns.clone() {
            let character = characters.get(at).copied().unwrap_or('\n');
            has_dots |= character == '·';
            match u8::try_from(character).ok().and_then(Digit::from_ascii) {
                Some(digit) => digits = digits.with(digit),
                None if SIGNS.contains(character) => {}
                None => {
                    return Err(
                        line.error(at, "something covers or cuts off this cell of the screen")
                    );
                }
            }
        }
    }
    Ok((digits, has_dots))
}
