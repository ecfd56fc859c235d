//! The threads that search and read, so that no key waits for them.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Sender};
use std::thread::Builder;

use super::{Message, requests};
use crate::app::{Event, Fetch, Query};
use crate::board::Grid;

pub struct Workers {
    messages: Sender<Message>,
    searches: Sender<(Grid, Query, Arc<AtomicBool>)>,
    /// The givens being searched, and the flag that cancels that.
    current: (Grid, Arc<AtomicBool>),
}

impl Workers {
    pub fn start(messages: Sender<Message>) -> io::Result<Self> {
        let (searches, queue) = mpsc::channel::<(Grid, Query, Arc<AtomicBool>)>();
        let replies = messages.clone();
        Builder::new().spawn(move || {
            let answers = queue.into_iter().filter_map(|(givens, query, cancel)| {
                requests::search(givens, query, &cancel).ok()
            });
            for reply in answers {
                let _ = replies.send(Message::Event(Event::from(reply)));
            }
        })?;
        Ok(Self {
            messages,
            searches,
            current: Default::default(),
        })
    }

    pub fn search(&mut self, givens: Grid, query: Query) {
        if self.current.0 != givens {
            std::mem::replace(&mut self.current, (givens, Arc::default()))
                .1
                .store(true, Ordering::Relaxed);
        }
        let _ = self
            .searches
            .send((givens, query, Arc::clone(&self.current.1)));
    }

    /// Each on a thread of its own, since a read may never return.
    pub fn fetch(&self, request: Fetch) -> io::Result<()> {
        let replies = self.messages.clone();
        Builder::new()
            .spawn(move || {
                let _ = replies.send(Message::Event(Event::from(requests::fetch(request))));
            })
            .map(drop)
    }
}
