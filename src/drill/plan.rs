//! Which questions a round or a worksheet has, how they follow the player, and a round as it is played.

use std::time::Duration;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::{
    Answer, Attempt, Drill, Emphasis, History, Length, Level, Marking, Material, Mode, Question,
    Stats, USUAL_QUESTIONS,
};
use crate::board::UnitKind;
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
pub struct Plan {
    /// The drills, which are asked in turn. There is at least one.
    pub drills: Vec<Drill>,
    pub levels: Levels,
    pub length: Length,
    pub material: Material,
    pub seed: u64,
    /// The date whose daily round this is.
    pub day: Option<Date>,
}

impl Plan {
    /// The daily round, which depends on nothing but the date.
    pub fn daily(day: Date) -> Self {
        let [year, month, number] = [day.year(), day.month().into(), day.day().into()]
            .map(|part| u64::from(part.unsigned_abs()));
        let seed = year * 10_000 + month * 100 + number;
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
    pub fn question(&self, number: usize, history: &[Attempt]) -> Question {
        let drill = self.drills[number % self.drills.len()];
        let coach = Coach(history);
        let (level, emphasis) = match self.levels {
            Levels::Adaptive => (coach.level(drill), coach.emphasis()),
            Levels::Fixed(level) => (level, Emphasis::default()),
            Levels::Ramp => (Level::on_ramp(number, self.count()), Emphasis::default()),
        };
        let mut dice = Dice::new(self.seed, number as u64);
        Question::new(drill, level, emphasis, &self.material, &mut dice)
    }
}

/// One miss undoes this many right answers, which settles near four right in five.
const RUN_TO_RISE: usize = 3;
/// Older answers no longer say what the player misses.
const MEMORY: usize = 80;

/// Follows the player: harder after a run of right answers, and more of what they miss.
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

pub const SPRINT: Duration = Duration::from_secs(60);
/// What a miss takes from a sprint. Without it, fast guessing would now and then get a best score.
pub const TIME_FOR_A_MISS: Duration = Duration::from_secs(3);

#[derive(Clone, Debug)]
pub struct Round {
    pub plan: Plan,
    pub mode: Mode,
    pub attempts: Vec<Attempt>,
    pub missed: Vec<Question>,
    id: u64,
    /// Questions to ask in place of new ones.
    repeats: Vec<Question>,
}

/// How a question was answered.
#[derive(Clone, Copy, Debug, Default)]
pub struct Effort {
    pub took: Duration,
    pub is_hinted: bool,
}

impl Round {
    /// `now` is the time since 1970.
    pub fn new(plan: Plan, history: &History, now: Duration) -> Self {
        let mode = match (plan.day, plan.levels) {
            (Some(day), _) if history.daily_round(day).is_some() => Mode::Retry,
            (Some(_), _) => Mode::Daily,
            (None, Levels::Adaptive) => Mode::Adaptive,
            (None, Levels::Fixed(_) | Levels::Ramp) => Mode::Fixed,
        };
        Self {
            plan,
            mode,
            attempts: Vec::new(),
            missed: Vec::new(),
            id: history.next_round_id(now),
            repeats: Vec::new(),
        }
    }

    /// A round of the questions that were missed in this one.
    pub fn of_missed(&self, history: &History, now: Duration) -> Self {
        let plan = Plan {
            length: Length::Questions(self.missed.len()),
            ..self.plan.clone()
        };
        Self {
            mode: Mode::Retry,
            repeats: self.missed.clone(),
            ..Self::new(plan, history, now)
        }
    }

    pub fn is_sprint(&self) -> bool {
        self.plan.length == Length::Sprint
    }

    /// What is left of a sprint after the answers so far.
    pub fn time_left(&self) -> Duration {
        let answering: Duration = self.attempts.iter().map(Attempt::took).sum();
        SPRINT.saturating_sub(answering + TIME_FOR_A_MISS * self.missed.len() as u32)
    }

    /// The next question, unless the round is over.
    pub fn next_question(&self, history: &History) -> Option<Question> {
        let number = self.attempts.len();
        let goes_on = match self.plan.length {
            Length::Questions(count) => number < count,
            Length::Sprint => !self.time_left().is_zero(),
            Length::Endless => true,
        };
        goes_on.then(|| match self.repeats.get(number) {
            Some(question) => question.clone(),
            None => self.plan.question(number, history.attempts()),
        })
    }

    /// `now` is the time since 1970.
    pub fn answer(
        &mut self,
        question: &Question,
        answer: &Answer,
        effort: Effort,
        now: Duration,
    ) -> (Marking, Attempt) {
        let marking = Marking::new(question, answer);
        let attempt = Attempt {
            time: now.as_secs(),
            drill: question.drill,
            level: question.level,
            correct: marking.correct,
            millis: effort.took.as_millis().try_into().unwrap_or(u32::MAX),
            by_kind: marking.by_kind,
            round: self.id,
            mode: self.mode,
            length: self.plan.length,
            hinted: effort.is_hinted,
        };
        self.attempts.push(attempt);
        if !marking.correct {
            self.missed.push(question.clone());
        }
        (marking, attempt)
    }
}
