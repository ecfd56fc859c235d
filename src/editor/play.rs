//! The edits of a player and of the aids that play for them, on one cell or on a selection.

use super::{Editor, Mode, Refusal};
use crate::board::{Board, Cell, CellSet, Colour, Digit, DigitSet, Grid, MarkKind, Square};
use crate::document::{Direction, EntryId};
use crate::format::{Game, GameResult, Record};
use crate::solve::Step;
use crate::solve::advice::{has_mistakes, misleading_marks, misplaced_corner_marks, wrong_entries};

/// With `tidy`, the digit's marks leave the cells that it sees, unless it conflicts.
fn enter(board: &mut Board, cell: Cell, digit: Digit, tidy: bool) {
    board.set(cell, Square::Entry(digit));
    board.keep_marks(cell, DigitSet::EMPTY);
    if tidy && board.legal_digits(cell).contains(digit) {
        for peer in board.rules().peers(cell).iter() {
            board.keep_marks(peer, DigitSet::ALL.without(digit));
        }
    }
}

impl Editor {
    pub fn type_entry(&mut self, digit: Digit, tidy: bool) -> Result<(), Refusal> {
        self.expect_on_board(digit)?;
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
        for kind in MarkKind::ALL {
            self.give_back(kind, cell, emptied);
        }
    }

    fn give_back(&self, kind: MarkKind, cell: Cell, emptied: &mut Board) {
        let Square::Entry(digit) = self.board().get(cell) else {
            return;
        };
        let past = || {
            self.document
                .earlier_boards()
                .take_while(|board| board.has_same_puzzle(self.board()))
        };
        let still_fit = |emptied: &Board, then: &Board, cell: Cell| {
            let ruled_out_since = then.legal_digits(cell) - emptied.legal_digits(cell);
            then.marks_of(kind, cell) - ruled_out_since
        };
        if let Some(then) = past().find(|board| board.digits()[cell].is_none()) {
            emptied.set_marks_of(kind, cell, still_fit(emptied, then, cell));
        }
        let mut steps = past().zip([self.board()].into_iter().chain(past()));
        let Some((before, after)) = steps.find(|(before, _)| before.digits()[cell] != Some(digit))
        else {
            return;
        };
        for peer in (emptied.rules().peers(cell) & emptied.empty_cells()).iter() {
            let cleared = still_fit(emptied, before, peer) - after.marks_of(kind, peer);
            emptied.set_marks_of(
                kind,
                peer,
                emptied.marks_of(kind, peer) | (cleared & DigitSet::of(digit)),
            );
        }
    }

    pub fn apply_step(&mut self, step: &Step, tidy: bool) -> Result<(), Refusal> {
        self.move_to(step.targets().first().unwrap_or(self.cursor));
        self.edit(|board| {
            if let Some((cell, digit)) = step.place {
                enter(board, cell, digit, tidy);
            }
            for &(cell, digit) in &step.remove {
                board.set_marks(cell, board.marks(cell).without(digit));
            }
        })
    }

