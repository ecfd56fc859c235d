//! The classified lines, with a look ahead.

use std::collections::VecDeque;
use std::sync::Arc;

use super::class::Class;
use crate::format::text::{Input, Line};
use crate::format::{Cause, ReadError, Record, limits};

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

pub struct Lines<'a> {
    pub input: Input<'a>,
    /// A failure to read looks like the end, and is reported last.
    pub failure: Option<ReadError>,
    /// Where the last line that was taken ends.
    pub taken_to: usize,
    ahead: VecDeque<Arc<Classified>>,
}

impl<'a> Lines<'a> {
    pub fn new(input: Input<'a>) -> Self {
        Self {
            input,
            failure: None,
            taken_to: 0,
            ahead: VecDeque::new(),
        }
    }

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
                return Err(ReadError::whole(Cause::too_large(format!(
                    "the document at line {number} is too large: the limit is {limit}"
                ))));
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
