//! Search, the generator, and the techniques that people use.

pub mod advice;
mod dice;
pub mod generate;
mod grade;
mod kernel;
mod learning;
mod rating;
mod search;
pub mod slips;
mod symmetry;
mod techniques;
#[cfg(test)]
mod tests;
mod verdict;

pub use advice::Advice;
pub use dice::Dice;
pub use generate::graded_puzzle;
pub use grade::{Difficulty, Grade};
pub use rating::Rating;
pub use search::{Cancelled, Solver};
pub use symmetry::Symmetry;
pub use techniques::{Candidates, Chain, Ending, Link, Proof, Step, Technique, easiest_step};
pub use verdict::{COUNT_LIMIT, Report, Verdict, is_settled_by_marks, solve};
