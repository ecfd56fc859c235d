//! How a round went, and how that compares with the rounds before it.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::time::Duration;

use super::{Attempt, Length, Level, Mode, Stats};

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
    /// None if there was no answer.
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
        for attempt in attempts {
            rounds.entry(attempt.round).or_default().push(attempt);
        }
        rounds
            .values()
            .filter_map(|round| Self::of(round.iter().copied()))
            .collect()
    }

    /// Higher is better: more points, and then less time. None if the round cannot be a personal best.
    pub(super) fn merit(&self) -> Option<(i64, Reverse<Duration>)> {
        let score = self.stats.score;
        let is_whole = match self.length {
            Length::Questions(count) => score.of as usize == count,
            Length::Sprint => true,
            Length::Endless => false,
        };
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
    /// None if the round had no answer.
    pub fn new(round: &[Attempt], history: &[Attempt]) -> Option<Self> {
        let this = RoundResult::of(round.iter())?;
        let first = round.first()?;
        let is_alike = |other: &&Attempt| {
            other.round != first.round
                && other.mode == first.mode
                && other.mode != Mode::Retry
                && (other.mode == Mode::Daily || other.drill == first.drill)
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
