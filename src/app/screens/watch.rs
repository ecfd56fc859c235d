//! Stepping through the validator's one pass.

use crate::app::component::{Component, HelpSection, Outcome};
use crate::app::context::Context;
use crate::app::input::{Code, Command, Hint, Input, Keymap, Table, Target};
use crate::board::{Cell, Grid};
use crate::rules::{self, Visit};

pub struct Watch {
    visits: Vec<Visit>,
    pub at: Cell,
}

#[derive(Clone, Copy)]
enum Act {
    /// So many cells on.
    Step(isize),
    NextRepeat,
    Close,
}

fn table() -> Table<Act> {
    Table::new()
        .offer(Command::Right, "forward", Act::Step(1))
        .offer(Command::Left, "back", Act::Step(-1))
        .accept(Command::Down, Act::Step(9))
        .accept(Command::Up, Act::Step(-9))
        .accept(' ', Act::Step(1))
        .accept(Code::Enter, Act::Step(1))
        .accept(Code::Backspace, Act::Step(-1))
        .accept(Code::Home, Act::Step(-80))
        .accept(Code::End, Act::Step(80))
        .offer(Command::NextConflict, "next repeat", Act::NextRepeat)
        .offer(Code::Esc, "close", Act::Close)
        .accept(Command::Watch, Act::Close)
}

impl Watch {
    pub(in crate::app) fn new(grid: &Grid) -> Self {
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

    /// It goes round, and to the end if there is none.
    fn go_to_next_repeat(&mut self) {
        let repeating = self
            .visits
            .iter()
            .filter(|visit| visit.repeats().next().is_some());
        let mut cells = repeating.map(|visit| visit.cell);
        let first = cells.clone().next();
        self.at = cells
            .find(|&cell| cell > self.at)
            .or(first)
            .unwrap_or(Cell::from_index(80));
    }
}

impl Component for Watch {
    fn input(&mut self, input: &Input, context: &mut Context) -> Outcome {
        match (table().action(input, &context.keymap), input) {
            (Some(Act::Step(cells)), _) | (None, &Input::Scroll(cells)) => self.step(cells),
            (Some(Act::NextRepeat), _) => self.go_to_next_repeat(),
            (Some(Act::Close), _) => return Outcome::Close,
            (None, &Input::Click(Target::Cell(cell))) => self.at = cell,
            (None, _) => return Outcome::Ignored,
        }
        Outcome::Taken
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        table().hints(&context.keymap)
    }

    fn help(&self, keymap: &Keymap) -> Vec<HelpSection> {
        let rows = [
            (keymap.label(Command::Right), "the next cell"),
            (keymap.label(Command::Left), "the cell before"),
            (keymap.label(Command::Down), "a row on"),
            (keymap.label(Command::Up), "a row back"),
            ("Home End".into(), "the first, the last cell"),
            (keymap.label(Command::NextConflict), "the next repeat"),
            ("Esc".into(), "back to the editor"),
        ];
        vec![HelpSection {
            by_name: Vec::new(),
            title: "Watching the validator",
            rows: rows.into(),
        }]
    }
}
