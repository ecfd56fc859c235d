//! Two plainer ways to check the rule, kept to compare with the validator.

use std::collections::{BTreeSet, HashSet};

use super::Conflict;
use crate::board::{Cell, Digit, Grid, Unit, UnitKind};

/// One cell, held against the set of one of its units.
pub struct Lookup<'a> {
    pub cell: Cell,
    pub unit: Unit,
    pub is_repeat: bool,
    /// With the cell's digit in it.
    pub set: &'a HashSet<Digit>,
}

/// One pass over the cells, with a set for each of the 27 units.
pub fn hash_sets(grid: &Grid, mut watch: impl FnMut(Lookup<'_>)) -> Vec<Conflict> {
    let mut sets: [HashSet<Digit>; 27] = Default::default();
    let mut repeats = BTreeSet::new();
    for cell in Cell::all() {
        for unit in cell.units() {
            let set = &mut sets[unit.slot()];
            let repeated = grid[cell].filter(|&digit| !set.insert(digit));
            repeats.extend(repeated.map(|digit| (unit, digit)));
            watch(Lookup {
                cell,
                unit,
                is_repeat: repeated.is_some(),
                set,
            });
        }
    }
    Conflict::locate_all(grid, repeats)
}

/// Rows, then columns, then boxes, with a fresh set for each unit.
pub fn three_pass(grid: &Grid, mut watch: impl FnMut(Lookup<'_>)) -> Vec<Conflict> {
    let mut repeats = BTreeSet::new();
    for kind in UnitKind::ALL {
        for unit in kind.units() {
            let set = &mut HashSet::new();
            for cell in unit.cells().iter() {
                let repeated = grid[cell].filter(|&digit| !set.insert(digit));
                repeats.extend(repeated.map(|digit| (unit, digit)));
                watch(Lookup {
                    cell,
                    unit,
                    is_repeat: repeated.is_some(),
                    set,
                });
            }
        }
    }
    Conflict::locate_all(grid, repeats)
}
