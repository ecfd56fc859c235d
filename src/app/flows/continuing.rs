//! This flow goes back to earlier work: the last thing that was worked on, or a game from the list.

use crate::app::component::{Action, Component, Intent, Outcome, Wait};
use crate::app::context::Context;
use crate::app::request::{Reply, Store};
use crate::store::games::ListedGame;
use crate::store::recent::{LastWork, Present};

pub enum Continuing {
    Looking,
    Opening(Box<ListedGame>),
}

impl Continuing {
    pub(in crate::app) fn look(context: &mut Context) -> Self {
        context.request(Store::ListRecent(Present::of(&context.editor)));
        Self::Looking
    }

    pub(in crate::app) fn open(game: Box<ListedGame>, context: &mut Context) -> Self {
        context.request(Store::OpenGame(game.key.clone()));
        Self::Opening(game)
    }
}

impl Component for Continuing {
    fn receive(&mut self, reply: Reply, context: &mut Context) -> Outcome {
        let intent = match (&*self, reply) {
            (Self::Looking, Reply::Recent(recent)) => match recent.last {
                Some(LastWork::File(path)) => Intent::Continue(path),
                Some(LastWork::Unsaved(work)) => Intent::Recover(work),
                Some(LastWork::Game(game)) => Intent::Resume(game.into()),
                None => {
                    context.tell("There is no earlier game or file to continue");
                    return Outcome::Close;
                }
            },
            (Self::Opening(game), Reply::OpenedGame(Some(editor))) => {
                return Outcome::CloseAnd(Action::Resume(editor, game.clone()));
            }
            _ => {
                context.fail("Cannot open that game: it is no longer in the state folder.");
                return Outcome::Close;
            }
        };
        Outcome::CloseAnd(Action::Leave(intent))
    }

    fn wait(&self) -> Option<Wait> {
        Some(Wait::QUIET)
    }
}
