//! Save, Save As and printing, with the questions that they may raise.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::state::{Wait, file_name};
use super::{App, Dialog, Effect, Prompt, Purpose, Store, Tone, page_options};
use crate::format::Loss;
use crate::print::Medium;
use crate::store::{Overwrite, SaveError, SaveJob, Saved, Scope};

impl App {
    pub(super) fn save(&mut self) {
        match &self.origin {
            Some(origin) => self.save_to(origin.path.clone()),
            None => self.ask_where_to_save(None),
        }
    }

    /// `reason` says why the document's own file will not do.
    pub(super) fn ask_where_to_save(&mut self, reason: Option<String>) {
        let document = self.editor.document();
        let suggestion = match document.count() {
            1 => self.suggested_path(".sdk"),
            _ if document.board().is_played() => {
                self.suggested_path(&format!("-{}.sdk", document.index() + 1))
            }
            _ => self.suggested_path(".sdm"),
        };
        self.pick_file(Purpose::Save, Some(suggestion), reason);
    }

    pub(super) fn ask_where_to_print(&mut self) {
        self.pick_file(Purpose::Print, Some(self.suggested_path(".pdf")), None);
    }

    fn suggested_path(&self, ending: &str) -> String {
        let path = self
            .origin
            .as_ref()
            .map_or(Path::new("puzzle"), |origin| &origin.path);
        format!("{}{ending}", path.with_extension("").to_string_lossy())
    }

    pub(super) fn save_to(&mut self, target: PathBuf) {
        let document = self.editor.document();
        let job = SaveJob {
            target,
            origin: self.origin.clone(),
            collection: Arc::clone(document.source()),
            edits: document.edits(),
            in_view: (document.index(), document.board().clone()),
            scope: Scope::AllBoards,
            overwrite: Overwrite::Ask,
        };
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
        let Saved {
            boards,
            home,
            left_out,
            outdates_notes,
        } = match saved {
            Ok(saved) => *saved,
            Err(error) => return self.save_failed(job, error),
        };
        let (origin, source) = home.unzip();
        let what = if job.scope == Scope::ThisBoard {
            "this board as "
        } else {
            ""
        };
        self.origin = origin.or(self.origin.take());
        self.editor.mark_saved(&boards, source);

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
            SaveError::Unfit(why) => {
                // No list holds games, so they are saved one by one: bring one into view.
                let games: Vec<usize> = job
                    .edits
                    .iter()
                    .filter(|(_, board)| board.is_played())
                    .map(|(&index, _)| index)
                    .collect();
                if !games.is_empty() && !games.contains(&job.in_view.0) {
                    self.turn_to(Some(games[0]));
                }
                return self.ask_where_to_save(Some(format!("Cannot save {name}: {why}.")));
            }
            SaveError::Failed(why) => {
                self.after_save = None;
                return self.say(Tone::Failure, format!("Cannot save {name}: {why}"));
            }
        };
        self.dialog = Some(Dialog::Prompt(prompt));
    }
}
