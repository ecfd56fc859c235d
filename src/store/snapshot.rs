//! Unsaved work: as it is taken from the editor, and as it is given back.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use super::changes::{self, Change};
use crate::board::{Board, Cell, CellSet, DigitSet, Grid};
use crate::document::{Document, Entries, EntryId, ListItem, Origin, SourceFile};
use crate::editor::{Editor, Mode};
use crate::format::{Label, Record};

/// The user's place in the document.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Viewpoint {
    pub position: usize,
    pub cursor: Cell,
    pub mode: Mode,
}

impl Viewpoint {
    pub fn of(editor: &Editor) -> Self {
        Self {
            position: editor.document().position(),
            cursor: editor.cursor(),
            mode: editor.mode(),
        }
    }
}

/// Cheap to take on every key. The comparing and writing happen elsewhere.
#[derive(Clone, Debug)]
pub struct Snapshot {
    pub origin: Option<Origin>,
    /// What the file holds. None if there is no file, or that is not known.
    saved: Option<Entries>,
    present: Entries,
    viewpoint: Viewpoint,
    /// Boards that the copy must hold even if the file has them too, since it may soon not.
    threatened: Vec<EntryId>,
}

impl Snapshot {
    pub fn of(editor: &Editor) -> Self {
        let document = editor.document();
        let baseline = document.baseline();
        let is_known = document.origin().is_some() && !baseline.is_file_unknown();
        Self {
            origin: document.origin().cloned(),
            saved: is_known.then(|| baseline.entries().clone()),
            present: document.entries().clone(),
            viewpoint: Viewpoint::of(editor),
            threatened: Vec::new(),
        }
    }

    /// This snapshot as one to set aside, if the step from it to `document` has swept away a game
    /// or an unsaved board.
    pub fn swept_away_in(mut self, document: &Document) -> Option<Self> {
        let (before, after) = (&self.present, document.entries());
        let in_view = before.ids()[self.viewpoint.position];
        let mut swept = before.ids_missing_from(after);
        if let Some((old, new)) = before.known(in_view).zip(after.known(in_view))
            && is_sweep(&old.board, &new.board)
        {
            swept.push(in_view);
        }
        if swept.is_empty() {
            return None;
        }
        let baseline = document.baseline();
        let not_in_file = BTreeSet::from_iter(before.ids_missing_from(baseline.entries()));
        let is_saved = |id, board: &Board| {
            let saved = baseline
                .entries()
                .known(id)
                .filter(|_| !not_in_file.contains(&id));
            !baseline.is_file_unknown() && saved.is_some_and(|saved| saved.board == *board)
        };
        let is_work = |id, board: &Board| {
            board.is_played() || !(is_saved(id, board) || *board == Board::default())
        };
        swept.retain(|&id| {
            before
                .known(id)
                .is_some_and(|record| is_work(id, &record.board))
        });
        self.threatened = swept;
        (!self.threatened.is_empty()).then_some(self)
    }

    /// The same, for a copy that does not rely on the file.
    pub(super) fn standing_alone(&self) -> Self {
        Self {
            saved: None,
            ..self.clone()
        }
    }

    /// The text that the changes are to, if they are not to the file.
    pub(super) fn own_text(&self) -> Option<&Arc<SourceFile>> {
        self.saved.is_none().then(|| self.present.source())
    }

    pub(super) fn work(&self) -> UnsavedWork {
        let from_source = || Entries::new(Arc::clone(self.present.source()));
        let saved = self.saved.clone().unwrap_or_else(from_source);
        UnsavedWork {
            changes: changes::between(&saved, &self.present, &self.threatened),
            count: Some(self.present.count()),
            has_labels: true,
            viewpoint: self.viewpoint,
        }
    }
}

/// Whether going from one board to the other loses more than a move does. A setter's move may take
/// a pair of clues or shift them all, and a player's clears one digit from the marks of its peers.
fn is_sweep(before: &Board, after: &Board) -> bool {
    let (old, new) = (before.digits(), after.digits());
    let changed = CellSet::ALL.filter(|cell| old[cell] != new[cell]);
    let is_shifted = old.filled().len().abs_diff(new.filled().len()) <= 1
        && old.iter().zip(new.iter()).all(|(old, new)| old.1 == new.1);
    let loses_digits = if before.is_played() {
        changed.len() > 1
    } else {
        (changed & old.filled()).len() > 2 && !is_shifted
    };
    let wiped = (new.empty_cells() - changed)
        .filter(|cell| !before.marks(cell).is_empty() && after.marks(cell).is_empty());
    let wiped_marks: DigitSet = wiped.iter().map(|cell| before.marks(cell)).collect();
    loses_digits || (wiped.len() > 1 && wiped_marks.len() > 1)
}

