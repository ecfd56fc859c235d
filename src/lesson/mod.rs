//! This module shows a student how the validator works. It records each step that a method takes over a
//! board, and can do the same for the bugs that people often write.

mod bugs;
mod step;
mod trace;

pub use bugs::Bug;
pub use step::{Check, Step};
pub use trace::{NUMBERING, Subject, Trace};
