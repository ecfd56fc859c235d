//! Handing unsaved work to the recovery copy as it changes.

use std::io;
use std::time::Duration;

use super::context::{Context, Notice, Tone};
use super::input::AppCommand;
use super::request::Store;
use crate::editor::Editor;
use crate::format::{cause_of, printable};
use crate::store::{DAYS_DISCARDED, Snapshot, Viewpoint};

const TIME_TO_READ: Duration = Duration::from_secs(5);

#[derive(Default)]
pub struct Autosave {
    /// The document's revision and the user's place in it, when they were last looked at.
    seen: Option<(u64, Viewpoint)>,
    /// The document as it was then.
    last: Option<Snapshot>,
    /// Whether the user has chosen to keep the unsaved work when the document ends.
    pub will_keep: bool,

    /// The time at which the state folder was first found unwritable.
    failed_at: Option<Duration>,
    /// The warning of that, which shows while there is no other message.
    pub warning: Option<Notice>,
}

impl Autosave {
    pub fn follow(&mut self, context: &mut Context) {
        let editor = &context.editor;
        let state = (editor.document().revision(), Viewpoint::of(editor));
        let seen = self.seen.replace(state);
        if seen == Some(state) {
            return;
        }
        let snapshot = Snapshot::of(editor);
        let last = self.last.replace(snapshot.clone());
        if let Some(swept) = last.and_then(|last| last.swept_away_in(editor.document())) {
            context.request(Store::SetAside(swept.into()));
            // With no `*` left, nothing else would tell that there is something to miss.
            if !context.editor.document().is_modified() {
                say_where_it_went("the work that was here", context);
            }
        }
        // A save may have made a copy too, so any new revision that is saved clears it away.
        if context.editor.document().is_modified() {
            context.request(Store::WriteRecovery(snapshot.into()));
        } else if seen.is_some_and(|(revision, _)| revision != state.0) {
            context.request(Store::RemoveRecovery);
        }
    }

    /// The document is ending. If it has unsaved work, the user has chosen to keep or discard that.
    pub fn end_document(&mut self, context: &mut Context) {
        context.stop_timer();
        context.remember_place();
        self.follow(context);
        let is_modified = context.editor.document().is_modified();
        if std::mem::take(&mut self.will_keep) && is_modified {
            context.request(Store::KeepOwn);
        } else if is_modified {
            context.request(Store::DiscardOwn);
            say_where_it_went("what was discarded", context);
        }
        // Revisions start again with each document.
        self.seen = None;
        self.last = None;
    }

    /// Takes the document as it is for the state before the next step. What it has lost since the
    /// last one was no work of the user's.
    pub fn pass_over_changes(&mut self, editor: &Editor) {
        self.last = Some(Snapshot::of(editor));
    }

    pub fn has_failed(&self) -> bool {
        self.failed_at.is_some()
    }

    pub fn warn_once(&mut self, error: &io::Error, now: Duration) {
        if self.failed_at.is_none() {
            self.failed_at = Some(now);
            let text = format!(
                "Warning: cannot write the state folder ({}), so there is no recovery copy or history.",
                cause_of(error)
            );
            self.warning = Some(Notice {
                text: printable(&text),
                tone: Tone::Warning,
            });
        }
    }

    /// The warning comes in the middle of typing, so the next key must not wipe it away unread.
    pub fn drop_warning_once_read(&mut self, now: Duration) {
        if self
            .failed_at
            .is_some_and(|since| now > since + TIME_TO_READ)
        {
            self.warning = None;
        }
    }
}

fn say_where_it_went(what: &str, context: &mut Context) {
    let how = context.how(AppCommand::Recover);
    context.also_say(
        Tone::Plain,
        &format!("For {DAYS_DISCARDED} days, {how} brings back {what}."),
    );
}
