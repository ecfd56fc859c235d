//! What the user does, and the tables that give it a meaning.

mod command;
mod dropped;
mod key;
mod keymap;

pub use command::{AidCommand, AppCommand, Command, EditCommand, Group};
pub use dropped::{Dropped, dropped};
pub use key::{Code, Key};
pub use keymap::{Input, KeyHint, Keymap, Table, Target};
