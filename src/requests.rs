//! This module does the work that the app asks for: it searches, reads files, and writes them.
//!
//! The app itself does no I/O. It returns a request, and is later given the reply. The caller chooses
//! the thread for each request, and [`Headless`] does them all on its own.

use std::cell::RefCell;
use std::collections::{HashMap, VecDeque};
use std::io;
use std::sync::{Arc, Mutex, MutexGuard, Once, PoisonError};
use std::time::SystemTime;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::app::{
    App, Effect, Event, Fetch, Pages, Printing, PuzzleKind, Query, Reply, Request, Spoilers, Start,
    Store, Ticket,
};
use crate::board::{Board, Grid, Rules};
use crate::drill::daily_puzzle;
use crate::drill::positions::{Provenance, plainest, puzzle_using};
use crate::print::{self, Medium};
use crate::review::{Findings, Review};
use crate::solve::disguise::Seen;
use crate::solve::fuller::starter;
use crate::solve::{
    Advice, Cancelled, Dice, Difficulty, GenerateOptions, Grade, Rating, Solver, puzzle_of_kind,
};
use crate::store::games::{GameKey, GameUpdate, Games};
use crate::store::import::Progress;
use crate::store::{
    self, Folders, Recovery, SaveError, SaveJob, Snapshot, findings, practice, recent,
};
use crate::view::{self, Drawn, Theme};

/// A search that has stopped by itself still owes its asker a reply.
fn unless_cancelled(ended: Result<Reply, Cancelled>, ticket: &Ticket) -> Result<Reply, Cancelled> {
    ended.or_else(|_| {
        Solver::cancelled_by(ticket.cancelled())
            .check_cancel()
            .map(|()| Reply::GaveUp)
    })
}

pub fn search(puzzle: &Board, query: Query, ticket: &Ticket) -> Result<Reply, Cancelled> {
    unless_cancelled(try_search(puzzle, query, ticket), ticket)
}

fn try_search(puzzle: &Board, query: Query, ticket: &Ticket) -> Result<Reply, Cancelled> {
    let (rules, givens) = (puzzle.rules(), puzzle.givens());
    let solver = Solver::cancelled_by(ticket.cancelled()).under(rules);
    Ok(match query {
        Query::Verdict => Reply::Verdict(solver.report(givens)?),
        Query::Spoilers => Reply::Spoilers(Spoilers {
            rating: rules
                .is_classic()
                .then(|| solver.rate(givens, Rating::MAX))
                .transpose()?,
            grade: Grade::of(rules, givens),
        }),
        Query::PossibleDigits => Reply::PossibleDigits(solver.possible_digits(givens)?.into()),
        Query::Diagnosis(typing) => Reply::Diagnosis(solver.diagnose(givens, &typing)?),
        Query::Redundant(symmetry) => Reply::Redundant(solver.redundant_clues(givens, symmetry)?),
    })
}

/// `report` is given the replies that come before the last.
pub fn fetch(request: Fetch, ticket: &Ticket, report: &dyn Fn(Reply)) -> Result<Reply, Cancelled> {
    unless_cancelled(try_fetch(request, ticket, report), ticket)
}

fn try_fetch(request: Fetch, ticket: &Ticket, report: &dyn Fn(Reply)) -> Result<Reply, Cancelled> {
    let solver = Solver::cancelled_by(ticket.cancelled());
    Ok(match request {
        Fetch::File(paths) => {
            let path = paths.iter().find(|path| path.exists()).or(paths.last());
            let progress = Progress {
                cancel: ticket.cancelled(),
                report: &|page| report(Reply::ReadingPage(page)),
            };
            Reply::File(store::load(&path.cloned().unwrap_or_default(), progress))
        }
        Fetch::Folder(path) => Reply::Folder(store::list_folder(&path)),
        Fetch::Preview(path) => Reply::Preview(store::preview(&path).map(Box::new)),
        Fetch::Review(game, now) => match Review::of(&game, solver)? {
            Ok(review) => {
                let findings = (game.is_stored && !game.is_open())
                    .then(|| Findings::of(&review, now, solver))
                    .transpose()?;
                Reply::Review(
                    review.into(),
                    findings.map(|findings| (GameKey::of(&game), findings).into()),
                )
            }
            Err(reason) => Reply::NoReview(reason),
        },
        Fetch::Recover(work) => Reply::Recovered(work.recover().into()),
        Fetch::Reports(puzzles) => {
            let reported = |puzzle: Board| {
                let report = solver.under(puzzle.rules()).report(puzzle.givens()).ok();
                solver.check_cancel().map(|()| (puzzle, report))
            };
            Reply::Reports(
                puzzles
                    .into_iter()
                    .map(reported)
                    .collect::<Result<_, _>>()?,
            )
        }
        Fetch::Advice(candidates, board, verdict) => {
            Reply::Advice(Advice::among(*candidates, &board, &verdict))
        }
        Fetch::Finish {
            puzzle,
            symmetry,
            difficulty,
            seed,
        } => Reply::Finished(solver.under(puzzle.rules()).finish(
            puzzle.givens(),
            symmetry,
            difficulty,
            &mut Dice::new(seed, 0),
        )?),
        Fetch::Puzzle { seed, kind } => {
            new_puzzle(kind, solver, &mut Dice::new(seed, 0)).ok_or(Cancelled)?
        }
        Fetch::Fill {
            rules,
            pattern,
            difficulty,
            seed,
        } => {
            let is_wanted = |puzzle: &Grid| {
                difficulty.is_none_or(|grade| Difficulty::of_puzzle(&rules, puzzle) == grade)
            };
            Reply::Filled(pattern.try_once(
                solver.under(&rules),
                &is_wanted,
                &mut Dice::new(seed, 0),
            )?)
        }
        Fetch::Repeats(entries) => {
            let mut seen = Seen::default();
            let mut repeats = HashMap::new();
            for (position, record) in entries.records().enumerate() {
                solver.check_cancel()?;
                if let Ok(record) = record
                    && record.board.has_clues()
                {
                    // With no memory left, the later boards are just not compared.
                    let Ok(earlier) = seen.earlier(&record.board, position) else {
                        break;
                    };
                    repeats.extend(earlier.map(|earlier| (position, earlier)));
                }
            }
            Reply::Repeats(repeats)
        }
    })
}

