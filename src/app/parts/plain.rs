//! The windows that are only data, and whose keys their flows take.

use super::Viewport;
use crate::store::RecoverableWork;

/// Something that one key answers.
pub struct Question {
    pub title: &'static str,
    pub text: String,
}

pub struct RecoveryList {
    /// Newest first, and never empty.
    pub items: Vec<RecoverableWork>,
    pub selected: usize,
    pub viewport: Viewport,
}
