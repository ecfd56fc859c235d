//! This file counts solutions, and gives the verdict that follows. For a classic board it tries a quick
//! search first, and one that learns when that stalls. Any other board goes to the general search.

use std::sync::atomic::{AtomicBool, Ordering};

use fearless_simd::{Level, Simd, dispatch};

use super::found::{Cancelled, Found};
use super::general;
use super::kernel::State;
use super::learning::{Learner, Progress};
use super::narrowing::Position;
use crate::board::{Cell, Digit, DigitSet, Grid, Rules};

/// Dead ends allowed to the quick search. The hardest known proper puzzles need fewer.
const QUICK_DEAD_ENDS: u32 = 2000;

/// Dead ends allowed to the general search. Some layouts of regions have no solution, and proving that can
/// take hours. These are about a second's work for the editor, and ten for a command.
const DEAD_ENDS_IN_THE_EDITOR: u32 = 400_000;
const DEAD_ENDS_OF_A_COMMAND: u32 = 4_000_000;

/// A search that nobody asked for must not hold up the verdict. Proper puzzles need fewer than these.
const DEAD_ENDS_IN_PASSING: u32 = 4_000;

/// A dead end of a killer takes this many times as long to reach.
const COST_OF_SUMS: u32 = 6;

static CLASSIC: Rules = Rules::CLASSIC;

#[doc(hidden)]
#[derive(Clone, Copy)]
pub struct Solver<'a> {
    rules: &'a Rules,
    level: Level,
    /// The dead ends that are allowed to the quick search, and to the general one.
    patience: u32,
    general_patience: u32,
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
            rules: &CLASSIC,
            level,
            patience: QUICK_DEAD_ENDS,
            general_patience: DEAD_ENDS_OF_A_COMMAND,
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
            general_patience: DEAD_ENDS_IN_THE_EDITOR,
            ..Self::default()
        }
    }

    /// The same solver, which gives up on other rules than the classic ones within some milliseconds.
    pub(super) fn in_passing(self) -> Self {
        Self {
            general_patience: DEAD_ENDS_IN_PASSING,
            ..self
        }
    }

    /// The same solver for boards with these rules.
    pub fn under(self, rules: &'a Rules) -> Self {
        Self { rules, ..self }
    }

    pub fn rules(self) -> &'a Rules {
        self.rules
    }

    pub fn count(self, givens: &Grid, limit: usize) -> Result<Found, Cancelled> {
        self.count_from(&self.start(givens), limit)
    }

    /// A solution of `givens` that has one of `digits` at `cell`, whatever stands there now.
    pub fn solve_with(
        self,
        givens: &Grid,
        cell: Cell,
        digits: DigitSet,
    ) -> Result<Option<Grid>, Cancelled> {
        let mut start = self.start(givens);
        start.set(cell, digits);
        Ok(self.count_from(&start, 1)?.example)
    }

    pub(super) fn start(self, givens: &Grid) -> Start<'a> {
        if self.rules.is_classic() {
            Start::Classic(State::new(givens))
        } else {
            Start::General(self.rules, Position::new(self.rules, givens))
        }
    }

    pub(super) fn count_from(self, start: &Start<'_>, limit: usize) -> Result<Found, Cancelled> {
        match start {
            Start::Classic(state) => {
                let (count, example) = self.search(state, limit)?;
                Ok(Found {
                    count,
                    example: (count > 0).then(|| example.solution()),
                })
            }
            // The search takes each region to hold every digit, which an unfinished one need not.
            Start::General(rules, _) if !rules.faults().is_empty() => Err(Cancelled),
            Start::General(rules, position) => {
                let patience = self.general_patience;
                general::count(
                    rules,
                    *position,
                    limit,
                    if rules.cages().is_empty() {
                        patience
                    } else {
                        patience / COST_OF_SUMS
                    },
                    &|| self.check_cancel(),
                )
            }
        }
    }

    pub(super) fn is_solvable(self, start: &Start<'_>) -> Result<bool, Cancelled> {
        match start {
            Start::Classic(state) => Ok(self.search(state, 1)?.0 > 0),
            Start::General(..) => Ok(self.count_from(start, 1)?.count > 0),
        }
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

/// The candidates that a search starts from, in the form that its rules need.
#[derive(Clone, Copy)]
pub(super) enum Start<'a> {
    Classic(State),
    General(&'a Rules, Position),
}

impl Start<'_> {
    #[inline]
    pub fn set(&mut self, cell: Cell, digits: DigitSet) {
        match self {
            Self::Classic(state) => state.set(cell, digits),
            Self::General(rules, position) => {
                position.digits[cell.index()] = digits & rules.digits()
            }
        }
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

/// Counts the solutions of classic `givens`, and stops at `limit`. Givens that conflict have none.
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

/// Finds out whether classic `givens` have no solution, exactly one, or many.
pub fn solve(givens: &Grid) -> Verdict {
    // Nothing can cancel this solver.
    Solver::default()
        .judge(givens, 2)
        .map_or(Verdict::Many, |(verdict, _)| verdict)
}

impl Solver<'_> {
    /// The verdict, and the number of solutions up to `limit`, which must be at least 2.
    pub fn judge(self, givens: &Grid, limit: usize) -> Result<(Verdict, usize), Cancelled> {
        // A broken rule can be seen even where the regions are unfinished.
        if !self.rules.is_classic() && !self.rules.is_valid(givens) {
            return Ok((Verdict::Invalid, 0));
        }
        let found = self.count(givens, limit)?;
        let verdict = match found.example {
            None if self.rules.is_valid(givens) => Verdict::NoSolution,
            None => Verdict::Invalid,
            Some(solution) if found.count == 1 => Verdict::Unique(solution),
            Some(_) => Verdict::Many,
        };
        Ok((verdict, found.count))
    }
}

/// Why [`Rules`] have no answer about some givens.
#[derive(Clone, PartialEq, Eq, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// The regions of the jigsaw are not finished. The text says how, as in `region 3 is in separate parts`.
    #[error("the regions are unfinished: {0}")]
    UnfinishedRegions(String),
    /// The search has given up after some seconds. This happens with regions that allow few solutions or none.
    #[error("the search gave up: these rules may allow no solution at all")]
    GaveUp,
}

impl SolveError {
    pub(crate) fn in_a_sentence(&self) -> String {
        format!("No answer: {self}.")
    }
}

impl Rules {
    /// Finds out whether `givens` have no solution, exactly one, or many.
    pub fn solve(&self, givens: &Grid) -> Result<Verdict, SolveError> {
        let judged = Solver::default().under(self).judge(givens, 2);
        judged
            .map(|(verdict, _)| verdict)
            .map_err(|_| self.why_unsolved())
    }

    /// Counts the solutions of `givens`, and stops at `limit`. Givens that break a rule have none.
    pub fn count_solutions(&self, givens: &Grid, limit: usize) -> Result<usize, SolveError> {
        let found = Solver::default().under(self).count(givens, limit);
        found
            .map(|found| found.count.min(limit))
            .map_err(|_| self.why_unsolved())
    }

    /// Why a search that nobody cancelled has ended without an answer.
    pub(crate) fn why_unsolved(&self) -> SolveError {
        let fault = self.faults().first();
        fault.map_or(SolveError::GaveUp, |fault| {
            SolveError::UnfinishedRegions(fault.to_string())
        })
    }
}
