//! New puzzles. They rest on the solver's yes and no alone, so tuning it never changes them.

use super::kernel::State;
use super::{Cancelled, Dice, Difficulty, Grade, Solver, Symmetry};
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

/// A new puzzle, of the given grade if there is one.
pub fn graded_puzzle(dice: &mut Dice, symmetry: Symmetry, difficulty: Option<Difficulty>) -> Grid {
    loop {
        let puzzle = puzzle(dice, symmetry);
        if difficulty.is_none_or(|wanted| Grade::of(&puzzle).difficulty == wanted) {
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

/// How often to try to finish a puzzle. From an empty board, the rarest grade takes about 30 tries.
/// These take a few seconds.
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
            let sparse = thinned(&solution, own, symmetry, dice);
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
