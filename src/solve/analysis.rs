//! What the editor asks the solver about some givens: its report, which clues matter, and how to
//! finish a setter's puzzle.

use super::{Cancelled, Dice, Difficulty, Solver, Symmetry, Verdict};
use crate::board::{Board, Cell, CellSet, DigitSet, Grid, Variant};

/// More solutions than this are just "many".
pub const COUNT_LIMIT: usize = 100;

/// All that the editor's panel says about a set of givens.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Report {
    pub verdict: Verdict,
    /// The number of solutions, or None if there are more than [`COUNT_LIMIT`].
    pub solutions: Option<usize>,
    pub grade: Option<Difficulty>,
    /// A further rule under which givens with many solutions would have exactly one.
    pub fitting_variant: Option<Variant>,
}

impl Solver<'_> {
    pub fn report(self, givens: &Grid) -> Result<Report, Cancelled> {
        let (verdict, count) = self.judge(givens, COUNT_LIMIT + 1)?;
        let grade = matches!(verdict, Verdict::Unique(_))
            .then(|| Difficulty::of_puzzle(self.rules(), givens));
        Ok(Report {
            verdict,
            solutions: (count <= COUNT_LIMIT).then_some(count),
            grade,
            fitting_variant: (verdict == Verdict::Many)
                .then(|| self.fitting_variant(givens))
                .flatten(),
        })
    }

    fn fitting_variant(self, givens: &Grid) -> Option<Variant> {
        let own = self.rules();
        // No printed puzzle has fewer clues, and a sparser board can be slow to rule out.
        let has_enough_clues = givens.filled().len() >= own.size() * own.size() / 6;
        let fits = |&variant: &Variant| {
            let Ok(rules) = own.with(variant) else {
                return false;
            };
            rules != *own
                && rules.is_valid(givens)
                && self
                    .under(&rules)
                    .in_passing()
                    .count(givens, 2)
                    .is_ok_and(|found| found.count == 1)
        };
        [Variant::Diagonal, Variant::Windoku]
            .into_iter()
            .filter(|_| has_enough_clues)
            .find(fits)
    }
}

impl Solver<'_> {
    /// For each cell, the digits that stand there in some solution.
    pub fn possible_digits(self, givens: &Grid) -> Result<[DigitSet; 81], Cancelled> {
        let mut possible = [DigitSet::EMPTY; 81];
        for cell in self.rules().empty_cells(givens).iter() {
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
            Ok(self.rules().is_valid(&fewer) && self.count(&fewer, 1)?.count > 0)
        })
    }

    /// The clues of a sound puzzle that could each go with its partner, leaving it sound.
    pub fn redundant_clues(self, givens: &Grid, symmetry: Symmetry) -> Result<CellSet, Cancelled> {
        clues_where(givens, |cell| {
            Ok(self
                .count(&givens.without(symmetry.pair(cell, self.rules())), 2)?
                .count
                == 1)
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
    let solver = Solver::default().under(board.rules());
    let mut state = solver.start(board.givens());
    for cell in board.empty_cells().iter() {
        if !board.marks(cell).is_empty() {
            state.set(cell, board.marks(cell));
        }
    }
    solver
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
            .map(|cell| symmetry.pair(cell, self.rules()))
            .collect();
        for _ in 0..TRIES {
            let Some(solution) = self.any_solution(givens, dice)? else {
                break;
            };
            let sparse = self.thinned(&solution, own, symmetry, dice);
            if let Some(puzzle) = self.eased(sparse, &solution, symmetry, wanted..=wanted, dice) {
                return Ok(Some(puzzle));
            }
        }
        Ok(None)
    }

    /// Fixes one cell at a time, at random, among the digits that leave a solution. Unlike a plain
    /// backtracking search, this cannot stall on a sparse board.
    pub fn any_solution(self, givens: &Grid, dice: &mut Dice) -> Result<Option<Grid>, Cancelled> {
        let mut grid = *givens;
        for cell in dice.shuffled(self.rules().empty_cells(givens).iter()) {
            let found = self.count(&grid, 2)?;
            if found.count < 2 {
                return Ok(found.example);
            }
            for digit in dice.shuffled(self.rules().legal_digits(&grid, cell).iter()) {
                grid[cell] = Some(digit);
                if self.is_solvable(&self.start(&grid))? {
                    break;
                }
            }
        }
        Ok(self.count(&grid, 1)?.example)
    }
}
