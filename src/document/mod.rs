//! This module holds the open document, which is a list of boards with one of them in view.
//!
//! Each board has its own history to undo, and so has the list. The document also remembers what its file
//! holds, so that it can tell whether anything is unsaved, and can save by changing only what differs.

mod baseline;
mod entries;
mod file_text;
mod source;
mod splice;

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

pub use baseline::{Baseline, Fingerprint, Origin};
pub use entries::{Entries, EntryId, unmoved};
pub use file_text::FileText;
pub use source::{Progress, SourceFile};
pub use splice::splice;

use crate::board::{Board, Cell};
use crate::format::moves::Changes;
use crate::format::{Label, ReadError, Record};

#[derive(Clone, Debug)]
pub struct Document {
    entries: Entries,
    baseline: Baseline,
    /// The place in the list of the board in view.
    position: usize,
    /// The board in view. A damaged one shows as empty.
    record: Arc<Record>,
    damage: Option<ReadError>,
    edits: BTreeMap<EntryId, History<Edit>>,
    rearrangements: History<Rearrangement>,
    /// A counter that moves on with every change.
    revision: Revision,
}

#[derive(Clone, Debug)]
struct Edit {
    before: Arc<Record>,
    after: Arc<Record>,
    /// The cell at which the edit was made, for the cursor to return to.
    cell: Cell,
}

/// A stretch of the list replaced by another.
#[derive(Clone, Debug)]
struct Rearrangement {
    start: usize,
    before: ListSlice,
    after: ListSlice,
    change: ListChange,
}

#[derive(Clone, Debug)]
struct ListSlice {
    ids: Arc<[EntryId]>,
    /// The position in view while the list was so.
    in_view: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum ListChange {
    Added,
    Deleted,
    Moved,
}

/// A board that takes a place in the list.
pub enum ListItem {
    Known(EntryId),
    New(Box<Record>),
}

/// What an undo or a redo changed.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Changed {
    Board(Cell),
    List(ListChange),
}

impl Document {
    /// A document that opens at its first game in progress, or else at its first unsolved board.
    pub fn new(source: Arc<SourceFile>, origin: Option<Origin>) -> Self {
        let entries = Entries::new(source);
        let first = |wanted| {
            entries
                .ids()
                .iter()
                .position(|&id| entries.progress(id) == wanted)
        };
        let position = first(Progress::Started).or_else(|| first(Progress::New));
        let mut document = Self {
            baseline: Baseline::new(origin, entries.clone()),
            entries,
            position: 0,
            record: Arc::default(),
            damage: None,
            edits: BTreeMap::new(),
            rearrangements: History::default(),
            revision: 0,
        };
        document.show(position.unwrap_or(0));
        document
    }

    pub fn entries(&self) -> &Entries {
        &self.entries
    }

    pub fn baseline(&self) -> &Baseline {
        &self.baseline
    }

    pub fn origin(&self) -> Option<&Origin> {
        self.baseline.origin()
    }

    /// Whether the file, if it were opened again, would give anything else than these boards.
    pub fn is_modified(&self) -> bool {
        self.baseline.differs()
    }

    /// Whether the document has no file, and all its unsaved work is games that the state folder has.
    pub fn is_only_stored_games(&self) -> bool {
        let is_stored = |&id: &EntryId| {
            self.entries
                .known(id)
                .is_some_and(|record| record.is_a_stored_game())
        };
        let changed = self.baseline.changed_in_place();
        match self.count() {
            _ if self.origin().is_some() => false,
            1 => self.record.is_a_stored_game(),
            _ => changed.is_some_and(|changed| changed.iter().all(is_stored)),
        }
    }

