//! A command that takes a digit or two as its next keys. It asks in the message line.

use crate::app::component::{Action, Component, Outcome};
use crate::app::context::Context;
use crate::app::input::{Code, Command, EditCommand, Input, Key, KeyHint, Table};
use crate::board::{Cell, Colour, Digit};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DigitPrompt {
    Mark,
    Colour,
    Highlight,
    Row,
    ColumnOfRow(Digit),
}

impl DigitPrompt {
    pub fn question(self) -> String {
        match self {
            Self::Mark => "Which mark?".into(),
            Self::Colour => "Which colour?".into(),
            Self::Highlight => "Highlight which digit?".into(),
            Self::Row => "Go to which row?".into(),
            Self::ColumnOfRow(row) => format!("Row {row}, and which column?"),
        }
    }

    /// `digit` is None for a blank.
    fn answer(&mut self, digit: Option<Digit>, context: &mut Context) -> Outcome {
        match (*self, digit) {
            (Self::Highlight, _) => context.editor.highlighted = digit,
            (Self::Colour, _) => match digit.map(Colour) {
                Some(colour) if colour.named_index().is_none() => return Outcome::Taken,
                colour => context.edit(|editor| editor.toggle_colour(colour)),
            },
            (Self::Mark, Some(digit)) => context.edit(|editor| editor.toggle_mark(digit)),
            (Self::Row, Some(row)) => {
                *self = Self::ColumnOfRow(row);
                return Outcome::Taken;
            }
            (Self::ColumnOfRow(row), Some(column)) => {
                context.editor.move_to(Cell::numbered(row, column));
            }
            (_, None) => {}
        }
        Outcome::Close
    }
}

impl Component for DigitPrompt {
    fn input(&mut self, input: &Input, context: &mut Context) -> Outcome {
        let digit = input.key().and_then(Key::digit);
        let is_naming_a_cell = matches!(self, Self::Row | Self::ColumnOfRow(_));
        match (digit, input.command(&context.keymap)) {
            (Some(_), _) | (_, Some(Command::Edit(EditCommand::Blank | EditCommand::Delete))) => {
                self.answer(digit, context)
            }
            // As in `r4c7`.
            _ if is_naming_a_cell
                && matches!(input.key().and_then(Key::character), Some('r' | 'c')) =>
            {
                Outcome::Taken
            }
            (_, Some(command)) if command.direction().is_some() => {
                Outcome::CloseAnd(Action::Run(command))
            }
            _ => Outcome::Close,
        }
    }

    fn key_hints(&self, context: &Context) -> Vec<KeyHint> {
        let table = match self {
            Self::Colour => Table::new()
                .mention("1-4", "colour")
                .mention_command(EditCommand::Blank, "none"),
            Self::Highlight => Table::new()
                .mention("1-9", "digit")
                .mention_command(EditCommand::Blank, "none"),
            Self::Mark => Table::new().mention("1-9", "mark"),
            Self::Row => Table::new().mention("1-9", "row"),
            Self::ColumnOfRow(_) => Table::new().mention("1-9", "column"),
        };
        table
            .offer(Code::Esc, "cancel", ())
            .key_hints(&context.keymap)
    }
}
