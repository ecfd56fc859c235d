//! The player's answers over time, and figures drawn from them.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Drill, Level};
use crate::board::UnitKind;

#[derive(Clone, Copy, PartialEq, Eq, Debug, Default, Serialize, Deserialize)]
pub struct Score {
    pub right: u32,
    pub of: u32,
}

impl Score {
    pub fn add(&mut self, right: bool) {
        *self = self.plus(Self {
            right: right.into(),
            of: 1,
        });
    }

    fn plus(self, other: Self) -> Self {
        Self {
            right: self.right.saturating_add(other.right.min(other.of)),
            of: self.of.saturating_add(other.of),
        }
    }

    pub fn percent(self) -> Option<u32> {
        (self.of > 0).then(|| (f64::from(self.right) * 100.0 / f64::from(self.of)).round() as u32)
    }
}

/// One answer, as it is stored.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Serialize, Deserialize)]
pub struct Attempt {
    /// Seconds since 1970.
    pub time: u64,
    pub drill: Drill,
    pub level: Level,
    pub correct: bool,
    pub millis: u32,
    /// The conflicts found in rows, in columns and in boxes.
    pub by_kind: [Score; 3],
}

#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub struct Stats {
    pub score: Score,
    pub median: Duration,
    by_kind: [Score; 3],
}

impl Stats {
    pub fn of<'a>(attempts: impl IntoIterator<Item = &'a Attempt>) -> Self {
        let mut stats = Self::default();
        let mut times = Vec::new();
        for attempt in attempts {
            stats.score.add(attempt.correct);
            stats.by_kind =
                std::array::from_fn(|kind| stats.by_kind[kind].plus(attempt.by_kind[kind]));
            times.push(u64::from(attempt.millis));
        }
        times.sort_unstable();
        if let Some(last) = times.len().checked_sub(1) {
            stats.median = Duration::from_millis(times[last / 2].midpoint(times[times.len() / 2]));
        }
        stats
    }

    pub fn of_kind(&self, kind: UnitKind) -> Score {
        self.by_kind[kind as usize]
    }

    /// The kind of conflict that was found least often, if any was missed.
    pub fn weakest(&self) -> Option<UnitKind> {
        let missed = UnitKind::ALL
            .into_iter()
            .filter(|&kind| self.of_kind(kind).right < self.of_kind(kind).of);
        missed.min_by_key(|&kind| self.of_kind(kind).percent())
    }
}
