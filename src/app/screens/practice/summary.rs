//! How a round went.

use super::turn::Turn;
use crate::app::input::{Code, Hint, Input, Keymap, Table};
use crate::drill::Round;

pub struct Summary {
    pub round: Box<Round>,
}

#[derive(Clone, Copy)]
enum Act {
    RetryMissed,
    Again,
    Progress,
    Menu,
}

impl Summary {
    fn table(&self) -> Table<Act> {
        let mut table = Table::new();
        if !self.round.missed.is_empty() {
            table = table.offer('m', "retry missed", Act::RetryMissed);
        }
        table
            .offer(Code::Enter, "again", Act::Again)
            .offer('s', "progress", Act::Progress)
            .offer(Code::Esc, "menu", Act::Menu)
    }

    pub(super) fn hints(&self, keymap: &Keymap) -> Vec<Hint> {
        self.table().hints(keymap)
    }

    pub(super) fn input(&self, input: &Input, keymap: &Keymap) -> Turn {
        let drill = self.round.plan.drill;
        match self.table().action(input, keymap) {
            Some(Act::RetryMissed) => Turn::Continue(self.round.of_missed().into()),
            Some(Act::Again) => Turn::Start(drill),
            Some(Act::Progress) => Turn::ShowProgress(Some(drill)),
            Some(Act::Menu) => Turn::ToMenu,
            None => Turn::Ignored,
        }
    }
}
