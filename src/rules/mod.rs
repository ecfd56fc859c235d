//! This module checks the rule of Sudoku: no row, column or box holds a digit twice. A board that keeps the
//! rule is valid, whether or not it can be solved, so nothing here solves.
//!
//! The validator is in `bit_masks.rs`. The other methods are there to compare it with, and to check long
//! lists quickly.

mod bit_masks;
pub mod bulk;
mod methods;
#[cfg(all(test, feature = "app"))]
mod tests;

pub use bit_masks::{Conflict, Visit, broken_cells, clashing_cells, conflicts, is_valid, trace};
pub use methods::{Lookup, Method, hash_sets, three_pass};

/// No puzzle with one solution has fewer clues, as McGuire, Tugemann and Civario proved.
pub const FEWEST_CLUES: usize = 17;
