//! Grids that are not 9x9, and cells in a column. They are recognised only to be refused.

use crate::format::free_text::lines::{Class, Classified, LineQueue};
use crate::format::free_text::row::Row;
use crate::format::kinds::variants;
use crate::format::text::{Line, fields, is_blank, is_cell, is_separator, words};
use crate::format::{ReadError, limits};

const SIZES: [usize; 5] = [4, 6, 12, 16, 25];
/// A row of 25 cells of two digits, with a frame, is shorter.
const LONGEST_ROW: usize = 200;
/// One cell, three of a box, or a row and a column and a digit.
const CELLS_OF_A_SHORT_LINE: usize = 3;
/// Fewer short lines may be one damaged grid.
const SHORTEST_COLUMN: usize = 12;

/// How many lines such a board takes up here, and its refusal. In a list of 9x9 boards, a line of 16
/// or 36 cells is one that was cut short.
pub fn refusal(lines: &mut LineQueue<'_>, is_in_list: bool) -> Option<(usize, ReadError)> {
    let first = lines.peek(0)?;
    let symbols = first
        .line
        .plain()
        .iter()
        .filter(|byte| !b" |".contains(byte));
    if matches!(symbols.count(), 0 | 9)
        && matches!(
            &first.class,
            Class::Gap | Class::Row(Row { cells: Ok(_), .. })
        )
    {
        return None;
    }
    let (size, end) =
        as_grid(lines, &first.line).or_else(|| as_line(&first.line).filter(|_| !is_in_list))?;
    Some((end, variants::other_size(&first.line, size)))
}

/// Takes a long run of lines that have a few cells each, as one error. Ten of them at a time would
/// otherwise be reported as damaged grids.
pub fn take_column(lines: &mut LineQueue<'_>) -> Option<ReadError> {
    let is_short = |next: &Classified| {
        let symbols = || {
            next.line
                .plain()
                .iter()
                .filter(|&&byte| !is_separator(byte))
        };
        // A sheet's row has nine cells, however few of them are filled.
        !matches!(next.class, Class::Row(Row { cells: Ok(_), .. }))
            && symbols().nth(CELLS_OF_A_SHORT_LINE).is_none()
            && symbols().all(|&byte| is_cell(byte))
    };
    let has_cells = |next: &Classified| !matches!(next.class, Class::Gap | Class::Rule);
    let first = lines.peek(0).filter(|first| has_cells(first))?;
    let ahead =
        (0..SHORTEST_COLUMN * 2).map_while(|ahead| lines.peek(ahead).filter(|next| is_short(next)));
    ahead
        .filter(|next| has_cells(next))
        .nth(SHORTEST_COLUMN - 1)?;

    let mut count = 0;
    for _ in 0..limits::LINES_WITHOUT_A_BOARD {
        let Some(next) = lines.peek(0).filter(|next| is_short(next)) else {
            break;
        };
        count += usize::from(has_cells(&next));
        lines.skip(1);
    }
    Some(first.line.error(
        0,
        format!("these {count} lines have too few cells to be rows: put nine on a line, or all 81"),
    ))
}

/// A 25x25 board may use all the letters.
fn fits(symbol: u8, size: usize) -> bool {
    let highest = if size == 25 { 35 } else { size };
    is_blank(symbol)
        || char::from(symbol)
            .to_digit(36)
            .is_some_and(|value| value as usize <= highest)
}

fn as_line(line: &Line) -> Option<(usize, usize)> {
    let word = words(line.plain()).next()?;
    let is_board =
        |&size: &usize| word.len() == size * size && word.iter().all(|&symbol| fits(symbol, size));
    let has_digit = word.iter().any(|byte| matches!(byte, b'1'..=b'9'));
    SIZES
        .into_iter()
        .find(is_board)
        .filter(|_| has_digit)
        .map(|size| (size, 1))
}

/// The size of the board that `line` could be a row of.
fn row_size(line: &Line) -> Option<usize> {
    let text = Some(line.plain()).filter(|text| text.len() < LONGEST_ROW)?;
    let words: Vec<&[u8]> = words(text).collect();
    let are_cells = words
        .iter()
        .all(|word| matches!(word, [_] | [b'0'..=b'9', b'0'..=b'9']));
    let size = match b",;".iter().find(|delimiter| text.contains(delimiter)) {
        Some(&delimiter) if are_cells => fields(text, delimiter).len(),
        _ if are_cells && words.len() > 3 => words.len(),
        _ if words.iter().all(|word| word.len() == words[0].len()) => {
            words.iter().map(|word| word.len()).sum()
        }
        _ => return None,
    };
    (SIZES.contains(&size)
        && words
            .iter()
            .all(|word| word.iter().all(|&symbol| fits(symbol, size))))
    .then_some(size)
}

/// Half the rows must be unlike those of a 9x9 grid, since a sheet may just have spare columns.
fn as_grid(lines: &mut LineQueue<'_>, first: &Line) -> Option<(usize, usize)> {
    let size = row_size(first)?;
    let mut rows = 0;
    let mut telling = 0;
    for ahead in 0..size * 3 {
        let next = lines.peek(ahead)?;
        if row_size(&next.line) == Some(size) {
            let is_row_of_nine = matches!(&next.class, Class::Row(row) if row.cells.is_ok());
            rows += 1;
            telling +=
                usize::from(!is_row_of_nine && next.line.plain().iter().any(u8::is_ascii_digit));
        } else if !matches!(next.class, Class::Gap | Class::Rule) {
            return None;
        }
        if rows == size {
            return (telling * 2 >= size).then_some((size, ahead + 1));
        }
    }
    None
}
