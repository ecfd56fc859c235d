//! Free text: each line is classified once, and a small grammar groups the lines into boards.

mod brackets;
mod class;
mod data_set;
mod grammar;
mod grid;
mod lines;
mod notes;
mod one_line;
mod pairs;
mod row;
mod sections;
mod simple_sudoku;

pub use grammar::{Found, Grammar};
pub use notes::is_title;
pub use one_line::{ends_plain_board, is_plain_tail};
