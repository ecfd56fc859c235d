//! A question on a technique, and the marking of the move that a player makes in it.

use std::collections::BTreeSet;

use super::positions;
use crate::board::{Board, Cell, Digit, SudokuKind};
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

    /// The same for a hidden single on any kind of board. Other techniques have boards of their own.
    pub fn of_kind(technique: Technique, kind: SudokuKind, seed: u64, number: usize) -> Self {
        if kind.is_classic() || technique != Technique::HiddenSingle {
            return Self::numbered(technique, seed, number);
        }
        Self::on(
            positions::fresh_position(technique, kind, &mut Dice::new(seed, number as u64)),
            technique,
        )
    }

    /// The position of a lesson in cross-hatching, where a row and a column do the blocking.
    pub fn clearest(kind: SudokuKind) -> Self {
        let lines = |question: &Self| {
            question.steps[0]
                .sight(&question.board)
                .map(|sight| Vec::from_iter(sight.along.iter().map(|region| region.kind())))
        };
        let is_clear = |question: &Self| {
            !question.steps[0].evidence.units[0].kind().is_line()
                && lines(question).is_some_and(|kinds| kinds.len() == 2 && kinds[0] != kinds[1])
        };
        let numbered = |number| Self::of_kind(Technique::HiddenSingle, kind, 0, number);
        (0..100)
            .map(numbered)
            .find(is_clear)
            .unwrap_or_else(|| numbered(0))
    }

    /// The position of the technique's lesson.
    pub fn plainest(technique: Technique) -> Self {
        match technique {
            Technique::HiddenSingle => Self::clearest(SudokuKind::CLASSIC),
            Technique::NakedSingle => Self::numbered(technique, 0, 0),
            _ => Self::on(positions::plainest(technique), technique),
        }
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

    /// The position as it is asked. A single is looked for with no marks, unless it rests on earlier removals.
    pub fn shown(&self) -> Board {
        let mut bare = self.board.puzzle();
        bare.enter_all(self.board.digits());
        let is_plain =
            Candidates::legal(bare.rules(), bare.digits()) == Candidates::marked(&self.board);
        if is_plain && self.technique.needs_no_marks() {
            bare
        } else {
            self.board.clone()
        }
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
        match self.technique {
            Technique::HiddenSingle if self.board.rules().size() < 9 => {
                "Find a digit that has only one place left in a box, and place it.".into()
            }
            technique => format!("Find {}, and {action}.", technique.in_a_sentence()),
        }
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
