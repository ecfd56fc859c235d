//! The screens and dialogs that are open. It passes input and replies to them, and opens and closes them.

use std::path::PathBuf;
use std::time::Duration;

use jiff::tz::TimeZone;

use super::autosave::Autosave;
use super::component::{Action, Component, Intent, Outcome};
use super::context::{BadConfig, Context, DropReason, Notice, Tone};
use super::dialogs::{
    BoardList, DigitPrompt, Help, LineEntry, Menu, Palette, PrintSetup, Results, Share,
};
use super::flows::{
    Continuing, Destination, Filling, Finishing, Leaving, Opening, Recovering, RecoveryTrigger,
    Revealing, Saving, greeting, report_damage,
};
use super::input::{AppCommand, Code, Command, EditCommand, Input, Keymap};
use super::request::{Effect, OpenRequests, Pages, Reply, Store, Ticket};
use super::screens::{Aid, Editing, Launch, Pause, Practice, Watch, edits};
use super::words::ago;
use crate::editor::Editor;
use crate::format::Label;
use crate::settings::Settings;
use crate::store::recent::{Bookmark, Recent};
use crate::store::{AppendError, CopyStatus, Loaded, Loading, RecoverableWork, Recovered};

pub struct Start {
    pub beginning: Beginning,
    pub config: Result<(Settings, Keymap), BadConfig>,
    pub home: Option<PathBuf>,
    pub seed: u64,
    pub time_zone: TimeZone,
}

