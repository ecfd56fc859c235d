//! Work on a stream of boards, a batch at a time, on several threads and in bounded memory.

use std::ffi::OsString;
use std::fmt;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::task::Poll;

use anyhow::Result;
use serde::Serialize;

use super::flags::{Assumed, Jobs, Reported};
use super::input::Source;
use super::output::{Output, Printout};
use super::{Status, json};
use crate::format::{ReadError, Reader, Record, write_json};

/// Enough boards to make a turn at the locks cheap, and few enough to share out a short file.
const BATCH: usize = 64;
/// Room for the usual line about a board.
const BYTES_FOR_A_BOARD: usize = 128;

/// The file and number of a board. It displays as `a.sdk, board 1`.
#[derive(Clone, Copy)]
pub struct BoardName<'a> {
    label: &'a str,
    /// The file's name as a JSON string, which is escaped once for a batch.
    file_in_json: &'a [u8],
    /// The board's number from 1, counting damaged boards too.
    board: usize,
}

impl fmt::Display for BoardName<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, board {}", self.label, self.board)
    }
}

impl BoardName<'_> {
    /// A line of JSON with the fields of `about`, after those that say which board it speaks of.
    /// `about` is an object with at least one field.
    pub fn json_line(self, printout: &mut Printout, about: &impl Serialize) {
        let text = &mut printout.text;
        text.extend_from_slice(br#"{"file":"#);
        text.extend_from_slice(self.file_in_json);
        text.extend_from_slice(br#","board":"#);
        write_json(text, &self.board);
        let opening_brace = text.len();
        json::line(printout, about);
        printout.text[opening_brace] = b',';
    }
}

pub struct Batch<'a> {
    source: Source<'a>,
    /// The number of its first board.
    first: usize,
    boards: Vec<Result<Record, ReadError>>,
    /// How many bytes of all the input have been read.
    position: u64,
    is_urgent: bool,
}

/// What standard output says of a damaged board. It is always reported on standard error.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OnDamage {
    Nothing,
    JsonLine,
}

impl Batch<'_> {
    /// The boards that are whole.
    pub fn records(&self) -> impl Iterator<Item = &Record> {
        self.boards.iter().flatten()
    }

    /// Runs `work` on each of [`Self::records`]. Damaged boards are reported in their turn.
    pub fn print(
        &self,
        on_damage: OnDamage,
        mut work: impl FnMut(BoardName<'_>, &Record, &mut Printout),
    ) -> Printout {
        let label = &self.source.label();
        let mut file_in_json = Vec::new();
        write_json(&mut file_in_json, &self.source.name());
        let mut printout = Printout::default();
        printout.text.reserve(self.boards.len() * BYTES_FOR_A_BOARD);
        printout.position = self.position;
        printout.is_urgent = self.is_urgent;
        for (board, read) in (self.first..).zip(&self.boards) {
            let place = BoardName {
                label,
                file_in_json: &file_in_json,
                board,
            };
            match read {
                Ok(record) => {
                    if let Some(caveat) = record.kind.caveat() {
                        printout.remark(format!("{place}: {caveat}"));
                    }
                    work(place, record, &mut printout);
                }
                Err(error) => {
                    if on_damage == OnDamage::JsonLine {
                        place.json_line(
                            &mut printout,
                            &serde_json::json!({ "error": error.to_string() }),
                        );
                    }
                    printout.complain(self.source.explain(error));
                }
            }
        }
        printout
    }
}

