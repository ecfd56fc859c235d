//! This module keeps every game that is played, whatever file its puzzle came from.
//!
//! Each puzzle has a file in the folder `games`, which holds all the attempts at it. So finding a board's
//! game reads one small file, and a move adds one line to it, however many games there are. The list of
//! games and the results are worked out from those files, and nothing else stores them.

mod folder;
mod listing;
mod migration;
mod puzzle_file;

pub use folder::{GameUpdate, Games};
pub use listing::{ListedGame, Standing};
pub use puzzle_file::{GameKey, Home};
