//! Text that arrives all at once: a paste that the terminal has not marked, or typing that a slow
//! link has bunched up.

use std::collections::VecDeque;

use super::component::InputMode;
use super::context::{Context, Tone};
use super::input::{AidCommand, AppCommand, Command, EditCommand, Group, Key, Keymap, MOST_TAKEN};
use crate::board::{Cell, Grid};
use crate::document::{Direction, SourceFile};
use crate::editor::Mode;
use crate::format::ReadErrorKind;

/// A run of keys this short is typing whatever its keys, such as `g12` and Enter.
const LONGEST_ROLL: usize = 4;
/// A message quotes no more of what was dropped.
const LONGEST_QUOTE: usize = 24;

pub enum Reading {
    Typing,
    /// It holds a board, or a damaged one.
    Paste,
    Neither,
}

/// `taken` characters of `text` have been acted on already.
pub fn read(text: &str, taken: usize, input_mode: InputMode, context: &Context) -> Reading {
    let rest = &text[taken..];
    if input_mode.is_text() {
        // A line, perhaps with its Enter.
        let is_a_line = !rest.trim_end_matches('\n').contains('\n');
        return if is_a_line {
            Reading::Typing
        } else {
            Reading::Paste
        };
    }
    match SourceFile::read(text.into()) {
        Ok(_) if is_typed_in_full(text, taken, context) => Reading::Typing,
        Err(_) if looks_typed(rest, &context.keymap) => Reading::Typing,
        Err(error) if error.kind() == ReadErrorKind::NoBoard => Reading::Neither,
        _ => Reading::Paste,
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
    let key_of = |character| keymap.as_on_a_board(Key::typing(character));
    let keys: Vec<Key> = text.chars().map(key_of).collect();
    // A keypad's comma is a blank. Beside another blank or a line end, it parts the fields of a sheet.
    let is_sheet = text.contains(',') && text.contains(['.', '0', ' ', '\n']);
    let is_routine = |key: &Key| {
        let group = keymap.command(*key).map(Command::group);
        key.digit().is_some() || matches!(group, Some(Group::Moving | Group::Typing))
    };
    let is_held = keys.iter().all(|key| *key == keys[0]);
    let is_named_command = keymap.command(keys[0]) == Some(AppCommand::Search.into())
        && Command::all().any(|command| {
            text.trim_end()
                .get(1..)
                .is_some_and(|name| command.name().starts_with(name))
        });
    keys.len() <= LONGEST_ROLL
        || is_held
        || is_named_command
        || (!is_sheet && keys.iter().all(is_routine))
}

/// For each of the last keys, where the cursor was and whether it edited the board. The first keys
/// of a paste are acted on before it can be known for one.
#[derive(Default)]
pub struct RecentKeys(VecDeque<(Cell, bool)>);

impl RecentKeys {
    pub fn note(&mut self, cursor: Cell, has_edited: bool) {
        self.0.truncate(MOST_TAKEN - 1);
        self.0.push_front((cursor, has_edited));
    }

    pub fn take_back(&mut self, keys: usize, context: &mut Context) {
        for (cursor, has_edited) in self.0.drain(..).take(keys) {
            if has_edited {
                context.editor.undo_or_redo(Direction::Undo);
            }
            context.editor.move_to(cursor);
        }
    }
}

/// The keys that were not acted on. They are reported after the rest, which would wipe a message.
#[derive(Default)]
pub struct Dropped(Option<(Reason, String)>);

#[derive(Clone, Copy)]
pub enum Reason {
    InABurst,
    BeforeTheQuestion,
    Cancelled,
}

impl Dropped {
    pub fn note(&mut self, reason: Reason, keys: String) {
        match &mut self.0 {
            Some((_, earlier)) => *earlier += &format!(" {keys}"),
            None => self.0 = Some((reason, keys)),
        }
    }

    pub fn note_text(&mut self, reason: Reason, text: &str) {
        if !text.is_empty() {
            self.note(reason, format!("\"{}\"", text.replace('\n', "↵")));
        }
    }

    pub fn report(&mut self, context: &mut Context) {
        let Some((reason, mut keys)) = self.0.take() else {
            return;
        };
        if let Some((end, _)) = keys.char_indices().nth(LONGEST_QUOTE) {
            keys.replace_range(end.., if keys.ends_with('"') { "…\"" } else { "…" });
        }
        let why = match reason {
            Reason::InABurst => "the keys came all at once, as in a paste",
            Reason::BeforeTheQuestion => "it came before this question showed",
            Reason::Cancelled => "it was typed for what you cancelled",
        };
        context.say(Tone::Warning, format!("Dropped {keys}: {why}."));
    }
}
