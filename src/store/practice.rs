//! What practice keeps from one run to the next: the history, to which a line of JSON is appended for
//! each answer, and the choices of its menu.

use std::io;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::journal::{AppendError, Journal, Versioned};
use super::{Folders, write_file};
use crate::board::SudokuKind;
use crate::drill::{Attempt, Drill, Length, Levels};

/// A hundred answers a day fill this in eight years.
const HISTORY: Journal = Journal {
    file_name: "practice.jsonl",
    most_mib: 64,
};
/// Version 4 has the kind of board. An answer about a classic one is still written as version 3, so a release
/// that would rate every answer as classic passes over just the others.
const HISTORY_VERSION: u32 = 4;
const CLASSIC_HISTORY_VERSION: u32 = 3;
const SECONDS_IN_A_DAY: u64 = 24 * 60 * 60;

/// The attempt as the present version has it. None for a version from the future.
fn migrated(line: Versioned<Attempt>) -> Option<Attempt> {
    match line.version {
        // Version 1 knew no rounds, so a day's answers count as one.
        1 => Some(Attempt {
            round: line.content.time / SECONDS_IN_A_DAY,
            length: Length::Endless,
            ..line.content
        }),
        // Version 2 knew no techniques, and no questions left open.
        2..=HISTORY_VERSION => Some(line.content),
        _ => None,
    }
}

pub fn load_history(folders: &Folders) -> Vec<Attempt> {
    HISTORY
        .read(folders)
        .into_iter()
        .filter_map(migrated)
        .collect()
}

pub fn append_to_history(folders: &Folders, attempt: Attempt) -> Result<(), AppendError> {
    HISTORY.append(
        folders,
        if attempt.kind.is_classic() {
            CLASSIC_HISTORY_VERSION
        } else {
            HISTORY_VERSION
        },
        attempt,
    )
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
    /// The kind of the boards that are generated.
    #[serde(default, skip_serializing_if = "SudokuKind::is_classic")]
    pub kind: SudokuKind,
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

/// The usual choices, if there are none that can be read.
pub fn load_choices(folders: &Folders) -> Choices {
    serde_json::from_slice::<Versioned<Choices>>(&folders.read_state(CHOICES_FILE))
        .ok()
        .filter(|stored| stored.version == CHOICES_VERSION)
        .map(|stored| stored.content)
        .unwrap_or_default()
}

pub fn save_choices(folders: &Folders, choices: Choices) -> io::Result<()> {
    // The next run may start in another folder, and JSON cannot hold a name that is not text.
    let file = choices.file.map(std::path::absolute).transpose()?;
    let file = file.filter(|path| path.to_str().is_some());
    let stored = Versioned {
        version: CHOICES_VERSION,
        content: Choices { file, ..choices },
    };
    write_file(
        &folders.make_state("")?.join(CHOICES_FILE),
        &serde_json::to_vec(&stored)?,
    )
}
