//! Save, Save As and printing, with the questions that they may raise.

use std::path::{Path, PathBuf};

use super::state::{Wait, file_name};
use super::{App, Dialog, Effect, Prompt, Purpose, Store, Tone, page_options};
use crate::format::Loss;
use crate::print::Medium;
use crate::store::{SaveError, SaveJob, Saved, Scope};

impl App {
    pub(super) fn save(&mut self) {
        match self.editor.document().origin() {
            Some(origin) => self.save_to(origin.path.clone()),
            None => self.ask_where_to_save(None),
        }
    }

    /// `reason` says why the document's own file will not do.
    pub(super) fn ask_where_to_save(&mut self, reason: Option<String>) {
        let document = self.editor.document();
        let suggestion = self.suggested_path(&format!(
            ".{}",
            crate::store::roomy_extension(document.count())
        ));
        self.pick_file(Purpose::Save, Some(suggestion), reason);
    }

    pub(super) fn ask_where_to_print(&mut self) {
        self.pick_file(Purpose::Print, Some(self.suggested_path(".pdf")), None);
    }

    fn suggested_path(&self, ending: &str) -> String {
        let path = self
            .editor
            .document()
            .origin()
            .map_or(Path::new("puzzle"), |origin| &origin.path);
        format!("{}{ending}", path.with_extension("").to_string_lossy())
    }

    pub(super) fn save_to(&mut self, target: PathBuf) {
        let document = self.editor.document();
        let job = SaveJob::new(document, target);
        match Medium::for_path(&job.target) {
            Some(_) if document.count() > 1 => {
                self.dialog = Some(Dialog::Prompt(Prompt::PrintAll(job.into())))
            }
            _ => self.write(job),
        }
    }

    pub(super) fn write(&mut self, job: SaveJob) {
        self.wait = Some(Wait::Save);
        self.effects
            .push(Effect::Store(match Medium::for_path(&job.target) {
                Some(medium) => Store::Print(job.into(), page_options(&self.settings, medium)),
                None => Store::Save(job.into()),
            }));
    }

    pub(super) fn take_saved(&mut self, job: SaveJob, saved: Result<Box<Saved>, SaveError>) {
        self.wait = None;
        let saved = match saved {
            Ok(saved) => *saved,
            Err(error) => return self.save_failed(job, error),
        };
        let lost_labels = saved.lost_labels();
        let Saved {
            origin,
            left_out,
            outdates_notes,
        } = saved;
        let what = if job.scope == Scope::AllBoards {
            ""
        } else {
            "this board as "
        };
        if let Some(origin) = origin {
            self.editor.mark_saved(origin, job.contents, &lost_labels);
        }

        let mut text = format!("Saved {what}{}", file_name(&job.target));
        let has_remarks = outdates_notes || !left_out.is_empty();
        if !left_out.is_empty() {
            text += &format!(", without {}", Loss::list(left_out));
        }
        if outdates_notes {
            text += ". The solution, hash or rating beside the changed givens is now out of date.";
        }
        self.say(
            if has_remarks {
                Tone::Warning
            } else {
                Tone::Good
            },
            text,
        );
        // A remark must be seen, so it stops whatever was to follow.
        if let Some(intent) = self.after_save.take().filter(|_| !has_remarks) {
            self.unless_unsaved(intent);
        }
    }

    pub(super) fn take_printed(&mut self, job: SaveJob, printed: Result<(), SaveError>) {
        self.wait = None;
        self.after_save = None;
        match printed {
            Ok(()) => self.say(
                Tone::Good,
                format!("Wrote {}, ready to print", file_name(&job.target)),
            ),
            Err(error) => self.save_failed(job, error),
        }
    }

    fn save_failed(&mut self, job: SaveJob, error: SaveError) {
        let name = file_name(&job.target);
        let prompt = match error {
            SaveError::Exists => Prompt::Replace(job.into()),
            SaveError::Changed => Prompt::Changed(job.into()),
            SaveError::SeveralBoards => Prompt::OnlyThisBoard(job.into()),
            SaveError::Unfit { why, instead } => {
                let reason = format!("Cannot save {name}: {why}.");
                return self.pick_file(
                    Purpose::Save,
                    Some(instead.to_string_lossy().into()),
                    Some(reason),
                );
            }
            SaveError::Failed(why) => {
                self.after_save = None;
                return self.say(Tone::Failure, format!("Cannot save {name}: {why}"));
            }
        };
        self.dialog = Some(Dialog::Prompt(prompt));
    }
}
