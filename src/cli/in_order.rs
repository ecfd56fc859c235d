//! Tasks on several threads, with their results written in order.
//!
//! A library's ordered pool would not do: it holds results back while the next task waits for input.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use anyhow::Result;

use super::Status;
use super::flags::Jobs;
use super::output::{Output, Printout};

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
