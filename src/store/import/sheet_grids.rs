//! Finds the grids of nine by nine cells on a sheet.
//!
//! A workbook does not store empty cells, so a grid whose last row is empty could as well begin a row
//! higher. Every placing of nine by nine cells with no digit directly around it is therefore a
//! candidate, and the one that holds the most digits wins. Where several hold the same digits, the
//! formatted cells, the sheet's stated extent or a solution beside it decide. If nothing does, the
//! error names the readings.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::sheet::{Address, Area, Sheet, Value};
use super::sheet_small_boards;
use crate::board::{Board, Cell, Digit, Grid, Square, Variant};
use crate::format::kinds::beside::{self, Mask};
use crate::format::kinds::variants;
use crate::format::{Cause, ReadError, limits};

/// The lines of a grid from its first: side by side, or with an empty one between the boxes.
type LineOffsets = [i32; 9];
const CLOSE: LineOffsets = [0, 1, 2, 3, 4, 5, 6, 7, 8];
const SPACED: LineOffsets = [0, 1, 2, 4, 5, 6, 8, 9, 10];

/// A grid may have this many cells that are no digit or blank. With more it is some other table.
const MOST_FAULTS: usize = 8;
/// Digits that span fewer rows or columns than this are notes, unless formats draw a grid around them.
const SMALLEST_SPAN: i32 = 4;

/// What a sheet's digits make.
#[derive(Default)]
pub struct Grids {
    /// The boards, whole or damaged, each with its first cell.
    pub boards: Vec<(Address, Result<Board, ReadError>)>,
    /// The digits that are in none of them, by groups of near neighbours.
    pub leftovers: Vec<Vec<Address>>,
}

/// `sheet.values` must be sorted.
pub fn find(sheet: &Sheet) -> Result<Grids, ReadError> {
    let mut grids = Grids::default();
    let mut room = 2 * limits::SHEET_CELLS as i64;
    let digits = sheet
        .values
        .iter()
        .filter(|(_, value)| value.is_of_a_board());
    let digits = Vec::from_iter(digits.map(|&(at, _)| at));
    for band in digits.chunk_by(|above, below| below.row - above.row <= 9) {
        let Some(area) = Area::around(band.iter().copied()) else {
            continue;
        };
        let [rows, columns] = area.widened(MARGIN).size();
        if area.size()[1] >= SMALLEST_SPAN || area.size()[0] <= 9 {
            room -= i64::from(rows) * i64::from(columns);
            if room < 0 {
                return Err(limits::workbook_too_large());
            }
            Band::of(sheet, area).search(band, &mut grids);
        }
    }
    grids.boards.sort_by_key(|&(at, _)| at);
    drop_companions(&mut grids.boards);
    Ok(grids)
}

/// A solution or a mask beside a puzzle is no board, and a map of regions makes a jigsaw of it.
fn drop_companions(boards: &mut Vec<(Address, Result<Board, ReadError>)>) {
    /// How many boards before and after it are looked at. A page of solutions follows a page of puzzles.
    const NEAR: usize = 24;
    let givens = Vec::from_iter(
        boards
            .iter()
            .map(|(_, board)| board.as_ref().map_or(Grid::EMPTY, |board| *board.givens())),
    );
    let mut stays = vec![true; boards.len()];
    for (at, grid) in givens.iter().enumerate() {
        let is_companion = |puzzle: &Grid| {
            beside::solves(grid, puzzle) || Mask::of(grid, puzzle) == Some(Mask::OfGivens)
        };
        stays[at] &= !givens[at.saturating_sub(NEAR)..]
            .iter()
            .take(2 * NEAR)
            .any(is_companion);
        let mut near = boards[at.saturating_sub(NEAR)..]
            .iter()
            .take(2 * NEAR)
            .flat_map(|(_, board)| board);
        stays[at] &=
            !near.any(|puzzle| !puzzle.rules().is_classic() && beside::solves_board(grid, puzzle));
        if let Some(jigsaw) = boards[at].1.as_ref().ok().and_then(beside::jigsaw_in) {
            let is_free = |&other: &usize| {
                stays.get(other) == Some(&true)
                    && boards[other].1.as_ref().is_ok_and(|board| {
                        board.rules().size() == jigsaw.size()
                            && !board.rules().kind().has(Variant::Jigsaw)
                    })
            };
            if let Some(clues) = [at.wrapping_sub(1), at + 1].into_iter().find(is_free)
                && let Ok(board) = &mut boards[clues].1
            {
                board.set_rules(jigsaw);
                stays[at] = false;
            }
        }
    }
    let mut stays = stays.into_iter();
    boards.retain(|_| stays.next() == Some(true));
}

