//! Stepping through a method of checking a board, or through one with a bug.

use crate::app::component::{Component, HelpSection, Outcome};
use crate::app::context::Context;
use crate::app::input::{AppCommand, Code, EditCommand, Input, KeyHint, Table, Target};
use crate::app::parts::{cycled, stepped};
use crate::board::{Cell, Grid};
use crate::lesson::{Bug, Step, Subject, Trace};
use crate::rules::Method;

pub struct Watch {
    pub trace: Trace,
    /// The index of the step on show.
    pub at: usize,
    /// The editor's board, as opposed to the one that exposes a bug.
    own_board: Grid,
}

#[derive(Clone, Copy)]
enum KeyAction {
    /// Moves this many visits on.
    Step(isize),
    NextRepeat,
    NextMethod,
    NextBug,
    OtherBoard,
    Close,
}

impl Watch {
    pub(in crate::app) fn new(grid: &Grid) -> Self {
        Self {
            trace: Trace::new(Subject::Method(Method::default()), *grid),
            at: 0,
            own_board: *grid,
        }
    }

    pub fn step(&self) -> &Step {
        &self.trace.steps[self.at]
    }

    /// The steps up to and with this one.
    pub fn so_far(&self) -> &[Step] {
        &self.trace.steps[..=self.at]
    }

    pub fn is_at_end(&self) -> bool {
        self.at + 1 == self.trace.steps.len()
    }

    fn table(&self) -> Table<KeyAction> {
        let table = Table::new()
            .mention("←→", "step")
            .accept(EditCommand::Right, KeyAction::Step(1))
            .accept(EditCommand::Left, KeyAction::Step(-1))
            .accept(EditCommand::Down, KeyAction::Step(9))
            .accept(EditCommand::Up, KeyAction::Step(-9))
            .accept(' ', KeyAction::Step(1))
            .accept(Code::Enter, KeyAction::Step(1))
            .accept(Code::Backspace, KeyAction::Step(-1))
            .accept(Code::Home, KeyAction::Step(isize::MIN))
            .accept(Code::End, KeyAction::Step(isize::MAX))
            .offer('m', "method", KeyAction::NextMethod)
            .offer('b', "bug", KeyAction::NextBug);
        let table = match self.trace.bug() {
            None => table.offer(
                EditCommand::NextConflict,
                "next repeat",
                KeyAction::NextRepeat,
            ),
            Some(_) => {
                let board = if self.trace.grid == self.own_board {
                    "its board"
                } else {
                    "your board"
                };
                table
                    .offer(
                        EditCommand::NextConflict,
                        "next fault",
                        KeyAction::NextRepeat,
                    )
                    .offer('o', board, KeyAction::OtherBoard)
            }
        };
        table
            .mention_command(AppCommand::Help, "help")
            .offer(Code::Esc, "close", KeyAction::Close)
            .accept(AppCommand::Watch, KeyAction::Close)
    }

    fn restart(&mut self, subject: Subject, grid: Grid) {
        self.trace = Trace::new(subject, grid);
        self.at = 0;
    }

    fn next_method(&mut self) {
        let method = cycled(&Method::ALL, self.trace.method(), 1);
        self.restart(Subject::Method(method), self.own_board);
    }

    fn next_bug(&mut self) {
        let options: Vec<_> = [None].into_iter().chain(Bug::ALL.map(Some)).collect();
        match cycled(&options, self.trace.bug(), 1) {
            Some(bug) => self.restart(Subject::Bug(bug), bug.exposing_board()),
            None => self.restart(Subject::Method(Method::BitMasks), self.own_board),
        }
    }

    fn change_board(&mut self) {
        let grid = match self.trace.bug() {
            Some(bug) if self.trace.grid == self.own_board => bug.exposing_board(),
            _ => self.own_board,
        };
        self.restart(self.trace.subject, grid);
    }

    /// Goes to the next repeat, or with a bug to where that goes wrong. After the last one it goes to
    /// the end, and then round.
    fn go_to_next_repeat(&mut self) {
        let trace = &self.trace;
        let is_a_stop = |&at: &usize| match trace.bug() {
            Some(_) => trace.fault_at(at).is_some(),
            None => !trace.steps[at].repeats().is_empty(),
        };
        let last = trace.steps.len() - 1;
        let first = if self.is_at_end() { 0 } else { self.at + 1 };
        self.at = (first..last).find(is_a_stop).unwrap_or(last);
    }

    /// In three passes, to its visit in the pass in view.
    fn go_to(&mut self, cell: Cell) {
        let pass = self.step().checks[0].unit.kind();
        let is_it = |step: &Step| step.cell == cell && step.checks[0].unit.kind() == pass;
        self.at = self.trace.steps.iter().position(is_it).unwrap_or(self.at);
    }
}

impl Component for Watch {
    fn input(&mut self, input: &Input, context: &mut Context) -> Outcome {
        match (self.table().action(input, &context.keymap), input) {
            (Some(KeyAction::Step(visits)), _) | (None, &Input::Scroll(visits)) => {
                self.at = stepped(self.at, visits, self.trace.steps.len());
            }
            (Some(KeyAction::NextRepeat), _) => self.go_to_next_repeat(),
            (Some(KeyAction::NextMethod), _) => self.next_method(),
            (Some(KeyAction::NextBug), _) => self.next_bug(),
            (Some(KeyAction::OtherBoard), _) => self.change_board(),
            (Some(KeyAction::Close), _) => return Outcome::Close,
            (None, &Input::Click(Target::Cell(cell))) => self.go_to(cell),
            (None, _) => return Outcome::Ignored,
        }
        Outcome::Taken
    }

    fn key_hints(&self, context: &Context) -> Vec<KeyHint> {
        self.table().key_hints(&context.keymap)
    }

    fn help(&self, context: &Context) -> Vec<HelpSection> {
        let keymap = &context.keymap;
        let rows = [
            (
                &*keymap.label(EditCommand::Right),
                "the next visit to a cell",
            ),
            (&keymap.label(EditCommand::Left), "the visit before"),
            (&keymap.label(EditCommand::Down), "nine visits on"),
            (&keymap.label(EditCommand::Up), "nine visits back"),
            ("Home End", "the first, the last visit"),
            (
                &keymap.label(EditCommand::NextConflict),
                "the next repeat, or fault",
            ),
            ("m", "the next of three methods"),
            ("b", "the next of four bugs"),
            ("o", "a bug's board, or yours"),
            ("Esc", "back to the editor"),
            ("r c b [ ]", "in the code, count from 0"),
        ];
        vec![HelpSection::new("Watching the validator", &rows)]
    }
}
