//! A list that is one board: nine lists of nine, nine strings, or 81 values.

use std::ops::RangeInclusive;

use crate::board::Grid;
use crate::format::kinds::board_word::BOARD_LIKE;
use crate::format::kinds::tree::Node;
use crate::format::kinds::variants;
use crate::format::record::{Cells, Kind, Layout};
use crate::format::text::{Line, cell_value, is_cell, is_date, odd_blank, range_in, words};
use crate::format::{Cause, ReadError, Record};

/// The sides of the smallest and the largest board that are recognised, to be read or refused.
const SIDES: RangeInclusive<usize> = 4..=30;
/// A list of three quarters of a board's cells is meant to be a whole board.
const FLAT_BOARD: usize = 61;
/// `undefined` is the longest way to write a cell.
const LONGEST_CELL: usize = 9;
/// Enough for a row with each cell on an indented line of its own.
const LONGEST_ROW: usize = 300;

#[derive(Clone, Copy)]
struct RawCell<'a> {
    /// With any quotes.
    source: &'a [u8],
    value: &'a [u8],
}

/// The board that this list is meant to be, if it is meant to be one.
pub fn board(block: &Line, list: &Node) -> Option<Result<Record, ReadError>> {
    let text = block.plain();
    let wrong = |node: &Node, cause: Cause| Err(block.error(node.at.start, cause));
    let items = without_trailing_comma(list.items());
    if items.len() >= FLAT_BOARD
        && let Some(cells) = cells_of_list(text, list)
    {
        return Some(match cells.len() {
            81 => from_cells(block, &cells),
            count => wrong(list, format!("this board has {count} cells, not 81").into()),
        });
    }
    if !SIDES.contains(&items.len()) || list.is_object() {
        return None;
    }
    let rows: Vec<Vec<RawCell<'_>>> = items
        .iter()
        .map(|row| cells_of(text, row))
        .collect::<Option<_>>()?;
    let lengths = || rows.iter().map(Vec::len);
    if lengths().any(|length| length > *SIDES.end())
        || lengths().filter(|length| SIDES.contains(length)).count() < *SIDES.start()
    {
        return None;
    }
    let is_square = lengths().all(|length| length == rows.len());
    Some(match lengths().position(|length| length != 9) {
        Some(_) if is_square => wrong(list, variants::size_refusal(rows.len())),
        Some(row) => wrong(
            &items[row],
            format!("row {} has {} cells, not 9", row + 1, rows[row].len()).into(),
        ),
        None if is_square => from_cells(block, &rows.concat()),
        None => wrong(
            list,
            format!("this board has {} rows, not 9", rows.len()).into(),
        ),
    })
}

/// How many cells an item of a list has, if it is one cell or one row.
pub fn cells_in_part(block: &Line, item: &Node) -> Option<usize> {
    let source = item.source(block.plain());
    if !item.key.is_empty() || source.len() > LONGEST_ROW {
        return None;
    }
    match item.value(block.plain()) {
        Some(value) if cell_value(value).is_some() => Some(1),
        Some(value) => (value.len() == 9
            && value.len() < source.len()
            && value.iter().all(|&byte| is_cell(byte)))
        .then_some(9),
        None if source[1..].iter().any(|byte| b"[{".contains(byte)) => None,
        None => {
            let cells =
                words(source).try_fold(0, |count, word| cell_value(word).map(|_| count + 1));
            cells.filter(|count| count <= SIDES.end())
        }
    }
}

/// The error for `parts`, cells and rows side by side in a list that is no board, if they are most
/// of one. A list of nothing but rows, or of 9 or 81 such parts, may be candidates or other data.
pub fn lost_bracket(block: &Line, list: &Node, parts: &[Node]) -> Option<ReadError> {
    let cells: usize = parts
        .iter()
        .filter_map(|part| cells_in_part(block, part))
        .sum();
    let is_mixed = parts
        .iter()
        .any(|part| part.is_scalar() != parts[0].is_scalar());
    let items = without_trailing_comma(list.items()).len();
    let is_lost =
        cells >= BOARD_LIKE && (parts.len() < items || (is_mixed && items != 9 && items != 81));
    let cause =
        || format!("these {cells} cells are in no list of their own: a bracket may be lost");
    is_lost.then(|| block.error(parts[0].at.start, cause()))
}

