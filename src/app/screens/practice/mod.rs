//! The practice screens: a menu, the questions of a round, its summary, and progress over time.

mod menu;
mod progress;
mod quiz;
mod stages;
mod summary;
mod turn;

pub use menu::{BoardsFrom, Choices, DrillMenu, OwnBoards, Row};
pub use quiz::Quiz;
pub use stages::{Practice, Stage};
