//! This is the validator. It makes one pass over the cells, with a mask for each region and cage of the digits
//! that it has seen there, and their total. A digit whose bit is already set is a broken rule. So is a cage's
//! total that has missed its sum.

use std::collections::BTreeSet;
use std::fmt;

use smallvec::{SmallVec, smallvec};

use super::{Conflict, conflicts, is_valid};
use crate::board::{Board, CellSet, Digit, DigitSet, Grid, Region, Rules};

/// A broken rule. It displays as `region 5: 1 at r4c7, r5c6` or `cage at r5c9: 21, not 19`.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Violation {
    pub(crate) region: Region,
    pub(crate) fault: Fault,
    pub(crate) cells: CellSet,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub enum Fault {
    Repeat(Digit),
    /// The cage is full and its total is not its sum, or it has an empty cell and has reached its sum already.
    Total {
        total: usize,
        sum: u8,
    },
}

impl Violation {
    /// The cells whose digits break the rule.
    pub fn cells(&self) -> CellSet {
        self.cells
    }

    /// The region or the cage in which the rule is broken.
    pub fn region(&self) -> Region {
        self.region
    }

    /// The digit that stands there more than once. None if it is a cage's sum that is broken.
    pub fn repeated_digit(&self) -> Option<Digit> {
        match self.fault {
            Fault::Repeat(digit) => Some(digit),
            Fault::Total { .. } => None,
        }
    }
}

impl From<Conflict> for Violation {
    fn from(Conflict { unit, digit, cells }: Conflict) -> Self {
        Self {
            region: unit.into(),
            fault: Fault::Repeat(digit),
            cells,
        }
    }
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { region, cells, .. } = *self;
        match self.fault {
            Fault::Repeat(digit) => write!(f, "{region}: {digit} at {}", cells.join(", ")),
            Fault::Total { total, sum } if cells == region.cells() => {
                write!(f, "{region}: {total}, not {sum}")
            }
            Fault::Total { total, sum } => write!(f, "{region}: already {total} of {sum}"),
        }
    }
}

impl Rules {
    /// Every broken rule of the grid, in the order of the regions and then of the cages.
    pub fn violations(&self, grid: &Grid) -> Vec<Violation> {
        if self.is_classic() {
            conflicts(grid).into_iter().map(Violation::from).collect()
        } else {
            self.one_pass(grid)
        }
    }

    fn one_pass(&self, grid: &Grid) -> Vec<Violation> {
        let mut seen: SmallVec<[(DigitSet, usize); 64]> =
            smallvec![(DigitSet::EMPTY, 0); self.slot_count()];
        let mut faults = BTreeSet::new();
        for (cell, digit) in grid.iter() {
            for slot in self.slots_of(cell) {
                let (mask, total) = seen[slot];
                if mask.contains(digit) {
                    faults.insert((slot, Fault::Repeat(digit)));
                }
                seen[slot] = (mask.with(digit), total + usize::from(digit.get()));
            }
        }
        for (slot, cage) in (self.slot_count() - self.cages().len()..).zip(self.cages()) {
            let (Some(sum), (_, total)) = (cage.sum, seen[slot]) else {
                continue;
            };
            let is_full = cage.cells.iter().all(|cell| grid[cell].is_some());
            let is_broken = if is_full {
                total != usize::from(sum)
            } else {
                total >= usize::from(sum)
            };
            if is_broken {
                faults.insert((slot, Fault::Total { total, sum }));
            }
        }
        let located = faults.into_iter().map(|(slot, fault)| {
            let region = self.region_at(slot);
            let digits = match fault {
                Fault::Repeat(digit) => grid.cells_with(digit),
                Fault::Total { .. } => grid.filled(),
            };
            Violation {
                region,
                fault,
                cells: region.cells() & digits,
            }
        });
        located.collect()
    }

    /// Whether the grid breaks no rule. A valid grid need not be solvable.
    pub fn is_valid(&self, grid: &Grid) -> bool {
        if self.is_classic() {
            is_valid(grid)
        } else {
            self.violations(grid).is_empty()
        }
    }
}

impl Board {
    /// The rules that the givens and the entries break.
    pub(crate) fn violations(&self) -> Vec<Violation> {
        self.rules().violations(self.digits())
    }

    pub(crate) fn is_solved(&self) -> bool {
        self.is_full() && self.rules().faults().is_empty() && self.rules().is_valid(self.digits())
    }
}

/// The cells whose digits break a rule.
pub fn clashing_cells(violations: &[Violation]) -> CellSet {
    violations.iter().map(|violation| violation.cells).collect()
}

/// All the cells of every broken region.
pub fn broken_cells(violations: &[Violation]) -> CellSet {
    violations
        .iter()
        .map(|violation| violation.region.cells())
        .collect()
}
