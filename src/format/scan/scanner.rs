use std::collections::VecDeque;
use std::io::Read;
use std::ops::Range;
use std::sync::Arc;

use super::input::Input;
use super::notes::Notes;
use super::{Line, Shape};
use crate::format::record::Kind;
use crate::format::{ReadError, Record, limits};

/// A board, or a damaged one, that reaches up to line `end` of the look-ahead.
pub struct Parsed {
    pub end: usize,
    pub board: Result<Record, ReadError>,
}

/// The column of a data set that its header names as the puzzle.
#[derive(Clone, Copy)]
pub struct Column {
    pub delimiter: u8,
    pub index: usize,
}

/// The state of one read. Readers peek at the coming lines, skip those that are theirs, and emit.
pub struct Scanner<'a> {
    pub input: Input<'a>,
    pub column: Option<Column>,
    /// The last board stood on one line, so a fragment is a damaged board and not a title.
    pub in_list: bool,
    /// Some text was met that is in no record: a comment, a rating, an unknown section.
    pub passed_over_text: bool,
    ahead: VecDeque<(Arc<Line>, Option<Arc<Shape>>)>,
    /// Boards to hand out, each with the bytes of its lines.
    found: VecDeque<(Result<Record, ReadError>, Range<usize>)>,
    /// The lines that a reader has skipped as its own, and not yet emitted a board for.
    pub taken: Option<Range<usize>>,
    /// The lines of the board that was handed out last.
    pub last_span: Range<usize>,
    notes: Notes,
    failure: Option<ReadError>,
    stopped: bool,
    boards: usize,
    damaged_in_a_row: usize,
    last_board_end: usize,
    last_board_line: usize,
}

impl<'a> Scanner<'a> {
    pub fn new(source: impl Read + Send + 'a) -> Self {
        Self {
            input: Input::new(source),
            column: None,
            in_list: false,
            passed_over_text: false,
            ahead: VecDeque::new(),
            found: VecDeque::new(),
            taken: None,
            last_span: 0..0,
            notes: Notes::default(),
            failure: None,
            stopped: false,
            boards: 0,
            damaged_in_a_row: 0,
            last_board_end: 0,
            last_board_line: 0,
        }
    }

    /// The line `ahead` lines from here. A failure to read looks like the end, and is reported last.
    pub fn peek(&mut self, ahead: usize) -> Option<Arc<Line>> {
        while self.ahead.len() <= ahead && !self.stopped && self.failure.is_none() {
            match self.input.next_line() {
                Ok(Some(line)) => self.ahead.push_back((Arc::new(line), None)),
                Ok(None) => break,
                Err(error) => self.failure = Some(error),
            }
        }
        self.ahead.get(ahead).map(|(line, _)| Arc::clone(line))
    }

    pub fn shape(&mut self, ahead: usize) -> Option<Arc<Shape>> {
        let line = self.peek(ahead)?;
        Some(Arc::clone(
            self.ahead[ahead]
                .1
                .get_or_insert_with(|| Arc::new(Shape::of(&line))),
        ))
    }

    /// The first line from `ahead` on that is not empty, within reason.
    pub fn after_gaps(&mut self, ahead: usize) -> usize {
        (ahead..ahead + 8)
            .find(|&at| !matches!(self.shape(at).as_deref(), Some(Shape::Gap)))
            .unwrap_or(ahead)
    }

    pub fn skip(&mut self, lines: usize) {
        for (line, _) in self.ahead.drain(..lines.min(self.ahead.len())) {
            self.taken.get_or_insert(line.extent()).end = line.extent().end;
        }
    }

    /// Skips a line that holds no board, and keeps what it says about the next one.
    pub fn pass_over(&mut self) {
        let (Some(line), Some(shape)) = (self.peek(0), self.shape(0)) else {
            return;
        };
        self.passed_over_text |= self.notes.absorb(&line, &shape);
        self.discard();
    }

    /// Skips a line that says nothing, and gives up if there seems to be no end to them.
    pub fn discard(&mut self) {
        let Some(line) = self.peek(0) else { return };
        let is_within_board = self.taken.is_some();
        self.skip(1);
        self.taken.take_if(|_| !is_within_board);
        if line.extent().end.saturating_sub(self.last_board_end) > limits::BYTES_WITHOUT_A_BOARD {
            let limit = limits::in_mib(limits::BYTES_WITHOUT_A_BOARD);
            self.emit(Err(ReadError::whole(&format!(
                "no board in {limit} of text, which is the limit"
            ))));
        } else if line.number().saturating_sub(self.last_board_line) > limits::LINES_WITHOUT_A_BOARD
        {
            let limit = limits::LINES_WITHOUT_A_BOARD;
            self.emit(Err(ReadError::whole(&format!(
                "no board in {limit} lines, which is the limit"
            ))));
        }
    }

