//! Save, Save As and printing, with the questions that they may raise.

use std::path::{Path, PathBuf};

use super::FlowWindow;
use crate::app::component::{Action, Component, Escape, InputMode, Intent, Outcome, Wait};
use crate::app::context::{Context, Tone, page_options};
use crate::app::input::{Code, EditCommand, Input, KeyHint, Table};
use crate::app::parts::{Picked, Picker, Purpose, Question};
use crate::app::request::{Pages, Printing, Reply, Store};
use crate::app::words::{file_name, unchecked};
use crate::format::Loss;
use crate::print::Medium;
use crate::store::{Overwrite, SaveError, SaveJob, Saved, Scope, lossless_extension};

pub struct Saving {
    writer: Writer,
    step: Step,
    /// What to go on with once the work is saved.
    then: Option<Intent>,
}

/// What is to be written, and how. It gives the steps that lead there.
struct Writer {
    goal: Goal,
    /// How pages are printed, if the file is one of pages.
    printing: Printing,
}

enum Goal {
    /// Boards, or pages if the name says so.
    Save,
    /// Pages of these boards, whatever the name says.
    Print(Scope),
}

enum Step {
    Choosing(Box<Picker>),
    Asking(SavePrompt, Question, SaveJob),
    Writing(SaveJob),
}

enum SavePrompt {
    Exists,
    ChangedOnDisk,
    HoldsOneBoard,
    HowManyToPrint,
    /// Some letters would print as question marks, for this reason.
    Gaps(String),
}

#[derive(Clone, Copy)]
enum Answer {
    Overwrite,
    AllowGaps,
    OnlyThisBoard,
    AllBoards,
    OtherName,
    Cancel,
}

impl Saving {
    pub(in crate::app) fn save(then: Option<Intent>, context: &mut Context) -> Self {
        context.note_time();
        let document = context.editor.document();
        let Some(origin) = document.origin() else {
            return Self::save_as(then, context);
        };
        let job = SaveJob::new(&context.editor, origin.path.clone());
        let writer = Writer::for_saving(context);
        Self {
            step: writer.write(job, context),
            writer,
            then,
        }
    }

    pub(in crate::app) fn save_as(then: Option<Intent>, context: &mut Context) -> Self {
        let writer = Writer::for_saving(context);
        Self {
            step: Step::Choosing(writer.picker(context)),
            writer,
            then,
        }
    }

    pub(in crate::app) fn save_under(
        name: &str,
        then: Option<Intent>,
        context: &mut Context,
    ) -> Self {
        let document = context.editor.document();
        let mut path = context.expanded(name);
        if path.extension().is_none() && document.origin().is_none_or(|own| own.path != path) {
            path.set_extension(lossless_extension(document.entries()));
        }
        let writer = Writer::for_saving(context);
        Self {
            step: writer.use_file(path, context),
            writer,
            then,
        }
    }

    pub(in crate::app) fn print(printing: Printing, scope: Scope, context: &mut Context) -> Self {
        let writer = Writer {
            goal: Goal::Print(scope),
            printing,
        };
        Self {
            step: Step::Choosing(writer.picker(context)),
            writer,
            then: None,
        }
    }

    pub fn window(&self) -> FlowWindow<'_> {
        match &self.step {
            Step::Choosing(picker) => FlowWindow::Picker(picker),
            Step::Asking(_, question, _) => FlowWindow::Question(question),
            Step::Writing(..) => FlowWindow::Nothing,
        }
    }

    fn take_answer(&mut self, answer: Answer, mut job: SaveJob, context: &mut Context) -> Outcome {
        match answer {
            Answer::Cancel => return Outcome::Close,
            Answer::OtherName => {
                self.step = Step::Choosing(self.writer.picker(context));
                return Outcome::Taken;
            }
            Answer::Overwrite => job.overwrite = Overwrite::Agreed,
            Answer::OnlyThisBoard => job.scope = Scope::Only(context.editor.document().id()),
            Answer::AllowGaps => self.writer.printing.allows_gaps = true,
            Answer::AllBoards => {}
        }
        self.step = self.writer.write(job, context);
        Outcome::Taken
    }

    fn succeed(&mut self, job: SaveJob, saved: Saved, context: &mut Context) -> Outcome {
        let what = if job.scope == Scope::AllBoards {
            ""
        } else {
            "this board as "
        };
        let mut text = format!("Saved {what}{}", file_name(&job.target));
        if !saved.left_out.is_empty() {
            text += &format!(", without {}", Loss::list(saved.left_out.iter().copied()));
        }
        if saved.outdates_notes {
            text += ". The solution, hash or rating beside the changed givens is now out of date.";
        }
        let doubts = remark_on_doubts(&job, context);
        let has_remarks = saved.outdates_notes || !saved.left_out.is_empty() || doubts.is_some();
        context.say(
            if has_remarks {
                Tone::Warning
            } else {
                Tone::Good
            },
            text,
        );
        if let Some(doubts) = doubts {
            context.also_say(Tone::Warning, &doubts);
        }
        if let Some(origin) = saved.origin.clone() {
            context
                .editor
                .mark_saved(origin, job.entries, &saved.lost_labels());
            context.remember_place();
        }
        match self.then.take() {
            // A remark must be seen, so it stops whatever was to follow.
            Some(intent) if !has_remarks => Outcome::CloseAnd(Action::Leave(intent)),
            _ => Outcome::Close,
        }
    }

    fn fail(&mut self, job: SaveJob, error: SaveError, context: &mut Context) -> Outcome {
        let name = file_name(&job.target);
        self.step = match error {
            SaveError::Exists => SavePrompt::Exists.ask(job),
            SaveError::Changed => SavePrompt::ChangedOnDisk.ask(job),
            SaveError::SeveralBoards => SavePrompt::HoldsOneBoard.ask(job),
            SaveError::Gaps(why) => SavePrompt::Gaps(why).ask(job),
            SaveError::Unsuitable { why, instead } => {
                let mut picker = self.writer.picker(context);
                picker.reason = Some(format!(
                    "Cannot save {name}: {why}.\nSave as {}?",
                    file_name(&instead)
                ));
                picker.suggestion = Some(instead);
                Step::Choosing(picker)
            }
            SaveError::Unfinished(why) => {
                mark_own_file_unknown(&job, context);
                context.fail(format!(
                    "Cannot save {name}, and it may now be damaged: {why}"
                ));
                return Outcome::Close;
            }
            SaveError::Failed(why) => {
                context.fail(format!("Cannot save {name}: {why}"));
                return Outcome::Close;
            }
        };
        Outcome::Taken
    }
}

