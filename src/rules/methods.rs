//! The three methods of checking the rule: the validator, and two plainer ones to compare with it.

use std::collections::{BTreeSet, HashSet};

use super::{Conflict, conflicts, is_valid};
use crate::board::{Cell, Digit, Grid, Unit, UnitKind};

/// The ways to check a grid. All give the same conflicts, in the same order.
#[doc(hidden)]
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub enum Method {
    #[default]
    BitMasks,
    HashSets,
    ThreePass,
}

impl Method {
    pub const ALL: [Self; 3] = [Self::BitMasks, Self::HashSets, Self::ThreePass];

    pub fn name(self) -> &'static str {
        match self {
            Self::BitMasks => "bit-masks",
            Self::HashSets => "hash-sets",
            Self::ThreePass => "three-pass",
        }
    }

    pub fn is_valid(self, grid: &Grid) -> bool {
        if self == Self::BitMasks {
            is_valid(grid)
        } else {
            self.conflicts(grid).is_empty()
        }
    }

    pub fn conflicts(self, grid: &Grid) -> Vec<Conflict> {
        match self {
            Self::BitMasks => conflicts(grid),
            Self::HashSets => hash_sets(grid, |_| {}),
            Self::ThreePass => three_pass(grid, |_| {}),
        }
    }
}

/// One cell, held against the set of one of its units.
pub struct Lookup<'a> {
    pub cell: Cell,
    pub unit: Unit,
    pub is_repeat: bool,
    /// The unit's set, with the cell's digit in it.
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
