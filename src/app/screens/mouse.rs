//! This is what the mouse does on the editor's grid and pad.
//!
//! Usually a cell is clicked first, and then its digit on the pad. The mouse can also hold a digit, which each
//! click then puts into a cell.

use super::edits::type_digit;
use crate::app::context::Context;
use crate::app::input::{Input, Target};
use crate::board::{Cell, Digit, Square};
use crate::editor::{Editor, Mode};

#[derive(Default)]
pub struct Mouse {
    /// Whether the pad chooses a digit to hold.
    pub is_holding: bool,
    pub held: Option<Digit>,
    /// The cell in which the button went down, until the mouse leaves that. A hand wobbles, and that is no drag.
    pressed: Option<Cell>,
}

impl Mouse {
    /// False if it held nothing.
    pub(super) fn let_go(&mut self) -> bool {
        self.held = None;
        std::mem::take(&mut self.is_holding)
    }

    pub(super) fn switch_holding(&mut self, context: &mut Context) {
        if context.editor.mode() == Mode::Givens {
            context.tell("A digit can be held only in Play.");
        } else if !self.let_go() {
            self.is_holding = true;
            context.tell("Click a digit of the pad, and then each cell that it goes in.");
        }
    }

    /// False if the input is not the mouse's, or is a click that acts as a key.
    pub(super) fn takes(&mut self, input: &Input, context: &mut Context) -> bool {
        let editor = &mut context.editor;
        match *input {
            Input::Click(Target::Pad(digit)) if self.held == Some(digit) => _ = self.let_go(),
            Input::Click(Target::Pad(digit))
                if self.is_holding || would_change_nothing(digit, editor) =>
            {
                (self.is_holding, self.held) = (true, Some(digit));
                context.tell(format!(
                    "Click each cell for a {digit}. Click the {digit} again to let go."
                ));
            }
            Input::Click(Target::Cell(cell)) => {
                self.pressed = Some(cell);
                editor.move_to(cell);
                match (self.held, editor.board().get(cell)) {
                    (Some(digit), Square::Empty) => type_digit(digit, context),
                    // A second click takes the digit back. Any other digit is safe from a stray click.
                    (Some(digit), Square::Entry(entry))
                        if digit == entry && editor.pencil.is_none() =>
                    {
                        context.edit(Editor::erase)
                    }
                    _ => {}
                }
            }
            Input::CtrlClick(cell) => {
                self.pressed = Some(cell);
                editor.toggle_selected(cell);
            }
            Input::Drag(cell) if self.pressed == Some(cell) => {}
            Input::Drag(cell) => {
                self.pressed = None;
                editor.select_to(cell);
            }
            _ => return false,
        }
        true
    }
}

/// Such a click can only be meant to choose the digit.
fn would_change_nothing(digit: Digit, editor: &Editor) -> bool {
    let is_taken = match editor.board().get(editor.cursor()) {
        Square::Given(_) => true,
        Square::Entry(entry) => entry == digit || editor.pencil.is_some(),
        Square::Empty => false,
    };
    is_taken && editor.mode() == Mode::Play && !editor.has_selection()
}
