//! Bytes to boards and back.

mod error;
pub mod free_text;
pub mod kinds;
mod label;
pub mod limits;
mod links;
mod loss;
pub mod plain_writing;
mod reader;
pub mod record;
mod sanitize;
mod skim;
#[cfg(test)]
mod tests;
pub mod text;
pub mod time;
mod writer;

pub(crate) use error::Cause;
pub use error::{ReadError, ReadErrorKind, cause_of};
pub use label::Label;
pub use loss::Loss;
pub use reader::Reader;
pub use record::Record;
pub use sanitize::{printable, write_json};
pub use skim::{Tally, skim};
pub use text::fold;
pub use writer::{Format, WriteError, Writer};
