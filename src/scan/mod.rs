//! This module reads Sudoku boards from pictures. It finds lines, then grids, and their rules and digits.
//!
//! It reports what it sees, and never mends a board by the rules. What it is unsure of becomes a
//! doubt. It knows no file and no screen.

mod borders;
mod cages;
mod cells;
mod decode;
mod drawing;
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
mod surface;
mod survey;
mod typeset;

pub use decode::{Encoding, decode};
pub use error::ScanError;
pub use picture::{Picture, Point};
pub use reading::Reading;
pub use search::{read, read_page};
pub use split::is_one_puzzle;
pub use typeset::Typeset;
