//! This file reads the grids that are smaller than 9x9. Larger ones, and cells in a column, are recognised
//! only to be refused.

use crate::format::free_text::lines::{Class, Classified, LineQueue, Parsed};
use crate::format::free_text::row::Row;
use crate::format::kinds::{board_word, variants};
use crate::format::record::Kind;
use crate::format::text::{
    EMPTY_FIELD, Line, cell_value, fields, is_blank, is_cell, is_separator, words,
};
use crate::format::{ReadError, Record, limits};

const SIZES: [usize; 8] = [4, 5, 6, 7, 8, 12, 16, 25];
/// A row of 25 cells of two digits, with a frame, is shorter.
const LONGEST_ROW: usize = 200;
/// One cell, three of a box, or a row and a column and a digit.
const CELLS_OF_A_SHORT_LINE: usize = 3;
/// Fewer short lines may be one damaged grid.
const SHORTEST_COLUMN: usize = 12;

/// The board of another size that begins `from` lines ahead, with a row or with its frame. In a list of 9x9
/// boards, a line of 16 or 36 cells is one that was cut short.
pub fn parse(lines: &mut LineQueue<'_>, from: usize, is_in_list: bool) -> Option<Parsed> {
    let from = from + usize::from(lines.is(from, |class| matches!(class, Class::Rule)));
    let first = lines.peek(from)?;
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
    let is_in_list = is_in_list
        || lines.is(
            from + 1,
            |class| matches!(class, Class::Boards(boards) if is_classic_line(boards)),
        );
    let grid = ["", ",", ";"]
        .into_iter()
        .find_map(|ending| as_grid(lines, from, ending.as_bytes()));
    let (symbols, end, has_other_text) = match (grid, as_line(&first.line).filter(|_| !is_in_list))
    {
        (Some((symbols, end)), _) => (symbols, end, false),
        (None, Some(symbols)) => (symbols, from + 1, words(first.line.plain()).count() > 1),
        (None, None) => return with_a_damaged_row(lines, from),
    };
    let size = symbols.len().isqrt();
    let below = rows_from(lines, end, size);
    let is_empty = |row: &[u8]| row.iter().all(|&symbol| symbol == EMPTY_FIELD);
    let are_empty = Vec::from_iter(
        symbols
            .chunks(size)
            .chain(below.iter().map(Vec::as_slice))
            .map(is_empty),
    );
    let further_rows = match start_among(&are_empty, size) {
        Some(0) => 0,
        Some(_) if size < 9 => return None,
        None if are_empty[0] && !below.is_empty() => below.len(),
        _ => below.len() % size,
    };
    let board = match size {
        // It is a 9x9 grid that has lost a column, or is of no known size.
        5 | 7 | 8 if further_rows > 0 => return None,
        ..9 if further_rows > 0 && are_empty[0] => {
            Err(format!("this board of {size}x{size} may begin with an empty row or end with one: put a 0 in its first row").into())
        }
        ..9 if further_rows > 0 => {
            Err(format!("this grid has {} rows of {size} cells", size + further_rows).into())
        }
        ..9 => board_word::small(&symbols).map(|record| Record {
            has_other_text,
            ..record
        }),
        _ => Err(variants::size_refusal(size)),
    };
    let end = end + further_rows;
    let has_frame_below = lines.is(end, |class| matches!(class, Class::Rule));
    Some(Parsed {
        end: end + usize::from(has_frame_below),
        board: board.map_err(|cause| first.line.error(0, cause)),
    })
}

/// The rows of so many cells that follow one another, up to a few boards' worth.
fn rows_from(lines: &mut LineQueue<'_>, from: usize, size: usize) -> Vec<Vec<u8>> {
    let row_at = |ahead| row_of(lines.get(ahead)?.line.plain()).filter(|row| row.len() == size);
    (from..from + 3 * size).map_while(row_at).collect()
}

/// Where the first board begins, if the empty rows of a sheet show that. Such a row may be padding, or be the
/// board's own.
fn start_among(are_empty: &[bool], size: usize) -> Option<usize> {
    let first = are_empty.iter().position(|&is_empty| !is_empty)?;
    let reaches_both_edges = are_empty.get(first + size - 1) == Some(&false);
    if (first == 0 || reaches_both_edges) && are_empty.get(first + size) != Some(&false) {
        return Some(first);
    }
    // With no empty row below it, it ends where the rows do.
    let last_start = are_empty.len() - size;
    (last_start <= first && are_empty.last() == Some(&false)).then_some(last_start)
}

