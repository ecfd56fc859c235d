//! Where to guess on a board that stalls the quick search.
//!
//! A sparse board can hide a small contradiction in one corner. Guessing elsewhere meets it again
//! under each of millions of irrelevant guesses. So this search weighs every choice, of a digit for
//! a cell or of a place for a digit, by how often it led straight to a dead end. After a restart
//! the choices that matter come first, and the contradiction is met once.

use super::kernel::State;
use crate::board::{Cell, CellSet, Digit, DigitSet, Unit};

#[derive(Clone, Copy)]
pub enum Choice {
    DigitFor(Cell),
    PlaceFor(Digit, Unit),
}

impl Choice {
    const COUNT: usize = 81 + 27 * 9;

    fn slot(self) -> usize {
        match self {
            Self::DigitFor(cell) => cell.index(),
            Self::PlaceFor(digit, unit) => 81 + unit.slot() * 9 + digit.index(),
        }
    }

    /// The placements of which every solution has exactly one.
    pub fn options(self, state: &State) -> impl Iterator<Item = (Cell, Digit)> {
        let (cells, digits) = match self {
            Self::DigitFor(cell) => (CellSet::of(cell), DigitSet::ALL),
            Self::PlaceFor(digit, unit) => (unit.cells(), DigitSet::of(digit)),
        };
        cells.iter().flat_map(move |cell| (state.get(cell) & digits).iter().map(move |digit| (cell, digit)))
    }
}

/// How much each choice has had to do with dead ends.
pub struct Blame([f32; Choice::COUNT]);

impl Default for Blame {
    fn default() -> Self {
        Self([1.0; Choice::COUNT])
    }
}

impl Blame {
    pub fn record(&mut self, choice: Choice, failed: bool) {
        let blame = &mut self.0[choice.slot()];
        *blame = if failed { *blame + 1.0 } else { *blame * 0.9 };
    }

    /// The open choice with the most blame for its number of options.
    #[inline(always)]
    pub fn choose(&self, state: &State) -> Option<Choice> {
        const APPEAL: [f32; 10] = [0.0, 0.0, 1.0, 0.4, 0.2, 0.12, 0.08, 0.06, 0.04, 0.03];
        let mut best = (0.0, None);
        let mut consider = |choice: Choice, options: usize| {
            let score = self.0[choice.slot()].max(0.01) * APPEAL[options];
            if score > best.0 {
                best = (score, Some(choice));
            }
        };
        // Four bits for each digit count its places in a unit.
        let mut places = [0_u64; 27];
        for cell in Cell::all() {
            let digits = state.get(cell);
            consider(Choice::DigitFor(cell), digits.len());
            for unit in cell.units() {
                places[unit.slot()] += SPREAD[usize::from(digits.bits())];
            }
        }
        for (unit, counts) in Unit::all().zip(places) {
            for digit in Digit::all() {
                consider(Choice::PlaceFor(digit, unit), (counts >> (4 * digit.index()) & 15) as usize);
            }
        }
        best.1
    }
}

/// Each mask of nine bits, with its bits set four apart.
const SPREAD: [u64; 512] = {
    let mut spread = [0; 512];
    let mut mask = 1;
    while mask < 512 {
        spread[mask] = spread[mask / 2] << 4 | mask as u64 & 1;
        mask += 1;
    }
    spread
};
