//! This is the search for boards that are not classic, which goes by the regions and cages of their rules.
//!
//! It narrows the candidates, and then guesses in a cell that has few. A guess that leads straight to a dead
//! end adds weight to its cell, and the heaviest cell is guessed first. So the search soon works where the
//! trouble is.

use super::found::{Cancelled, Found};
use super::narrowing::{Constraints, DeadEnd, Position};
use crate::board::{Cell, CellSet, Digit, DigitSet, Grid, RegionKind, Rules};

/// The search starts again after this many dead ends, and then after four times as many each time. It keeps
/// its weights, so an unlucky first guess cannot hold it for long.
const FIRST_RESTART: u32 = 300;

/// Whether narrowing alone fills the board. Without cages, that is just naked and hidden singles.
pub fn is_solved_at_once(constraints: &Constraints<'_>, givens: &Grid) -> bool {
    let mut position = Position::new(constraints.rules, givens);
    constraints.settle(&mut position).is_ok() && position.open.is_empty()
}

/// The solution that comes first when each cell prefers its digits as listed. That is a fact about the rules,
/// so it stays however the search is tuned.
pub fn first_by(rules: &Rules, preferences: &[[Digit; 9]; 81]) -> Option<Grid> {
    fn descend(
        constraints: &Constraints<'_>,
        position: Position,
        cells: &[Cell],
        preferences: &[[Digit; 9]; 81],
    ) -> Option<Grid> {
        let Some(&cell) = cells.iter().find(|&&cell| position.open.contains(cell)) else {
            return Some(position.solution(constraints.rules));
        };
        let mut preferred = preferences[cell.index()]
            .iter()
            .filter(|&&digit| position.get(cell).contains(digit));
        preferred.find_map(|&digit| {
            let mut branch = position;
            constraints
                .restrict(&mut branch, cell, DigitSet::of(digit))
                .ok()?;
            descend(constraints, branch, cells, preferences)
        })
    }
    // The cells of the extra regions have the least freedom, so they come first.
    let is_in = |kind| {
        rules
            .regions_of_kind(kind)
            .map(|region| region.cells())
            .collect::<CellSet>()
    };
    let extra = is_in(RegionKind::Diagonal) | is_in(RegionKind::Window);
    let cells = Vec::from_iter(extra.iter().chain((rules.cells() - extra).iter()));
    descend(
        &Constraints::new(rules),
        Position::new(rules, &Grid::EMPTY),
        &cells,
        preferences,
    )
}

/// Counts solutions up to `limit`. It gives up after `patience` dead ends, or when `check_cancel` says so.
pub fn count(
    rules: &Rules,
    mut start: Position,
    limit: usize,
    mut patience: u32,
    check_cancel: &dyn Fn() -> Result<(), Cancelled>,
) -> Result<Found, Cancelled> {
    let constraints = &Constraints::new(rules);
    if constraints.settle(&mut start).is_err() {
        return Ok(Found::default());
    }
    let weights = constraints.tightness.map(|tightness| 1 + tightness);
    let mut search = Search {
        constraints,
        limit,
        check_cancel,
        found: Found::default(),
        weights,
        dead_ends_left: 0,
    };
    let mut allowed = FIRST_RESTART;
    while patience > 0 {
        (search.found, search.dead_ends_left) = (Found::default(), allowed.min(patience));
        patience -= search.dead_ends_left;
        if search.descend(start) != Err(Stop::Stalled) {
            return Ok(search.found);
        }
        check_cancel()?;
        allowed = allowed.saturating_mul(4);
    }
    Err(Cancelled)
}

#[derive(PartialEq, Eq)]
enum Stop {
    Enough,
    Stalled,
}

struct Search<'a> {
    constraints: &'a Constraints<'a>,
    limit: usize,
    check_cancel: &'a dyn Fn() -> Result<(), Cancelled>,
    found: Found,
    weights: [u32; 81],
    dead_ends_left: u32,
}

impl Search<'_> {
    fn descend(&mut self, mut position: Position) -> Result<(), Stop> {
        while let Some(cell) = self.cell_to_guess(&position) {
            let guess: DigitSet = position.get(cell).first().into_iter().collect();
            let mut branch = position;
            match self.constraints.restrict(&mut branch, cell, guess) {
                Ok(()) => self.descend(branch)?,
                Err(DeadEnd) => self.blame(cell)?,
            }
            if self
                .constraints
                .restrict(&mut position, cell, DigitSet::ALL - guess)
                .is_err()
            {
                return self.blame(cell);
            }
        }
        self.found.count += 1;
        self.found
            .example
            .get_or_insert_with(|| position.solution(self.constraints.rules));
        if self.found.count < self.limit {
            Ok(())
        } else {
            Err(Stop::Enough)
        }
    }

    fn blame(&mut self, cell: Cell) -> Result<(), Stop> {
        self.weights[cell.index()] += 2;
        (self.check_cancel)().map_err(|_| Stop::Stalled)?;
        self.dead_ends_left = self.dead_ends_left.checked_sub(1).ok_or(Stop::Stalled)?;
        Ok(())
    }

    /// The cell with the most weight for its candidates. None once the board is full.
    fn cell_to_guess(&self, position: &Position) -> Option<Cell> {
        /// For each number of candidates, a million divided by its cube.
        const WORTH: [u64; 10] = [0, 0, 125_000, 37_037, 15_625, 8000, 4630, 2915, 1953, 1372];
        position.open.iter().max_by_key(|&cell| {
            u64::from(self.weights[cell.index()]) * WORTH[position.get(cell).len()]
        })
    }
}
