//! A board written as one word of 81 characters, wherever that stands.

use std::ops::Range;

use super::beside::{self, Mask};
use super::{candidates, variants};
use crate::board::{Board, Digit, Grid, Rules};
use crate::format::record::{Cells, Kind, Layout};
use crate::format::text::{EMPTY_FIELD, Line, cell_value, is_blank, is_cell, is_date, odd_blank};
use crate::format::{Cause, ReadError, Record};

/// More than half a board. Hashes and numbers are shorter.
pub const BOARD_LIKE: usize = 41;
/// A word with blanks is part of a board from this length. Dates with times and versions are shorter.
const FRAGMENT: usize = 14;
const SIXTEEN_BY_SIXTEEN: usize = 256;
const WITH_CANDIDATES: usize = 729;

/// Whether a word is a board, or a damaged one.
pub fn is_board_like(word: &[u8]) -> bool {
    if word.len() < BOARD_LIKE {
        return false;
    }
    let count = |test: fn(&u8) -> bool| word.iter().filter(|byte| test(byte)).count();
    let (digits, letters) = (count(u8::is_ascii_digit), count(u8::is_ascii_alphabetic));
    let is_decoration = digits == 0
        && (word[0] != b'.' || word.contains(&b'-'))
        && !(word.len() == 81 && letters == 81);
    let is_hash = count(u8::is_ascii_hexdigit) == word.len() && letters > 5;
    let strays: Vec<u8> = word
        .iter()
        .copied()
        .filter(|&byte| !is_cell(byte))
        .collect();
    // A few slips, or a blank that is not one of ours.
    let is_of_cells = strays.len() * 5 <= word.len()
        || (digits > 0 && strays.iter().all(|&byte| byte == strays[0]));
    (is_of_cells || word.len() == SIXTEEN_BY_SIXTEEN) && !is_decoration && !is_hash
}

/// Whether a word is what is left of a board that was cut short.
pub fn is_fragment(word: &[u8]) -> bool {
    let blanks = word.iter().filter(|byte| b".0".contains(byte)).count();
    let is_decimal = word.iter().filter(|&&byte| byte == b'.').count() == 1;
    let is_of_cells = word
        .iter()
        .all(|&byte| byte.is_ascii_digit() || byte == b'.');
    // Most cells of a puzzle are blank, and only a tenth of the digits of a long number are zeros.
    (FRAGMENT..BOARD_LIKE).contains(&word.len())
        && is_of_cells
        && blanks * 5 >= word.len() * 2
        && blanks < word.len()
        && !is_decimal
        && !is_date(word)
}

/// The board in `word`, a slice of the line.
pub fn read(line: &Line, word: &[u8]) -> Result<Record, ReadError> {
    let start = line.position_of(word);
    match (word.len(), &line.plain()[start + word.len()..]) {
        (SIXTEEN_BY_SIXTEEN, _) => Err(variants::other_size(line, 16)),
        (WITH_CANDIDATES, _) => candidates::from_line(line, start),
        // A mark that ends words has cut the board in two.
        (..81, [mark, next, ..]) if !b",;\t \"".contains(mark) && is_cell(*next) => {
            Err(line.stray(start + word.len()))
        }

        (length, _) => {
            let cells: Vec<Range<usize>> = (start..start + length.min(WITH_CANDIDATES))
                .map(|at| at..at + 1)
                .collect();
            from_cells(line, &cells, length)
        }
    }
}

/// The board of 4x4 to 8x8 that has these symbols as its cells. One with no boxes has no regions yet.
pub fn small(symbols: &[u8]) -> Result<Record, Cause> {
    let size = symbols.len().isqrt();
    let rules = Rules::of_size(size).or_else(|_| Rules::jigsaw(size, &Grid::EMPTY))?;
    let is_stray = |&symbol: &u8| {
        Digit::from_ascii(symbol).map_or(!is_blank(symbol) && symbol != EMPTY_FIELD, |digit| {
            digit.index() >= size
        })
    };
    if let Some(at) = symbols
        .iter()
        .position(is_stray)
        .or_else(|| odd_blank(symbols))
    {
        let fault = match symbols[at] {
            EMPTY_FIELD => "a cell is missing".into(),
            symbol => format!("stray '{}'", char::from(symbol)),
        };
        return Err(format!(
            "{fault} in row {} of this {size}x{size} board",
            at / size + 1
        )
        .into());
    }
    let givens = rules.grid_of(symbols);
    Ok(Record::new(
        Board::new(rules, givens),
        Kind::Small,
        Layout::ReadOnly,
    ))
}

/// `count` is the number of cells, of which `cells` may be only the first.
pub fn from_cells(line: &Line, cells: &[Range<usize>], count: usize) -> Result<Record, ReadError> {
    let symbol = |cell: &Range<usize>| {
        cell_value(&line.plain()[cell.clone()]).ok_or_else(|| line.stray(cell.end - 1))
    };
    let symbols = cells.iter().map(symbol).collect::<Result<Vec<u8>, _>>()?;
    if let Some(odd) = odd_blank(&symbols[..symbols.len().min(82)]) {
        return Err(line.stray(cells[odd].start));
    }
    let Ok(symbols) = <&[u8; 81]>::try_from(&symbols[..]) else {
        let end = cells.last().map_or(0, |last| last.end);
        let at = cells.get(81).map_or(end, |extra| extra.start);
        return Err(line.error(at, format!("this board has {count} cells, not 81")));
    };
    let whole = line.span(cells[0].start..cells[80].end);
    // A long list would take five times the memory with a span for each cell.
    let layout = if whole.len == 81 && cells.iter().all(|cell| cell.len() == 1) {
        Layout::Run(whole.at)
    } else {
        Layout::Cells(Box::new(Cells {
            spans: cells.iter().map(|cell| line.span(cell.clone())).collect(),
            default_blank: ".",
            quote: None,
        }))
    };
    Ok(Record::new(Grid::from_ascii(symbols), Kind::Line, layout))
}

pub fn is_full(board: &Result<Record, ReadError>) -> bool {
    board.as_ref().is_ok_and(|record| record.board.is_full())
}

/// If one of the boards that stand together is a map of regions, it is taken out, and the others become
/// that jigsaw. Gives the place that it had.
pub fn take_jigsaw_map(boards: &mut Vec<Result<Record, ReadError>>) -> Option<usize> {
    let jigsaw_at = |(at, board): (usize, &Result<Record, ReadError>)| {
        Some((at, beside::jigsaw_in(&board.as_ref().ok()?.board)?))
    };
    let (at, jigsaw) = boards
        .iter()
        .enumerate()
        .filter(|_| boards.len() > 1)
        .find_map(jigsaw_at)?;
    drop(boards.remove(at));
    for record in boards.iter_mut().flatten() {
        record.take_regions(jigsaw.clone());
    }
    Some(at)
}

/// Among the boards of one line, a full one beside one that is not is its solution. So is a repeat.
/// A puzzle's mask is dropped too.
pub fn drop_solutions(boards: &mut Vec<Result<Record, ReadError>>) {
    let count = boards.len();
    if boards.iter().all(is_full) {
        boards.dedup_by_key(|board| board.as_ref().ok().map(|record| *record.board.givens()));
    } else {
        boards.retain(|board| !is_full(board));
    }
    if let [Ok(puzzle), Ok(next)] = &boards[..]
        && Mask::of(next.board.givens(), puzzle.board.givens()) == Some(Mask::OfGivens)
    {
        boards.pop();
    }
    if boards.len() < count {
        for record in boards.iter_mut().flatten() {
            record.note_solution();
        }
    }
}
