//! What a setter wants to know about the clues.

use super::{Cancelled, Solver, Symmetry};
use crate::board::{Cell, CellSet, DigitSet, Grid};
use crate::rules;

impl Solver<'_> {
    /// For each cell, the digits that stand there in some solution.
    pub fn possible_digits(self, givens: &Grid) -> Result<[DigitSet; 81], Cancelled> {
        let mut possible = [DigitSet::EMPTY; 81];
        for cell in givens.empty_cells().iter() {
            // Each solution found is a witness for all of its cells.
            while let Some(solution) =
                self.solve_with(givens, cell, DigitSet::ALL - possible[cell.index()])?
            {
                for (cell, digit) in solution.iter() {
                    possible[cell.index()] |= DigitSet::of(digit);
                }
            }
        }
        Ok(possible)
    }

    /// The clues of an unsolvable puzzle whose removal alone would give it a solution.
    pub fn suspect_clues(self, givens: &Grid) -> Result<CellSet, Cancelled> {
        clues_where(givens, |cell| {
            let fewer = givens.without(CellSet::of(cell));
            Ok(rules::is_valid(&fewer) && self.count(&fewer, 1)?.count > 0)
        })
    }

    /// The clues of a sound puzzle that could each go with its partner, leaving it sound.
    pub fn redundant_clues(self, givens: &Grid, symmetry: Symmetry) -> Result<CellSet, Cancelled> {
        clues_where(givens, |cell| {
            Ok(self.count(&givens.without(symmetry.pair(cell)), 2)?.count == 1)
        })
    }
}

fn clues_where(
    givens: &Grid,
    test: impl Fn(Cell) -> Result<bool, Cancelled>,
) -> Result<CellSet, Cancelled> {
    givens
        .filled()
        .iter()
        .try_fold(CellSet::EMPTY, |found, cell| {
            Ok(if test(cell)? { found.with(cell) } else { found })
        })
}
