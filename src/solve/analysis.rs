//! What the editor asks the solver about some givens: its report, which clues matter, and how to
//! finish a setter's puzzle.

use super::kernel::State;
use super::{Cancelled, Dice, Difficulty, Solver, Symmetry, Verdict, generate};
use crate::board::{Board, Cell, CellSet, DigitSet, Grid};
use crate::rules;

/// More solutions than this are just "many".
pub const COUNT_LIMIT: usize = 100;

/// All that the editor's panel says about a set of givens.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Report {
    pub verdict: Verdict,
    /// The number of solutions, or None if there are more than [`COUNT_LIMIT`].
    pub solutions: Option<usize>,
    pub grade: Option<Difficulty>,
}

impl Solver<'_> {
    pub fn report(self, givens: &Grid) -> Result<Report, Cancelled> {
        let (verdict, count) = self.judge(givens, COUNT_LIMIT + 1)?;
        let grade = matches!(verdict, Verdict::Unique(_)).then(|| Difficulty::of_puzzle(givens));
        Ok(Report {
            verdict,
            solutions: (count <= COUNT_LIMIT).then_some(count),
            grade,
        })
    }
}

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

/// Whether exactly one solution keeps to the pencil marks, in the cells that have some.
pub fn is_settled_by_marks(board: &Board) -> bool {
    let mut state = State::new(board.givens());
    for cell in board.digits().empty_cells().iter() {
        if !board.marks(cell).is_empty() {
            state.set(cell, board.marks(cell));
        }
    }
    Solver::default()
        .count_from(&state, 2)
        .is_ok_and(|found| found.count == 1)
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
        let grade = Difficulty::of_puzzle(&puzzle);
        if grade <= wanted {
            return (grade == wanted).then_some(puzzle);
        }
        for cell in symmetry.pair(spare.pop()?).iter() {
            puzzle[cell] = solution[cell];
        }
    }
}
