//! The edits of a player and of the aids that play for them, on one cell or on a selection.

use std::time::Duration;

use super::{Editor, Mode, Refusal};
use crate::board::{Board, Cell, CellSet, Colour, Digit, DigitSet, Grid, Square};
use crate::document::{Direction, EntryId};
use crate::format::GameLog;
use crate::solve::Step;
use crate::solve::advice::{has_mistakes, misleading_marks, wrong_entries};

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
            Square::Entry(same) if same == digit => Ok(()),
            Square::Entry(_) | Square::Empty => {
                let mut entered = self.board().clone();
                entered.set(cell, Square::Empty);
                self.give_back_marks(cell, &mut entered);
                enter(&mut entered, cell, digit, tidy);
                self.edit(|board| *board = entered)
            }
        }
    }

    /// Puts into `emptied`, which lacks the entry that `cell` has now, the marks that entering it cleared:
    /// the cell's own, and its digit among the peers. Those that later entries rule out stay away.
    pub(super) fn give_back_marks(&self, cell: Cell, emptied: &mut Board) {
        let Square::Entry(digit) = self.board().get(cell) else {
            return;
        };
        let past = || {
            self.document
                .earlier_boards()
                .take_while(|board| board.givens() == self.board().givens())
        };
        let still_fit = |emptied: &Board, then: &Board, cell: Cell| {
            let ruled_out_since =
                then.digits().legal_digits(cell) - emptied.digits().legal_digits(cell);
            then.marks(cell) - ruled_out_since
        };
        if let Some(then) = past().find(|board| board.digits()[cell].is_none()) {
            emptied.set_marks(cell, still_fit(emptied, then, cell));
        }
        let mut steps = past().zip([self.board()].into_iter().chain(past()));
        let Some((before, after)) = steps.find(|(before, _)| before.digits()[cell] != Some(digit))
        else {
            return;
        };
        for peer in (cell.peers() & emptied.digits().empty_cells()).iter() {
            let cleared = still_fit(emptied, before, peer) - after.marks(peer);
            emptied.set_marks(peer, emptied.marks(peer) | (cleared & DigitSet::of(digit)));
        }
    }

    pub fn apply_step(&mut self, step: &Step, tidy: bool) -> Result<(), Refusal> {
        self.move_to(step.targets().first().unwrap_or(self.cursor));
        self.edit(|board| {
            if let Some((cell, digit)) = step.place {
                enter(board, cell, digit, tidy);
            }
            for &(cell, digit) in &step.remove {
                board.unmark(CellSet::of(cell), digit);
            }
        })
    }

    /// Undoes until there is no mistake, and returns the number of steps. Mistakes that came with a
    /// whole game, as from a file or a paste, have no step of their own, and give `None`: such an entry
    /// is emptied, and such marks become all that the cell can hold.
    pub fn back_to_before_mistakes(&mut self, solution: &Grid) -> Result<Option<usize>, Refusal> {
        let boards = || {
            [self.board()]
                .into_iter()
                .chain(self.document.earlier_boards())
        };
        let is_one_move = |(after, before): &(&Board, &Board)| {
            let entered = after
                .entries()
                .filter(|cell| before.digits()[cell] != after.digits()[cell]);
            before.givens() == after.givens() && entered.len() <= 1
        };
        let last_to_undo = boards()
            .zip(boards().skip(1))
            .take_while(is_one_move)
            .position(|(_, before)| !has_mistakes(before, solution));
        let Some(steps) = last_to_undo.map(|last| last + 1) else {
            let wrong = wrong_entries(self.board(), solution);
            self.edit(|board| {
                for cell in wrong.iter() {
                    board.set(cell, Square::Empty);
                }
                for cell in misleading_marks(board, solution).iter() {
                    board.set_marks(cell, board.digits().legal_digits(cell));
                }
            })?;
            return Ok(None);
        };
        for _ in 0..steps {
            if let Some(cell) = self.document.undo_or_redo_on_board(Direction::Undo) {
                self.return_to(cell);
            }
        }
        Ok(Some(steps))
    }
}

/// What is noted of a game beside its board.
impl Editor {
    pub fn log(&self) -> GameLog {
        self.document.record().log()
    }

    /// Whether the board is full, and its solution was asked for.
    pub fn is_revealed(&self) -> bool {
        self.is_solved() && self.log().is_revealed
    }

    /// Whether a puzzle is being played that has been neither solved nor revealed.
    pub fn is_open_game(&self) -> bool {
        let log = self.log();
        self.mode() == Mode::Play
            && *self.board().givens() != Grid::EMPTY
            && !(self.is_solved() || log.is_revealed || log.finished.is_some())
    }

    /// This is no undo step.
    pub fn set_time_played(&mut self, game: EntryId, played: Option<Duration>) {
        self.document
            .note_play(game, |record| record.set_time_played(played));
    }

    /// This is no undo step.
    pub fn note_in_log(&mut self, change: impl FnOnce(&mut GameLog)) {
        let mut log = self.log();
        change(&mut log);
        self.document
            .note_play(self.document.id(), |record| record.set_log(&log));
    }

    pub fn count_hint(&mut self) {
        if self.is_open_game() {
            self.note_in_log(|log| log.hints = log.hints.saturating_add(1));
        }
    }

    pub fn reveal_cell(&mut self, solution: &Grid, tidy: bool) -> Result<(), Refusal> {
        let cell = self.cursor;
        let digit = solution[cell].ok_or(Refusal::NoDigit)?;
        self.count_hint();
        self.edit(|board| enter(board, cell, digit, tidy))
    }

    /// A game stays revealed even if this is undone. A setter's look leaves no trace once it is.
    pub fn reveal_solution(&mut self, solution: &Grid) -> Result<(), Refusal> {
        if self.is_open_game() {
            self.note_in_log(|log| log.is_revealed = true);
        }
        let log = GameLog {
            is_revealed: true,
            ..self.log()
        };
        self.edit_record(self.cursor, |record| {
            record.set_log(&log);
            for (cell, digit) in solution.without(record.board.givens().filled()).iter() {
                enter(&mut record.board, cell, digit, false);
            }
        })
    }
}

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

    /// Adds a cell to the selection and moves there, or takes out one that is selected.
    pub fn toggle_selected(&mut self, cell: Cell) {
        let was_selected = self.selection().contains(cell);
        let others = self.selection().without(cell);
        let cursor = match others.first() {
            Some(_) if was_selected && cell != self.cursor => self.cursor,
            Some(other) if was_selected => other,
            _ => cell,
        };
        self.move_to(cursor);
        self.selected = others;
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