fn cells_of<'a>(text: &'a [u8], row: &Node) -> Option<Vec<RawCell<'a>>> {
    match row.value(text) {
        None => cells_of_list(text, row),
        Some(string) if row.at.len() > string.len() => cells_of_string(string),
        Some(_unquoted) => None,
    }
}

/// Short values, of which at most half are words that are no cell.
fn cells_of_list<'a>(text: &'a [u8], list: &Node) -> Option<Vec<RawCell<'a>>> {
    let cell = |item: &Node| {
        let value = item.value(text)?;
        let source = item.source(text);
        (value.len() <= LONGEST_CELL && item.key.is_empty()).then_some(RawCell { source, value })
    };
    let cells: Vec<RawCell<'_>> = without_trailing_comma(list.items())
        .iter()
        .map(cell)
        .collect::<Option<_>>()?;
    let is_word = |cell: &&RawCell<'_>| {
        cell_value(cell.value).is_none() && !cell.value.iter().all(u8::is_ascii_digit)
    };
    (cells.iter().filter(is_word).count() * 2 <= cells.len()).then_some(cells)
}

/// Characters, of which at most one is a slip.
fn cells_of_string(string: &[u8]) -> Option<Vec<RawCell<'_>>> {
    let is_spaced = string.len() > 9 && string.contains(&b' ');
    let cells: Vec<RawCell<'_>> = string
        .chunks(1)
        .filter(|&value| !(is_spaced && matches!(value, b" " | b"|")))
        .map(|value| RawCell {
            source: value,
            value,
        })
        .collect();
    let slips = cells
        .iter()
        .filter(|cell| !is_cell(cell.value[0]) && cell.value != b" ");
    (slips.count() <= 1 && cells.len() >= *SIDES.start() && !is_date(string)).then_some(cells)
}

fn from_cells(block: &Line, cells: &[RawCell<'_>]) -> Result<Record, ReadError> {
    let mut symbols = [b'.'; 81];
    for (symbol, &RawCell { source, value }) in symbols.iter_mut().zip(cells) {
        *symbol = match (cell_value(value), value) {
            // A quoted nothing is as plain a blank as a dot.
            (Some(_), [] | [b' ']) if source != value => b'.',
            (Some(symbol), _) => symbol,
            (None, [_]) => return Err(block.stray(block.position_of(value))),
            (None, _) => return Err(block.error_in(source, "a cell is one digit or a blank")),
        };
    }
    match odd_blank(&symbols).map(|odd| cells[odd].value) {
        Some(value @ []) => return Err(block.error_in(value, "a cell is missing from this row")),
        Some(value) => return Err(block.stray(block.position_of(value))),
        None => {}
    }
    let first_digit = symbols
        .iter()
        .position(|symbol| matches!(symbol, b'1'..=b'9'));
    let quote = match cells[first_digit.unwrap_or(0)].source {
        [quote @ (b'"' | b'\''), ..] => Some(*quote),
        _ => None,
    };
    let span = |cell: &RawCell<'_>| block.span(range_in(block.plain(), cell.source));
    let layout = Cells {
        spans: cells.iter().map(span).collect(),
        default_blank: if quote.is_some() { "\".\"" } else { "0" },
        quote,
    };
    Ok(Record::new(
        Grid::from_ascii(&symbols),
        Kind::Json,
        Layout::Cells(Box::new(layout)),
    ))
}

fn without_trailing_comma(items: &[Node]) -> &[Node] {
    match items {
        [before @ .., last] if last.at.is_empty() => before,
        _ => items,
    }
}
