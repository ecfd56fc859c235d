//! The rule: no row, column or box holds a digit twice. Nothing here solves.

mod bit_masks;
pub mod bulk;
mod reference;
#[cfg(test)]
mod tests;

pub use bit_masks::{Conflict, Visit, broken_cells, clashing_cells, conflicts, is_valid, trace};
pub use reference::{Lookup, hash_sets, three_pass};

use crate::board::Grid;

/// The ways to check a grid. All give the same conflicts, in the same order.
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
