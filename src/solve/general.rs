//! This is the search for boards that are not classic, which goes by the regions of their rules.
//!
//! It keeps the places of each digit as a set of cells. It places every single, and then guesses in a
//! cell with two candidates. Each dead end adds weight to the cells where it was met, and the heaviest
//! cell is guessed first. So the search soon works where the trouble is.

use super::found::{Cancelled, Found};
use crate::board::{Cell, CellSet, Digit, DigitSet, Grid, RegionKind, Rules};

/// The search starts again after this many dead ends, and then after twice as many each time. It keeps its
/// weights, so an unlucky first guess cannot hold it for long.
const FIRST_RESTART: u32 = 500;

#[derive(Clone, Copy)]
pub struct Position {
    /// For each digit, the cells that hold it or still may.
    places: [CellSet; 9],
    /// The places as they were when hidden singles were last looked for.
    checked: [CellSet; 9],
    /// The cells whose digit has not yet been taken from their peers.
    open: CellSet,
}

impl Position {
    pub fn new(rules: &Rules, givens: &Grid) -> Self {
        let mut places = [CellSet::EMPTY; 9];
        places[..rules.size()].fill(rules.empty_cells(givens));
        for (cell, digit) in rules.fitted(givens).iter() {
            places[digit.index()] |= CellSet::of(cell);
        }
        Self {
            places,
            checked: [CellSet::EMPTY; 9],
            open: rules.cells(),
        }
    }

    pub fn get(&self, cell: Cell) -> DigitSet {
        Digit::all()
            .filter(|digit| self.places[digit.index()].contains(cell))
            .collect()
    }

    pub fn set(&mut self, rules: &Rules, cell: Cell, digits: DigitSet) {
        for digit in rules.digits().iter() {
            let places = &mut self.places[digit.index()];
            *places = if digits.contains(digit) {
                places.with(cell)
            } else {
                places.without(cell)
            };
        }
    }

    /// Whether naked and hidden singles alone fill the board.
    pub fn is_solved_by_singles(mut self, rules: &Rules) -> bool {
        self.place_singles(rules).is_ok() && self.open.is_empty()
    }

    /// The solution that comes first when each cell prefers its digits as listed, and the cells are taken in
    /// the order of `cells`. That is a fact about the board, so it stays however the search is tuned.
    pub fn first_by(
        mut self,
        rules: &Rules,
        cells: &[Cell],
        preferences: &[[Digit; 9]; 81],
    ) -> Option<Grid> {
        self.place_singles(rules).ok()?;
        let Some(&cell) = cells.iter().find(|&&cell| self.open.contains(cell)) else {
            return Some(self.solution());
        };
        let digits = self.get(cell);
        let mut preferred = preferences[cell.index()]
            .iter()
            .filter(|&&digit| digits.contains(digit));
        preferred.find_map(|digit| {
            let mut branch = self;
            branch.place(rules, cell, digit.index());
            branch.first_by(rules, cells, preferences)
        })
    }

    fn solution(&self) -> Grid {
        let mut grid = Grid::EMPTY;
        for (digit, places) in Digit::all().zip(self.places) {
            for cell in places.iter() {
                grid[cell] = Some(digit);
            }
        }
        grid
    }

    fn place(&mut self, rules: &Rules, cell: Cell, digit: usize) {
        let own = self.places[digit] - rules.peers(cell);
        self.places = self.places.map(|places| places.without(cell));
        self.places[digit] = own;
        self.open = self.open.without(cell);
    }

    /// The cells with at least one, two and three candidates.
    fn cells_by_count(&self) -> [CellSet; 3] {
        self.places
            .iter()
            .fold([CellSet::EMPTY; 3], |[one, two, three], &places| {
                [one | places, two | (one & places), three | (two & places)]
            })
    }

    /// Places singles until there are none. At a dead end, it gives the cells where that was met.
    fn place_singles(&mut self, rules: &Rules) -> Result<(), CellSet> {
        loop {
            let [one, two, _] = self.cells_by_count();
            let (stuck, singles) = (self.open - one, self.open - two);
            if !stuck.is_empty() {
                return Err(stuck);
            }
            for digit in 0..rules.size() {
                // Placing one may take the digit from the next.
                while let Some(cell) = (self.places[digit] & singles & self.open).first() {
                    self.place(rules, cell, digit);
                }
            }
            if singles.is_empty() && !self.place_hidden_singles(rules)? {
                return Ok(());
            }
        }
    }

