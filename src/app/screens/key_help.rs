//! The editor's help, made from the command table.

use crate::app::component::HelpSection;
use crate::app::input::{Command, Group, Key, Keymap};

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
