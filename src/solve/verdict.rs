//! What the solver says of a set of givens: whether they make a sound puzzle, and what a setter wants
//! to know about each clue.

use super::kernel::State;
use super::{Cancelled, Grade, Solver, Symmetry};
use crate::board::{Board, Cell, CellSet, DigitSet, Grid};
use crate::rules;

/// Whether a set of givens makes a sound puzzle.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Verdict {
    /// The givens break a rule.
    Invalid,
    /// They break no rule, yet cannot be completed.
    NoSolution,
    /// They have exactly this solution.
    Unique(Grid),
    /// They have more than one.
    Many,
}

/// Finds out whether `givens` have no solution, exactly one, or many.
pub fn solve(givens: &Grid) -> Verdict {
    // Nothing can cancel this solver.
    Solver::default()
        .judge(givens, 2)
        .map_or(Verdict::Many, |(verdict, _)| verdict)
}

/// Whether exactly one solution keeps to the pencil marks, in the cells that have some.
pub fn is_settled_by_marks(board: &Board) -> bool {
    let mut state = State::new(board.givens());
    for cell in board.digits().empty_cells().iter() {
        if !board.marks(cell).is_empty() {
            state.set(cell, board.marks(cell));
        }
    }
    Solver::default()
        .count_from(&state, 2)
        .is_ok_and(|found| found.count == 1)
}

impl Solver<'_> {
    /// The verdict, and the number of solutions up to `limit`, which must be at least 2.
    pub fn judge(self, givens: &Grid, limit: usize) -> Result<(Verdict, usize), Cancelled> {
        let found = self.count(givens, limit)?;
        let verdict = match found.example {
            None if rules::is_valid(givens) => Verdict::NoSolution,
            None => Verdict::Invalid,
            Some(solution) if found.count == 1 => Verdict::Unique(solution),
            Some(_) => Verdict::Many,
        };
        Ok((verdict, found.count))
    }
}

/// More solutions than this are just "many".
pub const COUNT_LIMIT: usize = 100;

/// All that the editor's panel says about a set of givens.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Report {
    pub verdict: Verdict,
    /// None if there are more than [`COUNT_LIMIT`].
    pub solutions: Option<usize>,
    pub grade: Option<Grade>,
}

impl Solver<'_> {
    pub fn report(self, givens: &Grid) -> Result<Report, Cancelled> {
        let (verdict, count) = self.judge(givens, COUNT_LIMIT + 1)?;
        let grade = matches!(verdict, Verdict::Unique(_)).then(|| Grade::of(givens));
        Ok(Report {
            verdict,
            solutions: (count <= COUNT_LIMIT).then_some(count),
            grade,
        })
    }
}

impl Solver<'_> {
    /// For each cell, the digits that stand there in some solution.
    pub fn possible_digits(self, givens: &Grid) -> Result<[DigitSet; 81], Cancelled> {
        let mut possible = [DigitSet::EMPTY; 81];
        for cell in givens.empty_cells().iter() {
            // Each solution found is a witness for all of its cells.
            while let Some(solution) =
                self.solve_with(givens, cell, DigitSet::ALL - possible[cell.index()])?
            {
                for (cell, digit) in solution.iter() {
                    possible[cell.index()] |= DigitSet::of(digit);
                }
            }
        }
        Ok(possible)
    }

    /// The clues of an unsolvable puzzle whose removal alone would give it a solution.
    pub fn suspect_clues(self, givens: &Grid) -> Result<CellSet, Cancelled> {
        clues_where(givens, |cell| {
            let fewer = givens.without(CellSet::of(cell));
            Ok(rules::is_valid(&fewer) && self.count(&fewer, 1)?.count > 0)
        })
    }

    /// The clues of a sound puzzle that could each go with its partner, leaving it sound.
    pub fn redundant_clues(self, givens: &Grid, symmetry: Symmetry) -> Result<CellSet, Cancelled> {
        clues_where(givens, |cell| {
            Ok(self.count(&givens.without(symmetry.pair(cell)), 2)?.count == 1)
        })
    }
}

fn clues_where(
    givens: &Grid,
    test: impl Fn(Cell) -> Result<bool, Cancelled>,
) -> Result<CellSet, Cancelled> {
    givens
        .filled()
        .iter()
        .try_fold(CellSet::EMPTY, |found, cell| {
            Ok(if test(cell)? { found.with(cell) } else { found })
        })
}
