//! The beginner's path. It strings together an example, a lesson and some short rounds, and ends in a first game.

use crate::board::SudokuKind;
use crate::drill::{Attempt, History};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PathStep {
    Rule,
    /// Questions on whether a digit may go in a cell of a 4x4.
    Fitting,
    Lesson,
    /// Hidden singles on a board of this size.
    CrossHatching(usize),
    FirstGame,
}

pub const QUESTIONS_IN_A_STEP: usize = 3;

const STEPS: [(PathStep, &str); 7] = [
    (PathStep::Rule, "the rule, on a small board"),
    (PathStep::Fitting, "three questions on the rule"),
    (PathStep::Lesson, "how to find a digit"),
    (PathStep::CrossHatching(4), "find three digits yourself"),
    (PathStep::CrossHatching(6), "the same on a 6x6"),
    (PathStep::CrossHatching(9), "the same on a 9x9"),
    (PathStep::FirstGame, "your first whole puzzle"),
];

pub fn kind_of_size(size: usize) -> SudokuKind {
    SudokuKind::new(size, []).unwrap_or_default()
}

impl PathStep {
    /// The step after the last small round that the player has done.
    pub fn first_for(history: &History) -> Self {
        let has_done = |size: usize, is_a_drill: bool| {
            let is_of_it = |attempt: &&Attempt| {
                attempt.kind == kind_of_size(size)
                    && attempt.drill().is_some() == is_a_drill
                    && !attempt.skipped
            };
            history.attempts().iter().filter(is_of_it).count() >= QUESTIONS_IN_A_STEP
        };
        match (has_done(4, true), has_done(4, false), has_done(6, false)) {
            (_, _, true) => Self::CrossHatching(9),
            (_, true, _) => Self::CrossHatching(6),
            (true, ..) => Self::Lesson,
            _ => Self::Rule,
        }
    }

    fn place(self) -> usize {
        STEPS
            .iter()
            .position(|&(step, _)| step == self)
            .unwrap_or(0)
    }

    pub fn next(self) -> Self {
        STEPS.get(self.place() + 1).map_or(self, |&(step, _)| step)
    }

    /// `Step 2 of 7: three questions on the rule.`
    pub fn in_words(self) -> String {
        format!(
            "Step {} of {}: {}.",
            self.place() + 1,
            STEPS.len(),
            STEPS[self.place()].1
        )
    }
}
