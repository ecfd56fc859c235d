//! Drawing the regions of a jigsaw. The grid shows each cell's region number, and types like a second puzzle.
//! The mouse paints with the region of the cell that it was pressed on.

use super::shown_aids::Reaction;
use crate::app::context::Context;
use crate::app::input::{
    AppCommand, Code, Command, EditCommand, Group, Input, Key, KeyHint, Table, Target,
};
use crate::app::words::digit_keys;
use crate::board::{Cell, Digit, Grid, Rules, Variant};

#[derive(Default)]
pub struct RegionDrawing {
    /// The region that a drag paints with.
    brush: Option<Digit>,
    /// The cells that have been typed in a row, each with the region that it had, for Backspace to take back.
    typed: Vec<(Cell, Option<Digit>)>,
}

#[derive(Clone, Copy)]
enum KeyAction {
    Skip,
    Clear,
    TakeBack,
    Enter,
    Leave,
}

fn table(rules: &Rules) -> Table<KeyAction> {
    let table = Table::new().mention(digit_keys(rules), "region");
    let table = if rules.faults().is_empty() {
        table.offer(Code::Enter, "done", KeyAction::Enter)
    } else {
        table.accept(Code::Enter, KeyAction::Enter)
    };
    table
        .accept(EditCommand::Blank, KeyAction::Skip)
        .accept(EditCommand::Backspace, KeyAction::TakeBack)
        .offer(EditCommand::Delete, "clear", KeyAction::Clear)
        .mention_command(EditCommand::Undo, "undo")
        .mention_command(AppCommand::Save, "save")
        .offer(Code::Esc, "givens", KeyAction::Leave)
}

pub fn key_hints(context: &Context) -> Vec<KeyHint> {
    table(context.editor.rules())
        .mention_command(AppCommand::Help, "help")
        .key_hints(&context.keymap)
}

impl RegionDrawing {
    pub(super) fn input(&mut self, input: &Input, context: &mut Context) -> Reaction {
        let (rules, cursor) = (context.editor.rules().clone(), context.editor.cursor());
        let mut typed = std::mem::take(&mut self.typed);
        match (table(&rules).action(input, &context.keymap), input) {
            (Some(KeyAction::Leave), _) => return leave(context),
            (Some(KeyAction::Enter), _) if rules.faults().is_empty() => return leave(context),
            // Typing has gone on to the next row by itself.
            (Some(KeyAction::Enter), _) if cursor.column() == 0 && !typed.is_empty() => {
                self.typed = typed
            }
            (Some(KeyAction::Enter), _) => context
                .editor
                .move_to(rules.cell(cursor.row() + 1, 0).unwrap_or(cursor)),
            (Some(KeyAction::Clear), _) => context.edit(|editor| editor.set_region(cursor, None)),
            (Some(KeyAction::TakeBack), _) => {
                let (cell, number) = typed.pop().unwrap_or((cursor, None));
                context.edit(|editor| editor.set_region(cell, number));
                self.typed = typed;
            }
            (Some(KeyAction::Skip), _) => self.type_region(None, typed, context),
            (None, &Input::Click(Target::Cell(cell))) => {
                self.brush = rules.map()[cell].or_else(|| rules.unused_region_number());
                self.paint(cell, context);
            }
            (None, &Input::Drag(cell)) => self.paint(cell, context),
            (None, Input::Paste(text)) => match map_in(text, &rules) {
                Some(map) => context.edit(|editor| editor.set_map(&map)),
                None => return Reaction::Ignored,
            },
            (None, _) => match (
                input.key().and_then(Key::digit),
                input.command(&context.keymap),
            ) {
                (Some(number), _) => self.type_region(Some(number), typed, context),
                // These would change digits that are not in view.
                (_, Some(command)) if acts_on_digits(command) => {
                    context.tell("That is for the digits. Esc goes back to them.")
                }
                _ => return Reaction::Ignored,
            },
        }
        if !context.editor.rules().kind().has(Variant::Jigsaw) {
            context.tell("These regions are the usual boxes, so it is no jigsaw.");
        }
        Reaction::Taken
    }

    fn type_region(
        &mut self,
        number: Option<Digit>,
        typed: Vec<(Cell, Option<Digit>)>,
        context: &mut Context,
    ) {
        let (rules, cell) = (context.editor.rules().clone(), context.editor.cursor());
        self.typed = typed;
        if self.typed.last().is_some_and(|&(last, _)| last == cell) {
            return context.warn(format!("That key is past the last cell, {cell}."));
        }
        match context.editor.set_region(cell, number) {
            Ok(()) => {
                self.typed.push((cell, rules.map()[cell]));
                context
                    .editor
                    .move_to(rules.cell_after(cell).unwrap_or(cell));
            }
            Err(refusal) => context.explain(refusal),
        }
    }

    fn paint(&self, cell: Cell, context: &mut Context) {
        context.edit(|editor| editor.set_region(cell, self.brush.or(editor.rules().map()[cell])));
    }
}

fn leave(context: &mut Context) -> Reaction {
    if *context.editor.board().givens() == Grid::EMPTY {
        context.editor.move_to(Cell::FIRST);
    }
    Reaction::Close
}

pub(super) fn acts_on_digits(command: Command) -> bool {
    let is_marking = [
        AppCommand::Mark.into(),
        EditCommand::Pencil.into(),
        EditCommand::CornerMarks.into(),
    ]
    .contains(&command);
    is_marking || matches!(command.group(), Group::Playing | Group::Mending)
}

/// The map in pasted text that has a digit or a letter for each cell. One with a slip in it is taken too, if
/// its regions are numbered from 1.
fn map_in(text: &str, rules: &Rules) -> Option<Grid> {
    let labels: String = text
        .chars()
        .filter(|&symbol| symbol.is_ascii_alphanumeric() || symbol == '.')
        .collect();
    let whole = Rules::of_labels(labels.as_bytes()).filter(|jigsaw| jigsaw.size() == rules.size());
    whole
        .map(|jigsaw| *jigsaw.map())
        .or_else(|| rules.parse_grid(&labels))
}
