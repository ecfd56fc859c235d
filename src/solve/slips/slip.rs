//! The slips of typing, and how each is told.
//!
//! Slips are ranked by points for how unlikely they are. Each point stands for odds of about two or
//! three to one.

use std::fmt;

use super::typing::{Stroke, Typing};
use crate::board::{Cage, Cell, CellSet, Digit, Grid, Rules};
use crate::solve::Symmetry;

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Slip {
    /// The cell at which the slip was made. For a row, it is the first cell.
    pub cell: Cell,
    pub kind: Kind,
    /// The givens and the rules without it.
    pub mended: Grid,
    pub rules: Rules,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Kind {
    Skipped(Stroke, Reach),
    Doubled(Stroke, Reach),
    /// A key that is neither of the puzzle nor the same as its neighbour.
    Stray(Stroke),
    /// This key and the next were swapped.
    Swapped,
    Wrong {
        typed: Stroke,
        meant: Stroke,
    },
    DoubledRow,
    /// A row was skipped. Its clues are lost, so the repair only makes room for them.
    SkippedRow,
    /// The cage has the wrong sum.
    Sum {
        typed: u8,
        meant: u8,
    },
    /// The cage and the one at this cell have each other's sums.
    SwappedSums(Cell),
}

/// How far the cells after a slip were moved by it.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Reach {
    Board,
    /// The slip reaches to the end of this row, where Enter put the typing right again.
    Row(usize),
    /// The slip reaches to the end of the board, and the last key was lost. It must have been this
    /// clue.
    BoardAndLost(Digit),
}

impl Slip {
    /// Whether the repair leaves every other clue where it is.
    pub fn is_in_place(&self) -> bool {
        matches!(self.kind, Kind::Swapped | Kind::Wrong { .. })
    }

    /// The cells of the cages whose sums the repair changes.
    pub fn cages(&self) -> CellSet {
        let corners = match self.kind {
            Kind::Sum { .. } => [self.cell; 2],
            Kind::SwappedSums(other) => [self.cell, other],
            _ => return CellSet::EMPTY,
        };
        corners
            .into_iter()
            .filter_map(|corner| self.rules.cage_of(corner))
            .map(Cage::cells)
            .collect()
    }

    /// The row that is still to be typed after the repair.
    pub fn row_to_type(&self) -> Option<usize> {
        let last_row = self.rules.size() - 1;
        let is_last_row_empty = || self.mended.iter().all(|(cell, _)| cell.row() < last_row);
        match self.kind {
            Kind::SkippedRow => Some(self.cell.row()),
            Kind::DoubledRow if is_last_row_empty() => Some(last_row),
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
                let next = self.rules.cell_after(cell).unwrap_or(cell);
                format!("{cell} and {next} were swapped")
            }
            Kind::Wrong { typed, meant } => {
                format!("{cell} is {}, not {}", bare(meant), bare(typed))
            }
            Kind::Sum { typed, meant } => format!("the sum at {cell} is {meant}, not {typed}"),
            Kind::SwappedSums(other) => format!("the sums at {cell} and {other} were swapped"),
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
                format!(
                    "the rest moves one cell {way}, and {} is {digit}",
                    self.rules.last_cell()
                )
            }
        };
        Some(match self.kind {
            Kind::Skipped(_, reach) => shift(reach, "on"),
            Kind::Doubled(_, reach) => shift(reach, "back"),
            Kind::Stray(_) => shift(Reach::Board, "back"),
            Kind::DoubledRow => "the rest moves one row up".into(),
            Kind::SkippedRow => "the rest moves one row down, to make room for it".into(),
            Kind::Swapped | Kind::Wrong { .. } | Kind::Sum { .. } | Kind::SwappedSums(_) => {
                return None;
            }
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

/// The count of keys is not the one that the slip would give. People also leave out or add blanks
/// at the end, so this is no proof.
const WRONG_COUNT: u32 = 4;
/// Nearly all printed puzzles have a symmetry, and few boards have one by chance.
const NO_SYMMETRY: u32 = 6;

pub fn points(slip: &Slip, typing: &Typing) -> u32 {
    let count = if typing
        .surplus(&slip.rules)
        .is_none_or(|surplus| fits_count(slip, surplus))
    {
        0
    } else {
        WRONG_COUNT
    };
    let pattern = if is_mended_symmetric(slip) {
        0
    } else {
        NO_SYMMETRY
    };
    invention(slip.kind) + count + pattern
}

pub fn is_mended_symmetric(slip: &Slip) -> bool {
    is_symmetric(&slip.rules, &slip.mended, slip.row_to_type())
}

/// What the repair makes up, and how rare its slip is.
fn invention(kind: Kind) -> u32 {
    match kind {
        Kind::Skipped(None, _) | Kind::DoubledRow => 0,
        Kind::Doubled(_, Reach::BoardAndLost(_)) => 2,
        Kind::Doubled(..) => 0,
        Kind::Swapped | Kind::SwappedSums(_) => 1,
        // One wrong key changes either the tens or the units.
        Kind::Sum { typed, meant } => {
            if typed / 10 == meant / 10 || typed % 10 == meant % 10 {
                0
            } else {
                2
            }
        }
        Kind::Skipped(Some(_), _) | Kind::Stray(_) => 2,
        Kind::Wrong {
            typed: Some(_),
            meant: Some(_),
        } => 2,
        Kind::Wrong { .. } | Kind::SkippedRow => 3,
    }
}

/// `surplus` is how many more keys were typed than there are cells.
fn fits_count(slip: &Slip, surplus: isize) -> bool {
    match slip.kind {
        Kind::Skipped(_, Reach::Row(_)) | Kind::Doubled(_, Reach::Row(_)) => surplus <= 0,
        Kind::Skipped(..) => surplus == -1,
        Kind::Doubled(_, Reach::Board) | Kind::Stray(_) => surplus == 1,
        Kind::Doubled(..) | Kind::Swapped | Kind::Wrong { .. } => surplus == 0,
        Kind::Sum { .. } | Kind::SwappedSums(_) => true,
        Kind::DoubledRow => surplus >= 0,
        Kind::SkippedRow => surplus == -(slip.rules.size() as isize),
    }
}

/// Under half a turn, either mirror or either diagonal. An `unknown_row` could hold anything.
pub fn is_symmetric(rules: &Rules, givens: &Grid, unknown_row: Option<usize>) -> bool {
    let fits = |partner: Cell| givens[partner].is_some() || Some(partner.row()) == unknown_row;
    let holds = |symmetry: Symmetry| {
        givens
            .iter()
            .all(|(cell, _)| fits(symmetry.partner(cell, rules)))
    };
    Symmetry::ALL
        .into_iter()
        .any(|symmetry| symmetry != Symmetry::None && holds(symmetry))
}
