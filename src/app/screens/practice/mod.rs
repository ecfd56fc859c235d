//! The practice screens: a menu, a worked example, the questions of a round, its summary, and
//! progress over time.

mod menu;
mod primer;
mod quiz;
mod results;

use std::path::PathBuf;
use std::time::Duration;

use jiff::tz::TimeZone;

pub use menu::{DrillMenu, Game, OwnBoards, Row};
pub use primer::{Primer, PrimerPage};
pub use quiz::{Nudge, Quiz};
pub use results::Summary;

use crate::app::component::{Action, Component, Escape, HelpSection, Outcome, Wait};
use crate::app::context::Context;
use crate::app::input::{AidCommand, AppCommand, Input, KeyHint};
use crate::app::request::{Fetch, Pages, Reply, Store};
use crate::app::words::file_name;
use crate::drill::{Drill, History, Levels, Plan, Round};
use crate::store::Loading;
use crate::store::practice::{BoardsFrom, Choices};
use menu::StageOutcome;
use results::ProgressChart;

/// How practice begins.
pub struct Launch {
    /// The menu's choices, or None for those that it had last time.
    pub choices: Option<Choices>,
    pub own: Option<OwnBoards>,
    pub seed: u64,
    /// The game to start at once, or None to show the menu.
    pub game: Option<Game>,
}

impl Launch {
    pub(in crate::app) fn at_menu(random: u64) -> Self {
        Self {
            choices: None,
            own: None,
            seed: Plan::short_seed(random),
            game: None,
        }
    }
}

pub struct Practice {
    /// The menu, which keeps its choices while the other stages show.
    pub menu: DrillMenu,
    pub stage: Stage,
    pub history: History,
    /// The game to start once the history has been read.
    first_game: Option<Game>,
    /// Whether the menu's choices are this run's own, and the stored ones no longer matter.
    has_choices: bool,
    awaited: Option<Awaited>,
}

enum Awaited {
    History,
    /// The file of boards that the menu had last time.
    Boards(PathBuf),
}

pub enum Stage {
    Menu,
    Primer(Primer),
    Quiz(Box<Quiz>),
    Summary(Box<Summary>),
    Progress(ProgressChart),
}

impl Practice {
    pub(in crate::app) fn new(launch: Launch, zone: TimeZone) -> Self {
        let has_choices = launch.choices.is_some();
        let mut menu = DrillMenu::new(launch.own, launch.seed);
        menu.adopt(launch.choices.unwrap_or_default());
        Self {
            menu,
            stage: Stage::Menu,
            history: History::new(Vec::new(), zone),
            first_game: launch.game,
            has_choices,
            awaited: None,
        }
    }

    /// The history is read each time, since another copy of the program may have added to it.
    pub(in crate::app) fn enter(&mut self, context: &mut Context) {
        context.request(Store::ReadPractice);
        self.awaited = Some(Awaited::History);
    }

    fn restore_choices(&mut self, choices: Choices, context: &mut Context) {
        if let (BoardsFrom::File, Some(path)) = (choices.boards_from, &choices.file) {
            context.request(Fetch::File(path.clone()));
            self.awaited = Some(Awaited::Boards(path.clone()));
        }
        self.menu.adopt(choices);
        self.has_choices = true;
    }

    fn apply_outcome(&mut self, outcome: StageOutcome, context: &mut Context) -> Outcome {
        match (outcome, &self.stage) {
            (StageOutcome::Ignored, _) => return Outcome::Ignored,
            (StageOutcome::Do(action), _) => return Outcome::Do(action),
            (StageOutcome::ToEditor, _) => return Outcome::Close,
            (StageOutcome::Print, _) => return self.print(context),
            (StageOutcome::Answered(attempt), Stage::Quiz(quiz)) => {
                self.history.push(attempt);
                context.request(Store::Record(attempt));
                if quiz.round.is_sprint() && attempt.correct {
                    self.stage = self.next_in(quiz.round.clone());
                }
            }
            (StageOutcome::Continue, Stage::Quiz(quiz)) => {
                self.stage = self.next_in(quiz.round.clone())
            }
            (StageOutcome::End, Stage::Quiz(quiz)) => self.stage = self.end_of(quiz.round.clone()),
            (StageOutcome::RetryMissed, Stage::Summary(summary)) => {
                self.stage = self.next_in(summary.round.of_missed(&self.history, context.now));
            }
            (StageOutcome::Start(game), _) => {
                self.menu.selected = Row::Play(game);
                self.stage = match self.plan(context) {
                    Some(plan) => self.next_in(Round::new(plan, &self.history, context.now)),
                    None => Stage::Menu,
                };
            }
            (StageOutcome::ShowPrimer, _) => self.stage = Stage::Primer(Primer::default()),
            (StageOutcome::ShowProgress, _) => {
                self.stage = Stage::Progress(ProgressChart {
                    drill: self.menu.choices.drill,
                });
            }
            (StageOutcome::ToMenu, _) => self.stage = Stage::Menu,
            (
                StageOutcome::Taken
                | StageOutcome::Answered(_)
                | StageOutcome::Continue
                | StageOutcome::End
                | StageOutcome::RetryMissed,
                _,
            ) => {}
        }
        Outcome::Taken
    }

