//! The validator: one pass over the cells, with a mask of the digits seen in each of the 27 units.

use super::Conflict;
use crate::board::{Cell, Digit, DigitSet, Grid, Unit};

/// What the pass met at one cell. The arrays are for its row, column and box.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Visit {
    pub cell: Cell,
    pub digit: Option<Digit>,
    pub before: [DigitSet; 3],
    pub after: [DigitSet; 3],
}

impl Visit {
    pub fn bit(&self) -> DigitSet {
        self.digit.into_iter().collect()
    }

    /// The units whose mask already had this cell's bit.
    pub fn repeats(&self) -> impl Iterator<Item = Unit> {
        let bit = self.bit();
        let masks = self.cell.units().into_iter().zip(self.before);
        masks.filter(move |&(_, mask)| !(mask & bit).is_empty()).map(|(unit, _)| unit)
    }
}

/// A mask for each row, each column and each box.
type Masks = [[DigitSet; 9]; 3];

/// The digits repeated in each unit. An empty `watch` compiles away, so tracing costs nothing.
#[inline(always)]
fn one_pass(grid: &Grid, mut watch: impl FnMut(Visit)) -> Masks {
    let mut seen = Masks::default();
    let mut repeated = Masks::default();
    for row in 0..9 {
        for column in 0..9 {
            let cell = Cell::from_index(row * 9 + column);
            let digit = grid[cell];
            let bit = DigitSet::from_bits((1 << digit.map_or(0, Digit::get)) >> 1);
            let box_index = (row / 3) * 3 + column / 3;
            let before = [seen[0][row], seen[1][column], seen[2][box_index]];
            for (kind, index) in [(0, row), (1, column), (2, box_index)] {
                repeated[kind][index] |= seen[kind][index] & bit;
                seen[kind][index] |= bit;
            }
            watch(Visit { cell, digit, before, after: [seen[0][row], seen[1][column], seen[2][box_index]] });
        }
    }
    repeated
}

/// Whether no row, column or box holds a digit twice. A valid grid need not be solvable.
pub fn is_valid(grid: &Grid) -> bool {
    one_pass(grid, |_| {}) == Masks::default()
}

/// Every conflict of the grid, one for each unit and digit: rows, then columns, then boxes.
pub fn conflicts(grid: &Grid) -> Vec<Conflict> {
    let repeated = one_pass(grid, |_| {});
    if repeated == Masks::default() {
        return Vec::new();
    }
    Unit::all()
        .zip(repeated.into_iter().flatten())
        .flat_map(|(unit, digits)| digits.iter().map(move |digit| Conflict::locate(grid, unit, digit)))
        .collect()
}

/// The 81 steps of the pass.
pub fn trace(grid: &Grid) -> Vec<Visit> {
    let mut visits = Vec::with_capacity(81);
    one_pass(grid, |visit| visits.push(visit));
    visits
}
