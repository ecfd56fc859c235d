//! A timed game at rest, with its board hidden.

use crate::app::component::{Component, Outcome};
use crate::app::context::Context;
use crate::app::input::{AppCommand, Code, Input, KeyHint, Table};
use crate::format::moves::Event;

pub struct Pause;

#[derive(Clone, Copy)]
enum KeyAction {
    Resume,
    Hide,
}

fn table() -> Table<KeyAction> {
    Table::new()
        .offer(AppCommand::Timer, "go on", KeyAction::Resume)
        .accept(' ', KeyAction::Resume)
        .accept(Code::Enter, KeyAction::Resume)
        .accept(Code::Esc, KeyAction::Resume)
        .offer('s', "hide the clock", KeyAction::Hide)
        .mention_command(AppCommand::Quit, "quit")
}

impl Pause {
    pub(in crate::app) fn begin(context: &mut Context) -> Self {
        context.stop_timer();
        Self
    }
}

impl Component for Pause {
    fn input(&mut self, input: &Input, context: &mut Context) -> Outcome {
        let Some(action) = table().action(input, &context.keymap) else {
            return Outcome::Ignored;
        };
        context.scorer.timer.is_shown = matches!(action, KeyAction::Resume);
        if context.scorer.timer.is_shown || context.editor.board().is_played() {
            context.note_in_game(Event::Clock);
        }
        Outcome::Close
    }

    fn key_hints(&self, context: &Context) -> Vec<KeyHint> {
        table().key_hints(&context.keymap)
    }
}
