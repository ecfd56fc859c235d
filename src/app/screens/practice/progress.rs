//! Choosing whose progress is charted.

use super::turn::Turn;
use crate::app::input::{Code, Hint, Input, Keymap, Table};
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
    pub(super) fn hints(&self, keymap: &Keymap) -> Vec<Hint> {
        table().hints(keymap)
    }

    pub(super) fn input(&mut self, input: &Input, keymap: &Keymap) -> Turn {
        if table().action(input, keymap).is_some() {
            return Turn::ToMenu;
        }
        let arrows = input.direction(keymap).map(|(down, right)| down + right);
        self.drill = match (
            picked(input, Drill::ALL.len()),
            arrows.or(rows_moved(input, keymap)),
        ) {
            (Some(row), _) => Drill::ALL[row],
            (None, Some(steps)) => cycled(&Drill::ALL, self.drill, steps),
            (None, None) => return Turn::Ignored,
        };
        Turn::Taken
    }
}
