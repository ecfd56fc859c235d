//! Either search ends in one of these two ways.

use crate::board::Grid;

/// The solutions met, up to the limit that was asked for.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub struct Found {
    pub count: usize,
    /// Any one of them. Which one depends on the search order, so nothing lasting may rest on it.
    pub example: Option<Grid>,
}

/// The search was cancelled, or has given up.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Cancelled;
