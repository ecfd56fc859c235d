//! The likely slips, one of them previewed on the grid.

use crate::app::context::{Context, Tone};
use crate::app::input::{Code, Command, Input, KeyHint, Keymap, Table};
use crate::app::parts::{rows_moved, stepped};
use crate::solve::slips::{Diagnosis, Slip};

#[derive(Clone, Debug)]
pub struct SlipList {
    pub diagnosis: Diagnosis,
    /// One past the last slip is the board as it was typed.
    pub chosen: usize,
}

pub enum Reaction {
    Ignored,
    Taken,
    Close,
}

#[derive(Clone, Copy)]
enum KeyAction {
    Mend,
    Next,
    Close,
}

impl SlipList {
    pub fn new(diagnosis: Diagnosis) -> Self {
        Self {
            diagnosis,
            chosen: 0,
        }
    }

    pub fn slip(&self) -> Option<&Slip> {
        self.diagnosis.slips.get(self.chosen)
    }

    fn table(&self) -> Table<KeyAction> {
        let table = match self.slip() {
            Some(_) => Table::new().offer(Code::Enter, "mend", KeyAction::Mend),
            None => Table::new().accept(Code::Enter, KeyAction::Close),
        };
        table
            .mention("↑↓", "choose")
            .accept(Command::Suspects, KeyAction::Next)
            .offer(Code::Esc, "close", KeyAction::Close)
    }

    pub(super) fn key_hints(&self, keymap: &Keymap) -> Vec<KeyHint> {
        self.table().key_hints(keymap)
    }

    pub(super) fn input(&mut self, input: &Input, context: &mut Context) -> Reaction {
        let count = self.diagnosis.slips.len() + 1;
        let rows = rows_moved(input, &context.keymap).filter(|&rows| rows != 0);
        match (
            self.table().action(input, &context.keymap),
            input.clicked_item(),
            rows,
        ) {
            (Some(KeyAction::Mend), ..) => {
                self.mend(context);
                return Reaction::Close;
            }
            (Some(KeyAction::Close), ..) => return Reaction::Close,
            (Some(KeyAction::Next), ..) => self.chosen = (self.chosen + 1) % count,
            (None, Some(item), _) => self.chosen = item.min(count - 1),
            (None, None, Some(rows)) => self.chosen = stepped(self.chosen, rows, count),
            (None, None, None) => return Reaction::Ignored,
        }
        Reaction::Taken
    }

    fn mend(&self, context: &mut Context) {
        let Some(slip) = self.slip() else {
            return;
        };
        let text = match slip.row_to_type() {
            Some(row) => format!("Now type row {}.", row + 1),
            None => format!("Mended: {}.", slip.cause()),
        };
        context.say_with_undo(Tone::Good, &text);
        context.edit(|editor| editor.mend(slip));
    }
}
