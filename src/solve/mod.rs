//! This module solves puzzles in two ways, and makes new ones.
//!
//! The search guesses and backtracks, and quickly finds or counts solutions. The techniques solve as a
//! person would, one explained step at a time, and give hints and grades. The generator uses both.

pub mod advice;
mod analysis;
mod cages;
mod dice;
pub mod disguise;
mod found;
pub mod fuller;
mod general;
pub mod generate;
mod grade;
mod jigsaw;
mod kernel;
mod learning;
mod narrowing;
pub mod pattern;
mod rating;
mod search;
pub mod slips;
mod sums;
mod symmetry;
mod techniques;
#[cfg(all(test, feature = "app"))]
mod tests;

pub use advice::{Advice, hint};
pub use analysis::{COUNT_LIMIT, Report, is_settled_by_marks};
pub use dice::Dice;
pub use found::Cancelled;
pub use generate::{GenerateOptions, puzzle_of_kind};
pub use grade::{Difficulty, Grade, grade};
pub use rating::{Rating, rate};
pub use search::{SolveError, Solver, Verdict, count_solutions, solve};

pub use sums::Equation;
pub use symmetry::Symmetry;
#[cfg(all(test, feature = "app"))]
pub use techniques::tests::checker;
pub use techniques::{
    Candidates, Chain, Ending, Link, Proof, Sight, Step, Technique, count_of, easiest_step,
    easiest_step_up_to, listed,
};
