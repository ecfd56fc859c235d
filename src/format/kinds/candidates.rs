//! Boards written as the candidates of each cell: candidate grids, `.sdx` and 729-character lines.
//!
//! A lone digit may be a given or a last candidate, and nothing tells which. It is read as a given.

use std::ops::Range;

use crate::board::{Board, Cell, Digit, DigitSet, Square};
use crate::format::record::{Kind, Layout};
use crate::format::text::{Line, is_blank};
use crate::format::{ReadError, Record};

pub fn from_grid(cells: &[(&Line, Range<usize>)]) -> Result<Record, ReadError> {
    let mut board = Board::default();
    for (cell, (line, at)) in Cell::all().zip(cells) {
        let word = line.plain().get(at.clone()).unwrap_or_default();
        let digits: Vec<u8> = word
            .iter()
            .copied()
            .filter(|byte| matches!(byte, b'1'..=b'9'))
            .collect();
        let digits = DigitSet::from_ascii(&digits)
            .ok_or_else(|| line.error(at.start, "this cell lists a digit twice"))?;
        match digits.only() {
            Some(digit) if word.starts_with(b"u") => board.set(cell, Square::Entry(digit)),
            _ => place(&mut board, cell, digits),
        }
    }
    // Among many blanks, two digits in a cell are a slip of the finger and not candidates.
    let groups: Vec<_> = cells.iter().filter(|(_, at)| at.len() > 1).collect();
    let is_blank = |(line, at): &&(&Line, Range<usize>)| match line
        .plain()
        .get(at.clone())
        .unwrap_or_default()
    {
        [] | [b' '] => true,
        &[symbol] => is_blank(symbol),
        _ => false,
    };
    let blanks = cells.iter().filter(is_blank).count();
    match groups.first() {
        Some((line, at))
            if !board.has_entries()
                && (groups.len() * 4 < blanks || (groups.len() == 1 && blanks > 0)) =>
        {
            Err(line.error(at.start, "this cell has more than one character"))
        }
        _ => Ok(Record::new(board, Kind::Candidates, Layout::ReadOnly)),
    }
}

/// Nine characters for each cell, from `start` on.
pub fn from_line(line: &Line, start: usize) -> Result<Record, ReadError> {
    let mut board = Board::default();
    for cell in Cell::all() {
        let mut digits = DigitSet::EMPTY;
        for at in (start + cell.index() * 9..).take(9) {
            match Digit::from_ascii(line.plain()[at]) {
                Some(digit) if !digits.contains(digit) => digits = digits.with(digit),
                None if is_blank(line.plain()[at]) => {}
                _ => return Err(line.stray(at)),
            }
        }
        place(&mut board, cell, digits);
    }
    Ok(Record::new(board, Kind::Candidates, Layout::ReadOnly))
}

fn place(board: &mut Board, cell: Cell, digits: DigitSet) {
    match digits.only() {
        Some(digit) => board.set(cell, Square::Given(digit)),
        None => board.set_marks(cell, digits),
    }
}
