//! Finding digits for a pattern of cells, so that they make a puzzle with one solution.
//!
//! Masking a random full grid almost never does that for few clues. So the search starts from such a
//! mask, and changes one clue at a time. It takes any change that leaves no more solutions, and now and
//! then one that leaves a few more, to get out of dead ends. It goes by counts alone, which are facts
//! about a grid, so tuning the solver never changes what a seed gives.

use std::fmt;

use super::{Cancelled, Dice, Solver};
use crate::board::{Cell, CellSet, Grid, Rules, UnitKind};
use crate::rules::FEWEST_CLUES;

/// After so many tries, the search for one puzzle is given up.
pub const TRIES: usize = 100;
/// The work of one try, in solutions counted. It takes about a tenth of a second.
const WORK_OF_A_TRY: usize = 500_000;
/// What asking the solver, making a full grid, and grading a puzzle each cost, in the same measure.
const WORK_OF_A_COUNT: usize = 10;
const WORK_OF_A_GRID: usize = 200;
const WORK_OF_A_GRADE: usize = 1000;
/// Counting stops here, and all higher counts are alike.
const MOST_COUNTED: usize = 400;
/// A change that gives `n` times the solutions is taken one time in `n` to this power.
const RELUCTANCE: usize = 4;
/// So many changes in a row that are refused, or that give the wrong kind of puzzle, end a walk.
const PATIENCE: usize = 400;

/// Cells that are to hold the clues of a puzzle.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct Pattern(CellSet);

/// Why no digits could make a puzzle of some cells.
#[derive(Clone, Copy, PartialEq, Eq, Debug, thiserror::Error)]
pub enum Unfillable {
    #[error("a puzzle needs at least {0} clues, and this pattern has {1}")]
    TooFewClues(usize, usize),
    #[error("{} {} and {} are both empty, so swapping them would give a second solution", .0.plural(), .1 + 1, .2 + 1)]
    EmptyLines(UnitKind, usize, usize),
}

/// Why tries have given no puzzle: the fewest solutions that they came to.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub struct Shortfall(pub usize);

impl Shortfall {
    pub const WORST: Self = Self(MOST_COUNTED);
}

impl fmt::Display for Shortfall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            1 => f.write_str("this pattern gave puzzles, but none of that kind: try another grade"),
            MOST_COUNTED => f.write_str(
                "this pattern always left hundreds of solutions: add clues, or spread them",
            ),
            count => write!(
                f,
                "the best digits for this pattern left {count} solutions: add a clue or two"
            ),
        }
    }
}

impl Pattern {
    pub fn new(cells: CellSet, rules: &Rules) -> Result<Self, Unfillable> {
        // Two digits that are not among the clues could be swapped for a second solution.
        let fewest = if rules.is_classic() {
            FEWEST_CLUES
        } else {
            rules.size() - 1
        };
        if cells.len() < fewest {
            return Err(Unfillable::TooFewClues(fewest, cells.len()));
        } else if !rules.is_classic() {
            return Ok(Self(cells));
        }
        for kind in [UnitKind::Row, UnitKind::Column] {
            let empty = kind
                .units()
                .filter(|line| (line.cells() & cells).is_empty());
            let empty = Vec::from_iter(empty.map(|line| line.index()));
            if let Some(pair) = empty.windows(2).find(|pair| pair[0] / 3 == pair[1] / 3) {
                return Err(Unfillable::EmptyLines(kind, pair[0], pair[1]));
            }
        }
        Ok(Self(cells))
    }

    /// The clues that a full grid has in these cells.
    pub fn masked(self, solution: &Grid) -> Grid {
        solution.without(CellSet::ALL - self.0)
    }

    /// A puzzle on this pattern that `is_wanted`, unless all the tries fail.
    pub fn fill(
        self,
        rules: &Rules,
        is_wanted: &dyn Fn(&Grid) -> bool,
        dice: &mut Dice,
    ) -> Result<Grid, Shortfall> {
        let mut best = Shortfall::WORST;
        for _ in 0..TRIES {
            match self
                .try_once(Solver::default().under(rules), is_wanted, dice)
                .map_err(|_| best)?
            {
                Ok(puzzle) => return Ok(puzzle),
                Err(shortfall) => best = best.min(shortfall),
            }
        }
        Err(best)
    }

    pub fn try_once(
        self,
        solver: Solver<'_>,
        is_wanted: &dyn Fn(&Grid) -> bool,
        dice: &mut Dice,
    ) -> Result<Result<Grid, Shortfall>, Cancelled> {
        let cells: Vec<Cell> = self.0.iter().collect();
        let (mut work, mut fewest) = (0, MOST_COUNTED);
        // The general search counts several times more slowly than the classic one.
        let most_work = WORK_OF_A_TRY / if solver.rules().is_classic() { 1 } else { 5 };
        while work < most_work {
            let mut clues = self.masked(&solver.full_grid(dice)?.ok_or(Cancelled)?);
            let mut count = solver.count(&clues, MOST_COUNTED)?.count;
            let (mut is_new, mut setbacks) = (true, 0);
            work += WORK_OF_A_GRID + count;
            while work < most_work && setbacks < PATIENCE {
                fewest = fewest.min(count);
                if count == 1 && is_new {
                    if is_wanted(&clues) {
                        return Ok(Ok(clues));
                    }
                    work += WORK_OF_A_GRADE;
                    setbacks += PATIENCE / 10;
                }
                let changed = with_one_change(solver.rules(), &clues, &cells, dice);
                let allowed = allowed_after(count, dice);
                let limit = MOST_COUNTED.min(allowed + 1);
                let found = changed.map_or(Ok(0), |changed| {
                    solver.count(&changed, limit).map(|found| found.count)
                })?;
                work += WORK_OF_A_COUNT + found;
                is_new = (1..=allowed).contains(&found);
                if let Some(changed) = changed.filter(|_| is_new) {
                    setbacks = if found == 1 || count == 1 {
                        setbacks
                    } else {
                        0
                    };
                    (clues, count) = (changed, found);
                } else {
                    setbacks += 1;
                }
            }
        }
        Ok(Err(Shortfall(fewest)))
    }
}

/// Gives a random clue another digit. None if its peers hold all the others.
fn with_one_change(rules: &Rules, clues: &Grid, cells: &[Cell], dice: &mut Dice) -> Option<Grid> {
    let cell = dice.pick(cells)?;
    let mut changed = clues.without(CellSet::of(cell));
    let others = rules.legal_digits(&changed, cell).without(clues[cell]?);
    changed[cell] = Some(others.iter().nth(dice.below(others.len()))?);
    Some(changed)
}

/// The most solutions that the next change may leave. Whole numbers keep it the same on every platform.
fn allowed_after(count: usize, dice: &mut Dice) -> usize {
    const SIDES: usize = 1024;
    let highest_roll = (0..RELUCTANCE)
        .map(|_| 1 + dice.below(SIDES))
        .fold(1, usize::max);
    count * SIDES / highest_roll
}
