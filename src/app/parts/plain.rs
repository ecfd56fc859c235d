//! The windows that are only data, and whose keys their flows take.

use super::Viewport;
use crate::store::KeptWork;

/// Something that one key answers.
pub struct Question {
    pub title: &'static str,
    pub text: String,
}

pub struct KeptList {
    /// Newest first, and never empty.
    pub items: Vec<KeptWork>,
    pub selected: usize,
    pub viewport: Viewport,
}
