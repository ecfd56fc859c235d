//! This module turns bytes into boards, and boards into text.
//!
//! A [`Reader`] needs no file name, since it tells the format from the content. It gives a [`Record`] for
//! each board, or an error that says where the board is damaged, and then goes on to the next. A
//! [`Format`] writes a record.

mod doubts;
mod error;
pub mod free_text;
mod game;
mod game_result;
pub mod kinds;
pub mod large_digits;
pub mod limits;
mod links;
pub mod moves;
pub mod plain_writing;
mod reader;
pub mod record;
mod rule_fields;
mod sanitize;
mod skim;
#[cfg(all(test, feature = "app"))]
mod tests;
pub mod text;
mod writer;

pub use doubts::{About, Border, Doubt, Doubts};
pub(crate) use error::Cause;
pub use error::{ReadError, ReadErrorKind, cause_of};
pub use game::Game;
pub use game_result::GameResult;
pub use reader::{Reader, read};
pub use record::{Label, Record};
pub use rule_fields::RuleFields;
pub use sanitize::{printable, write_json};
pub use skim::{Tally, skim};
pub use text::{NOT_UTF_8, decoded, fold};
pub use writer::{Format, Loss, WriteError, Writer};
