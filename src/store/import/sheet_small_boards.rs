//! Finds small boards on a sheet. Unlike a 9x9, each must reach its edges, since nothing else tells its size.

use super::sheet::{Address, Area, Value};
use crate::board::{Board, Grid, Rules, Square};

/// The boards of 4x4, 6x6 or 8x8 that fill an area from edge to edge, with only empty lines between them.
pub fn find(area: Area, value: impl Fn(Address) -> Value) -> Option<Vec<(Address, Board)>> {
    let highest = area
        .cells()
        .map(|at| match value(at) {
            Value::Digit(digit) => Some(digit.index() + 1),
            other => (other.is_empty() || other == Value::Blank).then_some(0),
        })
        .try_fold(0, |highest, digit| Some(digit?.max(highest)))?;
    let is_used = |line: Area| line.cells().any(|at| !value(at).is_empty());
    let ([rows, columns], Area { first, last }) = (area.size(), area);
    let used_rows = Vec::from_iter((0..rows).map(|row| {
        is_used(Area {
            first: first.moved(row, 0),
            last: last.moved(row + 1 - rows, 0),
        })
    }));
    let used_columns = Vec::from_iter((0..columns).map(|column| {
        is_used(Area {
            first: first.moved(0, column),
            last: last.moved(0, column + 1 - columns),
        })
    }));
    let tiling = |side: usize| {
        Some((
            side,
            starts_of_boards(&used_rows, side)?,
            starts_of_boards(&used_columns, side)?,
        ))
    };
    let (side, tops, lefts) = [4, 6, 8]
        .into_iter()
        .filter(|&side| side >= highest && highest + 2 > side)
        .find_map(tiling)?;
    let rules = Rules::of_size(side).ok()?;
    let board_at = |corner: Address| {
        let mut board = Board::new(rules.clone(), Grid::EMPTY);
        for cell in rules.cells().iter() {
            if let Value::Digit(digit) =
                value(corner.moved(cell.row() as i32, cell.column() as i32))
            {
                board.set(cell, Square::Given(digit));
            }
        }
        (corner, board)
    };
    let corners = tops
        .iter()
        .flat_map(|&top| lefts.iter().map(move |&left| first.moved(top, left)));
    Some(
        corners
            .map(board_at)
            .filter(|(_, board)| *board.givens() != Grid::EMPTY)
            .collect(),
    )
}

/// Where boards of `side` lines begin, among lines that are each used or empty. None unless the last ends with
/// the last line, and an empty line parts each from the next.
fn starts_of_boards(is_used: &[bool], side: usize) -> Option<Vec<i32>> {
    let mut starts = vec![0];
    loop {
        let end = *starts.last()? as usize + side;
        if end == is_used.len() {
            return Some(starts);
        }
        // A later board's empty edge would be taken for part of the gap, and then the lines do not add up.
        let gap = is_used
            .get(end..)?
            .iter()
            .position(|&is_used| is_used)
            .filter(|&gap| gap > 0)?;
        starts.push((end + gap) as i32);
    }
}
