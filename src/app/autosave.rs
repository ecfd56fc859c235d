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
    /// The message that last said where discarded work can be found.
    promise: Option<Notice>,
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
                self.say_where_it_went("the work that was here", context);
            }
        }
        // A save may have made a copy too, so any new revision that is saved clears it away.
        if self.needs_copy(&context.editor) {
            context.request(Store::WriteRecovery(snapshot.into()));
        } else if seen.is_some_and(|(revision, _)| revision != state.0) {
            context.request(Store::RemoveRecovery);
        }
    }

    /// Whether the document has unsaved work that the folder of games does not hold.
    pub fn would_lose_work(&self, editor: &Editor) -> bool {
        let document = editor.document();
        document.is_modified() && (self.has_failed() || !document.is_only_stored_games())
    }

    /// A stored game is its own copy, but it does not bring back the other boards of its list.
    pub fn needs_copy(&self, editor: &Editor) -> bool {
        let document = editor.document();
        self.would_lose_work(editor) || (document.is_modified() && document.count() > 1)
    }

    /// The document is ending. If that would lose work, the user has chosen to discard it.
    pub fn end_document(&mut self, context: &mut Context) {
        context.remember_place();
        context.leave_game();
        self.follow(context);
        if self.needs_copy(&context.editor) {
            context.request(Store::DiscardOwn);
        }
        if self.would_lose_work(&context.editor) {
            self.say_where_it_went("what was discarded", context);
        } else if context.editor.document().is_modified() {
            let list = context.how(AppCommand::Games);
            self.promise(&format!("Your last game is kept in {list}."), context);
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

    pub fn warn_once(&mut self, error: &io::Error, context: &mut Context) {
        if context.notice == self.promise {
            context.notice = None;
        }
        if self.failed_at.is_none() {
            self.failed_at = Some(context.now);
            // A game that had no copy needs one now.
            self.seen = None;
            let text = format!(
                "Warning: cannot write the state folder ({}), so no game, recovery copy or history is kept.",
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

    fn say_where_it_went(&mut self, what: &str, context: &mut Context) {
        let how = context.how(AppCommand::Recover);
        self.promise(
            &format!("For {DAYS_DISCARDED} days, {how} brings back {what}."),
            context,
        );
    }

    /// Says that something is kept, unless the state folder cannot be written.
    fn promise(&mut self, text: &str, context: &mut Context) {
        if !self.has_failed() {
            context.also_say(Tone::Plain, text);
            self.promise.clone_from(&context.notice);
        }
    }
}
