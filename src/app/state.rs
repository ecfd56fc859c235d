//! Everything that the screen is drawn from.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::config::BadConfig;
use super::documents::Intent;
use super::recovering::{Occasion, RecoveryStatus};
use super::{Aid, Choices, Command, Dialog, Effect, Event, Keymap, Practice, Purpose, Watch};
use crate::board::Grid;
use crate::drill::Drill;
use crate::editor::Editor;
use crate::format::printable;
use crate::settings::Settings;
use crate::solve::{Dice, Report};
use crate::store::Loaded;

pub struct Start {
    pub loaded: Loaded,
    pub config: Result<(Settings, Keymap), BadConfig>,
    pub home: Option<PathBuf>,
    pub seed: u64,
    /// Begin with practice: at its menu, or in this drill.
    pub practice: Option<(Choices, Option<Drill>)>,
}

pub enum Screen {
    Editor,
    Watch(Watch),
    Practice,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Tone {
    Plain,
    Good,
    Warning,
    /// An action failed.
    Failure,
}

/// A message that stays until the next key.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Notice {
    pub text: String,
    pub tone: Tone,
}

/// Work whose outcome decides what the next key means. Keys are held until it is done.
#[derive(Clone, Debug)]
pub(super) enum Wait {
    Verdict(Command),
    File(PathBuf, Purpose),
    Folder,
    Puzzle,
    Save,
    Work(Occasion),
    History(Option<Drill>),
}

pub struct App {
    pub(crate) editor: Editor,

    pub(crate) screen: Screen,
    pub(crate) dialog: Option<Dialog>,
    pub(crate) practice: Practice,
    pub(crate) notice: Option<Notice>,
    /// Shown while there is no notice.
    pub(crate) warning: Option<Notice>,
    pub(crate) conflicts_hidden: bool,
    pub(crate) aid: Option<Aid>,
    pub(crate) settings: Settings,
    pub(crate) keymap: Keymap,
    pub(crate) now: Duration,
    /// The givens last sent to the solver, and its answer once that has come.
    pub(super) analysis: Option<(Grid, Option<Report>)>,
    pub(super) wait: Option<Wait>,
    pub(super) held: VecDeque<Event>,
    /// When a key or click was last acted on.
    pub(super) last_input: Duration,
    /// What to go on with once a save has succeeded.
    pub(super) after_save: Option<Intent>,
    pub(super) recovery: RecoveryStatus,
    pub(super) home: Option<PathBuf>,
    pub(super) dice: Dice,
    pub(super) effects: Vec<Effect>,
}

impl App {
    /// The first effects come with the first event.
    pub fn new(start: Start) -> Self {
        let (settings, keymap) = start.config.clone().unwrap_or_default();
        let mut dice = Dice::new(start.seed, 0);
        let choices = start.practice.as_ref().map(|(choices, _)| choices.clone());
        let mut app = Self {
            editor: Editor::default(),
            screen: Screen::Editor,
            dialog: None,
            practice: Practice::new(choices.unwrap_or_else(|| Choices::usual(dice.seed()))),
            notice: None,
            warning: None,
            conflicts_hidden: false,
            aid: None,
            settings,
            keymap,
            now: Duration::ZERO,
            analysis: None,
            wait: None,
            held: VecDeque::new(),
            last_input: Duration::ZERO,
            after_save: None,
            recovery: RecoveryStatus::default(),
            home: start.home,
            dice,
            effects: Vec::new(),
        };
        match start.practice {
            Some((_, drill)) => app.enter_practice(drill),
            None if start.loaded.origin.is_some() => app.open_loaded(start.loaded),
            None => {
                app.replace_document(Editor::new(start.loaded.collection, None));
                app.look_for_work(Occasion::Greeting);
            }
        }
        if let Err(problem) = start.config {
            app.say(Tone::Warning, problem.to_string());
        }
        app
    }

    pub fn editor(&self) -> &Editor {
        &self.editor
    }

    /// The verdict on the givens as they are now. None while it is being worked out.
    pub fn report(&self) -> Option<&Report> {
        self.analysis
            .as_ref()
            .filter(|(givens, _)| givens == self.editor.board().givens())?
            .1
            .as_ref()
    }

    pub(crate) fn document_name(&self) -> String {
        self.editor
            .document()
            .origin()
            .map_or_else(|| "untitled".into(), |origin| file_name(&origin.path))
    }

    /// What the user is being kept waiting for, if that can take long enough to see.
    pub(crate) fn activity(&self) -> Option<String> {
        match self.wait.as_ref()? {
            Wait::File(path, _) => Some(format!("Opening {}. Esc cancels.", file_name(path))),
            Wait::Puzzle => Some("Generating. Esc cancels.".into()),
            Wait::Save => Some("Writing the file".into()),
            _ => None,
        }
    }

    pub(super) fn say(&mut self, tone: Tone, text: impl AsRef<str>) {
        self.notice = Some(Notice {
            text: printable(text.as_ref()),
            tone,
        });
    }

    /// Adds to a warning that has not been seen yet, rather than replace it.
    pub(super) fn also_say(&mut self, tone: Tone, text: &str) {
        match &mut self.notice {
            Some(notice) if notice.tone != Tone::Plain => {
                notice.text += &format!(" {}", printable(text))
            }
            _ => self.say(tone, text),
        }
    }
}

pub(super) fn file_name(path: &Path) -> String {
    printable(
        &path
            .file_name()
            .unwrap_or(path.as_os_str())
            .to_string_lossy(),
    )
}

/// `1 conflict`, `2 conflicts`
pub fn count_of(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
