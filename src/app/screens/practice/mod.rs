//! These are the screens of practice. [`Practice`] is one layer of the app, and shows one [`Stage`] at a
//! time: a menu, a lesson, a question, the summary of a round, or the player's progress. A stage answers an
//! input with an outcome, and this file decides which stage comes next.

mod lesson;
mod menu;
mod path;
mod primer;
mod quiz;
mod results;
mod solving;
mod techniques;

use std::path::PathBuf;
use std::time::Duration;

use jiff::tz::TimeZone;

pub use lesson::{Lesson, LessonPage};
pub use menu::{DrillMenu, OwnBoards, Row};
pub use primer::{Primer, PrimerPage};
pub use quiz::{Nudge, Quiz};
pub use results::Summary;
pub use solving::Solving;
pub use techniques::{FIRST_COLUMN, TechniqueMenu};

use crate::app::component::{Action, Component, HelpSection, Intent, Outcome, Wait};
use crate::app::context::Context;
use crate::app::dialogs::DigitPrompt;
use crate::app::input::{AidCommand, AppCommand, Input, KeyHint};
use crate::app::request::{Fetch, Pages, PuzzleKind, Reply, Store};
use crate::app::words::file_name;
use crate::board::{SudokuKind, Variant};
use crate::drill::{
    Attempt, Drill, DrillPlan, History, Length, Level, Levels, Material, Question, Round,
    RoundKind, TechniqueQuestion, TechniqueSet,
};
use crate::solve::Technique;

use crate::store::practice::{BoardsFrom, Choices};
use menu::StageOutcome;
use path::{PathStep, QUESTIONS_IN_A_STEP, kind_of_size};
use results::ProgressChart;

/// How practice begins.
pub struct Launch {
    /// The menu's choices, or None for those that it had last time.
    pub choices: Option<Choices>,
    pub own: Option<OwnBoards>,
    pub seed: u64,
    /// The round to start at once, or None to show the menu.
    pub kind: Option<RoundKind>,
}

impl Launch {
    pub(in crate::app) fn at_menu(random: u64) -> Self {
        Self {
            choices: None,
            own: None,
            seed: DrillPlan::short_seed(random),
            kind: None,
        }
    }
}

pub struct Practice {
    /// The menu, which keeps its choices while the other stages show.
    pub menu: DrillMenu,
    pub techniques: TechniqueMenu,
    pub stage: Stage,
    pub history: History,
    /// The round to start once the history has been read.
    first_round: Option<RoundKind>,
    /// Whether the menu's choices are this run's own, and the stored ones no longer matter.
    has_choices: bool,
    awaited: Option<Awaited>,
    /// Whether the round was begun from a hint or a review, and so ends there.
    returns_to_game: bool,
    /// The step of the beginner's path that is on screen.
    path: Option<PathStep>,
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
    Techniques,
    Lesson(Box<Lesson>),
    Solving(Box<Solving>),
}

impl Stage {
    /// The round that a question on screen is of.
    fn round(&self) -> Option<&Round> {
        match self {
            Self::Quiz(quiz) => Some(&quiz.round),
            Self::Solving(solving) => Some(&solving.round),
            _ => None,
        }
    }

    /// The question on screen, while it has no answer.
    fn open_question(&self) -> Option<Question> {
        match self {
            Self::Quiz(quiz) => quiz.marking.is_none().then(|| quiz.asked()),
            Self::Solving(solving) => solving.marked.is_none().then(|| solving.asked()),
            _ => None,
        }
    }

    /// The kind of the board on screen.
    pub fn kind(&self) -> SudokuKind {
        match self {
            Self::Quiz(quiz) => quiz.question.rules.kind(),
            Self::Primer(primer) => primer.page().board().rules().kind(),
            _ => self
                .technique_question()
                .map_or(SudokuKind::CLASSIC, |question| {
                    question.board.rules().kind()
                }),
        }
    }

    pub fn shows_marks(&self) -> bool {
        self.technique_question()
            .is_some_and(|question| question.shown().has_marks())
    }

    /// The position of the lesson or the question on screen.
    fn technique_question(&self) -> Option<&TechniqueQuestion> {
        match self {
            Self::Lesson(lesson) => Some(&lesson.question),
            Self::Solving(solving) => Some(
                solving
                    .lesson
                    .as_ref()
                    .map_or(&solving.question, |lesson| &lesson.question),
            ),
            _ => None,
        }
    }

    pub fn prompt(&self) -> Option<&DigitPrompt> {
        match self {
            Self::Solving(solving) => solving.prompt.as_ref(),
            _ => None,
        }
    }
}

