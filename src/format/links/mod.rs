//! The links of web players.

mod coach;
mod f_puzzles;
mod lz_string;
pub mod sudokupad;
pub mod sudokuwiki;
mod word;

pub use word::read;