    /// Undoes until there is no mistake, and returns the number of steps. Mistakes that came with a
    /// whole game, as from a file or a paste, have no step of their own, and give `None`: such an entry
    /// is emptied, such candidates become all that the cell can hold, and such corner marks go.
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
            before.has_same_puzzle(after) && entered.len() <= 1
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
                    board.set_marks(cell, board.legal_digits(cell));
                }
                for (_, digit, cells) in misplaced_corner_marks(board, solution) {
                    for cell in cells.iter() {
                        board.set_corner_marks(cell, board.corner_marks(cell).without(digit));
                    }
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

/// Givens that differ in no more cells than this are one puzzle as it was read and as it was corrected.
const MOST_MISREAD: usize = 4;

/// The game that is played on the board in view.
impl Editor {
    pub fn result(&self) -> GameResult {
        self.document.record().result()
    }

    /// Whether the board is full, and its solution was asked for.
    pub fn is_revealed(&self) -> bool {
        self.is_solved() && self.result().is_revealed
    }

    /// Whether a puzzle is being played that has been neither solved nor revealed.
    pub fn is_open_game(&self) -> bool {
        let result = self.result();
        self.mode() == Mode::Play
            && self.board().has_clues()
            && !(self.is_solved() || result.is_revealed || result.finished.is_some())
    }

    /// Whether help counts towards a game. A setter's look at a puzzle that nobody has begun does not.
    pub fn is_playing(&self) -> bool {
        self.board().has_clues()
            && (self.mode() == Mode::Play || self.document.record().game.is_some())
    }

    /// This is no undo step.
    pub fn set_game(&mut self, id: EntryId, game: Game) {
        self.document.note_play(id, |record| record.set_game(game));
    }

    /// Lets undo go back through the game's moves of earlier runs.
    pub fn restore_history(&mut self, game: &Game) {
        self.document.restore_history(|| game.way_here());
    }

    /// Clears the board for another attempt at its puzzle, if there has been one.
    pub fn restart(&mut self) -> Result<(), Refusal> {
        let is_playing = self.is_playing();
        self.typed_cells.clear();
        self.edit_record(self.cursor, |record| {
            let was_begun = record.board.has_entries() || !record.has_same_play(&Record::default());
            let number = record.game.as_ref().map_or(1, |game| game.number);
            let is_fresh = record
                .game
                .as_ref()
                .is_some_and(|game| game.move_count() == 0);
            record.board = record.board.puzzle();
            if !is_fresh {
                record.forget_play();
            }
            if is_playing && was_begun && !is_fresh {
                record.set_game(Game::new(&record.board, number.saturating_add(1)));
            }
        })
    }

    /// The position of the board that has the puzzle of a stored game. If the document `is_read_by_eye`,
    /// a few of the board's digits may have been misread.
    pub fn position_of(&self, stored: &Record, is_read_by_eye: bool) -> Option<usize> {
        let givens = stored.board.givens();
        let entries = self.document.entries();
        let distance = |board: &Board| {
            if is_read_by_eye {
                (givens.differences(board.digits()) & givens.filled()).len()
            } else {
                givens.differences(board.givens()).len()
            }
        };
        let boards = entries
            .records()
            .enumerate()
            .filter_map(|(position, record)| {
                let board = &record.ok()?.board;
                let has_its_rules = board.rules() == stored.board.rules();
                has_its_rules.then(|| (distance(board), *board != stored.board, position))
            });
        let allowed = if is_read_by_eye { MOST_MISREAD } else { 0 };
        let (distance, _, position) = boards.min()?;
        (distance <= allowed).then_some(position)
    }

    /// Turns to that board, and puts the stored game on it. False if there is no such board.
    pub fn resume(&mut self, stored: &Record, is_read_by_eye: bool) -> bool {
        let Some(position) = self.position_of(stored, is_read_by_eye) else {
            return false;
        };
        self.show(position);
        let resumed = self.edit_record(self.cursor, |record| {
            if is_read_by_eye {
                *record = stored.clone();
            }
            record.board = stored.board.clone();
            record.take_play_from(stored);
        });
        self.forget_history();
        self.start_on_board();
        resumed.is_ok()
    }

    pub fn reveal_cell(&mut self, digit: Digit, tidy: bool) -> Result<(), Refusal> {
        let cell = self.cursor;
        self.edit(|board| enter(board, cell, digit, tidy))
    }

    /// A setter's look is marked as revealed within this step, and so leaves no trace once it is undone.
    pub fn reveal_solution(&mut self, solution: &Grid) -> Result<(), Refusal> {
        let is_a_look = !self.is_playing();
        self.edit_record(self.cursor, |record| {
            if is_a_look {
                record.set_result(&GameResult {
                    is_revealed: true,
                    ..record.result()
                });
            }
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
    pub fn toggle_mark(&mut self, kind: MarkKind, digit: Digit) -> Result<(), Refusal> {
        self.expect_on_board(digit)?;
        let board = self.board();
        let cells = self.selection() & board.empty_cells();
        if cells.is_empty() {
            let is_locked = self.mode() == Mode::Play && board.givens()[self.cursor].is_some();
            return Err(if is_locked {
                Refusal::Given
            } else {
                Refusal::MarkOnDigit
            });
        }
        let all_have_it = cells
            .iter()
            .all(|cell| board.marks_of(kind, cell).contains(digit));
        self.edit(|board| {
            for cell in cells.iter() {
                let marks = board.marks_of(kind, cell);
                board.set_marks_of(
                    kind,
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
        let is_bare = |cell| board.get(cell) == Square::Empty && board.all_marks(cell).is_empty();
        if cells.iter().all(is_bare) && selection.iter().any(|cell| board.colour(cell).is_some()) {
            return self.toggle_colour(None);
        }
        if cells.is_empty() {
            return Err(Refusal::Given);
        }
        let mut erased = board.clone();
        for cell in cells.iter() {
            erased.set(cell, Square::Empty);
            erased.keep_marks(cell, DigitSet::EMPTY);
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
            .map(|cell| self.symmetry.pair(cell, self.rules()));
        clues & pairs.collect()
    }
}
