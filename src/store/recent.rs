//! This file remembers what was open last: files, each with the user's place in it, and games that have no file.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Serialize};

use super::copy_format::StoredPath;
use super::games::{GameKey, GameUpdate, Games, Home, ListedGame};
use super::import::ImportKind;
use super::journal::Versioned;
use super::puzzle_name::PuzzleName;
use super::replace::write_private;
use super::{CopyStatus, Folders, RecoverableWork, Recovery, Viewpoint, identity};
use crate::board::Cell;
use crate::editor::{Editor, Mode};
use crate::format::Game;

const FILE: &str = "recent.json";
const VERSION: u32 = 1;
/// This many files are remembered, and as many games.
const MOST_FILES: usize = 50;

/// The user's place in a file, or in an import.
#[derive(Clone, Debug)]
pub struct Bookmark {
    pub file: PathBuf,
    viewpoint: Viewpoint,
    /// The puzzle in view, to find it by if the file has changed.
    puzzle: PuzzleName,
    /// Whether every board is solved, so that there is nothing to continue.
    is_finished: bool,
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
            puzzle: PuzzleName::of(editor.board()),
            is_finished: editor.is_solved() && editor.document().next_unsolved().is_none(),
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
            record.is_some_and(|record| PuzzleName::of(&record.board) == self.puzzle)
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
    pub last: Option<LastWork>,
}

/// The last thing that was worked on and is not finished.
#[derive(Clone, Debug)]
pub enum LastWork {
    File(PathBuf),
    /// A document that was never saved.
    Unsaved(RecoverableWork),
    Game(ListedGame),
}

/// Both lists have the newest first.
#[derive(Default, Serialize, Deserialize)]
struct Stored {
    files: Vec<StoredBookmark>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    games: Vec<RecentGame>,
}

/// This spares a start from reading all the games to find the last.
#[derive(Serialize, Deserialize)]
struct RecentGame {
    /// The name of its puzzle's file in the folder of games.
    puzzle: String,
    left: SystemTime,
}

#[derive(Serialize, Deserialize)]
struct StoredBookmark {
    file: StoredPath,
    left: SystemTime,
    in_view: usize,
    #[serde(rename = "givens")]
    puzzle: PuzzleName,
    cursor: [usize; 2],
    mode: Mode,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    finished: bool,
}

/// Empty if the file is missing or damaged, and None if it is of a later version.
fn read(folders: &Folders) -> Option<Stored> {
    let text = folders.read_state(FILE);
    if serde_json::from_slice::<Versioned<()>>(&text).is_ok_and(|stored| stored.version != VERSION)
    {
        return None;
    }
    Some(serde_json::from_slice(&text).unwrap_or_default())
}

fn change(folders: &Folders, change: impl FnOnce(&mut Stored)) -> io::Result<()> {
    let Some(mut content) = read(folders) else {
        return Ok(());
    };
    change(&mut content);
    content.files.truncate(MOST_FILES);
    content.games.truncate(MOST_FILES);
    let stored = Versioned {
        version: VERSION,
        content,
    };
    write_private(&folders.make_state("")?.join(FILE), |out| {
        out.write_all(&serde_json::to_vec(&stored)?)
    })
}

/// Makes a game the newest, or forgets it once it is finished.
pub fn remember_game(folders: &Folders, game: &Game, left: SystemTime) -> io::Result<()> {
    let puzzle = GameKey::of(game).file_name;
    change(folders, |Stored { games, .. }| {
        games.retain(|known| known.puzzle != puzzle);
        if !game.is_finished() {
            games.insert(0, RecentGame { puzzle, left });
        }
    })
}

/// Brings over what earlier releases stored of games, and notes which was played last.
pub fn migrate(folders: &Folders, recovery: &Recovery) -> io::Result<()> {
    let remember =
        |update: &GameUpdate| remember_game(folders, &update.after, UNIX_EPOCH + update.now);
    Games::new(folders.clone()).migrate(recovery, remember)
}