/// One placing of nine by nine cells.
#[derive(Clone, Copy)]
struct Window {
    first: Address,
    rows: &'static LineOffsets,
    columns: &'static LineOffsets,
}

impl Window {
    fn at(first: Address) -> Self {
        Self {
            first,
            rows: &CLOSE,
            columns: &CLOSE,
        }
    }

    fn address(self, cell: Cell) -> Address {
        self.first
            .moved(self.rows[cell.row()], self.columns[cell.column()])
    }

    fn area(self) -> Area {
        Area {
            first: self.first,
            last: self.first.moved(self.rows[8], self.columns[8]),
        }
    }

    /// The four lines of nine cells that lie `beyond` its edges: 0 for the edges themselves.
    fn sides(self, beyond: i32) -> impl Iterator<Item = [Address; 9]> {
        let row = move |down: i32| self.columns.map(|right| self.first.moved(down, right));
        let column = move |right: i32| self.rows.map(|down| self.first.moved(down, right));
        let (rows, columns) = (
            [-beyond, self.rows[8] + beyond],
            [-beyond, self.columns[8] + beyond],
        );
        rows.into_iter()
            .map(row)
            .chain(columns.into_iter().map(column))
    }
}

/// How well a window fits. The best is the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    cells: Reverse<usize>,
    faults: usize,
    /// A window with spaced lines must hold more than a close one to beat it.
    extent: i32,
}

/// Room around a band's digits for any window that holds one of them, and for the cells beside that.
const MARGIN: i32 = 11;

/// Some rows of a sheet that are far from any other digits, as an array.
struct Band<'a> {
    sheet: &'a Sheet,
    area: Area,
    values: Vec<Value>,
    is_taken: Vec<bool>,
}

impl<'a> Band<'a> {
    fn of(sheet: &'a Sheet, digits: Area) -> Self {
        let area = digits.widened(MARGIN);
        let count = area.size().iter().product::<i32>() as usize;
        let mut band = Self {
            sheet,
            area,
            values: vec![Value::Nothing; count],
            is_taken: vec![false; count],
        };
        let start = sheet.values.partition_point(|&(at, _)| at < area.first);
        for &(at, value) in sheet.values[start..]
            .iter()
            .take_while(|&&(at, _)| at <= area.last)
        {
            // The digits of the margin belong to another band.
            let is_own = !value.is_of_a_board() || (digits.first..=digits.last).contains(&at);
            if let Some(index) = band.index(at).filter(|_| is_own) {
                band.values[index] = value;
            }
        }
        band
    }

    fn index(&self, at: Address) -> Option<usize> {
        let [rows, columns] = self.area.size();
        let (row, column) = (
            at.row - self.area.first.row,
            at.column - self.area.first.column,
        );
        ((0..rows).contains(&row) && (0..columns).contains(&column))
            .then(|| (row * columns + column) as usize)
    }

    fn value(&self, at: Address) -> Value {
        self.index(at)
            .map_or(Value::Nothing, |index| self.values[index])
    }

    fn is_free(&self, at: Address) -> bool {
        self.index(at).is_some_and(|index| !self.is_taken[index])
    }

    fn take(&mut self, at: Address) {
        if let Some(index) = self.index(at) {
            self.is_taken[index] = true;
        }
    }

