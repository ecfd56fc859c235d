//! What the editor says about its keys: in the footer those that fit the moment, and in help all of them.

use super::aids::Aid;
use super::shown_aids::Detail;
use crate::app::component::HelpSection;
use crate::app::context::Context;
use crate::app::input::{
    AidCommand, AppCommand, Code, Command, EditCommand, Group, Key, KeyHint, Keymap, Table,
};
use crate::app::words::digit_keys;
use crate::board::MarkKind;
use crate::editor::{Editor, Mode};
use crate::solve::Symmetry;
use crate::solve::advice::has_complete_marks;

pub fn key_hints(
    aid: Option<&Aid>,
    offers_mending: bool,
    offers_review: bool,
    context: &Context,
) -> Vec<KeyHint> {
    let editor = &context.editor;
    let table = Table::new();
    let table = match aid {
        Some(Aid::Slips(list)) => return list.key_hints(&context.keymap),
        Some(Aid::Hint(hint)) if hint.detail == Detail::Where => {
            table.mention_command(AidCommand::Hint, "explain")
        }
        Some(Aid::Hint(hint)) if hint.can_be_walked() => table
            .mention("←→", "links")
            .mention_command(AidCommand::Hint, "apply")
            .mention_command(AidCommand::NextStep, "next step"),
        Some(Aid::Hint(_)) => table
            .mention_command(AidCommand::Hint, "apply")
            .mention_command(AidCommand::NextStep, "next step"),
        Some(_) => table,
        None if offers_review => table
            .offer(Code::Enter, "review", ())
            .mention_command(AppCommand::Generate, "new puzzle"),
        None => for_editing(editor, offers_mending),
    };
    let names_technique = aid.and_then(Aid::named_technique).is_some();
    let table = if names_technique {
        table.mention_command(AppCommand::Practice, "practise it")
    } else {
        table
    };
    let is_lending_marks = matches!(aid, Some(Aid::Hint(hint)) if hint.shows_candidates(editor.board()))
        && !has_complete_marks(editor.board());
    let table = if is_lending_marks {
        table.mention_command(EditCommand::FillCandidates, "keep marks")
    } else {
        table
    };
    let can_close = aid.is_some() || editor.has_selection();
    let table = if can_close {
        table.offer(Code::Esc, "close", ())
    } else {
        table
    };
    let is_list = editor.document().count() > 1;
    let is_game = editor.mode() == Mode::Play;
    // What does not fit is dropped from the right.
    let later: [(Command, &str, bool); 5] = [
        (AppCommand::Boards.into(), "boards", is_list),
        (EditCommand::Undo.into(), "undo", true),
        (AppCommand::Save.into(), "save", true),
        (EditCommand::Mode.into(), "givens", is_game && !can_close),
        (
            AppCommand::Practice.into(),
            "practice",
            !is_list && !names_technique,
        ),
    ];
    let offered = later.into_iter().filter(|&(.., is_offered)| is_offered);
    let table = offered
        .fold(table, |table, (command, name, _)| {
            table.mention_command(command, name)
        })
        .mention_command(AppCommand::Help, "help");
    // On a narrow screen, an aid's own keys matter more.
    let table = match aid {
        Some(_) => table,
        None => table.mention_command(AppCommand::Quit, "quit"),
    };
    table.key_hints(&context.keymap)
}

/// What the key for marks switches to. It leads through corner marks only on a board that has some.
pub fn next_pencil(editor: &Editor) -> Option<MarkKind> {
    match editor.pencil {
        None => Some(MarkKind::Candidate),
        Some(MarkKind::Candidate) => editor
            .board()
            .has_corner_marks()
            .then_some(MarkKind::Corner),
        Some(MarkKind::Corner) => None,
    }
}

