//! This file makes puzzles for beginners, which have more clues than they need.

use super::techniques::Candidates;
use super::{Dice, Difficulty, GenerateOptions, Solver, Symmetry, Verdict, puzzle_of_kind};
use crate::board::{Board, Grid, SudokuKind, Variant};

/// The puzzle with at least `clues` givens. They come in pairs, so it may end with one more. None if no more can be
/// given while it `stays_as_wanted`.
pub fn with_more_clues(
    puzzle: &Board,
    clues: usize,
    symmetry: Symmetry,
    stays_as_wanted: &dyn Fn(&Grid) -> bool,
    dice: &mut Dice,
) -> Option<Board> {
    let (rules, mut givens) = (puzzle.rules(), *puzzle.givens());
    let Ok(Verdict::Unique(solution)) = rules.solve(&givens) else {
        return None;
    };
    let mut spare = dice.shuffled(symmetry.half(rules));
    while givens.filled().len() < clues {
        let mut fuller = givens;
        for cell in symmetry.pair(spare.pop()?, rules).iter() {
            fuller[cell] = solution[cell];
        }
        if stays_as_wanted(&fuller) {
            givens = fuller;
        }
    }
    Some(puzzle.with_givens(givens))
}

/// A first puzzle: over half of it is given, and cross-hatching alone fills the rest.
pub fn starter(kind: SudokuKind, solver: Solver<'_>, dice: &mut Dice) -> Option<Board> {
    let options = GenerateOptions {
        difficulty: Some(Difficulty::Easy),
        ..GenerateOptions::default()
    };
    loop {
        let easy = puzzle_of_kind(kind, &options, solver, dice)?;
        let puzzle = with_more_clues(
            &easy,
            kind.size().pow(2) * 5 / 9,
            options.symmetry,
            &|_| true,
            dice,
        )?;
        let mut candidates = Candidates::legal(puzzle.rules(), puzzle.givens());
        let in_a_box = |candidates: &Candidates| {
            candidates
                .hidden_singles()
                .next()
                .filter(|(unit, ..)| !unit.kind().is_line())
        };
        while let Some((_, cell, digit)) = in_a_box(&candidates) {
            candidates.place(cell, digit);
        }
        if candidates.is_empty() {
            return Some(puzzle);
        }
    }
}

/// What one puzzle of a rising series is to be.
#[derive(Clone, Copy)]
pub struct Rung {
    pub grade: Difficulty,
    /// The fewest clues that it may have.
    pub clues: usize,
}

impl Rung {
    /// Puzzle `index`, from zero, of `count` that end at the grade `top`. The first half are easy, and go from nearly
    /// full to as few clues as an easy puzzle has. The higher grades share the other half.
    pub fn of_ramp(kind: SudokuKind, top: Difficulty, index: u64, count: u64) -> Self {
        let (index, count) = (u128::from(index), u128::from(count));
        let easy_ones = if top == Difficulty::Easy {
            count
        } else {
            count / 2
        };
        if index >= easy_ones {
            let steps_down = (count - 1 - index) * top as u128 / (count - easy_ones);
            return Self {
                grade: Difficulty::ALL[top as usize - steps_down as usize],
                clues: 0,
            };
        }
        let cells = kind.size().pow(2);
        let (most, fewest) = (
            cells - kind.size(),
            if kind.has(Variant::Killer) {
                0
            } else {
                cells * 3 / 8
            },
        );
        let taken = (most - fewest) as u128 * index / (easy_ones - 1).max(1);
        Self {
            grade: Difficulty::Easy,
            clues: most - taken as usize,
        }
    }
}
