//! The document, its history, and what each kind of edit does to it.

mod baseline;
mod document;
mod history;
mod list;
mod origin;
mod play;
mod selection;
mod session;
mod setting;
mod trail;
mod typing;

pub use baseline::Baseline;
pub use document::{Arrival, Changed, Document, ListChange};
pub use history::Direction;
pub use origin::{Fingerprint, Origin};
pub use session::{Editor, Mode, Refusal};
pub use setting::Shift;
