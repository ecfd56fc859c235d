//! One file for each format.

pub mod candidates;
pub mod csv;
pub mod grid;
pub mod hodoku;
pub mod json;
pub mod jsonl;
pub mod line;
pub mod open_sudoku;
pub mod other_sizes;
pub mod sdk;
pub mod solo;
pub mod spaced;
pub mod stack;

mod nine_rows;

use super::scan::{Line, Scanner};

/// Each is offered the next line. It returns false if that is not its kind; else it skips all the
/// lines that are its own, and emits their boards. The more particular come first.
pub const READERS: [fn(&mut Scanner<'_>, &Line) -> bool; 13] = [
    line::read_plain,
    sdk::read,
    jsonl::read,
    json::read,
    open_sudoku::read,
    solo::read,
    hodoku::read,
    csv::read_header,
    line::read,
    other_sizes::read,
    spaced::read,
    stack::read,
    line::read_fragment,
];
