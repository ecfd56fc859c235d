//! Which questions of the drills a round or a worksheet has, and how they follow the player.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::{
    Attempt, Drill, DrillQuestion, Emphasis, Length, Level, Material, Mode, Score, Stats,
    USUAL_QUESTIONS,
};
use crate::board::{SudokuKind, UnitKind};
use crate::solve::Dice;

#[derive(Clone, Copy, PartialEq, Eq, Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Levels {
    /// The levels follow the player.
    #[default]
    Adaptive,
    Fixed(Level),
    /// The levels rise from the lowest to the highest.
    Ramp,
}

#[derive(Clone, Debug)]
pub struct DrillPlan {
    /// The drills, which are asked in turn. There is at least one.
    pub drills: Vec<Drill>,
    pub levels: Levels,
    pub length: Length,
    pub material: Material,
    pub seed: u64,
    /// The date whose daily round this is.
    pub day: Option<Date>,
}

impl DrillPlan {
    /// The daily round, which depends on nothing but the date.
    pub fn daily(day: Date) -> Self {
        let seed = seed_of_day(day);
        Self {
            drills: Dice::new(seed, u64::MAX).shuffled(Drill::ALL),
            levels: Levels::Ramp,
            length: Length::default(),
            material: Material::default(),
            seed,
            day: Some(day),
        }
    }

    /// A seed that someone can copy from a worksheet.
    pub fn short_seed(random: u64) -> u64 {
        random % 100_000_000
    }

    /// A round with no fixed number of questions counts as a usual one.
    pub fn count(&self) -> usize {
        match self.length {
            Length::Questions(count) => count,
            Length::Sprint | Length::Endless => USUAL_QUESTIONS,
        }
    }

    pub fn only_drill(&self) -> Option<Drill> {
        match self.drills[..] {
            [drill] => Some(drill),
            _ => None,
        }
    }

    /// Question `number`, from zero. `history` plays a part only if the levels are adaptive.
    pub fn question(&self, number: usize, history: &[Attempt]) -> DrillQuestion {
        self.question_after(number, history, [0; 3])
    }

    /// The same, for a player who has overlooked so many conflicts of each kind in their games.
    pub(super) fn question_after(
        &self,
        number: usize,
        history: &[Attempt],
        overlooked: [u32; 3],
    ) -> DrillQuestion {
        let drill = self.drills[number % self.drills.len()];
        let coach = Coach(history);
        let (level, emphasis) = match self.levels {
            Levels::Adaptive => (
                coach.level(drill, self.material.kind()),
                coach.emphasis(overlooked),
            ),
            Levels::Fixed(level) => (level, Emphasis::default()),
            Levels::Ramp => (Level::on_ramp(number, self.count()), Emphasis::default()),
        };
        let mut dice = Dice::new(self.seed, number as u64);
        DrillQuestion::new(drill, level, emphasis, &self.material, &mut dice)
    }
}

pub(super) fn seed_of_day(day: Date) -> u64 {
    let [year, month, number] = [day.year(), day.month().into(), day.day().into()]
        .map(|part| u64::from(part.unsigned_abs()));
    year * 10_000 + month * 100 + number
}

/// One miss undoes this many right answers, which settles near four right in five.
const RUN_TO_RISE: usize = 3;
/// Older answers no longer say what the player misses.
const MEMORY: usize = 80;

/// Follows the player: harder after a run of right answers, and more of what they miss.
pub struct Coach<'a>(pub &'a [Attempt]);

impl Coach<'_> {
    /// A hint or a question left open ends a run. One such question is how most rounds end, so only
    /// two in a row count as a miss. Each kind of board has a level of its own.
    pub fn level(&self, drill: Drill, kind: SudokuKind) -> Level {
        let is_followed = |attempt: &&Attempt| {
            attempt.drill() == Some(drill) && attempt.mode == Mode::Adaptive && attempt.kind == kind
        };
        let latest = Vec::from_iter(self.0.iter().rev().filter(is_followed).take(RUN_TO_RISE));
        let Some(&&Attempt { level, .. }) = latest.first() else {
            return Level::LOWEST;
        };
        let adds_to_run =
            |attempt: &&&Attempt| attempt.is_unaided_success() && attempt.level == level;
        match latest[..] {
            _ if latest.iter().filter(adds_to_run).count() == RUN_TO_RISE => level.harder(),
            [last, before, ..] if last.skipped && before.skipped => level.easier(),
            [last, ..] if last.is_followed() && !last.correct => level.easier(),
            _ => level,
        }
    }

    /// A kind that is always missed comes about six times as often as one that never is.
    pub fn emphasis(&self, overlooked: [u32; 3]) -> Emphasis {
        let first_tries = self
            .0
            .iter()
            .rev()
            .filter(|attempt| attempt.mode != Mode::Retry && attempt.drill().is_some());
        let recent = Stats::of(first_tries.take(MEMORY));
        let score = |kind| {
            recent.of_kind(kind).plus(Score {
                right: 0,
                of: overlooked[kind as usize],
            })
        };
        Emphasis(UnitKind::ALL.map(|kind| 20 + (100.0 * score(kind).weakness()) as usize))
    }
}
