use std::time::Duration;

use super::{Answer, Attempt, Coach, Drill, Emphasis, Level, Marking, Material, Question};
use crate::solve::Dice;

pub const USUAL_QUESTIONS: usize = 10;
pub const SPRINT: Duration = Duration::from_secs(60);

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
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

#[derive(Clone, Debug)]
pub struct Plan {
    pub drill: Drill,
    /// None to follow the player.
    pub level: Option<Level>,
    pub length: Length,
    pub material: Material,
    pub seed: u64,
}

impl Plan {
    /// Question `number`, from zero. With a level, `history` plays no part.
    pub fn question(&self, number: usize, history: &[Attempt]) -> Question {
        let coach = Coach(history);
        let (level, emphasis) = match self.level {
            Some(level) => (level, Emphasis::default()),
            None => (coach.level(self.drill), coach.emphasis()),
        };
        Question::new(
            self.drill,
            level,
            emphasis,
            &self.material,
            &mut Dice::new(self.seed, number as u64),
        )
    }
}

#[derive(Clone, Debug)]
pub struct Round {
    pub plan: Plan,
    pub attempts: Vec<Attempt>,
    pub missed: Vec<Question>,
    /// Questions to ask in place of new ones.
    repeats: Vec<Question>,
}

impl Round {
    pub fn new(plan: Plan) -> Self {
        Self {
            plan,
            attempts: Vec::new(),
            missed: Vec::new(),
            repeats: Vec::new(),
        }
    }

    /// A round of the questions that were missed in this one.
    pub fn of_missed(&self) -> Self {
        let plan = Plan {
            length: Length::Questions(self.missed.len()),
            ..self.plan.clone()
        };
        Self {
            repeats: self.missed.clone(),
            ..Self::new(plan)
        }
    }

    /// The time taken over the answers so far. Reading an explanation costs none.
    pub fn time_spent(&self) -> Duration {
        self.attempts
            .iter()
            .map(|attempt| Duration::from_millis(attempt.millis.into()))
            .sum()
    }

    /// None when the round is over.
    pub fn next_question(&self, history: &[Attempt]) -> Option<Question> {
        let number = self.attempts.len();
        let goes_on = match self.plan.length {
            Length::Questions(count) => number < count,
            Length::Sprint => self.time_spent() < SPRINT,
            Length::Endless => true,
        };
        goes_on.then(|| {
            self.repeats
                .get(number)
                .cloned()
                .unwrap_or_else(|| self.plan.question(number, history))
        })
    }

    /// `now` is the time since 1970.
    pub fn answer(
        &mut self,
        question: &Question,
        answer: &Answer,
        took: Duration,
        now: Duration,
    ) -> (Marking, Attempt) {
        let marking = Marking::new(question, answer);
        let attempt = Attempt {
            time: now.as_secs(),
            drill: question.drill,
            level: question.level,
            correct: marking.correct,
            millis: took.as_millis().try_into().unwrap_or(u32::MAX),
            by_kind: marking.by_kind,
        };
        self.attempts.push(attempt);
        self.missed
            .extend((!marking.correct).then(|| question.clone()));
        (marking, attempt)
    }
}
