//! These are the deductions that people make, with a file for each family. A technique looks at the
//! [`Candidates`] and reports each [`Step`] that it finds, with its reason in words. `table.rs` lists the
//! techniques from the easiest to the hardest.

mod almost_locked;
mod candidates;
pub(super) mod chains;
mod cross_hatching;
mod direct;
mod fish;
pub(super) mod killer;
mod step;
mod subsets;
mod table;
#[cfg(all(test, feature = "app"))]
pub(crate) mod tests;
mod turbot;
pub(super) mod uniqueness;
mod wings;

pub use candidates::Candidates;
pub use cross_hatching::Sight;
pub use step::{Chain, Ending, Link, Proof, Step, Technique, count_of, listed};
pub use table::{StepSeeker, easiest_step, easiest_step_up_to};
