//! The practice screens: a menu, a worked example, the questions of a round, its summary, and
//! progress over time.

mod menu;
mod primer;
mod progress;
mod quiz;
mod stages;
mod summary;
mod turn;

pub use menu::{DrillMenu, OwnBoards, Row};
pub use primer::{Primer, PrimerPage};
pub use quiz::{Nudge, Quiz};
pub use stages::{Launch, Practice, Stage};
pub use summary::Summary;
pub use turn::Game;
