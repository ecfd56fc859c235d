//! The slips of typing, and how each is told.

use std::fmt;

use super::typing::Stroke;
use crate::board::{Cell, Digit, Grid};

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Slip {
    /// Where it was made. For a row, its first cell.
    pub cell: Cell,
    pub kind: Kind,
    /// The givens without it.
    pub mended: Grid,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Kind {
    Skipped(Stroke, Reach),
    Doubled(Stroke, Reach),
    /// A key that is neither of the puzzle nor the same as its neighbour.
    Stray(Stroke),
    /// This key and the next.
    Swapped,
    Wrong {
        typed: Stroke,
        meant: Stroke,
    },
    DoubledRow,
    /// Its clues are lost, so the repair only makes room for them.
    SkippedRow,
}

/// How far the cells after a slip were moved by it.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Reach {
    Board,
    /// To the end of this row, where Enter put the typing right again.
    Row(usize),
    /// To the end of the board, and the last key was lost. It must have been this clue.
    BoardAndLost(Digit),
}

impl Slip {
    /// Whether the repair leaves every other clue where it is.
    pub fn is_in_place(&self) -> bool {
        matches!(self.kind, Kind::Swapped | Kind::Wrong { .. })
    }

    /// The row that is still to be typed after the repair.
    pub fn row_to_type(&self) -> Option<usize> {
        let is_last_row_empty = || Cell::all().skip(72).all(|cell| self.mended[cell].is_none());
        match self.kind {
            Kind::SkippedRow => Some(self.cell.row()),
            Kind::DoubledRow if is_last_row_empty() => Some(8),
            _ => None,
        }
    }

    /// What happened, without what the repair does: `a blank was skipped at r3c4`.
    pub fn cause(&self) -> String {
        let cell = self.cell;
        let row = cell.row() + 1;
        match self.kind {
            Kind::Skipped(stroke, _) => format!("{} was skipped at {cell}", one(stroke)),
            Kind::Doubled(stroke, _) => format!("{} was doubled at {cell}", one(stroke)),
            Kind::Stray(stroke) => format!("{} slipped in at {cell}", one(stroke)),
            Kind::Swapped => {
                let next = cell.next().unwrap_or(cell);
                format!("{cell} and {next} were swapped")
            }
            Kind::Wrong { typed, meant } => {
                format!("{cell} is {}, not {}", bare(meant), bare(typed))
            }
            Kind::DoubledRow => format!("row {row} was typed twice"),
            Kind::SkippedRow => format!("row {row} was skipped"),
        }
    }

    fn repair(&self) -> Option<String> {
        let shift = |reach, way| match reach {
            Reach::Board => format!("the rest moves one cell {way}"),
            Reach::Row(row) if row == self.cell.row() => {
                format!("the rest of the row moves one cell {way}")
            }
            Reach::Row(row) => format!("the rest up to row {} moves one cell {way}", row + 1),
            Reach::BoardAndLost(digit) => {
                format!("the rest moves one cell {way}, and r9c9 is {digit}")
            }
        };
        Some(match self.kind {
            Kind::Skipped(_, reach) => shift(reach, "on"),
            Kind::Doubled(_, reach) => shift(reach, "back"),
            Kind::Stray(_) => shift(Reach::Board, "back"),
            Kind::DoubledRow => "the rest moves one row up".into(),
            Kind::SkippedRow => "the rest moves one row down, to make room for it".into(),
            Kind::Swapped | Kind::Wrong { .. } => return None,
        })
    }
}

/// `a blank was skipped at r3c4; the rest moves one cell on`
impl fmt::Display for Slip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.repair() {
            Some(repair) => write!(f, "{}; {repair}", self.cause()),
            None => f.write_str(&self.cause()),
        }
    }
}

fn one(stroke: Stroke) -> String {
    match stroke.map(Digit::get) {
        None => "a blank".into(),
        Some(8) => "an 8".into(),
        Some(digit) => format!("a {digit}"),
    }
}

fn bare(stroke: Stroke) -> String {
    stroke.map_or_else(|| "blank".into(), |digit| digit.to_string())
}