/// What the program starts with.
pub enum Beginning {
    Document(Loading),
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
    editing: Editing,
    /// The open layers, from the bottom up. The top one gets the input.
    layers: Vec<Layer>,
    /// Practice while it is not on the stack, so that a round can be returned to.
    practice: Option<Box<Practice>>,
    pub(super) autosave: Autosave,
    requests: OpenRequests,
    /// Whether the input being handled came in a burst.
    source: InputSource,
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
            Beginning::Document(Loading::Done(loaded)) => {
                stack.open(loaded, RecoveryTrigger::Opening)
            }
            Beginning::Document(pages) => {
                stack.show(|context| Opening::pages(pages, Destination::Document, context))
            }
            Beginning::LastDocument => stack.show(Continuing::look),
            Beginning::Practice(launch) => {
                stack.practice = Some(Box::new(Practice::new(launch, start.time_zone)));
                stack.enter_practice();
            }
        }
        if let Err(problem) = start.config {
            stack.context.warn(problem.to_string());
        }
        stack
    }

    fn editor(&self) -> &Editor {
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
            .timer
            .next_tick(context.now)
            .filter(|_| context.shows_timer());
        self.top().wake_at(context).into_iter().chain(tick).min()
    }

    /// Brings the timer, the verdict and the recovery copy up to date.
    pub(super) fn follow_document(&mut self) {
        self.on_behalf_of(0, |stack| stack.editing.follow_board(&mut stack.context));
        self.autosave.follow(&mut self.context);
    }

    pub(super) fn top(&self) -> &dyn Component {
        self.layers.last().map_or(&self.editing, Layer::component)
    }

    pub(super) fn take_input(&mut self, input: &Input, source: InputSource) {
        self.source = source;
        self.context.notice = None;
        self.context.timer.note_key(self.context.now);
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
    fn on_behalf_of<T>(&mut self, depth: usize, work: impl FnOnce(&mut Self) -> T) -> T {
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
        let outcome = self.call(depth, |top, context| top.input(input, context));
        let is_taken = !matches!(outcome, Outcome::Ignored);
        self.apply_outcome(depth, outcome);
        is_taken
    }

    pub(super) fn deliver(&mut self, ticket: &Ticket, reply: Reply) {
        match (reply, self.requests.close(ticket)) {
            (Reply::StateFailed(error) | Reply::NotRecorded(AppendError::Io(error)), _) => {
                self.autosave.warn_once(&error, self.context.now)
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

    fn show<New: Into<Layer>>(&mut self, layer: impl FnOnce(&mut Context) -> New) {
        let layer = self.on_behalf_of(self.layers.len() + 1, |stack| layer(&mut stack.context));
        self.layers.push(layer.into());
        self.top_has_changed = true;
    }

    /// Closes a layer, and all above it.
    fn close_from(&mut self, layer: usize) {
        self.requests.cancel_from(layer + 1);
        for closed in self.layers.drain(layer..) {
            if let Layer::Practice(practice) = closed {
                self.practice = Some(practice);
            }
        }
    }

    fn perform(&mut self, action: Action) {
        match action {
            Action::Run(command) => self.dispatch(command),
            Action::Leave(intent) => self.leave(intent),
            Action::SaveThen(intent) => self.show(|context| Saving::save(Some(intent), context)),
            Action::SaveUnder(name, then) => {
                self.show(|context| Saving::save_under(&name, then, context))
            }
            Action::KeepAndProceed(intent) => {
                self.autosave.will_keep = true;
                self.proceed(intent);
            }
            Action::Proceed(intent) => self.proceed(intent),
            Action::Add(intent) => self.add(intent),
            Action::Adopt(recovered, work) => self.adopt(*recovered, work),
            Action::Open(loaded) => self.open(loaded, RecoveryTrigger::Opening),
            Action::Continue(loaded) => self.open(loaded, RecoveryTrigger::Continuing),
            Action::Join(loaded) => self.join(&loaded),
            Action::Finish(difficulty) => {
                self.show(|context| Finishing::start(difficulty, context))
            }
            Action::PickPracticeFile => {
                self.show(|context| Opening::file(Destination::Practice, context))
            }
            Action::Fill(pattern, grade) => {
                self.show(|context| Filling::start(pattern, grade, context))
            }
            Action::SetUpPrinting(pages) => self.show(|context| PrintSetup::new(pages, context)),
            Action::Print(printing, scope) => {
                self.show(|context| Saving::print(printing, scope, context))
            }
            Action::PractiseOn(path, boards) => {
                if let Some(Layer::Practice(practice)) = self.layers.last_mut() {
                    practice.menu.use_file(path, &boards, &mut self.context);
                }
            }
        }
    }

    /// Passes a command to its handler, unless it may not come from a burst or in this mode.
    fn dispatch(&mut self, command: Command) {
        match command {
            _ if self.source == InputSource::FromBurst && command.needs_deliberate_key() => {
                let keys = self.context.how(command);
                self.context.dropped.note(DropReason::InABurst, keys);
            }
            _ if self.context.needs_givens_mode(command) => {
                let tab = self.context.how(EditCommand::Mode);
                self.context.warn(format!(
                    "That is for setting a puzzle, in Givens mode. {tab} goes there."
                ));
            }
            Command::App(command) => self.run(command),
            Command::Edit(command) => self.editing.run(command, &mut self.context),
            Command::Aid(command) => self.on_behalf_of(0, |stack| {
                stack.editing.aids.run(command, &mut stack.context)
            }),
        }
    }

    fn run(&mut self, command: AppCommand) {
        match command {
            AppCommand::Quit | AppCommand::VimQuit => self.leave(Intent::Quit),
            AppCommand::VimExit
                if self.editor().document().origin().is_none()
                    && !self.editor().document().is_modified() =>
            {
                self.proceed(Intent::Quit)
            }
            AppCommand::VimWriteQuit | AppCommand::VimExit => {
                self.perform(Action::SaveThen(Intent::Quit))
            }
            AppCommand::VimDiscard => {
                self.autosave.will_keep = false;
                self.proceed(Intent::Quit);
            }
            AppCommand::Continue => self.show(Continuing::look),
            AppCommand::New => self.leave(Intent::New),
            AppCommand::Open => self.leave(Intent::PickFile),
            AppCommand::Save | AppCommand::VimWrite => {
                self.show(|context| Saving::save(None, context))
            }
            AppCommand::SaveAs => self.show(|context| Saving::save_as(None, context)),
            AppCommand::Print => self.perform(Action::SetUpPrinting(Pages::Boards)),
            AppCommand::FillPattern => {
                if let Some(pattern) = Filling::pattern(&mut self.context) {
                    self.show(|_| Menu::for_filling(pattern));
                }
            }
            AppCommand::Recover => {
                self.show(|context| Recovering::look(RecoveryTrigger::Asked, context))
            }
            AppCommand::Share => {
                self.show(|context| Share::new(context.editor.document().record()))
            }
            AppCommand::Examples => self.show(|_| Menu::examples()),
            AppCommand::Generate => self.show(|_| Menu::difficulties()),
            AppCommand::Finish => {
                if self.editing.can_finish(&mut self.context) {
                    self.show(|context| Menu::for_finishing(context.editor.symmetry));
                }
            }
            AppCommand::Mark => self.show(|_| DigitPrompt::Mark),
            AppCommand::Colour => self.show(|_| DigitPrompt::Colour),
            AppCommand::Highlight => self.show(|_| DigitPrompt::Highlight),
            AppCommand::GoToCell => self.show(|_| DigitPrompt::Row),
            AppCommand::Timer if self.context.shows_timer() => self.show(Pause::begin),
            AppCommand::Timer => self.context.show_timer(),
            AppCommand::Results => self.show(Results::read),
            AppCommand::RevealCell | AppCommand::RevealSolution => {
                let context = &mut self.context;
                if let Some(solution) = self.editing.aids.solution_for(command.into(), context)
                    && let Some(question) = Revealing::ask(command, solution, context)
                {
                    self.show(|_| question);
                }
            }
            AppCommand::Relabel => self.show(|_| LineEntry::relabelling()),
            AppCommand::GoToBoard => self.show(|_| LineEntry::board_number()),
            AppCommand::Boards => self.show(BoardList::new),
            AppCommand::AddGenerated => self.show(|_| Menu::difficulties().for_adding()),
            AppCommand::AddFile => self.add(Intent::PickFile),
            AppCommand::Title => self.show(|context| LineEntry::label(Label::Title, context)),
            AppCommand::Author => self.show(|context| LineEntry::label(Label::Author, context)),
            AppCommand::Date => self.show(|context| LineEntry::label(Label::Date, context)),
            AppCommand::Search => self.show(|_| Palette::default()),
            AppCommand::Watch => self.show(|context| Watch::new(context.editor.board().digits())),
            AppCommand::Practice => self.enter_practice(),
            AppCommand::Help => {
                let sections = self.top().help(&self.context);
                if !sections.is_empty() {
                    self.layers
                        .push(Help::new(sections, self.layers.is_empty()).into());
                }
            }
        }
    }

    fn enter_practice(&mut self) {
        self.context.stop_timer();
        let of_hint = self.editing.aid().and_then(Aid::named_technique);
        if let Some(mut practice) = self.practice.take() {
            self.show(|context| {
                practice.enter(of_hint, context);
                Layer::Practice(practice)
            });
        }
    }

    fn leave(&mut self, intent: Intent) {
        self.autosave.will_keep = false;
        if self.editor().document().is_modified() {
            let has_state_folder = !self.autosave.has_failed();
            self.show(|context| Leaving::new(intent, has_state_folder, context));
        } else {
            self.proceed(intent);
        }
    }

    fn proceed(&mut self, intent: Intent) {
        match intent {
            Intent::Quit => {
                self.autosave.end_document(&mut self.context);
                self.context.effects.push(Effect::Quit);
                self.has_quit = true;
            }
            Intent::New => self.replace_document(Editor::default()),
            Intent::PickFile => self.show(|context| Opening::file(Destination::Document, context)),
            Intent::OpenFile(path) => {
                self.show(|context| Opening::path(path, Destination::Document, context))
            }
            Intent::Continue(path) => {
                self.show(|context| Opening::path(path, Destination::Continued, context))
            }
            Intent::Generate(kind) => {
                self.show(|context| Opening::puzzle(kind, Destination::Document, context))
            }
            Intent::Show(boards, words) => {
                self.context.tell(words);
                self.replace_document(Editor::new(boards, None));
            }
            Intent::Recover(work) => self.show(|context| Recovering::read(work, context)),
        }
    }

    fn add(&mut self, intent: Intent) {
        match intent {
            Intent::PickFile => self.show(|context| Opening::file(Destination::List, context)),
            Intent::OpenFile(path) => {
                self.show(|context| Opening::path(path, Destination::List, context))
            }
            Intent::Generate(kind) => {
                self.show(|context| Opening::puzzle(kind, Destination::List, context))
            }
            Intent::Show(boards, words) => {
                self.join(&Loaded::unnamed(boards));
                self.context.also_say(Tone::Plain, &words);
            }
            Intent::Quit | Intent::New | Intent::Continue(_) | Intent::Recover(_) => {}
        }
    }

    fn join(&mut self, loaded: &Loaded) {
        self.close_from(0);
        edits::join(loaded, &mut self.context);
        if loaded.doubts().next().is_some() {
            self.editing.review(&mut self.context);
        }
    }

    fn open(&mut self, loaded: Loaded, trigger: RecoveryTrigger) {
        if let Some(words) = greeting(&loaded, &self.context) {
            self.context.tell(words);
        }
        self.replace_document(loaded.editor());
        self.show(|context| Recovering::look(trigger, context));
    }

    /// The old copy goes only once this run has its own.
    fn adopt(&mut self, recovered: Recovered, work: RecoverableWork) {
        let copy = work.path;
        self.replace_document(recovered.editor);
        self.autosave.follow(&mut self.context);
        if recovered.is_in_place {
            let (tone, caveat) = if recovered.file_is_newer {
                (
                    Tone::Warning,
                    "The file has newer work, so saving asks first.",
                )
            } else if self.editor().document().is_modified() {
                (Tone::Good, "It is not saved yet.")
            } else {
                (Tone::Good, "")
            };
            if work.status == CopyStatus::Kept {
                self.context
                    .also_say(Tone::Plain, &format!("As you left it {}.", ago(work.age)));
            } else {
                self.context
                    .say(tone, format!("Recovered your work. {caveat}"));
            }
            // With nothing unsaved, this run makes no copy that could take the old one's place.
            self.context
                .request(if self.editor().document().is_modified() {
                    Store::Supersede(copy)
                } else {
                    Store::Discard(copy)
                });
        } else {
            self.context
                .warn("Recovered into a new document: the file is gone, or lacks those boards.");
            self.context.request(Store::Discard(copy));
        }
    }

    fn replace_document(&mut self, editor: Editor) {
        self.close_from(0);
        self.autosave.end_document(&mut self.context);
        self.context.editor = editor;
        self.context.recent = Recent::default();
        self.context
            .request(Store::ListRecent(Bookmark::of(self.editor())));
        self.editing.begin_document(&mut self.context);
        report_damage(&mut self.context);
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
    Watch,
    Pause,
    BoardList,
    DigitPrompt,
    Help,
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
    Saving,
}

impl Layer {
    /// A screen takes the place of the editor's. Anything else is a window over a screen.
    pub fn is_screen(&self) -> bool {
        matches!(self, Self::Practice(_) | Self::Watch(_) | Self::Pause(_))
    }
}
