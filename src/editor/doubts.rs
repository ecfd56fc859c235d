//! Checking what was read from a picture.

use super::{Editor, Refusal};
use crate::board::{Digit, Square};
use crate::scan::Doubt;

impl Editor {
    /// Each doubt comes with the position of its board.
    pub fn add_doubts(&mut self, doubts: impl IntoIterator<Item = (usize, Doubt)>) {
        for (position, doubt) in doubts {
            self.document.add_doubt(position, doubt);
        }
    }

    /// Goes to the doubtful cell at the cursor or next after it, going round. False if none is left.
    pub fn go_to_doubt(&mut self) -> bool {
        let here = (self.document.position(), self.cursor);
        let places = || {
            self.document
                .doubts()
                .map(|(position, doubt)| (position, doubt.cell))
        };
        let Some((position, cell)) = places().find(|&place| place >= here).or(places().next())
        else {
            return false;
        };
        if position != here.0 {
            self.show(position);
        }
        self.move_to(cell);
        true
    }

    pub fn accept_reading(&mut self) {
        self.document.settle_doubt(self.cursor);
    }

    /// Puts the right digit at the cursor, whatever the mode. One that was missed on a board with
    /// entries is most likely an entry too, since print is seldom faint.
    pub fn correct_reading(&mut self, digit: Option<Digit>) -> Result<(), Refusal> {
        let cell = self.cursor;
        let kind = match self.board().get(cell) {
            Square::Entry(_) => Square::Entry,
            Square::Empty if self.board().has_entries() => Square::Entry,
            Square::Empty | Square::Given(_) => Square::Given,
        };
        self.edit(|board| board.set(cell, digit.map_or(Square::Empty, kind)))?;
        // The same digit again is no edit, and has settled nothing yet.
        self.accept_reading();
        Ok(())
    }

    /// Makes the given at the cursor an entry, or the entry a given.
    pub fn swap_given_and_entry(&mut self) -> Result<(), Refusal> {
        let cell = self.cursor;
        let square = match self.board().get(cell) {
            Square::Given(digit) => Square::Entry(digit),
            Square::Entry(digit) => Square::Given(digit),
            Square::Empty => return Err(Refusal::NoDigit),
        };
        self.edit(|board| board.set(cell, square))
    }
}
