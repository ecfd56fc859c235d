//! A player's rating in one drill. As in chess, each answer moves it by how much better or worse
//! the answer was than the rating led one to expect.

use std::fmt;

use super::{Attempt, Drill};

/// A question of the lowest level is an opponent of this strength, and each level adds a step.
const LOWEST_LEVEL: f64 = 900.0;
const LEVEL_STEP: f64 = 200.0;
/// A lead of so many points makes the odds ten to one.
const SCALE: f64 = 400.0;
/// Points for an answer that is a whole mark better than expected.
const STAKE: f64 = 20.0;
const FLOOR: f64 = 100.0;

#[derive(Clone, Copy, PartialEq, PartialOrd, Debug)]
pub struct Skill(f64);

impl Skill {
    pub const START: Self = Self(800.0);

    pub(super) fn after(self, attempt: &Attempt) -> Self {
        let opponent = LOWEST_LEVEL + LEVEL_STEP * attempt.level.rank() as f64;
        let expected = 1.0 / (1.0 + 10_f64.powf((opponent - self.0) / SCALE));
        Self((self.0 + STAKE * (mark(attempt) - expected)).max(FLOOR))
    }

    pub fn points(self) -> i32 {
        self.0.round() as i32
    }
}

/// 1 for a right answer at once, and half of that for one in the drill's slow time.
fn mark(attempt: &Attempt) -> f64 {
    if attempt.correct {
        let slow = slow_seconds(attempt.drill) * (1.0 + attempt.level.rank() as f64 / 2.0);
        slow / (slow + attempt.took().as_secs_f64())
    } else if attempt.drill.is_yes_or_no() {
        // For each wrong guess there is a right one, which this takes back.
        -1.0
    } else {
        0.0
    }
}

/// At the lowest level. The highest has three times as much to look at.
fn slow_seconds(drill: Drill) -> f64 {
    match drill {
        Drill::Fit => 8.0,
        Drill::Judge => 20.0,
        Drill::Find | Drill::Units | Drill::Repair => 30.0,
        Drill::Proofread => 60.0,
    }
}

impl fmt::Display for Skill {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.points().fmt(f)
    }
}
