//! This module is the editor without its screen. An [`Editor`] holds the document, the cursor and the
//! mode, and has a method for each kind of edit.
//!
//! In Givens mode a digit is a clue, and typing moves on by itself. In Play mode the clues are locked, and
//! a digit is the player's entry. Each edit makes a new board, which is one step to undo, and the
//! validator then runs again. An edit that cannot be made returns a [`Refusal`] for the app to explain.

mod doubts;
mod givens;
mod play;
mod rules;
mod session;

pub use doubts::{Split, ToCheck};
pub use givens::Shift;
pub use session::{Editor, Highlight, Mode, Refusal};
