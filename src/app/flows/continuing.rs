//! Finding the document that was open last.

use crate::app::component::{Action, Component, Intent, Outcome, Wait};
use crate::app::context::Context;
use crate::app::request::{Reply, Store};
use crate::store::recent::Bookmark;

pub struct Continuing;

impl Continuing {
    pub(in crate::app) fn look(context: &mut Context) -> Self {
        context.request(Store::ListRecent(Bookmark::of(&context.editor)));
        Self
    }
}

impl Component for Continuing {
    fn receive(&mut self, reply: Reply, context: &mut Context) -> Outcome {
        let Reply::Recent(recent) = reply else {
            return Outcome::Close;
        };
        let file = recent.files.into_iter().next().map(Intent::Continue);
        let Some(intent) = recent.unnamed.map(Intent::Recover).or(file) else {
            context.tell("There is no earlier game or file to continue");
            return Outcome::Close;
        };
        Outcome::CloseAnd(Action::Leave(intent))
    }

    fn wait(&self) -> Option<Wait> {
        Some(Wait::QUIET)
    }
}
