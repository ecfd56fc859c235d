//! Bytes to boards and back.

#[cfg_attr(not(feature = "app"), allow(dead_code, reason = "for pictures"))]
mod doubts;
mod error;
pub mod free_text;
mod game_log;
pub mod kinds;
pub mod large_digits;
pub mod limits;
mod links;
pub mod plain_writing;
mod reader;
pub mod record;
mod sanitize;
#[cfg(feature = "app")]
mod skim;
#[cfg(all(test, feature = "app"))]
mod tests;
pub mod text;
mod writer;

#[cfg(feature = "app")]
pub use doubts::Doubt;
pub use doubts::Doubts;
pub(crate) use error::Cause;
#[cfg(feature = "app")]
pub use error::cause_of;
pub use error::{ReadError, ReadErrorKind};
pub use game_log::GameLog;
pub use reader::{Reader, read};
pub use record::{Label, Record};
pub use sanitize::{printable, write_json};
#[cfg(feature = "app")]
pub use skim::{Tally, skim};
#[cfg(feature = "app")]
pub use text::fold;
#[cfg(feature = "app")]
pub use writer::Writer;
pub use writer::{Format, Loss, WriteError};
