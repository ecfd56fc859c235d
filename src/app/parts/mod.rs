//! Dialogs and flows are built from these parts: a text field, a list, a question and the file picker.

mod picker;
mod widgets;

pub use picker::{Picked, Picker, Purpose};
pub use widgets::{TextField, Viewport, cycled, picked, rows_moved, stepped};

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

/// What a flow shows at its present step.
pub enum FlowWindow<'a> {
    Picker(&'a Picker),
    Question(&'a Question),
    RecoveryList(&'a RecoveryList),
    /// The flow is waiting, and the screen under it stays in view.
    Nothing,
}
