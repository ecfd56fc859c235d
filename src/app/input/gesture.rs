use super::{Command, Key, Keymap};
use crate::board::{Cell, Unit};

/// One thing that the user did.
#[derive(Clone, Debug)]
pub enum Input {
    Key(Key),
    Click(Target),
    /// The mouse has come to this cell with its button held.
    Drag(Cell),
    /// A turn of the mouse wheel, in rows down.
    Scroll(isize),
    Paste(String),
    /// Characters that came faster than anyone types. The first `taken`, of one byte each, have
    /// already come as keys.
    Burst {
        text: String,
        taken: usize,
    },
}

/// Fewer characters than any board has.
pub const MOST_TAKEN: usize = 32;

/// What is under the mouse.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Target {
    Cell(Cell),
    Unit(Unit),
    /// A row of a list.
    Item(usize),
    Key(Key),
    Command(Command),
}

impl Input {
    /// The key that was pressed, or whose hint was clicked.
    pub fn key(&self) -> Option<Key> {
        match *self {
            Self::Key(key) | Self::Click(Target::Key(key)) => Some(key),
            _ => None,
        }
    }

    pub fn command(&self, keymap: &Keymap) -> Option<Command> {
        match *self {
            Self::Click(Target::Command(command)) => Some(command),
            _ => keymap.command(self.key()?),
        }
    }

    pub fn clicked_item(&self) -> Option<usize> {
        match *self {
            Self::Click(Target::Item(index)) => Some(index),
            _ => None,
        }
    }

    /// Rows down and columns right, for the keys that move the cursor.
    pub fn direction(&self, keymap: &Keymap) -> Option<(isize, isize)> {
        self.command(keymap)?.direction()
    }
}
