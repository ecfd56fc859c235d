//! The commands that shift clues, paste, or change the list of boards, with what each says.

use crate::app::component::{Action, Intent, Outcome};
use crate::app::context::{Context, Tone};
use crate::app::input::{Dropped, EditCommand, dropped};
use crate::app::words::count_of;
use crate::board::{Digit, Grid, MarkKind, Square};
use crate::document::{Direction, ListChange, SourceFile};
use crate::editor::Mode;
use crate::editor::{Editor, Shift};
use crate::format::Record;
use crate::solve::{Symmetry, listed};
use crate::store::Loaded;

pub fn shift_clues(shift: Shift, context: &mut Context) {
    context.edit(|editor| editor.shift(shift));
    let lost = context
        .editor
        .typing()
        .past_the_end()
        .iter()
        .flatten()
        .count();
    let way_back = match shift {
        Shift::InsertCell => EditCommand::RemoveCell,
        Shift::InsertRow => EditCommand::RemoveRow,
        Shift::RemoveCell | Shift::RemoveRow => return,
    };
    if lost > 0 && context.notice.is_none() {
        let text = format!(
            "Pushed past {}, and not saved: {}. {} shifts back.",
            context.editor.rules().last_cell(),
            count_of(lost, "clue"),
            context.how(way_back)
        );
        context.warn(text);
    }
}

pub fn restart(context: &mut Context) {
    context.stop_timer();
    let record = context.editor.document().record();
    let board = &record.board;
    let entries = match board.entries().len() {
        1 => "1 entry".into(),
        count => format!("{count} entries"),
    };
    let parts = [
        (board.has_entries(), entries.as_str()),
        (board.has_any_marks(), "the marks"),
        (board.has_colours(), "the colours"),
        (record.time_played().is_some(), "the time"),
        (record.result().hints > 0, "the count of hints"),
    ];
    let cleared = Vec::from_iter(
        parts
            .into_iter()
            .filter_map(|(is_there, part)| is_there.then_some(part)),
    );
    let undo = context.how(EditCommand::Undo);
    context.tell(if cleared.is_empty() {
        "There are only the givens.".into()
    } else {
        format!("Cleared {}. {undo} brings it all back.", listed(cleared))
    });
    context.edit(Editor::restart);
}

pub fn next_symmetry(context: &mut Context) {
    let symmetry = context.editor.symmetry.next();
    context.editor.symmetry = symmetry;
    let key = context.how(EditCommand::Symmetry);
    let text = match symmetry {
        Symmetry::None => "No symmetry is kept.".into(),
        _ => format!(
            "Keeping {} symmetry. {key} changes it to {}.",
            symmetry.name(),
            symmetry.next().name()
        ),
    };
    context.tell(text);
}

/// To the next cell that lacks its partner's clue, or else to the cursor's own partner.
pub fn go_to_partner(context: &mut Context) {
    let editor = &mut context.editor;
    let symmetry = editor.symmetry;
    if symmetry == Symmetry::None {
        let key = context.how(EditCommand::Symmetry);
        context.tell(format!(
            "Cells have partners once {key} has picked a symmetry."
        ));
        return;
    }
    let cursor = editor.cursor();
    let lone = symmetry.lone_clues(editor.board().givens(), editor.rules());
    // Typing a clue moves the cursor on, so the clue just typed is the nearest one behind it.
    let behind = lone.iter().filter(|&cell| cell <= cursor).last();
    let clue = behind.or(lone.iter().last()).unwrap_or(cursor);
    editor.move_to(symmetry.partner(clue, editor.rules()));
}

