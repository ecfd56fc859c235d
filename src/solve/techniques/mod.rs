//! The deductions that people make, one file for each family.

mod candidates;
mod confined;
mod fish;
mod locked;
mod singles;
mod step;
mod subsets;
mod table;
mod technique;
mod turbot;
mod wings;

pub use candidates::Candidates;
pub use step::Step;
pub use table::easiest_step;
pub use technique::Technique;