    /// Changes whenever the boards, or which of them are saved, may have.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn count(&self) -> usize {
        self.entries.count()
    }

    /// The number of the board in view, from zero.
    pub fn position(&self) -> usize {
        self.position
    }

    pub fn id(&self) -> EntryId {
        self.entries.ids()[self.position]
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    /// Why the board in view could not be read. Its text is never changed.
    pub fn damage(&self) -> Option<&ReadError> {
        self.damage.as_ref()
    }

    /// Whether anything that was read from a picture is still to be checked.
    pub fn has_doubts(&self) -> bool {
        self.entries.doubts().next().is_some()
    }

    /// The position of the next other board that is unsolved, going round.
    pub fn next_unsolved(&self) -> Option<usize> {
        let mut others = (self.position + 1..self.count()).chain(0..self.position);
        others.find(|&position| {
            self.entries
                .progress(self.entries.ids()[position])
                .is_unsolved()
        })
    }

    /// The board in view as it was before each of its edits, newest first.
    pub fn earlier_boards(&self) -> impl Iterator<Item = &Board> {
        let edits = self
            .edits
            .get(&self.id())
            .into_iter()
            .flat_map(History::past);
        edits.map(|edit| &edit.before.board)
    }

    /// How many edits of the board in view can be undone.
    pub fn edits_to_undo(&self) -> usize {
        self.edits
            .get(&self.id())
            .map_or(0, |edits| edits.done.len())
    }

    /// Lets undo go back through the positions of an earlier run, of which the last is the board in view.
    /// A board that has been edited in this run keeps the history that it has.
    pub fn restore_history(&mut self, positions: impl FnOnce() -> Vec<Board>) {
        if self.edits.contains_key(&self.id()) {
            return;
        }
        let with_board = |board| {
            Arc::new(Record {
                board,
                ..Record::clone(&self.record)
            })
        };
        let records = Vec::from_iter(positions().into_iter().map(with_board));
        let history = self.edits.entry(self.id()).or_default();
        for (before, after) in records.iter().zip(&records[1..]) {
            let cell = Changes::between(&before.board, &after.board).first_cell();
            let edit = Edit {
                before: Arc::clone(before),
                after: Arc::clone(after),
                cell: cell.unwrap_or(Cell::FIRST),
            };
            history.push(edit, 0);
        }
    }

    /// `position` must be in the list.
    pub fn show(&mut self, position: usize) {
        self.position = position;
        let record = self.entries.record(self.id());
        self.damage = record.as_ref().err().map(|&error| error.clone());
        self.record = Arc::new(record.unwrap_or_default().into_owned());
    }

    /// Replaces the board in view. An edit that changes nothing is not a step.
    pub fn edit(&mut self, mut record: Record, cell: Cell) {
        if record.looks_like(&self.record) && record.doubts == self.record.doubts {
            return;
        }
        // Other givens are another puzzle, and so not the game that was being played.
        if !record.board.has_same_puzzle(&self.record.board) && record.has_same_play(&self.record) {
            record.forget_play();
        }
        // One digit that the user has put there is no longer the picture's. Changing many at once, as
        // relabelling does, checks none of them.
        let changed = record
            .board
            .digits()
            .differences(self.record.board.digits());
        if let Some(typed) = changed.only() {
            record.change_doubts(|doubts| doubts.settle(typed));
        }
        let edit = Edit {
            before: Arc::clone(&self.record),
            after: Arc::new(record),
            cell,
        };
        self.set(Arc::clone(&edit.after));
        self.edits
            .entry(self.id())
            .or_default()
            .push(edit, self.revision);
    }

    fn set(&mut self, record: Arc<Record>) {
        self.set_entry(self.id(), record);
    }

    fn set_entry(&mut self, id: EntryId, record: Arc<Record>) {
        self.revision += 1;
        self.entries.set(id, Arc::clone(&record));
        if id == self.id() {
            self.baseline.compare_entry(id, &record);
            self.record = record;
        } else {
            // It may have left the list, and is then no unsaved work.
            self.baseline.compare_all(&self.entries);
        }
    }

    /// Changes a board's game and its labels of play, which is no undo step.
    pub fn note_play(&mut self, id: EntryId, change: impl FnOnce(&mut Record)) {
        let Ok(old) = self.entries.record(id) else {
            return;
        };
        let mut record = old.clone().into_owned();
        change(&mut record);
        if !record.looks_like(&old) {
            self.set_entry(id, record.into());
        }
    }

    /// Puts `arrivals` in place of the boards in `range`, and shows the board that is then at
    /// `position`, or the last. The list must not become empty.
    pub fn rearrange(
        &mut self,
        range: Range<usize>,
        items: Vec<ListItem>,
        position: usize,
        change: ListChange,
    ) {
        let before = ListSlice {
            ids: self.entries.ids()[range.clone()].into(),
            in_view: self.position,
        };
        let id_of = |item| match item {
            ListItem::Known(id) => id,
            ListItem::New(record) => self.entries.create(*record),
        };
        let after = ListSlice {
            ids: items.into_iter().map(id_of).collect(),
            in_view: position,
        };
        if after.ids != before.ids {
            self.replace_slice(range.start, &before, &after);
            let step = Rearrangement {
                start: range.start,
                before,
                after,
                change,
            };
            self.rearrangements.push(step, self.revision);
        }
    }

    fn replace_slice(&mut self, start: usize, old: &ListSlice, new: &ListSlice) {
        self.revision += 1;
        self.entries
            .rearrange(start..start + old.ids.len(), &new.ids);
        self.baseline.compare_all(&self.entries);
        self.show(new.in_view.min(self.count() - 1));
    }

    /// Undoes or redoes a change to the board in view or to the list, whichever came last.
    pub fn undo_or_redo(&mut self, direction: Direction) -> Option<Changed> {
        let of_board = self
            .edits
            .get(&self.id())
            .and_then(|edits| edits.revision(direction));
        if of_board > self.rearrangements.revision(direction) {
            return self.undo_or_redo_on_board(direction).map(Changed::Board);
        }
        let step = self
            .rearrangements
            .undo_or_redo(direction, self.revision + 1)?;
        match direction {
            Direction::Undo => self.replace_slice(step.start, &step.after, &step.before),
            Direction::Redo => self.replace_slice(step.start, &step.before, &step.after),
        }
        Some(Changed::List(step.change))
    }

    pub fn undo_or_redo_on_board(&mut self, direction: Direction) -> Option<Cell> {
        let edit = self
            .edits
            .get_mut(&self.id())?
            .undo_or_redo(direction, self.revision + 1)?;
        let (from, mut record) = match direction {
            Direction::Undo => (edit.after, edit.before),
            Direction::Redo => (edit.before, edit.after),
        };
        // Taking a move back neither turns back the clock nor unsees a hint. Only a step that went to
        // another game, as a restart does, takes that with it.
        if record.board.has_same_puzzle(&self.record.board) && from.has_same_play(&record) {
            Arc::make_mut(&mut record).take_play_from(&self.record);
        }
        self.set(record);
        Some(edit.cell)
    }

    /// Makes `origin` the document's file. It holds `saved`, but for these labels and with or
    /// without the damaged boards. What the old file still has leaves the document too; a label
    /// that was typed here stays, as unsaved work.
    pub fn adopt_file(&mut self, origin: Origin, mut saved: Entries, lost_labels: &[Label]) {
        saved.drop_labels(lost_labels, |_, _| true);
        let source = Entries::new(Arc::clone(saved.source()));
        self.entries.drop_labels(lost_labels, |id, (label, text)| {
            let original = source.source_index(id).and_then(|_| source.record(id).ok());
            original.is_some_and(|original| original.label(label) == Some(text))
        });
        if !origin.is_source {
            saved.rearrange(0..saved.count(), &saved.whole_ids());
            self.delete_damaged();
        }
        self.revision += 1;
        self.baseline = Baseline::new(Some(origin), saved);
        self.baseline.compare_all(&self.entries);
        self.show(self.position);
    }

    pub fn forget_history(&mut self) {
        self.edits.clear();
        self.rearrangements = History::default();
    }

    pub fn ask_before_overwriting(&mut self) {
        self.baseline.forget_fingerprint();
    }

    /// Notes that the file may now hold anything. All is unsaved until a save succeeds.
    pub fn mark_file_unknown(&mut self) {
        self.revision += 1;
        self.baseline.is_file_unknown = self.origin().is_some();
    }

    fn delete_damaged(&mut self) {
        let whole = self.entries.whole_ids();
        if (1..self.count()).contains(&whole.len()) {
            let above = &self.entries.ids()[..self.position];
            let is_whole = |id: &&EntryId| self.entries.progress(**id) != Progress::Damaged;
            let position = above.iter().filter(is_whole).count();
            let items = whole.into_iter().map(ListItem::Known).collect();
            self.rearrange(0..self.count(), items, position, ListChange::Deleted);
        }
    }
}

