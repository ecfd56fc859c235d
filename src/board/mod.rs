//! This module has the types that everything else is made of.
//!
//! A [`Grid`] holds a [`Digit`] or nothing in each [`Cell`]. A [`Unit`] is a row, a column or a box.
//! [`CellSet`] and [`DigitSet`] are bit masks, so they are cheap to copy and to combine. A [`Board`] adds
//! to the grid which digits are the givens, and the player's marks and colours.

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
