//! The thread that writes the state folder, and starts saves. Dropping it waits until every copy
//! that was asked for is there.

use std::io;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::Message;
use super::requests::Disk;
use crate::app::{Reply, RequestId, Store};
use crate::store::Folders;

/// A run of typing makes one recovery copy in this time, not one for each key.
const GATHER: Duration = Duration::from_millis(200);

enum Job {
    Store(RequestId, Store),
    /// Answered by dropping the sender, once nothing is left unwritten.
    Flush(#[allow(dead_code, reason = "only dropped")] Sender<()>),
}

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
