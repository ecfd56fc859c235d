//! The commands that change the list of boards, and what they say.

use super::context::{Context, Tone};
use super::input::Command;
use super::words::count_of;
use crate::document::{Direction, ListChange, SourceFile};
use crate::editor::Editor;
use crate::format::Record;

/// Each added board is held whole, and goes into every recovery copy.
const MOST_ADDED: usize = 10_000;

pub fn add_blank(context: &mut Context) {
    context.editor.add_boards(vec![Record::default()]);
}

/// Adds boards to the document, after the one in view.
pub fn join(boards: &SourceFile, context: &mut Context) {
    if boards.count() > MOST_ADDED {
        let text = format!(
            "Cannot add more than {MOST_ADDED} boards at once. ninefold convert joins files of any size."
        );
        context.say(Tone::Failure, text);
        return;
    }
    let whole: Vec<Record> = (0..boards.count())
        .filter_map(|index| boards.get(index).ok())
        .collect();
    let added = count_of(whole.len(), "board");
    let damaged = boards.count() - whole.len();
    context.editor.add_boards(whole);
    if damaged == 0 {
        context.say_with_undo(Tone::Plain, &format!("Added {added}."));
    } else {
        context.say(
            Tone::Warning,
            format!(
                "Added {added}, but not {}",
                count_of(damaged, "damaged one")
            ),
        );
    }
}

pub fn duplicate(context: &mut Context) {
    context.say_with_undo(Tone::Plain, "This is the copy.");
    context.edit(Editor::duplicate_board);
}

pub fn delete(context: &mut Context) {
    let number = context.editor.document().position() + 1;
    context.editor.delete_board();
    context.say_with_undo(Tone::Plain, &format!("Deleted board {number}."));
}

/// `steps` is 1 or -1.
pub fn shift(steps: isize, context: &mut Context) {
    if context.editor.move_board(steps) {
        let number = context.editor.document().position() + 1;
        context.say_with_undo(Tone::Plain, &format!("This is now board {number}."));
    } else {
        let end = if steps < 0 { "first" } else { "last" };
        context.say(Tone::Plain, format!("This board is already the {end}"));
    }
}

pub fn go_to_next_unsolved(context: &mut Context) {
    match context.editor.document().next_unsolved() {
        Some(position) => context.turn_to(Some(position)),
        None => context.say(Tone::Plain, "No other board is unsolved"),
    }
}

/// An undo may reach the list when the user meant the board, so it says what it did there.
pub fn report_undo_or_redo(change: ListChange, direction: Direction, context: &mut Context) {
    let what = match change {
        ListChange::Added => "adding to the list",
        ListChange::Deleted => "deleting from the list",
        ListChange::Moved => "the move",
    };
    let text = match direction {
        Direction::Undo => format!("Undid {what}. {} redoes it.", context.how(Command::Redo)),
        Direction::Redo => format!("Redid {what}"),
    };
    context.say(Tone::Plain, text);
}
