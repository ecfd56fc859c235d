//! How unlikely a slip is, in points. Each point stands for odds of about two or three to one.

use super::slip::{Kind, Reach, Slip};
use super::typing::Typing;
use crate::board::{Cell, Grid};
use crate::solve::Symmetry;

/// The count of keys is not the one that the slip would give. People also leave out or add blanks
/// at the end, so this is no proof.
const WRONG_COUNT: u32 = 4;
/// Nearly all printed puzzles have a symmetry, and few boards have one by chance.
const NO_SYMMETRY: u32 = 6;

pub fn points(slip: &Slip, typing: &Typing) -> u32 {
    let count = if typing.keys().is_none_or(|keys| fits_count(slip.kind, keys)) {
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
    is_symmetric(&slip.mended, slip.row_to_type())
}

/// What the repair makes up, and how rare its slip is.
fn invention(kind: Kind) -> u32 {
    match kind {
        Kind::Skipped(None, _) | Kind::DoubledRow => 0,
        Kind::Doubled(_, Reach::BoardAndLost(_)) => 2,
        Kind::Doubled(..) => 0,
        Kind::Swapped => 1,
        Kind::Skipped(Some(_), _) | Kind::Stray(_) => 2,
        Kind::Wrong {
            typed: Some(_),
            meant: Some(_),
        } => 2,
        Kind::Wrong { .. } | Kind::SkippedRow => 3,
    }
}

fn fits_count(kind: Kind, keys: usize) -> bool {
    match kind {
        Kind::Skipped(_, Reach::Row(_)) | Kind::Doubled(_, Reach::Row(_)) => keys <= 81,
        Kind::Skipped(..) => keys == 80,
        Kind::Doubled(_, Reach::Board) | Kind::Stray(_) => keys == 82,
        Kind::Doubled(..) | Kind::Swapped | Kind::Wrong { .. } => keys == 81,
        Kind::DoubledRow => keys >= 81,
        Kind::SkippedRow => keys == 72,
    }
}

/// Under half a turn, either mirror or either diagonal. An `unknown_row` could hold anything.
pub fn is_symmetric(givens: &Grid, unknown_row: Option<usize>) -> bool {
    let fits = |partner: Cell| givens[partner].is_some() || Some(partner.row()) == unknown_row;
    let holds = |partner: &dyn Fn(Cell) -> Cell| givens.iter().all(|(cell, _)| fits(partner(cell)));
    let half_turn = |cell| Symmetry::Rotational.partner(cell);
    // With half a turn, these give the other mirror and the other diagonal.
    let holds_either_way = |symmetry: Symmetry| {
        holds(&|cell| symmetry.partner(cell)) || holds(&|cell| half_turn(symmetry.partner(cell)))
    };
    holds(&half_turn) || holds_either_way(Symmetry::Mirror) || holds_either_way(Symmetry::Diagonal)
}
