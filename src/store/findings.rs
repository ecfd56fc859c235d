//! This file keeps what the review of each finished game has found, so that practice need not review them all again.

use serde::{Deserialize, Serialize};

use super::Folders;
use super::games::GameKey;
use super::journal::{AppendError, Journal};
use crate::review::Findings;

/// This holds some 30,000 games.
const JOURNAL: Journal = Journal {
    file_name: "findings.jsonl",
    most_mib: 16,
};
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Line {
    game: GameKey,
    #[serde(flatten)]
    findings: Findings,
}

fn lines(folders: &Folders) -> impl Iterator<Item = Line> {
    JOURNAL
        .read(folders)
        .into_iter()
        .filter(|line| line.version == VERSION)
        .map(|line| line.content)
}

/// The oldest game comes first.
pub fn load(folders: &Folders) -> Vec<Findings> {
    lines(folders).map(|line| line.findings).collect()
}

/// A game counts once, however often it is reviewed.
pub fn add(folders: &Folders, game: GameKey, findings: Findings) -> Result<(), AppendError> {
    if lines(folders).any(|line| line.game == game) {
        return Ok(());
    }
    JOURNAL.append(folders, VERSION, Line { game, findings })
}
