//! What a screen or dialog is to the app: it owns its state, its keys and its help.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::context::Context;
use super::input::{Command, Input, KeyHint};
use super::request::{Pages, Printing, PuzzleKind, Reply};
use crate::board::{SudokuKind, Variant};
use crate::document::SourceFile;
use crate::drill::RoundKind;
use crate::editor::Editor;
use crate::format::Record;
use crate::review::{Findings, Review};
use crate::solve::Difficulty;
use crate::solve::pattern::Pattern;
use crate::store::games::ListedGame;
use crate::store::{Loaded, RecoverableWork, Recovered, Scope};

pub trait Component {
    /// Takes an input. None comes while there is a [wait](Self::wait).
    fn input(&mut self, _: &Input, _: &mut Context) -> Outcome {
        Outcome::Ignored
    }

    /// What the footer offers now.
    fn key_hints(&self, _: &Context) -> Vec<KeyHint> {
        Vec::new()
    }

    fn input_mode(&self) -> InputMode {
        InputMode::Commands
    }

    /// What `?` shows on this screen.
    fn help(&self, _: &Context) -> Vec<HelpSection> {
        Vec::new()
    }

    /// Takes the reply to a request of its own. Of several of one kind, only the last is answered.
    fn receive(&mut self, _: Reply, _: &mut Context) -> Outcome {
        Outcome::Taken
    }

    /// While there is a wait, keys are held, since the reply decides what they mean.
    fn wait(&self) -> Option<Wait> {
        None
    }

    /// The user has ended the wait before its reply came.
    fn give_up(&mut self, _: &mut Context) -> Outcome {
        Outcome::Close
    }

    /// When it will next change with no input, if it stays on top.
    fn wake_at(&self, _: &Context) -> Option<Duration> {
        None
    }

    /// Notes that the component has been on top for so much longer. No time passes for what lies under
    /// another layer.
    fn pass_time(&mut self, _: Duration, _: &mut Context) {}
}

/// What keys mean to a component. It decides what a burst of them may do there.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum InputMode {
    Commands,
    Text,
    /// Text, in which the keys that stand for digits type those.
    Digits,
    /// Text, after which Enter writes a file.
    NameToWrite,
    /// The answer to a question, which counts only once that has been on screen.
    Answer,
}

impl InputMode {
    pub fn is_text(self) -> bool {
        matches!(self, Self::Text | Self::Digits | Self::NameToWrite)
    }
}

/// A component's answer to an input or a reply.
pub enum Outcome {
    Ignored,
    Taken,
    /// The input is taken, and the app is to do this.
    Do(Action),
    Close,
    CloseAnd(Action),
}

/// What a component cannot do by itself, because it opens or closes others.
pub enum Action {
    /// Closes any dialog, and runs a command.
    Run(Command),
    /// Offers the commands that change the collection, for the board in view.
    OfferChanges,
    /// Asks about unsaved work, if there is any, and then proceeds.
    Leave(Intent),
    SaveThen(Intent),
    /// Saves under a name as it was typed, and then proceeds if there is an intent.
    SaveUnder(String, Option<Intent>),
    Proceed(Intent),
    /// Adds the boards that the intent would have opened to the document.
    Add(Intent),
    Open(Loaded),
    /// Opens a file at the cell where it was left.
    Continue(Loaded),
    /// Adds the boards of a file to the document.
    Join(Loaded),
    /// Makes recovered work the document, in place of the copy that it came from.
    Adopt(Box<Recovered>, RecoverableWork),
    /// Makes a stored game the document.
    Resume(Box<Editor>, Box<ListedGame>),
    /// Puts the games that were played on the open picture or PDF back on their boards.
    ResumeOnImport(Vec<Record>),
    /// Adds clues until the puzzle has one solution and this grade.
    Finish(Difficulty),
    ChooseKind(SudokuKind, KindPurpose),
    /// Gives the board in view this kind. Its regions or cages are then drawn if they are unfinished.
    SetKind {
        kind: SudokuKind,
        /// The variant whose regions or cages are to be drawn in any case.
        to_draw: Option<Variant>,
    },
    /// Offers the grades of a new puzzle of a kind that has just been chosen.
    OfferGrades {
        kind: SudokuKind,
        is_added: bool,
    },
    PractiseKind(SudokuKind),
    /// Begins a round of practice, which ends where it was begun.
    Practise(RoundKind),
    /// Begins the review of a game from the list, or else of that in view.
    Review(Option<Box<ListedGame>>),
    /// Shows the review of the attempt with this number, beside the findings of all games.
    ShowReview(Box<Review>, u32, Vec<Findings>),
    PickPracticeFile,
    PractiseOn(PathBuf, Arc<SourceFile>),
    /// Finds digits for a pattern, at this grade or at any.
    Fill(Pattern, Option<Difficulty>),
    /// Asks how the pages are to look.
    SetUpPrinting(Pages),
    /// Asks for a file, and prints all the boards there or only that in view.
    Print(Printing, Scope),
}

/// What a kind is chosen for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum KindPurpose {
    Board,
    /// A new puzzle, which replaces the document or `is_added` to it.
    Puzzle {
        is_added: bool,
    },
    Practice,
}

/// Something that would end the document.
#[derive(Clone, Debug)]
pub enum Intent {
    Quit,
    New,
    PickFile,
    /// A file that was dropped on the terminal: the first of these that exists.
    OpenFile(Vec<PathBuf>),
    /// The file that was open last.
    Continue(PathBuf),
    Generate(PuzzleKind),
    /// Boards that have no file, and what to say about them.
    Show(Arc<SourceFile>, String),
    Recover(RecoverableWork),
    Resume(Box<ListedGame>),
}

impl Intent {
    pub fn brings_boards(&self) -> bool {
        matches!(
            self,
            Self::PickFile | Self::OpenFile(_) | Self::Generate(_) | Self::Show(..)
        )
    }
}

#[derive(Default)]
pub struct Wait {
    /// What the user is waiting for, if that can take long enough to see.
    pub activity: Option<String>,
    pub escape: Escape,
}

impl Wait {
    /// A wait that Esc ends, with nothing to say about it.
    pub const QUIET: Self = Self {
        activity: None,
        escape: Escape::Cancel,
    };

    /// A wait that Esc ends, as its message says.
    pub fn cancellable(activity: &str) -> Self {
        Self {
            activity: Some(format!("{activity}. Esc cancels.")),
            escape: Escape::Cancel,
        }
    }
}

/// The way out of a wait whose reply may never come.
#[derive(Clone, Copy, PartialEq, Eq, Default)]
pub enum Escape {
    #[default]
    NotNeeded,
    /// Esc or Ctrl+C. The keys before it were meant for what is cancelled, and are dropped.
    Cancel,
    /// Only Ctrl+C ends the wait. The keys before it are work, and are then acted on.
    Interrupt,
}

pub struct HelpSection {
    pub title: &'static str,
    /// Keys, and what they do.
    pub rows: Vec<(String, &'static str)>,
    /// How to run the commands that have no key.
    pub by_name: Vec<String>,
}

impl HelpSection {
    pub fn new(title: &'static str, rows: &[(&str, &'static str)]) -> Self {
        Self {
            title,
            rows: rows
                .iter()
                .map(|&(keys, text)| (keys.into(), text))
                .collect(),
            by_name: Vec::new(),
        }
    }
}
