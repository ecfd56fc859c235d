//! Bytes to boards and back.

mod collection;
mod contents;
mod error;
mod file_text;
mod free_text;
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
mod text;
pub mod time;
mod writer;

pub use collection::Collection;
pub use contents::{Contents, EntryId, unmoved};
pub use error::{ReadError, cause_of, json_for_terminal, printable};
pub use file_text::FileText;
pub use label::Label;
pub use loss::Loss;
pub use progress::Progress;
pub use reader::Reader;
pub use record::Record;
pub use skim::{Tally, skim};
pub use splice::{Misfit, splice};
pub use writer::{Format, WriteError, Writer};
