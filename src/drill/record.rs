//! The player's answers over time, and the figures drawn from them and from each round.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Drill, Level, Topic};
use crate::board::{SudokuKind, UnitKind};

pub const USUAL_QUESTIONS: usize = 10;
/// Imagined successes. With them, one miss in one weighs less than three in ten.
const BENEFIT_OF_DOUBT: f32 = 4.0;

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

    pub(super) fn plus(self, other: Self) -> Self {
        Self {
            right: self.right.saturating_add(other.right.min(other.of)),
            of: self.of.saturating_add(other.of),
        }
    }

    /// A point for each that is right and one off for each that is wrong, so guessing gains nothing.
    pub fn points(self) -> i64 {
        2 * i64::from(self.right) - i64::from(self.of)
    }

    /// The share that was missed, from 0 to 1, and less where few were asked.
    pub(super) fn weakness(self) -> f32 {
        (self.of - self.right) as f32 / (self.of as f32 + BENEFIT_OF_DOUBT)
    }

    pub fn percent(self) -> Option<u32> {
        (self.of > 0).then(|| (f64::from(self.right) * 100.0 / f64::from(self.of)).round() as u32)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Length {
    Questions(usize),
    Sprint,
    Endless,
}

impl Default for Length {
    fn default() -> Self {
        Self::Questions(USUAL_QUESTIONS)
    }
}

/// How the questions of a round were chosen.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    #[default]
    Adaptive,
    /// The round is at levels that the player chose.
    Fixed,
    Daily,
    /// The player has seen them before.
    Retry,
}

/// One answer, as it is stored. Older versions lack the fields that have a default.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Serialize, Deserialize)]
pub struct Attempt {
    /// Seconds since 1970.
    pub time: u64,
    #[serde(flatten)]
    pub topic: Topic,
    /// A technique has only the lowest.
    pub level: Level,
    pub correct: bool,
    pub millis: u32,
    /// The conflicts found in rows, in columns and in boxes.
    pub by_kind: [Score; 3],
    /// The same for all the answers of a round, and higher for a later round.
    #[serde(default)]
    pub round: u64,
    #[serde(default)]
    pub mode: Mode,
    #[serde(default)]
    pub length: Length,
    #[serde(default)]
    pub hinted: bool,
    /// Whether the question was seen and left with no answer. It is then not correct either.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub skipped: bool,
    #[serde(default, skip_serializing_if = "SudokuKind::is_classic")]
    pub kind: SudokuKind,
    /// The id of the position, if the question came from one of the player's games.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub position: Option<u64>,
}

impl Attempt {
    pub fn took(&self) -> Duration {
        Duration::from_millis(self.millis.into())
    }

    pub fn drill(&self) -> Option<Drill> {
        match self.topic {
            Topic::Drill(drill) => Some(drill),
            Topic::Technique(_) => None,
        }
    }

    /// Whether it moves a drill's level.
    pub fn is_followed(&self) -> bool {
        self.mode == Mode::Adaptive && !self.hinted && !self.skipped && self.drill().is_some()
    }

    /// Whether it moves a drill's rating. A 4x4 is no measure of how well someone checks a classic board.
    pub fn is_rated(&self) -> bool {
        self.is_followed() && self.kind.is_classic()
    }

    /// Whether it adds to a run of right answers. Any other attempt ends one.
    pub fn is_unaided_success(&self) -> bool {
        self.correct && !self.hinted
    }

