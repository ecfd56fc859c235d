//! A cage is a group of cells whose digits all differ, and add up to its sum. Unlike a region, it need not
//! hold every digit.

use std::ops::RangeInclusive;

use super::{Cell, CellSet, Digit, DigitSet, Grid};

/// Cells of a killer that hold no digit twice, with the sum of their digits if that is given.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Cage {
    pub(crate) cells: CellSet,
    pub(crate) sum: Option<u8>,
}

impl Cage {
    /// The cells need not touch, and no digits need make the sum.
    pub fn new(cells: impl IntoIterator<Item = Cell>, sum: Option<u8>) -> Self {
        Self {
            cells: cells.into_iter().collect(),
            sum,
        }
    }

    /// The cage's cells.
    pub fn cells(self) -> CellSet {
        self.cells
    }

    /// What its digits add up to, if the puzzle says.
    pub fn sum(self) -> Option<u8> {
        self.sum
    }

    /// The first cell in reading order. It has the sum in its corner, and gives the cage its name.
    pub(crate) fn corner(self) -> Cell {
        self.cells.first().unwrap_or_default()
    }

    /// Whether the cage goes on from `cell` only across its lower corner, on the left for -1 or the right for 1.
    pub(crate) fn is_joined_at_the_corner(self, cell: Cell, right: isize) -> bool {
        let holds = |down, right| {
            cell.offset(down, right)
                .is_some_and(|cell| self.cells.contains(cell))
        };
        holds(1, right) && !holds(1, 0) && !holds(0, right) && !self.cells.is_connected()
    }

    /// The sets of these digits that make its sum, and have the digits that it holds. None if it has no sum.
    pub(crate) fn combinations(self, digits: DigitSet, grid: &Grid) -> Option<Vec<DigitSet>> {
        let held: DigitSet = self.cells.iter().filter_map(|cell| grid[cell]).collect();
        let mut ways = digits.combinations(self.cells.len(), self.sum?.into());
        ways.retain(|&way| {
            (held - way).is_empty() && held.len() == (self.cells & grid.filled()).len()
        });
        Some(ways)
    }

    /// The sums that so many different digits can make on a board of this size.
    pub(crate) fn possible_sums(cells: usize, size: usize) -> RangeInclusive<usize> {
        let lowest = cells * (cells + 1) / 2;
        let highest = if cells > size {
            0
        } else {
            cells * (size + 1) - lowest
        };
        lowest..=highest
    }
}

impl DigitSet {
    pub(crate) fn last(self) -> Option<Digit> {
        Digit::new(16 - self.bits().leading_zeros() as u8)
    }

    pub(crate) fn total(self) -> usize {
        self.iter().map(|digit| usize::from(digit.get())).sum()
    }

    /// Each way to make `total` of `count` of these digits, in ascending order of their digits.
    pub(crate) fn combinations(self, count: usize, total: usize) -> Vec<Self> {
        let smaller = |&bits: &u16| Some(bits.checked_sub(1)? & self.bits());
        let subsets = std::iter::successors(Some(self.bits()), smaller).map(Self::from_bits);
        let mut found = Vec::from_iter(
            subsets.filter(|subset| subset.len() == count && subset.total() == total),
        );
        found.sort_by(|one, other| one.iter().cmp(other.iter()));
        found
    }
}
