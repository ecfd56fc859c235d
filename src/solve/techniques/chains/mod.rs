//! These techniques follow one inference after another: if this candidate is false, that one is true, and
//! so on. `graph.rs` finds the links that they all use.

pub mod alternating;
pub mod forcing;
mod graph;
pub mod net;

pub use graph::{Graph, Links, Spread};
