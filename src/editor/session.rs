use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Document;
use super::typing::Trail;
use crate::board::{Board, Cell};
use crate::format::Collection;
use crate::rules::{self, Conflict};

#[derive(Clone, Copy, PartialEq, Eq, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    /// Digits are clues of the puzzle.
    Givens,
    /// Digits are entries, and the clues are locked.
    Play,
}

impl Mode {
    /// Play wherever there is a puzzle to play, so that playing never damages one.
    fn for_board(board: &Board) -> Self {
        let givens = board.givens();
        if givens.filled().is_empty() || !rules::is_valid(givens) {
            Self::Givens
        } else {
            Self::Play
        }
    }
}

/// Why a key changed nothing.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Refusal {
    PastTheEnd,
    Given,
    MarkOnDigit,
    Damaged,
}

/// A document with a cursor in it.
#[derive(Clone, Debug)]
pub struct Editor {
    pub(super) document: Document,
    pub(super) cursor: Cell,
    pub(super) trail: Trail,
    mode: Mode,
    /// Digits are pencil marks.
    pub pencil: bool,
    conflicts: Vec<Conflict>,
    revision: u64,
}

impl Editor {
    pub fn new(source: Arc<Collection>) -> Self {
        let document = Document::new(source);
        let mode = Mode::for_board(document.board());
        let conflicts = rules::conflicts(document.board().digits());
        Self {
            document,
            cursor: Cell::FIRST,
            trail: Trail::default(),
            mode,
            pencil: false,
            conflicts,
            revision: 0,
        }
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    pub fn board(&self) -> &Board {
        self.document.board()
    }

    pub fn cursor(&self) -> Cell {
        self.cursor
    }

    pub fn mode(&self) -> Mode {
        self.mode
    }

    pub fn conflicts(&self) -> &[Conflict] {
        &self.conflicts
    }

    /// Changes whenever the boards, or which of them are saved, may have.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn is_solved(&self) -> bool {
        self.board().digits().is_full() && self.conflicts.is_empty()
    }

    pub fn set_mode(&mut self, mode: Mode) {
        self.mode = mode;
        self.trail = Trail::default();
    }

    pub fn move_to(&mut self, cell: Cell) {
        self.cursor = cell;
        self.trail = Trail::default();
    }

    /// Makes one undo step of whatever `change` does, and reruns the validator.
    pub fn edit(&mut self, change: impl FnOnce(&mut Board)) -> Result<(), Refusal> {
        self.trail = Trail::default();
        self.edit_at(self.cursor, change)
    }

    pub(super) fn edit_at(
        &mut self,
        cell: Cell,
        change: impl FnOnce(&mut Board),
    ) -> Result<(), Refusal> {
        if self.document.damage().is_some() {
            return Err(Refusal::Damaged);
        }
        let mut board = self.board().clone();
        change(&mut board);
        self.document.history_mut().push(board, cell);
        self.revalidate();
        Ok(())
    }

    /// Puts another board in place of this one, as one undo step.
    pub fn replace(&mut self, board: Board) -> Result<(), Refusal> {
        self.edit(|old| *old = board)?;
        self.start_on_board();
        Ok(())
    }

    pub fn undo(&mut self) -> bool {
        let at = self.document.history_mut().undo();
        self.return_to(at)
    }

    pub fn redo(&mut self) -> bool {
        let at = self.document.history_mut().redo();
        self.return_to(at)
    }

    fn return_to(&mut self, cell: Option<Cell>) -> bool {
        self.revalidate();
        cell.map(|cell| self.move_to(cell)).is_some()
    }

    /// Turns to another board of the document. False if there is none of that number.
    pub fn show(&mut self, index: usize) -> bool {
        let exists = self.document.show(index);
        if exists {
            self.revalidate();
            self.start_on_board();
        }
        exists
    }

    pub fn mark_saved(&mut self, boards: &BTreeMap<usize, Board>, source: Option<Arc<Collection>>) {
        self.document.mark_saved(boards, source);
        self.revision += 1;
    }

    fn start_on_board(&mut self) {
        self.set_mode(Mode::for_board(self.board()));
        self.cursor = Cell::FIRST;
    }

    fn revalidate(&mut self) {
        self.conflicts = rules::conflicts(self.board().digits());
        self.revision += 1;
    }
}
