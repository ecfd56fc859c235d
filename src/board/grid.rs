//! A digit or a blank for each cell.

use std::fmt;
use std::ops::{Index, IndexMut};
use std::str::FromStr;

use super::{Cell, CellSet, Digit};

/// A digit or nothing in each of the 81 cells. It may break the rules.
///
/// It displays as, and parses from, 81 characters with `.` (or `0`) for an empty cell.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Grid([Option<Digit>; 81]);

impl Grid {
    /// The grid with no digit.
    pub const EMPTY: Self = Self([None; 81]);

    /// The cells that hold a digit, each with its digit, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = (Cell, Digit)> + Clone + '_ {
        Cell::all()
            .zip(&self.0)
            .filter_map(|(cell, digit)| Some((cell, (*digit)?)))
    }

    /// The cells that hold a digit.
    pub fn filled(&self) -> CellSet {
        self.iter().map(|(cell, _)| cell).collect()
    }

    /// Reads every byte that is not `1` to `9` as an empty cell.
    pub(crate) fn from_ascii(bytes: &[u8; 81]) -> Self {
        let mut grid = Self::EMPTY;
        for (digit, &byte) in grid.0.iter_mut().zip(bytes) {
            *digit = Digit::from_ascii(byte);
        }
        grid
    }

    pub(crate) fn rows(&self) -> &[[Option<Digit>; 9]] {
        self.0.as_chunks().0
    }

    // This and the tests of a whole grid are loops with no early exit, which become vector code.
    pub(crate) fn to_ascii(self) -> [u8; 81] {
        let mut text = [0; 81];
        for (byte, digit) in text.iter_mut().zip(&self.0) {
            *byte = digit.map_or(b'.', Digit::to_ascii);
        }
        text
    }

    pub(crate) fn differs_from(&self, other: &Self) -> bool {
        let value = |digit: &Option<Digit>| digit.map_or(0, Digit::get);
        let pairs = self.0.iter().zip(&other.0);
        pairs.fold(0, |bits, (own, other)| bits | (value(own) ^ value(other))) != 0
    }

    /// The cells in which `other` has another digit, or only one of the two has any.
    pub(crate) fn differences(&self, other: &Self) -> CellSet {
        CellSet::ALL.filter(|cell| self[cell] != other[cell])
    }

    /// This and the next are for a grid of the full size.
    pub(crate) fn empty_cells(&self) -> CellSet {
        CellSet::ALL - self.filled()
    }

    pub(crate) fn is_full(&self) -> bool {
        self.0
            .iter()
            .fold(true, |is_full, digit| is_full & digit.is_some())
    }

    /// The map in which each cell has the number of its part, from 1.
    pub(crate) fn numbering(parts: impl IntoIterator<Item = CellSet>) -> Self {
        let mut map = Self::EMPTY;
        for (number, part) in Digit::all().zip(parts) {
            for cell in part.iter() {
                map[cell] = Some(number);
            }
        }
        map
    }

    pub(crate) fn cells_with(&self, digit: Digit) -> CellSet {
        self.iter()
            .filter(|&(_, held)| held == digit)
            .map(|(cell, _)| cell)
            .collect()
    }

    pub(crate) fn without(mut self, cells: CellSet) -> Self {
        for cell in cells.iter() {
            self[cell] = None;
        }
        self
    }

    /// Whether every digit of `other` stands here too.
    pub(crate) fn extends(&self, other: &Self) -> bool {
        other.iter().all(|(cell, digit)| self[cell] == Some(digit))
    }
}

impl Default for Grid {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl Index<Cell> for Grid {
    type Output = Option<Digit>;
    fn index(&self, cell: Cell) -> &Option<Digit> {
        &self.0[cell.index()]
    }
}

impl IndexMut<Cell> for Grid {
    fn index_mut(&mut self, cell: Cell) -> &mut Option<Digit> {
        &mut self.0[cell.index()]
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(str::from_utf8(&self.to_ascii()).map_err(|_| fmt::Error)?)
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The text was not 81 digits and dots. [`Reader`](crate::Reader) takes other shapes, and says more.
#[derive(Clone, PartialEq, Eq, Debug, thiserror::Error)]
#[error("a grid is 81 characters, each a digit or a dot")]
#[non_exhaustive]
pub struct ParseGridError;

impl FromStr for Grid {
    type Err = ParseGridError;

    fn from_str(text: &str) -> Result<Self, ParseGridError> {
        match <&[u8; 81]>::try_from(text.as_bytes()) {
            Ok(bytes)
                if bytes
                    .iter()
                    .all(|&byte| byte.is_ascii_digit() || byte == b'.') =>
            {
                Ok(Self::from_ascii(bytes))
            }
            _ => Err(ParseGridError),
        }
    }
}
