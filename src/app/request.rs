//! All that passes between the app and the world.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::input::Input;
use crate::board::{Board, CellSet, DigitSet, Grid};
use crate::drill::{Attempt, Plan};
use crate::format::{ReadError, Record};
use crate::print;
use crate::solve::slips::{Diagnosis, Typing};
use crate::solve::{Advice, Difficulty, Rating, Report, Symmetry, Verdict};
use crate::store::practice::Choices;
use crate::store::{
    FolderEntry, Loaded, RecoverableWork, Recovered, SaveError, SaveJob, Saved, Snapshot,
};

#[derive(Debug)]
pub enum Event {
    Input(Input),
    /// The time since 1970. It comes before the events that happened then.
    Clock(Duration),
    Reply(RequestId, Box<Reply>),
    /// The program is about to end, and no more replies will come.
    Ending,
}

#[derive(Debug)]
pub enum Effect {
    Quit,
    Copy(String),
    Request(RequestId, Request),
}

/// Ties a reply to whoever asked. If nobody awaits it any longer, it is dropped.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct RequestId(pub(super) u64);

#[derive(Debug)]
pub enum Request {
    /// Any search of other givens is no longer wanted.
    Search(Grid, Query),
    Fetch(Fetch),
    Store(Store),
}

/// What the solver is asked about some givens.
#[derive(Debug)]
pub enum Query {
    Verdict,
    PossibleDigits,
    Diagnosis(Typing),
    Redundant(Symmetry),
}

/// Work that changes nothing, and so can be abandoned.
#[derive(Debug)]
pub enum Fetch {
    File(PathBuf),
    Folder(PathBuf),
    Preview(PathBuf),
    Puzzle {
        seed: u64,
        difficulty: Difficulty,
    },
    /// A puzzle that has these givens among its clues. The search stops once `cancel` is set.
    Finish {
        givens: Grid,
        symmetry: Symmetry,
        difficulty: Difficulty,
        seed: u64,
        cancel: Arc<AtomicBool>,
    },
    /// A hint for a board whose givens have this verdict.
    Advice(Box<Board>, Verdict),
    /// Of a puzzle with one solution.
    Rating(Grid),
    /// The verdict and the rating of each of these puzzles.
    Reports(Vec<Grid>),
    Recover(RecoverableWork),
}

/// Work on the user's things. It is begun in order.
#[derive(Debug)]
pub enum Store {
    Save(Box<SaveJob>),
    Print(Box<SaveJob>, Pages, print::Options),
    /// Writes this run's recovery copy.
    WriteRecovery(Box<Snapshot>),
    /// Removes it, as nothing is unsaved.
    RemoveRecovery,
    /// Moves it among the discarded work.
    DiscardOwn,
    /// Adds the document as it was before a sweeping step to the discarded work.
    SetAside(Box<Snapshot>),
    ListRecoverable,
    /// Moves another run's copy among the discarded work.
    Discard(PathBuf),
    /// Removes another run's copy, whose work is now in this run's.
    Supersede(PathBuf),
    /// The history, and the choices of the menu.
    ReadPractice,
    Record(Attempt),
    RememberChoices(Choices),
}

/// What is printed.
#[derive(Clone, Debug)]
pub enum Pages {
    Boards,
    Worksheet(Box<Plan>),
}

impl From<Fetch> for Request {
    fn from(fetch: Fetch) -> Self {
        Self::Fetch(fetch)
    }
}

impl From<Store> for Request {
    fn from(store: Store) -> Self {
        Self::Store(store)
    }
}

#[derive(Debug)]
pub enum Reply {
    Verdict(Report),
    /// For each cell, the digits that it has in some solution.
    PossibleDigits(Box<[DigitSet; 81]>),
    Diagnosis(Diagnosis),
    Redundant(CellSet),
    Advice(Advice),
    /// None if no such puzzle was found.
    Finished(Option<Grid>),
    File(Result<Loaded, ReadError>),
    Folder(io::Result<Vec<FolderEntry>>),
    Preview(Result<Box<Record>, ReadError>),
    Puzzle(Grid),
    Rating(Rating),
    Reports(Vec<(Grid, Report)>),
    Saved(Result<Saved, SaveError>),
    Printed(Result<(), SaveError>),
    Recoverable(Vec<RecoverableWork>),
    Recovered(Box<Recovered>),
    Practice(Vec<Attempt>, Choices),
    /// An answer was not recorded.
    HistoryIsFull,
    /// The state folder cannot be written. This concerns the whole app, whoever asked.
    StateFailed(io::Error),
}
