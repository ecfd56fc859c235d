//! The open document: its source file, its entries, their history, and saving them in place.

mod baseline;
mod collection;
mod contents;
mod file_text;
mod history;
mod origin;
mod progress;
mod read_back;
mod splice;
mod state;

pub use baseline::Baseline;
pub use collection::Collection;
pub use contents::{Contents, EntryId, unmoved};
pub use file_text::FileText;
pub use history::Direction;
pub use origin::{Fingerprint, Origin};
pub use progress::Progress;
pub use splice::splice;
pub use state::{Arrival, Changed, Document, ListChange};
