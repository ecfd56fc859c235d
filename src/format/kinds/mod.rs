//! These formats each have a parser of their own. A parser takes one line or a whole block of text, and
//! gives the boards in it.

pub mod beside;
pub mod board_word;
pub mod candidates;
mod code;
pub mod hodoku;
pub mod jsonl;
pub mod killer_strings;
pub mod nested;
pub mod open_sudoku;
pub mod solo;
mod tree;
pub mod variants;

pub use code::{Brackets, cells_in_brackets};
