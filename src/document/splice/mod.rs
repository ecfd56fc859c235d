//! Saving into the file that was read, by writing what differs and keeping every other byte.

mod blocks;
mod cells;
mod host;
mod labels;
mod patch;
mod splicer;
mod style;
#[cfg(test)]
mod tests;

pub use splicer::splice;
