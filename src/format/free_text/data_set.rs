//! A table with a board in each record, under a line that names its columns.

use super::lines::Lines;
use super::one_line;
use crate::format::text::{Line, ends_within_quotes};
use crate::format::{ReadError, Record};

/// A quoted field that is not closed within this many lines never is.
const LONGEST_RECORD: usize = 50;

const NO_BOARD: &str = "this record of the data set holds no board";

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
        lines: &mut Lines<'_>,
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