impl Practice {
    pub(in crate::app) fn new(launch: Launch, zone: TimeZone) -> Self {
        let has_choices = launch.choices.is_some();
        let mut menu = DrillMenu::new(launch.own, launch.seed);
        menu.adopt(launch.choices.unwrap_or_default());
        Self {
            menu,
            techniques: TechniqueMenu::default(),
            stage: Stage::Menu,
            returns_to_game: false,
            path: None,
            history: History::new(Vec::new(), zone),
            first_round: launch.kind,
            has_choices,
            awaited: None,
        }
    }

    /// The history is read each time, since another copy of the program may have added to it.
    /// With a round, that begins at once.
    pub(in crate::app) fn enter(&mut self, round: Option<RoundKind>, context: &mut Context) {
        self.returns_to_game = round.is_some();
        self.first_round = round.or(self.first_round);
        context.request(Store::ReadPractice);
        self.awaited = Some(Awaited::History);
    }

    fn restore_choices(&mut self, choices: Choices, context: &mut Context) {
        if let (BoardsFrom::File, Some(path)) = (choices.boards_from, &choices.file) {
            context.request(Fetch::File(vec![path.clone()]));
            self.awaited = Some(Awaited::Boards(path.clone()));
        }
        self.menu.adopt(choices);
        self.has_choices = true;
    }

    fn apply_outcome(&mut self, outcome: StageOutcome, context: &mut Context) -> Outcome {
        let is_step_done = match outcome {
            StageOutcome::Start(_) => true,
            StageOutcome::Continue => self
                .stage
                .round()
                .is_some_and(|round| round.attempts.len() >= QUESTIONS_IN_A_STEP),
            _ => false,
        };
        if let Some(step) = self.path.filter(|_| is_step_done) {
            return self.take_path(step.next(), context);
        }
        match outcome {
            StageOutcome::Taken => {}
            StageOutcome::StartPath => {
                return self.take_path(PathStep::first_for(&self.history), context);
            }
            StageOutcome::End | StageOutcome::ToTechniques | StageOutcome::ToMenu
                if self.path.take().is_some() =>
            {
                self.stage = Stage::Menu
            }
            StageOutcome::Ignored => return Outcome::Ignored,
            StageOutcome::Do(action) => return Outcome::Do(action),
            StageOutcome::ToEditor => return Outcome::Close,
            StageOutcome::End | StageOutcome::ToTechniques | StageOutcome::ToMenu
                if self.returns_to_game =>
            {
                self.stage = Stage::Menu;
                return Outcome::Close;
            }
            StageOutcome::Print => return self.print(context),
            StageOutcome::Answered(attempt) => {
                self.record(attempt, context);
                if attempt.correct && self.stage.round().is_some_and(Round::is_sprint) {
                    self.stage = self.next_in(self.stage.round().cloned());
                }
            }
            StageOutcome::Continue => self.stage = self.next_in(self.stage.round().cloned()),
            StageOutcome::End => self.stage = self.end_of(self.stage.round().cloned()),
            StageOutcome::RetryMissed => {
                if let Stage::Summary(summary) = &self.stage {
                    self.stage =
                        self.next_in(Some(summary.round.of_missed(&self.history, context.now)));
                }
            }
            StageOutcome::Start(kind) => {
                let round = self.new_round(kind, context);
                self.stage = self.next_in(round);
            }
            StageOutcome::ShowPrimer { of_killers } => {
                // The primer's last page leads to a round, which must be of what it has taught.
                if let Ok(killer) = self.menu.choices.kind.with(Variant::Killer)
                    && of_killers
                {
                    self.menu.use_kind(killer, context);
                }
                self.stage = Stage::Primer(Primer::new(of_killers));
            }
            StageOutcome::ShowProgress => {
                self.stage = Stage::Progress(ProgressChart {
                    drill: self.menu.choices.drill,
                });
            }
            StageOutcome::ShowLesson(technique) => {
                self.stage = Stage::Lesson(Lesson::new(technique).into())
            }
            StageOutcome::ToTechniques => {
                if matches!(self.stage, Stage::Menu) && self.menu.choices.kind.has(Variant::Killer)
                {
                    self.techniques.select(TechniqueSet::Killer);
                }
                self.stage = Stage::Techniques;
            }
            StageOutcome::ToMenu => self.stage = Stage::Menu,
        }
        Outcome::Taken
    }

