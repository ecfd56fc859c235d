//! Follows the player: harder after a run of right answers, and more of what they miss.

use super::{Attempt, Drill, Emphasis, Level, Mode, Stats};
use crate::board::UnitKind;

/// One miss undoes this many right answers, which settles near four right in five.
const RUN_TO_RISE: usize = 3;
/// Older answers no longer say what the player misses.
const MEMORY: usize = 80;

pub struct Coach<'a>(pub &'a [Attempt]);

impl Coach<'_> {
    pub fn level(&self, drill: Drill) -> Level {
        let mut latest = self
            .0
            .iter()
            .rev()
            .filter(|attempt| attempt.drill == drill && attempt.is_rated())
            .peekable();
        let Some(&&Attempt { level, correct, .. }) = latest.peek() else {
            return Level::LOWEST;
        };
        match latest
            .take(RUN_TO_RISE)
            .take_while(|attempt| attempt.correct && attempt.level == level)
            .count()
        {
            RUN_TO_RISE => level.harder(),
            _ if correct => level,
            _ => level.easier(),
        }
    }

    /// A kind that is always missed comes about six times as often as one that never is.
    pub fn emphasis(&self) -> Emphasis {
        let first_tries = self
            .0
            .iter()
            .rev()
            .filter(|attempt| attempt.mode != Mode::Retry);
        let recent = Stats::of(first_tries.take(MEMORY));
        Emphasis(UnitKind::ALL.map(|kind| 20 + (100.0 * recent.of_kind(kind).weakness()) as usize))
    }
}
