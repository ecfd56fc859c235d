//! A round as it is played: of the drills, or of techniques.

use std::time::Duration;

use super::{
    Attempt, Drill, DrillPlan, DrillQuestion, History, Length, Level, Levels, Mode, Score,
    TechniqueQuestion, TechniqueSet, Topic,
};
use crate::board::SudokuKind;
use crate::solve::Dice;

pub const SPRINT: Duration = Duration::from_secs(60);
/// What a miss takes from a sprint. Without it, fast guessing would now and then get a best score.
pub const TIME_FOR_A_MISS: Duration = Duration::from_secs(3);

/// What a round can be of.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum RoundKind {
    Drill(Drill),
    Daily,
    Techniques(TechniqueSet),
}

/// Where the questions of a round come from.
#[derive(Clone, Debug)]
pub enum Plan {
    Drills(DrillPlan),
    /// Only hidden singles are asked on boards of another kind.
    Techniques {
        set: TechniqueSet,
        kind: SudokuKind,
        seed: u64,
    },
}

impl Plan {
    pub fn kind(&self) -> SudokuKind {
        match self {
            Self::Drills(plan) => plan.material.kind(),
            Self::Techniques { kind, .. } => *kind,
        }
    }
}

/// A question of either type.
#[derive(Clone, Debug)]
pub enum Question {
    Drill(DrillQuestion),
    Technique(Box<TechniqueQuestion>),
}

#[derive(Clone, Debug)]
pub struct Round {
    pub plan: Plan,
    pub length: Length,
    pub mode: Mode,
    pub attempts: Vec<Attempt>,
    pub missed: Vec<Question>,
    pub id: u64,
    /// Questions to ask in place of new ones.
    repeats: Vec<Question>,
}

/// How a question was answered.
#[derive(Clone, Copy, Debug, Default)]
pub struct Effort {
    pub took: Duration,
    pub is_hinted: bool,
    pub is_correct: bool,
    /// The conflicts found, of those there were, in rows, columns and boxes.
    pub by_kind: [Score; 3],
}

impl Round {
    /// `now` is the time since 1970. A daily round that was left goes on from there.
    pub fn of_drills(plan: DrillPlan, history: &History, now: Duration) -> Self {
        let answers = plan
            .day
            .into_iter()
            .flat_map(|day| history.daily_answers(day));
        let answers = Vec::from_iter(answers.copied());
        let mode = match (plan.day, plan.levels) {
            (Some(_), _) if answers.len() >= plan.count() => Mode::Retry,
            (Some(_), _) => Mode::Daily,
            (None, Levels::Adaptive) => Mode::Adaptive,
            (None, Levels::Fixed(_) | Levels::Ramp) => Mode::Fixed,
        };
        let mut round = Self::new(Plan::Drills(plan.clone()), plan.length, mode, history, now);
        if let (Mode::Daily, Some(first)) = (mode, answers.first()) {
            let missed = answers
                .iter()
                .enumerate()
                .filter(|(_, attempt)| !attempt.correct);
            round.missed = missed
                .map(|(number, _)| Question::Drill(plan.question(number, &[])))
                .collect();
            round.id = first.round;
            round.attempts = answers;
        }
        round
    }

    /// Techniques take too long for a sprint, which becomes a usual round.
    pub fn of_techniques(
        set: TechniqueSet,
        kind: SudokuKind,
        length: Length,
        seed: u64,
        history: &History,
        now: Duration,
    ) -> Self {
        let length = if length == Length::Sprint {
            Length::default()
        } else {
            length
        };
        Self::new(
            Plan::Techniques { set, kind, seed },
            length,
            Mode::Adaptive,
            history,
            now,
        )
    }

    /// A round of the questions that were missed in this one.
    pub fn of_missed(&self, history: &History, now: Duration) -> Self {
        let length = Length::Questions(self.missed.len());
        Self {
            repeats: self.missed.clone(),
            ..Self::new(self.plan.clone(), length, Mode::Retry, history, now)
        }
    }

    fn new(plan: Plan, length: Length, mode: Mode, history: &History, now: Duration) -> Self {
        Self {
            plan,
            length,
            mode,
            attempts: Vec::new(),
            missed: Vec::new(),
            id: history.next_round_id(now),
            repeats: Vec::new(),
        }
    }

    pub fn kind(&self) -> RoundKind {
        match &self.plan {
            Plan::Drills(plan) => plan.only_drill().map_or(RoundKind::Daily, RoundKind::Drill),
            Plan::Techniques { set, .. } => RoundKind::Techniques(*set),
        }
    }

    pub fn is_sprint(&self) -> bool {
        self.length == Length::Sprint
    }

    /// What is left of a sprint after the answers so far.
    pub fn time_left(&self) -> Duration {
        let answering: Duration = self.attempts.iter().map(Attempt::took).sum();
        SPRINT.saturating_sub(answering + TIME_FOR_A_MISS * self.missed.len() as u32)
    }

    /// The next question, unless the round is over.
    pub fn next_question(&self, history: &History) -> Option<Question> {
        let number = self.attempts.len();
        let goes_on = match self.length {
            Length::Questions(count) => number < count,
            Length::Sprint => !self.time_left().is_zero(),
            Length::Endless => true,
        };
        goes_on.then(|| match (self.repeats.get(number), &self.plan) {
            (Some(asked), _) => asked.clone(),
            (None, Plan::Drills(plan)) => Question::Drill(plan.question_after(
                number,
                history.attempts(),
                history.overlooked(),
            )),
            (None, Plan::Techniques { set, kind, seed }) => {
                let dice = &mut Dice::new(!seed, number as u64);
                // The player's own positions take at most every other question.
                let own = (number.is_multiple_of(2) && kind.is_classic())
                    .then(|| history.due_question(*set, self.id, dice))
                    .flatten();
                Question::Technique(
                    own.unwrap_or_else(|| {
                        TechniqueQuestion::of_kind(set.next(history, dice), *kind, *seed, number)
                    })
                    .into(),
                )
            }
        })
    }

    /// `now` is the time since 1970.
    pub fn answer(&mut self, asked: Question, effort: Effort, now: Duration) -> Attempt {
        let attempt = self.attempt(&asked, effort, now);
        self.attempts.push(attempt);
        if !attempt.correct {
            self.missed.push(asked);
        }
        attempt
    }

    /// The record of a question that was seen and left, if the round follows the player.
    pub fn skip(&self, asked: &Question, now: Duration) -> Option<Attempt> {
        let attempt = Attempt {
            skipped: true,
            ..self.attempt(asked, Effort::default(), now)
        };
        (self.mode == Mode::Adaptive).then_some(attempt)
    }

    fn attempt(&self, asked: &Question, effort: Effort, now: Duration) -> Attempt {
        let (topic, level) = match asked {
            Question::Drill(question) => (Topic::Drill(question.drill), question.level),
            Question::Technique(question) => (Topic::Technique(question.technique), Level::LOWEST),
        };
        Attempt {
            time: now.as_secs(),
            topic,
            level,
            correct: effort.is_correct,
            millis: effort.took.as_millis().try_into().unwrap_or(u32::MAX),
            by_kind: effort.by_kind,
            round: self.id,
            mode: self.mode,
            length: self.length,
            hinted: effort.is_hinted,
            skipped: false,
            kind: self.plan.kind(),
            position: match asked {
                Question::Technique(question) => question.own_position,
                Question::Drill(_) => None,
            },
        }
    }
}