    fn take_path(&mut self, step: PathStep, context: &mut Context) -> Outcome {
        let (length, seed, single) = (
            Length::Questions(QUESTIONS_IN_A_STEP),
            self.menu.take_seed(),
            Technique::HiddenSingle,
        );
        self.path = Some(step);
        self.stage = match step {
            PathStep::Rule => Stage::Primer(Primer::on_a_small_board()),
            PathStep::Fitting => {
                let plan = DrillPlan {
                    drills: vec![Drill::Fit],
                    levels: Levels::Fixed(Level::LOWEST),
                    length,
                    material: Material::generated(kind_of_size(4)),
                    seed,
                    day: None,
                };
                self.next_in(Some(Round::of_drills(plan, &self.history, context.now)))
            }
            PathStep::Lesson => {
                Stage::Lesson(Lesson::on(TechniqueQuestion::clearest(kind_of_size(4))).into())
            }
            PathStep::CrossHatching(size) => self.next_in(Some(Round::of_techniques(
                TechniqueSet::One(single),
                kind_of_size(size),
                length,
                seed,
                &self.history,
                context.now,
            ))),
            PathStep::FirstGame => {
                (self.path, self.stage) = (None, Stage::Menu);
                return Outcome::CloseAnd(Action::Leave(Intent::Generate(PuzzleKind::Starter(
                    SudokuKind::CLASSIC,
                ))));
            }
        };
        context.confirm(step.in_words());
        Outcome::Taken
    }

    fn record(&mut self, attempt: Attempt, context: &mut Context) {
        self.history.push(attempt);
        context.request(Store::Record(attempt));
    }

    /// Notes that the player leaves the question on screen, if that has no answer.
    fn record_skip(&mut self, context: &mut Context) {
        let open = self.stage.round().zip(self.stage.open_question());
        if let Some(attempt) = open.and_then(|(round, asked)| round.skip(&asked, context.now)) {
            self.record(attempt, context);
        }
    }

    /// None, with a message, if the chosen boards will not do.
    fn new_round(&mut self, kind: RoundKind, context: &mut Context) -> Option<Round> {
        self.menu.selected = match kind {
            RoundKind::Drill(drill) => Row::Drill(drill),
            RoundKind::Daily => Row::Daily,
            RoundKind::Techniques(_) => Row::Techniques,
        };
        let RoundKind::Techniques(set) = kind else {
            return Some(Round::of_drills(
                self.plan(context)?,
                &self.history,
                context.now,
            ));
        };
        self.techniques.select(set);
        let (length, seed) = (self.menu.choices.length, self.menu.take_seed());
        let kind = if set == TechniqueSet::One(Technique::HiddenSingle) {
            self.menu.choices.kind
        } else {
            SudokuKind::CLASSIC
        };
        Some(Round::of_techniques(
            set,
            kind.without(Variant::Killer).unwrap_or_default(),
            length,
            seed,
            &self.history,
            context.now,
        ))
    }

    /// The plan of the drill that the menu has selected, or else of the usual mix.
    fn plan(&mut self, context: &mut Context) -> Option<DrillPlan> {
        match self.menu.selected {
            Row::Daily => Some(DrillPlan::daily(self.history.date_at(context.now))),
            Row::Drill(drill) => self.menu.plan(vec![drill], context),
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
        Outcome::Do(Action::SetUpPrinting(Pages::Worksheet(plan.into())))
    }

    fn next_in(&self, round: Option<Round>) -> Stage {
        let asked = round
            .as_ref()
            .and_then(|round| round.next_question(&self.history));
        match (round, asked) {
            (Some(round), Some(Question::Drill(question))) => {
                Stage::Quiz(Quiz::new(round, question).into())
            }
            (Some(round), Some(Question::Technique(question))) => {
                Stage::Solving(Solving::new(round, *question).into())
            }
            (round, _) => self.end_of(round),
        }
    }

    fn end_of(&self, round: Option<Round>) -> Stage {
        match round.and_then(|round| Summary::new(round, &self.history)) {
            Some(summary) => Stage::Summary(summary.into()),
            None if self.menu.selected == Row::Techniques => Stage::Techniques,
            None => Stage::Menu,
        }
    }
}

impl Component for Practice {
    fn input(&mut self, input: &Input, context: &mut Context) -> Outcome {
        let outcome = match &mut self.stage {
            Stage::Menu => self.menu.input(input, context),
            Stage::Primer(primer) => primer.input(input, &context.keymap),
            Stage::Quiz(quiz) => quiz.input(input, context),
            Stage::Summary(summary) => summary.input(input, &context.keymap),
            Stage::Progress(chart) => chart.input(input, &context.keymap),
            Stage::Techniques => self.techniques.input(input, &context.keymap),
            Stage::Lesson(lesson) => lesson.input(input, &context.keymap),
            Stage::Solving(solving) => solving.input(input, context),
        };
        let quits = input.command(&context.keymap) == Some(AppCommand::Quit.into());
        if matches!(outcome, StageOutcome::End)
            || (quits && matches!(outcome, StageOutcome::Ignored))
        {
            self.record_skip(context);
        }
        self.apply_outcome(outcome, context)
    }

