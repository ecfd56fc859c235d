//! The threads that search, read and write, so that no key waits for them.

use std::io;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{Builder, JoinHandle};
use std::time::{Duration, Instant};

use super::TerminalEvent;
use crate::app::{Reply, Store, Ticket};
use crate::requests::Disk;
use crate::solve::Cancelled;
use crate::store::Folders;

/// What wakes the event loop. Every thread feeds the one channel.
pub enum Message {
    Terminal(Vec<TerminalEvent>),
    Reply(Ticket, Box<Reply>),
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

/// Does a search or a read on a thread of its own, since it may take long or never return. `work` is
/// given a function through which to report its progress.
pub fn answer(
    messages: &Sender<Message>,
    ticket: Ticket,
    work: impl FnOnce(&Ticket, &dyn Fn(Reply)) -> Result<Reply, Cancelled> + Send + 'static,
) -> io::Result<()> {
    let messages = messages.clone();
    Builder::new().spawn(move || {
        let send = |reply| drop(messages.send(Message::reply(ticket.clone(), reply)));
        if let Ok(reply) = work(&ticket, &send) {
            send(reply);
        }
    })?;
    Ok(())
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
        let thread = Builder::new().spawn(move || server.serve(&queue))?;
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
    /// A copy that is being held back is written before any save.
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
                // These come with every move or turn of the board, and do not touch the copy.
                Ok(Job::Store(ticket, request @ (Store::FindGame(..) | Store::WriteGame(_)))) => {
                    self.perform(ticket, request)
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
        let if_no_thread: Option<fn(io::Error) -> Reply> = match request {
            Store::Save(_) => Some(|error| Reply::Saved(Err(error.into()))),
            Store::Print(..) => Some(|error| Reply::Printed(Err(error.into()))),
            Store::ListRecent(_) => Some(|_| Reply::Recent(Default::default())),
            Store::OpenGame(_) => Some(|_| Reply::OpenedGame(None)),
            _ => None,
        };
        let disk = self.disk.clone();
        let (messages, copy) = (self.messages.clone(), ticket.clone());
        let work = move || {
            if let Some(reply) = disk.store(request) {
                let _ = messages.send(Message::reply(copy, reply));
            }
        };
        let Some(failure) = if_no_thread else {
            return work();
        };
        if let Err(error) = Builder::new().spawn(work) {
            let _ = self.messages.send(Message::reply(ticket, failure(error)));
        }
    }
}
