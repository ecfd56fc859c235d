//! A question on a technique, and the marking of the move that a player makes in it.

use std::collections::BTreeSet;

use super::positions;
use crate::board::{Board, Cell, Digit};
use crate::solve::{Candidates, Dice, Step, Technique, Verdict};

/// The candidates that a player has struck, or the digit that they have placed.
pub type Move = BTreeSet<(Cell, Digit)>;

/// A position in which a technique is the easiest step.
#[doc(hidden)]
#[derive(Clone, Debug)]
pub struct TechniqueQuestion {
    pub technique: Technique,
    /// The position, with all its candidates as marks.
    pub board: Board,
    /// Every instance of the technique, of which there is at least one. Short chains come first.
    pub steps: Vec<Step>,
    /// The id of the position, if it comes from one of the player's games.
    pub own_position: Option<u64>,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Judgement {
    Right,
    NoMove,
    /// All of the move agrees with the solution, but the technique does not give this part of it.
    TrueOtherwise(Cell, Digit),
    /// This part of the move is against the solution.
    False(Cell, Digit),
}

impl TechniqueQuestion {
    /// Question `number`, from zero, of a seed.
    pub fn numbered(technique: Technique, seed: u64, number: usize) -> Self {
        Self::on(
            positions::position_for(technique, &mut Dice::new(seed, number as u64)),
            technique,
        )
    }

    /// The position of the technique's lesson.
    pub fn plainest(technique: Technique) -> Self {
        Self::on(positions::plainest(technique), technique)
    }

    pub(super) fn on(board: Board, technique: Technique) -> Self {
        let mut question = Self {
            technique,
            board,
            steps: Vec::new(),
            own_position: None,
        };
        question.steps = technique.instances(&question.candidates());
        question
    }

    pub fn candidates(&self) -> Candidates {
        Candidates::marked(&self.board).with_one_solution()
    }

    /// Whether the move is to place a digit, and not to strike candidates.
    pub fn places_a_digit(&self) -> bool {
        self.steps[0].place.is_some()
    }

    pub fn prompt(&self) -> String {
        let action = if self.places_a_digit() {
            "place the digit"
        } else {
            "remove the candidates that it rules out"
        };
        format!("Find {}, and {action}.", self.technique.in_a_sentence())
    }

    /// Each part of the move may come from another instance. Only the shortest chain to each
    /// candidate is listed, so the parts of a longer one lie in several.
    pub fn judge(&self, made: &Move) -> Judgement {
        let Ok(Verdict::Unique(solution)) = self.board.rules().solve(self.board.givens()) else {
            unreachable!("positions come from puzzles with one solution");
        };
        let is_false = |&&(cell, digit): &&(Cell, Digit)| {
            (solution[cell] == Some(digit)) != self.places_a_digit()
        };
        let is_unproved = |part: &&(Cell, Digit)| !self.steps.iter().any(|step| gives(step, part));
        match (made.iter().find(is_false), made.iter().find(is_unproved)) {
            (Some(&(cell, digit)), _) => Judgement::False(cell, digit),
            (None, Some(&(cell, digit))) => Judgement::TrueOtherwise(cell, digit),
            (None, None) if made.is_empty() => Judgement::NoMove,
            (None, None) => Judgement::Right,
        }
    }

    /// The instance that gives the most of a move, or else the first.
    pub fn step_nearest_to(&self, made: &Move) -> &Step {
        let parts_lacking = |step: &&Step| made.iter().filter(|part| !gives(step, part)).count();
        self.steps
            .iter()
            .min_by_key(parts_lacking)
            .unwrap_or(&self.steps[0])
    }
}

fn gives(step: &Step, part: &(Cell, Digit)) -> bool {
    step.place == Some(*part) || step.remove.contains(part)
}
