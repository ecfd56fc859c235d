//! Getting boards from a file or from the generator.

use std::path::PathBuf;

use super::FlowWindow;
use crate::app::component::{Action, Component, InputMode, Intent, Outcome, Wait};
use crate::app::context::Context;
use crate::app::input::{AidCommand, AppCommand, EditCommand, Input, KeyHint};
use crate::app::parts::{Picked, Picker, Purpose};
use crate::app::request::{Fetch, PuzzleKind, Reply, Store};
use crate::app::words::{count_of, file_name, progress_bar};
use crate::board::SudokuKind;
use crate::document::SourceFile;
use crate::drill::positions::Provenance;
use crate::format::{NOT_UTF_8, ReadError, Record};
use crate::store::import::PageNumber;
use crate::store::{Loaded, LoadedFrom};

pub struct Opening {
    destination: Destination,
    step: Step,
}

/// Where the boards go.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Destination {
    /// The boards become the document.
    Document,
    /// The boards become the document, at the cell where it was left.
    Continued,
    /// The boards join the document.
    List,
    Practice,
}

enum Step {
    Choosing(Box<Picker>),
    /// The file's path, and for a PDF the page that is being read.
    Reading(PathBuf, Option<PageNumber>),
    Generating(PuzzleKind),
    /// The games are being listed, in case the daily puzzle has been begun.
    Seeking(Box<Record>),
}

impl Opening {
    pub(in crate::app) fn file(destination: Destination, context: &mut Context) -> Self {
        let (title, verb) = match destination {
            Destination::Document | Destination::Continued => ("Open", "open"),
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
            step: Step::Choosing(
                Picker::new(purpose, None, context)
                    .with_recent_files(context)
                    .into(),
            ),
        }
    }

    pub(in crate::app) fn path(
        path: PathBuf,
        destination: Destination,
        context: &mut Context,
    ) -> Self {
        Self::first_of(vec![path], destination, context)
    }

    /// Opens the first of `paths` that exists, or else reports the last.
    pub(in crate::app) fn first_of(
        paths: Vec<PathBuf>,
        destination: Destination,
        context: &mut Context,
    ) -> Self {
        let named = paths.last().cloned().unwrap_or_default();
        context.request(Fetch::File(paths));
        Self {
            destination,
            step: Step::Reading(named, None),
        }
    }

    pub(in crate::app) fn puzzle(
        kind: PuzzleKind,
        destination: Destination,
        context: &mut Context,
    ) -> Self {
        let seed = context.dice.seed();
        context.request(Fetch::Puzzle { seed, kind });
        Self {
            destination,
            step: Step::Generating(kind),
        }
    }

    pub fn window(&self) -> FlowWindow<'_> {
        match &self.step {
            Step::Choosing(picker) => FlowWindow::Picker(picker),
            Step::Reading(..) | Step::Generating(..) | Step::Seeking(_) => FlowWindow::Nothing,
        }
    }
}

impl Component for Opening {
    fn input(&mut self, input: &Input, context: &mut Context) -> Outcome {
        let Step::Choosing(picker) = &mut self.step else {
            return Outcome::Ignored;
        };
        match picker.input(input, context) {
            Picked::NotYet => {}
            Picked::Cancelled => return Outcome::Close,
            Picked::File(path) => *self = Self::path(path, self.destination, context),
        }
        Outcome::Taken
    }

    fn input_mode(&self) -> InputMode {
        InputMode::Text
    }

    fn key_hints(&self, context: &Context) -> Vec<KeyHint> {
        match &self.step {
            Step::Choosing(picker) => picker.key_hints(context),
            Step::Reading(..) | Step::Generating(..) | Step::Seeking(_) => Vec::new(),
        }
    }