/// A puzzle for a technique needs nothing of a higher grade, if such a one can be found.
fn new_puzzle(kind: PuzzleKind, solver: Solver<'_>, dice: &mut Dice) -> Option<Reply> {
    let mut options = GenerateOptions::default();
    let (puzzle, provenance) = match kind {
        PuzzleKind::Graded(kind, grade) => {
            options.difficulty = Some(grade);
            (
                puzzle_of_kind(kind, &options, solver, dice)?,
                Provenance::Fresh,
            )
        }
        PuzzleKind::Starter(kind) => (starter(kind, solver, dice)?, Provenance::Fresh),
        PuzzleKind::Daily(day) => {
            return Some(Reply::Puzzle(
                daily_puzzle(day, solver)?.into(),
                Provenance::Fresh,
            ));
        }
        PuzzleKind::Using(technique) => {
            let has_its_grade = |puzzle: &Grid| {
                Difficulty::of_puzzle(&Rules::CLASSIC, puzzle) == Difficulty::of(technique)
            };
            let (givens, provenance) =
                puzzle_using(technique, options.symmetry, &has_its_grade, dice)
                    .or_else(|| puzzle_using(technique, options.symmetry, &|_| true, dice))
                    .unwrap_or_else(|| (*plainest(technique).givens(), Provenance::Stock));
            (givens.into(), provenance)
        }
    };
    Some(Reply::Puzzle(Box::new(puzzle.into()), provenance))
}

/// The user's things. Its clones share one recovery copy.
#[derive(Clone)]
pub struct Disk {
    folders: Folders,
    recovery: Arc<Mutex<Recovery>>,
    games: Games,
    /// The updates of games that could not be written, to be tried again with the next.
    unwritten: Arc<Mutex<VecDeque<GameUpdate>>>,
    migration: Arc<Once>,
}

impl Disk {
    pub fn new(folders: Folders) -> Self {
        Self {
            recovery: Arc::new(Mutex::new(Recovery::new(folders.clone()))),
            games: Games::new(folders.clone()),
            unwritten: Arc::default(),
            migration: Arc::new(Once::new()),
            folders,
        }
    }

