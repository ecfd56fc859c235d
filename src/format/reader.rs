//! Reading goes one way: bytes, then lines of text, then the kind of document, then its parser.

use std::collections::VecDeque;
use std::io::Read;
use std::ops::Range;
use std::task::Poll;

use super::free_text::{Found, Grammar};
use super::kinds::{open_sudoku, solo};
use super::text::{Decoded, Input, NOT_UTF_8};
use super::{Cause, ReadError, Record, limits};
use crate::board::Variant;

/// An XML document or a saved game begins within this many lines, after any that are empty.
const PREFIX_LINES: usize = 3;

/// The boards of a file of any known format, one at a time. It detects the format by content.
///
/// A damaged board gives an error, and reading goes on unless that [is fatal](ReadError::is_fatal).
/// Input with no board gives one error. So does each board that is not classic, unless the reader is
/// [asked for those](Self::with_all_rules).
///
/// ```
/// let text = format!("# two boards\n{0} first\n{0}5\n", ".".repeat(81));
/// let mut boards = ninefold::Reader::new(text.as_bytes());
///
/// assert_eq!(boards.next().unwrap()?.title.as_deref(), Some("first"));
/// assert_eq!(boards.next().unwrap().unwrap_err().column(), Some(82));
/// assert!(boards.next().is_none());
/// # Ok::<(), ninefold::ReadError>(())
/// ```
pub struct Reader<'a>(Parser<Decoded<Box<dyn Read + Send + 'a>>>);

impl<'a> Reader<'a> {
    /// A reader of `source`, which needs no buffer of its own. See [`read`] for one that is not `Send`.
    pub fn new(source: impl Read + Send + 'a) -> Self {
        Self(Parser::new(Box::new(source)))
    }

    /// The same reader, which also gives small boards, diagonals, windoku and jigsaws. Its caller must then
    /// go by the [`rules`](crate::Board::rules) of each board.
    ///
    /// ```
    /// let mut boards = ninefold::Reader::new("2x2:a1d2b3d3a".as_bytes()).with_all_rules();
    /// assert_eq!(boards.next().unwrap()?.board.rules().size(), 4);
    /// # Ok::<(), ninefold::ReadError>(())
    /// ```
    #[must_use]
    pub fn with_all_rules(mut self) -> Self {
        self.0.gives_all_rules = true;
        self
    }

    /// The same, and each board whose file cannot state its rules has these variants.
    pub(crate) fn assuming(mut self, variants: &[Variant]) -> Self {
        self.0.assumed = variants.to_vec();
        self.with_all_rules()
    }

    /// A reader that gives boards which have already been read, such as those of a picture.
    pub(crate) fn of_boards(boards: Vec<Result<Record, ReadError>>) -> Self {
        let mut reader = Self::new(std::io::empty());
        reader.0.found = boards.into_iter().map(Found::nested).collect();
        reader.0.is_over = true;
        reader
    }

    pub(crate) fn parser(&mut self) -> &mut Parser<dyn Read + 'a> {
        &mut self.0
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.parser().next()
    }
}

/// The boards of `source`, as a new [`Reader`] gives them, so they are all classic. The source need not be `Send`.
///
/// ```
/// for record in ninefold::read(std::io::stdin().lock()) {
///     match record {
///         Ok(record) => println!("{}", record.board.givens()),
///         Err(error) => eprintln!("{error}"),
///     }
/// }
/// ```
pub fn read(source: impl Read) -> impl Iterator<Item = Result<Record, ReadError>> {
    let mut parser = Parser::new(source);
    std::iter::from_fn(move || Parser::<dyn Read>::next(&mut parser))
}

/// The state of reading. The source comes last, so that a `&mut Parser` coerces to one of `dyn Read`.
pub struct Parser<Source: ?Sized> {
    found: VecDeque<Found>,
    last_span: Range<usize>,
    passed_over_text: bool,
    /// Whether a title or a name so far was in another encoding than UTF-8.
    pub(crate) has_unreadable_label: bool,
    /// The offset and the line number at which the last board ended. None before the first.
    last_board_end: Option<(usize, usize)>,
    damaged_in_a_row: usize,
    is_over: bool,
    gives_all_rules: bool,
    assumed: Vec<Variant>,
    pub(super) grammar: Grammar<Source>,
}

impl<Source: Read> Parser<Decoded<Source>> {
    fn new(source: Source) -> Self {
        Self {
            grammar: Grammar::new(Input::new(source)),
            found: VecDeque::new(),
            last_span: 0..0,
            passed_over_text: false,
            has_unreadable_label: false,
            last_board_end: None,
            damaged_in_a_row: 0,
            is_over: false,
            gives_all_rules: false,
            assumed: Vec::new(),
        }
    }
}

