//! A round while it is being played.

use std::time::Duration;

use super::{Answer, Attempt, History, Length, Levels, Marking, Mode, Plan, Question};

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
