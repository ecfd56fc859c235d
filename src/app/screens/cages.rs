//! Drawing the cages of a killer. The editor's selection is the cage in hand. The arrows add free cells to it,
//! and its sum ends it, so a cage of three cells takes four keys.

use super::regions::acts_on_digits;
use super::shown_aids::Reaction;
use crate::app::context::Context;
use crate::app::input::{
    AidCommand, AppCommand, Code, Command, EditCommand, Input, Key, KeyHint, Table,
};
use crate::board::{Cage, Cell, CellSet};
use crate::editor::Editor;

#[derive(Default)]
pub struct CageDrawing {
    /// The first digit of a sum that is not yet whole.
    pub typed: Option<u8>,
    /// The cells that the arrows have left, in order, for Backspace to go back to.
    trail: Vec<Cell>,
}

#[derive(Clone, Copy)]
enum KeyAction {
    /// Ends the cage in hand with what has been typed of its sum.
    EndCage,
    TakeBack,
    DropCage,
    Remove,
    /// Enter after a sum is a habit, and must do no harm.
    Nothing,
    Leave,
}

impl CageDrawing {
    /// The cells that a sum would be for: the selection, or else the cursor's cage.
    pub fn cells_in_hand(editor: &Editor) -> CellSet {
        let own = editor
            .rules()
            .cage_of(editor.cursor())
            .filter(|_| !editor.has_selection());
        own.map_or(editor.selection(), Cage::cells)
    }

    fn table(&self, editor: &Editor) -> Table<KeyAction> {
        let table = Table::new().accept(EditCommand::Backspace, KeyAction::TakeBack);
        let is_in_a_cage = editor.rules().cage_of(editor.cursor()).is_some();
        let is_covered = editor.rules().cells_with_no_cage().is_empty();
        if self.typed.is_some() || editor.has_selection() {
            return table
                .mention("0-9", "sum")
                .offer(
                    Code::Enter,
                    if self.typed.is_some() {
                        "that is the sum"
                    } else {
                        "no sum"
                    },
                    KeyAction::EndCage,
                )
                .mention_command(EditCommand::Backspace, "back")
                .accept(EditCommand::Delete, KeyAction::Remove)
                .offer(Code::Esc, "cancel", KeyAction::DropCage);
        }
        let table = if is_covered {
            table
                .mention_command(EditCommand::Mode, "play")
                .accept(Code::Enter, KeyAction::Leave)
        } else {
            table.accept(Code::Enter, KeyAction::Nothing)
        };
        let table = if is_in_a_cage {
            table
                .mention("0-9", "new sum")
                .offer(EditCommand::Delete, "remove", KeyAction::Remove)
        } else {
            table
                .mention("←↓↑→", "add cells")
                .mention("0-9", "sum")
                .accept(EditCommand::Delete, KeyAction::Nothing)
        };
        table
            .mention_command(EditCommand::Undo, "undo")
            .mention_command(AppCommand::Save, "save")
            .offer(Code::Esc, "givens", KeyAction::Leave)
    }

    pub(super) fn key_hints(&self, offers_mending: bool, context: &Context) -> Vec<KeyHint> {
        let mut hints = Table::<()>::new()
            .mention_command(AidCommand::Suspects, "find the slip")
            .key_hints(&context.keymap);
        hints.retain(|_| offers_mending);
        hints.extend(
            self.table(&context.editor)
                .mention_command(AppCommand::Help, "help")
                .key_hints(&context.keymap),
        );
        hints
    }

    pub(super) fn input(&mut self, input: &Input, context: &mut Context) -> Reaction {
        if let Some(digit) = input
            .key()
            .and_then(Key::character)
            .and_then(|symbol| symbol.to_digit(10))
        {
            self.type_digit(digit as u8, context);
            return Reaction::Taken;
        }
        let action = self.table(&context.editor).action(input, &context.keymap);
        let Self { typed, mut trail } = std::mem::take(self);
        let editor = &mut context.editor;
        match (action, input.command(&context.keymap)) {
            (Some(KeyAction::Leave), _) => return Reaction::Close,
            (Some(KeyAction::Nothing), _) => {}
            (Some(KeyAction::EndCage), _) => {
                context.edit(|editor| editor.set_cage(Self::cells_in_hand(editor), typed))
            }
            (Some(KeyAction::Remove), _) => context.edit(Editor::remove_cages),
            (Some(KeyAction::TakeBack), _) if typed.is_some() => self.trail = trail,
            (Some(KeyAction::TakeBack), _) if !trail.is_empty() => {
                editor.move_to(trail[0]);
                for &cell in &trail {
                    editor.select_to(cell);
                }
                trail.pop();
                self.trail = trail;
            }
            (Some(KeyAction::TakeBack | KeyAction::DropCage), _) => {
                editor.move_to(editor.selection().first().unwrap_or_default())
            }
            (
                None,
                Some(Command::Edit(
                    arrow @ (EditCommand::Left
                    | EditCommand::Down
                    | EditCommand::Up
                    | EditCommand::Right),
                )),
            ) => {
                let (cursor, free) = (editor.cursor(), editor.rules().cells_with_no_cage());
                let next = Command::from(arrow)
                    .direction()
                    .and_then(|(down, right)| editor.rules().offset(cursor, down, right))
                    .unwrap_or(cursor);
                if !free.contains(cursor) || !free.contains(next) {
                    return Reaction::Ignored;
                }
                trail.extend((next != cursor).then_some(cursor));
                self.trail = trail;
                editor.select_to(next);
            }
            (None, Some(command))
                if command == EditCommand::Blank.into()
                    || (acts_on_digits(command) && command != AidCommand::Suspects.into()) =>
            {
                context.tell("That is for the digits. Esc goes back to them.");
            }
            (None, _) => return Reaction::Ignored,
        }
        Reaction::Taken
    }

    fn type_digit(&mut self, digit: u8, context: &mut Context) {
        let cells = Self::cells_in_hand(&context.editor);
        let Some(sum) = whole_sum(&mut self.typed, digit, cells, &context.editor) else {
            return;
        };
        match context.editor.set_cage(cells, Some(sum)) {
            Ok(()) => self.trail.clear(),
            Err(refusal) => context.explain(refusal),
        }
    }
}

/// The sum of these cells once `digit` ends it. Otherwise that digit is kept as `typed`.
///
/// No sum of several cells begins with a digit that could be a whole sum of theirs, so none needs Enter.
/// One cell does need it, or a sum that was typed before its cells would make a cage of each digit.
pub(super) fn whole_sum(
    typed: &mut Option<u8>,
    digit: u8,
    cells: CellSet,
    editor: &Editor,
) -> Option<u8> {
    let is_whole = cells.len() > 1
        && Cage::possible_sums(cells.len(), editor.rules().size()).contains(&digit.into());
    let sum = typed
        .take()
        .map(|tens| 10 * tens + digit)
        .or(is_whole.then_some(digit));
    *typed = sum.is_none().then_some(digit);
    sum
}