/// Orders the steps of several histories among themselves.
pub type Revision = u64;

#[derive(Clone, Debug)]
pub struct History<Step> {
    /// The steps that can be undone. In both lists, each has the revision at which it came there.
    done: Vec<(Revision, Step)>,
    undone: Vec<(Revision, Step)>,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Direction {
    Undo,
    Redo,
}

impl<Step> Default for History<Step> {
    fn default() -> Self {
        Self {
            done: Vec::new(),
            undone: Vec::new(),
        }
    }
}

impl<Step: Clone> History<Step> {
    pub fn push(&mut self, step: Step, now: Revision) {
        self.undone.clear();
        self.done.push((now, step));
    }

    /// When the next step in this direction was made or undone. None if there is none.
    pub fn revision(&self, direction: Direction) -> Option<Revision> {
        let steps = match direction {
            Direction::Undo => &self.done,
            Direction::Redo => &self.undone,
        };
        steps.last().map(|&(revision, _)| revision)
    }

    pub fn undo_or_redo(&mut self, direction: Direction, now: Revision) -> Option<Step> {
        let (from, to) = match direction {
            Direction::Undo => (&mut self.done, &mut self.undone),
            Direction::Redo => (&mut self.undone, &mut self.done),
        };
        let (_, step) = from.pop()?;
        to.push((now, step.clone()));
        Some(step)
    }

    /// The steps that led here, newest first.
    pub fn past(&self) -> impl Iterator<Item = &Step> {
        self.done.iter().rev().map(|(_, step)| step)
    }
}
