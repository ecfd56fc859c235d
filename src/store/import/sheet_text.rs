//! Boards that a sheet holds as text, such as 81 characters in one cell. The reader of text knows those.

use std::collections::{BTreeMap, BTreeSet};

use super::imported::Imported;
use super::sheet::{Address, Sheet, Value};
use crate::format::{ReadError, ReadErrorKind, Record, limits, read};

/// The boards in some rows of a sheet. Each row is given to the reader as a line of fields.
pub fn boards_in(sheet: &Sheet, rows: &BTreeSet<i32>) -> Result<Imported, ReadError> {
    let is_wanted = |&&(at, value): &&(Address, Value)| rows.contains(&at.row) && !value.is_empty();
    let cells = || sheet.values.iter().filter(is_wanted);
    let last_column = cells().map(|(at, _)| at.column).max().unwrap_or(0);
    let mut text = String::new();
    // Where each cell begins in the text.
    let mut starts = Vec::new();
    let mut formulas = BTreeMap::new();
    let mut end = None::<Address>;
    for &(at, value) in cells() {
        let column = match end.replace(at) {
            Some(last) if last.row == at.row => last.column,
            Some(last) => {
                text += &",".repeat((last_column - last.column) as usize);
                text += if last.row + 1 == at.row { "\n" } else { "\n\n" };
                0
            }
            None => 0,
        };
        text += &",".repeat((at.column - column) as usize);
        starts.push((text.len() as u32, at));
        let own = sheet.texts.binary_search_by_key(&at, |&(at, _)| at);
        match (value, own.map(|index| &sheet.texts[index].1)) {
            (Value::Digit(digit), _) => text.push(digit.to_ascii().into()),
            (Value::Uncalculated, _) => _ = formulas.insert(at.row, at),
            (_, Ok(own)) if own.contains([',', '"', '\n']) => {
                text += &format!("\"{}\"", own.replace('"', "\"\""));
            }
            (_, Ok(own)) => text += own,
            (_, Err(_)) => text.push('0'),
        }
        if text.len() > limits::UNPACKED_BYTES {
            return Err(limits::workbook_too_large());
        }
    }
    text += &",".repeat(end.map_or(0, |last| last_column - last.column) as usize);

    let line_starts = Vec::from_iter(
        [0].into_iter()
            .chain(text.match_indices('\n').map(|(at, _)| at + 1)),
    );
    let cell_at = |offset: usize| {
        let after = starts.partition_point(|&(start, _)| start as usize <= offset);
        starts.get(after.saturating_sub(1)).map(|&(_, at)| at)
    };
    let placed = |error: ReadError| {
        let line = error.line().and_then(|line| line_starts.get(line - 1));
        let fault = line.zip(error.column()).and_then(|(line, column)| {
            let first = starts.partition_point(|&(start, _)| (start as usize) < *line);
            cell_at(line + column - 1)
                .max(starts.get(first).map(|&(_, at)| at).filter(|_| column == 1))
        });
        fault.map_or_else(|| error.clone(), |at| sheet.error(at, error.cause()))
    };
    // In a row of 81 cells, a formula with no value would pass for a blank.
    let checked = |record: Record| {
        let row = cell_at(record.extent.end).map(|at| at.row);
        match row
            .and_then(|row| formulas.get(&row))
            .filter(|_| last_column >= 80)
        {
            Some(&formula) => Err(sheet.uncalculated(formula)),
            None => Ok(record),
        }
    };
    let mut boards = Imported::new();
    for board in read(text.as_bytes()) {
        if boards.len() == limits::WORKBOOK_BOARDS {
            return Err(limits::workbook_too_large());
        } else if !board
            .as_ref()
            .is_err_and(|error| error.kind() == ReadErrorKind::NoBoard)
        {
            boards.push(board.map_err(placed).and_then(checked));
        }
    }
    Ok(boards)
}
