//! The thread that writes to disk. Dropping it waits until everything asked for is there.

use std::io;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::Message;
use super::requests::Disk;
use crate::app::{RequestId, Store};
use crate::store::Folders;

/// A burst of typing makes one recovery copy in this time, not one for each key.
const GATHER: Duration = Duration::from_millis(200);

enum Order {
    Store(RequestId, Store),
    /// Answered by dropping the sender, once nothing is left unwritten.
    Flush(#[allow(dead_code, reason = "only dropped")] Sender<()>),
}

pub struct DiskThread(Option<(Sender<Order>, JoinHandle<()>)>);

impl DiskThread {
    pub fn start(folders: Folders, messages: Sender<Message>) -> io::Result<Self> {
        let (orders, queue) = mpsc::channel();
        let thread =
            thread::Builder::new().spawn(move || serve(&queue, Disk::new(folders), &messages))?;
        Ok(Self(Some((orders, thread))))
    }

    pub fn store(&self, id: RequestId, request: Store) {
        self.order(Order::Store(id, request));
    }

    #[cfg_attr(not(unix), allow(dead_code, reason = "only a suspension needs it"))]
    pub fn flush(&self) {
        let (done, waiting) = mpsc::channel();
        self.order(Order::Flush(done));
        let _ = waiting.recv();
    }

    fn order(&self, order: Order) {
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

/// A copy that is being held back is written before any other order, and so before any save.
fn serve(queue: &Receiver<Order>, mut disk: Disk, messages: &Sender<Message>) {
    let mut perform = |id, request| {
        if let Some(reply) = disk.store(request) {
            let _ = messages.send(Message::reply(id, reply));
        }
    };
    let mut held: Option<((RequestId, Store), Instant)> = None;
    loop {
        let order = match &held {
            Some((_, due)) if *due <= Instant::now() => Err(RecvTimeoutError::Timeout),
            Some((_, due)) => queue.recv_timeout(due.saturating_duration_since(Instant::now())),
            None => queue.recv().map_err(Into::into),
        };
        match order {
            Ok(Order::Store(id, copy @ Store::Keep(Some(_)))) => {
                held = Some((
                    (id, copy),
                    held.map_or_else(|| Instant::now() + GATHER, |(_, due)| due),
                ));
                continue;
            }
            Ok(Order::Store(_, Store::Keep(None))) => held = None,
            _ => {
                if let Some(((id, copy), _)) = held.take() {
                    perform(id, copy);
                }
            }
        }
        match order {
            Ok(Order::Store(id, request)) => perform(id, request),
            Ok(Order::Flush(_)) | Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}
