//! The techniques that follow one inference after another.

pub mod alternating;
pub mod forcing;
mod graph;
pub mod net;

pub use graph::{Graph, Links};
