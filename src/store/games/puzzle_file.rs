//! This is the format of a puzzle's file in the folder of games.
//!
//! Each line is a JSON object that adds something to one game: moves, the cursor, or a new `about`. A
//! line that a kill has cut short costs only itself, and a line of a later version is passed over.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::board::{Board, Cell};
use crate::document::Fingerprint;
use crate::editor::Editor;
use crate::format::moves::{self, Move, StoredMove, cell_named};
use crate::format::{Format, Game, Record};
use crate::solve::Difficulty;
use crate::store::copy_format::{StoredDoubts, StoredPath, record_in};
use crate::store::puzzle_name::PuzzleName;
use crate::store::{identity, journal};

const VERSION: u32 = 1;

/// Names a stored game.
#[derive(Clone, PartialEq, Eq, Debug, Serialize, Deserialize)]
pub struct GameKey {
    pub(in crate::store) file_name: String,
    pub number: u32,
}

impl GameKey {
    pub fn of(game: &Game) -> Self {
        Self {
            file_name: Self::file_name_for(game.board()),
            number: game.number,
        }
    }

    pub fn has_same_puzzle(&self, other: &Self) -> bool {
        self.file_name == other.file_name
    }

    pub(super) fn file_name_for(board: &Board) -> String {
        format!(
            "{:016x}.jsonl",
            Fingerprint::of(PuzzleName::of(board).as_bytes())
        )
    }
}

/// Where a game's puzzle came from.
#[derive(Clone, PartialEq, Eq, Debug)]
pub enum Home {
    Nowhere,
    /// The file that a save of it goes to.
    File(PathBuf),
    /// A picture, PDF or workbook.
    Import(PathBuf),
}

impl Home {
    pub fn of(editor: &Editor) -> Self {
        match (editor.document().origin(), &editor.imported_from) {
            (Some(origin), _) => Self::File(origin.resolved.clone()),
            (None, Some(path)) => Self::Import(path.clone()),
            (None, None) => Self::Nowhere,
        }
    }

    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Nowhere => None,
            Self::File(path) | Self::Import(path) => Some(path),
        }
    }
}

#[derive(Clone, PartialEq, Debug, Default, Serialize, Deserialize)]
pub(super) struct StoredHome {
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<StoredPath>,
    #[serde(skip_serializing_if = "Option::is_none")]
    import: Option<StoredPath>,
}

impl StoredHome {
    fn of(home: &Home) -> Self {
        let (file, import) = match home {
            Home::Nowhere => (None, None),
            Home::File(path) => (Some(StoredPath::of(path)), None),
            Home::Import(path) => (None, Some(StoredPath::of(&identity(path)))),
        };
        Self { file, import }
    }

    pub fn home(&self) -> Home {
        match (&self.file, &self.import) {
            (Some(file), _) => Home::File(file.as_path().into()),
            (None, Some(import)) => Home::Import(import.as_path().into()),
            (None, None) => Home::Nowhere,
        }
    }
}

/// All that is kept of a game beside its moves.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct About {
    /// The puzzle with its labels, as a line of the collection format.
    puzzle: String,
    /// None unless the puzzle has exactly one solution.
    pub grade: Option<String>,
    #[serde(flatten)]
    pub home: StoredHome,
    #[serde(flatten)]
    doubts: StoredDoubts,
}

impl About {
    /// For a result that was kept without its puzzle.
    pub fn of_a_result(grade: &str) -> Self {
        Self {
            puzzle: Format::Jsonl.write(&Record::default()).trim_end().into(),
            grade: Some(grade.into()),
            home: StoredHome::default(),
            doubts: StoredDoubts::default(),
        }
    }

    /// The grade is worked out only for a game that is not yet `stored`.
    pub fn of(record: &Record, home: &Home, stored: Option<&StoredGame>) -> Self {
        let (rules, givens) = (record.board.rules(), record.board.givens());
        let mut puzzle = Record {
            board: record.board.puzzle(),
            ..record.clone()
        };
        puzzle.forget_play();
        let graded = || {
            let is_sound = rules.count_solutions(givens, 2) == Ok(1);
            is_sound.then(|| Difficulty::of_puzzle(rules, givens).name().into())
        };
        Self {
            puzzle: Format::Jsonl.write(&puzzle).trim_end().into(),
            grade: stored.map_or_else(graded, |stored| stored.about.grade.clone()),
            home: StoredHome::of(home),
            doubts: StoredDoubts::of(record.open_doubts().map(|doubts| (&0, doubts))),
        }
    }
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Line {
    version: u32,
    game: u32,
    /// When the line was written, in seconds since 1970.
    #[serde(skip_serializing_if = "Option::is_none")]
    on: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    about: Option<About>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    moves: Vec<StoredMove>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cursor: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    deleted: Option<bool>,
}

impl Line {
    pub fn new(game: u32, now: Duration) -> Self {
        Self {
            version: VERSION,
            game,
            on: Some(now.as_secs()),
            ..Self::default()
        }
    }

