//! Typing and rearranging the clues. In Givens mode the grid types like a text field.

use super::session::Typed;
use super::{Editor, Mode, Refusal};
use crate::board::{Board, Cell, Digit, DigitSet, Grid, MarkKind, Rules, Square};
use crate::solve::Symmetry;
use crate::solve::slips::{Slip, Stroke, Strokes, Typing};

/// A line that was meant as one row has at most this many keys too many. Once a row has run over, so
/// do all the rows after it.
const MOST_EXTRA_KEYS: usize = 2;

/// Where a turn or a flip of the board takes a cell.
type Movement = fn(Cell, &Rules) -> Cell;

fn clockwise(cell: Cell, rules: &Rules) -> Cell {
    mirrored(Symmetry::Diagonal.partner(cell, rules), rules)
}

fn anticlockwise(cell: Cell, rules: &Rules) -> Cell {
    Symmetry::Diagonal.partner(mirrored(cell, rules), rules)
}

fn mirrored(cell: Cell, rules: &Rules) -> Cell {
    Symmetry::Mirror.partner(cell, rules)
}

fn put(board: &mut Board, cell: Cell, (square, marks): (Square, [DigitSet; 2])) {
    board.set(cell, square);
    for (kind, marks) in MarkKind::ALL.into_iter().zip(marks) {
        board.set_marks_of(kind, cell, marks);
    }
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
        stroke.map_or(Ok(()), |digit| self.expect_on_board(digit))?;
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
            let was = (
                self.board().get(cell),
                MarkKind::ALL.map(|kind| self.board().marks_of(kind, cell)),
            );
            let square = stroke.map_or(Square::Empty, Square::Given);
            self.edit_at(cell, |board| {
                put(board, cell, (square, [DigitSet::EMPTY; 2]))
            })?;
            self.typed_cells.extend(advance.then_some(Typed {
                cell,
                was,
                entered: false,
            }));
        }
        if advance {
            self.cursor = self.rules().cell_after(cell).unwrap_or(cell);
        }
        typing.note_key(cell, self.rules());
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
        typing.note_backspace(cell, self.rules());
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
        let size = self.rules().size();
        if let Some(last) = self.typed_cells.last_mut().filter(|last| !last.entered) {
            let has_run_over = (size..=size + MOST_EXTRA_KEYS).contains(&line)
                && last.cell.column() < MOST_EXTRA_KEYS;
            if has_run_over {
                last.entered = true;
                return Err(Refusal::RowRanOver(last.cell.row() - 1));
            }
            if last.cell.column() + 1 == size {
                last.entered = true;
                return Ok(());
            }
        }
        let mut typing = self.typing();
        typing.note_short_row(self.cursor, self.rules());
        self.remember(typing);
        if let Some(start) = self.rules().cell(self.cursor.row() + 1, 0) {
            self.move_to(start);
        }
        Ok(())
    }
}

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
        let rules = self.rules().clone();
        let typed = Strokes::new(&rules, self.board().givens(), &self.typing());
        let cell = rules.position_of(self.cursor);
        let row = cell - self.cursor.column();
        let (from, steps) = match shift {
            Shift::InsertCell => (cell, 1),
            Shift::RemoveCell => (cell, -1),
            Shift::InsertRow => (row, rules.size() as isize),
            Shift::RemoveRow => (row, -(rules.size() as isize)),
        };
        let shifted = if steps > 0 {
            typed.insert(from, steps.unsigned_abs())
        } else {
            typed.remove(from, steps.unsigned_abs())
        };
        // Entries stay where they are, and so do their doubts.
        let entries = self.board().entries();
        let place = |cell: Cell| {
            if rules.position_of(cell) < from || entries.contains(cell) {
                return Some(cell);
            }
            let position = rules.position_of(cell).checked_add_signed(steps)?;
            rules.cell_at(position).filter(|_| position >= from)
        };
        self.typed_cells.clear();
        self.edit_record(self.cursor, |record| {
            record.board.set_givens(&shifted.grid());
            record.change_doubts(|doubts| doubts.follow_digits(place));
        })?;
        self.remember(Typing::with_keys_past_the_end(shifted.past_the_end()));
        if shift == Shift::InsertRow {
            self.move_to(Cell::from_index(self.cursor.row() * 9));
        }
        Ok(())
    }

    /// Leaves the cursor at the slip, or ready to type the row that it lost.
    pub fn mend(&mut self, slip: &Slip) -> Result<(), Refusal> {
        self.move_to(slip.cell);
        self.edit(|board| {
            board.set_rules(slip.rules.clone());
            board.set_givens(&slip.mended);
        })?;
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
        self.move_cells(clockwise)
    }

    /// Left to right, with the entries and marks.
    pub fn mirror(&mut self) -> Result<(), Refusal> {
        self.move_cells(mirrored)
    }

    fn move_cells(&mut self, movement: Movement) -> Result<(), Refusal> {
        let rules = self.rules().clone();
        let place = |cell| movement(cell, &rules);
        self.edit_record(self.cursor, |record| {
            record.board = record.board.mapped(place, |digit| digit);
            record.change_doubts(|doubts| doubts.follow(place));
        })?;
        self.move_to(place(self.cursor));
        self.symmetry = self.symmetry.moved_by(place, &rules);
        Ok(())
    }

    /// Moves the axis of the symmetry too, if an undo or a redo has turned or flipped the board.
    pub fn follow_turn(&mut self, before: &Board) {
        let rules = before.rules();
        let has_happened = |movement: &Movement| {
            before.mapped(|cell| movement(cell, rules), |digit| digit) == *self.board()
        };
        let movements: [Movement; 3] = [clockwise, anticlockwise, mirrored];
        if let Some(movement) = movements
            .into_iter()
            .find(has_happened)
            .filter(|_| before != self.board())
        {
            self.symmetry = self.symmetry.moved_by(|cell| movement(cell, rules), rules);
        }
    }

    /// Makes the board a new puzzle, which has not been played.
    pub fn replace_puzzle(&mut self, givens: &Grid) -> Result<(), Refusal> {
        self.typed_cells.clear();
        self.edit_record(self.cursor, |record| {
            record.board = record.board.with_givens(*givens);
            record.forget_play();
        })
    }

    /// `names` has what 1 to 9 become, each digit once.
    pub fn relabel(&mut self, names: [Digit; 9]) -> Result<(), Refusal> {
        self.edit(|board| *board = board.mapped(|cell| cell, |digit| names[digit.index()]))
    }
}
