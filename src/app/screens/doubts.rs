//! Stepping through what is doubtful in a picture: its kind, its digits, borders and sums, and which digits are the
//! givens.

use super::cages::whole_sum;
use super::shown_aids::Reaction;
use crate::app::context::Context;
use crate::app::input::{AppCommand, Code, EditCommand, Input, Key, KeyHint, Table};
use crate::app::words::{digit_keys, unchecked};
use crate::editor::{Editor, Split, ToCheck};
use crate::format::{About, Border, Doubt};

#[derive(Default)]
pub struct Checking {
    /// Whether the kind of Sudoku that was recognised is still to be accepted.
    pub is_at_the_kind: bool,
    /// The first digit of a sum that is not yet whole.
    pub typed: Option<u8>,
}

#[derive(Clone, Copy, PartialEq)]
enum KeyAction {
    AcceptKind,
    ChangeKind,
    Accept,
    Blank,
    EndSum(u8),
    Correct(Border),
    Settle(Split),
    SwapOne,
    Postpone,
}

impl Checking {
    pub fn in_view<'a>(&self, editor: &'a Editor) -> Option<ToCheck<'a>> {
        if self.is_at_the_kind {
            Some(ToCheck::Kind)
        } else {
            editor.to_check()
        }
    }

    fn table(&self, editor: &Editor) -> Table<KeyAction> {
        let accept = Table::new().offer(Code::Enter, "accept", KeyAction::Accept);
        let table = match self.in_view(editor) {
            Some(ToCheck::Kind) => Table::new()
                .offer(Code::Enter, "accept", KeyAction::AcceptKind)
                .offer('r', "rules", KeyAction::ChangeKind),
            Some(ToCheck::Split) => Table::new()
                .offer(Code::Enter, "keep", KeyAction::Settle(Split::AsRead))
                .offer('a', "all", KeyAction::Settle(Split::AllGivens))
                .offer('s', "swap", KeyAction::Settle(Split::Swapped))
                .offer('E', "change one", KeyAction::SwapOne),
            Some(ToCheck::Cell(Doubt {
                about: About::Sum, ..
            })) => match self.typed {
                Some(sum) => Table::new().mention("0-9", "sum").offer(
                    Code::Enter,
                    "that is the sum",
                    KeyAction::EndSum(sum),
                ),
                None => accept.mention("0-9", "correct"),
            },
            Some(ToCheck::Cell(&Doubt {
                about: About::Border(border),
                cell,
                ..
            })) => {
                let opposite = if border.is_drawn(cell, editor.rules()) {
                    "no border"
                } else {
                    "a border"
                };
                accept.offer(' ', opposite, KeyAction::Correct(border))
            }
            _ => accept
                .mention(digit_keys(editor.rules()), "correct")
                .offer(EditCommand::Blank, "blank", KeyAction::Blank)
                .accept(EditCommand::Delete, KeyAction::Blank)
                .accept(EditCommand::Backspace, KeyAction::Blank)
                .offer('E', "given/entry", KeyAction::SwapOne),
        };
        table.offer(Code::Esc, "later", KeyAction::Postpone)
    }

    pub(super) fn key_hints(&self, context: &Context) -> Vec<KeyHint> {
        self.table(&context.editor)
            .mention_command(AppCommand::Help, "help")
            .key_hints(&context.keymap)
    }

    /// Whether this key asks for the dialog that changes the rules.
    pub(super) fn asks_for_other_rules(&self, input: &Input, context: &Context) -> bool {
        self.table(&context.editor).action(input, &context.keymap) == Some(KeyAction::ChangeKind)
    }

    /// Takes a key while there is something to check at the cursor.
    pub(super) fn input(&mut self, input: &Input, context: &mut Context) -> Reaction {
        let action = self.table(&context.editor).action(input, &context.keymap);
        let about = match self.in_view(&context.editor) {
            Some(ToCheck::Cell(doubt)) => Some(doubt.about),
            _ => None,
        };
        let number = input
            .key()
            .and_then(Key::character)
            .and_then(|symbol| symbol.to_digit(10));
        let mut typed = self.typed.take();
        match (action, about, number) {
            (Some(KeyAction::Postpone), ..) => return Reaction::Close,
            (Some(KeyAction::AcceptKind | KeyAction::ChangeKind), ..) => {
                self.is_at_the_kind = false;
                return if context.editor.go_to_doubt() {
                    Reaction::Taken
                } else {
                    Reaction::Close
                };
            }
            (Some(KeyAction::SwapOne), ..) => {
                context.edit(Editor::swap_given_and_entry);
                return Reaction::Taken;
            }
            (Some(KeyAction::Accept), ..) => context.edit(Editor::accept_reading),
            (Some(KeyAction::Blank), ..) => context.edit(|editor| editor.correct_reading(None)),
            (Some(KeyAction::EndSum(sum)), ..) => context.edit(|editor| editor.correct_sum(sum)),
            (Some(KeyAction::Correct(border)), ..) => {
                context.edit(|editor| editor.correct_border(border))
            }
            (Some(KeyAction::Settle(split)), ..) => {
                context.edit(|editor| editor.settle_split(split))
            }
            (None, Some(About::Sum), Some(number)) => {
                let editor = &context.editor;
                if let Some(sum) = whole_sum(
                    &mut typed,
                    number as u8,
                    editor.cage_at_the_cursor(),
                    editor,
                ) {
                    context.edit(|editor| editor.correct_sum(sum));
                }
                self.typed = typed;
            }
            (None, Some(About::Digit), Some(1..)) => {
                context.edit(|editor| editor.correct_reading(input.key().and_then(Key::digit)))
            }
            (None, Some(About::Border(_)), Some(_)) => return Reaction::Taken,
            // Someone who begins to play has accepted the kind.
            (None, _, Some(_)) if self.is_at_the_kind => {
                self.is_at_the_kind = false;
                return Reaction::Ignored;
            }
            (None, ..) => return Reaction::Ignored,
        }
        if context.editor.go_to_doubt() {
            return Reaction::Taken;
        }
        // A correction may have made a puzzle of clashing givens, which can now be played.
        context.editor.show(context.editor.document().position());
        let save = context.how(AppCommand::Save);
        context.confirm(format!("Every doubtful cell is checked. {save} saves."));
        Reaction::Close
    }
}

/// What is left to check in the whole document, as in `2 doubtful cells`. None if nothing is.
pub fn remaining(editor: &Editor) -> Option<String> {
    unchecked(editor.document().entries())
}
