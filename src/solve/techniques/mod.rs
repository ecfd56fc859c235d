//! The deductions that people make, one file for each family.

mod almost_locked;
mod candidates;
pub(super) mod chains;
mod confined;
mod empty_rectangle;
mod finned;
mod fish;
mod grave;
mod locked;
mod proof;
pub(super) mod rectangles;
mod singles;
mod step;
mod subsets;
mod table;
mod technique;
#[cfg(test)]
mod tests;
mod turbot;
mod wings;

pub use candidates::Candidates;
pub use proof::{Chain, Ending, Link, Proof};
pub use step::Step;
pub use table::{easiest_graded_step, easiest_step};
pub use technique::Technique;
