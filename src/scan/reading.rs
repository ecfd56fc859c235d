//! From the cells as they were seen to a board: which digits are givens, and which are in doubt.

use super::cells::SeenCell;
use super::frame::Frame;
use super::network::Ink;
use super::picture::{distance, median};
use crate::board::{Board, Cell, CellSet, Digit, DigitSet, Square};
use crate::format::{Doubt, Doubts};
use crate::rules::{self, FEWEST_CLUES};
use crate::solve::count_solutions;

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
        let entry_odds = entry_odds(cells, filled);
        let mut board = Board::default();
        for (cell, digit) in filled.iter().filter_map(|cell| Some((cell, digit(cell)?))) {
            let is_entry = entry_odds[cell.index()] > 0.0;
            board.set(
                cell,
                if is_entry {
                    Square::Entry(digit)
                } else {
                    Square::Given(digit)
                },
            );
        }
        // A frame that is in the wrong place makes digits of lines, and those clash everywhere.
        let clashing = rules::clashing_cells(&rules::conflicts(board.digits()));
        if !frame.is_clear() && clashing.len() * 4 > filled.len() {
            return None;
        }
        let confidence = |cell: Cell| cells[cell.index()].guess.confidence();
        let is_unsure = |cell: Cell| {
            let is_written = board.has_entries() && cells[cell.index()].guess.handwritten > 0.0;
            confidence(cell) < if is_written { SURE_OF_A_HAND } else { SURE }
                || filled.contains(cell) && entry_odds[cell.index()].abs() < 1.0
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
                is_split_unclear: false,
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
    let is_no_puzzle = clues.filled().len() >= FEWEST_CLUES
        && rules::is_valid(clues)
        && count_solutions(clues, 2) != 1;
    least_sure(clashing, 8) | least_sure(CellSet::ALL, if is_no_puzzle { 3 } else { 0 })
}

/// For each cell, the log odds that its digit is an entry and not a given.
fn entry_odds(cells: &[SeenCell], filled: CellSet) -> Vec<f32> {
    let digits: Vec<&SeenCell> = filled.iter().map(|cell| &cells[cell.index()]).collect();
    let is_written =
        |cell: &&SeenCell| cell.guess.handwritten > 3.0 && cell.guess.confidence() > 0.8;
    let (written, printed): (Vec<_>, Vec<_>) = digits.iter().copied().partition(is_written);
    // No camera sees one colour in many cells.
    let alike = |cell: &SeenCell| {
        cells
            .iter()
            .filter(|other| distance(cell.paper_colour, other.paper_colour) < 1.0)
            .count()
    };
    let is_screen = cells.iter().any(|cell| alike(cell) >= 30);
    if is_screen && written.len() < 5 {
        let clue = colour_of_clues(&digits);
        // A thin stroke comes out paler, so the clues' colour may be mixed with a little paper.
        let is_other = |cell: &SeenCell| {
            let paled =
                |share: f32| [0, 1, 2].map(|c| clue[c] + share * (cell.paper_colour[c] - clue[c]));
            [0.0, 0.1, 0.2]
                .iter()
                .all(|&share| distance(cell.ink_colour, paled(share)) > OTHER_COLOUR)
        };
        let others: Vec<_> = digits.iter().filter(|cell| is_other(cell)).collect();
        // Apps light up every copy of the digit under the cursor.
        let is_highlight = others.len() > 1
            && others
                .iter()
                .all(|cell| cell.guess.value() == others[0].guess.value());
        let odds = |cell| {
            if is_other(cell) && !is_highlight {
                9.0
            } else {
                -9.0
            }
        };
        return cells.iter().map(odds).collect();
    }
    if written.len() < 3 {
        return cells
            .iter()
            .map(|cell| cell.guess.handwritten - 6.0)
            .collect();
    }
    // A pen's colour differs from the print's, which settles a digit whose shape could be either.
    let tint = |cell: &SeenCell| {
        [0, 1, 2].map(|c| (cell.ink_colour[c] + 20.0) / (cell.paper_colour[c] + 20.0))
    };
    let printed = printed
        .into_iter()
        .filter(|cell| cell.guess.handwritten < -3.0);
    if printed.clone().count() < FEWEST_CLUES / 2 {
        // The clues may be in a font that looks written. They are then black, beside a coloured pen.
        let is_black = |cell: &SeenCell| colourfulness(tint(cell)) < 0.1;
        let black = digits.iter().filter(|cell| is_black(cell)).count();
        let has_both = black >= FEWEST_CLUES && digits.len() >= black + 3;
        let odds = |cell: &SeenCell| {
            if has_both && is_black(cell) {
                -9.0
            } else {
                cell.guess.handwritten + 6.0
            }
        };
        return cells.iter().map(odds).collect();
    }
    let print = median(printed.map(tint));
    let pen = median(written.into_iter().map(tint));
    let odds = |cell: &SeenCell| {
        let nearer_the_pen = distance(tint(cell), print) - distance(tint(cell), pen);
        cell.guess.handwritten + 1.5 + (15.0 * nearer_the_pen).clamp(-6.0, 6.0)
    };
    cells.iter().map(odds).collect()
}

/// How far apart two colours of an app's digits must be, with channels from 0 to 255.
const OTHER_COLOUR: f32 = 50.0;

/// Of the colours that enough digits share to be the clues, the greyest and strongest.
fn colour_of_clues(digits: &[&SeenCell]) -> [f32; 3] {
    let alike = |colour| {
        digits
            .iter()
            .filter(move |other| distance(colour, other.ink_colour) < OTHER_COLOUR / 2.0)
    };
    let plainness = |cell: &SeenCell| {
        let is_common = alike(cell.ink_colour).count() >= FEWEST_CLUES.min(digits.len() / 2);
        let strength =
            distance(cell.ink_colour, cell.paper_colour) - 2.0 * colourfulness(cell.ink_colour);
        (is_common, strength as i32)
    };
    let plainest = digits.iter().max_by_key(|cell| plainness(cell));
    median(
        plainest
            .into_iter()
            .flat_map(|cell| alike(cell.ink_colour))
            .map(|cell| cell.ink_colour),
    )
}

fn colourfulness([r, g, b]: [f32; 3]) -> f32 {
    r.max(g).max(b) - r.min(g).min(b)
}
