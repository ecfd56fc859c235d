//! How the validator works, for a student: the steps of each method, and the bugs that people write.

mod bugs;
mod step;
mod trace;

pub use bugs::Bug;
pub use step::{Check, Step};
pub use trace::{NUMBERING, Subject, Trace};
