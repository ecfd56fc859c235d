//! What each of the app's requests does. The callers choose the thread.

use std::io;
use std::sync::atomic::AtomicBool;

use crate::app::{Fetch, Finding, Query, Reply, Store};
use crate::board::Grid;
use crate::print;
use crate::solve::{Cancelled, Dice, Solver, Symmetry, graded_puzzle};
use crate::store::{self, Folders, Overwrite, Recovery, SaveError, SaveJob, history};

pub fn search(givens: Grid, query: Query, cancel: &AtomicBool) -> Result<Reply, Cancelled> {
    let solver = Solver::cancelled_by(cancel);
    Ok(match query {
        Query::Verdict => Reply::Verdict(solver.report(&givens)?),
        Query::PossibleDigits => {
            Reply::Finding(Finding::Possible(solver.possible_digits(&givens)?.into()))
        }
        Query::Suspects => Reply::Finding(Finding::Suspects(solver.suspect_clues(&givens)?)),
        Query::Redundant => Reply::Finding(Finding::Redundant(solver.redundant_clues(&givens)?)),
    })
}

pub fn fetch(request: Fetch) -> Reply {
    match request {
        Fetch::File(path) => Reply::File(store::load(&path)),
        Fetch::Folder(path) => Reply::Folder(store::list_folder(&path)),
        Fetch::Preview(path) => Reply::Preview(store::preview(&path).map(Box::new)),
        Fetch::Reports(puzzles) => {
            let report = |givens| Some((givens, Solver::default().report(&givens).ok()?));
            Reply::Reports(puzzles.into_iter().filter_map(report).collect())
        }
        Fetch::Puzzle { seed, difficulty } => Reply::Puzzle(graded_puzzle(
            &mut Dice::new(seed, 0),
            Symmetry::default(),
            Some(difficulty),
        )),
    }
}

pub struct Disk {
    folders: Folders,
    recovery: Recovery,
}

impl Disk {
    pub fn new(folders: Folders) -> Self {
        Self {
            recovery: Recovery::new(folders.clone()),
            folders,
        }
    }

    pub fn store(&mut self, request: Store) -> Option<Reply> {
        let failure = |result: io::Result<()>| result.err().map(Reply::StateFailed);
        match request {
            Store::Save(job) => return Some(Reply::Saved(job.run())),
            Store::Print(job, options) => return Some(Reply::Printed(print_pages(&job, &options))),
            Store::FindWork(origin) => {
                return Some(Reply::Work(
                    self.recovery.offer(origin.as_ref()).map(Box::new),
                ));
            }
            Store::ReadHistory => return Some(Reply::History(history::load(&self.folders))),
            Store::Keep(snapshot) => return failure(self.recovery.keep(snapshot.as_deref())),
            Store::Record(attempt) => return failure(history::append(&self.folders, attempt)),
            Store::AdoptWork => self.recovery.adopt(),
            Store::ReleaseWork => self.recovery.release(),
            Store::DiscardWork => self.recovery.discard_offered(),
        }
        None
    }
}

fn print_pages(job: &SaveJob, options: &print::Options) -> Result<(), SaveError> {
    if job.overwrite == Overwrite::Ask && job.target.is_file() {
        return Err(SaveError::Exists);
    }
    let contents = job.in_scope();
    let pages = print::puzzles(
        contents
            .records()
            .flatten()
            .map(|record| record.into_owned()),
        options,
    );
    Ok(store::write_file(
        &job.target,
        &pages.map_err(|error| SaveError::Failed(error.to_string()))?,
    )?)
}
