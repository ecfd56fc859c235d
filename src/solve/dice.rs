//! Seeded random choices.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use crate::board::{Cell, CellSet};

/// Random choices that are the same on every platform and in every release.
///
/// Ranges and shuffles are spelled out here because libraries are free to change theirs.
#[doc(hidden)]
#[derive(Clone, Debug)]
pub struct Dice(Pcg32);

impl Dice {
    /// The dice for item `index` of the series named by `seed`. Items do not depend on each other.
    pub fn new(seed: u64, index: u64) -> Self {
        Self(Pcg32::new(
            scramble(scramble(seed).wrapping_add(index)),
            scramble(index),
        ))
    }

    /// A number from 0 up to, but not including, `bound`.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u64::from(self.0.next_u32()) * bound as u64) >> 32) as usize
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    pub fn shuffled<T>(&mut self, items: impl IntoIterator<Item = T>) -> Vec<T> {
        let mut items: Vec<T> = items.into_iter().collect();
        self.shuffle(&mut items);
        items
    }

    pub fn seed(&mut self) -> u64 {
        u64::from(self.0.next_u32()) << 32 | u64::from(self.0.next_u32())
    }

    pub fn coin(&mut self) -> bool {
        self.below(2) == 0
    }

    pub(crate) fn cell_of(&mut self, cells: CellSet) -> Option<Cell> {
        cells.iter().nth(self.below(cells.len()))
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.below(items.len())).copied()
    }
}

/// The SplitMix64 finaliser, so that neighbouring seeds share nothing.
pub(super) fn scramble(value: u64) -> u64 {
    let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ value >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ value >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ value >> 31
}
