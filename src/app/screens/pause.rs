//! A timed game at rest, with its board hidden.

use crate::app::component::{Component, Outcome};
use crate::app::context::Context;
use crate::app::input::{AppCommand, Code, Input, KeyHint, Table};

pub struct Pause;

#[derive(Clone, Copy)]
enum KeyAction {
    Resume,
    Stop,
    Forget,
}

fn table() -> Table<KeyAction> {
    Table::new()
        .offer(AppCommand::Timer, "go on", KeyAction::Resume)
        .accept(' ', KeyAction::Resume)
        .accept(Code::Enter, KeyAction::Resume)
        .accept(Code::Esc, KeyAction::Resume)
        .offer('s', "stop timing", KeyAction::Stop)
        .offer('z', "stop at zero", KeyAction::Forget)
        .mention_command(AppCommand::Quit, "quit")
}

impl Pause {
    pub(in crate::app) fn begin(context: &mut Context) -> Self {
        if let Some(timer) = &mut context.timer {
            timer.pause(context.now);
        }
        Self
    }
}

impl Component for Pause {
    fn input(&mut self, input: &Input, context: &mut Context) -> Outcome {
        match (table().action(input, &context.keymap), &mut context.timer) {
            (None, _) => return Outcome::Ignored,
            (Some(KeyAction::Resume), Some(timer)) => timer.resume(context.now),
            (Some(KeyAction::Forget), _) => {
                context.timer = None;
                let game = context.editor.document().id();
                context.editor.set_time_played(game, None);
            }
            (Some(KeyAction::Stop | KeyAction::Resume), _) => context.timer = None,
        }
        Outcome::Close
    }

    fn key_hints(&self, context: &Context) -> Vec<KeyHint> {
        table().key_hints(&context.keymap)
    }
}
