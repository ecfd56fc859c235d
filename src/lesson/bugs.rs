//! The classic bugs of a Sudoku validator. They live in this copy of the one pass, which only lessons run.

use super::{Check, Step};
use crate::board::{Cell, Digit, Grid, Unit, UnitKind};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Bug {
    BoxIndex,
    EmptyCounts,
    Shift,
    Unsolvable,
}

impl Bug {
    pub const ALL: [Self; 4] = [
        Self::BoxIndex,
        Self::EmptyCounts,
        Self::Shift,
        Self::Unsolvable,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::BoxIndex => "box-index",
            Self::EmptyCounts => "empty-cell",
            Self::Shift => "shift",
            Self::Unsolvable => "unsolvable",
        }
    }

    pub fn explanation(self) -> &'static str {
        match self {
            Self::BoxIndex => "Without the * 3, different boxes share an index.",
            Self::EmptyCounts => "An empty cell is taken as the value 0, which repeats.",
            Self::Shift => "It tests bit d - 1 but sets bit d, and so misses repeats.",
            Self::Unsolvable => "It asks for a solution, which a valid board need not have.",
        }
    }

    /// The first rows of a small board that it misjudges.
    fn rows(self) -> &'static [&'static str] {
        match self {
            Self::BoxIndex => &["...5", "", "", "5"],
            Self::EmptyCounts => &["1.2.3"],
            Self::Shift => &["3.7.3"],
            Self::Unsolvable => &["12345678", "........9"],
        }
    }

    pub fn exposing_board(self) -> Grid {
        let mut grid = Grid::EMPTY;
        for (row, text) in self.rows().iter().enumerate() {
            for (column, byte) in text.bytes().enumerate() {
                grid[Cell::from_index(row * 9 + column)] = Digit::from_ascii(byte);
            }
        }
        grid
    }

    pub(super) fn one_pass(self, grid: &Grid) -> Vec<Step> {
        let mut masks = [0_u16; 27];
        let step = |cell: Cell| {
            let (tested, set) = self.bits(grid[cell].map_or(0, Digit::get));
            let [row, column, _] = cell.units();
            let check = |unit: Unit| {
                let before = masks[unit.slot()];
                masks[unit.slot()] |= set;
                Check {
                    unit,
                    before,
                    after: before | set,
                    is_repeat: before & tested != 0,
                }
            };
            let checks = [row, column, self.box_of(cell)].map(check).into();
            Step {
                cell,
                digit: grid[cell],
                bit: tested,
                checks,
            }
        };
        Cell::all().map(step).collect()
    }

    /// The bit that is tested for the value `d`, and the one that is set.
    fn bits(self, d: u8) -> (u16, u16) {
        match self {
            Self::EmptyCounts => (1 << d, 1 << d),
            _ if d == 0 => (0, 0),
            Self::Shift => (1 << (d - 1), 1 << d),
            Self::BoxIndex | Self::Unsolvable => (1 << (d - 1), 1 << (d - 1)),
        }
    }

    fn box_of(self, cell: Cell) -> Unit {
        match self {
            Self::BoxIndex => Unit::of(UnitKind::Box, cell.row() / 3 + cell.column() / 3),
            _ => cell.unit(UnitKind::Box),
        }
    }
}
