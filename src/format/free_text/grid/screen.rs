//! A text copy of ninefold's own screen.

use std::ops::Range;

use crate::board::{Board, Cell, Digit, DigitSet, Square, SudokuKind};
use crate::format::free_text::lines::{LineQueue, Parsed};
use crate::format::kinds::variants;
use crate::format::large_digits::{DigitShape, Font};
use crate::format::record::{Kind, Layout};
use crate::format::text::Line;
use crate::format::{ReadError, Record};

/// Nine rows of five lines, with a rule under each.
const MOST_LINES: usize = 54;
/// In a tall window the panel is under the grid, and names the board's kind within this many lines.
const LINES_DOWN_TO_THE_KIND: usize = 8;
/// What may stand in a cell beside its digit or marks.
const SIGNS: &str = " ░▒·•!?()[]‹›*×ᵍʸᵗᵖ⁺";

struct ScreenLine {
    line: Line,
    characters: Vec<char>,
}

impl ScreenLine {
    fn at(lines: &mut LineQueue<'_>, ahead: usize) -> Option<Self> {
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

    fn has_text_past(&self, column: usize) -> bool {
        self.characters
            .iter()
            .skip(column + 1)
            .any(|character| !character.is_whitespace())
    }

    fn get(&self, column: usize) -> char {
        self.characters.get(column).copied().unwrap_or('\n')
    }
}

/// The refusal, if from `column` on this line is the panel's, and says that the board has a variant. Its
/// rules cannot be told from the grid.
fn variant_named(line: &Line, column: usize) -> Option<ReadError> {
    let panel = String::from_iter(str::from_utf8(line.raw()).ok()?.chars().skip(column));
    let name = panel.trim().trim_start_matches("Kind").trim_start();
    let variant = name.parse::<SudokuKind>().ok()?.variants().next()?;
    Some(line.error(column, variants::refusal(variant.name())))
}

/// The frame's top line is the one at `from`, or follows the numbers of the columns there.
pub fn parse(lines: &mut LineQueue<'_>, from: usize) -> Option<Parsed> {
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
    let mut variant = variant_named(&lines.get(top)?.line, heavy[3] + 1);
    for ahead in top + 1..=top + MOST_LINES {
        let next = ScreenLine::at(lines, ahead)?;
        variant = variant.or_else(|| variant_named(&next.line, heavy[3] + 1));
        if next.get(heavy[0]) == '┗' && variant.is_none() {
            variant = (ahead + 1..=ahead + LINES_DOWN_TO_THE_KIND).find_map(|below| {
                let line = &lines.get(below)?.line;
                variant_named(line, 0)
                    .filter(|_| line.raw().trim_ascii_start().starts_with(b"Kind"))
            });
        }
        match next.characters.get(heavy[0]..)? {
            ['┗', ..] if variant.is_some() => {
                return variant.map(|error| Parsed {
                    end: ahead + 1,
                    board: Err(error),
                });
            }
            ['┗', ..] => {
                let board = match body.len() {
                    18 | 27 | 36 | 45 => board_in(&body, heavy),
                    // Without a panel beside it, this is a framed grid like any other, which can be edited.
                    9 if top > from && body.iter().any(|line| line.has_text_past(heavy[3])) => {
                        Ok(board_in(&body, heavy).ok()?)
                    }
                    _ => return None,
                };
                return Some(Parsed {
                    end: ahead + 1,
                    board,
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
    let rows: Vec<&[ScreenLine]> = body.chunks(body.len() / 9).collect();
    let area_of = |cell: Cell| {
        let stack = cell.column() / 3;
        let (left, inside) = (heavy[stack] + 1, heavy[stack + 1] - heavy[stack] - 1);
        // A cell's width is odd, so two columns are left over if there are thin lines.
        let (width, line) = (inside / 3, inside % 3 / 2);
        let start = left + (width + line) * (cell.column() % 3);
        Area {
            lines: rows[cell.row()],
            columns: start..start + width,
        }
    };
    let large: Vec<_> = Cell::all()
        .map(|cell| area_of(cell).large_digit())
        .collect();
    // Beside large digits, every small one is a mark. Otherwise a lone mark has dots beside it.
    let has_large_digits = large.iter().any(Option::is_some);
    let mut board = Board::default();
    for (cell, large) in Cell::all().zip(large) {
        if let Some(square) = large {
            board.set(cell, square);
            continue;
        }
        let (digits, has_dots) = area_of(cell).small_digits()?;
        match digits.only() {
            Some(digit) if !has_dots && !has_large_digits => board.set(cell, Square::Given(digit)),
            _ => board.set_marks(cell, digits),
        }
    }
    let kind = if has_large_digits {
        Kind::Screen
    } else {
        Kind::SmallScreen
    };
    Ok(Record::new(board, kind, Layout::ReadOnly))
}

/// The characters of one cell.
struct Area<'a> {
    lines: &'a [ScreenLine],
    columns: Range<usize>,
}

impl Area<'_> {
    fn large_digit(&self) -> Option<Square> {
        let is_shown = |shape: &DigitShape| {
            let left = self.columns.start + self.columns.len().saturating_sub(shape[0].len()) / 2;
            shape.iter().zip(self.lines).all(|(row, line)| {
                self.columns.clone().all(|column| {
                    match column.checked_sub(left).and_then(|at| row.get(at)) {
                        Some(' ') | None => SIGNS.contains(line.get(column)),
                        Some(&stroke) => line.get(column) == stroke,
                    }
                })
            })
        };
        let fonts = Font::all().iter();
        fonts
            .filter(|font| usize::from(font.height) == self.lines.len())
            .find_map(|font| font.find(is_shown))
    }

    /// The digits, and whether there are dots among them.
    fn small_digits(&self) -> Result<(DigitSet, bool), ReadError> {
        let mut digits = DigitSet::EMPTY;
        let mut has_dots = false;
        for line in self.lines {
            for column in self.columns.clone() {
                let character = line.get(column);
                has_dots |= character == '·';
                match u8::try_from(character).ok().and_then(Digit::from_ascii) {
                    Some(digit) => digits = digits.with(digit),
                    None if SIGNS.contains(character) => {}
                    None => {
                        let cause = "something covers or cuts off this cell of the screen";
                        return Err(line.line.error(column, cause));
                    }
                }
            }
        }
        Ok((digits, has_dots))
    }
}
