//! Bytes to boards and back.

mod collection;
mod contents;
mod error;
mod file_text;
mod free_text;
mod harmless;
mod kinds;
mod label;
pub mod limits;
mod links;
mod loss;
mod plain_writing;
mod progress;
mod read_back;
mod reader;
mod record;
mod skim;
mod splice;
#[cfg(test)]
mod tests;
mod text;
pub mod time;
mod writer;

pub use collection::Collection;
pub use contents::{Contents, EntryId, unmoved};
pub(crate) use error::Cause;
pub use error::{ReadError, ReadErrorKind, cause_of};
pub use file_text::FileText;
pub use harmless::{printable, write_json};
pub use label::Label;
pub use loss::Loss;
pub use progress::Progress;
pub use reader::Reader;
pub use record::Record;
pub use skim::{Tally, skim};
pub use splice::splice;
pub use text::fold;
pub use writer::{Format, WriteError, Writer};
