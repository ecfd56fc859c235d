//! The edits that change many clues at once. Each is one undo step.

use super::{Editor, Mode, Refusal};
use crate::board::{Cell, Digit, Grid};
use crate::solve::Symmetry;
use crate::solve::slips::{Slip, Strokes, Typing};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Shift {
    InsertCell,
    RemoveCell,
    InsertRow,
    RemoveRow,
}

impl Editor {
    /// Moves the givens from the cursor's cell or row on, in reading order. Clues that leave the
    /// board are remembered past its end, and come back with a shift the other way.
    pub fn shift(&mut self, shift: Shift) -> Result<(), Refusal> {
        if self.mode() == Mode::Play {
            return Err(Refusal::Locked);
        }
        let typed = Strokes::new(self.board().givens(), &self.typing());
        let cell = self.cursor.index();
        let row = cell - self.cursor.column();
        let shifted = match shift {
            Shift::InsertCell => typed.insert(cell, 1),
            Shift::RemoveCell => typed.remove(cell, 1),
            Shift::InsertRow => typed.insert(row, 9),
            Shift::RemoveRow => typed.remove(row, 9),
        };
        self.set_givens(&shifted.grid())?;
        self.remember(Typing::with_keys_past_the_end(shifted.past_the_end()));
        if shift == Shift::InsertRow {
            self.move_to(Cell::from_index(row));
        }
        Ok(())
    }

    /// Leaves the cursor at the slip, or ready to type the row that it lost.
    pub fn mend(&mut self, slip: &Slip) -> Result<(), Refusal> {
        self.move_to(slip.cell);
        self.set_givens(&slip.mended)?;
        self.remember(Typing::default());
        if let Some(row) = slip.row_to_type() {
            self.set_mode(Mode::Givens);
            self.move_to(Cell::from_index(row * 9));
        }
        Ok(())
    }

    pub fn set_givens(&mut self, givens: &Grid) -> Result<(), Refusal> {
        self.edit(|board| board.set_givens(givens))
    }

    /// A quarter turn clockwise, with the entries and marks.
    pub fn rotate(&mut self) -> Result<(), Refusal> {
        self.move_cells(|cell| Symmetry::Mirror.partner(Symmetry::Diagonal.partner(cell)))
    }

    /// Left to right, with the entries and marks.
    pub fn mirror(&mut self) -> Result<(), Refusal> {
        self.move_cells(|cell| Symmetry::Mirror.partner(cell))
    }

    fn move_cells(&mut self, place: fn(Cell) -> Cell) -> Result<(), Refusal> {
        self.edit(|board| *board = board.mapped(place, |digit| digit))?;
        self.move_to(place(self.cursor));
        Ok(())
    }

    /// `names` has what 1 to 9 become, each digit once.
    pub fn relabel(&mut self, names: [Digit; 9]) -> Result<(), Refusal> {
        self.edit(|board| *board = board.mapped(|cell| cell, |digit| names[digit.index()]))
    }
}
