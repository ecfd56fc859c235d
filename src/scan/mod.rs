//! This module reads Sudoku boards from pictures. It finds lines, then grids, cells and digits.
//!
//! It reports what it sees, and never mends a board by the rules. What it is unsure of becomes a
//! doubt. It knows no file and no screen.

mod cells;
mod decode;
mod error;
mod frame;
mod glyphs;
mod lattice;
mod lines;
mod markings;
mod network;
mod picture;
mod reading;
mod search;
mod split;
mod typeset;

pub use decode::{Encoding, decode};
pub use error::ScanError;
pub use picture::{Picture, Point};
pub use reading::Reading;
pub use search::{read, read_page};
pub use typeset::Typeset;
