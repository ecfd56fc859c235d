//! The edits of a player, and of the aids that play for them.

use super::{Direction, Editor, Refusal};
use crate::board::{Board, Cell, CellSet, Digit, DigitSet, Grid, Square};
use crate::solve::Step;
use crate::solve::advice::{has_complete_marks, wrong_entries};

/// With `tidy`, the digit's marks leave its row, column and box, unless it conflicts.
fn enter(board: &mut Board, cell: Cell, digit: Digit, tidy: bool) {
    board.set(cell, Square::Entry(digit));
    board.set_marks(cell, DigitSet::EMPTY);
    if tidy && board.digits().legal_digits(cell).contains(digit) {
        board.unmark(cell.peers(), digit);
    }
}

impl Editor {
    pub fn type_entry(&mut self, digit: Digit, tidy: bool) -> Result<(), Refusal> {
        let cell = self.cursor;
        match self.board().get(cell) {
            Square::Given(_) => Err(Refusal::Given),
            _ => self.edit(|board| enter(board, cell, digit, tidy)),
        }
    }

    /// Enters the true digit in each of `cells` that is not a given.
    pub fn reveal(&mut self, cells: CellSet, solution: &Grid, tidy: bool) -> Result<(), Refusal> {
        let hidden = solution
            .without(CellSet::ALL - cells)
            .without(self.board().givens().filled());
        self.edit(|board| {
            for (cell, digit) in hidden.iter() {
                enter(board, cell, digit, tidy);
            }
        })
    }

    pub fn apply_step(&mut self, step: &Step, tidy: bool) -> Result<(), Refusal> {
        self.move_to(step.targets().first().unwrap_or(self.cursor));
        self.edit(|board| {
            if let Some((cell, digit)) = step.place {
                enter(board, cell, digit, tidy);
                return;
            }
            // A candidate can only be removed from marks that are there.
            if !has_complete_marks(board) {
                board.mark_legal_digits();
            }
            for &(cell, digit) in &step.remove {
                board.unmark(CellSet::of(cell), digit);
            }
        })
    }

    /// Undoes until no entry is wrong, and returns the number of steps. Mistakes that came with the
    /// file have no step to undo, so they are emptied instead.
    pub fn back_to_before_mistakes(&mut self, solution: &Grid) -> Result<usize, Refusal> {
        let givens = *self.board().givens();
        let earlier = self.document.earlier_boards();
        let same_puzzle = [self.board()]
            .into_iter()
            .chain(earlier)
            .take_while(|board| *board.givens() == givens);
        let Some(steps) = same_puzzle
            .into_iter()
            .position(|board| wrong_entries(board, solution).is_empty())
        else {
            let wrong = wrong_entries(self.board(), solution);
            self.edit(|board| {
                for cell in wrong.iter() {
                    board.set(cell, Square::Empty);
                }
            })?;
            return Ok(1);
        };
        for _ in 0..steps {
            if let Some(cell) = self.document.travel_on_board(Direction::Undo) {
                self.return_to(cell);
            }
        }
        Ok(steps)
    }
}
