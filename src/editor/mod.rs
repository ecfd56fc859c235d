//! The document, its history, and what each kind of edit does to it.

mod document;
mod history;
mod play;
mod session;
mod typing;

pub use document::Document;
pub use session::{Editor, Mode, Refusal};
