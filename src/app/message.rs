//! All that passes between the app and the world.

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use super::{Aid, Command, Key, Query};
use crate::board::{Cell, Grid, Unit};
use crate::drill::Attempt;
use crate::editor::Origin;
use crate::format::{ReadError, Record};
use crate::print;
use crate::solve::{Difficulty, Report};
use crate::store::{FolderEntry, Loaded, Offer, SaveError, SaveJob, Saved, Snapshot};

#[derive(Debug)]
pub enum Event {
    Key(Key),
    Click(Target),
    /// A turn of the mouse wheel, in rows down.
    Scroll(isize),
    Paste(String),
    /// The time since 1970. It comes before the events that happened then.
    Clock(Duration),
    Reply(Box<Reply>),
}

impl From<Reply> for Event {
    fn from(reply: Reply) -> Self {
        Self::Reply(reply.into())
    }
}

/// What is under the mouse.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Target {
    Cell(Cell),
    Unit(Unit),
    /// A row of a list.
    Item(usize),
    Key(Key),
    Command(Command),
}

#[derive(Debug)]
pub enum Effect {
    Quit,
    Copy(String),
    /// Any search of other givens is no longer wanted.
    Search(Grid, Query),
    Fetch(Fetch),
    Store(Store),
}

/// Work that changes nothing, and so can be abandoned.
#[derive(Debug)]
pub enum Fetch {
    File(PathBuf),
    Folder(PathBuf),
    Preview(PathBuf),
    Puzzle { seed: u64, difficulty: Difficulty },
}

/// Work on the user's things. It is done in order, and finished before the program ends.
#[derive(Debug)]
pub enum Store {
    Save(Box<SaveJob>),
    Print(Box<SaveJob>, print::Options),
    /// The unsaved work, if there is any.
    Keep(Option<Box<Snapshot>>),
    /// Looks for abandoned work on this file, or on an unnamed document.
    FindWork(Option<Origin>),
    AdoptWork,
    ReleaseWork,
    DiscardWork,
    ReadHistory,
    Record(Attempt),
}

#[derive(Debug)]
pub enum Reply {
    Verdict(Grid, Report),
    Aid(Grid, Aid),
    File(PathBuf, Result<Loaded, ReadError>),
    Folder(PathBuf, io::Result<Vec<FolderEntry>>),
    Preview(PathBuf, Result<Box<Record>, ReadError>),
    Puzzle(Grid, Difficulty),
    Saved(Box<SaveJob>, Result<Box<Saved>, SaveError>),
    Printed(Box<SaveJob>, Result<(), SaveError>),
    Work(Option<Box<Offer>>),
    History(Vec<Attempt>),
    /// The state folder cannot be written.
    StateFailed(io::Error),
}
