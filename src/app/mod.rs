//! This module decides what each key does. It has no I/O and no clock, so tests can run all of it.
//!
//! [`App::update`] takes an event, which is an input, the time, or the reply to a request. It returns the
//! effects that it wants, such as a request to save a file. The app is a stack: the editor's screen is at
//! the bottom, other screens and dialogs lie over it, and the top one gets the input.

mod actions;
mod autosave;
mod component;
mod context;
pub mod dialogs;
pub mod flows;
mod input;
mod intake;
pub mod parts;
mod request;
mod scorer;
pub mod screens;
mod stack;
mod timer;
mod words;

use std::time::Duration;

use crate::editor::Editor;
use intake::Intake;
use screens::Editing;
use stack::Stack;

pub use component::{Component, HelpSection, KindPurpose};
pub use context::{Context, Notice, Tone, configure, page_options};
pub use input::{
    AidCommand, AppCommand, Code, Command, EditCommand, Group, Input, Key, KeyHint, Keymap, Target,
};
pub use request::{
    Effect, Event, Fetch, Pages, Printing, PuzzleKind, Query, Reply, Request, Spoilers, Store,
    Ticket,
};
pub use stack::{Beginning, Layer, Start};
pub use words::{ago, clock_time, count_of, file_name, sums_of};

/// The app as the world sees it: events in, effects out.
pub struct App {
    stack: Stack,
    intake: Intake,
}

impl App {
    /// The first effects come with the first event.
    pub fn new(start: Start) -> Self {
        Self {
            stack: Stack::new(start),
            intake: Intake::default(),
        }
    }

    pub fn stack(&self) -> &Stack {
        &self.stack
    }

    /// The editor's screen, whatever lies over it.
    pub fn editing(&self) -> &Editing {
        self.stack.editing()
    }

    pub fn context(&self) -> &Context {
        &self.stack.context
    }

    pub fn editor(&self) -> &Editor {
        &self.context().editor
    }

    pub fn update(&mut self, event: Event) -> Vec<Effect> {
        let is_ending = matches!(event, Event::Ending);
        match event {
            Event::Input(input) => self.intake.push(input),
            Event::Reply(ticket, reply) => self.stack.deliver(&ticket, *reply),
            Event::Clock(now) => self.stack.tick(now),
            Event::Ending => self.stack.context.note_time(),
        }
        while !self.stack.has_quit {
            self.stack.follow_document();
            if is_ending && self.intake.stop_waiting(&mut self.stack) {
                continue;
            }
            if !self.intake.take_next(&mut self.stack) {
                break;
            }
        }
        if is_ending {
            self.stack.context.remember_place();
            self.stack.context.leave_game();
        }
        self.stack.context.report_dropped_keys();
        std::mem::take(&mut self.stack.context.effects)
    }

    /// Notes that the screen now shows the app as it is.
    pub fn note_drawn(&mut self) {
        self.intake.note_drawn();
    }

    /// Whether input is being held until a reply comes.
    pub fn is_waiting(&self) -> bool {
        self.stack.top().wait().is_some()
    }

    /// When the screen will next change with no input. None means that the program may sleep.
    pub fn wake_at(&self) -> Option<Duration> {
        let escape = self
            .intake
            .escape_opens_at(&self.stack)
            .filter(|&time| time > self.context().now);
        escape.into_iter().chain(self.stack.wake_at()).min()
    }
}
