//! The practice screens: a menu, the questions of a round, its summary, and progress over time.

mod menu;
mod quiz;

use std::time::Duration;

pub use menu::{BoardsFrom, Choices, OwnBoards, Row};
pub use quiz::Quiz;

use super::state::Wait;
use super::{App, Code, Command, Effect, Event, Screen, Store, Target};
use crate::drill::{Attempt, Drill, Length, Plan, Round, SPRINT};
use crate::solve::Dice;

pub struct Practice {
    pub choices: Choices,
    pub origin: BoardsFrom,
    /// The selected row of the menu.
    pub row: Row,
    pub stage: Stage,
    pub history: Vec<Attempt>,
}

pub enum Stage {
    Menu,
    Quiz(Box<Quiz>),
    Summary(Box<Round>),
    /// Of one drill, or of all.
    Progress(Option<Drill>),
}

impl Practice {
    pub(super) fn new(choices: Choices) -> Self {
        let origin = if choices.own.is_some() {
            BoardsFrom::File
        } else {
            BoardsFrom::Generator
        };
        Self {
            choices,
            origin,
            row: Row::Drill(Drill::Judge),
            stage: Stage::Menu,
            history: Vec::new(),
        }
    }

    /// The time left of a sprint, while its clock runs.
    pub(super) fn sprint_left(&self, now: Duration) -> Option<Duration> {
        match &self.stage {
            Stage::Quiz(quiz) if quiz.is_running() => quiz.sprint_left(now),
            _ => None,
        }
    }
}

impl Quiz {
    pub fn sprint_left(&self, now: Duration) -> Option<Duration> {
        let spent = self.round.time_spent() + self.time_taken(now);
        (self.round.plan.length == Length::Sprint).then(|| SPRINT.saturating_sub(spent))
    }
}

impl App {
    /// The history is read each time, since another copy of the program may have added to it.
    pub(super) fn enter_practice(&mut self, drill: Option<Drill>) {
        self.screen = Screen::Practice;
        self.wait = Some(Wait::History(drill));
        self.effects.push(Effect::Store(Store::ReadHistory));
    }

    pub(super) fn take_history(&mut self, history: Vec<Attempt>) {
        // With no state folder, this run's answers are all there is.
        if history.len() >= self.practice.history.len() {
            self.practice.history = history;
        }
        if let Some(Wait::History(Some(drill))) =
            self.wait.take_if(|wait| matches!(wait, Wait::History(_)))
        {
            self.start_round(drill);
        }
    }

    fn start_round(&mut self, drill: Drill) {
        let Some(material) = self.material() else {
            return;
        };
        let Choices {
            level,
            length,
            seed,
            ..
        } = self.practice.choices;
        self.practice.choices.seed = Dice::new(seed, u64::MAX).seed();
        self.practice.row = Row::Drill(drill);
        self.ask_next(Round::new(Plan {
            drill,
            level,
            length,
            material,
            seed,
        }));
    }

    fn ask_next(&mut self, round: Round) {
        match round.next_question(&self.practice.history) {
            Some(question) => {
                self.practice.stage = Stage::Quiz(Quiz::new(round, question, self.now).into())
            }
            None => self.end_round(round),
        }
    }

    fn end_round(&mut self, round: Round) {
        self.practice.stage = if round.attempts.is_empty() {
            Stage::Menu
        } else {
            Stage::Summary(round.into())
        };
    }

    pub(super) fn end_sprint_on_time(&mut self) {
        if self.practice.sprint_left(self.now) == Some(Duration::ZERO)
            && let Stage::Quiz(quiz) = std::mem::replace(&mut self.practice.stage, Stage::Menu)
        {
            self.practice.stage = Stage::Summary(quiz.round.into());
        }
    }

    /// False if the input means nothing here.
    pub(super) fn practice_input(&mut self, input: &Event) -> bool {
        let code = if let Event::Key(key) = input {
            key.plain()
        } else {
            None
        };
        match (
            std::mem::replace(&mut self.practice.stage, Stage::Menu),
            code,
        ) {
            (Stage::Menu, _) => return self.menu_input(input, code),
            (Stage::Quiz(quiz), _) => return self.quiz_input(quiz, input, code),
            (Stage::Summary(_) | Stage::Progress(_), Some(Code::Esc)) => {}
            (Stage::Summary(round), Some(Code::Enter)) => self.start_round(round.plan.drill),
            (Stage::Summary(round), Some(Code::Char('m'))) if !round.missed.is_empty() => {
                self.ask_next(round.of_missed());
            }
            (Stage::Summary(round), Some(Code::Char('s'))) => {
                self.practice.stage = Stage::Progress(Some(round.plan.drill));
            }
            (Stage::Progress(shown), _) => {
                self.practice.stage = Stage::Progress(self.drill_to_chart(shown, input));
                return false;
            }
            (stage, _) => {
                self.practice.stage = stage;
                return false;
            }
        }
        true
    }

    fn drill_to_chart(&self, shown: Option<Drill>, input: &Event) -> Option<Drill> {
        let position = match *input {
            Event::Click(Target::Item(position)) => position,
            _ => {
                let sideways = self
                    .command_of(input)
                    .and_then(Command::direction)
                    .map_or(0, |(_, right)| right);
                let position =
                    shown.map_or(0, |drill| drill as isize + 1) + self.rows_moved(input) + sideways;
                position.rem_euclid(Drill::ALL.len() as isize + 1) as usize
            }
        };
        Drill::ALL.get(position.checked_sub(1)?).copied()
    }
}
