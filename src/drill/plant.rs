//! Valid boards to ask about, and clashes to plant in them.

use std::sync::Arc;

use super::Level;
use crate::board::{Cell, CellSet, Digit, Grid, UnitKind};
use crate::rules;
use crate::solve::{Dice, generate};

/// Fewer clues than this leave nothing to look at.
const FEWEST_CLUES: usize = 8;

/// Where the boards come from: the user's own, or the generator if there are none.
#[derive(Clone, Debug, Default)]
pub struct Material(Arc<[Grid]>);

impl Material {
    /// A round needs no more variety than this, however long the file.
    pub const MOST_BOARDS: usize = 10_000;

    pub const TOO_BARE: &str = "no board has enough digits to ask about";

    /// None if no board has enough clues.
    pub fn own(boards: impl IntoIterator<Item = Grid>) -> Option<Self> {
        let usable = boards
            .into_iter()
            .map(without_conflicts)
            .filter(|grid| grid.filled().len() >= FEWEST_CLUES);
        let boards: Arc<[Grid]> = usable.take(Self::MOST_BOARDS).collect();
        (!boards.is_empty()).then_some(Self(boards))
    }

    /// A valid board, and a solution of it if one is at hand. Each failed attempt makes more room.
    pub(super) fn base(
        &self,
        dice: &mut Dice,
        level: Level,
        attempt: usize,
    ) -> (Grid, Option<Grid>) {
        match dice.pick(&self.0).filter(|_| attempt < 500) {
            Some(own) => {
                let clues = dice.shuffled(own.filled().iter());
                let spare = (attempt / 10)
                    .max(clues.len().saturating_sub(60))
                    .min(clues.len() - FEWEST_CLUES);
                (own.without(clues[..spare].iter().copied().collect()), None)
            }
            None => {
                let solution = generate::full_grid(dice);
                (thinned(&solution, dice, level), Some(solution))
            }
        }
    }
}

fn without_conflicts(mut grid: Grid) -> Grid {
    while let Some(cell) = rules::clashing_cells(&rules::conflicts(&grid)).first() {
        grid[cell] = None;
    }
    grid
}

/// Higher levels keep more clues, and among them more near misses: equal digits close together.
fn thinned(solution: &Grid, dice: &mut Dice, level: Level) -> Grid {
    let clues = 16 + 8 * level.rank() + dice.below(5);
    let cells = dice.shuffled(Cell::all());
    let near_twin = |&cell: &Cell| {
        let twin = Cell::all().find(|&other| {
            other != cell && solution[other] == solution[cell] && other.distance(cell) <= 3
        })?;
        Some([cell, twin])
    };
    let near_misses = cells
        .iter()
        .filter_map(near_twin)
        .take(3 * level.rank())
        .flatten();
    let kept = near_misses
        .chain(cells.iter().copied())
        .fold(CellSet::EMPTY, |kept, cell| {
            if kept.len() < clues {
                kept.with(cell)
            } else {
                kept
            }
        });
    solution.without(CellSet::ALL - kept)
}

/// A digit for an empty cell that would clash with one other cell, in a unit of `kind` and no other.
/// The higher the level, the further apart the twins. With `chained`, that twin already clashes.
pub(super) fn clash(
    grid: &Grid,
    dice: &mut Dice,
    kind: UnitKind,
    level: Level,
    chained: bool,
) -> Option<(Cell, Digit)> {
    let clashing = rules::clashing_cells(&rules::conflicts(grid));
    let mut options = Vec::new();
    for digit in Digit::all() {
        let holders = grid.cells_with(digit);
        for cell in grid.empty_cells().iter() {
            let Some(twin) = (holders & cell.peers()).only() else {
                continue;
            };
            let shared = cell
                .units()
                .into_iter()
                .filter(|unit| unit.cells().contains(twin));
            if shared.map(|unit| unit.kind()).eq([kind]) && clashing.contains(twin) == chained {
                options.push((cell.distance(twin), cell, digit));
            }
        }
    }
    dice.shuffle(&mut options);
    options.sort_by_key(|&(distance, ..)| distance);
    // Each level has its own third of the range, and the thirds overlap.
    let start = options.len() * level.rank() / 6;
    let (_, cell, digit) =
        dice.pick(&options[start..(start + options.len().div_ceil(3)).min(options.len())])?;
    Some((cell, digit))
}

/// An empty cell where `digit` breaks no rule. From the middle level up, it is a near miss.
pub(super) fn legal_place(
    grid: &Grid,
    solution: Option<&Grid>,
    dice: &mut Dice,
    digit: Digit,
    level: Level,
) -> Option<Cell> {
    let holders = grid.cells_with(digit);
    let mut places = dice.shuffled(
        grid.empty_cells()
            .iter()
            .filter(|cell| (holders & cell.peers()).is_empty()),
    );
    if level >= Level::MIDDLE {
        places.sort_by_key(|&cell| holders.iter().map(|holder| holder.distance(cell)).min());
    }
    // A legal digit in the wrong place can leave no solution, which is worth meeting now and then.
    let true_place = places
        .iter()
        .find(|&&cell| solution.is_some_and(|solution| solution[cell] == Some(digit)));
    true_place
        .filter(|_| dice.coin())
        .or(places.first())
        .copied()
}
