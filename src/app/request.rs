//! All that passes between the app and the world.

use std::collections::HashMap;
use std::io;
use std::mem::{Discriminant, discriminant};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::input::Input;
use crate::board::{Board, CellSet, DigitSet, Grid, Rules, SudokuKind};
use crate::document::Entries;
use crate::drill::positions::Provenance;
use crate::drill::{Attempt, DrillPlan};
use crate::editor::Editor;
use crate::format::{Game, ReadError, Record};
use crate::print;
use crate::review::{Findings, NoReview, Review};
use crate::solve::pattern::{Pattern, Shortfall};
use crate::solve::slips::{Diagnosis, Typing};
use crate::solve::{
    Advice, Candidates, Difficulty, Grade, Rating, Report, Symmetry, Technique, Verdict,
};
use crate::store::games::{GameKey, GameUpdate, Home, ListedGame};
use crate::store::import::PageNumber;
use crate::store::practice::Choices;
use crate::store::recent::{Bookmark, Present, Recent};
use crate::store::{
    AppendError, FolderEntry, Loaded, RecoverableWork, Recovered, SaveError, SaveJob, Saved,
    Snapshot,
};
use jiff::civil::Date;

#[derive(Debug)]
pub enum Event {
    Input(Input),
    /// The time since 1970. It comes before the events that happened then.
    Clock(Duration),
    Reply(Ticket, Box<Reply>),
    /// The program is about to end, and no more replies will come.
    Ending,
}

#[derive(Debug)]
pub enum Effect {
    Quit,
    Copy(String),
    Request(Ticket, Request),
}

/// A token that goes out with a request and comes back with its reply. A long search watches it, and
/// stops once the reply is no longer wanted.
#[derive(Clone, Debug, Default)]
pub struct Ticket(Arc<AtomicBool>);

impl Ticket {
    pub fn cancelled(&self) -> &AtomicBool {
        &self.0
    }
}

/// Who made each request whose reply is still wanted. An asker is named by its depth in the stack.
#[derive(Default)]
pub(super) struct OpenRequests(Vec<OpenRequest>);

struct OpenRequest {
    ticket: Ticket,
    asker: usize,
    kind: RequestKind,
}

#[derive(PartialEq)]
enum RequestKind {
    Search(Box<Board>, Discriminant<Query>),
    Fetch(Discriminant<Fetch>),
    Store(Discriminant<Store>),
}

impl OpenRequests {
    /// A request cancels its asker's last one of the same kind, and any search of another puzzle.
    pub fn record(&mut self, asker: usize, ticket: &Ticket, request: &Request) {
        let kind = match request {
            Request::Search(puzzle, query) => {
                RequestKind::Search(puzzle.clone(), discriminant(query))
            }
            Request::Fetch(fetch) => RequestKind::Fetch(discriminant(fetch)),
            Request::Store(store) => RequestKind::Store(discriminant(store)),
        };
        self.cancel(|open| match (&open.kind, &kind) {
            (RequestKind::Search(old, _), RequestKind::Search(new, _)) if old != new => true,
            _ => open.asker == asker && open.kind == kind,
        });
        self.0.push(OpenRequest {
            ticket: ticket.clone(),
            asker,
            kind,
        });
    }

    /// Who is to be given a reply, or None if its request was cancelled. The last reply closes the request.
    pub fn asker_for(&mut self, ticket: &Ticket, reply: &Reply) -> Option<usize> {
        let at = self
            .0
            .iter()
            .position(|open| Arc::ptr_eq(&open.ticket.0, &ticket.0))?;
        Some(match reply {
            Reply::ReadingPage(_) => self.0[at].asker,
            _ => self.0.swap_remove(at).asker,
        })
    }

    /// Cancels the requests of the asker at `depth`, and of all above it.
    pub fn cancel_from(&mut self, depth: usize) {
        self.cancel(|open| open.asker >= depth);
    }

    fn cancel(&mut self, is_outdated: impl Fn(&OpenRequest) -> bool) {
        for open in self.0.extract_if(.., |open| is_outdated(open)) {
            open.ticket.0.store(true, Ordering::Relaxed);
        }
    }
}

#[derive(Debug)]
pub enum Request {
    /// A question to the solver about the puzzle in view, which is its rules and its givens.
    Search(Box<Board>, Query),
    Fetch(Fetch),
    Store(Store),
}

/// What the solver is asked about some givens.
#[derive(Debug)]
pub enum Query {
    Verdict,
    /// The techniques and the rating of a puzzle that has one solution.
    Spoilers,
    PossibleDigits,
    Diagnosis(Typing),
    Redundant(Symmetry),
}

/// Reading and computing, which can be abandoned. It changes none of the user's files, though opening
/// or recovering one clears away the drafts that killed saves have left beside it.
#[derive(Debug)]
pub enum Fetch {
    /// The first of these files that exists, or else the last.
    File(Vec<PathBuf>),
    Folder(PathBuf),
    Preview(PathBuf),
    Puzzle {
        seed: u64,
        kind: PuzzleKind,
    },
    /// One try at finding digits for a pattern.
    Fill {
        rules: Rules,
        pattern: Pattern,
        difficulty: Option<Difficulty>,
        seed: u64,
    },
    /// Which boards of a list are earlier ones.
    Repeats(Entries),
    /// A puzzle that has the givens of this one among its clues.
    Finish {
        puzzle: Box<Board>,
        symmetry: Symmetry,
        difficulty: Difficulty,
        seed: u64,
    },
    /// A hint among these candidates, for a board whose givens have this verdict.
    Advice(Box<Candidates>, Box<Board>, Verdict),
    /// The verdict and the grade of each of these puzzles.
    Reports(Vec<Board>),
    /// The review of a game, at this time since 1970.
    Review(Box<Game>, Duration),
    Recover(RecoverableWork),
}

