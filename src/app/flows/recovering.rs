//! Taking back the work that an earlier run left.

use super::Face;
use crate::app::component::{Action, Component, Intent, Outcome, Wait};
use crate::app::context::{Context, Tone};
use crate::app::input::{Code, Command, Hint, Input, Table};
use crate::app::parts::Question;
use crate::app::request::{Reply, RequestId, Store};
use crate::app::words::{ago, count_of};
use crate::editor::Editor;
use crate::store::Offer;

pub enum Recovering {
    Looking(RequestId, Occasion),
    Asking(Question, Box<Offer>),
}

/// Why abandoned work is being looked for.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Occasion {
    Opening,
    /// A start with no file. Work is only mentioned, so that typing can begin at once.
    Greeting,
    Asked,
    /// Asked, and the document's own file had none.
    AskedForUnnamed,
}

#[derive(Clone, Copy)]
enum Answer {
    Recover,
    Later,
    Discard,
}

fn table() -> Table<Answer> {
    Table::new()
        .offer(Code::Enter, "recover", Answer::Recover)
        .offer(Code::Esc, "later", Answer::Later)
        .offer('D', "discard", Answer::Discard)
}

impl Recovering {
    pub(in crate::app) fn on_opening(context: &mut Context) -> Self {
        let has_file = context.editor.document().origin().is_some();
        Self::look(
            if has_file {
                Occasion::Opening
            } else {
                Occasion::Greeting
            },
            context,
        )
    }

    pub(in crate::app) fn on_request(context: &mut Context) -> Self {
        Self::look(Occasion::Asked, context)
    }

    fn look(occasion: Occasion, context: &mut Context) -> Self {
        let origin = context
            .editor
            .document()
            .origin()
            .filter(|_| occasion != Occasion::AskedForUnnamed);
        Self::Looking(context.request(Store::FindWork(origin.cloned())), occasion)
    }

    pub fn face(&self) -> Face<'_> {
        match self {
            Self::Looking(..) => Face::Nothing,
            Self::Asking(question, _) => Face::Question(question),
        }
    }
}

impl Component for Recovering {
    fn input(&mut self, input: &Input, context: &mut Context) -> Outcome {
        let Self::Asking(_, offer) = self else {
            return Outcome::Ignored;
        };
        match table().action(input, &context.keymap) {
            Some(Answer::Recover) => {
                return Outcome::CloseAnd(Action::Leave(Intent::Recover(offer.clone())));
            }
            Some(Answer::Later) => put_back(context),
            Some(Answer::Discard) => {
                context.request(Store::DiscardWork);
                context.say(Tone::Plain, "Discarded the unsaved work");
            }
            None => return Outcome::Ignored,
        }
        Outcome::Close
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        table().hints(&context.keymap)
    }

    fn awaits(&self, id: RequestId) -> bool {
        matches!(self, Self::Looking(awaited, _) if *awaited == id)
    }

    fn receive(&mut self, reply: Reply, context: &mut Context) -> Outcome {
        let (&mut Self::Looking(_, occasion), Reply::Work(offer)) = (&mut *self, reply) else {
            return Outcome::Ignored;
        };
        let source = context.editor.document().contents().source().clone();
        match (offer, occasion) {
            (None, Occasion::Opening | Occasion::Greeting) => {}
            (None, Occasion::Asked) => {
                *self = Self::look(Occasion::AskedForUnnamed, context);
                return Outcome::Taken;
            }
            (None, Occasion::AskedForUnnamed) => {
                context.say(Tone::Plain, "There is no unsaved work to recover")
            }
            (Some(offer), Occasion::Greeting) => {
                let how = context.how(Command::Recover);
                context.also_say(
                    Tone::Warning,
                    &format!(
                        "Press {how} to recover unsaved work from {}.",
                        ago(offer.age)
                    ),
                );
                context.request(Store::ReleaseWork);
            }
            // The run ended between its save and the removal of its copy.
            (Some(offer), Occasion::Opening) if offer.work.is_all_in(&source) => {
                context.request(Store::DiscardWork);
            }
            (Some(offer), _) => {
                let text = format!(
                    "Unsaved work on {} was left {}. {}Do you want to recover it?",
                    count_of(offer.work.board_count(), "board"),
                    ago(offer.age),
                    if offer.file_changed {
                        "The file has changed since. "
                    } else {
                        ""
                    }
                );
                *self = Self::Asking(
                    Question {
                        title: "Recover",
                        text,
                    },
                    offer,
                );
                return Outcome::Taken;
            }
        }
        Outcome::Close
    }

    fn wait(&self) -> Option<Wait> {
        matches!(self, Self::Looking(..)).then(Wait::default)
    }
}

pub(super) fn put_back(context: &mut Context) {
    context.request(Store::ReleaseWork);
    context.say(
        Tone::Plain,
        format!(
            "Kept for later: {} brings it back",
            context.how(Command::Recover)
        ),
    );
}

/// The editor with the offered work in it, and what to say about that.
pub fn recovered(offer: &Offer, present: &Editor) -> (Editor, &'static str) {
    let document = present.document();
    let source = offer
        .unnamed
        .as_ref()
        .unwrap_or(document.contents().source());
    let origin = document.origin().filter(|_| offer.unnamed.is_none());
    match offer.work.applied_to(source.clone(), origin.cloned()) {
        Some(editor) => (editor, "Recovered your work. It is not saved yet."),
        None => (
            offer.work.on_its_own(),
            "Recovered into a new document: the file no longer has those boards.",
        ),
    }
}
