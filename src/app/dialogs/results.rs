//! The table of finished games.

use crate::app::component::{Component, Outcome, Wait};
use crate::app::context::Context;
use crate::app::input::{AppCommand, Code, Input, KeyHint, Table};
use crate::app::request::{Reply, Store};
use crate::store::results::Standing;

pub struct Results {
    /// None until they have been read.
    pub standings: Option<Vec<Standing>>,
}

fn table() -> Table<()> {
    Table::new()
        .offer(Code::Esc, "close", ())
        .accept(Code::Enter, ())
        .accept(AppCommand::Quit, ())
}

impl Results {
    pub(in crate::app) fn read(context: &mut Context) -> Self {
        context.request(Store::ReadResults);
        Self { standings: None }
    }
}

impl Component for Results {
    fn input(&mut self, input: &Input, context: &mut Context) -> Outcome {
        match table().action(input, &context.keymap) {
            Some(()) => Outcome::Close,
            None => Outcome::Ignored,
        }
    }

    fn key_hints(&self, context: &Context) -> Vec<KeyHint> {
        table().key_hints(&context.keymap)
    }

    fn receive(&mut self, reply: Reply, _: &mut Context) -> Outcome {
        if let Reply::Results(standings) = reply {
            self.standings = Some(standings);
        }
        Outcome::Taken
    }

    fn wait(&self) -> Option<Wait> {
        self.standings.is_none().then(Wait::default)
    }
}
