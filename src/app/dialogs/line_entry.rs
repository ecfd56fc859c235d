//! One line to type.

use crate::app::component::{Component, Outcome};
use crate::app::context::Context;
use crate::app::input::{Code, Hint, Input, Table};
use crate::app::parts::TextField;

pub struct LineEntry {
    pub field: TextField,
}

#[derive(Clone, Copy)]
enum Act {
    Accept,
    Cancel,
}

impl LineEntry {
    pub(in crate::app) fn board_number() -> Self {
        Self {
            field: TextField::default().limited_to(20),
        }
    }

    pub fn title(&self, context: &Context) -> String {
        format!("Go to board, 1 to {}", context.editor.document().count())
    }

    fn table(&self) -> Table<Act> {
        Table::new()
            .offer(Code::Enter, "go", Act::Accept)
            .offer(Code::Esc, "cancel", Act::Cancel)
    }

    fn accept(&self, context: &mut Context) {
        let number: Option<usize> = self.field.text().trim().parse().ok();
        context.turn_to(number.and_then(|number| number.checked_sub(1)));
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

    fn hints(&self, context: &Context) -> Vec<Hint> {
        self.table().hints(&context.keymap)
    }
}