impl Parser<dyn Read + '_> {
    /// Like `next`, but pending if that would first have to wait for more input.
    #[inline]
    pub(crate) fn poll_next(&mut self) -> Poll<Option<Result<Record, ReadError>>> {
        loop {
            if let Some(found) = self.found.pop_front() {
                return Poll::Ready(Some(self.hand_out(found)));
            }
            if self.is_over {
                return Poll::Ready(None);
            }
            if self.grammar.lines.would_wait() {
                return Poll::Pending;
            }
            if !self.grammar.is_between_lines() || !self.assumed.is_empty() {
                self.step();
            } else if let Some(record) = self.grammar.next_in_list() {
                self.note_boards(1);
                self.last_span = record.extent.clone();
                self.note_text_of(&record);
                return Poll::Ready(Some(Ok(record)));
            }
        }
    }

    /// Notes that so many whole boards have been taken from the input by the caller.
    pub(crate) fn note_boards(&mut self, count: usize) {
        if count > 0 {
            self.damaged_in_a_row = 0;
            self.note_board();
        }
    }

    fn note_text_of(&mut self, record: &Record) {
        self.passed_over_text |= record.has_other_text;
        if !self.grammar.lines.input.is_utf8 {
            let labels = record.title.iter().chain(&record.author);
            self.has_unreadable_label |= labels
                .chain(&record.headers)
                .any(|label| label.contains(char::REPLACEMENT_CHARACTER));
        }
    }

    fn note_board(&mut self) {
        let input = &self.grammar.lines.input;
        self.last_board_end = Some((input.offset(), input.lines()));
    }

    fn step(&mut self) {
        let Some(first) = self.grammar.lines.get(0) else {
            self.finish();
            return;
        };
        let is_at_start = self.last_board_end.is_none();
        let parser = match first.line.trimmed() {
            text if is_at_start
                && first.line.number() <= PREFIX_LINES
                && open_sudoku::begins(text) =>
            {
                open_sudoku::boards
            }
            text if is_at_start && text.starts_with(b"<?") => open_sudoku::boards,
            text if is_at_start && solo::begins_saved_game(text) => solo::saved_game,
            _ => {
                self.grammar.step(&mut self.found);
                self.expect_boards_soon();
                return;
            }
        };
        let boards = self
            .grammar
            .lines
            .take_block(|_| false)
            .map_or_else(|error| vec![Err(error)], |block| parser(&block));
        self.found.extend(boards.into_iter().map(Found::nested));
    }

    fn expect_boards_soon(&mut self) {
        let input = &self.grammar.lines.input;
        let (offset, line) = self.last_board_end.unwrap_or_default();
        let limit = if !self.found.is_empty() {
            return;
        } else if input.offset() - offset > limits::BYTES_WITHOUT_A_BOARD {
            format!("{} of text", limits::in_mib(limits::BYTES_WITHOUT_A_BOARD))
        } else if input.lines() - line > limits::LINES_WITHOUT_A_BOARD {
            format!("{} lines", limits::LINES_WITHOUT_A_BOARD)
        } else {
            return;
        };
        self.fail(ReadError::too_large(format!(
            "no board in {limit}, which is the limit"
        )));
    }

    fn finish(&mut self) {
        self.grammar.finish();
        self.is_over = true;
        match self.grammar.lines.failure.take() {
            Some(failure) => self.fail(failure),
            None if self.last_board_end.is_none() => self.fail(ReadError::whole(Cause::no_board())),
            None => {}
        }
    }

    fn fail(&mut self, error: ReadError) {
        self.found.push_back(Found::nested(Err(error)));
    }

    fn hand_out(&mut self, Found { mut board, span }: Found) -> Result<Record, ReadError> {
        self.note_board();
        self.last_span = span;
        if let Err(error) = &mut board
            && error.line().is_some()
            && !self.grammar.lines.input.is_utf8
        {
            error.add_remark(NOT_UTF_8);
        }
        if let Ok(record) = &board {
            self.note_text_of(record);
        }
        self.damaged_in_a_row = if board.is_ok() {
            0
        } else {
            self.damaged_in_a_row + 1
        };
        if self.damaged_in_a_row > limits::DAMAGED_BOARDS {
            board = Err(ReadError::whole(format!(
                "gave up after {} damaged boards in a row",
                limits::DAMAGED_BOARDS
            )));
        }
        if board.as_ref().is_err_and(ReadError::is_fatal) {
            self.is_over = true;
            self.found.clear();
        }
        board.and_then(|record| self.under_wanted_rules(record))
    }

    fn under_wanted_rules(&self, mut record: Record) -> Result<Record, ReadError> {
        if !self.assumed.is_empty() {
            record.assume(&self.assumed).map_err(ReadError::of_board)?;
        }
        let kind = record.board.rules().kind();
        if kind.is_classic() || self.gives_all_rules {
            return Ok(record);
        }
        let cause = format!(
            "this is {} Sudoku, and only classic ones were asked for",
            kind.with_article()
        );
        Err(ReadError::of_board(Cause::unsupported(cause)))
    }

    pub fn next(&mut self) -> Option<Result<Record, ReadError>> {
        loop {
            if let Poll::Ready(board) = self.poll_next() {
                return board;
            }
            self.step();
        }
    }

    pub(crate) fn bytes_read(&self) -> usize {
        self.grammar.lines.input.offset()
    }

    /// The bytes of the last board's lines, with its title and without the last line end.
    pub(crate) fn last_span(&self) -> Range<usize> {
        self.last_span.clone()
    }

    /// Some text was met that is in no record: a comment, a rating, an unknown section.
    pub(crate) fn passed_over_text(&self) -> bool {
        self.passed_over_text || self.grammar.passed_over_text
    }

    /// Whether the next line would be read as a line of a list, and nothing is waiting before it.
    pub(crate) fn is_between_lines(&self) -> bool {
        self.found.is_empty()
            && !self.is_over
            && self.assumed.is_empty()
            && self.grammar.is_between_lines()
    }
}
