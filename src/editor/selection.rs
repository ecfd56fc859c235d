//! Several cells at once: selecting them, and marking, colouring or clearing them in one undo step.

use super::{Editor, Mode, Refusal};
use crate::board::{Cell, CellSet, Colour, Digit, DigitSet, Square};

impl Editor {
    /// The cursor's cell, and those selected with it.
    pub fn selection(&self) -> CellSet {
        self.selected.with(self.cursor)
    }

    pub fn has_selection(&self) -> bool {
        self.selection().len() > 1
    }

    /// Moves the cursor, and keeps all that it passes selected. A quick drag skips cells, so along
    /// a row or column those between count too.
    pub fn select_to(&mut self, cell: Cell) {
        let from = self.cursor;
        let is_straight = from.row() == cell.row() || from.column() == cell.column();
        let is_between =
            |other: Cell| from.distance(other) + other.distance(cell) == from.distance(cell);
        let passed = CellSet::ALL.filter(|other| is_straight && is_between(other));
        let selected = self.selection() | passed;
        self.move_to(cell);
        self.selected = selected;
    }

    /// If all the empty cells of the selection have the mark they lose it, and else all get it.
    pub fn toggle_mark(&mut self, digit: Digit) -> Result<(), Refusal> {
        let board = self.board();
        let cells = self.selection() & board.digits().empty_cells();
        if cells.is_empty() {
            let is_locked = self.mode() == Mode::Play && board.givens()[self.cursor].is_some();
            return Err(if is_locked {
                Refusal::Given
            } else {
                Refusal::MarkOnDigit
            });
        }
        let all_have_it = cells.iter().all(|cell| board.marks(cell).contains(digit));
        self.edit(|board| {
            for cell in cells.iter() {
                let marks = board.marks(cell);
                board.set_marks(
                    cell,
                    if all_have_it {
                        marks.without(digit)
                    } else {
                        marks.with(digit)
                    },
                );
            }
        })
    }

    /// The colour that all of the selection has already is taken off.
    pub fn toggle_colour(&mut self, colour: Option<Colour>) -> Result<(), Refusal> {
        let cells = self.selection();
        let all_have_it = cells.iter().all(|cell| self.board().colour(cell) == colour);
        self.edit(|board| {
            for cell in cells.iter() {
                board.set_colour(cell, colour.filter(|_| !all_have_it));
            }
        })
    }

    /// Empties the selection, but for locked clues. Where there is nothing else, it takes the
    /// colours off.
    pub fn erase(&mut self) -> Result<(), Refusal> {
        let board = self.board();
        let selection = self.selection();
        let cells = match self.mode() {
            Mode::Play => selection - board.givens().filled(),
            Mode::Givens => selection | self.clues_to_erase(),
        };
        let is_bare = |cell| board.get(cell) == Square::Empty && board.marks(cell).is_empty();
        if cells.iter().all(is_bare) && selection.iter().any(|cell| board.colour(cell).is_some()) {
            return self.toggle_colour(None);
        }
        if cells.is_empty() {
            return Err(Refusal::Given);
        }
        let mut erased = board.clone();
        for cell in cells.iter() {
            erased.set(cell, Square::Empty);
            erased.set_marks(cell, DigitSet::EMPTY);
        }
        for cell in cells.iter() {
            self.give_back_marks(cell, &mut erased);
        }
        self.edit(|board| *board = erased)
    }

    /// The selected clues, each with its partner in the symmetry.
    pub(super) fn clues_to_erase(&self) -> CellSet {
        let clues = self.board().givens().filled();
        let pairs = (clues & self.selection())
            .iter()
            .map(|cell| self.symmetry.pair(cell));
        clues & pairs.collect()
    }
}