    fn search(&mut self, digits: &[Address], grids: &mut Grids) {
        let candidates = self.candidates();
        // The windows that have an empty edge, each with the span of its digits and its place among the boards.
        let mut loose = Vec::new();
        for (at, &(rank, window)) in candidates.iter().enumerate() {
            let is_open = |window: &Window| window.area().cells().all(|at| self.is_free(at));
            if !is_open(&window) {
                continue;
            }
            let small = self.span(window).and_then(|span| self.small_boards(span));
            if let Some(boards) = small.filter(|boards| boards.len() > 1) {
                grids
                    .boards
                    .extend(boards.into_iter().map(|(at, board)| (at, Ok(board))));
                window.area().cells().for_each(|at| self.take(at));
                continue;
            }
            let rivals = candidates[at..]
                .iter()
                .take_while(|(other, rival)| {
                    *other == rank && rival.first.row <= window.area().last.row
                })
                .map(|&(_, rival)| rival)
                .filter(|rival| rival.area().overlaps(window.area()) && is_open(rival));
            let Some((window, board)) = self.decide(&Vec::from_iter(rivals), &grids.boards) else {
                continue;
            };
            let span = self.span(window).filter(|&span| span != window.area());
            if let Some(span) = span.filter(|_| !self.is_drawn(window)) {
                loose.push((window.area(), span, grids.boards.len()));
            }
            grids.boards.push((window.first, board));
            for at in window.area().cells() {
                self.take(at);
            }
            let labels = window.sides(1).filter(|side| self.are_labels(side));
            for at in Vec::from_iter(labels.flatten()) {
                self.take(at);
            }
        }
        for &start in digits {
            let group = self.take_group(start);
            let Some(area) = Area::around(group.iter().copied()) else {
                continue;
            };
            // An empty line within a grid parts it, and the larger part would pass for a board.
            let is_near = |&&(window, span, _): &&(Area, Area, usize)| {
                // Lines of text within a grid may part it further.
                let is_the_rest = span.size()[0] + area.size()[0] == 9
                    && (window.first.column..=window.last.column).contains(&area.first.column)
                    && span.widened(9).overlaps(area);
                window.widened(2).overlaps(area) || is_the_rest
            };
            if let Some(boards) = self.small_boards(area) {
                grids
                    .boards
                    .extend(boards.into_iter().map(|(at, board)| (at, Ok(board))));
                continue;
            }
            let is_a_note = group.iter().all(|&at| self.is_labelled(at));
            match (
                loose.iter().find(is_near).filter(|_| !is_a_note),
                area.size(),
            ) {
                (Some(&(window, _, place)), _) => {
                    let cause = format!("the digits at {area} may be a part of this grid");
                    grids.boards[place].1 = Err(self.sheet.error(window, cause));
                }
                // Grids that follow one another with no gap. A row of 81 cells is one board, though.
                (None, [rows, columns]) if rows % 9 == 0 && columns % 9 == 0 && columns < 81 => {
                    let is_corner = |at: &Address| {
                        (at.row - area.first.row) % 9 == 0
                            && (at.column - area.first.column) % 9 == 0
                    };
                    let corners = area.cells().filter(is_corner);
                    grids
                        .boards
                        .extend(corners.map(|at| (at, self.board(Window::at(at)))));
                }
                (None, _) => grids.leftovers.push(group),
            }
        }
    }

    /// The best come first.
    fn candidates(&self) -> Vec<(Rank, Window)> {
        let mut candidates = Vec::new();
        // A stray digit far to the right leaves many columns with nothing in them.
        let used = BTreeSet::from_iter(
            self.area
                .cells()
                .filter(|&at| !self.value(at).is_empty())
                .map(|at| at.column),
        );
        let may_begin = |at: &Address| {
            at.row >= 0
                && at.column >= 0
                && used.range(at.column..at.column + MARGIN).next().is_some()
        };
        for first in self.area.cells().filter(may_begin) {
            for rows in [&CLOSE, &SPACED] {
                for columns in [&CLOSE, &SPACED] {
                    let window = Window {
                        first,
                        rows,
                        columns,
                    };
                    candidates.extend(self.rank(window).map(|rank| (rank, window)));
                }
            }
        }
        candidates.sort_by_key(|&(rank, window)| (rank, window.first));
        candidates
    }

