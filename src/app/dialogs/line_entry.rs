//! One line to type.

use crate::app::component::{Component, InputMode, Outcome};
use crate::app::context::Context;
use crate::app::input::{Code, Input, KeyHint, Table};
use crate::app::parts::TextField;
use crate::board::{Digit, DigitSet};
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
    Relabelling,
    Label(Label),
}

#[derive(Clone, Copy)]
enum KeyAction {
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

    pub(in crate::app) fn relabelling() -> Self {
        Self {
            field: TextField::default(),
            subject: Subject::Relabelling,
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
            Subject::Relabelling => "Relabel the digits".into(),
            Subject::Label(Label::Title) => "Title".into(),
            Subject::Label(Label::Author) => "Author".into(),
            Subject::Label(Label::Date) => "Date".into(),
            Subject::Label(Label::Played) => "Time played".into(),
        }
    }

    /// What the empty field says.
    pub fn placeholder(&self) -> &'static str {
        match self.subject {
            Subject::Relabelling => "two to swap, or all nine",
            Subject::BoardNumber | Subject::Label(_) => "",
        }
    }

    fn table(&self) -> Table<KeyAction> {
        let verb = match self.subject {
            Subject::BoardNumber => "go",
            Subject::Relabelling | Subject::Label(_) => "accept",
        };
        Table::new()
            .offer(Code::Enter, verb, KeyAction::Accept)
            .offer(Code::Esc, "cancel", KeyAction::Cancel)
    }

    fn accept(&self, context: &mut Context) {
        let text = self.field.text();
        match self.subject {
            Subject::BoardNumber => {
                let number: Option<usize> = text.trim().parse().ok();
                context.turn_to(number.and_then(|number| number.checked_sub(1)));
            }
            Subject::Relabelling => match new_names(text) {
                Some(names) => context.edit(|editor| editor.relabel(names)),
                None => context
                    .warn("Nothing changed. Give two digits to swap, or all nine in a new order."),
            },
            Subject::Label(label) => context.edit(|editor| editor.set_label(label, text)),
        }
    }
}

/// What 1 to 9 become, from two digits that change places or from all nine.
fn new_names(text: &str) -> Option<[Digit; 9]> {
    let typed = text.bytes().filter(|byte| !b" ,".contains(byte));
    let digits: Vec<Digit> = typed.map(Digit::from_ascii).collect::<Option<_>>()?;
    let names = match digits[..] {
        [one, other] => {
            let mut names = std::array::from_fn(Digit::from_index);
            names.swap(one.index(), other.index());
            names
        }
        _ => <[Digit; 9]>::try_from(digits).ok()?,
    };
    (DigitSet::from_iter(names) == DigitSet::ALL).then_some(names)
}

impl Component for LineEntry {
    fn input(&mut self, input: &Input, context: &mut Context) -> Outcome {
        match self.table().action(input, &context.keymap) {
            Some(KeyAction::Accept) => {
                self.accept(context);
                Outcome::Close
            }
            Some(KeyAction::Cancel) => Outcome::Close,
            None if self.field.edit(input) => Outcome::Taken,
            None => Outcome::Ignored,
        }
    }

    fn input_mode(&self) -> InputMode {
        match self.subject {
            Subject::BoardNumber | Subject::Relabelling => InputMode::Digits,
            Subject::Label(_) => InputMode::Text,
        }
    }

    fn key_hints(&self, context: &Context) -> Vec<KeyHint> {
        self.table().key_hints(&context.keymap)
    }
}
