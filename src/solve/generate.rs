//! New puzzles. They rest on the solver's yes and no alone, so tuning it never changes them.

use super::kernel::State;
use super::{Dice, Difficulty, Solver, Symmetry};
use crate::board::{CellSet, Digit, DigitSet, Grid};

/// What kind of puzzles to [`generate`]. Start from the default, and set its fields.
#[derive(Clone, PartialEq, Eq, Debug, Default)]
#[non_exhaustive]
pub struct GenerateOptions {
    /// The pattern of the clues, which is rotational by default.
    pub symmetry: Symmetry,
    /// The grade of the puzzles, or None for any.
    pub difficulty: Option<Difficulty>,
}

/// An endless series of puzzles that each have exactly one solution. A seed gives the same ones
/// everywhere and in every release, as it does with `ninefold generate`.
///
/// ```
/// use ninefold::{Difficulty, GenerateOptions, generate, grade};
///
/// let mut options = GenerateOptions::default();
/// options.difficulty = Some(Difficulty::Medium);
/// for puzzle in generate(7, options).take(3) {
///     assert_eq!(grade(&puzzle).unwrap().difficulty, Difficulty::Medium);
/// }
/// ```
pub fn generate(seed: u64, options: GenerateOptions) -> impl Iterator<Item = Grid> {
    (0..).map(move |index| {
        graded_puzzle(
            &mut Dice::new(seed, index),
            options.symmetry,
            options.difficulty,
        )
    })
}

/// A random full grid that breaks no rule.
pub fn full_grid(dice: &mut Dice) -> Grid {
    let mut preferences = [std::array::from_fn(Digit::from_index); 81];
    for digits in &mut preferences {
        dice.shuffle(digits);
    }
    Solver::default()
        .first_by(&State::new(&Grid::EMPTY), &preferences)
        .expect("the empty grid has solutions")
}

/// A puzzle with exactly one solution, from which no clue can go with its partner.
pub fn puzzle(dice: &mut Dice, symmetry: Symmetry) -> Grid {
    let solution = full_grid(dice);
    thinned(&solution, CellSet::EMPTY, symmetry, dice)
}

/// A new puzzle, of the given grade if there is one.
pub fn graded_puzzle(dice: &mut Dice, symmetry: Symmetry, difficulty: Option<Difficulty>) -> Grid {
    loop {
        let puzzle = puzzle(dice, symmetry);
        if difficulty.is_none_or(|wanted| Difficulty::of_puzzle(&puzzle) == wanted) {
            return puzzle;
        }
    }
}

/// Takes pairs of clues from a full grid, in random order, while it has one solution. Those in
/// `kept` stay.
pub(super) fn thinned(solution: &Grid, kept: CellSet, symmetry: Symmetry, dice: &mut Dice) -> Grid {
    let solver = Solver::default();
    let mut clues = State::new(solution);
    let mut removed = CellSet::EMPTY;
    for cell in dice.shuffled(symmetry.half().filter(|&cell| !kept.contains(cell))) {
        let pair = symmetry.pair(cell);
        let mut fewer = clues;
        // A second solution would have to differ in a cell that has just been emptied.
        let needed = pair.iter().any(|cell| {
            fewer.set(cell, DigitSet::ALL - clues.get(cell));
            let ambiguous = solver.is_solvable(&fewer) == Ok(true);
            fewer.set(cell, DigitSet::ALL);
            ambiguous
        });
        if !needed {
            clues = fewer;
            removed |= pair;
        }
    }
    solution.without(removed)
}
