//! Search, the generator, and the techniques that people use.

mod aids;
mod dice;
pub mod generate;
mod kernel;
mod learning;
mod search;
mod verdict;

pub use dice::Dice;
pub use generate::Symmetry;
pub use search::{Cancelled, Solver};
pub use verdict::{Verdict, solve};
