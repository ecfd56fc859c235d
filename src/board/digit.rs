//! The nine digits, and the colours that are numbered by them.

use std::fmt;
use std::num::NonZeroU8;

/// One of the digits 1 to 9.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub struct Digit(NonZeroU8);

impl Digit {
    /// The digit with this value, if it is from 1 to 9.
    pub const fn new(value: u8) -> Option<Self> {
        match NonZeroU8::new(value) {
            Some(value) if value.get() <= 9 => Some(Self(value)),
            _ => None,
        }
    }

    /// The nine digits, ascending.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..9).map(Self::from_index)
    }

    /// The value, from 1 to 9.
    pub const fn get(self) -> u8 {
        self.0.get()
    }

    pub(crate) const fn from_ascii(byte: u8) -> Option<Self> {
        Self::new(byte.wrapping_sub(b'0'))
    }

    pub(crate) const fn to_ascii(self) -> u8 {
        b'0' + self.get()
    }

    pub(crate) const fn from_index(index: usize) -> Self {
        debug_assert!(index < 9);
        Self(NonZeroU8::MIN.saturating_add(index as u8))
    }

    pub(crate) const fn index(self) -> usize {
        self.get() as usize - 1
    }
}

impl fmt::Display for Digit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A player's colour for a cell. Files number them from 1 to 9, and the editor offers the first few.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Colour(pub Digit);

impl Colour {
    pub const NAMES: [&str; 4] = ["green", "yellow", "teal", "purple"];

    /// The colour's place among [`Self::NAMES`]. None for a further one that another program has used.
    pub fn named_index(self) -> Option<usize> {
        Some(self.0.index()).filter(|&index| index < Self::NAMES.len())
    }
}
