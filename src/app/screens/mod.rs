//! What can fill the whole terminal.

mod aids;
mod editing;
mod editor_keys;
pub(super) mod edits;
mod finish;
mod pause;
pub mod practice;
pub mod review;
mod shown_aids;
mod watch;

pub use aids::Aid;
pub use editing::Editing;
pub use pause::Pause;
pub use practice::{Launch, Practice};
pub use shown_aids::{Detail, ShownHint, SlipList};
pub use watch::Watch;
