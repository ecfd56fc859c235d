//! From the cells as they were seen to a board, and what is in doubt on it.

use super::cells::SeenCell;
use super::frame::Frame;
use super::network::Ink;
use super::split::{is_one_puzzle, split};
use crate::board::{Board, Cell, CellSet, Digit, DigitSet, Grid, Rules};
use crate::format::{Doubt, Doubts};
use crate::rules::{self, FEWEST_CLUES};

/// A cell is in doubt when the network gives its reading less of a chance than this.
const SURE: f32 = 0.93;
const SURE_OF_A_HAND: f32 = 0.97;

/// A board as a picture shows it.
#[derive(Clone, Debug)]
pub struct Reading {
    pub board: Board,
    pub doubts: Doubts,
    /// What the network was shown of each cell, which it can also be trained on.
    pub inks: Vec<Ink>,
}

impl Reading {
    /// None if the cells are not a Sudoku's, but those of a table or of another game.
    pub(super) fn of(cells: &[SeenCell], frame: &Frame) -> Option<Self> {
        let digit = |cell: Cell| Digit::new(cells[cell.index()].guess.value() as u8);
        let filled = CellSet::ALL.filter(|cell| digit(cell).is_some());
        let clear = filled.filter(|cell| cells[cell.index()].guess.confidence() > 0.8);
        let variety = clear.iter().filter_map(digit).collect::<DigitSet>().len();
        let unclear = cells
            .iter()
            .filter(|cell| cell.guess.confidence() < 0.5)
            .count();
        let is_sudoku = if frame.has_boxes && frame.is_clear() {
            variety >= 4 && unclear * 2 <= clear.len()
        } else {
            variety >= 7 && clear.len() >= FEWEST_CLUES && unclear * 4 <= clear.len()
        };
        if !is_sudoku {
            return None;
        }
        let mut digits = Grid::EMPTY;
        for cell in filled.iter() {
            digits[cell] = digit(cell);
        }
        // A frame that is in the wrong place makes digits of lines, and those clash everywhere.
        let clashing = rules::clashing_cells(&Rules::CLASSIC.violations(&digits));
        let unsure = cells
            .iter()
            .filter(|cell| cell.is_suspect || cell.guess.confidence() < SURE);
        if (!frame.is_clear() || unsure.count() >= 10) && clashing.len() * 4 > filled.len() {
            return None;
        }
        let split = split(cells, &digits);
        let mut board = Board::from(digits.without(filled - split.givens));
        board.enter_all(&digits);
        let confidence = |cell: Cell| cells[cell.index()].guess.confidence();
        let is_unsure = |cell: Cell| {
            let is_written = board.has_entries() && cells[cell.index()].guess.handwritten > 0.0;
            confidence(cell) < if is_written { SURE_OF_A_HAND } else { SURE }
                || cells[cell.index()].is_suspect
        };
        let doubtful = CellSet::ALL.filter(is_unsure) | doubted_by_the_rules(&board, confidence);
        let doubt = |cell: Cell| Doubt {
            cell,
            pixels: as_bytes(&cells[cell.index()].ink),
        };
        Some(Self {
            board,
            doubts: Doubts {
                cells: doubtful.iter().map(doubt).collect(),
                is_split_unclear: split.is_unclear,
            },
            inks: cells.iter().map(|cell| cell.ink).collect(),
        })
    }
}

fn as_bytes(ink: &Ink) -> Vec<u8> {
    ink.iter().map(|ink| (ink * 255.0) as u8).collect()
}

/// The least sure cell of each conflict, and the least sure of all if the clues make no puzzle.
fn doubted_by_the_rules(board: &Board, confidence: impl Fn(Cell) -> f32) -> CellSet {
    let least_sure = |cells: CellSet, count: usize| {
        let mut cells: Vec<Cell> = cells.iter().collect();
        cells.sort_by(|&a, &b| confidence(a).total_cmp(&confidence(b)));
        cells.into_iter().take(count).collect::<CellSet>()
    };
    let conflicts = rules::conflicts(board.digits());
    let clashing: CellSet = conflicts
        .iter()
        .map(|conflict| least_sure(conflict.cells, 1))
        .collect();
    let clues = board.givens();
    let is_no_puzzle = rules::is_valid(clues) && !is_one_puzzle(clues);
    least_sure(clashing, 8) | least_sure(CellSet::ALL, if is_no_puzzle { 3 } else { 0 })
}