/// Makes a file the newest.
pub fn remember(folders: &Folders, bookmark: &Bookmark) -> io::Result<()> {
    let file = identity(&bookmark.file);
    let Viewpoint {
        position,
        cursor,
        mode,
    } = bookmark.viewpoint;
    let newest = StoredBookmark {
        file: StoredPath::of(&file),
        left: SystemTime::now(),
        in_view: position,
        puzzle: bookmark.puzzle.clone(),
        cursor: [cursor.row(), cursor.column()],
        mode,
        finished: bookmark.is_finished,
    };
    change(folders, |Stored { files, .. }| {
        files.retain(|stored| stored.file.as_path() != file);
        files.insert(0, newest);
    })
}

/// Where the user last was in the file that `present` is in.
pub fn earlier_bookmark(folders: &Folders, present: &Bookmark) -> Option<Bookmark> {
    let file = identity(&present.file);
    let stored = read(folders)?
        .files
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
        puzzle: stored.puzzle.clone(),
        is_finished: stored.finished,
    })
}

/// What is open now, and so is not offered to be continued.
#[derive(Clone, Debug)]
pub struct Present {
    file: Option<PathBuf>,
    game: Option<GameKey>,
}

impl Present {
    pub fn of(editor: &Editor) -> Self {
        Self {
            file: Home::of(editor).path().map(PathBuf::from),
            game: editor.document().record().game.as_deref().map(GameKey::of),
        }
    }
}

/// It looks for each file, which can hang on a mount that is gone. `copies` are newest first.
pub fn list(folders: &Folders, copies: Vec<RecoverableWork>, present: &Present) -> Recent {
    let present_file = present.file.as_deref().map(identity);
    let is_open_now = |path: &Path| Some(path) == present_file.as_deref();
    let Stored { mut files, games } = read(folders).unwrap_or_default();
    files.retain(|stored| !is_open_now(stored.file.as_path()) && stored.file.as_path().is_file());

    let file = files.iter().find(|stored| !stored.finished);
    let file = file.map(|stored| (stored.left, LastWork::File(stored.file.as_path().into())));
    let is_finished = |path: &Path| {
        files
            .iter()
            .any(|stored| stored.finished && stored.file.as_path() == path)
    };
    let is_left = |work: &RecoverableWork| {
        work.status == CopyStatus::Unsaved
            && !work
                .file()
                .is_some_and(|file| is_open_now(file) || is_finished(file))
    };
    let unsaved = copies
        .into_iter()
        .find(is_left)
        .map(|work| match work.file() {
            // Opening the file offers its unsaved work.
            Some(file) if file.is_file() => (work.written, LastWork::File(file.into())),
            _ => (work.written, LastWork::Unsaved(work)),
        });
    let document = file
        .into_iter()
        .chain(unsaved)
        .max_by_key(|&(left, _)| left);

    let store = Games::new(folders.clone());
    let is_later =
        |game: &&RecentGame| document.as_ref().is_none_or(|(left, _)| game.left >= *left);
    let is_to_continue = |game: &ListedGame| {
        let is_in_a_file = matches!(game.home(), Home::File(path) if path.is_file());
        !game.is_over() && !is_in_a_file && Some(&game.key) != present.game.as_ref()
    };
    let mut later_games = games
        .iter()
        .filter(is_later)
        .filter_map(|game| store.latest_in(&game.puzzle));
    let game = later_games
        .find(is_to_continue)
        .map(|game| match game.home() {
            // Opening a booklet offers its games, each on its own board.
            Home::Import(path) if !is_open_now(&path) && has_many_boards(&path) => {
                LastWork::File(path)
            }
            _ => LastWork::Game(game),
        });
    Recent {
        last: game.or(document.map(|(_, work)| work)),
        files: files
            .iter()
            .map(|stored| stored.file.as_path().into())
            .collect(),
    }
}

fn has_many_boards(import: &Path) -> bool {
    let kind = File::open(import).and_then(|mut file| ImportKind::peek(&mut file));
    matches!(kind, Ok((Some(ImportKind::Pdf | ImportKind::Workbook), _)))
}
