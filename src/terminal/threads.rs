//! The threads that search, read and write, so that no key waits for them.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, Builder, JoinHandle};
use std::time::{Duration, Instant};

use super::requests::{self, Disk};
use crate::app::{Fetch, Query, Reply, RequestId, Store};
use crate::board::Grid;
use crate::store::Folders;

/// What wakes the event loop. Every thread feeds the one channel.
pub enum Message {
    /// One read of a Unix terminal, and when it was.
    #[cfg_attr(not(unix), allow(dead_code, reason = "for Unix"))]
    Bytes(Vec<u8>, Instant),
    /// The same for a Windows console.
    Events(Vec<crossterm::event::Event>, Instant),
    Reply(RequestId, Box<Reply>),
    Resized,
    #[cfg(unix)]
    Signal(i32),
    Closed,
    /// Another thread has died.
    Panicked,
}

impl Message {
    pub fn reply(id: RequestId, reply: Reply) -> Self {
        Self::Reply(id, reply.into())
    }
}

pub struct Workers {
    messages: Sender<Message>,
    searches: Sender<Search>,
    /// The givens being searched, and the flag that cancels that.
    givens: Grid,
    cancel: Arc<AtomicBool>,
}

struct Search {
    id: RequestId,
    givens: Grid,
    query: Query,
    cancel: Arc<AtomicBool>,
}

impl Workers {
    pub fn start(messages: Sender<Message>) -> io::Result<Self> {
        let (searches, queue) = mpsc::channel::<Search>();
        let replies = messages.clone();
        Builder::new().spawn(move || {
            for search in queue {
                if let Ok(reply) = requests::search(search.givens, search.query, &search.cancel) {
                    let _ = replies.send(Message::reply(search.id, reply));
                }
            }
        })?;
        Ok(Self {
            messages,
            searches,
            givens: Grid::EMPTY,
            cancel: Arc::default(),
        })
    }

    pub fn search(&mut self, id: RequestId, givens: Grid, query: Query) {
        if self.givens != givens {
            self.givens = givens;
            std::mem::take(&mut self.cancel).store(true, Ordering::Relaxed);
        }
        let cancel = Arc::clone(&self.cancel);
        let _ = self.searches.send(Search {
            id,
            givens,
            query,
            cancel,
        });
    }

    /// Each on a thread of its own, since a read may never return.
    pub fn fetch(&self, id: RequestId, request: Fetch) -> io::Result<()> {
        let replies = self.messages.clone();
        Builder::new().spawn(move || {
            let _ = replies.send(Message::reply(id, requests::fetch(request)));
        })?;
        Ok(())
    }
}

/// A run of typing makes one recovery copy in this time, not one for each key.
const GATHER: Duration = Duration::from_millis(200);

enum Job {
    Store(RequestId, Store),
    /// Answered by dropping the sender, once nothing is left unwritten.
    Flush(#[allow(dead_code, reason = "only dropped")] Sender<()>),
}

/// The thread that writes the state folder, and starts saves. Dropping it waits until every copy that
/// was asked for is there.
pub struct DiskThread(Option<(Sender<Job>, JoinHandle<()>)>);

impl DiskThread {
    pub fn start(folders: Folders, messages: Sender<Message>) -> io::Result<Self> {
        let (orders, queue) = mpsc::channel();
        let server = Server {
            disk: Disk::new(folders),
            messages,
            gathered: None,
        };
        let thread = thread::Builder::new().spawn(move || server.serve(&queue))?;
        Ok(Self(Some((orders, thread))))
    }

    pub fn store(&self, id: RequestId, request: Store) {
        self.order(Job::Store(id, request));
    }

    #[cfg_attr(not(unix), allow(dead_code, reason = "only a suspension needs it"))]
    pub fn flush(&self) {
        let (done, waiting) = mpsc::channel();
        self.order(Job::Flush(done));
        let _ = waiting.recv();
    }

    fn order(&self, order: Job) {
        if let Some((orders, _)) = &self.0 {
            let _ = orders.send(order);
        }
    }
}

impl Drop for DiskThread {
    fn drop(&mut self) {
        if let Some((orders, thread)) = self.0.take() {
            drop(orders);
            let _ = thread.join();
        }
    }
}

struct Server {
    disk: Disk,
    messages: Sender<Message>,
    /// The newest recovery copy while it is held back, and when it is due.
    gathered: Option<(RequestId, Store, Instant)>,
}

impl Server {
    /// A copy that is being held back is written before any other order, and so before any save.
    fn serve(mut self, queue: &Receiver<Job>) {
        loop {
            let due = self.gathered.as_ref().map(|&(.., due)| due);
            let order = match due {
                Some(due) if due <= Instant::now() => Err(RecvTimeoutError::Timeout),
                Some(due) => queue.recv_timeout(due.saturating_duration_since(Instant::now())),
                None => queue.recv().map_err(Into::into),
            };
            match order {
                Ok(Job::Store(id, copy @ Store::WriteRecovery(_))) => {
                    self.gathered =
                        Some((id, copy, due.unwrap_or_else(|| Instant::now() + GATHER)));
                }
                Ok(Job::Store(id, Store::RemoveRecovery)) => {
                    self.gathered = None;
                    self.perform(id, Store::RemoveRecovery);
                }
                Ok(Job::Store(id, request)) => {
                    self.write_gathered();
                    self.perform(id, request);
                }
                Ok(Job::Flush(_done)) => self.write_gathered(),
                Err(RecvTimeoutError::Timeout) => self.write_gathered(),
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        self.write_gathered();
    }

    fn write_gathered(&mut self) {
        if let Some((id, copy, _)) = self.gathered.take() {
            self.perform(id, copy);
        }
    }

    /// The user's own files may be on a mount that hangs, so each is written on a thread of its own.
    fn perform(&self, id: RequestId, request: Store) {
        let can_hang = matches!(request, Store::Save(_) | Store::Print(..));
        let disk = self.disk.clone();
        let messages = self.messages.clone();
        let work = move || {
            if let Some(reply) = disk.store(request) {
                let _ = messages.send(Message::reply(id, reply));
            }
        };
        if !can_hang {
            work();
        } else if let Err(error) = thread::Builder::new().spawn(work) {
            let _ = self
                .messages
                .send(Message::reply(id, Reply::Saved(Err(error.into()))));
        }
    }
}
