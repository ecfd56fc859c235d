//! The valid boards that questions are built on.

use std::sync::Arc;

use super::Level;
use crate::board::{Cell, CellSet, Grid};
use crate::rules;
use crate::solve::{Dice, Solver, generate};

/// Fewer clues than this leave nothing to look at.
const FEWEST_CLUES: usize = 8;
/// A fuller board leaves no room for a harmless slip.
const MOST_CLUES: usize = 60;
/// After so many attempts, the user's boards will not do for this question, and one is generated.
const ATTEMPTS_ON_OWN: usize = 500;

/// The boards that questions are built on: the user's own, or the generator's if there are none.
#[derive(Clone, Debug, Default)]
pub struct Material(Arc<[Grid]>);

impl Material {
    /// A round needs no more variety than this, however long the file.
    pub const MOST_BOARDS: usize = 10_000;

    pub const TOO_BARE: &str = "no board has enough digits to ask about";

    /// Material from the user's own boards, if any has enough clues.
    pub fn own(boards: impl IntoIterator<Item = Grid>) -> Option<Self> {
        let usable = boards
            .into_iter()
            .map(without_conflicts)
            .filter(|grid| grid.filled().len() >= FEWEST_CLUES);
        let boards: Arc<[Grid]> = usable.take(Self::MOST_BOARDS).collect();
        (!boards.is_empty()).then_some(Self(boards))
    }

    /// A valid board with empty cells. Many failed attempts make more room.
    pub(super) fn open_board(&self, dice: &mut Dice, level: Level, attempt: usize) -> Grid {
        match self.pick(dice, attempt) {
            Some(own) => {
                let clues = own.filled().len();
                let spare = clues_to_give_up(attempt).max(clues.saturating_sub(MOST_CLUES));
                less_clues(&own, spare, dice)
            }
            None => thinned(&generate::full_grid(dice), dice, level),
        }
    }

    /// A solution to build on. None if the board that was picked has no solution, even with fewer
    /// clues.
    pub(super) fn finished_grid(&self, dice: &mut Dice, attempt: usize) -> Option<Grid> {
        let Some(own) = self.pick(dice, attempt) else {
            return Some(generate::full_grid(dice));
        };
        let clues = less_clues(&own, clues_to_give_up(attempt), dice);
        Solver::default().any_solution(&clues, dice).ok()?
    }

    fn pick(&self, dice: &mut Dice, attempt: usize) -> Option<Grid> {
        dice.pick(&self.0).filter(|_| attempt < ATTEMPTS_ON_OWN)
    }
}

/// How many clues may go. None go until every kind of slip has had its attempts on the board as it is.
fn clues_to_give_up(attempt: usize) -> usize {
    attempt.saturating_sub(ATTEMPTS_ON_OWN / 2) / 4
}

/// The grid without `count` of its clues, as far as it can spare them.
pub(super) fn less_clues(grid: &Grid, count: usize, dice: &mut Dice) -> Grid {
    let clues = dice.shuffled(grid.filled().iter());
    let count = count.min(clues.len().saturating_sub(FEWEST_CLUES));
    grid.without(clues.into_iter().take(count).collect())
}

fn without_conflicts(mut grid: Grid) -> Grid {
    while let Some(cell) = rules::clashing_cells(&rules::conflicts(&grid)).first() {
        grid[cell] = None;
    }
    grid
}

/// Higher levels keep more clues, and among them more near misses: equal digits close together.
fn thinned(solution: &Grid, dice: &mut Dice, level: Level) -> Grid {
    let clues = 17 + 8 * level.rank() + dice.below(5);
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