/// What a new puzzle is to be.
#[derive(Clone, Copy, Debug)]
pub enum PuzzleKind {
    Graded(SudokuKind, Difficulty),
    Using(Technique),
    Starter(SudokuKind),
    Daily(Date),
}

/// Work on the user's things. It is begun in order.
#[derive(Debug)]
pub enum Store {
    Save(Box<SaveJob>),
    Print(Box<SaveJob>, Box<Printing>),
    /// Writes this run's recovery copy.
    WriteRecovery(Box<Snapshot>),
    /// Removes it, as nothing is unsaved.
    RemoveRecovery,
    /// Moves this run's recovery copy among the discarded work.
    DiscardOwn,
    /// Adds the document as it was before a sweeping step to the discarded work.
    SetAside(Box<Snapshot>),
    /// Lists the copies, and looks up the place that the user last had in this file.
    ListRecoverable(Option<Bookmark>),
    /// Lists what was open before this document.
    ListRecent(Present),
    Remember(Bookmark),
    /// Moves another run's copy among the discarded work.
    Discard(PathBuf),
    /// Removes another run's copy, whose work is now in this run's.
    Supersede(PathBuf),
    /// The history, the findings of games, and the choices of the menu.
    ReadPractice,
    Record(Attempt),
    RememberChoices(Choices),
    /// Adds the findings of a game, if there are any, and reads those of all games.
    Findings(Option<Box<(GameKey, Findings)>>),
    /// Finds the game that a board belongs to.
    FindGame(Box<Record>, Home),
    WriteGame(Box<GameUpdate>),
    /// Notes that a game with no file has been worked on, so that it can be continued.
    RememberGame(Box<Game>),
    /// Asks whether every game has been written.
    ConfirmGames,
    ListGames,
    /// Lists the games that were played on this picture, PDF or workbook.
    ListGamesOn(PathBuf),
    OpenGame(GameKey),
    DeleteGame(GameKey),
    RestoreGame(GameKey),
}

/// What is printed.
#[derive(Clone, Debug)]
pub enum Pages {
    Boards,
    Worksheet(Box<DrillPlan>),
}

/// What is printed, and how.
#[derive(Clone, Debug)]
pub struct Printing {
    pub pages: Pages,
    pub options: print::Options,
    /// Whether the user has agreed to question marks for the letters that cannot be drawn.
    pub allows_gaps: bool,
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

/// What a player sees of a puzzle only on request.
#[derive(Debug)]
pub struct Spoilers {
    pub grade: Grade,
    /// None unless the puzzle is classic.
    pub rating: Option<Rating>,
}

#[derive(Debug)]
pub enum Reply {
    Verdict(Report),
    /// The digits that each cell has in some solution.
    PossibleDigits(Box<[DigitSet; 81]>),
    Diagnosis(Diagnosis),
    Redundant(CellSet),
    Advice(Advice),
    /// The finished puzzle, if one was found.
    Finished(Option<Grid>),
    File(Result<Loaded, ReadError>),
    /// The file is a PDF, and this page of it is being read. More replies follow.
    ReadingPage(PageNumber),
    Folder(io::Result<Vec<FolderEntry>>),
    Preview(Result<Box<Record>, ReadError>),
    Puzzle(Box<Record>, Provenance),
    Filled(Result<Grid, Shortfall>),
    /// The position of each board that is an earlier one, with the position of that.
    Repeats(HashMap<usize, usize>),
    Spoilers(Spoilers),
    /// A puzzle has no report if the search gave up.
    Reports(Vec<(Board, Option<Report>)>),
    /// The search has ended with no answer, or could not begin since a jigsaw's regions are unfinished.
    GaveUp,
    Saved(Result<Saved, SaveError>),
    Printed(Result<(), SaveError>),
    Recoverable(Vec<RecoverableWork>, Option<Bookmark>),
    Recent(Recent),
    Recovered(Box<Recovered>),
    Practice(Vec<Attempt>, Vec<Findings>, Choices),
    /// A game has findings if it is the player's own, and is over.
    Review(Box<Review>, Option<Box<(GameKey, Findings)>>),
    NoReview(NoReview),
    Findings(Vec<Findings>),
    FoundGame(Box<Game>),
    GamesWritten(bool),
    Games(Vec<ListedGame>),
    GamesOnImport(Vec<Record>),
    /// None if the game is no longer there.
    OpenedGame(Option<Box<Editor>>),
    /// An answer of practice was not recorded. This concerns the whole app, whoever asked.
    NotRecorded(AppendError),
    /// The state folder cannot be written. This concerns the whole app, whoever asked.
    StateFailed(io::Error),
}
