//! Free text: each line is classified once, and a small grammar groups the lines into boards.

mod blocks;
mod companions;
mod grammar;
mod grid;
mod lines;
mod notes;
mod one_line;
mod row;
mod sections;

pub use grammar::{Found, Grammar};
pub use notes::is_title;
pub use one_line::{ends_plain_board, is_plain_tail};
