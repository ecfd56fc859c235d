//! What every screen and dialog works on: the document, the user's choices, and the way out to the world.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::input::{AidCommand, AppCommand, Command, EditCommand, Group, Keymap};
use super::request::{Effect, Request, Store, Ticket};
use super::scorer::Scorer;
use super::words::{file_name, sums_of};
use crate::editor::{Editor, Mode, Refusal};
use crate::format::moves::Event;
use crate::format::{Game, cause_of, printable};
use crate::print::Options;
use crate::settings::{BadSetting, Settings};
use crate::solve::Dice;
use crate::store::recent::{Bookmark, Recent};
use jiff::civil::Date;

pub struct Context {
    pub editor: Editor,
    pub settings: Settings,
    pub keymap: Keymap,
    /// The time since 1970.
    pub now: Duration,
    pub notice: Option<Notice>,
    pub scorer: Scorer,
    /// What was open before this document, once that has been looked up.
    pub recent: Recent,
    time_zone: TimeZone,
    home: Option<PathBuf>,
    pub(super) dice: Dice,
    /// The effects that have been asked for and not yet handed out.
    pub(super) effects: Vec<Effect>,
    pub(super) dropped: DroppedKeys,
}

/// A message that stays until the next key.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Notice {
    pub text: String,
    pub tone: Tone,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Tone {
    Plain,
    Good,
    Warning,
    /// An action failed.
    Failure,
}

/// A message quotes no more characters of what was dropped.
const LONGEST_QUOTE: usize = 24;

/// The keys that were not acted on. They are reported after the rest, which would wipe a message.
#[derive(Default)]
pub struct DroppedKeys(Option<(DropReason, String)>);

#[derive(Clone, Copy)]
pub enum DropReason {
    InABurst,
    BeforeTheQuestion,
    Cancelled,
}

impl DroppedKeys {
    pub fn note(&mut self, reason: DropReason, keys: String) {
        match &mut self.0 {
            Some((_, earlier)) => *earlier += &format!(" {keys}"),
            None => self.0 = Some((reason, keys)),
        }
    }

    pub fn note_text(&mut self, reason: DropReason, text: &str) {
        if !text.is_empty() {
            self.note(reason, format!("\"{}\"", text.replace('\n', "↵")));
        }
    }
}

impl Context {
    pub(super) fn new(
        settings: Settings,
        keymap: Keymap,
        home: Option<PathBuf>,
        seed: u64,
        time_zone: TimeZone,
    ) -> Self {
        Self {
            editor: Editor::default(),
            settings,
            keymap,
            now: Duration::ZERO,
            notice: None,
            scorer: Scorer::default(),
            recent: Recent::default(),
            time_zone,
            home,
            dice: Dice::new(seed, 0),
            effects: Vec::new(),
            dropped: DroppedKeys::default(),
        }
    }

    pub fn document_name(&self) -> String {
        let file = self.editor.document().origin().map(|origin| &*origin.path);
        let path = file.or(self.editor.imported_from.as_deref());
        path.map_or_else(|| "untitled".into(), file_name)
    }

    /// A typed path, with the home folder in place of a leading `~`.
    pub(super) fn expanded(&self, text: &str) -> PathBuf {
        match (Path::new(text).strip_prefix("~"), &self.home) {
            (Ok(rest), Some(home)) => home.join(rest),
            _ => text.into(),
        }
    }

    /// A path as it could be typed, with `~` for the home folder.
    pub(super) fn abbreviated(&self, path: &Path) -> PathBuf {
        let within = self
            .home
            .as_ref()
            .and_then(|home| path.strip_prefix(home).ok());
        within.map_or_else(|| path.into(), |rest| Path::new("~").join(rest))
    }

    /// How to run a command, for use in a sentence.
    pub fn how(&self, command: impl Into<Command>) -> String {
        let command = command.into();
        let key = self.keymap.how(command);
        if self.needs_givens_mode(command) {
            format!("{}, {key}", self.keymap.how(EditCommand::Mode))
        } else {
            key
        }
    }

