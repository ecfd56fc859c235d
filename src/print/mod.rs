//! This module makes pages to print. Puzzles and worksheets are laid out once, as lines and text on a
//! page, and the same page is then written as PDF or as SVG.

mod helvetica;
mod layout;
mod letters;
mod options;
mod page;
mod pdf;
mod puzzles;
mod svg;
mod technique_sheet;
mod worksheet;

pub use options::{MOST_BOARDS, Medium, Options, Printable, TooMany};
pub use puzzles::{cropped, puzzles};
pub use technique_sheet::technique_sheet;
pub use worksheet::worksheet;
