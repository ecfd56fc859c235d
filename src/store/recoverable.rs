//! A recovery copy that an earlier run has left, and bringing its work back.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use super::copy_format::RecoveryCopy;
use super::games::{Games, Home};
use super::import::Progress;
use super::load;
use crate::document::{Document, Origin, SourceFile};
use crate::editor::Editor;
use crate::format::Record;

#[derive(Clone, Debug)]
pub struct RecoverableWork {
    /// The path of the copy itself.
    pub path: PathBuf,
    pub(super) written: SystemTime,
    pub age: Duration,
    pub status: CopyStatus,
    pub(super) copy: Arc<RecoveryCopy>,
    /// The games, which have the moves that a copy leaves out.
    pub(super) games: Games,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum CopyStatus {
    Unsaved,
    Discarded,
    /// The editor that wrote it may still be running, on another machine.
    MaybeInUse,
}

#[derive(Debug)]
pub struct Recovered {
    pub editor: Editor,
    /// Whether the work is back in its document. Otherwise only the boards that were worked on are.
    pub is_in_place: bool,
    /// Whether the file has since gained other work, which a save would overwrite.
    pub file_is_newer: bool,
}

/// The text that a copy's changes are to, if no file is known to hold that.
pub(super) fn text_path(copy: &Path) -> PathBuf {
    copy.with_extension("text")
}

impl RecoverableWork {
    /// The document's file, if it had one.
    pub fn file(&self) -> Option<&Path> {
        self.copy.file.as_deref()
    }

    /// The picture, PDF or workbook that its boards were read from.
    pub fn imported_from(&self) -> Option<&Path> {
        self.copy.work.imported_from.as_deref()
    }

    pub fn board_count(&self) -> usize {
        self.copy.work.board_count()
    }

    /// The board that was in view, or else another that was worked on.
    pub fn preview(&self) -> Option<&Record> {
        self.copy.work.preview()
    }

    /// Whether the copy was left by a save that may have torn its file.
    pub fn is_of_unfinished_save(&self) -> bool {
        self.copy.has_text && self.copy.file.is_some()
    }

    pub fn file_has_changed(&self, origin: &Origin) -> bool {
        origin.fingerprint != self.copy.fingerprint
    }

    /// Whether `file` is whole, and already has all the work.
    pub fn is_saved_in(&self, file: &SourceFile) -> bool {
        !self.is_of_unfinished_save()
            && file.damaged().next().is_none()
            && self.copy.work.is_all_in(file)
    }

    /// Reads what the work was done on, and does it again. The file and the copy stay as they are,
    /// though reading the file clears away stale drafts beside it.
    pub fn recover(&self) -> Recovered {
        let mut recovered = self.recover_boards();
        let editor = &mut recovered.editor;
        let (entries, home) = (editor.document().entries().clone(), Home::of(editor));
        for (id, record) in entries
            .touched()
            .filter(|(_, record)| record.game.is_none())
        {
            let mut game = self.games.game_of(record, &home);
            if game.is_stored {
                game.catch_up(&record.board, record.time_played(), record.result());
                editor.set_game(id, game);
            }
        }
        recovered
    }

    fn recover_boards(&self) -> Recovered {
        match self.in_its_document() {
            Some(mut editor) => {
                let file_is_newer = self.file_is_newer(editor.document());
                if file_is_newer {
                    editor.ask_before_overwriting();
                }
                Recovered {
                    editor,
                    is_in_place: true,
                    file_is_newer,
                }
            }
            None => Recovered {
                editor: self.copy.work.on_its_own(),
                is_in_place: false,
                file_is_newer: false,
            },
        }
    }

    fn file_is_newer(&self, recovered: &Document) -> bool {
        let Some(origin) = recovered
            .origin()
            .filter(|origin| origin.fingerprint.is_some() && self.file_has_changed(origin))
        else {
            return false;
        };
        if self.copy.has_text {
            // A file that the unfinished save has torn is only there to be replaced.
            let loaded = load::load(&origin.path, Progress::unwatched());
            loaded.is_ok_and(|loaded| loaded.source.damaged().next().is_none())
        } else {
            self.copy.fingerprint.is_none() || self.copy.work.would_overwrite_work(recovered)
        }
    }

    fn in_its_document(&self) -> Option<Editor> {
        let copy = &*self.copy;
        match (&copy.file, copy.has_text) {
            (None, _) => copy.work.applied_to(self.own_text()?, None),
            (Some(file), true) => {
                let origin = load::origin_as_it_is(file, copy.file_is_source);
                let mut editor = copy.work.applied_to(self.own_text()?, Some(origin))?;
                editor.mark_file_unknown();
                Some(editor)
            }
            (Some(file), false) => {
                let was_new = copy.fingerprint.is_none() && !file.exists();
                let loaded = if was_new {
                    load::Loaded::new_file(file.clone(), None)
                } else {
                    load::load(file, Progress::unwatched()).ok()?
                };
                let origin = loaded.origin().cloned();
                copy.work.applied_to(loaded.source, origin)
            }
        }
    }

    fn own_text(&self) -> Option<Arc<SourceFile>> {
        let text = match &self.copy.first_text {
            Some(text) => text.clone().into(),
            None => fs::read(text_path(&self.path)).ok()?,
        };
        SourceFile::read(text).ok()
    }
}