    fn rank(&self, window: Window) -> Option<Rank> {
        let area = window.area();
        let is_gap = |lines: &LineOffsets, at: &dyn Fn(i32, i32) -> Address| {
            *lines == CLOSE
                || [3, 7]
                    .iter()
                    .all(|&line| (0..9).all(|along| self.value(at(line, along)).is_empty()))
        };
        if !is_gap(window.rows, &|line, along| {
            area.first.moved(line, window.columns[along as usize])
        }) || !is_gap(window.columns, &|line, along| {
            area.first.moved(window.rows[along as usize], line)
        }) || !(window.sides(1).all(|side| self.is_clear(&side)) || self.is_drawn(window))
        {
            return None;
        }
        let values: [Value; 81] =
            std::array::from_fn(|cell| self.value(window.address(Cell::from_index(cell))));
        let count = |test: fn(Value) -> bool| values.iter().filter(|&&value| test(value)).count();
        let (mut cells, empty) = (count(Value::is_of_a_board), count(Value::is_empty));
        if empty == 0 {
            cells += count(|value| matches!(value, Value::Digits(_)));
        }
        let faults = 81 - cells - empty;
        // Formulas do not count against it, since a whole grid may be made of them.
        let words = faults - count(|value| value == Value::Uncalculated);
        if words > MOST_FAULTS || words * 2 >= cells {
            return None;
        }
        // An edge of 1 to 9 may be a row of the puzzle or the numbers of its columns.
        if empty > 0
            && window
                .sides(0)
                .step_by(2)
                .any(|side| self.are_labels(&side))
        {
            cells -= 9;
        }
        Some(Rank {
            cells: Reverse(cells),
            faults,
            extent: window.rows[8] + window.columns[8],
        })
    }

    /// Whether a line beside a window has no digit that could belong to the grid.
    fn is_clear(&self, side: &[Address; 9]) -> bool {
        let is_stray =
            |&at: &Address| matches!(self.value(at), Value::Digit(_)) && !self.is_labelled(at);
        !side.iter().any(is_stray) || self.are_labels(side)
    }

    fn are_labels(&self, side: &[Address; 9]) -> bool {
        side.iter()
            .zip(Digit::all())
            .all(|(&at, digit)| self.value(at) == Value::Digit(digit))
    }

    /// Whether a cell is the value of a note to its left, as in `Puzzle` `3`.
    fn is_labelled(&self, at: Address) -> bool {
        self.value(at.moved(0, -1)) == Value::Other && !self.value(at.moved(0, 1)).is_of_a_board()
    }

    /// Whether the formatted cells reach to the window's edges and end there.
    fn is_drawn(&self, window: Window) -> bool {
        let count = |side: [Address; 9], test: fn(Value) -> bool| {
            side.iter().filter(|&&at| test(self.value(at))).count()
        };
        let is_formatted = |value| value == Value::Formatted;
        window
            .sides(0)
            .all(|side| count(side, |value| value != Value::Nothing) >= 6)
            && window.sides(1).all(|side| count(side, is_formatted) < 3)
            && window
                .area()
                .cells()
                .filter(|&at| is_formatted(self.value(at)))
                .count()
                >= 9
    }

    /// The part of a window that its digits and blanks take up.
    fn span(&self, window: Window) -> Option<Area> {
        let is_used = |&at: &Address| !self.value(at).is_empty();
        Area::around(window.area().cells().filter(is_used))
    }

