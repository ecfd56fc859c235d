//! Search, the generator, and the techniques that people use.

pub mod advice;
#[cfg(feature = "app")]
mod analysis;
mod dice;
#[cfg(feature = "app")]
pub mod disguise;
pub mod generate;
mod grade;
mod kernel;
mod learning;
#[cfg(feature = "app")]
pub mod pattern;
mod rating;
mod search;
#[cfg(feature = "app")]
pub mod slips;
mod symmetry;
mod techniques;
#[cfg(all(test, feature = "app"))]
mod tests;

pub use advice::{Advice, hint};
#[cfg(feature = "app")]
pub use analysis::{COUNT_LIMIT, Report, is_settled_by_marks};
pub use dice::Dice;
pub use generate::GenerateOptions;
#[cfg(feature = "app")]
pub use generate::graded_puzzle;
pub use grade::{Difficulty, Grade, grade};
pub use rating::{Rating, rate};
pub use search::{Cancelled, Solver, Verdict, count_solutions, solve};
pub use symmetry::Symmetry;
#[cfg(all(test, feature = "app"))]
pub use techniques::tests::checker;
#[cfg(feature = "app")]
pub use techniques::{Candidates, Chain, Ending, Link, Proof, easiest_step_up_to, listed};
pub use techniques::{Step, Technique};
