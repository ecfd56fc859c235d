//! This file judges one digit, by the position in which it was placed.

use std::time::Duration;

use super::way::{Goal, Way};
use crate::board::{Board, Cell, Digit, Grid, Square};
use crate::rules::Violation;
use crate::solve::advice::wrong_entries;
use crate::solve::{Cancelled, Candidates, Difficulty, Solver, Technique};

#[derive(Clone, PartialEq, Debug)]
pub enum Verdict {
    /// It followed with no other digit placed first. This is the hardest technique on the easiest way to it.
    Deduced(Technique),
    /// It was right, but no such way within the puzzle's grade gives it. The player may have seen further.
    Leap,
    /// With the rules that it broke, which are none if nothing on the board showed it to be wrong.
    Wrong(Vec<Violation>),
}

impl Verdict {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Deduced(_) => "deduced",
            Self::Leap => "leap",
            Self::Wrong(_) => "wrong",
        }
    }

    pub fn technique(&self) -> Option<Technique> {
        match *self {
            Self::Deduced(technique) => Some(technique),
            Self::Leap | Self::Wrong(_) => None,
        }
    }

    pub fn is_wrong(&self) -> bool {
        matches!(self, Self::Wrong(_))
    }

    pub fn conflicts(&self) -> &[Violation] {
        match self {
            Self::Wrong(conflicts) => conflicts,
            Self::Deduced(_) | Self::Leap => &[],
        }
    }
}

/// A digit that was placed in a game.
#[derive(Clone, Debug)]
pub struct Placement {
    pub cell: Cell,
    pub digit: Digit,
    /// The time played until then.
    pub at: Duration,
    /// The time since the digit before, or since a mistake was mended.
    pub took: Duration,
    pub verdict: Verdict,
    /// Whether a hint was taken since the digit before.
    pub is_hinted: bool,
    /// The place among the game's positions of the one in which it was placed.
    pub position: usize,
    /// The number of the wrong placement that made this one's time a waste, which may be its own.
    pub(super) blamed_on: Option<usize>,
}

impl Placement {
    pub fn in_words(&self) -> String {
        let how = match (&self.verdict, self.verdict.conflicts().first()) {
            (Verdict::Deduced(technique), _) => format!("follows by {}", technique.in_a_sentence()),
            (Verdict::Leap, _) => {
                "is a leap: it is right, but no step of this grade gives it yet".into()
            }
            (Verdict::Wrong(_), Some(conflict)) => {
                format!("is wrong, and breaks a rule in {conflict}")
            }
            (Verdict::Wrong(_), None) => "is wrong, though it breaks no rule yet".into(),
        };
        let help = if self.is_hinted {
            " It came after a hint."
        } else {
            ""
        };
        format!("The {} at {} {how}.{help}", self.digit, self.cell)
    }
}

/// What is known of a puzzle that has exactly one solution.
#[derive(Clone, Debug)]
pub struct Judge {
    pub solution: Grid,
    pub grade: Difficulty,
    /// The removals on the ways to the digits so far, each with the hardest technique of its way.
    earlier: Vec<(Technique, Cell, Digit)>,
}

impl Judge {
    pub(super) fn new(solution: Grid, grade: Difficulty) -> Self {
        Self {
            solution,
            grade,
            earlier: Vec::new(),
        }
    }

    /// The board as it was, less its wrong entries.
    pub fn corrected(&self, board: &Board) -> Board {
        let mut corrected = board.clone();
        for cell in wrong_entries(board, &self.solution).iter() {
            corrected.set(cell, Square::Empty);
        }
        corrected
    }

    /// The candidates that the right digits of a board leave.
    pub fn candidates(&self, board: &Board) -> Candidates {
        Candidates::legal(board.rules(), self.corrected(board).digits()).with_one_solution()
    }

    pub(super) fn way(
        &self,
        candidates: &Candidates,
        goal: Goal,
        solver: Solver<'_>,
    ) -> Result<Option<Way>, Cancelled> {
        Way::direct(candidates, goal, self.grade.hardest_technique(), solver)
    }

    pub(super) fn verdict(
        &mut self,
        board: &Board,
        cell: Cell,
        digit: Digit,
        solver: Solver<'_>,
    ) -> Result<Verdict, Cancelled> {
        let mut position = self.corrected(board);
        if self.solution[cell] != Some(digit) {
            position.set(cell, Square::Entry(digit));
            return Ok(Verdict::Wrong(position.violations()));
        }
        position.set(cell, Square::Empty);
        let (mut candidates, goal) = (self.candidates(&position), Goal::Place(cell, digit));
        let mut way = self.way(&candidates, goal, solver)?;
        let mut hardest = Technique::HiddenSingle;
        // A later digit can spoil a pattern, but what that pattern has ruled out stays so.
        let afresh = way.as_ref().map(Way::hardest);
        let is_easier = |technique: Technique| afresh.is_none_or(|afresh| technique < afresh);
        let mut remembered = Technique::HiddenSingle;
        for &(technique, cell, digit) in &self.earlier {
            if is_easier(technique) && candidates.at(cell).contains(digit) {
                candidates.remove(cell, digit);
                remembered = remembered.max(technique);
            }
        }
        if remembered > Technique::HiddenSingle
            && let Some(other) = self.way(&candidates, goal, solver)?
            && is_easier(other.hardest())
        {
            (way, hardest) = (Some(other), remembered);
        }
        let Some(way) = way else {
            return Ok(Verdict::Leap);
        };
        hardest = hardest.max(way.hardest());
        self.earlier.extend(
            way.steps()
                .flat_map(|step| step.remove)
                .map(|(cell, digit)| (hardest, cell, digit)),
        );
        Ok(Verdict::Deduced(hardest))
    }
}
