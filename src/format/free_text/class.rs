//! What one line is. This goes by the line alone.

use super::one_line;
use super::row::{self, Row, Shape};
use crate::format::kinds::{Brackets, hodoku, jsonl, nested, solo};
use crate::format::text::{Line, fields, words};
use crate::format::{ReadError, Record};

/// A header has one of these, and another name beside it.
const COLUMN_NAMES: [&str; 12] = [
    "puzzle",
    "puzzles",
    "quiz",
    "quizzes",
    "question",
    "problem",
    "sudoku",
    "board",
    "grid",
    "solution",
    "solutions",
    "answer",
];
/// Anything longer is a sentence with commas.
const LONGEST_HEADER: usize = 1000;
const LONGEST_NAME: usize = 30;

pub enum Class {
    Gap,
    Comment,
    /// A line of a frame, or of punctuation alone.
    Rule,
    /// Whole boards, or damaged ones. There is at least one.
    Boards(Vec<Result<Record, ReadError>>),
    /// One row of a grid, or a damaged one.
    Row(Row),
    /// `- - 5`, which opens a row of a YAML outline.
    Outline,
    /// It opens a bracket that may hold boards, and later lines close that.
    Opening,
    /// `[Puzzle]` and the like.
    Section,
    /// A move of a Simple Sudoku game.
    Move,
    /// The names of a data set's columns.
    Header {
        delimiter: u8,
    },
    Prose,
}

impl From<Shape> for Class {
    fn from(shape: Shape) -> Self {
        match shape {
            Shape::Gap => Self::Gap,
            Shape::Rule => Self::Rule,
            Shape::Row(row) => Self::Row(row),
            Shape::Other => Self::Prose,
        }
    }
}

impl Class {
    pub fn of(line: &Line) -> Self {
        row::simple::shape_of(line.raw()).map_or_else(|| Self::of_any(line), Self::from)
    }

    pub fn of_any(line: &Line) -> Self {
        if let Some(record) = one_line::plain(line) {
            return Self::Boards(vec![Ok(record)]);
        }
        if line.is_comment() {
            return Self::Comment;
        }
        if let Some(board) = jsonl::read(line)
            .or_else(|| hodoku::read(line))
            .or_else(|| solo::read_id(line))
        {
            return Self::Boards(vec![board]);
        }
        if nested::opens_in(line.plain()) {
            let mut brackets = Brackets::default();
            brackets.follow(line.raw());
            if brackets.are_open() || brackets.excess.is_some() {
                return Self::Opening;
            }
            let boards = nested::boards(line);
            // A remark in brackets after a one-line board makes no code of it.
            if !boards.is_empty() && !one_line::begins_with_board(line) {
                return Self::Boards(boards);
            }
        }
        Self::apart_from_brackets(line)
    }

    pub fn apart_from_brackets(line: &Line) -> Self {
        let boards = one_line::boards(line);
        if !boards.is_empty() {
            return Self::Boards(boards);
        }
        if opens_outline(line.trimmed()) {
            return Self::Outline;
        }
        match (row::shape_of(line), line.trimmed()) {
            (_, [b'I' | b'E', digits @ ..])
                if digits.len() >= 2 && digits.iter().all(u8::is_ascii_digit) =>
            {
                Self::Move
            }
            (shape @ (Shape::Gap | Shape::Rule | Shape::Row(_)), _) => shape.into(),
            (Shape::Other, [b'[', name @ .., b']'])
                if name.first().is_some_and(u8::is_ascii_alphabetic) && !name.contains(&b',') =>
            {
                Self::Section
            }
            (Shape::Other, text) => {
                header_delimiter(text).map_or(Self::Prose, |delimiter| Self::Header { delimiter })
            }
        }
    }
}

fn opens_outline(text: &[u8]) -> bool {
    let is_one_value = |rest: &[u8]| words(rest).count() == 1 && rest != b"-";
    text.strip_prefix(b"- - ").is_some_and(is_one_value)
}

fn header_delimiter(text: &[u8]) -> Option<u8> {
    if text.len() >= LONGEST_HEADER {
        return None;
    }
    let delimiter = *text.iter().find(|byte| b",;\t".contains(byte))?;
    let names: Vec<&[u8]> = fields(text, delimiter)
        .into_iter()
        .map(|field| &text[field])
        .filter(|name| !name.trim_ascii().is_empty())
        .collect();
    let is_known = |name: &&[u8]| {
        COLUMN_NAMES
            .iter()
            .any(|known| name.eq_ignore_ascii_case(known.as_bytes()))
    };
    let is_name = |name: &&[u8]| name.len() <= LONGEST_NAME && name[0].is_ascii_alphabetic();
    (names.len() >= 2 && names.iter().any(is_known) && names.iter().all(is_name))
        .then_some(delimiter)
}
