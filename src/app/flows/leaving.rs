//! The question before something ends a document that has unsaved work.

use super::FlowWindow;
use crate::app::component::{Action, Component, InputMode, Intent, Outcome};
use crate::app::context::Context;
use crate::app::input::{Code, Input, KeyHint, Table};
use crate::app::parts::Question;

pub struct Leaving {
    question: Question,
    intent: Intent,
}

#[derive(Clone, Copy)]
enum Answer {
    Save,
    Discard,
    Add,
    Cancel,
}

impl Leaving {
    pub(in crate::app) fn new(intent: Intent, context: &Context) -> Self {
        let document = context.editor.document();
        let mut text = match (document.origin(), document.count()) {
            (Some(_), _) => format!(
                "{} has unsaved changes. Save them first?",
                context.document_name()
            ),
            (None, 1) => "This board is unsaved. Save it first?".into(),
            (None, _) => "These boards are unsaved. Save them first?".into(),
        };
        if intent.brings_boards() {
            text += " Or keep this document open, and add to it.";
        }
        Self {
            question: Question {
                title: "Unsaved changes",
                text,
            },
            intent,
        }
    }

    pub fn window(&self) -> FlowWindow<'_> {
        FlowWindow::Question(&self.question)
    }

    fn table(&self) -> Table<Answer> {
        let mut table = Table::new()
            .offer('y', "save", Answer::Save)
            .accept('s', Answer::Save)
            .accept(Code::Enter, Answer::Save)
            .offer('n', "discard", Answer::Discard)
            .accept('d', Answer::Discard);
        if self.intent.brings_boards() {
            table = table.offer('a', "add", Answer::Add);
        }
        table.offer(Code::Esc, "cancel", Answer::Cancel)
    }
}

impl Component for Leaving {
    fn input(&mut self, input: &Input, context: &mut Context) -> Outcome {
        let intent = self.intent.clone();
        match self.table().action(input, &context.keymap) {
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
