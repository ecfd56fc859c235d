//! A timed game at rest, with its board hidden.

use crate::app::component::{Component, Outcome};
use crate::app::context::Context;
use crate::app::input::{Code, Command, Hint, Input, Table};

pub struct Pause;

#[derive(Clone, Copy)]
enum Act {
    Resume,
    Stop,
    Forget,
}

fn table() -> Table<Act> {
    Table::new()
        .offer(Command::Timer, "go on", Act::Resume)
        .accept(' ', Act::Resume)
        .accept(Code::Enter, Act::Resume)
        .accept(Code::Esc, Act::Resume)
        .offer('s', "stop timing", Act::Stop)
        .offer('z', "stop at zero", Act::Forget)
        .mention_command(Command::Quit, "quit")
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
            (Some(Act::Resume), Some(timer)) => timer.resume(context.now),
            (Some(Act::Forget), _) => {
                context.timer = None;
                let game = context.editor.document().id();
                context.editor.set_time_played(game, None);
            }
            (Some(Act::Stop | Act::Resume), _) => context.timer = None,
        }
        Outcome::Close
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        table().hints(&context.keymap)
    }
}
