//! A document with a cursor in it, and the changes to its list of boards.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::board::{Board, Cell, CellSet, Digit, DigitSet, Grid, MarkKind, Rules, Square};
use crate::document::{
    Changed, Direction, Document, Entries, ListChange, ListItem, Origin, SourceFile,
};
use crate::format::{Label, Record};
use crate::rules::Violation;
use crate::solve::Symmetry;
use crate::solve::slips::Typing;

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
        let rules = board.rules();
        if !board.has_clues() || !rules.is_valid(givens) || !rules.faults().is_empty() {
            Self::Givens
        } else {
            Self::Play
        }
    }

    pub fn other(self) -> Self {
        match self {
            Self::Givens => Self::Play,
            Self::Play => Self::Givens,
        }
    }
}

/// What the player has asked to see at a glance.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Highlight {
    Digit(Digit),
    /// The cells that have two candidates.
    TwoCandidates,
}

/// Why a key changed nothing.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Refusal {
    PastTheEnd,
    /// Enter came after the keys of this row had run on into the next.
    RowRanOver(usize),
    Given,
    /// Play mode locks all the clues.
    Locked,
    MarkOnDigit,
    NoDigit,
    /// The board is too small to have this digit.
    NoSuchDigit(Digit),
    /// No different digits make this sum in so many cells.
    NoSuchSum {
        sum: u8,
        cells: usize,
    },
    /// A cage cannot have so many cells.
    CageTooLarge(usize),
    Damaged,
}

#[derive(Clone, Debug)]
pub struct Editor {
    pub(super) document: Document,
    pub(super) cursor: Cell,
    /// The cells that are selected with the cursor's.
    pub(super) selected: CellSet,
    /// The cells typed since the cursor was last moved by hand, for Backspace to take back.
    pub(super) typed_cells: Vec<Typed>,
    pub(super) typing_log: TypingLog,
    mode: Mode,
    /// The pattern that the setter keeps to.
    pub symmetry: Symmetry,
    /// The kind of mark that digits make, if they make marks.
    pub pencil: Option<MarkKind>,
    /// Whether a game has shown marks. The grid then keeps room for them.
    pub has_shown_marks: bool,
    /// What stands out wherever the cursor is.
    pub highlight: Option<Highlight>,
    /// The picture, PDF or workbook that the boards were read from.
    pub imported_from: Option<PathBuf>,
    conflicts: Vec<Violation>,
}

impl Default for Editor {
    /// One empty board, and no file.
    fn default() -> Self {
        Self::new(SourceFile::of(&Record::default()), None)
    }
}

impl Editor {
    pub fn new(source: Arc<SourceFile>, origin: Option<Origin>) -> Self {
        let mut editor = Self {
            document: Document::new(source, origin),
            cursor: Cell::FIRST,
            typed_cells: Vec::new(),
            typing_log: TypingLog::default(),
            mode: Mode::Givens,
            symmetry: Symmetry::None,
            pencil: None,
            has_shown_marks: false,
            selected: CellSet::EMPTY,
            highlight: None,
            imported_from: None,
            conflicts: Vec::new(),
        };
        editor.start_on_board();
        editor
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    pub fn board(&self) -> &Board {
        &self.document.record().board
    }

    pub fn rules(&self) -> &Rules {
        self.board().rules()
    }

    pub fn cursor(&self) -> Cell {
        self.cursor
    }

    pub fn mode(&self) -> Mode {
        self.mode
    }

    pub fn conflicts(&self) -> &[Violation] {
        &self.conflicts
    }

    pub fn is_solved(&self) -> bool {
        let board = self.board();
        self.conflicts.is_empty() && board.is_full() && board.rules().faults().is_empty()
    }

    pub fn set_mode(&mut self, mode: Mode) {
        self.mode = mode;
        self.typed_cells.clear();
    }

    /// This ends a selection.
    pub fn move_to(&mut self, cell: Cell) {
        self.cursor = self.rules().nearest(cell);
        self.selected = CellSet::EMPTY;
        self.typed_cells.clear();
    }

    pub(super) fn expect_on_board(&self, digit: Digit) -> Result<(), Refusal> {
        let is_known = self.rules().digits().contains(digit);
        is_known.then_some(()).ok_or(Refusal::NoSuchDigit(digit))
    }

    /// Makes one undo step of whatever `change` does, and reruns the validator.
    pub fn edit(&mut self, change: impl FnOnce(&mut Board)) -> Result<(), Refusal> {
        self.typed_cells.clear();
        self.edit_at(self.cursor, change)
    }

    pub(super) fn edit_at(
        &mut self,
        cell: Cell,
        change: impl FnOnce(&mut Board),
    ) -> Result<(), Refusal> {
        self.edit_record(cell, |record| change(&mut record.board))
    }

    pub(super) fn edit_record(
        &mut self,
        cell: Cell,
        change: impl FnOnce(&mut Record),
    ) -> Result<(), Refusal> {
        if self.document.damage().is_some() {
            return Err(Refusal::Damaged);
        }
        let mut record = self.document.record().clone();
        change(&mut record);
        self.document.edit(record, cell);
        self.revalidate();
        Ok(())
    }

    /// An empty text removes the label.
    pub fn set_label(&mut self, label: Label, text: &str) -> Result<(), Refusal> {
        self.edit_record(self.cursor, |record| record.set_label(label, text))
    }

    /// Puts another board, with its own title, in place of this one as one undo step.
    pub fn replace(&mut self, record: Record) -> Result<(), Refusal> {
        self.edit_record(self.cursor, |old| *old = record)?;
        self.start_on_board();
        Ok(())
    }

    /// Undoes or redoes a step, and says what that changed. None if there is no such step.
    pub fn undo_or_redo(&mut self, direction: Direction) -> Option<Changed> {
        let in_view = self.document.id();
        let changed = self.document.undo_or_redo(direction)?;
        match changed {
            Changed::Board(cell) => self.return_to(cell),
            Changed::List(_) if self.document.id() != in_view => self.start_on_board(),
            Changed::List(_) => {}
        }
        Some(changed)
    }

    pub(super) fn return_to(&mut self, cell: Cell) {
        self.revalidate();
        self.move_to(cell);
    }

    /// Turns to another board of the document. False if there is none at that position.
    pub fn show(&mut self, position: usize) -> bool {
        let exists = position < self.document.count();
        if exists {
            self.document.show(position);
            self.start_on_board();
        }
        exists
    }

    /// Notes that `origin`, which is the document's file from now on, holds `saved` but for some labels.
    pub fn mark_saved(&mut self, origin: Origin, saved: Entries, lost_labels: &[Label]) {
        let in_view = self.document.id();
        self.document.adopt_file(origin, saved, lost_labels);
        if self.document.id() != in_view {
            self.start_on_board();
        }
    }

    /// Notes that the file may now hold anything. All is unsaved until a save succeeds.
    pub fn mark_file_unknown(&mut self) {
        self.document.mark_file_unknown();
    }

    /// Makes the document as it is now the state that undo stops at.
    pub fn forget_history(&mut self) {
        self.document.forget_history();
    }

    /// Notes that the file has work which the document lacks, so that the next save asks first.
    pub fn ask_before_overwriting(&mut self) {
        self.document.ask_before_overwriting();
    }

    pub(super) fn start_on_board(&mut self) {
        self.set_mode(Mode::for_board(self.board()));
        self.return_to(Cell::FIRST);
    }

    fn revalidate(&mut self) {
        self.conflicts = self.board().violations();
        // The board may have become smaller.
        self.cursor = self.rules().nearest(self.cursor);
        self.selected = self.selected & self.rules().cells();
    }
}

/// Enough for undo to go back through a whole typed puzzle and its repairs.
const MOST_STATES: usize = 200;

/// A cell that was typed since the cursor was last moved by hand.
#[derive(Clone, Copy, Debug)]
pub(super) struct Typed {
    pub cell: Cell,
    /// What it held, with its marks of each kind.
    pub was: (Square, [DigitSet; 2]),
    /// Whether the Enter that ends a typed row has been pressed after this cell.
    pub entered: bool,
}

/// How each of the latest states of the givens was typed. They are found by their givens, so undo
/// brings back the keys past the end with the board.
#[derive(Clone, Debug, Default)]
pub(super) struct TypingLog(VecDeque<(Grid, Typing)>);

impl TypingLog {
    pub fn get(&self, givens: &Grid) -> Option<&Typing> {
        let newest = self.0.iter().find(|(state, _)| state == givens);
        newest.map(|(_, typing)| typing)
    }

