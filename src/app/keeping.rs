//! Handing unsaved work to the recovery copy as it changes.

use std::io;
use std::time::Duration;

use super::context::{Context, Notice, Tone};
use super::request::Store;
use crate::format::{cause_of, printable};
use crate::store::{Snapshot, Viewpoint};

const TIME_TO_READ: Duration = Duration::from_secs(5);

#[derive(Default)]
pub struct RecoveryStatus {
    /// The document's revision and the user's place in it, when they were last looked at.
    seen: Option<(u64, Viewpoint)>,
    has_copy: bool,
    /// When the state folder was first found unwritable.
    failed_at: Option<Duration>,
    /// Shown while there is no other message.
    pub warning: Option<Notice>,
}

impl RecoveryStatus {
    pub fn keep_up(&mut self, context: &mut Context) {
        let editor = &context.editor;
        let state = (editor.document().revision(), Viewpoint::of(editor));
        if self.seen.replace(state) == Some(state) {
            return;
        }
        let is_modified = editor.document().is_modified();
        if self.has_copy || is_modified {
            let snapshot = is_modified.then(|| Snapshot::of(editor).into());
            context.request(Store::Keep(snapshot));
        }
        self.has_copy = is_modified;
    }

    /// Revisions start again with each document.
    pub fn forget_document(&mut self) {
        self.seen = None;
    }

    pub fn adopt_offer(&mut self, context: &mut Context) {
        self.has_copy = true;
        context.request(Store::AdoptWork);
    }

    pub fn warn_once(&mut self, error: &io::Error, now: Duration) {
        if self.failed_at.is_none() {
            self.failed_at = Some(now);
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
    pub fn drop_warning_once_read(&mut self, now: Duration) {
        if self
            .failed_at
            .is_some_and(|since| now > since + TIME_TO_READ)
        {
            self.warning = None;
        }
    }
}
