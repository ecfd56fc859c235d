//! A puzzle and its solution, one below the other in either order. They are told apart by content.

use super::class::Class;
use super::grid;
use super::lines::{Lines, Parsed};
use super::notes::Notes;
use super::row::{NineCells, RowLikelihood};
use super::sections::{self, FEWEST_CLUES};
use crate::board::Grid;
use crate::format::Record;
use crate::format::record::Kind;
use crate::format::text::is_blank;
use crate::rules;

/// Lines that may stand between a puzzle and its solution: a frame, gaps and a heading.
const LINES_BETWEEN: usize = 8;

/// The next grid, if it makes a pair with the one before. Lines are counted in the look-ahead.
pub enum Companion {
    Solution {
        end: usize,
    },
    Puzzle {
        start: usize,
        end: usize,
        record: Box<Record>,
    },
}

pub fn solves(full: &Grid, puzzle: &Grid) -> bool {
    full.is_full()
        && full.extends(puzzle)
        && (FEWEST_CLUES..81).contains(&puzzle.filled().len())
        && rules::is_valid(full)
}

pub fn grid_after(lines: &mut Lines<'_>, givens: &Grid) -> Option<Companion> {
    let start = after_heading(lines)?;
    // Two puzzles are no pair, and this spares reading each grid of a file twice.
    if !givens.is_full() && first_row_of_a_puzzle(lines, start).is_some() {
        return None;
    }
    let Parsed { end, board } = grid::parse(lines, start, false)?;
    let next = board.ok().filter(|next| next.kind == Kind::Grid)?;
    if solves(next.board.givens(), givens) {
        Some(Companion::Solution { end })
    } else if solves(givens, next.board.givens()) {
        Some(Companion::Puzzle {
            start,
            end,
            record: next.into(),
        })
    } else {
        None
    }
}

/// Whether the next board is on one line, and `full` is its solution.
pub fn solves_next_line(lines: &mut Lines<'_>, full: &Grid) -> bool {
    let is_its_puzzle = |class: &Class| match class {
        Class::Boards(boards) => {
            matches!(&boards[..], [Ok(next)] if solves(full, next.board.givens()))
        }
        _ => false,
    };
    after_heading(lines).is_some_and(|next| lines.is(next, is_its_puzzle))
}

/// The top row of the grid that begins at `start`, if that plainly has digits and blanks. So it is no
/// rule or row of a solution, and no header, which may have one blank.
pub fn first_row_of_a_puzzle(lines: &mut Lines<'_>, start: usize) -> Option<NineCells> {
    let frame = usize::from(lines.is(start, |class| matches!(class, Class::Rule)));
    let Class::Row(row) = &lines.get(start + frame)?.class else {
        return None;
    };
    let cells = row.cells.as_ref().ok()?;
    let blanks = cells.iter().filter(|cell| is_blank(cell.symbol)).count();
    let is_plain =
        row.likelihood == RowLikelihood::Row && row.labelled.is_none() && row.wide_fields.is_none();
    ((2..9).contains(&blanks) && is_plain).then_some(*cells)
}

/// The next line that is no gap, heading or foot of a frame. None at a stated title, which makes a
/// board of whatever follows it.
fn after_heading(lines: &mut Lines<'_>) -> Option<usize> {
    for ahead in 0..LINES_BETWEEN {
        let next = lines.get(ahead)?;
        match &next.class {
            Class::Comment if Notes::states_other_title(&next.line) => return None,
            Class::Gap | Class::Prose | Class::Comment | Class::Section
                if !sections::begins(&next.line) => {}
            Class::Rule if ahead == 0 => {}
            _ => return Some(ahead),
        }
    }
    None
}
