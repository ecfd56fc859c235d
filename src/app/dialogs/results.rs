//! This is the table of results, which sums up the solved games in the list of games.

use std::collections::BTreeSet;

use crate::app::component::{Component, Outcome, Wait};
use crate::app::context::Context;
use crate::app::input::{AppCommand, Code, EditCommand, Input, KeyHint, Table};
use crate::app::parts::cycled;
use crate::app::request::{Reply, Store};
use crate::board::SudokuKind;
use crate::store::games::ListedGame;

pub struct Results {
    /// None until they have been read.
    pub games: Option<Vec<ListedGame>>,
    pub kind: SudokuKind,
}

#[derive(Clone, Copy)]
enum KeyAction {
    /// Goes this many kinds on.
    Turn(isize),
    Close,
}

impl Results {
    /// The kinds that have been solved, with the one in view.
    fn kinds(&self) -> Vec<SudokuKind> {
        let solved = self
            .games
            .iter()
            .flatten()
            .filter(|game| game.finished.is_some());
        Vec::from_iter(
            solved
                .map(ListedGame::kind)
                .chain([self.kind])
                .collect::<BTreeSet<_>>(),
        )
    }

    fn table(&self) -> Table<KeyAction> {
        let table = if self.kinds().len() > 1 {
            Table::new().mention("←→", "other kinds")
        } else {
            Table::new()
        };
        table
            .accept(EditCommand::Left, KeyAction::Turn(-1))
            .accept(EditCommand::Right, KeyAction::Turn(1))
            .offer(Code::Esc, "close", KeyAction::Close)
            .accept(Code::Enter, KeyAction::Close)
            .accept(AppCommand::Quit, KeyAction::Close)
    }

    pub(in crate::app) fn read(context: &mut Context) -> Self {
        context.request(Store::ListGames);
        Self {
            games: None,
            kind: context.editor.rules().kind(),
        }
    }
}

impl Component for Results {
    fn input(&mut self, input: &Input, context: &mut Context) -> Outcome {
        match self.table().action(input, &context.keymap) {
            Some(KeyAction::Close) => Outcome::Close,
            Some(KeyAction::Turn(steps)) => {
                self.kind = cycled(&self.kinds(), self.kind, steps);
                Outcome::Taken
            }
            None => Outcome::Ignored,
        }
    }

    fn key_hints(&self, context: &Context) -> Vec<KeyHint> {
        self.table().key_hints(&context.keymap)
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
