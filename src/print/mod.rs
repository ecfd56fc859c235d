//! Pages to print: grids laid out once, then drawn as PDF or SVG.

mod helvetica;
mod layout;
mod letters;
mod options;
mod page;
mod pdf;
mod puzzles;
mod svg;
mod worksheet;

pub use options::{MOST_BOARDS, Medium, Options, Printable, TooMany};
pub use puzzles::{cropped, puzzles};
pub use worksheet::worksheet;
