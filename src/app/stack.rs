//! The screens and dialogs that are open. It passes input and replies to them, and opens and closes them.

use std::path::PathBuf;
use std::time::Duration;

use jiff::tz::TimeZone;

use super::autosave::Autosave;
use super::component::{Component, Outcome};
use super::context::{BadConfig, Context, Notice, Tone};
use super::dialogs::{
    BoardList, DigitPrompt, GameList, Help, KindChoice, LineEntry, Menu, Palette, PrintSetup,
    Results, Share,
};
use super::flows::{
    Continuing, Filling, Finishing, Leaving, Opening, Recovering, RecoveryTrigger, Revealing,
    Reviewing, Saving,
};
use super::input::{AppCommand, Code, Command, Input, Keymap};
use super::request::{Effect, OpenRequests, Reply, Ticket};
use super::screens::{Editing, Launch, Pause, Practice, ReviewScreen, Watch};
use crate::editor::Editor;
use crate::settings::Settings;
use crate::store::{AppendError, Loaded};

pub struct Start {
    pub beginning: Beginning,
    pub config: Result<(Settings, Keymap), BadConfig>,
    pub home: Option<PathBuf>,
    pub seed: u64,
    pub time_zone: TimeZone,
}

/// What the program starts with.
pub enum Beginning {
    Document(Loaded),
    LastDocument,
    Practice(Launch),
}

/// Whether an input is surely the user's will.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum InputSource {
    Deliberate,
    /// The input is part of a burst, which may be a paste.
    FromBurst,
}

pub struct Stack {
    pub(super) context: Context,
    /// The screen under all others.
    pub(super) editing: Editing,
    /// The open layers, from the bottom up. The top one gets the input.
    pub(super) layers: Vec<Layer>,
    /// Practice while it is not on the stack, so that a round can be returned to.
    pub(super) practice: Option<Box<Practice>>,
    pub(super) autosave: Autosave,
    requests: OpenRequests,
    /// Whether the input being handled came in a burst.
    pub(super) source: InputSource,
    /// Whether a layer has opened, or taken a step. Whoever looks resets this.
    pub(super) top_has_changed: bool,
    pub(super) has_quit: bool,
}

impl Stack {
    pub(super) fn new(start: Start) -> Self {
        let (settings, keymap) = start.config.clone().unwrap_or_default();
        let mut context = Context::new(
            settings,
            keymap,
            start.home,
            start.seed,
            start.time_zone.clone(),
        );
        let launch = Launch::at_menu(context.dice.seed());
        let mut stack = Self {
            context,
            editing: Editing::default(),
            layers: Vec::new(),
            practice: Some(Box::new(Practice::new(launch, start.time_zone.clone()))),
            autosave: Autosave::default(),
            requests: OpenRequests::default(),
            source: InputSource::Deliberate,
            top_has_changed: false,
            has_quit: false,
        };
        match start.beginning {
            Beginning::Document(loaded) => stack.open(loaded, RecoveryTrigger::Opening),
            Beginning::LastDocument => stack.show(Continuing::look),
            Beginning::Practice(launch) => {
                stack.practice = Some(Box::new(Practice::new(launch, start.time_zone)));
                stack.enter_practice(None);
            }
        }
        if let Err(problem) = start.config {
            stack.context.warn(problem.to_string());
        }
        stack
    }

    pub(super) fn editor(&self) -> &Editor {
        &self.context.editor
    }

    pub fn editing(&self) -> &Editing {
        &self.editing
    }

    pub fn layers(&self) -> &[Layer] {
        &self.layers
    }

    /// What the message line has to say, whatever the screen.
    pub fn message(&self) -> Option<Notice> {
        let activity = self.top().wait().and_then(|wait| wait.activity);
        let notice = self
            .context
            .notice
            .as_ref()
            .or(self.autosave.warning.as_ref());
        activity
            .map(|text| Notice {
                text,
                tone: Tone::Plain,
            })
            .or(notice.cloned())
    }

    pub(super) fn tick(&mut self, now: Duration) {
        let passed = now.saturating_sub(self.context.now);
        self.context.now = now;
        self.call(self.layers.len(), |top, context| {
            top.pass_time(passed, context)
        });
    }

    pub(super) fn wake_at(&self) -> Option<Duration> {
        let context = &self.context;
        let tick = context
            .scorer
            .timer
            .next_tick(context.now)
            .filter(|_| context.shows_timer());
        self.top().wake_at(context).into_iter().chain(tick).min()
    }

    /// Brings the game's log and the verdict up to date.
    pub(super) fn follow_board(&mut self) {
        self.on_behalf_of(0, |stack| stack.editing.follow_board(&mut stack.context));
    }

    /// Brings all that follows the document up to date.
    pub(super) fn follow_document(&mut self) {
        self.follow_board();
        self.autosave.follow(&mut self.context);
    }

    pub(super) fn top(&self) -> &dyn Component {
        self.layers.last().map_or(&self.editing, Layer::component)
    }

