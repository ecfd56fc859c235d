//! This module connects the app to a real terminal, and is the only one that uses crossterm.
//!
//! One thread reads the keyboard, one waits for signals, and others search, read and write files. They
//! all send their news down one channel. The event loop takes each message from it, updates the app,
//! draws the screen, and hands out the work that the app has asked for.

mod event_loop;
mod keyboard;
mod screen;
mod signals;
mod threads;

use std::hash::{BuildHasher, RandomState};

pub use event_loop::run;
pub use keyboard::{Keyboard, TerminalEvent};
pub use signals::{before_a_signal_ends_us, survive_file_size_limit};

use threads::Message;

/// From the system's own randomness, which the standard library draws on for its hash keys.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(0)
}
