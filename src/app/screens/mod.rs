//! A screen fills the whole terminal. The editor's screen is always there, and practice, a review, the
//! validator's steps and a paused game can each take its place.

mod aids;
mod cages;
pub mod doubts;
mod editing;
mod editor_keys;
pub(super) mod edits;
mod finish;
mod mouse;
mod pause;
pub mod practice;
mod regions;
mod review;
mod rule_drawing;
mod shown_aids;
mod watch;

pub use aids::Aid;
pub use cages::CageDrawing;
pub use editing::Editing;
pub use pause::Pause;
pub use practice::{Launch, Practice};
pub use review::{PageContent, ReviewScreen, ReviewStage};
pub use shown_aids::{Detail, ShownHint, SlipList};
pub use watch::Watch;
