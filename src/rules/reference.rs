//! Two plainer ways to check the rule, kept to compare with the validator.

use std::collections::{BTreeSet, HashSet};

use super::Conflict;
use crate::board::{Digit, Grid, UnitKind};

/// One pass over the cells, with a set for each of the 27 units.
pub fn hash_sets(grid: &Grid) -> Vec<Conflict> {
    let mut seen: [HashSet<Digit>; 27] = Default::default();
    let mut repeats = BTreeSet::new();
    for (cell, digit) in grid.iter() {
        for unit in cell.units() {
            if !seen[unit.slot()].insert(digit) {
                repeats.insert((unit, digit));
            }
        }
    }
    Conflict::locate_all(grid, repeats)
}

/// Rows, then columns, then boxes, with a fresh set for each unit.
pub fn three_pass(grid: &Grid) -> Vec<Conflict> {
    let mut repeats = BTreeSet::new();
    for kind in UnitKind::ALL {
        for unit in kind.units() {
            let mut seen = HashSet::new();
            for digit in unit.cells().iter().filter_map(|cell| grid[cell]) {
                if !seen.insert(digit) {
                    repeats.insert((unit, digit));
                }
            }
        }
    }
    Conflict::locate_all(grid, repeats)
}