    pub(super) fn take_input(&mut self, input: &Input, source: InputSource) {
        self.source = source;
        self.context.notice = None;
        self.context.scorer.timer.note_key(self.context.now);
        self.autosave.drop_warning_once_read(self.context.now);

        let command = input.command(&self.context.keymap);
        let is_on_screen = self.layers.last().is_none_or(Layer::is_screen);
        // In a dialog, a plain `q` is text or an answer.
        if !is_on_screen
            && command == Some(AppCommand::Quit.into())
            && input.key().is_some_and(|key| key.ctrl)
        {
            self.pass_to_top(&Input::Key(Code::Esc.into()));
            self.dispatch(AppCommand::Quit.into());
        } else if !self.pass_to_top(input)
            && is_on_screen
            && let Some(command @ Command::App(AppCommand::Help | AppCommand::Quit)) = command
        {
            self.dispatch(command);
        }
    }

    /// Does `work`, and records the requests that it makes as those of the component at `depth`. The
    /// editor's screen is at depth 0, and the layers follow.
    pub(super) fn on_behalf_of<T>(&mut self, depth: usize, work: impl FnOnce(&mut Self) -> T) -> T {
        let earlier = self.context.effects.len();
        let result = work(self);
        for effect in &self.context.effects[earlier..] {
            if let Effect::Request(ticket, request) = effect {
                self.requests.record(depth, ticket, request);
            }
        }
        result
    }

    fn call<T>(
        &mut self,
        depth: usize,
        method: impl FnOnce(&mut dyn Component, &mut Context) -> T,
    ) -> T {
        self.on_behalf_of(depth, |stack| match depth.checked_sub(1) {
            Some(layer) => method(stack.layers[layer].component_mut(), &mut stack.context),
            None => method(&mut stack.editing, &mut stack.context),
        })
    }

    /// Gives an input to the top component. False if it means nothing there.
    fn pass_to_top(&mut self, input: &Input) -> bool {
        let depth = self.layers.len();
        let outcome = self.call(depth, |top, context| match top.wait() {
            // Only a key that gives up gets through a wait.
            Some(_) => top.give_up(context),
            None => top.input(input, context),
        });
        let is_taken = !matches!(outcome, Outcome::Ignored);
        self.apply_outcome(depth, outcome);
        is_taken
    }

    pub(super) fn deliver(&mut self, ticket: &Ticket, reply: Reply) {
        let asker = self.requests.asker_for(ticket, &reply);
        match (reply, asker) {
            (Reply::StateFailed(error) | Reply::NotRecorded(AppendError::Io(error)), _) => {
                self.autosave.warn_once(&error, &mut self.context)
            }
            (Reply::NotRecorded(full), _) => self.context.warn(full.to_string()),
            (reply, Some(depth)) => {
                let outcome = self.call(depth, |asker, context| asker.receive(reply, context));
                self.apply_outcome(depth, outcome);
            }
            (Reply::Recent(recent), None) => self.context.recent = recent,
            (_, None) => {}
        }
    }

    /// `depth` is that of the component that gave the outcome.
    fn apply_outcome(&mut self, depth: usize, outcome: Outcome) {
        if let Some(layer) = depth.checked_sub(1) {
            self.top_has_changed |= !matches!(outcome, Outcome::Ignored);
            if matches!(outcome, Outcome::Close | Outcome::CloseAnd(_)) {
                self.close_from(layer);
            }
        }
        if let Outcome::Do(action) | Outcome::CloseAnd(action) = outcome {
            self.perform(action);
        }
    }

    pub(super) fn show<New: Into<Layer>>(&mut self, layer: impl FnOnce(&mut Context) -> New) {
        let layer = self.on_behalf_of(self.layers.len() + 1, |stack| layer(&mut stack.context));
        self.layers.push(layer.into());
        self.top_has_changed = true;
    }

    /// Closes a layer, and all above it.
    pub(super) fn close_from(&mut self, layer: usize) {
        self.requests.cancel_from(layer + 1);
        for closed in self.layers.drain(layer..) {
            if let Layer::Practice(practice) = closed {
                self.practice = Some(practice);
            }
        }
    }
}

macro_rules! layers {
    ($($name:ident,)*) => {
        pub enum Layer { $($name(Box<$name>),)* }

        impl Layer {
            pub fn component(&self) -> &dyn Component {
                match self { $(Self::$name(component) => &**component,)* }
            }

            pub(super) fn component_mut(&mut self) -> &mut dyn Component {
                match self { $(Self::$name(component) => &mut **component,)* }
            }
        }

        $(impl From<$name> for Layer {
            fn from(component: $name) -> Self {
                Self::$name(Box::new(component))
            }
        })*
    };
}

layers! {
    Practice,
    ReviewScreen,
    Watch,
    Pause,
    BoardList,
    DigitPrompt,
    GameList,
    Help,
    KindChoice,
    LineEntry,
    Menu,
    Palette,
    PrintSetup,
    Results,
    Share,
    Continuing,
    Filling,
    Finishing,
    Leaving,
    Opening,
    Recovering,
    Revealing,
    Reviewing,
    Saving,
}

impl Layer {
    /// A screen takes the place of the editor's. Anything else is a window over a screen.
    pub fn is_screen(&self) -> bool {
        matches!(
            self,
            Self::Practice(_) | Self::ReviewScreen(_) | Self::Watch(_) | Self::Pause(_)
        )
    }
}
