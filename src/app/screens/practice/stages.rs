//! Going from one stage of practice to the next, and the history that they share.

use std::time::Duration;

use super::progress::ProgressChart;
use super::summary::Summary;
use super::turn::Turn;
use super::{Choices, DrillMenu, Quiz};
use crate::app::component::{Component, HelpSection, Outcome, Wait};
use crate::app::context::Context;
use crate::app::input::{Hint, Input, Keymap};
use crate::app::request::{Reply, RequestId, Store};
use crate::drill::{Attempt, Drill, Round};

const HELP: [(&str, &str); 8] = [
    ("y n", "answer yes or no"),
    ("Space", "select the cell, or click"),
    ("r c b", "pick its row, column, box"),
    ("Enter", "hand in; next question"),
    ("p", "pause"),
    ("o", "open it in the editor"),
    ("Esc", "end the round; go back"),
    ("✓ ? ×", "found, missed, wrong pick"),
];

pub struct Practice {
    /// It keeps its choices while the other stages show.
    pub menu: DrillMenu,
    pub stage: Stage,
    pub history: Vec<Attempt>,
    /// The reading of the history, and the drill to start once that is done.
    awaited: Option<(RequestId, Option<Drill>)>,
}

pub enum Stage {
    Menu,
    Quiz(Box<Quiz>),
    Summary(Summary),
    Progress(ProgressChart),
}

impl Practice {
    pub(in crate::app) fn new(choices: Choices) -> Self {
        Self {
            menu: DrillMenu::new(choices),
            stage: Stage::Menu,
            history: Vec::new(),
            awaited: None,
        }
    }

    /// The history is read each time, since another copy of the program may have added to it.
    pub(in crate::app) fn enter(&mut self, drill: Option<Drill>, context: &mut Context) {
        self.awaited = Some((context.request(Store::ReadHistory), drill));
    }

    fn take_turn(&mut self, turn: Turn, context: &mut Context) -> Outcome {
        match turn {
            Turn::Ignored => return Outcome::Ignored,
            Turn::Do(action) => return Outcome::Do(action),
            Turn::ToEditor => return Outcome::Close,
            Turn::Taken => {}
            Turn::Answered(attempt) => {
                self.history.push(attempt);
                context.request(Store::Record(attempt));
            }
            Turn::Start(drill) => {
                self.stage = match self.menu.plan(drill, context) {
                    Some(plan) => self.next_in(Round::new(plan), context),
                    None => Stage::Menu,
                };
            }
            Turn::Continue(round) => self.stage = self.next_in(*round, context),
            Turn::End(round) => self.stage = end_of(*round),
            Turn::ShowProgress(drill) => self.stage = Stage::Progress(ProgressChart { drill }),
            Turn::ToMenu => self.stage = Stage::Menu,
        }
        Outcome::Taken
    }

    fn next_in(&self, round: Round, context: &Context) -> Stage {
        match round.next_question(&self.history) {
            Some(question) => Stage::Quiz(Quiz::new(round, question, context.now).into()),
            None => end_of(round),
        }
    }

    /// The question of a sprint whose clock runs, and the time that is left.
    fn sprint(&self, now: Duration) -> Option<(&Quiz, Duration)> {
        match &self.stage {
            Stage::Quiz(quiz) if quiz.is_running() => Some((quiz, quiz.sprint_left(now)?)),
            _ => None,
        }
    }
}

fn end_of(round: Round) -> Stage {
    if round.attempts.is_empty() {
        Stage::Menu
    } else {
        Stage::Summary(Summary {
            round: round.into(),
        })
    }
}

impl Component for Practice {
    fn input(&mut self, input: &Input, context: &mut Context) -> Outcome {
        let turn = match &mut self.stage {
            Stage::Menu => self.menu.input(input, &context.keymap),
            Stage::Quiz(quiz) => quiz.input(input, context),
            Stage::Summary(summary) => summary.input(input, &context.keymap),
            Stage::Progress(chart) => chart.input(input, &context.keymap),
        };
        self.take_turn(turn, context)
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        match &self.stage {
            Stage::Menu => self.menu.hints(&context.keymap),
            Stage::Quiz(quiz) => quiz.hints(&context.keymap),
            Stage::Summary(summary) => summary.hints(&context.keymap),
            Stage::Progress(chart) => chart.hints(&context.keymap),
        }
    }

    fn help(&self, _: &Keymap) -> Vec<HelpSection> {
        vec![HelpSection::new("Practice", &HELP)]
    }

    fn awaits(&self, id: RequestId) -> bool {
        self.awaited.is_some_and(|(awaited, _)| awaited == id)
    }

    fn receive(&mut self, reply: Reply, context: &mut Context) -> Outcome {
        // With no state folder, this run's answers are all there is.
        if let Reply::History(history) = reply
            && history.len() >= self.history.len()
        {
            self.history = history;
        }
        match self.awaited.take() {
            Some((_, Some(drill))) => self.take_turn(Turn::Start(drill), context),
            _ => Outcome::Taken,
        }
    }

    fn wait(&self) -> Option<Wait> {
        self.awaited.map(|_| Wait::default())
    }

    /// Just after the seconds that a sprint shows have changed.
    fn wake_at(&self, context: &Context) -> Option<Duration> {
        let (_, left) = self.sprint(context.now)?;
        Some(
            context.now
                + Duration::from_nanos(left.subsec_nanos().into())
                + Duration::from_millis(1),
        )
    }

    fn tick(&mut self, context: &Context) {
        if let Some((quiz, Duration::ZERO)) = self.sprint(context.now) {
            self.stage = Stage::Summary(Summary {
                round: quiz.round.clone().into(),
            });
        }
    }
}