    fn receive(&mut self, reply: Reply, context: &mut Context) -> Outcome {
        match (&mut self.step, reply) {
            (Step::Choosing(picker), reply) => {
                picker.receive(reply, context);
                Outcome::Taken
            }
            (Step::Reading(_, shown), Reply::ReadingPage(page)) => {
                *shown = Some(page);
                Outcome::Taken
            }
            (Step::Reading(path, _), Reply::File(Ok(loaded))) => {
                Outcome::CloseAnd(match self.destination {
                    Destination::Document => Action::Open(loaded),
                    Destination::Continued => Action::Continue(loaded),
                    Destination::List => Action::Join(loaded),
                    Destination::Practice => Action::PractiseOn(path.clone(), loaded.source),
                })
            }
            (Step::Reading(path, _), Reply::File(Err(error))) => {
                context.fail(format!(
                    "Cannot open {}: {}",
                    file_name(path),
                    with_its_line(&error)
                ));
                Outcome::Close
            }
            (Step::Generating(PuzzleKind::Daily(_)), Reply::Puzzle(puzzle, _))
                if self.destination == Destination::Document =>
            {
                context.request(Store::ListGames);
                self.step = Step::Seeking(puzzle);
                Outcome::Taken
            }
            (Step::Seeking(puzzle), Reply::Games(games)) => {
                let begun = games.into_iter().find(|game| {
                    game.board()
                        .is_some_and(|board| board.has_same_puzzle(&puzzle.board))
                });
                Outcome::CloseAnd(Action::Proceed(match begun {
                    Some(game) => Intent::Resume(game.into()),
                    None => Intent::Show(SourceFile::of(puzzle), of_the_daily(puzzle)),
                }))
            }
            (Step::Generating(kind), Reply::Puzzle(puzzle, provenance)) => {
                let boards = SourceFile::of(&puzzle);
                let words = match (*kind, provenance) {
                    (PuzzleKind::Graded(SudokuKind::CLASSIC, grade), _) => {
                        format!("A new {} puzzle", grade.name())
                    }
                    (PuzzleKind::Graded(kind, grade), _) => {
                        format!("A new {} {kind}. {}", grade.name(), kind.rule_in_words())
                    }
                    (PuzzleKind::Daily(_), _) => of_the_daily(&puzzle),
                    (PuzzleKind::Starter(_), _) => format!(
                        "Take one digit at a time, and look for a box where it has one place left. {} shows how.",
                        context.how(AidCommand::Hint)
                    ),
                    (PuzzleKind::Using(technique), Provenance::Fresh) => {
                        format!("A new puzzle that needs {}", technique.in_a_sentence())
                    }
                    (PuzzleKind::Using(technique), Provenance::Stock) => format!(
                        "It needs {}: {}.",
                        technique.in_a_sentence(),
                        Provenance::OF_STOCK
                    ),
                };
                let intent = Intent::Show(boards, words);
                Outcome::CloseAnd(match self.destination {
                    Destination::List => Action::Add(intent),
                    _ => Action::Proceed(intent),
                })
            }
            (Step::Generating(_), _) => {
                context
                    .warn("Found no puzzle of that kind and grade. Try again, or an easier grade.");
                Outcome::Close
            }
            _ => Outcome::Ignored,
        }
    }

    fn wait(&self) -> Option<Wait> {
        let activity = match &self.step {
            Step::Choosing(picker) => return picker.wait(),
            Step::Reading(path, None) => format!("Opening {}", file_name(path)),
            Step::Reading(_, Some(PageNumber { number, count })) => {
                let bar = progress_bar(number - 1, *count);
                format!("{bar} Reading page {number} of {count}")
            }
            Step::Generating(..) | Step::Seeking(_) => "Generating".into(),
        };
        Some(Wait::cancellable(&activity))
    }
}

fn of_the_daily(puzzle: &Record) -> String {
    let kind = puzzle.board.rules().kind();
    if kind.is_classic() {
        "Everyone has this puzzle today.".into()
    } else {
        format!("Everyone has this {kind} today. {}", kind.rule_in_words())
    }
}

fn with_its_line(error: &ReadError) -> String {
    match error.excerpt() {
        Some(place) => format!("{error}, in \"{}{}\"", place.before, place.after),
        None => error.to_string(),
    }
}

/// What to say of a file that has been opened.
pub fn greeting(loaded: &Loaded, context: &Context) -> Option<String> {
    let mut words = match &loaded.from {
        LoadedFrom::File {
            origin,
            newer_jsonl: Some(newer),
        } => {
            let [file, newer] = [&origin.path, newer].map(|path| file_name(path));
            return Some(format!(
                "Opened {file}. Games played in it may be saved in {newer}."
            ));
        }
        LoadedFrom::File { origin, .. } if origin.is_source => {
            format!("Opened {}", file_name(&origin.path))
        }
        LoadedFrom::File { .. } | LoadedFrom::Nowhere => return None,
        // The review that follows speaks for itself.
        LoadedFrom::Import(_) if loaded.source.has_doubts => return None,
        LoadedFrom::Import(_) => format!("Read {}", count_of(loaded.source.count(), "board")),
    };
    if loaded.source.count() > 1 {
        let [previous, next] = [EditCommand::PreviousBoard, EditCommand::NextBoard]
            .map(|command| context.how(command));
        let list = context.how(AppCommand::Boards);
        words += &format!(". {previous} and {next} turn its boards, and {list} lists them.");
    }
    Some(words)
}

pub fn report_damage(context: &mut Context) {
    if let Some(caveat) = context.editor.document().record().kind.caveat() {
        context.warn(format!("Opened, but {caveat}."));
    }
    let source = context.editor.document().entries().source().clone();
    if source.has_unreadable_label {
        context.warn(format!("A title cannot be shown: {NOT_UTF_8}."));
    }
    if let Some((index, error)) = source.damaged().next() {
        let damaged = count_of(source.damaged().count(), "damaged board");
        context.fail(format!("{damaged}. Board {}, {error}", index + 1));
    }
}
