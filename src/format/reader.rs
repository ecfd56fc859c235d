use std::io::Read;
use std::ops::Range;
use std::task::Poll;

use super::kinds::READERS;
use super::scan::Scanner;
use super::{ReadError, Record};

/// The boards of a file of any known format, one at a time. It detects the format by content.
///
/// A damaged board gives an error, and reading goes on unless that [is fatal](ReadError::is_fatal).
/// Input with no board gives one error.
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
pub struct Reader<'a> {
    pub(super) scanner: Scanner<'a>,
}

impl<'a> Reader<'a> {
    /// A reader of `source`, which needs no buffer of its own.
    pub fn new(source: impl Read + Send + 'a) -> Self {
        Self {
            scanner: Scanner::new(source),
        }
    }

    /// Like `next`, but pending if that would first have to wait for more input.
    pub(crate) fn next_at_hand(&mut self) -> Poll<Option<Result<Record, ReadError>>> {
        loop {
            if let Some(board) = self.scanner.next_found() {
                return Poll::Ready(Some(board));
            }
            if self.scanner.is_stopped() {
                return Poll::Ready(None);
            }
            if self.scanner.is_caught_up() && !self.scanner.input.has_line() {
                return Poll::Pending;
            }
            self.step();
        }
    }

    pub(crate) fn bytes_read(&self) -> usize {
        self.scanner.input.offset()
    }

    /// The bytes of the last board's lines, with its title and without the last line end.
    pub(super) fn last_span(&self) -> Range<usize> {
        self.scanner.last_span.clone()
    }

    pub(crate) fn passed_over_text(&self) -> bool {
        self.scanner.passed_over_text
    }

    /// Offers the next line to each format in turn.
    fn step(&mut self) {
        let scanner = &mut self.scanner;
        scanner.taken = None;
        match scanner.peek(0) {
            None => scanner.finish(),
            Some(line) if !line.is_comment() && READERS.iter().any(|read| read(scanner, &line)) => {
            }
            Some(_) => scanner.pass_over(),
        }
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            match self.next_at_hand() {
                Poll::Ready(board) => return board,
                Poll::Pending => self.step(),
            }
        }
    }
}
