//! Digits, blanks, Backspace and Enter. In Givens mode the grid types like a text field.

use super::trail::Typed;
use super::{Editor, Mode, Refusal};
use crate::board::{Board, Cell, Digit, DigitSet, Square};

fn put(board: &mut Board, cell: Cell, (square, marks): (Square, DigitSet)) {
    board.set(cell, square);
    board.set_marks(cell, marks);
}

impl Editor {
    /// Types a clue, or a blank for None, and with `advance` moves on in reading order.
    pub fn type_given(&mut self, digit: Option<Digit>, advance: bool) -> Result<(), Refusal> {
        let cell = self.cursor;
        if self.trail.last().is_some_and(|last| last.cell == cell) {
            return Err(Refusal::PastTheEnd);
        }
        let was = (self.board().get(cell), self.board().marks(cell));
        self.edit_at(cell, |board| {
            put(
                board,
                cell,
                (digit.map_or(Square::Empty, Square::Given), DigitSet::EMPTY),
            )
        })?;
        if advance {
            self.trail.push(Typed {
                cell,
                was,
                entered: false,
            });
            self.cursor = cell.next().unwrap_or(cell);
        }
        Ok(())
    }

    pub fn toggle_mark(&mut self, digit: Digit) -> Result<(), Refusal> {
        let cell = self.cursor;
        match self.board().get(cell) {
            Square::Empty => {
                self.edit(|board| board.set_marks(cell, board.marks(cell).toggled(digit)))
            }
            Square::Given(_) if self.mode() == Mode::Play => Err(Refusal::Given),
            _ => Err(Refusal::MarkOnDigit),
        }
    }

    pub fn erase(&mut self) -> Result<(), Refusal> {
        let cell = self.cursor;
        if self.mode() == Mode::Play && self.board().givens()[cell].is_some() {
            return Err(Refusal::Given);
        }
        self.edit(|board| put(board, cell, (Square::Empty, DigitSet::EMPTY)))
    }

    /// Gives the last typed cell back what it held. After a move, it empties this cell.
    pub fn backspace(&mut self) -> Result<(), Refusal> {
        let Some(Typed { cell, was, .. }) = self.trail.pop() else {
            return self.erase();
        };
        self.cursor = cell;
        self.edit_at(cell, |board| put(board, cell, was))
    }

    /// Goes to the start of the next row, unless typing has just wrapped there.
    pub fn next_row(&mut self) {
        match self.trail.last_mut() {
            Some(last) if last.cell.column() == 8 && !last.entered => last.entered = true,
            _ => {
                if let Some(start) = Cell::new(self.cursor.row() + 1, 0) {
                    self.move_to(start);
                }
            }
        }
    }
}
