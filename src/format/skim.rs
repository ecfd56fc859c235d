//! The fast path of `check`: plain lines are judged where they lie in the buffer, 32 at a time.
//!
//! It takes only lines that the general reader would read the same way, and leaves it the rest.

use fearless_simd::Level;

use super::Reader;
use super::free_text::{ends_plain_board, is_plain_tail};
use crate::rules::bulk::{self, BATCH};

#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub struct Tally {
    pub valid: usize,
    pub invalid: usize,
}

impl Tally {
    pub fn add(&mut self, is_valid: bool) {
        if is_valid {
            self.valid += 1;
        } else {
            self.invalid += 1;
        }
    }
}

/// Counts the plain lines that `reader` has at hand, up to the first that is anything else.
pub fn skim(reader: &mut Reader<'_>, level: Level, tally: &mut Tally) {
    let reader = reader.parser();
    if !reader.is_between_lines() {
        return;
    }
    let input = &mut reader.grammar.lines.input;
    let text = input.buffered();
    // The last of the run is left to the general reader, which may need it for the line after.
    let mut last: Option<(usize, bool)> = None;
    let mut taken = 0;
    let mut lines = 0;
    loop {
        let mut boards = [&[0; 81]; BATCH];
        let mut ends = [taken; BATCH + 1];
        for (i, slot) in boards.iter_mut().enumerate() {
            let Some((board, length)) = plain_line(&text[ends[i]..]) else {
                break;
            };
            *slot = board;
            ends[i + 1] = ends[i] + length;
        }
        if ends[1] == taken {
            break;
        }
        // The slots left unfilled count as malformed.
        let findings = bulk::check(level, &boards);
        let good = findings.malformed.trailing_zeros() as usize;
        let invalid = (u64::from(findings.invalid) & ((1 << good) - 1)).count_ones() as usize;
        tally.valid += good - invalid;
        tally.invalid += invalid;
        if let Some(index) = good.checked_sub(1) {
            last = Some((ends[index], findings.invalid >> index & 1 == 0));
        }
        taken = ends[good];
        lines += good;
        if good < BATCH {
            break;
        }
    }
    if let Some((start, is_valid)) = last {
        tally.valid -= usize::from(is_valid);
        tally.invalid -= usize::from(!is_valid);
        input.consume(start, lines - 1);
        reader.note_boards(lines - 1);
    }
}

/// The first 81 bytes of a line that ends like a plain one, and its length with its line end.
#[inline(always)]
fn plain_line(text: &[u8]) -> Option<(&[u8; 81], usize)> {
    let (board, rest) = text.split_first_chunk()?;
    let tail = match *rest.first()? {
        b'\n' => return Some((board, 82)),
        b'\r' => 0,
        byte if ends_plain_board(byte) => {
            line_end(rest).filter(|&end| is_plain_tail(board, &rest[..end]))?
        }
        _ => return None,
    };
    Some((
        board,
        82 + tail + usize::from(rest[tail..].starts_with(b"\r\n")),
    ))
}

/// Most tails are short, and a call to `memchr` would take longer than checking the board.
#[inline(always)]
fn line_end(text: &[u8]) -> Option<usize> {
    const EACH_BYTE: u128 = u128::MAX / 255;
    let word = text
        .first_chunk()
        .map_or(0, |&bytes| u128::from_le_bytes(bytes));
    // The subtraction borrows first at the first byte that is a carriage return or below.
    let low_bytes =
        word.wrapping_sub(EACH_BYTE * u128::from(b'\r' + 1)) & !word & (EACH_BYTE * 0x80);
    let first = low_bytes.trailing_zeros() as usize / 8;
    match text.get(first) {
        Some(b'\n' | b'\r') => Some(first),
        _ => memchr::memchr2(b'\n', b'\r', text),
    }
}
