//! This flow leads to the review of a game: it fetches the game, asks if that is still open, and waits for the work.

use super::FlowWindow;
use crate::app::component::{Action, Component, InputMode, Outcome, Wait};
use crate::app::context::Context;
use crate::app::input::{Code, Input, KeyHint, Table};
use crate::app::parts::Question;
use crate::app::request::{Fetch, Reply, Store};

use crate::format::Game;
use crate::format::moves::Event;
use crate::review::{NoReview, Review};
use crate::store::games::{GameKey, GameUpdate, ListedGame};

pub enum Reviewing {
    Opening(Box<ListedGame>),
    /// For a game that is not in view, the update that counts the review as help.
    Asking(Question, Box<Game>, Option<Box<GameUpdate>>),
    Working(GameKey),
    /// The review is there, and the findings of the other games are being read.
    Comparing(GameKey, Box<Review>),
}

impl Reviewing {
    /// None, with a message, if there is nothing to review.
    pub(in crate::app) fn start(
        listed: Option<Box<ListedGame>>,
        context: &mut Context,
    ) -> Option<Self> {
        context.note_time();
        let in_view = context.scorer.game().cloned();
        match listed.filter(|listed| {
            in_view
                .as_ref()
                .is_none_or(|game| GameKey::of(game) != listed.key)
        }) {
            Some(listed) => {
                context.request(Store::OpenGame(listed.key.clone()));
                Some(Self::Opening(listed))
            }
            None => Self::with(in_view, None, context),
        }
    }

    fn with(
        game: Option<Game>,
        as_help: Option<GameUpdate>,
        context: &mut Context,
    ) -> Option<Self> {
        let Some(game) = game.filter(Review::is_possible) else {
            context.tell(NoReview::NoLog.to_string());
            return None;
        };
        if !game.is_open() || game.board().is_solved() {
            return Some(Self::working(game, context));
        }
        let text = "Review this game before its end? That shows which digits are right, so it counts as a hint.".into();
        Some(Self::Asking(
            Question {
                title: "Review",
                text,
            },
            game.into(),
            as_help.map(Box::new),
        ))
    }

    fn working(game: Game, context: &mut Context) -> Self {
        let key = GameKey::of(&game);
        context.request(Fetch::Review(game.into(), context.now));
        Self::Working(key)
    }

    pub fn window(&self) -> FlowWindow<'_> {
        match self {
            Self::Asking(question, ..) => FlowWindow::Question(question),
            _ => FlowWindow::Nothing,
        }
    }

    /// Its action is whether to go on.
    fn table() -> Table<bool> {
        Table::new()
            .offer('y', "review", true)
            .accept('n', false)
            .offer(Code::Esc, "cancel", false)
    }
}

impl Component for Reviewing {
    fn input(&mut self, input: &Input, context: &mut Context) -> Outcome {
        match (Self::table().action(input, &context.keymap), &*self) {
            (Some(true), Self::Asking(_, game, as_help)) => {
                match as_help {
                    Some(update) => context.request(Store::WriteGame(update.clone())),
                    None => context.note_in_game(Event::Review),
                }
                *self = Self::working(Game::clone(game), context);
                Outcome::Taken
            }
            (Some(_), _) => Outcome::Close,
            (None, _) => Outcome::Ignored,
        }
    }

    fn input_mode(&self) -> InputMode {
        if matches!(self, Self::Asking(..)) {
            InputMode::Answer
        } else {
            InputMode::Commands
        }
    }

    fn key_hints(&self, context: &Context) -> Vec<KeyHint> {
        Self::table().key_hints(&context.keymap)
    }

    fn receive(&mut self, reply: Reply, context: &mut Context) -> Outcome {
        let next = match (&*self, reply) {
            (Self::Opening(listed), Reply::OpenedGame(Some(editor))) => {
                let record = editor.document().record();
                let game = record.game.as_deref().cloned();
                let as_help = game.clone().map(|before| {
                    let mut after = before.clone();
                    if after.is_news(&Event::Review) {
                        after.note(Event::Review);
                    }
                    GameUpdate {
                        before,
                        after,
                        record: record.clone(),
                        home: listed.home(),
                        cursor: editor.cursor(),
                        now: context.now,
                    }
                });
                Self::with(game, as_help, context)
            }
            (Self::Working(key), Reply::Review(review, findings)) => {
                context.request(Store::Findings(findings));
                Some(Self::Comparing(key.clone(), review))
            }
            (Self::Comparing(key, review), Reply::Findings(games)) => {
                return Outcome::CloseAnd(Action::ShowReview(review.clone(), key.number, games));
            }
            (_, Reply::NoReview(reason)) => {
                context.tell(reason.to_string());
                None
            }
            _ => {
                context.fail("Cannot open that game: it is no longer in the state folder.");
                None
            }
        };
        next.map_or(Outcome::Close, |next| {
            *self = next;
            Outcome::Taken
        })
    }

    fn wait(&self) -> Option<Wait> {
        (!matches!(self, Self::Asking(..))).then(|| Wait::cancellable("Reviewing the game"))
    }
}
