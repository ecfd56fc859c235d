//! The document, its history, and what each kind of edit does to it.

mod list;
mod play;
mod selection;
mod session;
mod setting;
mod trail;
mod typing;

pub use session::{Editor, Mode, Refusal};
pub use setting::Shift;
