//! What the editor says about its keys: in the footer those that fit the moment, and in help all of them.

use super::aids::Aid;
use super::shown_aids::Detail;
use crate::app::component::HelpSection;
use crate::app::context::Context;
use crate::app::input::{Code, Command, Group, Key, KeyHint, Keymap, Table};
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

/// Commands that share a row, so that help stays at two pages.
const FAMILIES: [(&[Command], &str); 4] = [
    (
        &[Command::Left, Command::Down, Command::Up, Command::Right],
        "move",
    ),
    (
        &[
            Command::SelectLeft,
            Command::SelectDown,
            Command::SelectUp,
            Command::SelectRight,
        ],
        "select cells; or drag",
    ),
    (
        &[Command::InsertCell, Command::RemoveCell],
        "insert or remove a cell",
    ),
    (
        &[Command::InsertRow, Command::RemoveRow],
        "insert or remove a row",
    ),
];

pub fn sections(keymap: &Keymap) -> Vec<HelpSection> {
    Group::TITLES
        .map(|(group, title)| section(group, title, keymap))
        .into()
}

fn section(group: Group, title: &'static str, keymap: &Keymap) -> HelpSection {
    let mut section = HelpSection::new(title, &[]);
    if group == Group::Typing {
        section.rows.push(("1-9".into(), "place a digit"));
    }
    let has_key = |command: &Command| keymap.keys(*command).next().is_some();
    for command in Command::all().filter(|command| command.group() == group) {
        let family = FAMILIES
            .iter()
            .find(|(members, _)| members.contains(&command) && members.iter().all(has_key));
        match family {
            Some((members, text)) if members[0] == command => {
                section.rows.push((keys_of(members, keymap), text))
            }
            Some(_) => {}
            None if has_key(&command) => section.rows.push((keymap.label(command), command.help())),
            None => section.by_name.push(keymap.how(command)),
        }
    }
    section
}

/// The first key of each member, and then the second if all have one: `←↓↑→ hjkl`.
fn keys_of(members: &[Command], keymap: &Keymap) -> String {
    let between = if members.len() > 2 { "" } else { " " };
    let set = |nth: usize| {
        let names = members
            .iter()
            .map(|&member| keymap.keys(member).nth(nth).map(Key::with_arrows));
        let text = names.collect::<Option<Vec<_>>>()?.join(between);
        Some(match text.strip_prefix("Shift+") {
            Some(rest) => format!("Shift{}", rest.replace("Shift+", "")),
            None => text,
        })
    };
    (0..2).filter_map(set).collect::<Vec<_>>().join(" ")
}
