//! One line to type.

use crate::app::component::{Component, Outcome, Takes};
use crate::app::context::Context;
use crate::app::input::{Code, Hint, Input, Table};
use crate::app::parts::TextField;
use crate::format::Label;

/// Long enough for a title, and short enough for one line of a file.
const LONGEST_LABEL: usize = 200;

pub struct LineEntry {
    pub field: TextField,
    subject: Subject,
}

#[derive(Clone, Copy)]
enum Subject {
    BoardNumber,
    Label(Label),
}

#[derive(Clone, Copy)]
enum Act {
    Accept,
    Cancel,
}

impl LineEntry {
    pub(in crate::app) fn board_number() -> Self {
        Self {
            field: TextField::default(),
            subject: Subject::BoardNumber,
        }
    }

    pub(in crate::app) fn label(label: Label, context: &Context) -> Self {
        let text = context.editor.document().record().label(label);
        let field = TextField::new(text.unwrap_or_default()).limited_to(LONGEST_LABEL);
        Self {
            field,
            subject: Subject::Label(label),
        }
    }

    pub fn title(&self, context: &Context) -> String {
        match self.subject {
            Subject::BoardNumber => {
                format!("Go to board, 1 to {}", context.editor.document().count())
            }
            Subject::Label(Label::Title) => "Title".into(),
            Subject::Label(Label::Author) => "Author".into(),
            Subject::Label(Label::Date) => "Date".into(),
        }
    }

    fn table(&self) -> Table<Act> {
        let verb = match self.subject {
            Subject::BoardNumber => "go",
            Subject::Label(_) => "accept",
        };
        Table::new()
            .offer(Code::Enter, verb, Act::Accept)
            .offer(Code::Esc, "cancel", Act::Cancel)
    }

    fn accept(&self, context: &mut Context) {
        let text = self.field.text();
        match self.subject {
            Subject::BoardNumber => {
                let number: Option<usize> = text.trim().parse().ok();
                context.turn_to(number.and_then(|number| number.checked_sub(1)));
            }
            Subject::Label(label) => context.edit(|editor| editor.set_label(label, text)),
        }
    }
}

impl Component for LineEntry {
    fn input(&mut self, input: &Input, context: &mut Context) -> Outcome {
        match self.table().action(input, &context.keymap) {
            Some(Act::Accept) => {
                self.accept(context);
                Outcome::Close
            }
            Some(Act::Cancel) => Outcome::Close,
            None if self.field.edit(input) => Outcome::Taken,
            None => Outcome::Ignored,
        }
    }

    fn takes(&self) -> Takes {
        Takes::Text
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        self.table().hints(&context.keymap)
    }
}