    /// Joins lines from here on into one text, up to the one that `is_last` accepts or the end.
    pub fn take_block(
        &mut self,
        mut is_last: impl FnMut(&Line) -> bool,
    ) -> Result<Line, ReadError> {
        let (number, offset) = self
            .peek(0)
            .map_or((0, 0), |first| (first.number(), first.extent().start));
        let mut raw = Vec::new();
        while let Some(line) = self.peek(0) {
            self.skip(1);
            // Line ends become LF, padded so that every byte keeps its offset.
            if let Some(line_end) = (line.extent().start - offset).checked_sub(1) {
                raw.resize(line_end, b' ');
                raw.push(b'\n');
            }
            raw.extend_from_slice(line.raw());
            if raw.len() > limits::TEXT_BYTES {
                let limit = limits::in_mib(limits::TEXT_BYTES);
                return Err(ReadError::whole(&format!(
                    "the document at line {number} is too large: the limit is {limit}"
                )));
            }
            if is_last(&line) {
                break;
            }
        }
        self.failure
            .take()
            .map_or_else(|| Ok(Line::new(number, offset, raw)), Err)
    }

    /// Skips and emits what a reader parsed. False if it parsed nothing.
    pub fn accept(&mut self, parsed: Option<Parsed>) -> bool {
        let Some(Parsed { end, board }) = parsed else {
            return false;
        };
        self.skip(end);
        self.emit(board);
        true
    }

    pub fn emit(&mut self, mut board: Result<Record, ReadError>) {
        if self.stopped {
            return;
        }
        let notes = std::mem::take(&mut self.notes);
        let mut span = self.taken.take().unwrap_or_default();
        let span_with_notes = notes.start().unwrap_or(span.start).min(span.start)..span.end;
        self.damaged_in_a_row = if board.is_ok() {
            0
        } else {
            self.damaged_in_a_row + 1
        };
        match &mut board {
            // What stands above a list speaks of all of it, not of its first board.
            Ok(record) if record.kind == Kind::Line && (self.in_list || !notes.has_headers()) => {
                self.passed_over_text |= !notes.is_empty();
                self.in_list = true;
            }
            // These lines state all that there is to say of their boards.
            Ok(record) if record.kind == Kind::Jsonl => {
                self.passed_over_text |= !notes.is_empty();
                self.in_list = true;
            }
            Ok(record) => {
                span = span_with_notes;
                self.in_list = matches!(record.kind, Kind::Line | Kind::Hodoku);
                notes.describe(record);
            }
            Err(_) if self.damaged_in_a_row > limits::DAMAGED_BOARDS => {
                board = Err(ReadError::whole(&format!(
                    "gave up after {} damaged boards in a row",
                    limits::DAMAGED_BOARDS
                )));
            }
            Err(_) if !self.in_list && self.boards > 0 => span = span_with_notes,
            Err(_) => {}
        }
        if board.as_ref().is_err_and(ReadError::is_fatal) {
            self.stopped = true;
            self.ahead.clear();
        }
        self.boards += 1;
        self.last_board_end = self.input.offset();
        self.last_board_line = self.input.lines();
        self.found.push_back((board, span));
    }

    /// Emits the error for something that is no 9x9 board. At the start, it speaks for the file.
    pub fn refuse(&mut self, error: ReadError) {
        self.emit(Err(if self.boards == 0 {
            error.into_fatal()
        } else {
            error
        }));
    }

    /// Counts `boards` plain lines that the caller has consumed from the input by itself.
    pub fn count_lines(&mut self, boards: usize) {
        if boards > 0 {
            self.boards += boards;
            self.in_list = true;
            self.damaged_in_a_row = 0;
            self.last_board_end = self.input.offset();
            self.last_board_line = self.input.lines();
            self.notes = Notes::default();
        }
    }

    /// Reports how the input ended.
    pub fn finish(&mut self) {
        self.passed_over_text |= !self.notes.is_empty();
        match self.failure.take() {
            Some(failure) => self.emit(Err(failure)),
            None if self.boards == 0 => self.emit(Err(ReadError::whole("no board found"))),
            None => {}
        }
        self.stopped = true;
    }

    pub fn next_found(&mut self) -> Option<Result<Record, ReadError>> {
        let (board, span) = self.found.pop_front()?;
        self.last_span = span;
        Some(board)
    }

    pub fn has_boards(&self) -> bool {
        self.boards > 0
    }

    pub fn is_stopped(&self) -> bool {
        self.stopped
    }

    /// Whether nothing stands between the caller and the input's buffer.
    pub fn is_caught_up(&self) -> bool {
        self.ahead.is_empty() && self.found.is_empty() && self.failure.is_none() && !self.stopped
    }
}
