//! Bytes to boards and back.

mod error;
pub mod free_text;
pub mod kinds;
pub mod limits;
mod links;
pub mod plain_writing;
mod reader;
pub mod record;
mod sanitize;
mod skim;
#[cfg(test)]
mod tests;
pub mod text;
mod writer;

pub(crate) use error::Cause;
pub use error::{ReadError, ReadErrorKind, cause_of};
pub use reader::Reader;
pub use record::{Label, Record};
pub use sanitize::{printable, write_json};
pub use skim::{Tally, skim};
pub use text::fold;
pub use writer::{Format, Loss, WriteError, Writer};
