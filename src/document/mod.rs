//! The open document: its source file, its entries, their history, and saving them in place.

mod baseline;
mod entries;
mod file_text;
mod history;
mod origin;
mod progress;
mod read_back;
mod source;
mod splice;
mod state;

pub use baseline::Baseline;
pub use entries::{Entries, EntryId, unmoved};
pub use file_text::FileText;
pub use history::Direction;
pub use origin::{Fingerprint, Origin};
pub use progress::Progress;
pub use source::SourceFile;
pub use splice::splice;
pub use state::{Changed, Document, ListChange, ListItem};
