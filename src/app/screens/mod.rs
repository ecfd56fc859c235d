//! What can fill the whole terminal.

mod aids;
mod editing;
pub mod practice;
mod watch;

pub use aids::{Aid, Detail};
pub use editing::Editing;
pub use practice::{Choices, OwnBoards, Practice};
pub use watch::Watch;
