use super::kernel::State;
use super::{Cancelled, Grade, Rating, Solver};
use crate::board::{Board, Grid};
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
    /// It can take far longer than the rest, so it is added apart.
    pub rating: Option<Rating>,
}

impl Report {
    pub fn rated(self, givens: &Grid) -> Self {
        Self {
            rating: self.grade.as_ref().map(|_| Rating::of(givens)),
            ..self
        }
    }
}

impl Solver<'_> {
    pub fn report(self, givens: &Grid) -> Result<Report, Cancelled> {
        let (verdict, count) = self.judge(givens, COUNT_LIMIT + 1)?;
        let grade = matches!(verdict, Verdict::Unique(_)).then(|| Grade::of(givens));
        Ok(Report {
            verdict,
            solutions: (count <= COUNT_LIMIT).then_some(count),
            grade,
            rating: None,
        })
    }
}