    /// Does a request, and gives its reply if there is anything to tell.
    pub fn store(&self, request: Store) -> Option<Reply> {
        // If it fails, the old files stay as they are until the next start.
        self.migration
            .call_once(|| drop(recent::migrate(&self.folders, &self.recovery())));
        let failure = |result: io::Result<()>| result.err().map(Reply::StateFailed);
        match request {
            Store::Save(job) => {
                let keep = |snapshot: &Snapshot| self.recovery().write_own(snapshot).is_ok();
                return Some(Reply::Saved(job.run(&keep)));
            }
            Store::Print(job, printing) => {
                return Some(Reply::Printed(print_pages(&job, &printing)));
            }
            Store::ListRecoverable(present) => {
                let earlier =
                    present.and_then(|present| recent::earlier_bookmark(&self.folders, &present));
                return Some(Reply::Recoverable(self.recovery().tidy(), earlier));
            }
            Store::ListRecent(present) => {
                let copies = self.recovery().list();
                return Some(Reply::Recent(recent::list(&self.folders, copies, &present)));
            }
            // Someone who only looks at a file is not warned of the state folder.
            Store::Remember(bookmark) => drop(recent::remember(&self.folders, &bookmark)),
            Store::RememberGame(game) => drop(recent::remember_game(
                &self.folders,
                &game,
                SystemTime::now(),
            )),
            Store::ReadPractice => {
                let choices = practice::load_choices(&self.folders);
                return Some(Reply::Practice(
                    practice::load_history(&self.folders),
                    findings::load(&self.folders),
                    choices,
                ));
            }
            Store::Findings(new) => {
                // A state folder that cannot be written has been reported with the game itself.
                if let Some((game, new)) = new.map(|new| *new) {
                    let _ = findings::add(&self.folders, game, new);
                }
                return Some(Reply::Findings(findings::load(&self.folders)));
            }
            Store::WriteRecovery(snapshot) => return failure(self.recovery().write_own(&snapshot)),
            Store::SetAside(snapshot) => return failure(self.recovery().set_aside(&snapshot)),
            Store::RememberChoices(choices) => {
                return failure(practice::save_choices(&self.folders, choices));
            }
            Store::Record(attempt) => {
                let appended = practice::append_to_history(&self.folders, attempt);
                return appended.err().map(Reply::NotRecorded);
            }
            Store::FindGame(record, home) => {
                return Some(Reply::FoundGame(self.games.game_of(&record, &home).into()));
            }
            Store::WriteGame(update) => return failure(self.write_games(Some(*update))),
            Store::ConfirmGames => {
                return Some(Reply::GamesWritten(self.write_games(None).is_ok()));
            }
            Store::ListGames => return Some(Reply::Games(self.games.list())),
            Store::ListGamesOn(path) => {
                return Some(Reply::GamesOnImport(self.games.on_import(&path)));
            }
            Store::OpenGame(key) => {
                return Some(Reply::OpenedGame(self.games.open(&key).map(Box::new)));
            }
            Store::DeleteGame(key) => return failure(self.games.set_deleted(&key, true)),
            Store::RestoreGame(key) => return failure(self.games.set_deleted(&key, false)),
            Store::RemoveRecovery => self.recovery().remove_own(),
            Store::DiscardOwn => self.recovery().discard_own(),
            Store::Discard(copy) => self.recovery().discard(&copy),
            Store::Supersede(copy) => self.recovery().supersede(&copy),
        }
        None
    }

    /// Writes any updates that have failed before, and then this one.
    fn write_games(&self, update: Option<GameUpdate>) -> io::Result<()> {
        let mut unwritten = self
            .unwritten
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        unwritten.extend(update);
        while let Some(oldest) = unwritten.front() {
            self.games.write(oldest)?;
            unwritten.pop_front();
        }
        Ok(())
    }

    fn recovery(&self) -> MutexGuard<'_, Recovery> {
        self.recovery.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn print_pages(job: &SaveJob, printing: &Printing) -> Result<(), SaveError> {
    let options = &printing.options;
    let pages = match &printing.pages {
        Pages::Worksheet(plan) => print::worksheet(plan, options),
        Pages::Boards => {
            let entries = job.in_scope();
            let records = entries
                .records()
                .flatten()
                .map(|record| record.into_owned());
            print::puzzles(records, &job.target, options)
        }
    };
    let pages = pages.map_err(|error| SaveError::Failed(error.to_string()))?;
    let medium = Medium::for_path(&job.target).unwrap_or(Medium::Pdf);
    match pages.warning(medium).filter(|_| !printing.allows_gaps) {
        Some(warning) => Err(SaveError::Gaps(warning)),
        None => job.write_instead(&pages.render(medium)),
    }
}

/// The whole app with no terminal and no threads, for tests and benchmarks.
pub struct Headless {
    pub app: App,
    pub has_quit: bool,
    pub clipboard: Option<String>,
    /// The reports of progress so far, for a caller who wants to deliver them.
    pub progress: RefCell<Vec<Event>>,
    disk: Disk,
}

impl Headless {
    pub fn new(start: Start, folders: Folders) -> Self {
        Self {
            app: App::new(start),
            has_quit: false,
            clipboard: None,
            progress: RefCell::default(),
            disk: Disk::new(folders),
        }
    }

    /// Does one request, and returns its answer for the caller to deliver when it likes.
    pub fn perform(&mut self, effect: Effect) -> Option<Event> {
        match effect {
            Effect::Request(ticket, request) => {
                let report = |reply: Reply| {
                    let event = Event::Reply(ticket.clone(), reply.into());
                    self.progress.borrow_mut().push(event);
                };
                let reply = match request {
                    Request::Search(puzzle, query) => search(&puzzle, query, &ticket).ok(),
                    Request::Fetch(request) => fetch(request, &ticket, &report).ok(),
                    Request::Store(request) => self.disk.store(request),
                };
                return Some(Event::Reply(ticket, reply?.into()));
            }
            Effect::Copy(text) => self.clipboard = Some(text),
            Effect::Quit => self.has_quit = true,
        }
        None
    }

    pub fn draw(&self, theme: &Theme, width: u16, height: u16) -> (Buffer, Drawn) {
        let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
        let drawn = view::draw(&self.app, theme, view::Charset::Unicode, &mut buffer);
        (buffer, drawn)
    }
}
