//! Bytes to boards and back.

mod collection;
mod encoding;
mod error;
mod kinds;
pub mod limits;
mod patch;
mod reader;
mod record;
mod scan;
mod skim;
mod writer;

pub use collection::Collection;
pub use error::{ReadError, cause_of, printable};
pub use patch::Misfit;
pub use reader::Reader;
pub use record::Record;
pub use skim::{Tally, skim};
pub use writer::{Format, Loss, WriteError, Writer};
