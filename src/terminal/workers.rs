//! The threads that search and read, so that no key waits for them.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Sender};
use std::thread::Builder;

use super::{Message, requests};
use crate::app::{Fetch, Query, RequestId};
use crate::board::Grid;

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
