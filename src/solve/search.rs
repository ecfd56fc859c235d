//! Counting solutions, and the verdict that follows: a quick search first, and a search that learns
//! when the quick one stalls.

use std::sync::atomic::{AtomicBool, Ordering};

use fearless_simd::{Level, Simd, dispatch};

use super::kernel::State;
use super::learning::{Learner, Progress};
use crate::board::{Cell, Digit, DigitSet, Grid};
use crate::rules;

/// Dead ends allowed to the quick search. The hardest known proper puzzles need fewer.
const QUICK_DEAD_ENDS: u32 = 2000;

/// The solutions met, up to the limit that was asked for.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub struct Found {
    pub count: usize,
    /// Any one of them. Which one depends on the search order, so nothing lasting may rest on it.
    pub example: Option<Grid>,
}

/// The search was cancelled.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Cancelled;

#[doc(hidden)]
#[derive(Clone, Copy)]
pub struct Solver<'a> {
    level: Level,
    patience: u32,
    cancel: Option<&'a AtomicBool>,
}

impl Default for Solver<'_> {
    fn default() -> Self {
        Self::with_level(Level::new())
    }
}

impl<'a> Solver<'a> {
    pub fn with_level(level: Level) -> Self {
        Self {
            level,
            patience: QUICK_DEAD_ENDS,
            cancel: None,
        }
    }

    /// A solver that turns to learning at its first dead end, so that tests can reach that search.
    #[cfg(all(test, feature = "app"))]
    pub fn impatient() -> Self {
        Self {
            patience: 0,
            ..Self::default()
        }
    }

    /// A solver that gives up soon after `flag` is set.
    pub fn cancelled_by(flag: &'a AtomicBool) -> Self {
        Self {
            cancel: Some(flag),
            ..Self::default()
        }
    }

    pub fn count(self, givens: &Grid, limit: usize) -> Result<Found, Cancelled> {
        self.count_from(&State::new(givens), limit)
    }

    /// A solution of `givens` that has one of `digits` at `cell`, whatever stands there now.
    pub fn solve_with(
        self,
        givens: &Grid,
        cell: Cell,
        digits: DigitSet,
    ) -> Result<Option<Grid>, Cancelled> {
        let mut state = State::new(givens);
        state.set(cell, digits);
        Ok(self.count_from(&state, 1)?.example)
    }

    pub(super) fn count_from(self, start: &State, limit: usize) -> Result<Found, Cancelled> {
        let (count, example) = self.search(start, limit)?;
        Ok(Found {
            count,
            example: (count > 0).then(|| example.solution()),
        })
    }

    pub(super) fn is_solvable(self, start: &State) -> Result<bool, Cancelled> {
        Ok(self.search(start, 1)?.0 > 0)
    }

    fn search(self, start: &State, limit: usize) -> Result<(usize, State), Cancelled> {
        let mut run = Run {
            limit,
            count: 0,
            example: *start,
            dead_ends_left: self.patience,
        };
        self.check_cancel()?;
        if dispatch!(self.level, simd => run.descend(simd, &mut { *start })) == Err(Stop::Stalled) {
            let mut settled = *start;
            dispatch!(self.level, simd => settled.propagate(simd));
            let mut learner = Learner::new(&settled);
            run.count = 0;
            while run.count < limit {
                match learner.advance(start) {
                    Progress::Solved(solution) => {
                        run.count += 1;
                        run.example = *solution;
                    }
                    Progress::Restarted => self.check_cancel()?,
                    Progress::Exhausted => break,
                }
            }
        }
        Ok((run.count, run.example))
    }

    pub(crate) fn check_cancel(self) -> Result<(), Cancelled> {
        if self.cancel.is_some_and(|flag| flag.load(Ordering::Relaxed)) {
            Err(Cancelled)
        } else {
            Ok(())
        }
    }

    /// The solution that comes first when each cell, in reading order, prefers its digits as listed.
    /// That is a fact about the grid, so it stays the same however the solver is tuned.
    pub(super) fn first_by(self, start: &State, preferences: &[[Digit; 9]; 81]) -> Option<Grid> {
        let mut state = *start;
        if !dispatch!(self.level, simd => state.propagate(simd)) {
            return None;
        }
        let Some(cell) = Cell::all().find(|&cell| state.get(cell).only().is_none()) else {
            return Some(state.solution());
        };
        let open = state.get(cell);
        preferences[cell.index()]
            .iter()
            .filter(|&&digit| open.contains(digit))
            .find_map(|&digit| {
                state.set(cell, DigitSet::of(digit));
                self.first_by(&state, preferences)
            })
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stop {
    Enough,
    Stalled,
}

/// The quick search: guess, propagate, and take the guess back.
struct Run {
    limit: usize,
    count: usize,
    example: State,
    dead_ends_left: u32,
}

impl Run {
    fn descend<S: Simd>(&mut self, simd: S, state: &mut State) -> Result<(), Stop> {
        simd.vectorize(
            #[inline(always)]
            || loop {
                if !state.propagate(simd) {
                    return self.dead_end();
                }
                let Some(cell) = state.best_guess(simd) else {
                    return self.solved(state);
                };
                let open = state.get(cell);
                let guess = DigitSet::from_bits(open.bits() & open.bits().wrapping_neg());
                let mut branch = *state;
                branch.set(cell, guess);
                state.set(cell, open - guess);
                self.descend(simd, &mut branch)?;
            },
        )
    }

    #[inline(always)]
    fn dead_end(&mut self) -> Result<(), Stop> {
        self.dead_ends_left = self.dead_ends_left.checked_sub(1).ok_or(Stop::Stalled)?;
        Ok(())
    }

    #[inline(always)]
    fn solved(&mut self, state: &State) -> Result<(), Stop> {
        self.count += 1;
        self.example = *state;
        if self.count < self.limit {
            Ok(())
        } else {
            Err(Stop::Enough)
        }
    }
}

/// Counts the solutions of `givens`, and stops at `limit`. Givens that conflict have none.
///
/// ```
/// assert_eq!(ninefold::count_solutions(&ninefold::Grid::EMPTY, 1000), 1000);
/// ```
pub fn count_solutions(givens: &Grid, limit: usize) -> usize {
    // Nothing can cancel this solver.
    Solver::default()
        .count(givens, limit)
        .map_or(0, |found| found.count.min(limit))
}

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
