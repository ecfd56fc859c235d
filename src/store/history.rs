//! The practice history: one line of JSON for each answer, only ever appended to.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};

use serde::{Deserialize, Serialize};

use super::Folders;
use crate::drill::{Attempt, Length};

pub const FILE: &str = "practice.jsonl";
const VERSION: u32 = 2;
const SECONDS_IN_A_DAY: u64 = 24 * 60 * 60;
/// A hundred answers a day fill this in eight years. A full history is never cut: it stops growing.
pub const MOST_MIB: u64 = 64;

/// Each line has its own version, so releases can share the file.
#[derive(Serialize, Deserialize)]
struct Line {
    version: u32,
    #[serde(flatten)]
    attempt: Attempt,
}

impl Line {
    /// None for a version from the future.
    fn migrated(self) -> Option<Attempt> {
        match self.version {
            // Version 1 knew no rounds, so a day's answers count as one.
            1 => Some(Attempt {
                round: self.attempt.time / SECONDS_IN_A_DAY,
                length: Length::Endless,
                ..self.attempt
            }),
            VERSION => Some(self.attempt),
            _ => None,
        }
    }
}

/// Every record that can be read. A damaged one costs only itself.
pub fn load(folders: &Folders) -> Vec<Attempt> {
    let text = folders
        .state
        .as_ref()
        .and_then(|state| fs::read(state.join(FILE)).ok())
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

pub fn append(folders: &Folders, attempt: Attempt) -> io::Result<Appended> {
    let mut file = File::options()
        .read(true)
        .append(true)
        .create(true)
        .open(folders.make_state("")?.join(FILE))?;
    // Where locks fail, a single append is still not interleaved with another.
    let _ = file.lock();
    if file.metadata()?.len() >= MOST_MIB << 20 {
        return Ok(Appended::HistoryIsFull);
    }
    // A line that a crash cut short must not swallow this one.
    let mut last = [b'\n'];
    if file.seek(SeekFrom::End(-1)).is_ok() {
        file.read_exact(&mut last)?;
    }
    let line = serde_json::to_string(&Line {
        version: VERSION,
        attempt,
    })?;
    file.write_all(format!("{}{line}\n", if last == [b'\n'] { "" } else { "\n" }).as_bytes())?;
    super::drafts::sync(&file)?;
    Ok(Appended::Done)
}
