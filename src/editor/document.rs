use std::collections::BTreeMap;
use std::sync::Arc;

use super::history::History;
use crate::board::Board;
use crate::format::{Collection, ReadError, Record};

/// The boards that are open, one of them in view. Each keeps its own history.
#[derive(Clone, Debug)]
pub struct Document {
    source: Arc<Collection>,
    index: usize,
    title: Option<String>,
    history: History,
    /// The other boards that have been edited.
    shelved: BTreeMap<usize, History>,
}

impl Document {
    pub fn new(source: Arc<Collection>) -> Self {
        let Record { board, title, .. } = source.get(0).unwrap_or_default();
        Self {
            source,
            index: 0,
            title,
            history: History::new(board),
            shelved: BTreeMap::new(),
        }
    }

    pub fn source(&self) -> &Arc<Collection> {
        &self.source
    }

    /// The number of the board in view, from zero.
    pub fn index(&self) -> usize {
        self.index
    }

    pub fn count(&self) -> usize {
        self.source.count()
    }

    pub fn board(&self) -> &Board {
        self.history.board()
    }

    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// Why the board in view could not be read. It shows as empty, and its text is never touched.
    pub fn damage(&self) -> Option<&ReadError> {
        self.source.get(self.index).err()
    }

    pub(super) fn history(&self) -> &History {
        &self.history
    }

    pub(super) fn history_mut(&mut self) -> &mut History {
        &mut self.history
    }

    /// False if there is no such board.
    pub(super) fn show(&mut self, index: usize) -> bool {
        if index < self.count() && index != self.index {
            let Record { board, title, .. } = self.source.get(index).unwrap_or_default();
            let history = self
                .shelved
                .remove(&index)
                .unwrap_or_else(|| History::new(board));
            let left = std::mem::replace(&mut self.history, history);
            self.shelved
                .extend((!left.is_untouched()).then_some((self.index, left)));
            self.index = index;
            self.title = title;
        }
        index < self.count()
    }

    fn histories(&self) -> impl Iterator<Item = (usize, &History)> {
        self.shelved
            .iter()
            .map(|(&index, history)| (index, history))
            .chain([(self.index, &self.history)])
    }

    pub fn is_modified(&self) -> bool {
        self.histories().any(|(_, history)| history.is_modified())
    }

    /// The boards with unsaved changes.
    pub fn edits(&self) -> BTreeMap<usize, Board> {
        let modified = self
            .histories()
            .filter(|(_, history)| history.is_modified());
        modified
            .map(|(index, history)| (index, history.board().clone()))
            .collect()
    }

    /// Notes that `boards` are safe on disk. `source` is the new file, if it is this document's own.
    pub(super) fn mark_saved(
        &mut self,
        boards: &BTreeMap<usize, Board>,
        source: Option<Arc<Collection>>,
    ) {
        for (&index, board) in boards {
            let history = if index == self.index {
                Some(&mut self.history)
            } else {
                self.shelved.get_mut(&index)
            };
            if let Some(history) = history {
                history.saved = board.clone();
            }
        }
        self.source = source.unwrap_or_else(|| Arc::clone(&self.source));
    }
}