impl Component for Saving {
    fn input(&mut self, input: &Input, context: &mut Context) -> Outcome {
        match &mut self.step {
            Step::Choosing(picker) => match picker.input(input, context) {
                Picked::NotYet => {}
                Picked::Cancelled => return Outcome::Close,
                Picked::File(path)
                    if matches!(self.writer.goal, Goal::Print(_))
                        && Medium::for_path(&path).is_none() =>
                {
                    picker.reason = Some(format!(
                        "Cannot print to {}: the name must end in .pdf or .svg.",
                        file_name(&path)
                    ));
                }
                Picked::File(path) => self.step = self.writer.use_file(path, context),
            },

            Step::Asking(prompt, _, job) => {
                let Some(answer) = prompt.table().action(input, &context.keymap) else {
                    return Outcome::Ignored;
                };
                let job = job.clone();
                return self.take_answer(answer, job, context);
            }
            Step::Writing(_) => return Outcome::Ignored,
        }
        Outcome::Taken
    }

    fn give_up(&mut self, context: &mut Context) -> Outcome {
        if let Step::Writing(job) = &self.step {
            job.abandon();
            mark_own_file_unknown(job, context);
            let name = file_name(&job.target);
            context.warn(format!(
                "Gave up writing {name}. It may be the old version or the new."
            ));
        }
        Outcome::Close
    }

    fn input_mode(&self) -> InputMode {
        match self.step {
            Step::Choosing(_) => InputMode::NameToWrite,
            Step::Asking(..) | Step::Writing(..) => InputMode::Answer,
        }
    }

    fn key_hints(&self, context: &Context) -> Vec<KeyHint> {
        match &self.step {
            Step::Choosing(picker) => picker.key_hints(context),
            Step::Asking(prompt, ..) => prompt.table().key_hints(&context.keymap),
            Step::Writing(..) => Vec::new(),
        }
    }

    fn receive(&mut self, reply: Reply, context: &mut Context) -> Outcome {
        let job = match &mut self.step {
            Step::Choosing(picker) => {
                picker.receive(reply, context);
                return Outcome::Taken;
            }

            Step::Asking(_, _, job) | Step::Writing(job) => job.clone(),
        };
        match reply {
            Reply::Saved(Ok(saved)) => self.succeed(job, saved, context),
            Reply::Printed(Ok(())) => {
                let name = file_name(&job.target);
                let is_of_boards = matches!(self.writer.printing.pages, Pages::Boards);
                match remark_on_doubts(&job, context).filter(|_| is_of_boards) {
                    Some(doubts) => context.warn(format!("Wrote {name}. {doubts}")),
                    None => context.confirm(format!("Wrote {name}, ready to print")),
                }
                Outcome::Close
            }
            Reply::Saved(Err(error)) | Reply::Printed(Err(error)) => self.fail(job, error, context),
            _ => Outcome::Ignored,
        }
    }

    fn wait(&self) -> Option<Wait> {
        match &self.step {
            Step::Choosing(picker) => picker.wait(),
            Step::Asking(..) => None,
            Step::Writing(..) => Some(Wait {
                activity: Some("Writing the file. Ctrl+C gives up.".into()),
                escape: Escape::Interrupt,
            }),
        }
    }
}

