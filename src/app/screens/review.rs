//! Stepping through the doubtful cells of a picture.

use super::shown_aids::Reaction;
use crate::app::context::Context;
use crate::app::input::{AppCommand, Code, EditCommand, Input, Key, KeyHint, Keymap, Table};
use crate::app::words::count_of;
use crate::editor::Editor;

#[derive(Clone, Copy)]
enum KeyAction {
    Accept,
    Blank,
    Postpone,
}

fn table() -> Table<KeyAction> {
    Table::new()
        .offer(Code::Enter, "accept", KeyAction::Accept)
        .mention("1-9", "correct")
        .offer(EditCommand::Blank, "blank", KeyAction::Blank)
        .accept(EditCommand::Delete, KeyAction::Blank)
        .accept(EditCommand::Backspace, KeyAction::Blank)
        .mention_command(EditCommand::GivenOrEntry, "given/entry")
        .offer(Code::Esc, "later", KeyAction::Postpone)
}

pub fn key_hints(keymap: &Keymap) -> Vec<KeyHint> {
    table()
        .mention_command(AppCommand::Help, "help")
        .key_hints(keymap)
}

/// Takes a key while the cursor is on a doubtful cell.
pub fn input(input: &Input, context: &mut Context) -> Reaction {
    let digit = input.key().and_then(Key::digit);
    match table().action(input, &context.keymap) {
        Some(KeyAction::Postpone) => return Reaction::Close,
        Some(KeyAction::Accept) => context.editor.accept_reading(),
        Some(KeyAction::Blank) => context.edit(|editor| editor.correct_reading(None)),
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

/// What is left to check, as in `2 doubtful cells`. None if nothing is.
pub fn remaining(editor: &Editor) -> Option<String> {
    let count = editor.document().doubts().count();
    (count > 0).then(|| count_of(count, "doubtful cell"))
}
