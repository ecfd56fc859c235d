//! This is the table of results, which sums up the solved games in the list of games.

use crate::app::component::{Component, Outcome, Wait};
use crate::app::context::Context;
use crate::app::input::{AppCommand, Code, Input, KeyHint, Table};
use crate::app::request::{Reply, Store};
use crate::store::games::ListedGame;

pub struct Results {
    /// None until they have been read.
    pub games: Option<Vec<ListedGame>>,
}

fn table() -> Table<()> {
    Table::new()
        .offer(Code::Esc, "close", ())
        .accept(Code::Enter, ())
        .accept(AppCommand::Quit, ())
}

impl Results {
    pub(in crate::app) fn read(context: &mut Context) -> Self {
        context.request(Store::ListGames);
        Self { games: None }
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
        if let Reply::Games(games) = reply {
            self.games = Some(games);
        }
        Outcome::Taken
    }

    fn wait(&self) -> Option<Wait> {
        self.games.is_none().then(Wait::default)
    }
}