    /// Whether this is a setter's command, and a game is on.
    pub(super) fn needs_givens_mode(&self, command: Command) -> bool {
        let editor = &self.editor;
        let mends_a_reading = || {
            [
                EditCommand::GivenOrEntry.into(),
                AppCommand::SetterTools.into(),
            ]
            .contains(&command)
                && (editor.imported_from.is_some() || editor.document().record().doubts.is_some())
        };
        command.group() == Group::Setting && editor.mode() == Mode::Play && !mends_a_reading()
    }

    /// Notes the user's place in the file, for next time.
    pub(super) fn remember_place(&mut self) {
        if let Some(bookmark) = Bookmark::of(&self.editor) {
            self.request(Store::Remember(bookmark));
        }
    }

    pub(super) fn request(&mut self, request: impl Into<Request>) {
        self.effects
            .push(Effect::Request(Ticket::default(), request.into()));
    }

    /// Says a sentence about a change, and how to take it back.
    pub(super) fn say_with_undo(&mut self, tone: Tone, sentence: &str) {
        let undo = self.how(EditCommand::Undo);
        self.say(tone, format!("{sentence} {undo} undoes it."));
    }

    pub(super) fn say(&mut self, tone: Tone, text: impl AsRef<str>) {
        self.notice = Some(Notice {
            text: printable(text.as_ref()),
            tone,
        });
    }

    pub(super) fn tell(&mut self, text: impl AsRef<str>) {
        self.say(Tone::Plain, text);
    }

    pub(super) fn confirm(&mut self, text: impl AsRef<str>) {
        self.say(Tone::Good, text);
    }

    pub(super) fn warn(&mut self, text: impl AsRef<str>) {
        self.say(Tone::Warning, text);
    }

    pub(super) fn fail(&mut self, text: impl AsRef<str>) {
        self.say(Tone::Failure, text);
    }

    pub(super) fn report_dropped_keys(&mut self) {
        let Some((reason, mut keys)) = self.dropped.0.take() else {
            return;
        };
        if let Some((end, _)) = keys.char_indices().nth(LONGEST_QUOTE) {
            keys.replace_range(end.., if keys.ends_with('"') { "…\"" } else { "…" });
        }
        let why = match reason {
            DropReason::InABurst => "the keys came all at once, as in a paste",
            DropReason::BeforeTheQuestion => "it came before this question showed",
            DropReason::Cancelled => "it was typed for what you cancelled",
        };
        self.warn(format!("Dropped {keys}: {why}."));
    }

    /// Adds to a message that has not been seen yet, rather than replace it.
    pub(super) fn also_say(&mut self, tone: Tone, text: &str) {
        match &mut self.notice {
            Some(notice) => {
                let stop = if notice.text.ends_with('.') { "" } else { "." };
                notice.text += &format!("{stop} {}", printable(text));
            }
            None => self.say(tone, text),
        }
    }

    /// The day of a time since 1970 in the user's time zone, as `2026-12-29`.
    pub fn day_at(&self, time: Duration) -> String {
        date_at(time, &self.time_zone).to_string()
    }

    pub fn today(&self) -> Date {
        date_at(self.now, &self.time_zone)
    }

    /// Whether the clock is on screen.
    pub fn shows_timer(&self) -> bool {
        self.scorer.timer.is_shown && self.editor.is_open_game()
    }

    pub(super) fn show_timer(&mut self) {
        let mode = self.editor.mode();
        self.editor.set_mode(Mode::Play);
        if self.editor.is_open_game() {
            self.scorer.timer.is_shown = true;
            self.note_in_game(Event::Clock);
        } else {
            self.editor.set_mode(mode);
            self.tell("The timer is for a puzzle that is still to be solved.");
        }
    }

    pub(super) fn note_in_game(&mut self, event: Event) {
        self.scorer.note(event, &self.editor);
    }

    /// Logs what the last input has done to the game in view. True if that has solved it.
    pub(super) fn follow_game(&mut self) -> bool {
        let zone = self.time_zone.clone();
        self.with_scorer(|scorer, editor, now| {
            scorer.follow(editor, now, || date_at(now, &zone).to_string())
        })
    }

