//! The formats that have a parser of their own. Each takes a line or a block, and gives its boards.

pub mod beside;
pub mod board_word;
pub mod candidates;
mod code;
pub mod hodoku;
pub mod jsonl;
pub mod nested;
pub mod open_sudoku;
pub mod solo;
mod tree;
pub mod variants;

pub use code::{Brackets, cells_in_brackets};
