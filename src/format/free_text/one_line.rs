//! Boards on one line, with whatever stands around them: labels, ratings, hashes, a solution, a link.

use std::ops::Range;

use crate::board::Grid;
use crate::format::kinds::board_word::{
    self, BOARD_LIKE, drop_solutions, is_board_like, is_fragment,
};

use crate::format::record::{Kind, Layout};
use crate::format::text::{
    EMPTY_FIELD, Line, are_digits_and_dots, cell_value, fields, is_cell, is_date, is_separator,
    runs,
};
use crate::format::{ReadError, Record, limits, links};

type Boards = Vec<Result<Record, ReadError>>;

const LEVELS: [&str; 9] = [
    "easy",
    "simple",
    "medium",
    "intermediate",
    "hard",
    "expert",
    "evil",
    "fiendish",
    "diabolical",
];
/// This many cells with marks between them are meant to be a board. A row of candidates has fewer.
const SEPARATED_BOARD: usize = 60;
/// Room for a dozen such boards. A longer line is not cut up, which would be slow.
const LONGEST_SEPARATED: usize = 2000;

/// A plain line is 81 digits and dots, then nothing, or one of these and a harmless tail.
pub fn ends_plain_board(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b',' | b';' | b':' | b'#' | b'|')
}

/// Whether what follows a board holds no other board, unless that is its solution, and no quote
/// that could carry on into the next line.
#[inline]
pub fn is_plain_tail(board: &[u8; 81], tail: &[u8]) -> bool {
    let rest = match tail.get(1..).and_then(<[u8]>::split_first_chunk::<81>) {
        Some((digits, rest)) if rest.first().is_none_or(|&byte| ends_plain_board(byte)) => {
            let is_solution = digits
                .iter()
                .fold(true, |full, digit| full & (b'1'..=b'9').contains(digit));
            // No solution has two equal digits side by side in its first row. Nearly every map of regions has.
            let is_solution = is_solution && digits[..9].windows(2).all(|pair| pair[0] != pair[1]);
            if is_solution && memchr::memchr2(b'.', b'0', board).is_some() {
                rest
            } else {
                tail
            }
        }
        _ => tail,
    };
    // No link is as short as this.
    const SHORTEST_LINK: usize = 18;
    rest.len() < BOARD_LIKE
        && !rest.contains(&b'"')
        && (rest.len() < SHORTEST_LINK || !rest.contains(&b'/'))
}

#[inline]
pub fn plain(line: &Line) -> Option<Record> {
    let (cells, tail) = line.raw().split_first_chunk::<81>()?;
    let is_plain = are_digits_and_dots(cells)
        && tail
            .first()
            .is_none_or(|&byte| ends_plain_board(byte) && is_plain_tail(cells, tail));
    is_plain.then(|| {
        let mut record = Record::new(
            Grid::from_ascii(cells),
            Kind::Line,
            Layout::Run(line.extent().start),
        );
        describe(line, 0..81, &mut record);
        record
    })
}

pub fn begins_with_board(line: &Line) -> bool {
    line.plain()
        .split(|&byte| is_separator(byte))
        .next()
        .is_some_and(is_board_like)
}

/// Every board of the line, less solutions.
pub fn boards(line: &Line) -> Boards {
    let text = line.plain();
    // Only a link or a rounded number, which have letters, can be so short.
    if text.len() < SEPARATED_BOARD.min(BOARD_LIKE) && !text.iter().any(u8::is_ascii_alphabetic) {
        return Vec::new();
    }
    let mut boards = Vec::new();
    let mut place = None;
    for chunk in runs(text, |byte| !byte.is_ascii_whitespace()) {
        if let Some(link) = link_in(line, chunk) {
            boards.push(link);
            continue;
        }
        for word in words(chunk) {
            let start = line.position_of(word);
            if is_rounded_number(word, &text[start + word.len()..]) {
                boards.push(Err(line.error(
                    start,
                    "a spreadsheet has rounded this board to a number: store it as text",
                )));
            } else if is_board_like(word) {
                let board = board_word::read(line, word);
                if place.is_none() || !board_word::is_full(&board) {
                    place = Some(start..start + word.len());
                }
                boards.push(board);
            }
        }
    }
    if boards.is_empty() {
        boards = separated(line);
    }
    if board_word::take_jigsaw_map(&mut boards).is_some() {
        place = None;
    }
    drop_solutions(&mut boards);
    // The two halves of one board that a stray mark has cut.
    if boards.iter().all(Result::is_err) {
        boards.truncate(1);
    }
    if let [Ok(record)] = &mut boards[..] {
        record.extent = line.extent();
        if let Some(place) = place {
            describe(line, place, record);
        }
    }
    boards
}

/// A link may be wrapped in brackets or quotes, or be followed by a full stop.
fn link_in(line: &Line, chunk: &[u8]) -> Option<Result<Record, ReadError>> {
    let find = |marker: &[u8]| memchr::memmem::find(chunk, marker);
    if !chunk.contains(&b'/')
        && ![&b"SCv7"[..], b"S9B", b"s9b", b"fpuz"]
            .iter()
            .any(|marker| find(marker).is_some())
    {
        return None;
    }
    let from = find(b"http").unwrap_or(0);
    let link = runs(&chunk[from..], |byte| !b"\"<>".contains(&byte)).next()?;
    let length = link.iter().rposition(|byte| !b".,;)]'".contains(byte))? + 1;
    let start = line.position_of(link);
    let read = links::read(line.text(start..start + length).as_bytes())?;
    Some(
        read.map(|record| Record {
            kind: Kind::Link,
            ..record
        })
        .map_err(|cause| line.error(start, cause)),
    )
}

fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let is_link = memchr::memmem::find(text, b"://").is_some();
    runs(text, move |byte| {
        !(is_separator(byte) || b"#=/&+<>`".contains(&byte) || (is_link && byte == b'?'))
    })
}

/// What is left of a board. In a list, a line of a few cells is that, unless it is a number or a date.
pub fn fragment_in(text: &[u8], is_in_list: bool) -> Option<&[u8]> {
    /// A board's number in a list has no more digits.
    const LONGEST_NUMBER: usize = 7;
    let number = text.strip_suffix(b".").unwrap_or(text);
    let is_number = number.len() <= LONGEST_NUMBER
        && number.first() != Some(&b'0')
        && str::from_utf8(number).is_ok_and(|number| number.parse::<f64>().is_ok());
    let has_content = text.iter().any(u8::is_ascii_digit) || text.starts_with(b"....");
    let is_stump = is_in_list
        && text.len() >= 3
        && text.iter().all(|&byte| is_cell(byte))
        && has_content
        && !is_number
        && !is_date(text);
    words(text)
        .find(|word| is_fragment(word))
        .or(is_stump.then_some(text))
}

/// Whether a word and what follows it are something like `7.009E+80`.
fn is_rounded_number(word: &[u8], rest: &[u8]) -> bool {
    matches!(word, [mantissa @ .., b'0'..=b'9', b'E' | b'e'] if are_digits_and_dots(mantissa))
        && matches!(rest, [b'+', b'5'..=b'8', b'0'..=b'9', ..])
}

/// 81 cells with something between them: commas, spaces, or a mark after each row.
fn separated(line: &Line) -> Boards {
    let text = line.plain();
    let is_gap = |byte: u8| is_separator(byte) || byte == b'/';
    if !(SEPARATED_BOARD..LONGEST_SEPARATED).contains(&text.len())
        || !text
            .iter()
            .any(|byte| byte.is_ascii_digit() || *byte == b'.')
    {
        return Vec::new();
    }
    let place = |part: &[u8]| line.position_of(part)..line.position_of(part) + part.len();
    let delimiter = b",;\t"
        .iter()
        .find(|&&delimiter| memchr::memchr_iter(delimiter, text).count() >= SEPARATED_BOARD);
    let words: Vec<&[u8]> = runs(text, |byte| !is_gap(byte)).collect();
    let mut cells: Vec<Range<usize>> = match delimiter {
        Some(&delimiter) if !text.contains(&b'[') => fields(text, delimiter),
        _ if words.len() >= SEPARATED_BOARD => words.iter().map(|word| place(word)).collect(),
        _ => words
            .iter()
            .flat_map(|word| word.chunks(1))
            .map(place)
            .collect(),
    };
    let value = |cell: &Range<usize>| cell_value(&text[cell.clone()]);
    let slips = cells.iter().filter(|cell| value(cell).is_none()).count();
    let is_candidate_row = words.len() == 9 && cells.len() < 72;
    let is_frame = text.contains(&b'-') && !text.iter().any(u8::is_ascii_digit);
    if cells.len() < SEPARATED_BOARD || slips > 2 || is_candidate_row || is_frame {
        return Vec::new();
    }
    let empties = cells
        .iter()
        .filter(|cell| value(cell) == Some(EMPTY_FIELD))
        .count();
    if cells.len() % 81 == 1 && cells.last().and_then(value) == Some(EMPTY_FIELD) {
        if empties > 1 {
            let cause = "this line has a field too many: either the first is a number, or a comma ends the line";
            return vec![Err(line.error(0, cause))];
        }
        cells.pop();
    }
    let size = if cells.len().is_multiple_of(81) {
        81
    } else {
        cells.len()
    };
    cells
        .chunks(size)
        .map(|cells| board_word::from_cells(line, cells, size))
        .collect()
}

/// Takes a title from what follows the board, and notes what else the line says.
fn describe(line: &Line, board: Range<usize>, record: &mut Record) {
    record.extent = line.extent();
    let (before, after) = line.plain().split_at(board.start);
    let after = &after[board.len()..];
    if before.is_empty() && after.is_empty() {
        return;
    }
    let label = &after[after
        .iter()
        .take_while(|&&byte| is_separator(byte) || b"#/".contains(&byte))
        .count()..];
    let is_data = |byte: &u8| b",;=\t".contains(byte);
    let is_in_words = label.first().is_some_and(|&first| {
        !is_cell(first)
            || (first.is_ascii_alphabetic() && label.get(1).is_some_and(u8::is_ascii_lowercase))
    });
    if is_in_words
        && !label.iter().any(is_data)
        && label.len() <= limits::LABEL
        && !words(label).any(is_board_like)
    {
        record.title = line.label(label);
    } else {
        record.has_other_text |= label.iter().any(u8::is_ascii_alphanumeric);
    }
    record.has_other_text |= before.iter().any(u8::is_ascii_alphanumeric);
    record.has_words_before =
        before.trim_ascii_end().ends_with(b":") && before.iter().any(u8::is_ascii_alphabetic);
    let is_level = |word: &[u8]| {
        LEVELS
            .iter()
            .any(|level| word.eq_ignore_ascii_case(level.as_bytes()))
    };
    record.annotated |= before.iter().chain(after).any(u8::is_ascii_digit)
        || runs(label, |byte| byte.is_ascii_alphabetic()).any(is_level);
}
