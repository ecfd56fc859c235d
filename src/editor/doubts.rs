//! Checking what was read from a picture.

use std::sync::Arc;

use super::{Editor, Refusal};
use crate::board::{Cage, Cell, CellSet, Digit, RegionKind, Rules, Square};
use crate::format::{Border, Doubt, Doubts};

/// What the user is asked to check next.
#[derive(Clone, Copy)]
pub enum ToCheck<'a> {
    /// Which kind of Sudoku it is. This is asked first, of a picture that is not read as a classic.
    Kind,
    Cell(&'a Doubt),
    /// Which digits are the givens. This is asked once for the board, after its cells.
    Split,
}

/// An answer to the question which digits are the givens.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Split {
    AsRead,
    AllGivens,
    /// The entries are the givens, and the givens the entries.
    Swapped,
}

impl Editor {
    /// The doubts that are left on the board in view.
    pub fn doubts(&self) -> Option<&Doubts> {
        self.document.record().open_doubts().map(Arc::as_ref)
    }

    /// Gives a board the doubts that a recovery copy has for it.
    pub fn restore_doubts(&mut self, position: usize, doubts: Arc<Doubts>) {
        if self.show(position) {
            let _ = self.edit_record(self.cursor, |record| record.doubts = Some(doubts));
        }
    }

    /// What there is to check at the cursor.
    pub fn to_check(&self) -> Option<ToCheck<'_>> {
        let doubts = self.doubts()?;
        match doubts.at(self.cursor) {
            Some(doubt) => Some(ToCheck::Cell(doubt)),
            None => doubts.cells.is_empty().then_some(ToCheck::Split),
        }
    }

    /// Goes to the next thing to check, from the cursor on and going round. False if nothing is left.
    pub fn go_to_doubt(&mut self) -> bool {
        let in_view = self.document.position();
        let entries = self.document.entries();
        let positions = || entries.doubts().map(|(position, _)| position);
        let next = positions().find(|&position| position >= in_view);
        let Some(position) = next.or(positions().next()) else {
            return false;
        };
        if position != in_view {
            self.show(position);
        }
        let cells = self.doubts().map(Doubts::cell_set).unwrap_or_default();
        let next = cells.iter().find(|&cell| cell >= self.cursor);
        self.move_to(next.or(cells.first()).unwrap_or(self.cursor));
        true
    }

    pub fn accept_reading(&mut self) -> Result<(), Refusal> {
        self.settle_with(self.rules().clone())
    }

    /// Takes out the doubt at the cursor, in one undo step with what it changes of the rules.
    fn settle_with(&mut self, rules: Rules) -> Result<(), Refusal> {
        let cell = self.cursor;
        self.edit_record(cell, |record| {
            record.board.set_rules(rules);
            record.change_doubts(|doubts| doubts.settle(cell));
        })
    }

    /// The cells of the cursor's cage, or the cursor's alone.
    pub fn cage_at_the_cursor(&self) -> CellSet {
        self.rules()
            .cage_of(self.cursor)
            .map_or(CellSet::of(self.cursor), Cage::cells)
    }

    pub fn correct_sum(&mut self, sum: u8) -> Result<(), Refusal> {
        let (cells, sum) = (self.cage_at_the_cursor(), Some(sum));
        self.expect_a_cage(cells, sum)?;
        self.settle_with(self.rules().with_cage(Cage { cells, sum }))
    }

    /// Draws the border beside the cursor if it is not there, and removes it if it is.
    pub fn correct_border(&mut self, border: Border) -> Result<(), Refusal> {
        let (rules, cell) = (self.rules(), self.cursor);
        let cells_with = |cell| {
            rules
                .region_through(border.of, cell)
                .map(|region| region.cells())
        };
        let own = cells_with(cell).unwrap_or(CellSet::of(cell));
        let is_drawn = border.is_drawn(cell, rules);
        let joined = own | cells_with(border.other).unwrap_or(border.beyond);
        let corrected = if border.of == RegionKind::Cage {
            let sum_of = |cell| rules.cage_of(cell)?.sum;
            let parted = Cage {
                cells: own & border.beyond,
                sum: border.sum,
            };
            // The cage's first sum is not a total of both parts, but belongs to the part that it stands in.
            let rest = Cage {
                cells: own - border.beyond,
                sum: sum_of(cell).filter(|_| own.first() != parted.cells.first()),
            };
            let whole = Cage {
                cells: joined,
                sum: sum_of(cell).or(sum_of(border.other)),
            };
            if is_drawn {
                rules.with_cage(whole)
            } else {
                rules.with_cage(parted).with_cage(rest)
            }
        } else {
            let mut map = *rules.map();
            let (cells, number) = if is_drawn {
                (joined, map[cell].or(map[border.other]))
            } else {
                (own & border.beyond, rules.unused_region_number())
            };
            for cell in cells.iter() {
                map[cell] = number;
            }
            rules.with_map(&map).renumbered()
        };
        self.settle_with(corrected)
    }

    /// Puts the right digit at the cursor, whatever the mode. One that was missed on a board with
    /// entries is most likely an entry too, since print is seldom faint.
    pub fn correct_reading(&mut self, digit: Option<Digit>) -> Result<(), Refusal> {
        digit.map_or(Ok(()), |digit| self.expect_on_board(digit))?;
        let cell = self.cursor;
        let kind = match self.board().get(cell) {
            Square::Entry(_) => Square::Entry,
            Square::Empty if self.board().has_entries() => Square::Entry,
            Square::Empty | Square::Given(_) => Square::Given,
        };
        self.edit_record(cell, |record| {
            record.board.set(cell, digit.map_or(Square::Empty, kind));
            record.change_doubts(|doubts| doubts.settle(cell));
        })
    }

    pub fn settle_split(&mut self, split: Split) -> Result<(), Refusal> {
        self.edit_record(self.cursor, |record| {
            for cell in Cell::all() {
                let square = match (record.board.get(cell), split) {
                    (Square::Entry(digit), Split::AllGivens | Split::Swapped) => {
                        Square::Given(digit)
                    }
                    (Square::Given(digit), Split::Swapped) => Square::Entry(digit),
                    _ => continue,
                };
                record.board.set(cell, square);
            }
            record.change_doubts(|doubts| doubts.is_split_unclear = false);
        })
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
