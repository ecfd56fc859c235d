//! Text that arrives all at once: a paste that the terminal has not marked, or typing that a slow
//! link has bunched up.

use std::collections::VecDeque;

use super::component::Takes;
use super::context::Context;
use super::input::{Command, Group, Key, Keymap, MOST_TAKEN};
use crate::board::{Cell, Grid};
use crate::editor::{Direction, Mode};
use crate::format::Collection;

/// A run of keys this short is typing whatever its keys, such as `g12` and Enter.
const LONGEST_ROLL: usize = 4;

pub enum Reading {
    Typing,
    Paste,
}

/// `taken` characters of `text` have been acted on already.
pub fn read(text: &str, taken: usize, takes: Takes, context: &Context) -> Reading {
    let rest = &text[taken..];
    let is_typing = if takes.is_text() {
        // A line, perhaps with its Enter.
        !rest.trim_end_matches('\n').contains('\n')
    } else if Collection::read(text.into()).is_ok() {
        is_typed_in_full(text, taken, context)
    } else {
        looks_typed(rest, &context.keymap)
    };
    if is_typing {
        Reading::Typing
    } else {
        Reading::Paste
    }
}

/// 81 keys on an empty board give the same board either way, and typing may go on after them.
fn is_typed_in_full(text: &str, taken: usize, context: &Context) -> bool {
    let editor = &context.editor;
    let is_plain = editor.mode() == Mode::Givens && !editor.pencil && context.settings.auto_advance;
    let is_untyped = |cell: Cell| cell.index() < taken || editor.board().digits()[cell].is_none();
    is_plain
        && editor.cursor().index() == taken
        && Cell::all().all(is_untyped)
        && text.parse::<Grid>().is_ok()
}

/// Prose soon has a letter that is no way to move or to fill in a cell.
fn looks_typed(text: &str, keymap: &Keymap) -> bool {
    let keys: Vec<Key> = text.chars().map(Key::typing).collect();
    let is_routine = |key: &Key| {
        let group = keymap.command(*key).map(Command::group);
        key.digit().is_some() || matches!(group, Some(Group::Moving | Group::Typing))
    };
    let is_held = keys.iter().all(|key| *key == keys[0]);
    let is_named_command = keymap.command(keys[0]) == Some(Command::Search)
        && Command::all().any(|command| {
            text.trim_end()
                .get(1..)
                .is_some_and(|name| command.name().starts_with(name))
        });
    keys.len() <= LONGEST_ROLL || is_held || is_named_command || keys.iter().all(is_routine)
}

/// Whether only a key that was pressed by itself may run a command.
pub fn needs_deliberate_key(command: Command) -> bool {
    matches!(
        command,
        Command::Quit
            | Command::Save
            | Command::VimWrite
            | Command::VimQuit
            | Command::VimWriteQuit
            | Command::VimDiscard
            | Command::Restart
            | Command::RevealSolution
            | Command::DeleteBoard
            | Command::InsertRow
            | Command::RemoveRow
    )
}

/// Which of the last keys edited the board. The first keys of a paste are acted on before it can be
/// known for one.
#[derive(Default)]
pub struct RecentKeys(VecDeque<bool>);

impl RecentKeys {
    pub fn note(&mut self, has_edited: bool) {
        self.0.truncate(MOST_TAKEN - 1);
        self.0.push_front(has_edited);
    }

    pub fn take_back(&mut self, keys: usize, context: &mut Context) {
        for has_edited in self.0.drain(..).take(keys) {
            if has_edited {
                context.editor.travel(Direction::Undo);
            }
        }
    }
}
