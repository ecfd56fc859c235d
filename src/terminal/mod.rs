//! The event loop, the terminal's set-up and restore, signals, and background work.
//! This is the only user of crossterm.

mod event_loop;
mod input;
mod keyboard;
mod requests;
mod screen;
mod sequences;
mod signals;
mod threads;

use std::hash::{BuildHasher, RandomState};

pub use event_loop::run;
pub use keyboard::{Keyboard, TerminalEvent};
pub use requests::Headless;
pub use signals::{before_a_signal_ends_us, survive_file_size_limit};

use threads::Message;

/// From the system's own randomness, which the standard library draws on for its hash keys.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(0)
}
