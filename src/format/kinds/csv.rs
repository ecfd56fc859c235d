//! CSV. A 9x9 sheet is read as a grid, and a data set as lines; only its header is read here.

use crate::format::Record;
use crate::format::scan::{Column, Line, Scanner, fields};

const PUZZLE: [&str; 8] = [
    "puzzle", "puzzles", "quiz", "quizzes", "question", "sudoku", "board", "grid",
];
const OTHERS: [&str; 9] = [
    "solution",
    "solutions",
    "answer",
    "id",
    "clues",
    "givens",
    "difficulty",
    "rating",
    "source",
];

/// Above the boards when there are several, each then as a line.
pub const DATA_SET_HEADER: &str = "puzzle\n";

pub fn write_sheet(record: &Record) -> String {
    let field = |&cell: &u8| {
        if cell == b'.' {
            String::new()
        } else {
            char::from(cell).to_string()
        }
    };
    let row = |cells: &[u8]| cells.iter().map(field).collect::<Vec<_>>().join(",") + "\n";
    record
        .board
        .givens()
        .to_ascii()
        .chunks(9)
        .map(row)
        .collect()
}

pub fn read_header(scanner: &mut Scanner<'_>, line: &Line) -> bool {
    let text = line.plain();
    let Some(&delimiter) = text.iter().take(100).find(|byte| b",;\t".contains(byte)) else {
        return false;
    };
    let find = |names: &[&str]| {
        let is_named = |field: &[u8]| {
            names
                .iter()
                .any(|name| field.eq_ignore_ascii_case(name.as_bytes()))
        };
        fields(text, delimiter)
            .take(100)
            .position(|field| is_named(&text[field]))
    };
    let Some(index) = find(&PUZZLE).filter(|_| find(&OTHERS).is_some()) else {
        return false;
    };
    if text
        .split(|&byte| byte == delimiter)
        .any(super::line::is_board_like)
    {
        return false;
    }
    scanner.column = Some(Column { delimiter, index });
    scanner.in_list = true;
    scanner.discard();
    true
}
