//! Work on a stream of boards: on several threads, in bounded memory, with the results in order.

use std::ffi::OsString;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::task::Poll;

use anyhow::Result;

use super::Status;
use super::flags::{Jobs, Reported};
use super::input::Source;
use super::json;
use super::output::{Output, Printout};
use crate::format::{ReadError, Reader, Record};

/// Enough boards to make a turn at the locks cheap, and few enough to share out a short file.
const BATCH: usize = 64;

/// A board, and where it is from.
pub struct Item<'a> {
    pub source: Source<'a>,
    /// From 1, counting damaged boards too.
    pub number: usize,
    pub record: &'a Record,
}

impl Item<'_> {
    pub fn label(&self) -> String {
        format!("{}, board {}", self.source.label(), self.number)
    }
}

struct Batch<'a> {
    source: Source<'a>,
    first: usize,
    boards: Vec<Result<Record, ReadError>>,
    position: u64,
    is_urgent: bool,
}

/// Runs `work` on each board of `files`. Damaged boards are reported in their turn.
pub fn each_board(
    files: &[OsString],
    jobs: Jobs,
    work: impl Fn(&Item<'_>, &mut Printout) + Sync,
) -> Result<Status> {
    each_entry(files, jobs, false, work)
}

/// Like [`each_board`], but in JSON a damaged board has a line too.
pub fn each_reported(
    options: &Reported,
    work: impl Fn(&Item<'_>, &mut Printout) + Sync,
) -> Result<Status> {
    each_entry(
        &options.boards.files,
        options.boards.jobs,
        options.json,
        work,
    )
}

fn each_entry(
    files: &[OsString],
    jobs: Jobs,
    has_error_lines: bool,
    work: impl Fn(&Item<'_>, &mut Printout) + Sync,
) -> Result<Status> {
    let sources = Source::all(files)?;
    let total = sources.iter().map(|source| source.length()).sum();
    let starts = sources.iter().scan(0, |end, source| {
        Some(std::mem::replace(end, *end + source.length().unwrap_or(0)))
    });
    let batches = sources
        .iter()
        .zip(starts)
        .flat_map(|(&source, start)| batches(source, start));
    in_order(batches, jobs, Output::new(total), |batch| {
        let mut printout = Printout::default();
        for (number, board) in (batch.first..).zip(&batch.boards) {
            match board {
                Ok(record) => work(
                    &Item {
                        source: batch.source,
                        number,
                        record,
                    },
                    &mut printout,
                ),
                Err(error) => {
                    if has_error_lines {
                        json::error_line(&mut printout, batch.source, number, error);
                    }
                    printout.complain(batch.source.explain(error));
                }
            }
        }
        printout.position = batch.position;
        printout.is_urgent = batch.is_urgent;
        printout
    })
}

/// A batch ends early rather than wait for input, so that results never wait for it either.
fn batches(source: Source<'_>, start: u64) -> impl Iterator<Item = Batch<'_>> + Send {
    let mut reader: Option<Reader<'_>> = Some(source.reader());
    let mut next_number = 1;
    let mut may_wait = true;
    std::iter::from_fn(move || {
        let open = reader.as_mut()?;
        let mut boards = Vec::with_capacity(BATCH);
        let mut polled = if may_wait {
            Poll::Ready(open.next())
        } else {
            open.next_at_hand()
        };
        let is_over = loop {
            match polled {
                Poll::Ready(Some(board)) => boards.push(board),
                other => break other.is_ready(),
            }
            if boards.len() == BATCH {
                break false;
            }
            polled = open.next_at_hand();
        };
        may_wait = boards.len() < BATCH;
        let first = next_number;
        let position = start + open.bytes_read() as u64;
        next_number += boards.len();
        reader.take_if(|_| is_over);
        Some(Batch {
            source,
            first,
            boards,
            position,
            is_urgent: may_wait,
        })
    })
}

/// Whose turn it is to write, until writing fails.
struct Turn {
    next: usize,
    output: Result<Output>,
}

/// Each thread takes a task, works on it, and waits for its turn to write.
pub fn in_order<T>(
    tasks: impl Iterator<Item = T> + Send,
    jobs: Jobs,
    output: Output,
    work: impl Fn(T) -> Printout + Sync,
) -> Result<Status> {
    let tasks = Mutex::new(tasks.enumerate());
    let turn = Mutex::new(Turn {
        next: 0,
        output: Ok(output),
    });
    let turned = Condvar::new();
    let worker = || loop {
        let Some((index, task)) = lock(&tasks).next() else {
            return;
        };
        let printout = work(task);
        let waiting = |turn: &mut Turn| turn.next != index && turn.output.is_ok();
        let mut turn = turned
            .wait_while(lock(&turn), waiting)
            .unwrap_or_else(PoisonError::into_inner);
        if let Ok(Err(error)) = turn.output.as_mut().map(|output| output.put(&printout)) {
            turn.output = Err(error);
        }
        turn.next += 1;
        turned.notify_all();
        if turn.output.is_err() {
            return;
        }
    };
    std::thread::scope(|scope| {
        // If the system refuses a thread, the others do its share.
        for _ in 1..jobs.threads() {
            let _ = std::thread::Builder::new().spawn_scoped(scope, worker);
        }
        worker();
    });
    turn.into_inner()
        .unwrap_or_else(PoisonError::into_inner)
        .output?
        .finish()
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
