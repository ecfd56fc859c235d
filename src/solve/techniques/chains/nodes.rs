//! A set of a graph's nodes, by their numbers.

use std::ops::{BitAnd, BitOrAssign, Sub};

const WORDS: usize = 12;

#[derive(Clone, Copy, PartialEq, Eq, Default)]
pub struct Nodes([u64; WORDS]);

impl Nodes {
    /// All 729 candidates fit, and a real puzzle leaves room for its groups.
    pub const CAPACITY: usize = WORDS * 64;

    pub fn of(node: usize) -> Self {
        let mut nodes = Self::default();
        nodes.insert(node);
        nodes
    }

    pub fn insert(&mut self, node: usize) {
        self.0[node / 64] |= 1 << (node % 64);
    }

    pub fn contains(&self, node: usize) -> bool {
        self.0[node / 64] >> (node % 64) & 1 == 1
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|&word| word == 0)
    }

    pub fn iter(self) -> impl Iterator<Item = usize> {
        let mut words = self.0;
        let mut at = 0;
        std::iter::from_fn(move || {
            while *words.get(at)? == 0 {
                at += 1;
            }
            let bit = words[at].trailing_zeros() as usize;
            words[at] &= words[at] - 1;
            Some(at * 64 + bit)
        })
    }
}

impl BitOrAssign<&Self> for Nodes {
    fn bitor_assign(&mut self, other: &Self) {
        for (word, other) in self.0.iter_mut().zip(other.0) {
            *word |= other;
        }
    }
}

impl BitAnd for Nodes {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at] & other.0[at]))
    }
}

impl Sub for Nodes {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at] & !other.0[at]))
    }
}
