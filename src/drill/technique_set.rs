//! Which techniques a round asks about, and where the player stands on each.

use std::time::Duration;

use super::{Attempt, History, Topic};
use crate::solve::{Dice, Difficulty, Technique};

/// The player's standing on a technique goes by so many of their latest answers.
const LATEST: usize = 3;
/// A technique that has not come up for so many questions is as due as it gets.
const STALE_AFTER: usize = 30;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum TechniqueSet {
    /// The techniques met so far, and the next once the easier ones are fluent.
    Needed,
    Grade(Difficulty),
    One(Technique),
    /// What is needed among the techniques of killers.
    Killer,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Fluency {
    New,
    /// The answers have been right, but are too few or had hints.
    Learning,
    Missed,
    Slow,
    /// It was missed or slow in a game, and has not been answered well since.
    InGames,
    Fluent,
}

impl TechniqueSet {
    /// What I need, and then each grade followed by its techniques.
    pub fn all() -> Vec<Self> {
        let of_grade = |grade| {
            let techniques =
                Technique::classic().filter(move |&technique| Difficulty::of(technique) == grade);
            [Self::Grade(grade)]
                .into_iter()
                .chain(techniques.map(Self::One))
        };
        [Self::Needed]
            .into_iter()
            .chain(Difficulty::ALL.into_iter().flat_map(of_grade))
            .collect()
    }

    /// The techniques of killers have a list of their own.
    pub fn of_killers() -> Vec<Self> {
        let techniques = Technique::all().filter(|technique| technique.is_for_killers());
        [Self::Killer]
            .into_iter()
            .chain(techniques.map(Self::One))
            .collect()
    }

    pub fn is_for_killers(self) -> bool {
        Self::of_killers().contains(&self)
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Needed => "what I need",
            Self::Killer => "what I need in killers",
            Self::Grade(grade) => grade.name(),
            Self::One(technique) => technique.title(),
        }
    }

    /// The techniques that it would ask about now, the easiest first.
    pub fn techniques(self, history: &History) -> Vec<Technique> {
        // It is true up to the first technique that is not fluent.
        let mut is_ready = true;
        let is_asked = |&technique: &Technique| match self {
            Self::One(only) => technique == only,
            Self::Grade(grade) => Difficulty::of(technique) == grade,
            Self::Needed | Self::Killer => {
                let fluency = Fluency::of(technique, history);
                let is_asked = fluency != Fluency::New || is_ready;
                is_ready &= fluency == Fluency::Fluent;
                is_asked
            }
        };
        let is_for_killers = self.is_for_killers();
        Technique::all()
            .filter(|technique| technique.is_for_killers() == is_for_killers)
            .filter(is_asked)
            .collect()
    }

    /// Draws a technique. The weak ones come more often, and so do those not seen for a while.
    pub(super) fn next(self, history: &History, dice: &mut Dice) -> Technique {
        let asked = history
            .attempts()
            .iter()
            .rev()
            .filter(|attempt| attempt.drill().is_none());
        let latest = Vec::from_iter(asked.take(STALE_AFTER).map(|attempt| attempt.topic));
        let lots = self.techniques(history).into_iter().flat_map(|technique| {
            let since = latest
                .iter()
                .position(|&topic| topic == Topic::Technique(technique));
            let due = 1 + since.unwrap_or(STALE_AFTER) * 2 / STALE_AFTER;
            let weight = match Fluency::of(technique, history) {
                Fluency::Fluent => due,
                Fluency::New | Fluency::Learning | Fluency::Slow => 8 * due,
                Fluency::Missed => 12 * due,
                Fluency::InGames => 24 * due,
            };
            std::iter::repeat_n(technique, weight)
        });
        dice.pick(&Vec::from_iter(lots))
            .expect("every set has a technique")
    }
}

impl Fluency {
    pub fn of(technique: Technique, history: &History) -> Self {
        let answers = history
            .first_tries(Topic::Technique(technique))
            .filter(|attempt| !attempt.skipped);
        let latest: Vec<&Attempt> = answers.rev().take(LATEST).collect();
        let slow_count = latest
            .iter()
            .filter(|attempt| attempt.took() > Self::time_for(technique))
            .count();
        if history.has_trouble_with(technique) {
            Self::InGames
        } else if latest.is_empty() {
            Self::New
        } else if latest.iter().any(|attempt| !attempt.correct) {
            Self::Missed
        } else if slow_count * 2 > latest.len() {
            Self::Slow
        } else if latest.len() < LATEST || latest.iter().any(|attempt| attempt.hinted) {
            Self::Learning
        } else {
            Self::Fluent
        }
    }

    /// An answer that takes longer is slow.
    pub fn time_for(technique: Technique) -> Duration {
        Duration::from_secs(match Difficulty::of(technique) {
            Difficulty::Easy => 20,
            Difficulty::Medium => 45,
            Difficulty::Hard => 90,
            Difficulty::Expert => 120,
            Difficulty::Extreme => 240,
        })
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::New => "new",
            Self::Learning => "learning",
            Self::Missed => "missed",
            Self::Slow => "slow",
            Self::InGames => "in games",
            Self::Fluent => "fluent",
        }
    }
}
