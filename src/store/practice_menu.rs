//! The choices of the practice menu, kept from one run to the next.

use std::path::PathBuf;
use std::{fs, io};

use serde::{Deserialize, Serialize};

use super::{Folders, write_file};
use crate::drill::{Drill, Length, Levels};

const FILE: &str = "practice-menu.json";
const VERSION: u32 = 1;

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
struct Stored {
    version: u32,
    #[serde(flatten)]
    choices: Choices,
}

/// The usual choices, if there are none that can be read.
pub fn load(folders: &Folders) -> Choices {
    let stored = || {
        let text = fs::read(folders.state.as_ref()?.join(FILE)).ok()?;
        serde_json::from_slice::<Stored>(&text).ok()
    };
    stored()
        .filter(|stored| stored.version == VERSION)
        .map(|stored| stored.choices)
        .unwrap_or_default()
}

pub fn save(folders: &Folders, choices: Choices) -> io::Result<()> {
    // The next run may start in another folder, and JSON cannot hold a name that is not text.
    let file = choices.file.map(std::path::absolute).transpose()?;
    let file = file.filter(|path| path.to_str().is_some());
    let stored = Stored {
        version: VERSION,
        choices: Choices { file, ..choices },
    };
    write_file(
        &folders.make_state("")?.join(FILE),
        &serde_json::to_vec(&stored)?,
    )
}
