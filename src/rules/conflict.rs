use std::collections::BTreeSet;
use std::fmt;

use crate::board::{CellSet, Digit, Grid, Unit};

/// One digit that stands more than once in one unit. It displays as `column 1: 8 at r1c1, r4c1`.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct Conflict {
    /// The broken row, column or box.
    pub unit: Unit,
    /// The repeated digit.
    pub digit: Digit,
    /// Every cell of the unit that holds the digit.
    pub cells: CellSet,
}

impl Conflict {
    pub(super) fn locate_all(grid: &Grid, repeats: BTreeSet<(Unit, Digit)>) -> Vec<Self> {
        let locate = |(unit, digit): (Unit, Digit)| Self {
            unit,
            digit,
            cells: unit.cells().filter(|cell| grid[cell] == Some(digit)),
        };
        repeats.into_iter().map(locate).collect()
    }
}

impl fmt::Display for Conflict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}: {} at {}",
            self.unit,
            self.digit,
            self.cells.join(", ")
        )
    }
}

/// The cells whose digit is repeated.
pub fn clashing_cells(conflicts: &[Conflict]) -> CellSet {
    conflicts.iter().map(|conflict| conflict.cells).collect()
}

/// All nine cells of every broken unit.
pub fn broken_cells(conflicts: &[Conflict]) -> CellSet {
    conflicts
        .iter()
        .map(|conflict| conflict.unit.cells())
        .collect()
}
