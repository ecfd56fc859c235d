//! The files that were open last, each with the user's place in it.

use std::io;
use std::path::PathBuf;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::copy_format::StoredPath;
use super::journal::Versioned;
use super::replace::write_private;
use super::{CopyStatus, Folders, RecoverableWork, Viewpoint, identity};
use crate::board::{Cell, Grid};
use crate::editor::{Editor, Mode};

const FILE: &str = "recent.json";
const VERSION: u32 = 1;
const MOST_FILES: usize = 50;

/// The user's place in a file, or in an import.
#[derive(Clone, Debug)]
pub struct Bookmark {
    pub file: PathBuf,
    viewpoint: Viewpoint,
    /// The givens of the board in view, to find it by if the file has changed.
    givens: Grid,
}

impl Bookmark {
    /// None for a document that is not on disk.
    pub fn of(editor: &Editor) -> Option<Self> {
        let file = match editor.document().origin() {
            Some(origin) => origin.fingerprint.map(|_| &origin.resolved),
            None => editor.imported_from.as_ref(),
        };
        Some(Self {
            file: file?.clone(),
            viewpoint: Viewpoint::of(editor),
            givens: *editor.board().givens(),
        })
    }

    /// Turns to the bookmarked board. False if the document no longer has it.
    pub fn turn_to_board(&self, editor: &mut Editor) -> bool {
        let entries = editor.document().entries();
        let is_it = |&position: &usize| {
            let record = entries
                .ids()
                .get(position)
                .and_then(|&id| entries.known(id));
            record.is_some_and(|record| *record.board.givens() == self.givens)
        };
        let mut positions = [self.viewpoint.position]
            .into_iter()
            .chain(0..entries.count());
        positions
            .find(is_it)
            .is_some_and(|position| editor.show(position))
    }

    pub fn return_to_cell(&self, editor: &mut Editor) {
        editor.set_mode(self.viewpoint.mode);
        editor.move_to(self.viewpoint.cursor);
    }
}

/// What was open before the present document.
#[derive(Clone, Debug, Default)]
pub struct Recent {
    /// The files that still exist, newest first.
    pub files: Vec<PathBuf>,
    /// A document that has no file, if it was left later than any of those.
    pub unnamed: Option<RecoverableWork>,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    files: Vec<StoredBookmark>,
}

#[derive(Serialize, Deserialize)]
struct StoredBookmark {
    file: StoredPath,
    left: SystemTime,
    in_view: usize,
    givens: String,
    cursor: [usize; 2],
    mode: Mode,
}

/// Newest first, and empty if the file is missing or damaged. None if it is of a later version.
fn read(folders: &Folders) -> Option<Vec<StoredBookmark>> {
    let text = folders.read_state(FILE);
    if serde_json::from_slice::<Versioned<()>>(&text).is_ok_and(|stored| stored.version != VERSION)
    {
        return None;
    }
    Some(serde_json::from_slice::<Stored>(&text).map_or(Vec::new(), |stored| stored.files))
}

/// Makes a file the newest.
pub fn remember(folders: &Folders, bookmark: &Bookmark) -> io::Result<()> {
    let Some(mut files) = read(folders) else {
        return Ok(());
    };
    let file = identity(&bookmark.file);
    let Viewpoint {
        position,
        cursor,
        mode,
    } = bookmark.viewpoint;
    files.retain(|stored| stored.file.as_path() != file);
    files.truncate(MOST_FILES - 1);
    let newest = StoredBookmark {
        file: StoredPath::of(&file),
        left: SystemTime::now(),
        in_view: position,
        givens: bookmark.givens.to_string(),
        cursor: [cursor.row(), cursor.column()],
        mode,
    };
    files.insert(0, newest);
    let stored = Versioned {
        version: VERSION,
        content: Stored { files },
    };
    write_private(&folders.make_state("")?.join(FILE), |out| {
        out.write_all(&serde_json::to_vec(&stored)?)
    })
}

/// Where the user last was in the file that `present` is in.
pub fn earlier_bookmark(folders: &Folders, present: &Bookmark) -> Option<Bookmark> {
    let file = identity(&present.file);
    let stored = read(folders)?
        .into_iter()
        .find(|stored| stored.file.as_path() == file)?;
    let [row, column] = stored.cursor;
    Some(Bookmark {
        file,
        viewpoint: Viewpoint {
            position: stored.in_view,
            cursor: Cell::new(row, column)?,
            mode: stored.mode,
        },
        givens: stored.givens.parse().ok()?,
    })
}

/// It looks for each file, which can hang on a mount that is gone. `copies` are newest first.
pub fn list(folders: &Folders, copies: Vec<RecoverableWork>, present: Option<&Bookmark>) -> Recent {
    let present = present.map(|bookmark| identity(&bookmark.file));
    let mut files = read(folders).unwrap_or_default();
    files.retain(|stored| {
        Some(stored.file.as_path()) != present.as_deref() && stored.file.as_path().is_file()
    });
    let is_left_to_continue = |work: &RecoverableWork| {
        work.file().is_none() && matches!(work.status, CopyStatus::Kept | CopyStatus::Unsaved)
    };
    let unnamed = copies.into_iter().find(is_left_to_continue);
    Recent {
        unnamed: unnamed.filter(|work| {
            files
                .first()
                .is_none_or(|newest| newest.left <= work.written)
        }),
        files: files
            .iter()
            .map(|stored| stored.file.as_path().into())
            .collect(),
    }
}
