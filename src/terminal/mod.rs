//! The event loop, the terminal's set-up and restore, signals, and background work.
//! This is the only user of crossterm.

mod colours;
mod disk_thread;
mod event_loop;
mod headless;
mod input;
mod requests;
mod screen;
mod signals;
mod workers;

use std::hash::{BuildHasher, RandomState};

pub use event_loop::run;
pub use headless::Headless;
pub use signals::survive_file_size_limit;

use crate::app::Event;
use crate::view::Background;

/// What wakes the event loop. Every thread feeds the one channel.
enum Message {
    Event(Event),
    Click {
        x: u16,
        y: u16,
    },
    Resized,
    Background(Background),
    #[cfg(unix)]
    Signal(i32),
    /// The terminal has closed, or a thread has died.
    Lost(&'static str),
}

/// From the system's own randomness, which the standard library draws on for its hash keys.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(0)
}
