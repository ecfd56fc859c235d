//! The whole app with no terminal and no threads, for tests and benchmarks.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::requests::{self, Disk};
use crate::app::{App, Effect, Event, Request, Start};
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
            Effect::Request(ticket, request) => {
                let reply = match request {
                    Request::Search(givens, query) => requests::search(givens, query, &ticket).ok(),
                    Request::Fetch(request) => requests::fetch(request, &ticket).ok(),
                    Request::Store(request) => self.disk.store(request),
                };
                return Some(Event::Reply(ticket, reply?.into()));
            }
            Effect::Copy(text) => self.clipboard = Some(text),
            Effect::Quit => self.has_quit = true,
        }
        None
    }

    pub fn draw(&self, theme: &Theme, width: u16, height: u16) -> (Buffer, Drawn) {
        let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
        let drawn = view::draw(&self.app, theme, &mut buffer);
        (buffer, drawn)
    }
}