    /// The plan of the game that the menu has selected, or else of the usual mix.
    fn plan(&mut self, context: &mut Context) -> Option<Plan> {
        match self.menu.selected {
            Row::Play(Game::Daily) => Some(Plan::daily(self.history.date_at(context.now))),
            Row::Play(Game::Drill(drill)) => self.menu.plan(vec![drill], context),
            _ => self.menu.plan(Drill::USUAL_MIX.into(), context),
        }
    }

    fn print(&mut self, context: &mut Context) -> Outcome {
        let Some(mut plan) = self.plan(context) else {
            return Outcome::Taken;
        };
        // Paper cannot follow the player.
        if plan.levels == Levels::Adaptive {
            plan.levels = Levels::Ramp;
        }
        Outcome::Do(Action::Print(Pages::Worksheet(plan.into())))
    }

    fn next_in(&self, round: Round) -> Stage {
        match round.next_question(&self.history) {
            Some(question) => Stage::Quiz(Quiz::new(round, question).into()),
            None => self.end_of(round),
        }
    }

    fn end_of(&self, round: Round) -> Stage {
        Summary::new(round, &self.history)
            .map_or(Stage::Menu, |summary| Stage::Summary(summary.into()))
    }
}

impl Component for Practice {
    fn input(&mut self, input: &Input, context: &mut Context) -> Outcome {
        // Only a key that gives up gets through a wait.
        if self.awaited.take().is_some() {
            return Outcome::Taken;
        }
        let outcome = match &mut self.stage {
            Stage::Menu => self.menu.input(input, context),
            Stage::Primer(primer) => primer.input(input, &context.keymap),
            Stage::Quiz(quiz) => quiz.input(input, context),
            Stage::Summary(summary) => summary.input(input, &context.keymap),
            Stage::Progress(chart) => chart.input(input, &context.keymap),
        };
        self.apply_outcome(outcome, context)
    }

    fn key_hints(&self, context: &Context) -> Vec<KeyHint> {
        match &self.stage {
            Stage::Menu => self.menu.table().key_hints(&context.keymap),
            Stage::Primer(primer) => primer.table().key_hints(&context.keymap),
            Stage::Quiz(quiz) => quiz.table().key_hints(&context.keymap),
            Stage::Summary(summary) => summary.table().key_hints(&context.keymap),
            Stage::Progress(_) => results::chart_table().key_hints(&context.keymap),
        }
    }

    fn help(&self, context: &Context) -> Vec<HelpSection> {
        let keymap = &context.keymap;
        let rows = [
            ("y n", "answer yes or no"),
            ("Space", "select the cell, or click"),
            ("47", "select row 4, column 7"),
            ("r c b", "pick its row, column, box"),
            ("Enter", "hand in; next question"),
            (&keymap.label(AidCommand::Hint), "hint: where to look"),
            ("p", "pause"),
            ("o", "open it in the editor"),
            ("Esc", "end the round; go back"),
            (&keymap.label(AppCommand::Print), "in the menu: a worksheet"),
            ("✓ ? ×", "found, missed, wrong pick"),
        ];
        vec![HelpSection::new("Practice", &rows)]
    }

    fn receive(&mut self, reply: Reply, context: &mut Context) -> Outcome {
        match (reply, self.awaited.take()) {
            (Reply::Practice(attempts, choices), _) => {
                self.history.catch_up(attempts);
                if !self.has_choices {
                    self.restore_choices(choices, context);
                }
            }
            (Reply::File(Ok(pages @ Loading::Pages(..))), awaited) => {
                context.request(Fetch::Page(pages.into()));
                self.awaited = awaited;
            }
            (Reply::File(Ok(Loading::Done(loaded))), Some(Awaited::Boards(path))) => {
                self.menu.use_file(path, &loaded.source, context);
            }
            (Reply::File(Err(_)), Some(Awaited::Boards(path))) => {
                let text = format!(
                    "Cannot open {}, so the boards are generated.",
                    file_name(&path)
                );
                context.warn(text);
            }
            _ => {}
        }
        match self.first_game.take() {
            Some(game) => self.apply_outcome(StageOutcome::Start(game), context),
            None => Outcome::Taken,
        }
    }

    fn wait(&self) -> Option<Wait> {
        self.awaited.as_ref().map(|awaited| match awaited {
            Awaited::History => Wait::default(),
            Awaited::Boards(path) => Wait {
                activity: Some(format!("Opening {}. Esc gives up.", file_name(path))),
                escape: Escape::Cancel,
            },
        })
    }

    fn wake_at(&self, context: &Context) -> Option<Duration> {
        match &self.stage {
            Stage::Quiz(quiz) => Some(context.now + quiz.time_to_next_change()?),
            _ => None,
        }
    }

    fn pass_time(&mut self, passed: Duration, context: &mut Context) {
        if let Stage::Quiz(quiz) = &mut self.stage {
            let outcome = quiz.pass_time(passed);
            if matches!(outcome, StageOutcome::End) && quiz.round.attempts.is_empty() {
                context.tell("Time is up.");
            }
            self.apply_outcome(outcome, context);
        }
    }
}
