//! Pages to print: grids laid out once, then drawn as PDF or SVG.

mod layout;
mod options;
mod page;
mod pdf;
mod puzzles;
mod svg;
mod worksheet;

pub use options::{MOST_BOARDS, Medium, Options, TooMany};
pub use puzzles::{heading_for, puzzles};
pub use worksheet::worksheet;
