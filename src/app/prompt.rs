//! Questions that one key answers.

use super::documents::Intent;
use super::recovering::ago;
use super::state::file_name;
use super::{App, Code, Dialog, Effect, Key, Store, Tone, count_of};
use crate::store::{Offer, Overwrite, SaveJob, Scope};

pub enum Prompt {
    Unsaved(Intent),
    Replace(Box<SaveJob>),
    Changed(Box<SaveJob>),
    OnlyThisBoard(Box<SaveJob>),
    PrintAll(Box<SaveJob>),
    Recover(Box<Offer>),
}

impl Prompt {
    pub fn title(&self) -> &'static str {
        match self {
            Self::Unsaved(_) => "Unsaved changes",
            Self::Replace(_) => "Replace the file?",
            Self::Changed(_) => "Changed on disk",
            Self::OnlyThisBoard(_) => "Several boards",
            Self::PrintAll(_) => "Print",
            Self::Recover(_) => "Recover",
        }
    }

    pub fn question(&self, app: &App) -> String {
        match self {
            Self::Unsaved(_) if app.editor.document().origin().is_none() => {
                "This board is unsaved. Save it first?".into()
            }
            Self::Unsaved(_) => format!(
                "{} has unsaved changes. Save them first?",
                app.document_name()
            ),
            Self::Replace(job) => {
                format!("{} already exists. Overwrite it?", file_name(&job.target))
            }
            Self::Changed(job) => {
                format!(
                    "{} has changed on disk since it was read. Overwrite it?",
                    file_name(&job.target)
                )
            }
            Self::OnlyThisBoard(job) => format!(
                "{} can hold one board, and this document has {}. Save only this board there?",
                file_name(&job.target),
                job.contents.count()
            ),
            Self::PrintAll(job) => format!(
                "Print all {} boards, or only this one?",
                job.contents.count()
            ),
            Self::Recover(offer) => format!(
                "Unsaved work on {} was left {}. {}Do you want to recover it?",
                count_of(offer.work.board_count(), "board"),
                ago(offer.age),
                if offer.file_changed {
                    "The file has changed since. "
                } else {
                    ""
                }
            ),
        }
    }

    pub fn answers(&self) -> Vec<(Key, &'static str)> {
        let cancel = (Code::Esc.into(), "cancel");
        match self {
            Self::Unsaved(_) => vec![('y'.into(), "save"), ('n'.into(), "discard"), cancel],
            Self::Replace(_) | Self::Changed(_) => {
                vec![
                    ('y'.into(), "overwrite"),
                    ('n'.into(), "other name"),
                    cancel,
                ]
            }
            Self::OnlyThisBoard(_) => vec![
                ('y'.into(), "this board"),
                ('n'.into(), "other name"),
                cancel,
            ],
            Self::PrintAll(_) => vec![('a'.into(), "all"), ('t'.into(), "this board"), cancel],
            Self::Recover(_) => {
                vec![
                    (Code::Enter.into(), "recover"),
                    (Code::Esc.into(), "later"),
                    ('D'.into(), "discard"),
                ]
            }
        }
    }
}

impl App {
    /// Enter is taken only where it can destroy nothing.
    pub(super) fn answer(&mut self, prompt: Prompt, key: Key) {
        match (prompt, key.plain()) {
            (Prompt::Unsaved(intent), Some(Code::Char('y' | 's') | Code::Enter)) => {
                self.after_save = Some(intent);
                self.save();
            }
            (Prompt::Unsaved(intent), Some(Code::Char('n' | 'd'))) => self.carry_out(intent),
            (Prompt::Replace(job) | Prompt::Changed(job), Some(Code::Char('y'))) => {
                let mut job = *job;
                job.overwrite = Overwrite::Agreed;
                self.write(job);
            }
            (Prompt::OnlyThisBoard(job), Some(Code::Char('y') | Code::Enter))
            | (Prompt::PrintAll(job), Some(Code::Char('t'))) => {
                let mut job = *job;
                job.scope = Scope::Only(self.editor.document().id());
                self.write(job);
            }
            (
                Prompt::Replace(_) | Prompt::Changed(_) | Prompt::OnlyThisBoard(_),
                Some(Code::Char('n')),
            ) => {
                self.ask_where_to_save(None);
            }
            (Prompt::PrintAll(job), Some(Code::Char('a') | Code::Enter)) => self.write(*job),
            (Prompt::Recover(offer), Some(Code::Enter)) => {
                self.unless_unsaved(Intent::Recover(offer))
            }
            (Prompt::Recover(_), Some(Code::Char('D'))) => {
                self.effects.push(Effect::Store(Store::DiscardWork));
                self.say(Tone::Plain, "Discarded the unsaved work");
            }
            (prompt, _) => self.dialog = Some(Dialog::Prompt(prompt)),
        }
    }
}
