//! Unsaved work, and its form in a recovery copy.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::replace::identity;
use super::{Fingerprint, Origin};
use crate::board::{Board, Cell, Grid};
use crate::editor::{Editor, Mode};
use crate::format::{Collection, Format, Reader, Record};

const VERSION: u32 = 1;

/// Cheap to take on every key. The writing happens elsewhere.
#[derive(Clone, Debug)]
pub struct Snapshot {
    pub origin: Option<Origin>,
    pub source: Arc<Collection>,
    pub edits: BTreeMap<usize, Board>,
    pub in_view: usize,
    pub cursor: Cell,
    pub mode: Mode,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Stored {
    version: u32,
    /// The resolved path of the file, or none for an unnamed document.
    pub file: Option<String>,
    pub fingerprint: Option<Fingerprint>,
    /// The text of an unnamed document, which is nowhere else.
    text: Option<String>,
    in_view: usize,
    cursor: [usize; 2],
    mode: Mode,
    boards: Vec<StoredBoard>,
}

#[derive(Serialize, Deserialize)]
struct StoredBoard {
    index: usize,
    /// Its givens in the file, to find it by if it has moved.
    was: String,
    sdk: String,
}

/// Work read back from a recovery copy.
#[derive(Clone, Debug)]
pub struct RecoveredWork {
    /// The document that it was done on, if that had no file.
    pub unnamed: Option<Arc<Collection>>,
    boards: Vec<(usize, Grid, Board)>,
    in_view: usize,
    cursor: Cell,
    mode: Mode,
}

impl Snapshot {
    pub fn of(editor: &Editor, origin: Option<&Origin>) -> Self {
        let document = editor.document();
        Self {
            origin: origin.cloned(),
            source: Arc::clone(document.source()),
            edits: document.edits(),
            in_view: document.index(),
            cursor: editor.cursor(),
            mode: editor.mode(),
        }
    }

    pub(super) fn stored(&self) -> Stored {
        let board = |(&index, board): (&usize, &Board)| StoredBoard {
            index,
            was: self
                .source
                .get(index)
                .unwrap_or_default()
                .board
                .givens()
                .to_string(),
            sdk: Format::Sdk.write(&board.clone().into()),
        };
        Stored {
            version: VERSION,
            file: self
                .origin
                .as_ref()
                .map(|origin| identity(&origin.path).to_string_lossy().into()),
            fingerprint: self.origin.as_ref().and_then(|origin| origin.fingerprint),
            text: self
                .origin
                .is_none()
                .then(|| String::from_utf8_lossy(self.source.text()).into()),
            in_view: self.in_view,
            cursor: [self.cursor.row(), self.cursor.column()],
            mode: self.mode,
            boards: self.edits.iter().map(board).collect(),
        }
    }
}

impl Stored {
    /// None for a copy that is damaged or of a later version. Those are left where they are.
    pub(super) fn work(&self) -> Option<RecoveredWork> {
        let board = |stored: &StoredBoard| {
            Some((
                stored.index,
                stored.was.parse().ok()?,
                Reader::new(stored.sdk.as_bytes()).next()?.ok()?.board,
            ))
        };
        (self.version == VERSION).then_some(RecoveredWork {
            unnamed: self
                .text
                .clone()
                .map(|text| Collection::read(text.into()))
                .transpose()
                .ok()?,
            boards: self.boards.iter().map(board).collect::<Option<_>>()?,
            in_view: self.in_view,
            cursor: Cell::new(self.cursor[0], self.cursor[1])?,
            mode: self.mode,
        })
    }
}

impl RecoveredWork {
    pub fn board_count(&self) -> usize {
        self.boards.len()
    }

    /// Whether `source` already has every board as it was left.
    pub fn is_all_in(&self, source: &Collection) -> bool {
        self.boards.iter().all(|(index, _, board)| {
            *index < source.count()
                && source
                    .get(*index)
                    .is_ok_and(|record| record.board == *board)
        })
    }

    /// The work as undoable edits of `source`. None if a board's place there is gone.
    pub fn applied_to(&self, source: &Arc<Collection>) -> Option<Editor> {
        let place = |index: usize, was: &Grid| {
            let is_it = |&index: &usize| {
                index < source.count()
                    && source
                        .get(index)
                        .is_ok_and(|record| record.board.givens() == was)
            };
            let is_only_board = source.count() == 1 && self.boards.len() == 1 && index == 0;
            if is_only_board {
                Some(0)
            } else {
                [index].into_iter().chain(0..source.count()).find(is_it)
            }
        };
        let places: Vec<usize> = self
            .boards
            .iter()
            .map(|(index, was, _)| place(*index, was))
            .collect::<Option<_>>()?;
        let is_distinct = places
            .iter()
            .collect::<std::collections::BTreeSet<_>>()
            .len()
            == places.len();
        is_distinct.then(|| self.replayed(Arc::clone(source), &places))
    }

    /// The work in a document of its own, for when its file no longer has a place for it.
    pub fn on_its_own(&self) -> Editor {
        let lines: String = self
            .boards
            .iter()
            .map(|(_, was, _)| format!("{was}\n"))
            .collect();
        let source =
            Collection::read(lines.into()).unwrap_or_else(|_| Collection::of(&Record::default()));
        self.replayed(source, &(0..self.boards.len()).collect::<Vec<_>>())
    }

    fn replayed(&self, source: Arc<Collection>, places: &[usize]) -> Editor {
        let mut editor = Editor::new(source);
        for (&place, (_, _, board)) in places.iter().zip(&self.boards) {
            editor.show(place);
            // Only a damaged board refuses, and no place is one.
            let _ = editor.replace(board.clone());
        }
        let edited_in_view = self
            .boards
            .iter()
            .position(|(index, ..)| *index == self.in_view);
        editor.show(edited_in_view.map_or(self.in_view, |position| places[position]));
        editor.set_mode(self.mode);
        editor.move_to(self.cursor);
        editor
    }
}
