//! From the cells as they were seen to a board, and what is in doubt on it.

use super::cells::SeenCell;
use super::frame::Frame;
use super::markings::Markings;
use super::network::Ink;
use super::split::{is_one_puzzle, split};
use crate::board::{Board, Cell, CellSet, Digit, DigitSet, Grid, Rules, Variant};
use crate::format::{About, Doubt, Doubts};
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

/// Whether the cells hold a Sudoku's digits, and not those of a table or of another game.
pub fn are_digits(cells: &[SeenCell], frame: &Frame) -> bool {
    let (clear, beyond): (Vec<Digit>, Vec<Digit>) = cells
        .iter()
        .filter(|cell| cell.guess.confidence() > 0.8)
        .filter_map(|cell| Digit::new(cell.guess.value() as u8))
        .partition(|digit| digit.index() < frame.size);
    let variety = clear.iter().copied().collect::<DigitSet>().len();
    let unclear = cells
        .iter()
        .filter(|cell| cell.guess.confidence() < 0.5)
        .count();
    if frame.size < 9 {
        variety * 2 >= frame.size && (unclear + 2 * beyond.len()) * 2 <= clear.len()
    } else if frame.has_boxes && frame.is_clear() {
        variety >= 4 && unclear * 2 <= clear.len()
    } else {
        variety >= 7 && clear.len() >= FEWEST_CLUES && unclear * 4 <= clear.len()
    }
}

impl Reading {
    /// None if the grid is no Sudoku.
    pub(super) fn of(cells: &[SeenCell], markings: &Markings<'_>) -> Option<Self> {
        let (rules, frame) = (&markings.rules, &markings.drawing.frame);
        let seen = |cell: Cell| &cells[rules.position_of(cell)];
        let mut as_seen = Grid::EMPTY;
        for cell in rules.cells().iter() {
            as_seen[cell] = Digit::new(seen(cell).guess.value() as u8);
        }
        let digits = rules.fitted(&as_seen);
        let filled = digits.filled();
        // A killer needs no digit, and the regions of a large jigsaw do not come by chance.
        let is_drawn_as_one = frame.is_clear()
            && (rules.is_killer() || rules.kind().has(Variant::Jigsaw) && rules.size() == 9);
        // A frame that is in the wrong place makes digits of lines, and those clash everywhere.
        let clashing = rules::clashing_cells(&rules.violations(&digits));
        let unsure = cells
            .iter()
            .filter(|cell| cell.is_suspect || cell.guess.confidence() < SURE);
        let is_misplaced = (!frame.is_clear() || unsure.count() > rules.size())
            && clashing.len() * 4 > filled.len();
        if !is_drawn_as_one && (is_misplaced || !are_digits(cells, frame)) {
            return None;
        }
        let split = split(cells, &digits, rules);
        let mut board = Board::new(rules.clone(), digits.without(filled - split.givens));
        board.enter_all(&digits);
        let confidence = |cell: Cell| seen(cell).guess.confidence();
        let is_unsure = |cell: Cell| {
            let is_written = board.has_entries() && seen(cell).guess.handwritten > 0.0;
            confidence(cell) < if is_written { SURE_OF_A_HAND } else { SURE }
                || seen(cell).is_suspect
                || as_seen[cell] != digits[cell]
        };
        let is_a_puzzle = is_one_puzzle(rules, board.givens());
        let mut doubts = markings.doubts(is_a_puzzle);
        let is_unexplained =
            !is_a_puzzle && doubts.is_empty() && rules.violations(board.givens()).is_empty();
        let doubtful = rules.cells().filter(is_unsure)
            | doubted_by_the_rules(rules, &digits, is_unexplained, confidence);
        doubts.extend(
            doubtful
                .iter()
                .map(|cell| Doubt::new(cell, About::Digit, &seen(cell).ink)),
        );
        Some(Self {
            board,
            doubts: Doubts::new(doubts, split.is_unclear),
            inks: cells.iter().map(|cell| cell.ink).collect(),
        })
    }
}

/// The least sure cell of each conflict, and the least sure of all if nothing else explains why the clues make no
/// puzzle.
fn doubted_by_the_rules(
    rules: &Rules,
    digits: &Grid,
    is_unexplained: bool,
    confidence: impl Fn(Cell) -> f32,
) -> CellSet {
    let least_sure = |cells: CellSet, count: usize| {
        let mut cells: Vec<Cell> = cells.iter().collect();
        cells.sort_by(|&a, &b| confidence(a).total_cmp(&confidence(b)));
        cells.into_iter().take(count).collect::<CellSet>()
    };
    let conflicts = rules.violations(digits);
    let clashing: CellSet = conflicts
        .iter()
        .map(|conflict| least_sure(conflict.cells, 1))
        .collect();
    least_sure(clashing, 8) | least_sure(rules.cells(), if is_unexplained { 3 } else { 0 })
}