    /// Says whether it has placed any.
    fn place_hidden_singles(&mut self, rules: &Rules) -> Result<bool, CellSet> {
        let open = self.open;
        for digit in 0..rules.size() {
            let places = self.places[digit];
            if std::mem::replace(&mut self.checked[digit], places) == places && !places.is_empty() {
                continue;
            }
            for region in rules.regions() {
                let places = self.places[digit] & region.cells();
                match places.only() {
                    Some(cell) if self.open.contains(cell) => self.place(rules, cell, digit),
                    None if places.is_empty() => return Err(region.cells()),
                    _ => {}
                }
            }
        }
        Ok(self.open != open)
    }
}

/// The order in which a random solution is filled in. The cells of the extra regions have the least
/// freedom, so they come first.
pub fn hardest_cells_first(rules: &Rules) -> Vec<Cell> {
    let is_in = |kind| {
        rules
            .regions_of_kind(kind)
            .map(|region| region.cells())
            .collect::<CellSet>()
    };
    let extra = is_in(RegionKind::Diagonal) | is_in(RegionKind::Window);
    extra.iter().chain((rules.cells() - extra).iter()).collect()
}

/// Counts solutions up to `limit`. It gives up after `patience` dead ends, or when `check_cancel` says so.
pub fn count(
    rules: &Rules,
    start: &Position,
    limit: usize,
    mut patience: u32,
    check_cancel: &dyn Fn() -> Result<(), Cancelled>,
) -> Result<Found, Cancelled> {
    let mut search = Search {
        rules,
        limit,
        check_cancel,
        found: Found::default(),
        weights: [1; 81],
        dead_ends_left: 0,
    };
    let mut allowed = FIRST_RESTART;
    while patience > 0 {
        (search.found, search.dead_ends_left) = (Found::default(), allowed.min(patience));
        patience -= search.dead_ends_left;
        if search.descend(*start) != Err(Stop::Stalled) {
            return Ok(search.found);
        }
        check_cancel()?;
        allowed = allowed.saturating_mul(2);
    }
    Err(Cancelled)
}

#[derive(PartialEq, Eq)]
enum Stop {
    Enough,
    Stalled,
}

struct Search<'a> {
    rules: &'a Rules,
    limit: usize,
    check_cancel: &'a dyn Fn() -> Result<(), Cancelled>,
    found: Found,
    /// For each cell, one more than the dead ends that were met there.
    weights: [u32; 81],
    dead_ends_left: u32,
}

impl Search<'_> {
    fn descend(&mut self, mut position: Position) -> Result<(), Stop> {
        loop {
            if let Err(cells) = position.place_singles(self.rules) {
                return self.dead_end(cells & position.open);
            }
            let Some(cell) = self.cell_to_guess(&position) else {
                self.found.count += 1;
                self.found
                    .example
                    .get_or_insert_with(|| position.solution());
                return if self.found.count < self.limit {
                    Ok(())
                } else {
                    Err(Stop::Enough)
                };
            };
            let digit = position
                .places
                .iter()
                .position(|places| places.contains(cell))
                .unwrap_or(0);
            let mut branch = position;
            branch.place(self.rules, cell, digit);
            self.descend(branch)?;
            position.places[digit] = position.places[digit].without(cell);
        }
    }

    fn dead_end(&mut self, cells: CellSet) -> Result<(), Stop> {
        for cell in cells.iter() {
            self.weights[cell.index()] += 1;
        }
        (self.check_cancel)().map_err(|_| Stop::Stalled)?;
        self.dead_ends_left = self.dead_ends_left.checked_sub(1).ok_or(Stop::Stalled)?;
        Ok(())
    }

    /// The cell with the most weight for each of its candidates. None once the board is full.
    fn cell_to_guess(&self, position: &Position) -> Option<Cell> {
        let [_, _, three] = position.cells_by_count();
        let worth = |cell: &Cell| {
            let candidates = if three.contains(*cell) {
                position.get(*cell).len()
            } else {
                2
            };
            u64::from(self.weights[cell.index()]) * 5040 / (candidates * candidates) as u64
        };
        position.open.iter().max_by_key(worth)
    }
}
