//! Digits, cells, units, sets of them, and the board.

mod cell;
mod digit;
mod grid;
mod layers;
mod set;
mod unit;

pub use cell::Cell;
#[cfg(feature = "app")]
pub use digit::Colour;
pub use digit::Digit;
pub use grid::{Grid, ParseGridError};
pub use layers::{Board, Square};
pub use set::{CellSet, DigitSet};
pub use unit::{Unit, UnitKind};
