//! Screens, commands and keys: `update(event) -> effects`. No I/O and no clock.

mod aids;
mod command;
mod config;
mod dialog;
mod documents;
mod editing;
mod field;
mod key;
mod keymap;
mod message;
mod picker;
mod practice;
mod prompt;
mod recovering;
mod saving;
mod state;
mod update;
mod watch;

pub use aids::{Aid, Detail, Query};
pub use command::{Command, Group};
pub use config::{configure, page_options};
pub use dialog::{Dialog, Menu, matching_commands};
pub use key::{Code, Key};
pub use keymap::Keymap;
pub use message::{Effect, Event, Fetch, Reply, Store, Target};
pub use picker::{Picker, Purpose};
pub use practice::{BoardsFrom, Choices, OwnBoards, Practice, Quiz, Row, Stage};
pub use prompt::Prompt;
pub use state::{App, Notice, Screen, Start, Tone, count_of};
pub use watch::Watch;
