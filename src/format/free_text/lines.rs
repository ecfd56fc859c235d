//! Lines with a look ahead, each classified once by what it could be on its own.

use std::collections::VecDeque;
use std::io::Read;
use std::sync::Arc;

use super::one_line;
use super::row::{self, LineKind, Row};
use crate::format::kinds::{Brackets, hodoku, jsonl, killer_strings, nested, solo};
use crate::format::text::{Input, Line, fields, words};
use crate::format::{ReadError, Record, limits};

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
    /// A line that opens a bracket which may hold boards, and which later lines close.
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

impl From<LineKind> for Class {
    fn from(shape: LineKind) -> Self {
        match shape {
            LineKind::Gap => Self::Gap,
            LineKind::Rule => Self::Rule,
            LineKind::Row(row) => Self::Row(row),
            LineKind::Other => Self::Prose,
        }
    }
}

impl Class {
    pub fn of(line: &Line) -> Self {
        row::simple_shape_of(line.raw()).map_or_else(|| Self::of_any(line), Self::from)
    }

    pub fn of_any(line: &Line) -> Self {
        if let Some(record) = one_line::plain(line) {
            return Self::Boards(vec![Ok(record)]);
        }
        if line.is_comment() {
            return Self::Comment;
        }
        // Excel takes this for the name of a sheet's delimiter.
        if let [b's', b'e', b'p', b'=', _] = line.plain() {
            return Self::Gap;
        }
        if let Some(board) = jsonl::read(line)
            .or_else(|| hodoku::read(line))
            .or_else(|| killer_strings::read(line))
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
            (shape @ (LineKind::Gap | LineKind::Rule | LineKind::Row(_)), _) => shape.into(),
            (LineKind::Other, [b'[', name @ .., b']'])
                if name.first().is_some_and(u8::is_ascii_alphabetic) && !name.contains(&b',') =>
            {
                Self::Section
            }
            (LineKind::Other, text) => {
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

/// Empty lines that may stand between the parts of one board.
const LONGEST_GAP: usize = 8;

pub struct Classified {
    pub line: Line,
    pub class: Class,
}

/// A board, or a damaged one, that reaches up to line `end` of the look-ahead.
pub struct Parsed {
    pub end: usize,
    pub board: Result<Record, ReadError>,
}

/// The parsers take lines from any source, so that they are compiled only once.
pub type LineQueue<'a> = LineQueueOf<dyn Read + 'a>;

pub struct LineQueueOf<Source: ?Sized> {
    /// A failure to read looks like the end, and is reported last.
    pub failure: Option<ReadError>,
    /// The offset at which the last line that was taken ends.
    pub taken_to: usize,
    ahead: VecDeque<Arc<Classified>>,
    pub input: Input<Source>,
}

impl<Source> LineQueueOf<Source> {
    pub fn new(input: Input<Source>) -> Self {
        Self {
            input,
            failure: None,
            taken_to: 0,
            ahead: VecDeque::new(),
        }
    }
}

impl LineQueue<'_> {
    /// The next line of the input, past the look-ahead.
    pub fn read(&mut self) -> Option<Line> {
        if self.failure.is_some() {
            return None;
        }
        self.input.next_line().unwrap_or_else(|error| {
            self.failure = Some(error);
            None
        })
    }

    pub fn add_ahead(&mut self, line: Line) {
        self.ahead.push_back(Arc::new(Classified {
            class: Class::of(&line),
            line,
        }));
    }

    /// The line `ahead` lines from here.
    pub fn get(&mut self, ahead: usize) -> Option<&Arc<Classified>> {
        while self.ahead.len() <= ahead {
            let line = self.read()?;
            self.add_ahead(line);
        }
        self.ahead.get(ahead)
    }

    /// The same, to hold while other lines are looked at.
    pub fn peek(&mut self, ahead: usize) -> Option<Arc<Classified>> {
        self.get(ahead).cloned()
    }

    pub fn is(&mut self, ahead: usize, test: impl Fn(&Class) -> bool) -> bool {
        self.get(ahead).is_some_and(|next| test(&next.class))
    }

    /// The first line from `ahead` on that is not empty.
    pub fn after_gaps(&mut self, ahead: usize) -> usize {
        (ahead..ahead + LONGEST_GAP)
            .find(|&at| !self.is(at, |class| matches!(class, Class::Gap)))
            .unwrap_or(ahead)
    }

    pub fn skip(&mut self, lines: usize) {
        for taken in self.ahead.drain(..lines.min(self.ahead.len())) {
            self.taken_to = taken.line.extent().end;
        }
    }

    /// Takes the next line, and the boards that it holds.
    pub fn take_boards(&mut self) -> Vec<Result<Record, ReadError>> {
        let Some(first) = self.ahead.pop_front() else {
            return Vec::new();
        };
        self.taken_to = first.line.extent().end;
        match Arc::try_unwrap(first) {
            Ok(Classified {
                class: Class::Boards(boards),
                ..
            }) => boards,
            Err(shared) => match &shared.class {
                Class::Boards(boards) => boards.clone(),
                _ => Vec::new(),
            },
            Ok(_) => Vec::new(),
        }
    }

    /// Joins lines from here on into one text, up to the one that `is_last` accepts or the end.
    pub fn take_block(
        &mut self,
        mut is_last: impl FnMut(&Line) -> bool,
    ) -> Result<Line, ReadError> {
        let (number, offset) = self.peek(0).map_or((0, 0), |first| {
            (first.line.number(), first.line.extent().start)
        });
        let mut raw = Vec::new();
        while let Some(line) = self
            .ahead
            .pop_front()
            .map(|next| next.line.clone())
            .or_else(|| self.read())
        {
            self.taken_to = line.extent().end;
            // Every byte keeps its offset, and every line ends in LF.
            if let Some(line_end) = (line.extent().start - offset).checked_sub(1) {
                raw.resize(line_end, b'\r');
                raw.push(b'\n');
            }
            raw.extend_from_slice(line.raw());
            if raw.len() > limits::TEXT_BYTES {
                let limit = limits::in_mib(limits::TEXT_BYTES);
                return Err(ReadError::too_large(format!(
                    "the document at line {number} is too large: the limit is {limit}"
                )));
            }
            if is_last(&line) {
                break;
            }
        }
        self.failure
            .take()
            .map_or_else(|| Ok(Line::new(number, offset, &raw)), Err)
    }

    /// Makes a block lines again, as it has turned out to be no code.
    pub fn put_back(&mut self, block: &Line) {
        let mut lines = Vec::new();
        let mut offset = block.extent().start;
        for (number, raw) in (block.number()..).zip(block.raw().split(|&byte| byte == b'\n')) {
            let line = Line::new(number, offset, raw.strip_suffix(b"\r").unwrap_or(raw));
            let class = if lines.is_empty() {
                Class::apart_from_brackets(&line)
            } else {
                Class::of(&line)
            };
            lines.push(Arc::new(Classified { line, class }));
            offset += raw.len() + 1;
        }
        for line in lines.into_iter().rev() {
            self.ahead.push_front(line);
        }
    }

    pub fn is_caught_up(&self) -> bool {
        self.ahead.is_empty() && self.failure.is_none()
    }

    pub fn would_wait(&mut self) -> bool {
        self.is_caught_up() && !self.input.has_line()
    }
}