    fn key_hints(&self, context: &Context) -> Vec<KeyHint> {
        let mut hints = match &self.stage {
            Stage::Techniques => self.techniques.table().key_hints(&context.keymap),
            Stage::Lesson(lesson) => lesson.table().key_hints(&context.keymap),
            Stage::Solving(solving) => solving.key_hints(&context.keymap),
            Stage::Menu => self.menu.table().key_hints(&context.keymap),
            Stage::Primer(primer) => primer.table().key_hints(&context.keymap),
            Stage::Quiz(quiz) => quiz.table().key_hints(&context.keymap),
            Stage::Summary(summary) => summary.table().key_hints(&context.keymap),
            Stage::Progress(_) => results::chart_table().key_hints(&context.keymap),
        };
        if let Some(way_out) = hints
            .last_mut()
            .filter(|hint| matches!(hint.text, "end" | "menu"))
            && self.returns_to_game
        {
            way_out.text = "back to game";
        }
        hints
    }

    fn help(&self, context: &Context) -> Vec<HelpSection> {
        let keymap = &context.keymap;
        let rows = [
            ("y n", "answer yes or no"),
            ("Space", "select the cell, or click"),
            ("47", "select row 4, column 7"),
            ("r c b", "pick its row, column, box"),
            ("d w g", "diagonal, window, cage"),
            ("Enter", "answer, or go on"),
            (&keymap.label(AidCommand::Hint), "hint: where to look"),
            ("p", "pause"),
            ("o", "open it in the editor"),
            ("Esc", "end the round; go back"),
            (&keymap.label(AppCommand::Print), "in the menu: a worksheet"),
            ("✓ ? ×", "found, missed, wrong pick"),
        ];
        let of_techniques = [
            ("1-9", "remove or place a candidate"),
            ("Delete", "take the cell's move back"),
            (
                &keymap.label(AppCommand::GoToCell),
                "jump to a row and column",
            ),
            (
                &keymap.label(AppCommand::Highlight),
                "highlight a digit, or pairs",
            ),
            (&keymap.label(AppCommand::Colour), "colour the cell"),
            ("e", "the technique's lesson"),
            ("← →", "go through a chain's links"),
        ];
        vec![
            HelpSection::new("Practice", &rows),
            HelpSection::new("Techniques", &of_techniques),
        ]
    }

    fn receive(&mut self, reply: Reply, context: &mut Context) -> Outcome {
        match (reply, self.awaited.take()) {
            (Reply::Practice(attempts, games, choices), _) => {
                self.history.catch_up(attempts);
                self.history.games = games;
                if !self.has_choices {
                    self.restore_choices(choices, context);
                    if self.history.attempts().is_empty() && self.history.games.is_empty() {
                        self.menu.selected = Row::Path;
                    }
                }
            }
            (Reply::ReadingPage(_), awaited) => self.awaited = awaited,
            (Reply::File(Ok(loaded)), Some(Awaited::Boards(path))) => {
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
        match self.first_round.take() {
            Some(kind) => self.apply_outcome(StageOutcome::Start(kind), context),
            None => Outcome::Taken,
        }
    }

    fn give_up(&mut self, _: &mut Context) -> Outcome {
        self.awaited = None;
        Outcome::Taken
    }

    fn wait(&self) -> Option<Wait> {
        self.awaited.as_ref().map(|awaited| match awaited {
            Awaited::History => Wait::default(),
            Awaited::Boards(path) => Wait::cancellable(&format!("Opening {}", file_name(path))),
        })
    }

    fn wake_at(&self, context: &Context) -> Option<Duration> {
        match &self.stage {
            Stage::Quiz(quiz) => Some(context.now + quiz.time_to_next_change()?),
            _ => None,
        }
    }

    fn pass_time(&mut self, passed: Duration, context: &mut Context) {
        if let Stage::Solving(solving) = &mut self.stage {
            solving.pass_time(passed);
        } else if let Stage::Quiz(quiz) = &mut self.stage {
            let outcome = quiz.pass_time(passed);
            if matches!(outcome, StageOutcome::End) && quiz.round.attempts.is_empty() {
                context.tell("Time is up.");
            }
            self.apply_outcome(outcome, context);
        }
    }
}
