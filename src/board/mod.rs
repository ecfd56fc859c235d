//! Digits, cells, units, sets of them, and the board.

mod cell;
mod colour;
mod digit;
mod grid;
mod layers;
mod set;
mod unit;

pub use cell::Cell;
pub use colour::Colour;
pub use digit::Digit;
pub use grid::{Grid, ParseGridError};
pub use layers::{Board, Square};
pub use set::{CellSet, DigitSet};
pub use unit::{Unit, UnitKind};
