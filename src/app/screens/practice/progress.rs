//! Choosing whose progress is charted.

use super::turn::StageOutcome;
use crate::app::input::{Code, Input, KeyHint, Keymap, Table};
use crate::app::parts::{cycled, picked, rows_moved};
use crate::drill::Drill;

pub struct ProgressChart {
    pub drill: Drill,
}

/// Its one action is to go back.
fn table() -> Table<()> {
    Table::new()
        .mention("↑↓", "choose a drill")
        .offer(Code::Esc, "menu", ())
}

impl ProgressChart {
    pub(super) fn key_hints(&self, keymap: &Keymap) -> Vec<KeyHint> {
        table().key_hints(keymap)
    }

    pub(super) fn input(&mut self, input: &Input, keymap: &Keymap) -> StageOutcome {
        if table().action(input, keymap).is_some() {
            return StageOutcome::ToMenu;
        }
        let arrows = input.direction(keymap).map(|(down, right)| down + right);
        self.drill = match (
            picked(input, Drill::ALL.len()),
            arrows.or(rows_moved(input, keymap)),
        ) {
            (Some(row), _) => Drill::ALL[row],
            (None, Some(steps)) => cycled(&Drill::ALL, self.drill, steps),
            (None, None) => return StageOutcome::Ignored,
        };
        StageOutcome::Taken
    }
}
