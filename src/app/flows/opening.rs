//! Getting boards from a file or from the generator.

use std::path::PathBuf;

use super::FlowWindow;
use crate::app::component::{Action, Component, Escape, InputMode, Intent, Outcome, Wait};
use crate::app::context::Context;
use crate::app::input::{AppCommand, EditCommand, Input, KeyHint};
use crate::app::parts::{Picked, Picker, Purpose};
use crate::app::request::{Fetch, Reply};
use crate::app::words::{count_of, file_name};
use crate::board::Board;
use crate::document::SourceFile;
use crate::format::ReadError;
use crate::solve::Difficulty;
use crate::store::Loaded;

pub struct Opening {
    destination: Destination,
    step: Step,
}

/// Where the boards go.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Destination {
    /// The boards become the document.
    Document,
    /// The boards join the document.
    List,
    Practice,
}

enum Step {
    Choosing(Box<Picker>),
    Reading(PathBuf),
    Generating(Difficulty),
}

impl Opening {
    pub(in crate::app) fn file(destination: Destination, context: &mut Context) -> Self {
        let (title, verb) = match destination {
            Destination::Document => ("Open", "open"),
            Destination::List => ("Add the boards of a file", "add"),
            Destination::Practice => ("Practise on a file", "use"),
        };
        let purpose = Purpose {
            title,
            verb,
            advice: "Type a path, or choose a file.",
            extension: None,
        };
        Self {
            destination,
            step: Step::Choosing(Picker::new(purpose, None, context).into()),
        }
    }

    pub(in crate::app) fn puzzle(
        difficulty: Difficulty,
        destination: Destination,
        context: &mut Context,
    ) -> Self {
        let seed = context.dice.seed();
        context.request(Fetch::Puzzle { seed, difficulty });
        Self {
            destination,
            step: Step::Generating(difficulty),
        }
    }

    pub fn window(&self) -> FlowWindow<'_> {
        match &self.step {
            Step::Choosing(picker) => FlowWindow::Picker(picker),
            Step::Reading(..) | Step::Generating(..) => FlowWindow::Nothing,
        }
    }
}

impl Component for Opening {
    fn input(&mut self, input: &Input, context: &mut Context) -> Outcome {
        // Only a key that gives up gets through a wait.
        let Step::Choosing(picker) = &mut self.step else {
            return Outcome::Close;
        };
        match picker.input(input, context) {
            Picked::NotYet => {}
            Picked::Cancelled => return Outcome::Close,
            Picked::File(path) => {
                context.request(Fetch::File(path.clone()));
                self.step = Step::Reading(path);
            }
        }
        Outcome::Taken
    }

    fn input_mode(&self) -> InputMode {
        InputMode::Text
    }

    fn key_hints(&self, context: &Context) -> Vec<KeyHint> {
        match &self.step {
            Step::Choosing(picker) => picker.key_hints(context),
            Step::Reading(..) | Step::Generating(..) => Vec::new(),
        }
    }

    fn receive(&mut self, reply: Reply, context: &mut Context) -> Outcome {
        match (&mut self.step, reply) {
            (Step::Choosing(picker), reply) => {
                picker.receive(reply, context);
                Outcome::Taken
            }
            (Step::Reading(path), Reply::File(Ok(loaded))) => {
                Outcome::CloseAnd(match self.destination {
                    Destination::Document => Action::Open(loaded),
                    Destination::List => Action::Add(Intent::Show(loaded.source, String::new())),
                    Destination::Practice => Action::PractiseOn(path.clone(), loaded.source),
                })
            }
            (Step::Reading(path), Reply::File(Err(error))) => {
                context.fail(format!(
                    "Cannot open {}: {}",
                    file_name(path),
                    with_its_line(&error)
                ));
                Outcome::Close
            }
            (Step::Generating(difficulty), Reply::Puzzle(givens)) => {
                let boards = SourceFile::of(&Board::from(givens).into());
                let words = format!("A new {} puzzle", difficulty.name());
                let intent = Intent::Show(boards, words);
                Outcome::CloseAnd(match self.destination {
                    Destination::List => Action::Add(intent),
                    _ => Action::Proceed(intent),
                })
            }
            _ => Outcome::Ignored,
        }
    }

    fn wait(&self) -> Option<Wait> {
        let activity = match &self.step {
            Step::Choosing(picker) => return picker.wait(),
            Step::Reading(path) => format!("Opening {}. Esc cancels.", file_name(path)),
            Step::Generating(..) => "Generating. Esc cancels.".into(),
        };
        Some(Wait {
            activity: Some(activity),
            escape: Escape::Cancel,
        })
    }
}

fn with_its_line(error: &ReadError) -> String {
    match error.place() {
        Some(place) => format!("{error}, in \"{}{}\"", place.before, place.after),
        None => error.to_string(),
    }
}

/// What to say of a file that has been opened.
pub fn greeting(loaded: &Loaded, context: &Context) -> Option<String> {
    let origin = loaded.origin.as_ref().filter(|origin| origin.is_source)?;
    let mut words = format!("Opened {}", file_name(&origin.path));
    if loaded.source.count() > 1 {
        let [previous, next] = [EditCommand::PreviousBoard, EditCommand::NextBoard]
            .map(|command| context.how(command));
        let list = context.how(AppCommand::Boards);
        words += &format!(". {previous} and {next} turn its boards, and {list} lists them.");
    }
    if let Some(newer_jsonl) = &loaded.newer_jsonl {
        words = format!(
            "Opened {}. Games played in it may be saved in {}.",
            file_name(&origin.path),
            file_name(newer_jsonl)
        );
    }
    Some(words)
}

pub fn report_damage(context: &mut Context) {
    let source = context.editor.document().entries().source().clone();
    if let Some((index, error)) = source.damaged().next() {
        let damaged = count_of(source.damaged().count(), "damaged board");
        context.fail(format!("{damaged}. Board {}, {error}", index + 1));
    }
}
