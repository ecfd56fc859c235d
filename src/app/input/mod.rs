//! This module gives a meaning to what the user does. A key, a click or a paste arrives as an [`Input`].
//! The [`Keymap`] says which of the editor's commands a key runs, and each other screen or dialog has a
//! [`Table`] of its own keys, from which its footer is made.

mod command;
mod dropped;
mod key;
mod keymap;

pub use command::{AidCommand, AppCommand, Command, EditCommand, Group};
pub use dropped::{Dropped, dropped};
pub use key::{Code, Key};
pub use keymap::{Input, KeyHint, Keymap, Table, Target};