    pub fn deletion(game: u32, is_deleted: bool) -> Self {
        Self {
            version: VERSION,
            game,
            deleted: Some(is_deleted),
            ..Self::default()
        }
    }

    /// One line that holds a whole game.
    pub fn whole(stored: &StoredGame) -> Self {
        Self {
            about: Some(stored.about.clone()),
            moves: moves::stored(stored.game.moves_after(0)),
            cursor: Some(stored.cursor.to_string()),
            deleted: stored.is_deleted.then_some(true),
            ..Self::new(stored.game.number, stored.last_played)
        }
    }

    pub fn add_moves<'a>(&mut self, moves: impl Iterator<Item = &'a Move>) {
        self.moves.extend(moves::stored(moves));
    }

    /// Adds what differs from the game as it is `stored`.
    pub fn add_place(&mut self, about: About, cursor: Cell, stored: Option<&StoredGame>) {
        self.about = Some(about).filter(|about| stored.is_none_or(|stored| stored.about != *about));
        self.cursor = stored
            .is_none_or(|stored| stored.cursor != cursor)
            .then(|| cursor.to_string());
    }

    pub fn is_empty(&self) -> bool {
        self.moves.is_empty() && self.about.is_none() && self.cursor.is_none()
    }

    pub fn append_to(&self, path: &Path) -> io::Result<()> {
        journal::append_line(&mut journal::open(path)?, self)
    }
}

#[derive(Clone)]
pub(super) struct StoredGame {
    pub game: Game,
    pub about: About,
    pub cursor: Cell,
    /// The time since 1970 of its last move, or of the one that solved it.
    pub last_played: Duration,
    pub is_deleted: bool,
}

impl StoredGame {
    pub fn home(&self) -> Home {
        self.about.home.home()
    }

    /// The board as the game has left it.
    pub fn record(&self) -> Option<Record> {
        let mut record = record_in(&self.about.puzzle)?;
        record.board = self.game.board().clone();
        record.doubts = self.about.doubts.by_board().remove(&0);
        record.set_game(self.game.clone());
        Some(record)
    }
}

pub(super) struct PuzzleFile {
    /// The game that was played last comes last.
    pub games: Vec<StoredGame>,
    pub has_later_version: bool,
}

impl PuzzleFile {
    pub fn parse(text: &[u8]) -> Self {
        let mut file = Self {
            games: Vec::new(),
            has_later_version: false,
        };
        for text in text.split(|&byte| byte == b'\n') {
            match serde_json::from_slice::<Line>(text) {
                Ok(line) if line.version == VERSION => _ = file.take(line),
                _ => {
                    let other = serde_json::from_slice::<journal::Versioned<()>>(text);
                    file.has_later_version |= other.is_ok_and(|other| other.version > VERSION);
                }
            }
        }
        file
    }

    pub fn game(&self, number: u32) -> Option<&StoredGame> {
        self.games
            .iter()
            .find(|stored| stored.game.number == number)
    }

    /// None if the line makes no sense, and then it changes nothing.
    fn take(&mut self, line: Line) -> Option<()> {
        let moves = moves::parsed(&line.moves)?;
        let now = Duration::from_secs(line.on.unwrap_or_default());
        let known = self
            .games
            .iter()
            .rposition(|stored| stored.game.number == line.game);
        if known.is_none() {
            let about = line.about.clone()?;
            let mut game = Game::new(&record_in(&about.puzzle)?.board, line.game);
            game.is_stored = true;
            let cursor = Cell::FIRST;
            self.games.push(StoredGame {
                game,
                about,
                cursor,
                last_played: now,
                is_deleted: false,
            });
        }
        let index = known.unwrap_or(self.games.len() - 1);
        let stored = &mut self.games[index];
        if let Some(about) = line.about {
            stored.about = about;
        }
        stored.cursor = line
            .cursor
            .as_deref()
            .and_then(cell_named)
            .unwrap_or(stored.cursor);
        // Playing on brings a deleted game back, but the clock alone does not.
        let is_played = moves.iter().any(|next| next.event != moves::Event::Clock);
        stored.is_deleted = line.deleted.unwrap_or(stored.is_deleted && !is_played);
        if !moves.is_empty() && !stored.game.is_finished() {
            stored.last_played = now;
        }
        for next in moves {
            stored.game.push(next);
        }
        if is_played {
            self.games[index..].rotate_left(1);
        }
        Some(())
    }
}

/// The text of a file that holds these games.
pub(super) fn text_of(games: &[StoredGame]) -> io::Result<Vec<u8>> {
    let mut text = Vec::new();
    for stored in games {
        serde_json::to_writer(&mut text, &Line::whole(stored))?;
        text.push(b'\n');
    }
    Ok(text)
}