fn for_editing(editor: &Editor, offers_mending: bool) -> Table<()> {
    let table = Table::new();

    let digits = digit_keys(editor.rules());
    let other_digits = match next_pencil(editor) {
        None => "digits",
        Some(MarkKind::Candidate) => "marks",
        Some(MarkKind::Corner) => "corners",
    };
    match editor.mode() {
        _ if editor.has_selection() => table
            .mention(digits, "mark")
            .mention_command(AppCommand::Colour, "colour")
            .mention_command(EditCommand::Delete, "clear"),
        Mode::Play if offers_mending => {
            table.mention_command(AidCommand::Suspects, "find the slip")
        }
        Mode::Givens if offers_mending => table
            .mention_command(AidCommand::Suspects, "find the slip")
            .mention_command(EditCommand::Mode, "play"),
        Mode::Givens if editor.symmetry != Symmetry::None => table
            .mention(digits, "type")
            .mention_command(AppCommand::SetterTools, "setter's tools"),
        Mode::Givens => table
            .mention(digits, "type")
            .mention_command(EditCommand::Blank, "blank")
            .mention_command(EditCommand::Mode, "play"),
        Mode::Play => table
            .mention_command(EditCommand::Pencil, other_digits)
            .mention_command(AidCommand::Hint, "hint")
            .mention_command(AidCommand::CheckEntries, "check")
            .mention_command(EditCommand::FillCandidates, "fill")
            .mention_command(AppCommand::Timer, "clock"),
    }
}

/// Commands that share a row, so that help stays at two pages.
#[rustfmt::skip]
const FAMILIES: [(&[Command], &str); 7] = {
    use {AppCommand as A, Command::{App, Edit}, EditCommand as E};
    [
        (&[Edit(E::PreviousBoard), Edit(E::NextBoard)], "previous or next board"),
        (&[Edit(E::Left), Edit(E::Down), Edit(E::Up), Edit(E::Right)], "move"),
        (
            &[Edit(E::SelectLeft), Edit(E::SelectDown), Edit(E::SelectUp), Edit(E::SelectRight)],
            "select; or drag, Ctrl+click",
        ),
        (&[Edit(E::InsertCell), Edit(E::RemoveCell)], "insert or remove a cell"),
        (&[Edit(E::InsertRow), Edit(E::RemoveRow)], "insert or remove a row"),
        (&[App(A::RevealCell), App(A::RevealSolution)], "reveal this cell, or all"),
        (&[App(A::Examples), App(A::Generate)], "an example, or a new puzzle"),
    ]
};

/// The keys of the mode in use come first.
pub fn sections(mode: Mode, keymap: &Keymap) -> Vec<HelpSection> {
    let groups = match mode {
        Mode::Givens => Group::FOR_GIVENS,
        Mode::Play => Group::FOR_PLAY,
    };
    groups.map(|group| section(group, keymap)).into()
}

fn section(group: Group, keymap: &Keymap) -> HelpSection {
    let mut section = HelpSection::new(group.title(), &[]);
    if group == Group::Typing {
        section.rows.push(("1-9".into(), "place a digit"));
    }
    let has_key = |command: &Command| keymap.keys(*command).next().is_some();
    for command in Command::all().filter(|command| command.group() == group) {
        let family = FAMILIES
            .into_iter()
            .find(|(members, _)| members.contains(&command) && members.iter().all(has_key));
        match family {
            Some((members, text)) if command == members[0] => {
                section.rows.push((keys_of(members, keymap), text))
            }
            Some(_) => {}
            None if has_key(&command) => section.rows.push((keymap.label(command), command.help())),
            // Its menu shows it.
            None if command.menu_letter().is_some() => {}
            None => section.by_name.push(keymap.how(command)),
        }
    }
    section
}

/// The first key of each member. Four members' second keys follow, if all have one: `←↓↑→ hjkl`.
fn keys_of(members: &[Command], keymap: &Keymap) -> String {
    let (between, sets) = if members.len() > 2 { ("", 2) } else { (" ", 1) };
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
    (0..sets).filter_map(set).collect::<Vec<_>>().join(" ")
}
