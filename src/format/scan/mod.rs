//! What all readers share: lines of text, a look ahead, and a place to put the boards.

mod input;
mod notes;
mod row;
mod scanner;
mod symbols;
mod text;

pub use notes::is_title;
pub use row::{Row, Shape, Token};
pub use scanner::{Column, Parsed, Scanner};
pub use symbols::{fields, is_blank, is_cell, is_date, is_separator, odd_blank, runs};
pub use text::Line;