/// No file keeps doubts, so whoever opens it would take every digit for sure.
fn remark_on_doubts(job: &SaveJob, context: &Context) -> Option<String> {
    let (what, key) = (
        unchecked(&job.in_scope())?,
        context.how(EditCommand::CheckDoubts),
    );
    Some(format!("Still unchecked: {what}. {key} goes there."))
}

/// The target may be the document's own file by another name, so this errs on the side of doubt.
fn mark_own_file_unknown(job: &SaveJob, context: &mut Context) {
    if Medium::for_path(&job.target).is_none() {
        context.editor.mark_file_unknown();
    }
}

impl Writer {
    fn for_saving(context: &Context) -> Self {
        let printing = Printing {
            pages: Pages::Boards,
            options: page_options(&context.settings),
            allows_gaps: false,
        };
        Self {
            goal: Goal::Save,
            printing,
        }
    }

    fn picker(&self, context: &mut Context) -> Box<Picker> {
        let document = context.editor.document();
        let (title, verb, advice, extension) = match (&self.goal, &self.printing.pages) {
            (Goal::Save, _) => (
                "Save as",
                "save",
                "As .sdk .jsonl .sdm .txt .json .csv, or .pdf .svg to print.",
                lossless_extension(document.entries()),
            ),
            (Goal::Print(_), Pages::Boards) => {
                ("Print to a file", "write", "As .pdf or .svg.", "pdf")
            }
            (Goal::Print(_), Pages::Worksheet(_)) => (
                "Print a worksheet",
                "write",
                "As .pdf or .svg, with an answer key.",
                "pdf",
            ),
        };
        let import = context.editor.imported_from.as_deref();
        let name = match (&self.printing.pages, document.origin()) {
            (Pages::Worksheet(_), _) => Path::new("worksheet"),
            (Pages::Boards, Some(origin)) => &origin.path,
            (Pages::Boards, None) => import.unwrap_or(Path::new("puzzle")),
        };
        let mut suggestion = name.with_extension(extension);
        if import == Some(&suggestion) {
            suggestion.set_extension(format!("new.{extension}"));
        }
        let purpose = Purpose {
            title,
            verb,
            advice,
            extension: Some(extension),
        };
        Box::new(Picker::new(purpose, Some(suggestion), context))
    }

    fn use_file(&self, target: PathBuf, context: &mut Context) -> Step {
        context.note_time();
        let mut job = SaveJob::new(&context.editor, target);
        match self.goal {
            Goal::Save if Medium::for_path(&job.target).is_some() && job.entries.count() > 1 => {
                return SavePrompt::HowManyToPrint.ask(job);
            }
            Goal::Save => {}
            Goal::Print(scope) => job.scope = scope,
        }
        self.write(job, context)
    }

    fn write(&self, job: SaveJob, context: &mut Context) -> Step {
        context.request(match Medium::for_path(&job.target) {
            Some(_) => Store::Print(job.clone().into(), self.printing.clone().into()),
            None => Store::Save(job.clone().into()),
        });
        Step::Writing(job)
    }
}

impl SavePrompt {
    fn ask(self, job: SaveJob) -> Step {
        let name = file_name(&job.target);
        let count = job.entries.count();
        let (title, text) = match &self {
            Self::Exists => (
                "Replace the file?",
                format!("{name} already exists. Overwrite it?"),
            ),
            Self::ChangedOnDisk => (
                "Changed on disk",
                format!("{name} has changed on disk since it was read. Overwrite it?"),
            ),
            Self::HoldsOneBoard => (
                "Several boards",
                format!(
                    "{name} can hold one board, and this document has {count}. Save only this board there?"
                ),
            ),
            Self::Gaps(why) => (
                "Print",
                format!("Not every letter can be drawn: {why}. Print anyway?"),
            ),
            Self::HowManyToPrint => (
                "Print",
                format!("Print all {count} boards, or only this one?"),
            ),
        };
        Step::Asking(self, Question { title, text }, job)
    }

    /// Enter is taken only where it can destroy nothing.
    fn table(&self) -> Table<Answer> {
        let table = match self {
            Self::Gaps(_) => Table::new().offer('y', "print", Answer::AllowGaps).offer(
                'n',
                "other name",
                Answer::OtherName,
            ),
            Self::Exists | Self::ChangedOnDisk => Table::new()
                .offer('y', "overwrite", Answer::Overwrite)
                .offer('n', "other name", Answer::OtherName),
            Self::HoldsOneBoard => Table::new()
                .offer('y', "this board", Answer::OnlyThisBoard)
                .accept(Code::Enter, Answer::OnlyThisBoard)
                .offer('n', "other name", Answer::OtherName),
            Self::HowManyToPrint => Table::new()
                .offer('a', "all", Answer::AllBoards)
                .accept(Code::Enter, Answer::AllBoards)
                .offer('t', "this board", Answer::OnlyThisBoard),
        };
        table.offer(Code::Esc, "cancel", Answer::Cancel)
    }
}
