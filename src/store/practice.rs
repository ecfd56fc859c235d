//! What practice keeps from one run to the next: the history, to which a line of JSON is appended for
//! each answer, and the choices of its menu.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{Folders, write_file};
use crate::drill::{Attempt, Drill, Length, Levels};

pub const HISTORY_FILE: &str = "practice.jsonl";
const HISTORY_VERSION: u32 = 2;
const SECONDS_IN_A_DAY: u64 = 24 * 60 * 60;
/// A hundred answers a day fill this in eight years. A full history is never cut: it stops growing.
pub const HISTORY_MIB: u64 = 64;

/// A line of the history. Each has its own version, so releases can share the file.
#[derive(Serialize, Deserialize)]
struct Line {
    version: u32,
    #[serde(flatten)]
    attempt: Attempt,
}

impl Line {
    /// The attempt as the present version has it. None for a version from the future.
    fn migrated(self) -> Option<Attempt> {
        match self.version {
            // Version 1 knew no rounds, so a day's answers count as one.
            1 => Some(Attempt {
                round: self.attempt.time / SECONDS_IN_A_DAY,
                length: Length::Endless,
                ..self.attempt
            }),
            HISTORY_VERSION => Some(self.attempt),
            _ => None,
        }
    }
}

/// Every record that can be read. A damaged one costs only itself.
pub fn load_history(folders: &Folders) -> Vec<Attempt> {
    let text = folders
        .state
        .as_ref()
        .and_then(|state| fs::read(state.join(HISTORY_FILE)).ok())
        .unwrap_or_default();
    let lines = text
        .split(|&byte| byte == b'\n')
        .filter_map(|line| serde_json::from_slice::<Line>(line).ok());
    lines.filter_map(Line::migrated).collect()
}

pub enum Appended {
    Done,
    HistoryIsFull,
}

pub fn append_to_history(folders: &Folders, attempt: Attempt) -> io::Result<Appended> {
    let mut file = File::options()
        .read(true)
        .append(true)
        .create(true)
        .open(folders.make_state("")?.join(HISTORY_FILE))?;
    // Where locks fail, a single append is still not interleaved with another.
    let _ = file.lock();
    if file.metadata()?.len() >= HISTORY_MIB << 20 {
        return Ok(Appended::HistoryIsFull);
    }
    // A line that a crash cut short must not swallow this one.
    let mut last = [b'\n'];
    if file.seek(SeekFrom::End(-1)).is_ok() {
        file.read_exact(&mut last)?;
    }
    let line = serde_json::to_string(&Line {
        version: HISTORY_VERSION,
        attempt,
    })?;
    file.write_all(format!("{}{line}\n", if last == [b'\n'] { "" } else { "\n" }).as_bytes())?;
    super::replace::sync(&file)?;
    Ok(Appended::Done)
}

const CHOICES_FILE: &str = "practice-menu.json";
const CHOICES_VERSION: u32 = 1;

#[derive(Clone, PartialEq, Eq, Debug, Default, Serialize, Deserialize)]
pub struct Choices {
    /// The one that was played last.
    pub drill: Drill,
    pub levels: Levels,
    pub length: Length,
    pub boards_from: BoardsFrom,
    pub file: Option<PathBuf>,
}

/// Where the boards of the questions come from.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum BoardsFrom {
    #[default]
    Generator,
    Editor,
    File,
}

#[derive(Serialize, Deserialize)]
struct StoredChoices {
    version: u32,
    #[serde(flatten)]
    choices: Choices,
}

/// The usual choices, if there are none that can be read.
pub fn load_choices(folders: &Folders) -> Choices {
    let stored = || {
        let text = fs::read(folders.state.as_ref()?.join(CHOICES_FILE)).ok()?;
        serde_json::from_slice::<StoredChoices>(&text).ok()
    };
    stored()
        .filter(|stored| stored.version == CHOICES_VERSION)
        .map(|stored| stored.choices)
        .unwrap_or_default()
}

pub fn save_choices(folders: &Folders, choices: Choices) -> io::Result<()> {
    // The next run may start in another folder, and JSON cannot hold a name that is not text.
    let file = choices.file.map(std::path::absolute).transpose()?;
    let file = file.filter(|path| path.to_str().is_some());
    let stored = StoredChoices {
        version: CHOICES_VERSION,
        choices: Choices { file, ..choices },
    };
    write_file(
        &folders.make_state("")?.join(CHOICES_FILE),
        &serde_json::to_vec(&stored)?,
    )
}
