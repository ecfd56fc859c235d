//! The threads that search, read and write, so that no key waits for them.

use std::io;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, Builder, JoinHandle};
use std::time::{Duration, Instant};

use super::requests::{self, Disk};
use crate::app::{Fetch, Query, Reply, Store, Ticket};
use crate::board::Grid;
use crate::solve::Cancelled;
use crate::store::Folders;

/// What wakes the event loop. Every thread feeds the one channel.
pub enum Message {
    /// One read of a Unix terminal, and when it was.
    #[cfg_attr(not(unix), allow(dead_code, reason = "for Unix"))]
    Bytes(Vec<u8>, Instant),
    /// The same for a Windows console.
    Events(Vec<crossterm::event::Event>, Instant),
    Reply(Ticket, Box<Reply>),
    Resized,
    #[cfg(unix)]
    Signal(i32),
    Closed,
    /// Another thread has died.
    Panicked,
}

impl Message {
    pub fn reply(ticket: Ticket, reply: Reply) -> Self {
        Self::Reply(ticket, reply.into())
    }
}

/// Starts the searches and the reads.
pub struct Workers {
    messages: Sender<Message>,
    searches: Sender<(Ticket, Grid, Query)>,
}

impl Workers {
    pub fn start(messages: Sender<Message>) -> io::Result<Self> {
        let (searches, queue) = mpsc::channel();
        let replies = messages.clone();
        Builder::new().spawn(move || {
            for (ticket, givens, query) in queue {
                if let Ok(reply) = requests::search(givens, query, &ticket) {
                    let _ = replies.send(Message::reply(ticket, reply));
                }
            }
        })?;
        Ok(Self { messages, searches })
    }

    /// Searches share one thread. That for spoilers is slow and has its own, so that no other waits for it.
    pub fn search(&self, ticket: Ticket, givens: Grid, query: Query) -> io::Result<()> {
        if matches!(query, Query::Spoilers) {
            return self.spawn(ticket, move |ticket| {
                requests::search(givens, query, ticket)
            });
        }
        let _ = self.searches.send((ticket, givens, query));
        Ok(())
    }

    /// Each fetch has a thread of its own, since a read may never return.
    pub fn fetch(&self, ticket: Ticket, request: Fetch) -> io::Result<()> {
        self.spawn(ticket, |ticket| requests::fetch(request, ticket))
    }

    fn spawn(
        &self,
        ticket: Ticket,
        work: impl FnOnce(&Ticket) -> Result<Reply, Cancelled> + Send + 'static,
    ) -> io::Result<()> {
        let replies = self.messages.clone();
        Builder::new().spawn(move || {
            if let Ok(reply) = work(&ticket) {
                let _ = replies.send(Message::reply(ticket, reply));
            }
        })?;
        Ok(())
    }
}

/// A run of typing makes one recovery copy in this time, not one for each key.
const GATHER: Duration = Duration::from_millis(200);

enum Job {
    Store(Ticket, Store),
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

    pub fn store(&self, ticket: Ticket, request: Store) {
        self.order(Job::Store(ticket, request));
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
    gathered: Option<(Ticket, Store, Instant)>,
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
                Ok(Job::Store(ticket, copy @ Store::WriteRecovery(_))) => {
                    self.gathered =
                        Some((ticket, copy, due.unwrap_or_else(|| Instant::now() + GATHER)));
                }
                Ok(Job::Store(ticket, Store::RemoveRecovery)) => {
                    self.gathered = None;
                    self.perform(ticket, Store::RemoveRecovery);
                }
                Ok(Job::Store(ticket, request)) => {
                    self.write_gathered();
                    self.perform(ticket, request);
                }
                Ok(Job::Flush(_done)) => self.write_gathered(),
                Err(RecvTimeoutError::Timeout) => self.write_gathered(),
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        self.write_gathered();
    }

    fn write_gathered(&mut self) {
        if let Some((ticket, copy, _)) = self.gathered.take() {
            self.perform(ticket, copy);
        }
    }

    /// The user's own files may be on a mount that hangs, so each job on them has a thread of its own.
    fn perform(&self, ticket: Ticket, request: Store) {
        let can_hang = matches!(
            request,
            Store::Save(_) | Store::Print(..) | Store::ListRecent(_)
        );
        let disk = self.disk.clone();
        let (messages, copy) = (self.messages.clone(), ticket.clone());
        let work = move || {
            if let Some(reply) = disk.store(request) {
                let _ = messages.send(Message::reply(copy, reply));
            }
        };
        if !can_hang {
            work();
        } else if let Err(error) = thread::Builder::new().spawn(work) {
            let _ = self
                .messages
                .send(Message::reply(ticket, Reply::Saved(Err(error.into()))));
        }
    }
}
