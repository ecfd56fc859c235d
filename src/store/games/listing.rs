//! This file lists all the games, sums them up as results, and holds the folder to its bound.
//!
//! Reading every log would take seconds once there are thousands. So an index remembers what each file
//! held when it had a certain length. The index is only a cache: without it, the list is the same.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::Path;
use std::time::{Duration, SystemTime};
use std::{fs, io};

use serde::{Deserialize, Serialize};

use super::folder::{FOLDER, Games};
use super::puzzle_file::{GameKey, Home, StoredGame, StoredHome, text_of};
use crate::board::{Board, SudokuKind};
use crate::format::{Record, RuleFields};

use crate::solve::Difficulty;
use crate::store::identity;
use crate::store::replace::{clear_stale_drafts, write_private};

const INDEX: &str = "index.json";
const INDEX_VERSION: u32 = 1;
/// The index is written anew only when this many files have changed, so that few games pay for it.
const MOST_STALE: usize = 50;
/// This holds the moves of some 5,000 games.
const MOST_BYTES: u64 = 64 << 20;

/// What the list of games shows of one.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ListedGame {
    pub key: GameKey,
    pub title: Option<String>,
    grade: Option<String>,
    /// These two are grids as text. They are empty for a result that was kept without its puzzle.
    givens: String,
    digits: String,
    #[serde(default, skip_serializing_if = "RuleFields::is_classic")]
    rules: RuleFields,
    /// None for a game that was only partly timed.
    pub seconds: Option<u64>,
    pub hints: u32,
    pub is_revealed: bool,
    /// The day on which it was solved, as `2026-12-29`.
    pub finished: Option<String>,
    /// The time since 1970.
    pub last_played: Duration,
    home: StoredHome,
    is_shown: bool,
    has_moves_to_drop: bool,
}

impl ListedGame {
    pub(super) fn of(file_name: &str, stored: &StoredGame) -> Option<Self> {
        let (game, result) = (&stored.game, stored.game.result());
        let has_progress = game.board().is_played() || *result != Default::default();
        // With no progress, a game is worth a row only if nothing else holds its puzzle.
        let is_only_copy = game.number == 1 && !matches!(stored.home(), Home::File(_));
        Some(Self {
            key: GameKey {
                file_name: file_name.into(),
                number: game.number,
            },
            title: stored.record()?.title,
            grade: stored.about.grade.clone(),
            givens: game.board().givens().to_string(),
            digits: game.board().digits().to_string(),
            rules: RuleFields::of(game.board().rules()),
            seconds: game.time().map(|time| time.as_secs()),
            hints: result.hints,
            is_revealed: result.is_revealed,
            finished: result.finished.clone(),
            last_played: stored.last_played,
            home: stored.about.home.clone(),
            is_shown: !stored.is_deleted && (has_progress || is_only_copy),
            has_moves_to_drop: may_lose_its_moves(stored)
                && game.move_count() > game.without_history().move_count(),
        })
    }

    pub fn home(&self) -> Home {
        self.home.home()
    }

    pub fn kind(&self) -> SudokuKind {
        self.rules.kind().unwrap_or_default()
    }

    pub fn grade(&self) -> Option<Difficulty> {
        Difficulty::ALL
            .into_iter()
            .find(|grade| Some(grade.name()) == self.grade.as_deref())
    }

    /// The digits as they were left. None for a result that was kept without its puzzle.
    pub fn board(&self) -> Option<Board> {
        let mut board = Some(Board::new(
            self.rules.rules().ok()?,
            self.givens.parse().ok()?,
        ))
        .filter(Board::has_clues)?;
        board.enter_all(&self.digits.parse().ok()?);
        Some(board)
    }

    /// Whether nothing is left to play: the game is solved, or its solution is on the board.
    pub fn is_over(&self) -> bool {
        self.finished.is_some() || self.board().is_none_or(|board| board.is_solved())
    }

    /// Whether its puzzle had been played before.
    pub fn is_replay(&self) -> bool {
        self.key.number > 1 && self.board().is_some()
    }

    /// The time as a result. The first move starts the clock, so a game of one move has none.
    pub fn time(&self) -> Option<u64> {
        self.seconds.filter(|&seconds| seconds > 0)
    }

    /// Fewer hints come before less time, or the best game would be one that the hints had played.
    pub fn rank(&self) -> Option<(u32, u64)> {
        Some((self.hints, self.time()?)).filter(|_| !self.is_replay())
    }
}

fn may_lose_its_moves(stored: &StoredGame) -> bool {
    let board = stored.game.board();
    let is_shown_whole = stored.game.result().is_revealed && board.is_full();
    stored.is_deleted || stored.game.is_finished() || is_shown_whole
}

/// The solved games of one kind and grade.
#[derive(Clone, Debug)]
pub struct Standing<'a> {
    pub grade: Difficulty,
    /// The newest comes first.
    pub games: Vec<&'a ListedGame>,
}

impl<'a> Standing<'a> {
    pub fn of(
        kind: SudokuKind,
        grade: Difficulty,
        games: impl IntoIterator<Item = &'a ListedGame>,
    ) -> Self {
        let counts = |game: &&ListedGame| {
            game.finished.is_some()
                && !game.is_revealed
                && game.grade() == Some(grade)
                && game.kind() == kind
        };
        Self {
            grade,
            games: games.into_iter().filter(counts).collect(),
        }
    }

