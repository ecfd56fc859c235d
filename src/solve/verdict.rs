use super::{Cancelled, Solver};
use crate::board::Grid;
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
    Solver::default().judge(givens, 2).map_or(Verdict::Many, |(verdict, _)| verdict)
}

impl Solver<'_> {
    /// The verdict, and the number of solutions up to `limit`, which must be at least 2.
    pub fn judge(self, givens: &Grid, limit: usize) -> Result<(Verdict, usize), Cancelled> {
        if !rules::is_valid(givens) {
            return Ok((Verdict::Invalid, 0));
        }
        let found = self.count(givens, limit)?;
        let verdict = match found.example {
            None => Verdict::NoSolution,
            Some(solution) if found.count == 1 => Verdict::Unique(solution),
            Some(_) => Verdict::Many,
        };
        Ok((verdict, found.count))
    }
}
