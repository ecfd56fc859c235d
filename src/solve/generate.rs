//! New puzzles. They rest on the solver's yes and no alone, so tuning it never changes them.

use super::kernel::State;
use super::{Dice, Solver, Symmetry};
use crate::board::{CellSet, Digit, DigitSet, Grid};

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
