//! This flow runs before something ends a document that has unsaved work. A game with no file is kept
//! without a question, once the state folder has confirmed that. Any other work is asked about.

use super::FlowWindow;
use crate::app::component::{Action, Component, InputMode, Intent, Outcome, Wait};
use crate::app::context::Context;
use crate::app::input::{Code, Input, KeyHint, Table};
use crate::app::parts::Question;
use crate::app::request::{Reply, Store};

pub struct Leaving {
    intent: Intent,
    /// None while the state folder is being asked.
    question: Option<Question>,
}

#[derive(Clone, Copy)]
enum Answer {
    Save,
    Discard,
    Add,
    Cancel,
}

impl Leaving {
    pub(in crate::app) fn keeping(intent: Intent, context: &mut Context) -> Self {
        context.request(Store::ConfirmGames);
        Self {
            intent,
            question: None,
        }
    }

    pub(in crate::app) fn asking(intent: Intent, context: &Context) -> Self {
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
            text += " Or stay in this document, and add to it.";
        }
        let title = "Unsaved changes";
        Self {
            intent,
            question: Some(Question { title, text }),
        }
    }

    pub fn window(&self) -> FlowWindow<'_> {
        self.question
            .as_ref()
            .map_or(FlowWindow::Nothing, FlowWindow::Question)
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
        table.offer(Code::Esc, "back", Answer::Cancel)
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

    fn receive(&mut self, reply: Reply, context: &mut Context) -> Outcome {
        if matches!(reply, Reply::GamesWritten(true)) {
            return Outcome::CloseAnd(Action::Proceed(self.intent.clone()));
        }
        *self = Self::asking(self.intent.clone(), context);
        Outcome::Taken
    }

    fn wait(&self) -> Option<Wait> {
        self.question.is_none().then(Wait::default)
    }
}
