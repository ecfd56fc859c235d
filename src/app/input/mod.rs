//! What the user does, and the tables that give it a meaning.

mod command;
mod gesture;
mod key;
mod keymap;
mod table;

pub use command::{Command, Group};
pub use gesture::{Input, MOST_TAKEN, Target};
pub use key::{Code, Key};
pub use keymap::Keymap;
pub use table::{KeyHint, Table};
