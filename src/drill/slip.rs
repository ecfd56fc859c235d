//! The mistakes that people make when they write digits into a grid.

use std::fmt;

use crate::board::{Cell, CellSet, Digit, Grid};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Slip {
    Mistyped {
        cell: Cell,
        meant: Digit,
        typed: Digit,
    },
    /// Into the empty cell next to its own.
    OneCellOff {
        from: Cell,
        to: Cell,
    },
    Swapped(Cell, Cell),
    /// The first digit of these cells was left out and written last, so the others are one cell early.
    RunOff(CellSet),
}

/// The slips that can be made on a board with empty cells.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum SlipKind {
    Mistyped,
    OneCellOff,
    Swapped,
}

impl SlipKind {
    pub const ALL: [Self; 3] = [Self::Mistyped, Self::OneCellOff, Self::Swapped];

    /// Every slip of this kind that could be made on the grid.
    pub fn slips(self, grid: &Grid) -> Vec<Slip> {
        let mut slips = Vec::new();
        for (cell, meant) in grid.iter() {
            match self {
                Self::Mistyped => {
                    let others = Digit::all().filter(|&typed| typed != meant);
                    slips.extend(others.map(|typed| Slip::Mistyped { cell, meant, typed }));
                }
                Self::OneCellOff => {
                    let empty = neighbours(cell).filter(|&to| grid[to].is_none());
                    slips.extend(empty.map(|to| Slip::OneCellOff { from: cell, to }));
                }
                Self::Swapped => {
                    let later =
                        neighbours(cell).filter(|&next| next > cell && grid[next].is_some());
                    slips.extend(later.map(|next| Slip::Swapped(cell, next)));
                }
            }
        }
        slips
    }
}

fn neighbours(cell: Cell) -> impl Iterator<Item = Cell> {
    [(-1, 0), (0, -1), (0, 1), (1, 0)]
        .into_iter()
        .filter_map(move |(down, right)| cell.offset(down, right))
}

impl Slip {
    pub(super) fn made_on(self, grid: &Grid) -> Grid {
        let mut slipped = *grid;
        match self {
            Self::Mistyped { cell, typed, .. } => slipped[cell] = Some(typed),
            Self::OneCellOff {
                from: one,
                to: other,
            }
            | Self::Swapped(one, other) => {
                slipped[one] = grid[other];
                slipped[other] = grid[one];
            }
            Self::RunOff(cells) => {
                for (cell, next) in cells.iter().zip(cells.iter().cycle().skip(1)) {
                    slipped[cell] = grid[next];
                }
            }
        }
        slipped
    }

    /// The cells that it changes.
    pub fn cells(self) -> CellSet {
        match self {
            Self::Mistyped { cell, .. } => CellSet::of(cell),
            Self::OneCellOff {
                from: one,
                to: other,
            }
            | Self::Swapped(one, other) => CellSet::of(one).with(other),
            Self::RunOff(cells) => cells,
        }
    }
}

impl fmt::Display for Slip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Mistyped { cell, meant, typed } => write!(f, "{cell} has {typed} for {meant}"),
            Self::OneCellOff { from, to } => write!(f, "the digit in {to} belongs in {from}"),
            Self::Swapped(one, other) => write!(f, "{one} and {other} are swapped"),
            Self::RunOff(cells) => write!(f, "{} are one cell off", cells.join(", ")),
        }
    }
}