/// One board replaces the one in view. Several are a new document, unless a place was made for them.
/// A path is a file that was dropped, and opens.
pub fn paste(text: &str, context: &mut Context) -> Outcome {
    match dropped(text) {
        None => {}
        Some(Dropped::File(spellings)) => {
            let paths = spellings.iter().map(|path| context.expanded(path));
            return Outcome::Do(Action::Leave(Intent::OpenFile(paths.collect())));
        }
        Some(Dropped::SeveralFiles) => {
            context.fail("Cannot open several files at once: drop one at a time.");
            return Outcome::Taken;
        }
    }
    let boards = match SourceFile::read(text.into()) {
        Ok(boards) => boards,
        Err(error) => {
            context.fail(format!("Cannot paste: {error}"));
            return Outcome::Taken;
        }
    };
    match boards.get(0) {
        Ok(mut record) if boards.count() == 1 => {
            // Whoever has chosen the rules of an empty board means them for the digits that are pasted there.
            let (own, pasted) = (context.editor.rules(), record.board.rules());
            let is_waiting =
                *context.editor.board().givens() == Grid::EMPTY && own.size() == pasted.size();
            if is_waiting && !record.kind.states_its_rules() && !pasted.kind().has_variants() {
                record.board.set_rules(own.clone());
            }

            match record.kind.caveat() {
                Some(caveat) => context.warn(format!("Pasted, but {caveat}.")),
                None => context.say_with_undo(Tone::Plain, "Pasted a board."),
            }
            context.edit(|editor| editor.replace(record));
            Outcome::Taken
        }
        _ if context.editor.document().count() > 1 && context.editor.is_blank() => {
            join(&Loaded::unnamed(boards), context);
            Outcome::Taken
        }
        _ => {
            let words = format!("Pasted {} boards", boards.count());
            Outcome::Do(Action::Leave(Intent::Show(boards, words)))
        }
    }
}

/// Each added board is held whole, and goes into every recovery copy.
const MOST_ADDED: usize = 10_000;

pub fn add_blank(context: &mut Context) {
    context.editor.add_boards(vec![Record::default()]);
}

/// Adds boards to the document, after the one in view.
pub fn join(loaded: &Loaded, context: &mut Context) {
    let boards = &loaded.source;
    if boards.count() > MOST_ADDED {
        let text = format!(
            "Cannot add more than {MOST_ADDED} boards at once. ninefold convert joins files of any size."
        );
        context.fail(text);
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
        context.warn(format!(
            "Added {added}, but not {}",
            count_of(damaged, "damaged one")
        ));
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
pub fn move_board(steps: isize, context: &mut Context) {
    if context.editor.move_board(steps) {
        let number = context.editor.document().position() + 1;
        context.say_with_undo(Tone::Plain, &format!("This is now board {number}."));
    } else {
        let end = if steps < 0 { "first" } else { "last" };
        context.tell(format!("This board is already the {end}"));
    }
}

pub fn go_to_next_unsolved(context: &mut Context) {
    match context.editor.document().next_unsolved() {
        Some(position) => context.turn_to(Some(position)),
        None => context.tell("No other board is unsolved"),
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
        Direction::Undo => format!(
            "Undid {what}. {} redoes it.",
            context.how(EditCommand::Redo)
        ),
        Direction::Redo => format!("Redid {what}"),
    };
    context.tell(text);
}

pub fn type_digit(digit: Digit, context: &mut Context) {
    let advance = context.settings.auto_advance;
    let tidy = context.settings.tidy_marks;
    let editor = &context.editor;
    if let Square::Entry(entry) = editor.board().get(editor.cursor())
        && editor.mode() == Mode::Givens
        && !(editor.pencil.is_some() || editor.has_selection())
        && editor.rules().digits().contains(digit)
    {
        let (cell, play) = (editor.cursor(), context.how(EditCommand::Mode));
        let undo = context.how(EditCommand::Undo);
        context.warn(format!("A given has replaced your {entry} at {cell}. {undo} undoes it, and {play} goes to Play."));
    }
    context.edit(|editor| match editor.mode() {
        _ if editor.pencil.is_some() || editor.has_selection() => {
            editor.toggle_mark(editor.pencil.unwrap_or(MarkKind::Candidate), digit)
        }
        Mode::Givens => editor.type_given(Some(digit), advance),
        Mode::Play => editor.type_entry(digit, tidy),
    });
}
