//! The keys that the editor's footer offers: those that fit the moment, and then the usual ones.

use super::aids::Aid;
use super::hints::Detail;
use crate::app::context::Context;
use crate::app::input::{Code, Command, KeyHint, Table};
use crate::editor::{Editor, Mode};
use crate::solve::Symmetry;

pub fn key_hints(aid: Option<&Aid>, offers_mending: bool, context: &Context) -> Vec<KeyHint> {
    let editor = &context.editor;
    let table = Table::new();
    let table = match aid {
        Some(Aid::Slips(list)) => return list.key_hints(&context.keymap),
        Some(Aid::Hint(hint)) if hint.detail == Detail::Where => {
            table.mention_command(Command::Hint, "explain")
        }
        Some(Aid::Hint(hint)) if hint.can_be_walked() => table
            .mention("←→", "links")
            .mention_command(Command::Hint, "apply")
            .mention_command(Command::NextStep, "next step"),
        Some(Aid::Hint(_)) => table
            .mention_command(Command::Hint, "apply")
            .mention_command(Command::NextStep, "next step"),
        Some(_) => table,
        None => for_editing(editor, offers_mending),
    };
    let can_close = aid.is_some() || editor.has_selection();
    let table = if can_close {
        table.offer(Code::Esc, "close", ())
    } else {
        table
    };
    let (elsewhere, name) = match editor.document().count() {
        1 => (Command::Practice, "practice"),
        _ => (Command::Boards, "boards"),
    };
    let table = table
        .mention_command(Command::Undo, "undo")
        .mention_command(Command::Save, "save")
        .mention_command(elsewhere, name)
        .mention_command(Command::Help, "help");
    // On a narrow screen, an aid's own keys matter more.
    let table = match aid {
        Some(_) => table,
        None => table.mention_command(Command::Quit, "quit"),
    };
    table.key_hints(&context.keymap)
}

fn for_editing(editor: &Editor, offers_mending: bool) -> Table<()> {
    let table = Table::new();
    let other_mode = match editor.mode() {
        Mode::Givens => "play",
        Mode::Play => "givens",
    };
    let other_digits = if editor.pencil { "digits" } else { "marks" };
    match editor.mode() {
        _ if editor.has_selection() => table
            .mention("1-9", "mark")
            .mention_command(Command::Colour, "colour")
            .mention_command(Command::Delete, "clear"),
        _ if offers_mending => table
            .mention_command(Command::Suspects, "find the slip")
            .mention_command(Command::Mode, other_mode),
        Mode::Givens if editor.symmetry != Symmetry::None => table
            .mention_command(Command::Partner, "partner")
            .mention_command(Command::Undetermined, "open cells")
            .mention_command(Command::Finish, "finish"),
        Mode::Givens => table
            .mention("1-9", "type")
            .mention_command(Command::Blank, "blank")
            .mention_command(Command::Mode, other_mode),
        Mode::Play => table
            .mention_command(Command::Pencil, other_digits)
            .mention_command(Command::Hint, "hint")
            .mention_command(Command::Mode, other_mode),
    }
}
