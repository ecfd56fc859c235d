//! Stepping through the validator's one pass.

use super::{App, Code, Command, Event, Screen, Target};
use crate::board::{Cell, Grid};
use crate::rules::{self, Visit};

pub struct Watch {
    visits: Vec<Visit>,
    pub at: Cell,
}

impl Watch {
    pub(super) fn new(grid: &Grid) -> Self {
        Self {
            visits: rules::trace(grid),
            at: Cell::FIRST,
        }
    }

    pub fn visit(&self) -> &Visit {
        &self.visits[self.at.index()]
    }

    /// The visits up to and with this one.
    pub fn so_far(&self) -> &[Visit] {
        &self.visits[..=self.at.index()]
    }

    fn step(&mut self, cells: isize) {
        self.at = Cell::from_index(self.at.index().saturating_add_signed(cells).min(80));
    }

    fn go_to_next_repeat(&mut self) {
        let repeats = || {
            self.visits
                .iter()
                .filter(|visit| visit.repeats().next().is_some())
                .map(|visit| visit.cell)
        };
        self.at = repeats()
            .find(|&cell| cell > self.at)
            .or(repeats().next())
            .unwrap_or(Cell::from_index(80));
    }
}

impl App {
    /// False if the input means nothing here.
    pub(super) fn watch_input(&mut self, input: &Event) -> bool {
        let command = self.command_of(input);
        let Screen::Watch(watch) = &mut self.screen else {
            return false;
        };
        let code = if let Event::Key(key) = input {
            key.plain()
        } else {
            None
        };
        match (input, code, command.and_then(Command::direction)) {
            (_, _, Some((down, right))) => watch.step(9 * down + right),
            (_, Some(Code::Char(' ') | Code::Enter), _) => watch.step(1),
            (_, Some(Code::Backspace), _) => watch.step(-1),
            (_, Some(Code::Home), _) => watch.step(-80),
            (_, Some(Code::End), _) => watch.step(80),
            (&Event::Scroll(cells), ..) => watch.step(cells),
            (&Event::Click(Target::Cell(cell)), ..) => watch.at = cell,
            _ if command == Some(Command::NextConflict) => watch.go_to_next_repeat(),
            _ if code == Some(Code::Esc) || command == Some(Command::Watch) => {
                self.screen = Screen::Editor
            }
            _ => return false,
        }
        true
    }
}