    pub fn timed(&self) -> impl Iterator<Item = &'a ListedGame> {
        self.games
            .iter()
            .copied()
            .filter(|game| game.time().is_some())
    }

    pub fn best(&self) -> Option<&'a ListedGame> {
        let ranked = self.timed().filter_map(|game| Some((game.rank()?, game)));
        ranked.min_by_key(|&(rank, _)| rank).map(|(_, game)| game)
    }

    pub fn median_seconds(&self) -> Option<u64> {
        let mut times: Vec<u64> = self.timed().filter_map(ListedGame::time).collect();
        times.sort_unstable();
        let lower = times[times.len().checked_sub(1)? / 2];
        Some(lower.midpoint(times[times.len() / 2]))
    }
}

#[derive(Default, Serialize, Deserialize)]
struct Index {
    version: u32,
    files: BTreeMap<String, IndexedFile>,
}

#[derive(Serialize, Deserialize)]
struct IndexedFile {
    length: u64,
    modified: SystemTime,
    games: Vec<ListedGame>,
}

impl Games {
    /// Every game, newest first.
    pub fn list(&self) -> Vec<ListedGame> {
        let index = self.index();
        self.hold_to_bound(&index);
        let mut games = Vec::new();
        for file in index.files.into_values() {
            let shown = file.games.into_iter().rev().filter(|game| game.is_shown);
            games.extend(shown.map(|game| (game, file.modified)));
        }
        games.sort_by_key(|(game, modified)| Reverse((game.last_played, *modified)));
        games.into_iter().map(|(game, _)| game).collect()
    }

    /// The games that were played on a picture, PDF or workbook, oldest first.
    pub fn on_import(&self, path: &Path) -> Vec<Record> {
        let home = Home::Import(identity(path));
        let listed = self
            .list()
            .into_iter()
            .rev()
            .filter(|game| game.home() == home);
        let record_of = |game: ListedGame| {
            self.read(&game.key.file_name)
                .game(game.key.number)?
                .record()
        };
        listed.filter_map(record_of).collect()
    }

    /// The game that was last played of the puzzle in this file of the folder.
    pub(in crate::store) fn latest_in(&self, file_name: &str) -> Option<ListedGame> {
        let file = self.read(file_name);
        let latest = file.games.last().filter(|stored| !stored.is_deleted)?;
        ListedGame::of(file_name, latest)
    }

    /// The index, brought up to date.
    fn index(&self) -> Index {
        let path = self.path_of(INDEX);
        let stored = self.folders.read_state(&format!("{FOLDER}/{INDEX}"));
        let stored = serde_json::from_slice(&stored).ok();
        let mut old: Index = stored
            .filter(|old: &Index| old.version == INDEX_VERSION)
            .unwrap_or_default();
        let mut index = Index {
            version: INDEX_VERSION,
            files: BTreeMap::new(),
        };
        let mut stale = 0;
        for (name, length, modified) in self.puzzle_files() {
            let is_current =
                |file: &IndexedFile| (file.length, file.modified) == (length, modified);
            let file = old
                .files
                .remove(&name)
                .filter(is_current)
                .unwrap_or_else(|| {
                    stale += 1;
                    let stored = self.read(&name).games;
                    let games = stored
                        .iter()
                        .filter_map(|game| ListedGame::of(&name, game))
                        .collect();
                    IndexedFile {
                        length,
                        modified,
                        games,
                    }
                });
            index.files.insert(name, file);
        }
        if stale >= MOST_STALE {
            clear_stale_drafts(&self.path_of(""));
            let _ = write_private(&path, |out| out.write_all(&serde_json::to_vec(&index)?));
        }
        index
    }

    /// The name, the length and the time of each puzzle's file.
    fn puzzle_files(&self) -> impl Iterator<Item = (String, u64, SystemTime)> {
        let folder = self.folders.state.as_ref().map(|_| self.path_of(""));
        let entries = folder
            .into_iter()
            .flat_map(fs::read_dir)
            .flatten()
            .flatten();
        entries.filter_map(|entry| {
            let name = entry
                .file_name()
                .into_string()
                .ok()
                .filter(|name| name.ends_with(".jsonl"))?;
            let metadata = entry.metadata().ok()?;
            Some((name, metadata.len(), metadata.modified().ok()?))
        })
    }

    /// Drops the moves of the oldest finished games, until the folder is within its bound.
    fn hold_to_bound(&self, index: &Index) {
        let mut bytes: u64 = index.files.values().map(|file| file.length).sum();
        let games = index.files.values().flat_map(|file| &file.games);
        let mut oldest_first = Vec::from_iter(games.filter(|game| game.has_moves_to_drop));
        oldest_first.sort_by_key(|game| (game.is_shown, game.last_played));
        for game in oldest_first {
            if bytes <= MOST_BYTES {
                break;
            }
            bytes = bytes.saturating_sub(self.drop_moves(&game.key).unwrap_or(0));
        }
    }

    /// Gives the number of bytes that this has freed.
    fn drop_moves(&self, key: &GameKey) -> io::Result<u64> {
        let _lock = self.lock()?;
        let (path, mut file) = (self.path_of(&key.file_name), self.read(&key.file_name));
        if file.has_later_version || file.games.is_empty() {
            return Ok(0);
        }
        for stored in &mut file.games {
            if stored.game.number == key.number && may_lose_its_moves(stored) {
                stored.game = stored.game.without_history();
            }
        }
        let (before, text) = (fs::metadata(&path)?.len(), text_of(&file.games)?);
        write_private(&path, |out| out.write_all(&text))?;
        Ok(before.saturating_sub(text.len() as u64))
    }
}