    /// Chooses among windows that fit equally well. None if their digits are only notes.
    fn decide(
        &self,
        rivals: &[Window],
        found: &[(Address, Result<Board, ReadError>)],
    ) -> Option<(Window, Result<Board, ReadError>)> {
        let is_solved_beside = |window: Window| {
            let solutions = || {
                found
                    .iter()
                    .rev()
                    .take(100)
                    .filter_map(|(_, board)| board.as_ref().ok())
            };
            self.board(window).is_ok_and(|puzzle| {
                solutions().any(|full| beside::solves(full.givens(), puzzle.givens()))
            })
        };
        let is_stated = |window: Window| {
            self.sheet.stated_extent == Some(window.area())
                && self.span(window) != Some(window.area())
        };
        let is_meant = |&&window: &&Window| {
            self.is_drawn(window) || is_stated(window) || is_solved_beside(window)
        };
        if let [&meant] = Vec::from_iter(rivals.iter().filter(is_meant))[..] {
            return Some((meant, self.board(meant)));
        }
        let window = rivals[0];
        let span = self.span(window)?;
        let digits = Vec::from_iter(span.cells().filter_map(|at| match self.value(at) {
            Value::Digit(digit) => Some(i32::from(digit.get())),
            _ => None,
        }));

        let [rows, columns] = span.size();
        let highest = digits.iter().copied().max().unwrap_or(0);
        // Small boards side by side span nine cells too, but lack the higher digits.
        let side = if digits.len() >= 16 && highest <= 6 {
            highest
        } else {
            rows.max(columns).max(highest)
        };
        let board = if rows.min(columns) < SMALLEST_SPAN || digits.len() < 4 {
            return None;
        } else if side < 9 {
            let drawn = Area::around(
                window
                    .area()
                    .cells()
                    .filter(|&at| self.value(at) != Value::Nothing),
            );
            match self
                .small_boards(span)
                .or_else(|| self.small_boards(drawn?))
                .as_deref()
            {
                Some([(_, only)]) => Ok(only.clone()),
                _ => {
                    let side = (side as usize).next_multiple_of(2).max(4);
                    let advice = "put a 0 in an empty cell of each edge";
                    let cause = format!(
                        "this may be a board of {side}x{side}, but its edges are unclear: {advice}"
                    );
                    Err(self.sheet.error(span, cause))
                }
            }
        } else if let [first, .., last] = rivals {
            let cause = format!(
                "this grid could be {} or {}, since its edge is empty: put a 0 in an empty cell of \
                 each edge",
                first.area(),
                last.area()
            );
            Err(self.sheet.error(span, cause))
        } else {
            self.board(window)
        };
        Some((window, board))
    }

    fn board(&self, window: Window) -> Result<Board, ReadError> {
        let is_full = Cell::all().all(|cell| !self.value(window.address(cell)).is_empty());
        let is_group = |cell: &Cell| matches!(self.value(window.address(*cell)), Value::Digits(_));
        // One such cell among zeros is a slip of typing.
        let has_candidates = is_full && Cell::all().filter(is_group).count() > MOST_FAULTS;
        let mut board = Board::default();
        for cell in Cell::all() {
            let at = window.address(cell);
            match self.value(at) {
                Value::Nothing | Value::Formatted | Value::Blank => {}
                Value::Digit(digit) => board.set(cell, Square::Given(digit)),
                Value::Digits(marks) if has_candidates => board.set_marks(cell, marks),
                Value::Uncalculated => return Err(self.sheet.uncalculated(at)),
                Value::Digits(_) | Value::Other => {
                    return Err(self
                        .sheet
                        .error(at, "a cell of a grid is one digit or a blank"));
                }
            }
        }
        Ok(board)
    }

    fn small_boards(&self, area: Area) -> Option<Vec<(Address, Board)>> {
        sheet_small_boards::find(area, |at| self.value(at))
    }

    /// Takes a digit that is in no grid, with all that are within three cells of it or of each other.
    fn take_group(&mut self, start: Address) -> Vec<Address> {
        let mut group = Vec::from_iter(self.is_free(start).then_some(start));
        self.take(start);
        let mut next = 0;
        while let Some(&at) = group.get(next) {
            for near in (Area {
                first: at,
                last: at,
            })
            .widened(3)
            .cells()
            {
                if self.value(near).is_of_a_board() && self.is_free(near) {
                    self.take(near);
                    group.push(near);
                }
            }
            next += 1;
        }
        group
    }
}

/// Why a group of digits is no board. None if it is too small to be meant as one.
pub fn misfit(group: &[Address]) -> Option<(Area, Cause)> {
    let area = Area::around(group.iter().copied())?;
    let cause = match area.size() {
        [rows, columns] if rows.min(columns) < SMALLEST_SPAN || group.len() < 12 => return None,
        [side @ (12 | 16 | 25), columns] if side == columns => {
            variants::size_refusal(side as usize)
        }
        [rows, columns] => {
            format!("this grid has {rows} rows and {columns} columns, not 9 and 9").into()
        }
    };
    Some((area, cause))
}
