//! This module has the types that everything else is made of.
//!
//! A [`Grid`] holds a [`Digit`] or nothing in each [`Cell`]. [`CellSet`] and [`DigitSet`] are bit masks, so
//! they are cheap to copy and to combine. The [`Rules`] give a board's size, its [`Region`]s and any [`Cage`]s, and a [`Unit`]
//! is a row, column or box of the classic game. A [`Board`] is rules and a grid, with which digits are the
//! givens, and the player's marks and colours.

mod cage;
mod cell;
mod digit;
mod grid;
mod kind;
mod layers;
mod region;
mod rules;
mod set;

pub use cage::Cage;
pub use cell::{Cell, Unit, UnitKind};
pub use digit::{Colour, Digit};
pub use grid::{Grid, ParseGridError};
pub use kind::{RulesError, SudokuKind, Variant};
pub use layers::{Board, MarkKind, Square};
pub use region::{Region, RegionKind};
pub use rules::{RegionFault, Rules};
pub use set::{CellSet, DigitSet};
