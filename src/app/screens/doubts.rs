//! Stepping through what is doubtful in a picture: its cells, and which digits are the givens.

use super::shown_aids::Reaction;
use crate::app::context::Context;
use crate::app::input::{AppCommand, Code, EditCommand, Input, Key, KeyHint, Table};
use crate::app::words::unchecked;
use crate::editor::{Editor, Split, ToCheck};

#[derive(Clone, Copy)]
enum KeyAction {
    Accept,
    Blank,
    Settle(Split),
    SwapOne,
    Postpone,
}

fn table(editor: &Editor) -> Table<KeyAction> {
    let table = match editor.to_check() {
        Some(ToCheck::Split) => Table::new()
            .offer(Code::Enter, "keep", KeyAction::Settle(Split::AsRead))
            .offer('a', "all", KeyAction::Settle(Split::AllGivens))
            .offer('s', "swap", KeyAction::Settle(Split::Swapped))
            .offer('E', "change one", KeyAction::SwapOne),
        _ => Table::new()
            .offer(Code::Enter, "accept", KeyAction::Accept)
            .mention("1-9", "correct")
            .offer(EditCommand::Blank, "blank", KeyAction::Blank)
            .accept(EditCommand::Delete, KeyAction::Blank)
            .accept(EditCommand::Backspace, KeyAction::Blank)
            .offer('E', "given/entry", KeyAction::SwapOne),
    };
    table.offer(Code::Esc, "later", KeyAction::Postpone)
}

pub fn key_hints(context: &Context) -> Vec<KeyHint> {
    table(&context.editor)
        .mention_command(AppCommand::Help, "help")
        .key_hints(&context.keymap)
}

/// Takes a key while there is something to check at the cursor.
pub fn input(input: &Input, context: &mut Context) -> Reaction {
    let digit = input.key().and_then(Key::digit);
    match table(&context.editor).action(input, &context.keymap) {
        Some(KeyAction::Postpone) => return Reaction::Close,
        Some(KeyAction::SwapOne) => {
            context.edit(Editor::swap_given_and_entry);
            return Reaction::Taken;
        }
        Some(KeyAction::Accept) => context.edit(Editor::accept_reading),
        Some(KeyAction::Blank) => context.edit(|editor| editor.correct_reading(None)),
        Some(KeyAction::Settle(split)) => context.edit(|editor| editor.settle_split(split)),
        None if digit.is_some() => context.edit(|editor| editor.correct_reading(digit)),
        None => return Reaction::Ignored,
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

/// What is left to check in the whole document, as in `2 doubtful cells`. None if nothing is.
pub fn remaining(editor: &Editor) -> Option<String> {
    unchecked(editor.document().entries())
}