/// A small board with one line in it that is no row. Its rows would otherwise be blamed for not having nine cells, or
/// those below that line pass for a board.
fn with_a_damaged_row(lines: &mut LineQueue<'_>, from: usize) -> Option<Parsed> {
    [4, 6, 8].into_iter().find_map(|size| {
        let above = rows_from(lines, from, size);
        let odd = lines
            .peek(from + above.len())
            .filter(|_| above.len() < size)?;
        let below = rows_from(lines, from + above.len() + 1, size);
        let has_digits = |rows: &[Vec<u8>]| rows.iter().flatten().any(u8::is_ascii_digit);
        let is_within = has_digits(&above) && has_digits(&below);
        let has_text = matches!(odd.class, Class::Row(_) | Class::Prose | Class::Comment);
        // At an edge, a line without a digit is a title or a note.
        let may_be_a_row = odd.line.plain().iter().any(u8::is_ascii_digit);
        let count = above.len() + below.len();
        let is_damaged = has_text
            && (is_within && count + 1 >= size
                || may_be_a_row && count + 1 == size && has_digits(&[above, below].concat()));
        let cause = format!(
            "a row of this {size}x{size} board has {size} cells, each one digit or a blank"
        );
        is_damaged.then(|| Parsed {
            end: from + count + 1,
            board: Err(odd.line.error(0, cause)),
        })
    })
}

fn is_classic_line(boards: &[Result<Record, ReadError>]) -> bool {
    matches!(boards, [Ok(record)] if record.kind == Kind::Line)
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

fn as_line(line: &Line) -> Option<Vec<u8>> {
    let word = words(line.plain()).next()?;
    let is_board =
        |&size: &usize| word.len() == size * size && word.iter().all(|&symbol| fits(symbol, size));
    let has_digit = word.iter().any(|byte| matches!(byte, b'1'..=b'9'));
    let is_of_a_size = [4, 6, 12, 16, 25].iter().any(is_board) || is_eight_by_eight(line);
    (has_digit && is_of_a_size).then(|| word.to_vec())
}

/// A classic board that was cut short may have 64 cells and no 9 too, but as an 8x8 it is full of conflicts.
pub fn is_eight_by_eight(line: &Line) -> bool {
    const MOST_CONFLICTS: usize = 2;
    let word = words(line.plain()).next().filter(|word| word.len() == 64);
    word.and_then(|word| board_word::small(word).ok())
        .is_some_and(|record| record.board.violations().len() <= MOST_CONFLICTS)
}

/// A symbol for each cell, if `text` could be a row of a board of another size.
fn row_of(text: &[u8]) -> Option<Vec<u8>> {
    let text = Some(text).filter(|text| text.len() < LONGEST_ROW)?;
    let words: Vec<&[u8]> = words(text).collect();
    let are_cells = words
        .iter()
        .all(|word| matches!(word, [_] | [b'0'..=b'9', b'0'..=b'9']) || cell_value(word).is_some());
    // A cell of two digits is a stray on any board that is read.
    let symbol = |cell: &[u8]| cell_value(cell).unwrap_or(b'#');
    let symbols: Vec<u8> = match b",;\t".iter().find(|delimiter| text.contains(delimiter)) {
        Some(&delimiter) if are_cells => fields(text, delimiter)
            .into_iter()
            .map(|field| symbol(&text[field]))
            .collect(),
        _ if are_cells && words.len() > 3 => words.iter().map(|word| symbol(word)).collect(),
        _ if words.iter().all(|word| word.len() == words[0].len()) => words.concat(),
        _ => return None,
    };
    let size = symbols.len();
    let is_a_cell = |word: &&[u8]| {
        cell_value(word).map_or_else(
            || word.iter().all(|&symbol| fits(symbol, size)),
            |symbol| fits(symbol, size),
        )
    };
    (SIZES.contains(&size) && words.iter().all(is_a_cell)).then_some(symbols)
}

/// The symbols of a grid's cells, and the line after it. Half the rows must be unlike those of a 9x9 grid,
/// since a sheet may just have spare columns. Each row has this `ending` after its cells.
fn as_grid(lines: &mut LineQueue<'_>, from: usize, ending: &[u8]) -> Option<(Vec<u8>, usize)> {
    let row_in = |line: &Line| row_of(line.plain().strip_suffix(ending)?);
    let size = row_in(&lines.get(from)?.line)?.len();
    let (mut symbols, mut telling) = (Vec::new(), 0);
    for ahead in from..from + size * 3 {
        let next = lines.peek(ahead)?;
        let is_a_rule = matches!(next.class, Class::Rule) && next.line.plain().contains(&b'-');
        match row_in(&next.line).filter(|row| row.len() == size && !is_a_rule) {
            Some(row) => {
                let is_row_of_nine = matches!(&next.class, Class::Row(row) if row.cells.is_ok());
                telling += usize::from(
                    !is_row_of_nine
                        && row
                            .iter()
                            .any(|symbol| symbol.is_ascii_digit() || *symbol == b'#'),
                );
                symbols.extend(row);
            }
            None if matches!(next.class, Class::Gap | Class::Rule) || is_short_rule(&next.line) => {
            }
            None => return None,
        }
        if symbols.len() == size * size {
            // Sixteen lines with no digit over 4 are a list of 4x4 boards.
            let is_a_list = size == 16 && symbols.iter().all(|&symbol| fits(symbol, 4));
            return (telling * 2 >= size && !is_a_list).then_some((symbols, ahead + 1));
        }
    }
    None
}

/// The rule between the boxes of a small grid, such as `--+--`, is too short to be classed as one.
fn is_short_rule(line: &Line) -> bool {
    line.trimmed().iter().all(|byte| b"-=+| ".contains(byte))
}
