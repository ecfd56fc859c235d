//! The question before a cell or the whole solution is shown, since what is seen cannot be undone.

use super::FlowWindow;
use crate::app::component::{Component, InputMode, Outcome};
use crate::app::context::Context;
use crate::app::input::{AppCommand, Code, Command, Input, KeyHint, Table};
use crate::app::parts::Question;
use crate::board::{CellSet, Grid};
use crate::format::Game;
use crate::format::moves::Event;

pub struct Revealing {
    question: Question,
    /// The command that asked, whose second press is the answer.
    command: AppCommand,
    solution: Grid,
}

#[derive(Clone, Copy)]
enum Answer {
    Reveal,
    Cancel,
}

impl Revealing {
    /// None if there is nothing to reveal, which it then says.
    pub(in crate::app) fn ask(
        command: AppCommand,
        solution: Grid,
        context: &mut Context,
    ) -> Option<Self> {
        let editor = &context.editor;
        let cell = editor.cursor();
        let (text, cost) = match command {
            _ if editor.is_solved() => {
                context.tell("The board is full: there is nothing to reveal");
                return None;
            }
            AppCommand::RevealCell if editor.board().givens()[cell].is_some() => {
                context.tell("That is a given: there is nothing to reveal");
                return None;
            }
            AppCommand::RevealCell => (
                format!("Show the digit of {cell}?"),
                " It counts as a hint.",
            ),
            _ => (
                "Show the whole solution?".into(),
                " The game will not count as solved.",
            ),
        };
        let counts = editor.is_playing() && context.scorer.game().is_none_or(Game::is_open);
        let text = text + if counts { cost } else { "" };
        Some(Self {
            question: Question {
                title: "Reveal",
                text,
            },
            command,
            solution,
        })
    }

    pub fn window(&self) -> FlowWindow<'_> {
        FlowWindow::Question(&self.question)
    }

    fn table(&self, context: &Context) -> Table<Answer> {
        let table = match context.keymap.keys(self.command).next() {
            Some(_) => Table::new()
                .offer(self.command, "reveal", Answer::Reveal)
                .accept('y', Answer::Reveal),
            None => Table::new().offer('y', "reveal", Answer::Reveal),
        };
        table
            .accept('n', Answer::Cancel)
            .offer(Code::Esc, "cancel", Answer::Cancel)
    }
}

impl Component for Revealing {
    fn input(&mut self, input: &Input, context: &mut Context) -> Outcome {
        let tidy = context.settings.tidy_marks;
        match self.table(context).action(input, &context.keymap) {
            Some(Answer::Reveal) if self.command == AppCommand::RevealCell => {
                let cell = context.editor.cursor();
                if let Some(digit) = self.solution[cell] {
                    let (name, cells) =
                        (Command::from(self.command).name().into(), CellSet::of(cell));
                    context.note_in_game(Event::Hint { name, cells, digit });
                    context.edit(|editor| editor.reveal_cell(digit, tidy));
                }
            }
            Some(Answer::Reveal) => {
                context.note_in_game(Event::Reveal);
                context.edit(|editor| editor.reveal_solution(&self.solution));
            }
            Some(Answer::Cancel) => {}
            None => return Outcome::Ignored,
        }
        Outcome::Close
    }

    fn input_mode(&self) -> InputMode {
        InputMode::Answer
    }

    fn key_hints(&self, context: &Context) -> Vec<KeyHint> {
        self.table(context).key_hints(&context.keymap)
    }
}
