//! Choosing whose progress is charted.

use super::turn::Turn;
use crate::app::input::{Code, Hint, Input, Keymap, Table};
use crate::app::parts::rows_moved;
use crate::drill::Drill;

pub struct ProgressChart {
    /// None for all drills together, which is the first row.
    pub drill: Option<Drill>,
}

/// Its one action is to go back.
fn table() -> Table<()> {
    Table::new()
        .mention("↑↓", "choose a drill")
        .offer(Code::Esc, "menu", ())
}

impl ProgressChart {
    pub fn row(&self) -> usize {
        self.drill.map_or(0, |drill| drill as usize + 1)
    }

    pub(super) fn hints(&self, keymap: &Keymap) -> Vec<Hint> {
        table().hints(keymap)
    }

    pub(super) fn input(&mut self, input: &Input, keymap: &Keymap) -> Turn {
        if table().action(input, keymap).is_some() {
            return Turn::ToMenu;
        }
        let arrows = input.direction(keymap).map(|(down, right)| down + right);
        let rows = Drill::ALL.len() as isize + 1;
        let moved = arrows
            .or(rows_moved(input, keymap))
            .map(|steps| (self.row() as isize + steps).rem_euclid(rows) as usize);
        let Some(row) = input.clicked_item().or(moved) else {
            return Turn::Ignored;
        };
        self.drill = row
            .checked_sub(1)
            .and_then(|index| Drill::ALL.get(index).copied());
        Turn::Taken
    }
}
