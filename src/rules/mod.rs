//! This module checks the rule of Sudoku: no region holds a digit twice. A board that keeps the rule is
//! valid, whether or not it can be solved, so nothing here solves.
//!
//! The validator is in `validator.rs`, and works for any rules. The other files are for classic boards:
//! they check long lists quickly, and give the methods that the lesson compares.

mod bit_masks;
pub mod bulk;
mod methods;
#[cfg(all(test, feature = "app"))]
mod tests;
mod validator;

pub use bit_masks::{Conflict, Visit, conflicts, is_valid, trace};
pub use methods::{Lookup, Method, hash_sets, three_pass};
pub use validator::{Fault, Violation, broken_cells, clashing_cells};

/// No classic puzzle with one solution has fewer clues, as McGuire, Tugemann and Civario proved.
pub const FEWEST_CLUES: usize = 17;
