//! The document, its history, and what each kind of edit does to it.

mod doubts;
mod givens;
mod play;
mod session;

pub use doubts::{Split, ToCheck};
pub use givens::Shift;
pub use session::{Editor, Mode, Refusal};
