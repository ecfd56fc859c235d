//! Digits, blanks, Backspace and Enter. In Givens mode the grid types like a text field.

use std::ops::RangeInclusive;

use super::trail::Typed;
use super::{Editor, Refusal};
use crate::board::{Board, Cell, DigitSet, Grid, Square};
use crate::solve::slips::{Stroke, Typing};

/// The keys of a line that was meant as one row. Once a row has run over, so do the nine after it.
const KEYS_OF_A_LONG_ROW: RangeInclusive<usize> = 9..=11;

fn put(board: &mut Board, cell: Cell, (square, marks): (Square, DigitSet)) {
    board.set(cell, square);
    board.set_marks(cell, marks);
}

impl Editor {
    /// What is known of how the givens in view were typed.
    pub fn typing(&self) -> Typing {
        let givens = self.board().givens();
        if *givens == Grid::EMPTY && self.cursor == Cell::FIRST {
            return Typing::begun();
        }
        self.typing_log.get(givens).cloned().unwrap_or_default()
    }

    pub(super) fn remember(&mut self, typing: Typing) {
        self.typing_log.put(*self.board().givens(), typing);
    }

    /// Types a clue or a blank, and with `advance` moves on in reading order.
    pub fn type_given(&mut self, stroke: Stroke, advance: bool) -> Result<(), Refusal> {
        let cell = self.cursor;
        let mut typing = self.typing();
        if self
            .typed_cells
            .last()
            .is_some_and(|last| last.cell == cell)
        {
            typing.note_key_past_the_end(stroke);
            self.remember(typing);
            return Err(Refusal::PastTheEnd);
        }
        if stroke.is_none() && self.clues_to_erase().len() > 1 {
            // Backspace could give back only one of the pair, so this is left to undo.
            self.erase()?;
        } else {
            let was = (self.board().get(cell), self.board().marks(cell));
            let square = stroke.map_or(Square::Empty, Square::Given);
            self.edit_at(cell, |board| put(board, cell, (square, DigitSet::EMPTY)))?;
            self.typed_cells.extend(advance.then_some(Typed {
                cell,
                was,
                entered: false,
            }));
        }
        if advance {
            self.cursor = cell.next().unwrap_or(cell);
        }
        typing.note_key(cell);
        self.remember(typing);
        Ok(())
    }

    /// Gives the last typed cell back what it held. After a move, it empties this cell.
    pub fn backspace(&mut self) -> Result<(), Refusal> {
        let mut typing = self.typing();
        let Some(Typed { cell, was, .. }) = self.typed_cells.pop() else {
            return self.erase();
        };
        self.cursor = cell;
        self.edit_at(cell, |board| put(board, cell, was))?;
        typing.note_backspace(cell);
        self.remember(typing);
        Ok(())
    }

    /// Goes to the start of the next row, unless typing has just wrapped there or a little past.
    pub fn next_row(&mut self) -> Result<(), Refusal> {
        let line = self
            .typed_cells
            .iter()
            .rev()
            .take_while(|typed| !typed.entered)
            .count();
        if let Some(last) = self.typed_cells.last_mut().filter(|last| !last.entered) {
            let has_run_over = KEYS_OF_A_LONG_ROW.contains(&line) && last.cell.column() < 2;
            if has_run_over {
                last.entered = true;
                return Err(Refusal::RowRanOver(last.cell.row() - 1));
            }
            if last.cell.column() == 8 {
                last.entered = true;
                return Ok(());
            }
        }
        let mut typing = self.typing();
        typing.note_short_row(self.cursor);
        self.remember(typing);
        if let Some(start) = Cell::new(self.cursor.row() + 1, 0) {
            self.move_to(start);
        }
        Ok(())
    }
}
