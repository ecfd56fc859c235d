//! This module finds boards in text that people have typed or pasted. Each line is classified once, and a
//! small grammar then groups the lines into boards.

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
