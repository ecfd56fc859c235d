//! Digits, cells, units, sets of them, and the board.

mod cell;
mod digit;
mod grid;
mod layers;
mod set;

pub use cell::{Cell, Unit, UnitKind};
pub use digit::{Colour, Digit};
pub use grid::{Grid, ParseGridError};
pub use layers::{Board, Square};
pub use set::{CellSet, DigitSet};