/// What a recovery copy holds.
#[derive(Clone, Debug)]
pub struct UnsavedWork {
    pub(super) changes: Vec<Change>,
    /// The number of boards in the document. Version 1 does not give it.
    pub(super) count: Option<usize>,
    /// Whether the boards have their own labels. Those of version 1 keep the labels that the file gives
    /// them.
    pub(super) has_labels: bool,
    pub(super) viewpoint: Viewpoint,
}

impl UnsavedWork {
    pub fn board_count(&self) -> usize {
        self.changes.len()
    }

    /// Whether `file` already has every board as it was left.
    pub fn is_all_in(&self, file: &SourceFile) -> bool {
        let is_there = |change: &Change| match (change.to, &change.record) {
            (Some(position), _) if position >= file.count() => false,
            (Some(position), Some(record)) => file.get(position).is_ok_and(|found| {
                found.board == record.board && (!self.has_labels || found.has_same_work(record))
            }),
            (Some(position), None) => file.get(position).is_err(),
            (None, _) => true,
        };
        self.count.is_none_or(|count| count == file.count()) && self.changes.iter().all(is_there)
    }

    /// The work done again on `source`. None if that no longer has a board that was worked on.
    pub fn applied_to(&self, source: Arc<SourceFile>, origin: Option<Origin>) -> Option<Editor> {
        let mut editor = Editor::new(source, origin);
        let ids_of_changes = changes::apply(&self.changes, self.has_labels, &mut editor)?;
        let in_view = self
            .change_in_view()
            .and_then(|number| ids_of_changes[number]);
        let ids = editor.document().entries().ids();
        let position = in_view.and_then(|in_view| ids.iter().position(|&id| id == in_view));
        self.return_to(&mut editor, position.unwrap_or(self.viewpoint.position));
        Some(editor)
    }

    /// Whether saving `recovered` would take from its file more than the bare puzzles that this
    /// work began from.
    pub fn would_overwrite_work(&self, recovered: &Document) -> bool {
        let file = recovered.baseline().entries();
        let known: HashSet<Grid> = self
            .changes
            .iter()
            .filter_map(|change| change.from?.givens)
            .collect();
        let overwrites = |change: &Change| {
            let theirs = file.known(file.ids()[change.from?.index])?;
            let ours = change.record.as_ref();
            let is_lost = |label| {
                theirs
                    .label(label)
                    .is_some_and(|text| ours.and_then(|ours| ours.label(label)) != Some(text))
            };
            let is_bare = !theirs.board.is_played() && known.contains(theirs.board.givens());
            Some(!is_bare || Label::TYPED.into_iter().any(is_lost))
        };
        let changes = changes::between(file, recovered.entries(), &[]);
        changes
            .iter()
            .any(|change| overwrites(change) == Some(true))
    }

    /// The boards that were worked on, in a document of their own.
    pub fn on_its_own(&self) -> Editor {
        let mut editor = Editor::default();
        let boards: Vec<_> = self
            .records()
            .map(|record| ListItem::New(record.clone().into()))
            .collect();
        if !boards.is_empty() {
            editor.restore_list(boards);
        }
        let above = &self.changes[..self.change_in_view().unwrap_or(0)];
        self.return_to(
            &mut editor,
            above
                .iter()
                .filter(|change| change.record.is_some())
                .count(),
        );
        editor
    }

    pub fn preview(&self) -> Option<&Record> {
        let in_view = self
            .change_in_view()
            .and_then(|number| self.changes[number].record.as_ref());
        in_view.or(self.records().next())
    }

    fn records(&self) -> impl Iterator<Item = &Record> {
        self.changes
            .iter()
            .filter_map(|change| change.record.as_ref())
    }

    fn change_in_view(&self) -> Option<usize> {
        self.changes
            .iter()
            .position(|change| change.to == Some(self.viewpoint.position))
    }

    /// Recovered work is no undo step, since one key would then take all of it away.
    fn return_to(&self, editor: &mut Editor, position: usize) {
        editor.forget_history();
        editor.show(position);
        editor.set_mode(self.viewpoint.mode);
        editor.move_to(self.viewpoint.cursor);
    }
}
