//! Saving into the file that was read, by writing what differs and keeping every other byte.

mod blocks;
mod cells;
mod labels;
mod patch;
mod splicer;
mod style;
#[cfg(test)]
pub(super) mod tests;

pub use splicer::splice;
