//! The 81 places on a board, and the rows, columns and boxes that they make.

use std::fmt;

use super::{CellSet, Digit};

/// One of the 81 places on a board. It displays as `r4c1`, and orders as it is read.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug, Default)]
pub struct Cell(u8);

impl Cell {
    /// The cell in this row and column, both counted from zero.
    pub const fn new(row: usize, column: usize) -> Option<Self> {
        if row < 9 && column < 9 {
            Some(Self::from_index(row * 9 + column))
        } else {
            None
        }
    }

    /// The 81 cells in reading order.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..81).map(Self)
    }

    /// The position in reading order, from 0 to 80.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The row, from 0 to 8.
    pub const fn row(self) -> usize {
        self.index() / 9
    }

    /// The column, from 0 to 8.
    pub const fn column(self) -> usize {
        self.index() % 9
    }

    /// The box, from 0 to 8 in reading order.
    pub const fn box_index(self) -> usize {
        (self.row() / 3) * 3 + self.column() / 3
    }

    /// The row, the column and the box that hold this cell.
    pub const fn units(self) -> [Unit; 3] {
        [
            self.unit(UnitKind::Row),
            self.unit(UnitKind::Column),
            self.unit(UnitKind::Box),
        ]
    }

    pub(crate) const fn unit(self, kind: UnitKind) -> Unit {
        let index = match kind {
            UnitKind::Row => self.row(),
            UnitKind::Column => self.column(),
            UnitKind::Box => self.box_index(),
        };
        Unit::of(kind, index)
    }

    /// From the numbers that people give a row and a column, which start at 1.
    pub(crate) const fn numbered(row: Digit, column: Digit) -> Self {
        Self::from_index(row.index() * 9 + column.index())
    }

    pub(crate) const fn from_index(index: usize) -> Self {
        debug_assert!(index < 81);
        Self(index as u8)
    }

    pub(crate) const FIRST: Self = Self(0);

    /// The cell so many rows down and columns right, if that is on the board.
    pub(crate) fn offset(self, down: isize, right: isize) -> Option<Self> {
        Self::new(
            self.row().checked_add_signed(down)?,
            self.column().checked_add_signed(right)?,
        )
    }

    /// Rows apart plus columns apart.
    pub(crate) fn distance(self, other: Self) -> usize {
        self.row().abs_diff(other.row()) + self.column().abs_diff(other.column())
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row() + 1, self.column() + 1)
    }
}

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
