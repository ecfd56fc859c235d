//! Boards whose text goes on over lines that mean nothing alone: JSON, source code, and the records
//! of a data set.

use super::lines::LineQueue;
use super::one_line;
use crate::format::kinds::{Brackets, nested};
use crate::format::text::{Line, ends_within_quotes};
use crate::format::{ReadError, Record};

/// A longer block with no board in it is not searched again line by line.
const LONGEST_PUT_BACK: usize = 1 << 18;

/// Takes the lines up to the bracket that closes the one in `first`. If they hold no board, they are
/// put back as other text, and the list is empty. An error ends the reading.
pub fn take_boards(
    first: &Line,
    lines: &mut LineQueue<'_>,
) -> Result<Vec<Result<Record, ReadError>>, ReadError> {
    let mut brackets = Brackets::default();
    let block = lines.take_block(|line| {
        brackets.follow(line.raw());
        !brackets.are_open() || brackets.excess.is_some()
    })?;
    if let Some(cause) = brackets.excess {
        return Err(first.error(0, cause).into_fatal());
    }
    let mut boards = nested::boards(&block);
    if boards.is_empty() && block.raw().len() <= LONGEST_PUT_BACK {
        lines.put_back(&block);
    } else if boards.is_empty() {
        boards.push(Err(
            first.error(0, "these brackets hold no board of nine rows of nine")
        ));
    } else if brackets.are_open() && boards.iter().all(Result::is_ok) {
        boards.push(Err(first.error(
            0,
            "a bracket here is never closed, so the text may be cut short",
        )));
    }
    Ok(boards)
}

/// A quoted field that is not closed within this many lines never is.
const LONGEST_RECORD: usize = 50;

const NO_BOARD: &str = "this record of the data set holds no board";

/// A table with a board in each record, under a line that names its columns.
#[derive(Clone, Copy)]
pub struct DataSet {
    pub delimiter: u8,
}

impl DataSet {
    /// For a line in which no board was found: an error, if it is a record all the same.
    pub fn missing_board(self, line: &Line) -> Option<ReadError> {
        let text = line.trimmed();
        let is_record = text.contains(&self.delimiter) && text.iter().any(u8::is_ascii_digit);
        is_record.then(|| line.error(0, NO_BOARD))
    }

    /// Takes the record that begins with `first`, if a quoted field of it goes on in later lines.
    pub fn take_long_record(
        self,
        first: &Line,
        lines: &mut LineQueue<'_>,
    ) -> Option<Vec<Result<Record, ReadError>>> {
        if !ends_within_quotes(first.raw(), self.delimiter) {
            return None;
        }
        let mut text = Vec::new();
        let mut is_closed_by = |line: &Line| {
            text.extend_from_slice(line.raw());
            !ends_within_quotes(&text, self.delimiter)
        };
        let last = (0..LONGEST_RECORD).find(|&ahead| {
            lines
                .peek(ahead)
                .is_some_and(|next| is_closed_by(&next.line))
        })?;
        let mut boards = match lines.take_block(|line| line.number() == first.number() + last) {
            Ok(record) => one_line::boards(&record),
            Err(error) => vec![Err(error)],
        };
        if boards.is_empty() {
            boards.push(Err(first.error(0, NO_BOARD)));
        }
        Some(boards)
    }
}
