//! The whole app with no terminal and no threads, for tests and benchmarks.

use std::sync::atomic::AtomicBool;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::requests::{self, Disk};
use crate::app::{App, Effect, Event, Reply, Request, Start};
use crate::store::Folders;
use crate::view::{self, Drawn, Theme};

pub struct Headless {
    pub app: App,
    pub has_quit: bool,
    pub clipboard: Option<String>,
    disk: Disk,
}

impl Headless {
    pub fn new(start: Start, folders: Folders) -> Self {
        Self {
            app: App::new(start),
            has_quit: false,
            clipboard: None,
            disk: Disk::new(folders),
        }
    }

    /// Does one request, and returns its answer for the caller to deliver when it likes.
    pub fn perform(&mut self, effect: Effect) -> Option<Event> {
        match effect {
            Effect::Request(id, request) => {
                return Some(Event::Reply(id, self.answer(request)?.into()));
            }
            Effect::Copy(text) => self.clipboard = Some(text),
            Effect::Quit => self.has_quit = true,
        }
        None
    }

    fn answer(&mut self, request: Request) -> Option<Reply> {
        match request {
            Request::Search(givens, query) => {
                requests::search(givens, query, &AtomicBool::new(false)).ok()
            }
            Request::Fetch(request) => Some(requests::fetch(request)),
            Request::Store(request) => self.disk.store(request),
        }
    }

    pub fn draw(&self, theme: &Theme, width: u16, height: u16) -> (Buffer, Drawn) {
        let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
        let drawn = view::draw(&self.app, theme, &mut buffer);
        (buffer, drawn)
    }
}