    pub fn put(&mut self, givens: Grid, typing: Typing) {
        self.0.retain(|(state, _)| *state != givens);
        self.0.truncate(MOST_STATES - 1);
        self.0.push_front((givens, typing));
    }
}

impl Editor {
    /// Whether the board in view has nothing on it, not even a title.
    pub fn is_blank(&self) -> bool {
        is_blank(self.document.record()) && self.document.damage().is_none()
    }

    /// Inserts boards after the one in view, and shows the first. They take the place of a blank
    /// board in view, unless they are blank too.
    pub fn add_boards(&mut self, records: Vec<Record>) {
        let fills_blank = self.is_blank() && !records.iter().all(is_blank);
        let next = self.document.position() + 1;
        let start = next - usize::from(fills_blank);
        let items = records
            .into_iter()
            .map(|record| ListItem::New(record.into()));
        self.document
            .rearrange(start..next, items.collect(), start, ListChange::Added);
        self.pencil = None;
        self.start_on_board();
    }

    pub fn duplicate_board(&mut self) -> Result<(), Refusal> {
        if self.document.damage().is_some() {
            return Err(Refusal::Damaged);
        }
        self.add_boards(vec![self.document.record().clone()]);
        Ok(())
    }

    /// A document is never without a board, so the only one gives way to an empty one.
    pub fn delete_board(&mut self) {
        let position = self.document.position();
        let is_only = self.document.count() == 1;
        if !is_only || self.replace(Record::default()).is_err() {
            let blank = is_only.then(|| ListItem::New(Box::default()));
            let items = blank.into_iter().collect();
            self.document
                .rearrange(position..position + 1, items, position, ListChange::Deleted);
            self.start_on_board();
        }
    }

    /// Swaps the board in view with the one `steps` on, 1 or -1. False at the end of the list.
    pub fn move_board(&mut self, steps: isize) -> bool {
        let from = self.document.position();
        let Some(to) = from
            .checked_add_signed(steps)
            .filter(|&to| to < self.document.count())
        else {
            return false;
        };
        let pair = from.min(to)..from.max(to) + 1;
        let swapped = self.document.entries().ids()[pair.clone()].iter().rev();
        let items = swapped.map(|&id| ListItem::Known(id)).collect();
        self.document.rearrange(pair, items, to, ListChange::Moved);
        true
    }

    /// Makes the list as a recovery copy has it. It must not be empty.
    pub fn restore_list(&mut self, boards: Vec<ListItem>) {
        let all = 0..self.document.count();
        self.document.rearrange(all, boards, 0, ListChange::Moved);
        self.start_on_board();
    }
}

fn is_blank(record: &Record) -> bool {
    record.has_same_work(&Record::default())
}
