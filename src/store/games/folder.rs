//! This file finds a board's game in the folder, adds moves to it, and opens it again.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::puzzle_file::{About, GameKey, Home, Line, PuzzleFile, StoredGame};
use crate::board::Cell;
use crate::document::SourceFile;
use crate::editor::{Editor, Mode};
use crate::format::moves::{Event, StepKind};
use crate::format::{Game, Record};
use crate::store::import::Progress;
use crate::store::{Folders, load};

pub(super) const FOLDER: &str = "games";

#[derive(Clone, Debug)]
pub struct Games {
    pub(super) folders: Folders,
}

/// What has happened in a game since the state folder was last told.
#[derive(Clone, Debug)]
pub struct GameUpdate {
    pub before: Game,
    pub after: Game,
    /// The board's labels and doubts.
    pub record: Record,
    pub home: Home,
    pub cursor: Cell,
    /// The time since 1970.
    pub now: Duration,
}

impl Games {
    pub fn new(folders: Folders) -> Self {
        Self { folders }
    }

    /// The game that a board belongs to. If none is stored, this is a new one with the next number.
    pub fn game_of(&self, record: &Record, home: &Home) -> Game {
        let (board, own) = (&record.board, record.game.as_deref());
        let file = self.read(&GameKey::file_name_for(board));
        let newest_first = || file.games.iter().rev().filter(|stored| !stored.is_deleted);
        // A user's file says where its game stands, even if later moves were made and not saved.
        let is_at_home =
            |stored: &StoredGame| matches!(home, Home::File(_)) && stored.home() == *home;
        let found = match own {
            Some(own) => newest_first().find(|stored| {
                let game = &stored.game;
                game.number == own.number
                    && match own.move_count() {
                        0 => game.is_open() && game.board() == board,
                        _ => {
                            own.is_stored
                                || game.includes(own)
                                || own.begins_with(game)
                                || is_at_home(stored)
                        }
                    }
            }),
            None if !board.is_played() => newest_first().next().filter(|stored| {
                !stored.game.is_finished() && (stored.game.board() == board || is_at_home(stored))
            }),
            None => newest_first()
                .find(|stored| stored.game.board() == board)
                .or_else(|| newest_first().find(|stored| stored.game.has_been_at(board)))
                .or_else(|| newest_first().next().filter(|stored| is_at_home(stored))),
        };
        found.map_or_else(|| self.new_game(record), |stored| stored.game.clone())
    }

    pub(super) fn new_game(&self, record: &Record) -> Game {
        let stored = self.read(&GameKey::file_name_for(&record.board)).games;
        let after_stored = stored
            .iter()
            .map(|stored| stored.game.number.saturating_add(1));
        let own = record.game.as_ref().map(|own| own.number);
        Game::new(&record.board, after_stored.chain(own).max().unwrap_or(1))
    }

    /// Adds what is new in an update to its game.
    pub fn write(&self, update: &GameUpdate) -> io::Result<()> {
        let GameUpdate { before, after, .. } = update;
        let key = GameKey::of(after);
        let _lock = self.lock()?;
        let file = self.read(&key.file_name);
        let stored = file.game(key.number);
        let mut line = Line::new(key.number, update.now);
        match stored {
            None => line.add_moves(after.moves_after(0)),
            Some(StoredGame { game, .. }) => {
                let new = || after.moves_after(before.move_count());
                // Another editor may have moved in this game, and a step needs the board that it was made on.
                if new().any(|next| matches!(next.event, Event::Step(..))) {
                    let mut resumed = game.clone();
                    resumed.step_to(before.board(), StepKind::Resumed);
                    line.add_moves(resumed.moves_after(game.move_count()));
                }
                line.add_moves(new());
            }
        }
        line.add_place(
            About::of(&update.record, &update.home, stored),
            update.cursor,
            stored,
        );
        if line.is_empty() {
            return Ok(());
        }
        line.append_to(&self.path_of(&key.file_name))
    }

    /// Takes a game off the list, or puts it back.
    pub fn set_deleted(&self, key: &GameKey, is_deleted: bool) -> io::Result<()> {
        let _lock = self.lock()?;
        Line::deletion(key.number, is_deleted).append_to(&self.path_of(&key.file_name))
    }

    /// An editor on a game as it was left. That is within its file, if the file still has its puzzle.
    pub fn open(&self, key: &GameKey) -> Option<Editor> {
        let file = self.read(&key.file_name);
        let stored = file.game(key.number)?;
        let (record, home) = (stored.record()?, stored.home());
        let in_its_file = |path: &Path| {
            let mut editor = load(path, Progress::unwatched()).ok()?.editor();
            let is_there = editor.resume(&record, false);
            // Looking at a finished game should not leave its file with unsaved work.
            let is_spoilt = stored.game.is_finished() && editor.document().is_modified();
            (is_there && !is_spoilt).then_some(editor)
        };
        let alone = || Editor::new(SourceFile::of(&record), None);
        let mut editor = match home {
            Home::File(path) => in_its_file(&path).unwrap_or_else(alone),
            Home::Import(path) => {
                let mut editor = alone();
                editor.imported_from = Some(path);
                editor
            }
            Home::Nowhere => alone(),
        };
        editor.set_mode(Mode::Play);
        editor.move_to(stored.cursor);
        Some(editor)
    }

    pub(super) fn read(&self, file_name: &str) -> PuzzleFile {
        PuzzleFile::parse(&self.folders.read_state(&format!("{FOLDER}/{file_name}")))
    }

    pub(super) fn path_of(&self, file_name: &str) -> PathBuf {
        self.folders
            .state
            .clone()
            .unwrap_or_default()
            .join(FOLDER)
            .join(file_name)
    }

    /// Makes the folder, and keeps other editors from writing in it until the result is dropped.
    pub(super) fn lock(&self) -> io::Result<FolderLock> {
        let file = File::create(self.folders.make_state(FOLDER)?.join("lock"))?;
        // Where locks fail, a single append is still not interleaved with another.
        let _ = file.lock();
        Ok(FolderLock(file))
    }
}

pub(super) struct FolderLock(File);

impl Drop for FolderLock {
    /// Closing is not enough: a child process that is just starting may still share the file.
    fn drop(&mut self) {
        let _ = self.0.unlock();
    }
}
