//! What dialogs are built from.

mod field;
mod list;
mod picker;

pub use field::TextField;
pub use list::{Viewport, rows_moved, stepped};
pub use picker::{Picked, Picker, Purpose};

/// Something that one key answers.
pub struct Question {
    pub title: &'static str,
    pub text: String,
}