    /// Whether it was wrong though it missed no conflict: it saw one where there is none.
    fn is_false_alarm(&self) -> bool {
        !self.correct && !self.skipped && self.by_kind.iter().all(|score| score.right == score.of)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub struct Stats {
    pub score: Score,
    pub median: Duration,
    pub false_alarms: u32,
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
            stats.false_alarms += u32::from(attempt.is_false_alarm());
            times.extend((!attempt.skipped).then_some(u64::from(attempt.millis)));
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

    /// The conflicts found, of those there were and those imagined. A false alarm is of no one kind,
    /// so it counts against all three.
    pub fn accuracy_in(&self, kind: UnitKind) -> Score {
        self.of_kind(kind).plus(Score {
            right: 0,
            of: self.false_alarms,
        })
    }

    /// The kind of conflict that is most surely a weakness, if any was missed.
    pub fn weakest(&self) -> Option<UnitKind> {
        let weakness = |&kind: &UnitKind| self.of_kind(kind).weakness();
        UnitKind::ALL
            .into_iter()
            .filter(|kind| weakness(kind) > 0.0)
            .max_by(|one, other| weakness(one).total_cmp(&weakness(other)))
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct RoundResult {
    pub stats: Stats,
    /// The lowest and the highest.
    pub levels: (Level, Level),
    length: Length,
    total_time: Duration,
    has_hints: bool,
}

impl RoundResult {
    /// The result of a round, unless there was no answer.
    pub fn of<'a>(attempts: impl Iterator<Item = &'a Attempt> + Clone) -> Option<Self> {
        let levels = attempts.clone().map(|attempt| attempt.level);
        Some(Self {
            levels: levels.clone().min().zip(levels.max())?,
            length: attempts.clone().next()?.length,
            total_time: attempts.clone().map(Attempt::took).sum(),
            has_hints: attempts.clone().any(|attempt| attempt.hinted),
            stats: Stats::of(attempts),
        })
    }

    /// Every round among these answers, oldest first.
    pub(super) fn all<'a>(attempts: impl Iterator<Item = &'a Attempt>) -> Vec<Self> {
        let mut rounds = BTreeMap::<u64, Vec<&Attempt>>::new();
        for attempt in attempts.filter(|attempt| !attempt.skipped) {
            rounds.entry(attempt.round).or_default().push(attempt);
        }
        rounds
            .values()
            .filter_map(|round| Self::of(round.iter().copied()))
            .collect()
    }

    /// How many more questions the round would have had.
    pub fn questions_left(&self) -> usize {
        match self.length {
            Length::Questions(count) => count.saturating_sub(self.stats.score.of as usize),
            Length::Sprint | Length::Endless => 0,
        }
    }

    /// Higher is better: more points, and then less time. None if the round cannot be a personal best.
    pub(super) fn merit(&self) -> Option<(i64, Reverse<Duration>)> {
        let score = self.stats.score;
        let is_whole = self.length != Length::Endless && self.questions_left() == 0;
        (is_whole && !self.has_hints && score.points() > 0)
            .then_some((score.points(), Reverse(self.total_time)))
    }

    pub(super) fn best(rounds: impl Iterator<Item = Self>) -> Option<Self> {
        rounds
            .filter(|round| round.merit().is_some())
            .max_by_key(Self::merit)
    }
}

/// A round beside the earlier ones of its kind.
#[derive(Clone, Copy, Debug)]
pub struct Comparison {
    pub this: RoundResult,
    pub last: Option<RoundResult>,
    pub best: Option<RoundResult>,
}

impl Comparison {
    /// The comparison with earlier rounds, unless this one had no answer.
    pub fn new(round: &[Attempt], history: &[Attempt]) -> Option<Self> {
        let this = RoundResult::of(round.iter())?;
        let first = round.first()?;
        let is_alike = |other: &&Attempt| {
            other.round != first.round
                && other.mode == first.mode
                && other.mode != Mode::Retry
                && other.kind == first.kind
                && (other.mode == Mode::Daily || other.topic == first.topic)
                && (other.length == Length::Sprint) == (first.length == Length::Sprint)
        };
        let mut earlier = RoundResult::all(history.iter().filter(is_alike));
        if first.mode == Mode::Fixed {
            earlier.retain(|other| other.levels == this.levels);
        }
        let last = earlier.last().copied();
        let as_long = earlier
            .into_iter()
            .filter(|other| other.length == this.length);
        Some(Self {
            this,
            last,
            best: RoundResult::best(as_long),
        })
    }

    /// A first round has nothing to beat.
    pub fn is_personal_best(&self) -> bool {
        self.last.is_some() && self.this.merit() > self.best.and_then(|best| best.merit())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn weakest(scores: [(u32, u32); 3]) -> Option<UnitKind> {
        let by_kind = scores.map(|(right, of)| Score { right, of });
        Stats {
            by_kind,
            ..Stats::default()
        }
        .weakest()
    }

    #[test]
    fn the_weakest_kind_weighs_how_often_each_was_asked() {
        assert_eq!(weakest([(0, 1), (6, 10), (9, 9)]), Some(UnitKind::Column));
        assert_eq!(weakest([(0, 3), (90, 100), (9, 9)]), Some(UnitKind::Row));
        assert_eq!(weakest([(1, 1), (0, 0), (9, 9)]), None);
    }
}
