//! What can fill the whole terminal.

mod aids;
mod editing;
mod findings;
mod footer;
mod hints;
mod key_help;
mod pasting;
mod pause;
pub mod practice;
mod setting;
mod slip_list;
mod watch;

pub use aids::Aid;
pub use editing::Editing;
pub use hints::{Detail, ShownHint};
pub use pause::Pause;
pub use practice::{Launch, Practice};
pub use slip_list::SlipList;
pub use watch::Watch;
