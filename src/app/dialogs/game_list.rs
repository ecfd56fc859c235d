//! This is the list of all the user's games, from which one can be continued, reviewed or deleted.

use crate::app::component::{Action, Component, Intent, Outcome, Wait};
use crate::app::context::Context;
use crate::app::input::{AppCommand, Code, EditCommand, Input, KeyHint, Table};
use crate::app::parts::{Viewport, rows_moved, stepped};
use crate::app::request::{Reply, Store};
use crate::store::games::{GameKey, ListedGame};

#[derive(Default)]
pub struct GameList {
    /// The newest comes first. None until they have been read.
    pub games: Option<Vec<ListedGame>>,
    pub selected: usize,
    pub viewport: Viewport,
    /// The games that have been deleted here, each with the row that it had.
    deleted: Vec<(usize, ListedGame)>,
    /// Whether the last key deleted a game.
    pub has_just_deleted: bool,
}

#[derive(Clone, Copy)]
enum KeyAction {
    Continue,
    Review,
    Delete,
    Restore,
    Results,
    /// Moves the selection this many rows down.
    Jump(isize),
    Close,
}

impl GameList {
    pub(in crate::app) fn read(context: &mut Context) -> Self {
        context.note_time();
        context.request(Store::ListGames);
        Self::default()
    }

    pub fn chosen(&self) -> Option<&ListedGame> {
        self.games.as_ref()?.get(self.selected)
    }

    fn table(&self) -> Table<KeyAction> {
        let mut table = Table::new()
            .accept(Code::Home, KeyAction::Jump(isize::MIN))
            .accept(Code::End, KeyAction::Jump(isize::MAX));
        if !self.deleted.is_empty() {
            table = table.offer(EditCommand::Undo, "undo", KeyAction::Restore);
        }
        if let Some(game) = self.chosen() {
            if game.board().is_some() {
                let verb = if game.is_over() { "open" } else { "continue" };
                table = table.offer(Code::Enter, verb, KeyAction::Continue).offer(
                    'v',
                    "review",
                    KeyAction::Review,
                );
            }
            table = table
                .offer('d', "delete", KeyAction::Delete)
                .accept(Code::Delete, KeyAction::Delete)
                .offer('r', "results", KeyAction::Results);
        }
        table
            .accept(AppCommand::Quit, KeyAction::Close)
            .offer(Code::Esc, "close", KeyAction::Close)
    }

    fn continue_chosen(&self, context: &Context) -> Outcome {
        let in_view = context.scorer.game().map(GameKey::of);
        match self.chosen().filter(|game| game.board().is_some()) {
            Some(game)
                if Some(&game.key) == in_view.as_ref()
                    && game
                        .board()
                        .is_some_and(|board| board.digits() == context.editor.board().digits()) =>
            {
                Outcome::Close
            }
            Some(game) => Outcome::CloseAnd(Action::Leave(Intent::Resume(game.clone().into()))),
            None => Outcome::Taken,
        }
    }
}

impl Component for GameList {
    fn input(&mut self, input: &Input, context: &mut Context) -> Outcome {
        let second_click =
            (input.clicked_item() == Some(self.selected)).then_some(KeyAction::Continue);
        let moved = self
            .viewport
            .rows_moved(input)
            .or(rows_moved(input, &context.keymap));
        let action = self
            .table()
            .action(input, &context.keymap)
            .or(second_click)
            .or(moved.map(KeyAction::Jump));
        self.has_just_deleted = matches!(action, Some(KeyAction::Delete));
        let games = self.games.get_or_insert_default();
        let mut rows = 0;
        match action {
            Some(KeyAction::Close) => return Outcome::Close,
            Some(KeyAction::Continue) => return self.continue_chosen(context),
            Some(KeyAction::Review) => {
                return Outcome::Do(Action::Review(self.chosen().cloned().map(Box::new)));
            }
            Some(KeyAction::Results) => {
                return Outcome::CloseAnd(Action::Run(AppCommand::Results.into()));
            }
            Some(KeyAction::Delete) => {
                let game = games.remove(self.selected);
                context.request(Store::DeleteGame(game.key.clone()));
                self.deleted.push((self.selected, game));
            }
            Some(KeyAction::Restore) => {
                if let Some((row, game)) = self.deleted.pop() {
                    context.request(Store::RestoreGame(game.key.clone()));
                    games.insert(row, game);
                    self.selected = row;
                }
            }
            Some(KeyAction::Jump(down)) => rows = down,
            None => self.selected = input.clicked_item().unwrap_or(self.selected),
        }
        self.selected = stepped(self.selected, rows, games.len());
        Outcome::Taken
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
        self.games
            .is_none()
            .then(|| Wait::cancellable("Listing your games"))
    }
}
