//! This is the validator's pass as it is for a classic board, with its 27 masks written out. Long lists are
//! checked by it, and the lesson steps through it.

use std::collections::BTreeSet;
use std::fmt;

use crate::board::{Cell, CellSet, Digit, DigitSet, Grid, Unit};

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
        bit(self.digit)
    }

    /// The cell's bit if any of its masks already had it, and else nothing.
    #[inline(always)]
    fn repeated(&self) -> DigitSet {
        (self.before[0] | self.before[1] | self.before[2]) & self.bit()
    }

    /// The units whose mask already had this cell's bit.
    pub fn repeats(&self) -> impl Iterator<Item = Unit> + use<> {
        let bit = self.bit();
        let masks = self.cell.units().into_iter().zip(self.before);
        masks
            .filter(move |&(_, mask)| !(mask & bit).is_empty())
            .map(|(unit, _)| unit)
    }
}

/// An empty `watch` compiles away, so tracing costs nothing.
#[inline(always)]
fn one_pass(grid: &Grid, mut watch: impl FnMut(Visit)) {
    let [mut rows, mut columns, mut boxes] = [[DigitSet::EMPTY; 9]; 3];
    for (row, digits) in grid.rows().iter().enumerate() {
        for (column, &digit) in digits.iter().enumerate() {
            let masks = [
                &mut rows[row],
                &mut columns[column],
                &mut boxes[(row / 3) * 3 + column / 3],
            ];
            let before = [*masks[0], *masks[1], *masks[2]];
            let after = before.map(|mask| mask | bit(digit));
            for (mask, after) in masks.into_iter().zip(after) {
                *mask = after;
            }
            watch(Visit {
                cell: Cell::from_index(row * 9 + column),
                digit,
                before,
                after,
            });
        }
    }
}

/// Digit d is bit d - 1, and an empty cell has none. There is no branch here to mispredict.
#[inline(always)]
fn bit(digit: Option<Digit>) -> DigitSet {
    // With sixteen places, the index needs no check.
    const BITS: [u16; 16] = [0, 1, 2, 4, 8, 16, 32, 64, 128, 256, 0, 0, 0, 0, 0, 0];
    DigitSet::from_bits(BITS[usize::from(digit.map_or(0, Digit::get)) % BITS.len()])
}

/// Whether no row, column or box holds a digit twice. A valid grid need not be solvable.
pub fn is_valid(grid: &Grid) -> bool {
    let mut repeated = DigitSet::EMPTY;
    one_pass(grid, |visit| repeated |= visit.repeated());
    repeated.is_empty()
}

/// Every conflict of the grid, one for each unit and digit: rows, then columns, then boxes.
pub fn conflicts(grid: &Grid) -> Vec<Conflict> {
    let mut repeats = BTreeSet::new();
    one_pass(grid, |visit| {
        if let Some(digit) = visit.repeated().first() {
            repeats.extend(visit.repeats().map(|unit| (unit, digit)));
        }
    });
    Conflict::locate_all(grid, repeats)
}

/// The 81 steps of the pass.
pub fn trace(grid: &Grid) -> Vec<Visit> {
    let mut visits = Vec::with_capacity(81);
    one_pass(grid, |visit| visits.push(visit));
    visits
}
