//! Saving into the file that was read, by writing what differs and keeping every other byte.

mod blocks;
mod cells;
mod labels;
mod patch;
mod splicer;
mod style;

pub use patch::Misfit;
pub use splicer::splice;
