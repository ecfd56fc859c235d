//! The commands that shift clues and keep a symmetry, with what they say.

use crate::app::context::{Context, Tone};
use crate::app::input::Command;
use crate::app::words::count_of;
use crate::editor::Shift;
use crate::solve::Symmetry;

pub fn shift(shift: Shift, context: &mut Context) {
    context.edit(|editor| editor.shift(shift));
    let lost = context
        .editor
        .typing()
        .past_the_end()
        .iter()
        .flatten()
        .count();
    let way_back = match shift {
        Shift::InsertCell => Command::RemoveCell,
        Shift::InsertRow => Command::RemoveRow,
        Shift::RemoveCell | Shift::RemoveRow => return,
    };
    if lost > 0 && context.notice.is_none() {
        let text = format!(
            "Pushed past r9c9, and not saved: {}. {} shifts back.",
            count_of(lost, "clue"),
            context.how(way_back)
        );
        context.say(Tone::Warning, text);
    }
}

pub fn next_symmetry(context: &mut Context) {
    let symmetry = context.editor.symmetry.next();
    context.editor.symmetry = symmetry;
    let key = context.how(Command::Symmetry);
    let text = match symmetry {
        Symmetry::None => "No symmetry is kept.".into(),
        _ => format!(
            "Keeping {} symmetry. {key} again: {}.",
            symmetry.name(),
            symmetry.next().name()
        ),
    };
    context.say(Tone::Plain, text);
}

/// To the next cell that lacks its partner's clue, or else to the cursor's own partner.
pub fn go_to_partner(context: &mut Context) {
    let editor = &mut context.editor;
    let symmetry = editor.symmetry;
    if symmetry == Symmetry::None {
        let key = context.how(Command::Symmetry);
        context.say(
            Tone::Plain,
            format!("Cells have partners once {key} has picked a symmetry."),
        );
        return;
    }
    let cursor = editor.cursor();
    let lone = symmetry.lone_clues(editor.board().givens());
    // Typing a clue moves the cursor on, so the clue just typed is the nearest one behind it.
    let behind = lone.iter().filter(|&cell| cell <= cursor).last();
    let clue = behind.or(lone.iter().last()).unwrap_or(cursor);
    editor.move_to(symmetry.partner(clue));
}
