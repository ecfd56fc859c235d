//! Adding clues to a setter's own until they make a puzzle of the wanted grade.

use super::kernel::State;
use super::{Cancelled, Dice, Difficulty, Grade, Solver, Symmetry, generate};
use crate::board::{CellSet, Grid};

/// From an empty board, the rarest grade takes about 30 tries. These take a few seconds.
const TRIES: usize = 5000;

impl Solver<'_> {
    /// A puzzle with one solution that has all of `givens`. None if no try gave one of that grade.
    pub fn finish(
        self,
        givens: &Grid,
        symmetry: Symmetry,
        wanted: Difficulty,
        dice: &mut Dice,
    ) -> Result<Option<Grid>, Cancelled> {
        let own: CellSet = givens
            .filled()
            .iter()
            .map(|cell| symmetry.pair(cell))
            .collect();
        for _ in 0..TRIES {
            let Some(solution) = self.any_solution(givens, dice)? else {
                break;
            };
            let sparse = generate::thinned(&solution, own, symmetry, dice);
            if let Some(puzzle) = eased(sparse, &solution, symmetry, wanted, dice) {
                return Ok(Some(puzzle));
            }
        }
        Ok(None)
    }

    /// Fixes one cell at a time, at random, among the digits that leave a solution. Unlike a plain
    /// backtracking search, this cannot stall on a sparse board.
    pub fn any_solution(self, givens: &Grid, dice: &mut Dice) -> Result<Option<Grid>, Cancelled> {
        let mut grid = *givens;
        for cell in dice.shuffled(givens.empty_cells().iter()) {
            let found = self.count(&grid, 2)?;
            if found.count < 2 {
                return Ok(found.example);
            }
            for digit in dice.shuffled(grid.legal_digits(cell).iter()) {
                grid[cell] = Some(digit);
                if self.is_solvable(&State::new(&grid))? {
                    break;
                }
            }
        }
        Ok(self.count(&grid, 1)?.example)
    }
}

/// Gives pairs of clues back while the puzzle is too hard. None if it is, or becomes, too easy.
fn eased(
    mut puzzle: Grid,
    solution: &Grid,
    symmetry: Symmetry,
    wanted: Difficulty,
    dice: &mut Dice,
) -> Option<Grid> {
    let mut spare = dice.shuffled(symmetry.half().filter(|&cell| puzzle[cell].is_none()));
    loop {
        let grade = Grade::of(&puzzle).difficulty;
        if grade <= wanted {
            return (grade == wanted).then_some(puzzle);
        }
        for cell in symmetry.pair(spare.pop()?).iter() {
            puzzle[cell] = solution[cell];
        }
    }
}
