//! What to tell a player who asks for a hint.

use std::fmt;

use super::Verdict;
use super::techniques::{Candidates, Step, easiest_step};
use crate::board::{Board, Cell, CellSet, Grid};
use crate::rules::{self, Conflict};

#[derive(Clone, PartialEq, Eq, Debug)]
pub enum Advice {
    Conflict(Conflict),
    NoSolution,
    ManySolutions,
    WrongEntry(Cell),
    WrongMarks(Cell),
    Solved,
    Stuck,
    Step(Step),
}

impl Advice {
    /// `verdict` is that of the board's givens.
    pub fn on(board: &Board, verdict: &Verdict) -> Self {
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
