//! Whether a set of givens makes a sound puzzle.

use super::{Cancelled, Solver};
use crate::board::Grid;
use crate::rules;

/// Whether a set of givens makes a sound puzzle.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Verdict {
    /// The givens break a rule.
    Invalid,
    /// The givens break no rule, yet cannot be completed.
    NoSolution,
    /// The givens have exactly this solution.
    Unique(Grid),
    /// The givens have more than one solution.
    Many,
}

/// Finds out whether `givens` have no solution, exactly one, or many.
pub fn solve(givens: &Grid) -> Verdict {
    // Nothing can cancel this solver.
    Solver::default()
        .judge(givens, 2)
        .map_or(Verdict::Many, |(verdict, _)| verdict)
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
