//! The question before something ends a document that has unsaved work.

use super::FlowWindow;
use crate::app::component::{Action, Component, InputMode, Intent, Outcome};
use crate::app::context::Context;
use crate::app::input::{AppCommand, Code, Input, KeyHint, Table};
use crate::app::parts::Question;

pub struct Leaving {
    question: Question,
    intent: Intent,
    /// Whether the document can be kept for next time, which is for one that has no file.
    can_keep: bool,
}

#[derive(Clone, Copy)]
enum Answer {
    Keep,
    Save,
    Discard,
    Add,
    Cancel,
}

impl Leaving {
    pub(in crate::app) fn new(intent: Intent, has_state_folder: bool, context: &Context) -> Self {
        let document = context.editor.document();
        let can_keep = has_state_folder && document.origin().is_none();
        let how = context.how(AppCommand::Continue);
        let mut text = match (document.origin(), document.count()) {
            (None, 1) if can_keep => {
                format!("This board is in no file. If you keep it, {how} continues it.")
            }
            (None, _) if can_keep => {
                format!("These boards are in no file. If you keep them, {how} continues them.")
            }
            (Some(_), _) => format!(
                "{} has unsaved changes. Save them first?",
                context.document_name()
            ),
            (None, 1) => "This board is unsaved. Save it first?".into(),
            (None, _) => "These boards are unsaved. Save them first?".into(),
        };
        if intent.brings_boards() {
            text += " Or stay in this document, and add to it.";
        }
        Self {
            question: Question {
                title: "Unsaved changes",
                text,
            },
            intent,
            can_keep,
        }
    }

    pub fn window(&self) -> FlowWindow<'_> {
        FlowWindow::Question(&self.question)
    }

    fn table(&self) -> Table<Answer> {
        let table = if self.can_keep {
            Table::new()
                .offer(Code::Enter, "keep", Answer::Keep)
                .accept('k', Answer::Keep)
                .offer('s', "save", Answer::Save)
        } else {
            Table::new().offer('y', "save", Answer::Save)
        };
        let mut table = table
            .accept('y', Answer::Save)
            .accept('s', Answer::Save)
            .accept(Code::Enter, Answer::Save)
            .offer('n', "discard", Answer::Discard)
            .accept('d', Answer::Discard);
        if self.intent.brings_boards() {
            table = table.offer('a', "add", Answer::Add);
        }
        table.offer(Code::Esc, "back", Answer::Cancel)
    }
}

impl Component for Leaving {
    fn input(&mut self, input: &Input, context: &mut Context) -> Outcome {
        let intent = self.intent.clone();
        match self.table().action(input, &context.keymap) {
            Some(Answer::Keep) => Outcome::CloseAnd(Action::KeepAndProceed(intent)),
            Some(Answer::Save) => Outcome::CloseAnd(Action::SaveThen(intent)),
            Some(Answer::Discard) => Outcome::CloseAnd(Action::Proceed(intent)),
            Some(Answer::Add) => Outcome::CloseAnd(Action::Add(intent)),
            Some(Answer::Cancel) => Outcome::Close,
            None => Outcome::Ignored,
        }
    }

    fn input_mode(&self) -> InputMode {
        InputMode::Answer
    }

    fn key_hints(&self, context: &Context) -> Vec<KeyHint> {
        self.table().key_hints(&context.keymap)
    }
}
