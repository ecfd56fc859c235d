//! Rows, columns and boxes.

use std::fmt;

use super::{Cell, CellSet};

/// The three kinds of [`Unit`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub enum UnitKind {
    /// Nine cells across.
    Row,
    /// Nine cells down.
    Column,
    /// Three cells by three.
    Box,
}

impl UnitKind {
    pub(crate) const ALL: [Self; 3] = [Self::Row, Self::Column, Self::Box];

    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Row => "row",
            Self::Column => "column",
            Self::Box => "box",
        }
    }

    pub(crate) const fn plural(self) -> &'static str {
        match self {
            Self::Row => "rows",
            Self::Column => "columns",
            Self::Box => "boxes",
        }
    }

    pub(crate) fn units(self) -> impl Iterator<Item = Unit> + Clone {
        (0..9).map(move |index| Unit::of(self, index))
    }
}

/// A row, column or box: nine cells that may not repeat a digit. It displays as `column 1`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub struct Unit {
    kind: UnitKind,
    index: u8,
}

const CELLS: [CellSet; 27] = {
    let mut sets = [CellSet::EMPTY; 27];
    let mut step = 0;
    while step < 81 * 3 {
        let cell = Cell::from_index(step / 3);
        let slot = cell.units()[step % 3].slot();
        sets[slot] = sets[slot].with(cell);
        step += 1;
    }
    sets
};

impl Unit {
    /// The 27 units: rows, then columns, then boxes.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        UnitKind::ALL.into_iter().flat_map(UnitKind::units)
    }

    /// Whether this is a row, a column or a box.
    pub const fn kind(self) -> UnitKind {
        self.kind
    }

    /// Which one of its kind this is, from 0 to 8.
    pub const fn index(self) -> usize {
        self.index as usize
    }

    /// The unit's nine cells.
    pub const fn cells(self) -> CellSet {
        CELLS[self.slot()]
    }

    pub(crate) const fn of(kind: UnitKind, index: usize) -> Self {
        debug_assert!(index < 9);
        Self {
            kind,
            index: index as u8,
        }
    }

    /// The position in [`Unit::all`], for tables with a slot for each unit.
    pub(crate) const fn slot(self) -> usize {
        self.kind as usize * 9 + self.index()
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{} {}", self.kind.name(), self.index + 1))
    }
}
