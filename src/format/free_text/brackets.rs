//! JSON or source code that goes on over lines.

use super::lines::Lines;
use crate::format::kinds::{Brackets, nested};
use crate::format::text::Line;
use crate::format::{ReadError, Record};

/// A longer block with no board in it is not searched again line by line.
const LONGEST_PUT_BACK: usize = 1 << 18;

/// Takes the lines up to the bracket that closes the one in `first`. If they hold no board, they are
/// put back as other text, and the list is empty. An error ends the reading.
pub fn take_boards(
    first: &Line,
    lines: &mut Lines<'_>,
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
