//! Free text: each line is classified once, and a small grammar groups the lines into boards.

mod class;
mod columns;
mod grammar;
mod grid;
mod lines;
mod nine_rows;
mod notes;
mod one_line;
mod other_sizes;
mod outline;
mod row;
mod row_cells;
mod sections;
mod simple_sudoku;
mod spaced;

pub use grammar::{Found, Grammar};
pub use notes::is_title;
pub use one_line::{ends_plain_board, is_harmless_tail};
