//! What to tell a player who asks for a hint.

use std::fmt;

use super::techniques::{Candidates, Step, easiest_step};
use super::{Verdict, solve};
use crate::board::{Board, Cell, CellSet, Grid};
use crate::rules::{self, Conflict};

/// The next step, or why there is none. It displays as a sentence for the player.
#[derive(Clone, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum Advice {
    /// The board breaks a rule.
    Conflict(Conflict),
    /// The givens have no solution.
    NoSolution,
    /// The givens have more than one solution.
    ManySolutions,
    /// The entry in this cell is not that of the solution.
    WrongEntry(Cell),
    /// The marks in this cell lack its true digit.
    WrongMarks(Cell),
    /// The board is full and right.
    Solved,
    /// No known technique applies.
    Stuck,
    /// The easiest step that can be taken.
    Step(Step),
}

/// Finds the easiest next step on a board. If every empty cell has pencil marks, they are taken as
/// its candidates.
///
/// ```
/// use ninefold::{Advice, Board, Grid, Square, hint};
///
/// let puzzle = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
/// let mut board = Board::from(puzzle.parse::<Grid>()?);
/// while let Advice::Step(step) = hint(&board) {
///     let (cell, digit) = step.place.expect("this puzzle needs only singles");
///     board.set(cell, Square::Entry(digit));
/// }
/// assert_eq!(hint(&board), Advice::Solved);
/// # Ok::<(), ninefold::ParseGridError>(())
/// ```
pub fn hint(board: &Board) -> Advice {
    Advice::on(board, &solve(board.givens()))
}

impl Advice {
    /// `verdict` is that of the board's givens.
    pub(crate) fn on(board: &Board, verdict: &Verdict) -> Self {
        if let Some(&conflict) = rules::conflicts(board.digits()).first() {
            return Self::Conflict(conflict);
        }
        let solution = match verdict {
            Verdict::Unique(solution) => solution,
            Verdict::Many => return Self::ManySolutions,
            Verdict::NoSolution | Verdict::Invalid => return Self::NoSolution,
        };
        if let Some(cell) = wrong_entries(board, solution).first() {
            return Self::WrongEntry(cell);
        }
        match misleading_marks(board, solution)
            .first()
            .filter(|_| has_complete_marks(board))
        {
            Some(cell) => Self::WrongMarks(cell),
            None if board.digits().is_full() => Self::Solved,
            None => easiest_step(&working_candidates(board).with_one_solution())
                .map_or(Self::Stuck, Self::Step),
        }
    }

    /// The cell that the advice is about, unless it is a step.
    pub fn cell(&self) -> Option<Cell> {
        match self {
            Self::Conflict(conflict) => conflict.cells.first(),
            Self::WrongEntry(cell) | Self::WrongMarks(cell) => Some(*cell),
            _ => None,
        }
    }
}

impl fmt::Display for Advice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Conflict(conflict) => write!(f, "First mend the conflict in {conflict}."),
            Self::NoSolution => f.write_str("No hint: the puzzle has no solution."),
            Self::ManySolutions => {
                f.write_str("No hint: the puzzle has many solutions, not a single one.")
            }
            Self::WrongEntry(cell) => write!(f, "The entry at {cell} is wrong."),
            Self::WrongMarks(cell) => write!(f, "The marks at {cell} rule out its true digit."),
            Self::Solved => f.write_str("The puzzle is already solved."),
            Self::Stuck => f.write_str("No technique that ninefold knows applies here."),
            Self::Step(step) => write!(f, "{}: {}", step.technique.name(), step.text),
        }
    }
}

pub fn wrong_entries(board: &Board, solution: &Grid) -> CellSet {
    board
        .entries()
        .filter(|cell| board.digits()[cell] != solution[cell])
}

/// The empty cells that have marks, but not the true digit among them.
pub fn misleading_marks(board: &Board, solution: &Grid) -> CellSet {
    let misleads = |cell| solution[cell].is_some_and(|digit| !board.marks(cell).contains(digit));
    board
        .digits()
        .empty_cells()
        .filter(|cell| !board.marks(cell).is_empty() && misleads(cell))
}

/// With marks in every empty cell they are the candidates. Short of that, they are only jottings.
pub fn has_complete_marks(board: &Board) -> bool {
    board
        .digits()
        .empty_cells()
        .iter()
        .all(|cell| !board.marks(cell).is_empty())
}

pub fn working_candidates(board: &Board) -> Candidates {
    if has_complete_marks(board) {
        Candidates::marked(board)
    } else {
        Candidates::legal(board.digits())
    }
}

/// The easiest step again and again, for a sound puzzle with no mistake in it. It ends with `Solved`
/// or `Stuck`.
#[cfg(feature = "app")]
pub fn way_to_the_end(board: &Board) -> (Vec<Step>, Advice) {
    let mut candidates = working_candidates(board).with_one_solution();
    let mut steps = Vec::new();
    while !candidates.is_empty() {
        let Some(step) = easiest_step(&candidates) else {
            return (steps, Advice::Stuck);
        };
        candidates.apply(&step);
        steps.push(step);
    }
    (steps, Advice::Solved)
}
