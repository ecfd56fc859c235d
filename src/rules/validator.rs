//! This is the validator. It makes one pass over the cells, with a mask for each region of the digits
//! that it has seen there. A digit whose bit is already set is a broken rule.

use std::collections::BTreeSet;
use std::fmt;

use smallvec::{SmallVec, smallvec};

use super::{Conflict, is_valid};
use crate::board::{Board, CellSet, Digit, DigitSet, Grid, Region, Rules};

/// A broken rule. It displays as `region 5: 1 at r4c7, r5c6`.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Violation {
    pub(crate) region: Region,
    pub(crate) digit: Digit,
    pub(crate) cells: CellSet,
}

impl Violation {
    /// The cells that break the rule.
    pub fn cells(&self) -> CellSet {
        self.cells
    }

    pub(crate) fn region(&self) -> Option<Region> {
        Some(self.region)
    }

    /// The region and the digit that stands in it more than once, if that is the rule that is broken.
    pub fn repeat(&self) -> Option<(Region, Digit)> {
        Some((self.region, self.digit))
    }
}

impl From<Conflict> for Violation {
    fn from(Conflict { unit, digit, cells }: Conflict) -> Self {
        Self {
            region: unit.into(),
            digit,
            cells,
        }
    }
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}: {} at {}",
            self.region,
            self.digit,
            self.cells.join(", ")
        )
    }
}

impl Rules {
    /// Every broken rule of the grid, one for each region and digit, in the order of the regions.
    pub fn violations(&self, grid: &Grid) -> Vec<Violation> {
        let mut masks: SmallVec<[DigitSet; 64]> = smallvec![DigitSet::EMPTY; self.region_count()];
        let mut repeats = BTreeSet::new();
        for (cell, digit) in grid.iter() {
            for slot in self.slots_of(cell) {
                if masks[slot].contains(digit) {
                    repeats.insert((slot, digit));
                }
                masks[slot] = masks[slot].with(digit);
            }
        }
        let located = repeats.into_iter().map(|(slot, digit)| {
            let region = self.region_at(slot);
            let cells = region.cells() & grid.cells_with(digit);
            Violation {
                region,
                digit,
                cells,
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

/// The cells whose digit is repeated.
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
