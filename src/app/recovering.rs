//! Handing unsaved work to the recovery copy, and taking back what an earlier run left.

use std::io;
use std::time::Duration;

use super::state::Wait;
use super::{App, Command, Dialog, Effect, Notice, Prompt, Store, Tone, count_of};
use crate::board::Cell;
use crate::editor::Mode;
use crate::format::{cause_of, printable};
use crate::store::{Offer, Snapshot};

const TIME_TO_READ: Duration = Duration::from_secs(5);

/// Why abandoned work is being looked for.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum Occasion {
    Opening,
    /// A start with no file. Work is only mentioned, so that typing can begin at once.
    Greeting,
    Asked,
    /// Asked, and the document's own file had none.
    AskedForUnnamed,
}

#[derive(Default)]
pub(super) struct RecoveryStatus {
    /// The revision, cursor and mode that were last looked at.
    seen: Option<(u64, Cell, Mode)>,
    has_copy: bool,
    /// When the state folder was first found unwritable.
    failed_at: Option<Duration>,
}

impl RecoveryStatus {
    /// Revisions start again with each document.
    pub fn forget_document(&mut self) {
        self.seen = None;
    }
}

impl App {
    pub(super) fn keep_unsaved_work(&mut self) {
        let state = (
            self.editor.document().revision()
                + self.editor.document().position() as u64 * (1 << 32),
            self.editor.cursor(),
            self.editor.mode(),
        );
        if self.recovery.seen.replace(state) == Some(state) || self.is_quitting() {
            return;
        }
        let is_modified = self.editor.document().is_modified();
        if std::mem::replace(&mut self.recovery.has_copy, is_modified) || is_modified {
            let snapshot = is_modified.then(|| Snapshot::of(&self.editor).into());
            self.effects.push(Effect::Store(Store::Keep(snapshot)));
        }
    }

    pub(super) fn look_for_work(&mut self, occasion: Occasion) {
        let is_for_file = matches!(occasion, Occasion::Opening | Occasion::Asked);
        self.wait = Some(Wait::Work(occasion));
        self.effects.push(Effect::Store(Store::FindWork(
            self.editor
                .document()
                .origin()
                .cloned()
                .filter(|_| is_for_file),
        )));
    }

    pub(super) fn take_work(&mut self, offer: Option<Box<Offer>>) {
        let Some(Wait::Work(occasion)) = self.wait.take_if(|wait| matches!(wait, Wait::Work(_)))
        else {
            return;
        };
        match (offer, occasion) {
            (None, Occasion::Opening | Occasion::Greeting) => {}
            (None, Occasion::Asked) => self.look_for_work(Occasion::AskedForUnnamed),
            (None, Occasion::AskedForUnnamed) => {
                self.say(Tone::Plain, "There is no unsaved work to recover")
            }
            (Some(offer), Occasion::Greeting) => {
                let how = self.keymap.how(Command::Recover);
                self.also_say(
                    Tone::Warning,
                    &format!(
                        "Press {how} to recover unsaved work from {}.",
                        ago(offer.age)
                    ),
                );
                self.effects.push(Effect::Store(Store::ReleaseWork));
            }
            // The run ended between its save and the removal of its copy.
            (Some(offer), _) if self.is_already_saved(&offer) => {
                self.effects.push(Effect::Store(Store::DiscardWork))
            }
            (Some(offer), _) => self.dialog = Some(Dialog::Prompt(Prompt::Recover(offer))),
        }
    }

    fn is_already_saved(&self, offer: &Offer) -> bool {
        offer.unnamed.is_none()
            && offer
                .work
                .is_all_in(self.editor.document().contents().source())
    }

    pub(super) fn recover(&mut self, offer: &Offer) {
        let work = &offer.work;
        let source = offer
            .unnamed
            .as_ref()
            .unwrap_or(self.editor.document().contents().source());
        let origin = self
            .editor
            .document()
            .origin()
            .cloned()
            .filter(|_| offer.unnamed.is_none());
        let (editor, text) = match work.applied_to(source.clone(), origin) {
            Some(editor) => (editor, "Recovered your work. It is not saved yet."),
            None => (
                work.on_its_own(),
                "Recovered into a new document: the file no longer has those boards.",
            ),
        };
        self.replace_document(editor);
        self.say(Tone::Good, text);
        self.recovery.has_copy = true;
        self.effects.push(Effect::Store(Store::AdoptWork));
    }

    pub(super) fn warn_of_state_folder(&mut self, error: &io::Error) {
        if self.recovery.failed_at.is_none() {
            self.recovery.failed_at = Some(self.now);
            let text = format!(
                "Warning: cannot write the state folder ({}), so there is no recovery copy or practice history.",
                cause_of(error)
            );
            self.warning = Some(Notice {
                text: printable(&text),
                tone: Tone::Warning,
            });
        }
    }

    /// The warning comes in the middle of typing, so the next key must not wipe it away unread.
    pub(super) fn drop_warning_once_read(&mut self) {
        self.warning.take_if(|_| {
            self.recovery
                .failed_at
                .is_some_and(|since| self.now > since + TIME_TO_READ)
        });
    }
}

pub(super) fn ago(age: Duration) -> String {
    match age.as_secs() as usize / 60 {
        0 => "a moment ago".into(),
        minutes @ ..60 => format!("{} ago", count_of(minutes, "minute")),
        minutes @ ..2880 => format!("{} ago", count_of(minutes / 60, "hour")),
        minutes => format!("{} days ago", minutes / 1440),
    }
}