pub fn each_batch(
    files: &[OsString],
    assumed: &Assumed,
    jobs: Jobs,
    work: impl Fn(Batch<'_>) -> Printout + Sync,
) -> Result<Status> {
    let sources = Source::all(files)?;
    let total = sources.iter().map(|source| source.length()).sum();
    let starts = sources.iter().scan(0, |end, source| {
        Some(std::mem::replace(end, *end + source.length().unwrap_or(0)))
    });
    let batches = sources
        .iter()
        .zip(starts)
        .flat_map(|(&source, start)| Batches::new(source, assumed, start));
    in_order(batches, jobs, Output::new(total), work)
}

/// Runs `work` on each board. In JSON, a damaged board has a line too.
pub fn each_reported(
    options: &Reported,
    work: impl Fn(BoardName<'_>, &Record, &mut Printout) + Sync,
) -> Result<Status> {
    let on_damage = if options.json {
        OnDamage::JsonLine
    } else {
        OnDamage::Nothing
    };
    each_batch(
        &options.boards.files,
        &options.boards.assumed,
        options.boards.jobs,
        |batch| batch.print(on_damage, &work),
    )
}

/// A batch ends early rather than wait for input, so that results never wait for it either.
struct Batches<'a> {
    source: Source<'a>,
    /// The reader, until its source has ended.
    reader: Option<Reader<'a>>,
    /// The bytes of the sources before this one.
    start: u64,
    next_number: usize,
    /// Whether the last batch took all that was at hand, and has been marked to go out at once.
    may_wait: bool,
}

impl<'a> Batches<'a> {
    fn new(source: Source<'a>, assumed: &Assumed, start: u64) -> Self {
        Self {
            source,
            reader: Some(source.open().reader.assuming(&assumed.variants)),
            start,
            next_number: 1,
            may_wait: true,
        }
    }
}

impl<'a> Iterator for Batches<'a> {
    type Item = Batch<'a>;

    fn next(&mut self) -> Option<Batch<'a>> {
        let reader = self.reader.as_mut()?;
        let mut boards = Vec::with_capacity(BATCH);
        if self.may_wait {
            boards.extend(reader.next());
        }
        let mut is_over = false;
        while boards.len() < BATCH && !is_over {
            match reader.parser().poll_next() {
                Poll::Ready(Some(board)) => boards.push(board),
                Poll::Ready(None) => is_over = true,
                Poll::Pending => break,
            }
        }
        self.may_wait = boards.len() < BATCH;
        let first = self.next_number;
        self.next_number += boards.len();
        let position = self.start + reader.parser().bytes_read() as u64;
        if let Some(mut reader) = self.reader.take_if(|_| is_over) {
            self.source.report_encoding(&mut reader);
        }
        Some(Batch {
            source: self.source,
            first,
            boards,
            position,
            is_urgent: self.may_wait,
        })
    }
}

/// Whose turn it is to write.
struct Turn {
    next: usize,
    output: Result<Output>,
    /// Whether writing has failed, or a task has given up or panicked.
    is_over: bool,
}

/// Runs tasks on several threads, and writes their results in order. A library's ordered pool would
/// hold results back while the next task waits for input. Each thread takes a task, works on it, and
/// waits for its turn to write.
pub fn in_order<T>(
    tasks: impl Iterator<Item = T> + Send,
    jobs: Jobs,
    output: Output,
    work: impl Fn(T) -> Printout + Sync,
) -> Result<Status> {
    in_order_then(tasks, jobs, output, work, |printout| printout)
}

/// The same, where each result is given to `finish` in its turn, which may so depend on those before.
pub fn in_order_then<T, Done>(
    tasks: impl Iterator<Item = T> + Send,
    jobs: Jobs,
    output: Output,
    work: impl Fn(T) -> Done + Sync,
    finish: impl FnMut(Done) -> Printout + Send,
) -> Result<Status> {
    let finish = Mutex::new(finish);
    let tasks = Mutex::new(tasks.enumerate());
    let turn = Mutex::new(Turn {
        next: 0,
        output: Ok(output),
        is_over: false,
    });
    let turned = Condvar::new();
    let take_turns = || loop {
        let Some((index, task)) = lock(&tasks).next() else {
            return;
        };
        let done = work(task);
        let waiting = |turn: &mut Turn| turn.next != index && !turn.is_over;
        let mut turn = turned
            .wait_while(lock(&turn), waiting)
            .unwrap_or_else(PoisonError::into_inner);
        if turn.is_over {
            return;
        }
        let printout = lock(&finish)(done);
        if let Ok(Err(error)) = turn.output.as_mut().map(|output| output.put(&printout)) {
            turn.output = Err(error);
        }
        turn.next += 1;
        turn.is_over = turn.output.is_err() || printout.is_last;
        turned.notify_all();
        if turn.is_over {
            return;
        }
    };
    let worker = || {
        // The turn of a task that has panicked never ends, so the others must not wait for theirs.
        if let Err(panic) = panic::catch_unwind(AssertUnwindSafe(take_turns)) {
            lock(&turn).is_over = true;
            turned.notify_all();
            panic::resume_unwind(panic);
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

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;

    #[derive(Parser)]
    struct Flags {
        #[command(flatten)]
        jobs: Jobs,
    }

    #[test]
    fn a_panic_in_one_worker_ends_the_others() {
        let jobs = Flags::parse_from(["", "--jobs", "4"]).jobs;
        let work = |task: usize| {
            assert_ne!(task, 5, "this task panics");
            Printout::default()
        };
        assert!(panic::catch_unwind(|| in_order(0..100, jobs, Output::new(None), work)).is_err());
    }
}