    pub(super) fn receive_game(&mut self, found: Option<Game>) {
        self.with_scorer(|scorer, editor, now| scorer.receive(found, editor, now));
    }

    pub(super) fn note_time(&mut self) {
        self.with_scorer(Scorer::note_time);
    }

    pub(super) fn stop_timer(&mut self) {
        self.with_scorer(Scorer::stop_clock);
    }

    pub(super) fn leave_game(&mut self) {
        self.with_scorer(Scorer::leave);
    }

    /// Lets the scorer work, and hands out the requests that it makes.
    fn with_scorer<T>(&mut self, work: impl FnOnce(&mut Scorer, &mut Editor, Duration) -> T) -> T {
        let result = work(&mut self.scorer, &mut self.editor, self.now);
        for request in std::mem::take(&mut self.scorer.requests) {
            self.request(request);
        }
        result
    }

    /// Makes an edit, or says why not.
    pub(super) fn edit(&mut self, edit: impl FnOnce(&mut Editor) -> Result<(), Refusal>) {
        if let Err(refusal) = edit(&mut self.editor) {
            self.explain(refusal);
        }
    }

    pub(super) fn explain(&mut self, refusal: Refusal) {
        let text = match refusal {
            Refusal::PastTheEnd => format!(
                "That key is past the last cell, {}. It is kept, and {} looks for the slip.",
                self.editor.rules().last_cell(),
                self.how(AidCommand::Suspects)
            ),
            Refusal::RowRanOver(row) => format!(
                "Row {} has too many keys, and ran into row {}. {} takes keys back.",
                row + 1,
                row + 2,
                self.how(EditCommand::Backspace)
            ),
            Refusal::Locked => format!(
                "The clues are locked in Play. {} unlocks them.",
                self.how(EditCommand::Mode)
            ),
            Refusal::Given => format!(
                "That is a given. {} unlocks it.",
                self.how(EditCommand::Mode)
            ),
            Refusal::MarkOnDigit => "Pencil marks go in empty cells.".into(),
            Refusal::NoDigit => "There is no digit in this cell.".into(),
            Refusal::NoSuchDigit(digit) => format!(
                "This board has no {digit}: its digits go from 1 to {}.",
                self.editor.rules().size()
            ),
            Refusal::NoSuchSum { sum, cells } => format!(
                "No digits make {sum} there: {}.",
                sums_of(cells, self.editor.rules())
            ),
            Refusal::CageTooLarge(cells) => {
                format!("A cage of {cells} cells would repeat a digit.")
            }
            Refusal::Damaged => {
                "This board is damaged in the file, so it cannot be edited here.".into()
            }
        };
        self.warn(text);
    }

    /// Turns to a board, or says which there are.
    pub(super) fn turn_to(&mut self, position: Option<usize>) {
        if !position.is_some_and(|position| self.editor.show(position)) {
            let text = match self.editor.document().count() {
                1 => "This document has only one board".into(),
                count => format!("The boards go from 1 to {count}"),
            };
            self.tell(text);
        }
    }
}

fn date_at(time: Duration, zone: &TimeZone) -> Date {
    let time = Timestamp::UNIX_EPOCH
        .saturating_add(time)
        .unwrap_or_default();
    zone.to_datetime(time).date()
}

#[derive(Clone, PartialEq, Eq, Debug, thiserror::Error)]
#[error("config.toml: {0}. Using the defaults.")]
pub struct BadConfig(String);

pub fn configure(text: io::Result<String>) -> Result<(Settings, Keymap), BadConfig> {
    let bad = |problem: BadSetting| BadConfig(printable(&problem.to_string()));
    let settings =
        Settings::parse(&text.map_err(|error| BadConfig(cause_of(&error)))?).map_err(bad)?;
    let keymap = Keymap::patched(&settings.keys).map_err(bad)?;
    Ok((settings, keymap))
}

pub fn page_options(settings: &Settings) -> Options {
    Options {
        heading: None,
        captions: true,
        is_for_a_class: false,
        paper: settings.paper.size(),
        per_page: settings.per_page,
        solutions: settings.print_solutions,
    }
}
