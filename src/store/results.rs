//! The games that have been solved, each with its grade, time and hints.

use serde::{Deserialize, Serialize};

use super::Folders;
use super::journal::{AppendError, Journal};
use crate::solve::Difficulty;

/// This holds some 50,000 games.
const RESULTS: Journal = Journal {
    file_name: "results.jsonl",
    most_mib: 4,
};
const VERSION: u32 = 1;

#[derive(Clone, PartialEq, Eq, Debug, Serialize, Deserialize)]
pub struct Score {
    /// The day, as `2026-12-29`.
    pub finished: String,
    /// None for a game that was well under way before it was timed.
    pub seconds: Option<u64>,
    pub hints: u32,
}

impl Score {
    /// Fewer hints come before less time, or the best game would be one that the hints had played.
    pub fn rank(&self) -> Option<(u32, u64)> {
        Some((self.hints, self.seconds?))
    }
}

#[derive(Serialize, Deserialize)]
struct Line {
    grade: String,
    #[serde(flatten)]
    score: Score,
}

/// The games of one grade.
#[derive(Clone, Debug)]
pub struct Standing {
    pub grade: Difficulty,
    /// Oldest first.
    pub games: Vec<Score>,
}

impl Standing {
    pub fn timed(&self) -> impl DoubleEndedIterator<Item = &Score> {
        self.games.iter().filter(|game| game.seconds.is_some())
    }

    pub fn best(&self) -> Option<&Score> {
        self.timed().min_by_key(|game| game.rank())
    }

    pub fn median_seconds(&self) -> Option<u64> {
        let mut times: Vec<u64> = self.games.iter().filter_map(|game| game.seconds).collect();
        times.sort_unstable();
        let lower = times[times.len().checked_sub(1)? / 2];
        Some(lower.midpoint(times[times.len() / 2]))
    }
}

/// A standing for every grade, the easiest first.
pub fn load(folders: &Folders) -> Vec<Standing> {
    let lines = RESULTS.read::<Line>(folders);
    let standing = |grade: Difficulty| {
        let of_grade = lines
            .iter()
            .filter(|line| line.version == VERSION && line.content.grade == grade.name());
        Standing {
            grade,
            games: of_grade.map(|line| line.content.score.clone()).collect(),
        }
    };
    Difficulty::ALL.map(standing).into()
}

/// Records a game, and gives the standing of its grade before it.
pub fn record(folders: &Folders, grade: Difficulty, score: Score) -> Result<Standing, AppendError> {
    let before = load(folders).swap_remove(grade as usize);
    RESULTS.append(
        folders,
        VERSION,
        Line {
            grade: grade.name().into(),
            score,
        },
    )?;
    Ok(before)
}
