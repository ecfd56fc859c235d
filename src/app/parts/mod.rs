//! What dialogs are built from.

mod field;
mod list;
mod picker;
mod plain;

pub use field::TextField;
pub use list::{Viewport, cycled, picked, rows_moved, stepped};
pub use picker::{Picked, Picker, Purpose};
pub use plain::{Question, RecoveryList};
