//! The roles that characters play on a board, and the words and CSV fields that they make.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};

use csv_core::{ReadFieldResult, Reader, ReaderBuilder, Terminator};

pub fn is_blank(byte: u8) -> bool {
    matches!(byte, b'.' | b'0' | b'_' | b'-' | b'*' | b'?' | b'x' | b'X')
}

pub fn is_cell(byte: u8) -> bool {
    byte.is_ascii_digit() || is_blank(byte)
}

/// With no early exit, this becomes vector code.
#[inline]
pub fn are_digits_and_dots(text: &[u8]) -> bool {
    text.iter().fold(true, |all, &byte| {
        all & (byte.is_ascii_digit() | (byte == b'.'))
    })
}

pub fn is_bar(byte: u8) -> bool {
    matches!(byte, b'|' | b'!' | b':')
}

pub fn is_separator(byte: u8) -> bool {
    is_bar(byte)
        || byte.is_ascii_whitespace()
        || matches!(
            byte,
            b',' | b';' | b'"' | b'\'' | b'[' | b']' | b'{' | b'}' | b'(' | b')'
        )
}

/// The stretches of `text` whose bytes all pass `test`.
pub fn runs(text: &[u8], test: impl Fn(u8) -> bool + Clone) -> impl Iterator<Item = &[u8]> + Clone {
    text.split(move |&byte| !test(byte))
        .filter(|run| !run.is_empty())
}

/// What stands between separators.
pub fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    runs(text, |byte| !is_separator(byte))
}

/// Stands for a cell that is written as nothing at all.
pub const EMPTY_FIELD: u8 = b',';

/// The cell that a whole field or value stands for.
pub fn cell_value(value: &[u8]) -> Option<u8> {
    const NOTHING: [&str; 8] = [
        "-1",
        "null",
        "none",
        "nil",
        "nan",
        "na",
        "undefined",
        "-1.0",
    ];
    match value {
        [] | [b' '] => Some(EMPTY_FIELD),
        [symbol] if is_cell(*symbol) => Some(*symbol),
        [digit @ b'0'..=b'9', b'.', b'0'] => Some(*digit),
        _ => NOTHING
            .iter()
            .any(|word| value.eq_ignore_ascii_case(word.as_bytes()))
            .then_some(b'.'),
    }
}

/// The first blank that is not of the board's usual kind: among dots, an `x` is a slip.
/// Dots and zeros mix freely.
pub fn odd_blank(cells: &[u8]) -> Option<usize> {
    if are_digits_and_dots(cells) {
        return None;
    }
    let kind = |byte: u8| match byte {
        b'1'..=b'9' => None,
        b'0' => Some(b'.'),
        _ => Some(byte.to_ascii_lowercase()),
    };
    let blanks = || cells.iter().filter_map(|&byte| kind(byte));
    let first = blanks().next()?;
    blanks().find(|&blank| blank != first)?;
    let usual = blanks().max_by_key(|&blank| blanks().filter(|&other| other == blank).count())?;
    cells
        .iter()
        .position(|&byte| kind(byte).is_some_and(|blank| blank != usual))
}

/// Dates such as `2025-06-08` and `3.8.2006` are made of cell characters, and head many puzzles.
pub fn is_date(text: &[u8]) -> bool {
    let first = words(text).next().unwrap_or_default();
    if !(8..=10).contains(&first.len()) || !first[0].is_ascii_digit() {
        return false;
    }
    let mut parts = first.split(|byte| matches!(byte, b'.' | b'/' | b'-'));
    let parts = [parts.next(), parts.next(), parts.next(), parts.next()];
    let is_number = |part: &[u8], length: RangeInclusive<usize>, range: RangeInclusive<u32>| {
        let value = || {
            part.iter()
                .fold(0, |value, digit| value * 10 + u32::from(digit - b'0'))
        };
        length.contains(&part.len())
            && part.iter().all(u8::is_ascii_digit)
            && range.contains(&value())
    };
    let is_year = |part| is_number(part, 4..=4, 1900..=2099);
    let is_short_year = |part| is_number(part, 2..=2, 0..=99);
    let is_day_or_month = |part| is_number(part, 1..=2, 1..=31);
    match parts {
        [Some(left), Some(middle), Some(right), None] => {
            is_day_or_month(middle)
                && ((is_year(left) && is_day_or_month(right))
                    || (is_day_or_month(left) && is_year(right))
                    || (is_short_year(left) && middle.len() == 2 && is_short_year(right)))
        }
        // `20250608`
        [Some(all), None, ..] => is_number(all, 8..=8, 20_000_000..=20_999_999) && all[4] <= b'1',
        _ => false,
    }
}

thread_local! {
    /// A parser for each delimiter, since building one takes far longer than a line does.
    static PARSERS: RefCell<BTreeMap<u8, Reader>> = RefCell::default();
}

/// Where each field of `text` ends, short of the last.
fn delimiters_in(text: &[u8], delimiter: u8) -> Vec<usize> {
    PARSERS.with_borrow_mut(|parsers| {
        // The text is one record, so nothing in it may end that.
        let build = || {
            ReaderBuilder::new()
                .delimiter(delimiter)
                .terminator(Terminator::Any(0xff))
                .build()
        };
        let parser = parsers.entry(delimiter).or_insert_with(build);
        parser.reset();
        let mut ends = Vec::new();
        let mut at = 0;
        while at < text.len() {
            let (result, read, _) = parser.read_field(&text[at..], &mut [0; 128]);
            at += read;
            if matches!(result, ReadFieldResult::Field { .. }) {
                ends.push(at - 1);
            }
        }
        ends
    })
}

/// Where the fields hold their values, without padding or quotes. An empty field gives the place
/// where a value would go.
pub fn fields(text: &[u8], delimiter: u8) -> Vec<Range<usize>> {
    let mut next = 0;
    let value_in = |end: usize| {
        let start = std::mem::replace(&mut next, end + 1);
        let field = &text[start..end];
        let is_value = |byte: &u8| !byte.is_ascii_whitespace() && *byte != b'"';
        match (
            field.iter().position(is_value),
            field.iter().rposition(is_value),
        ) {
            (Some(first), Some(last)) => start + first..start + last + 1,
            _ => {
                let middle = field.len() / 2;
                start + middle..start + middle + usize::from(field.get(middle) == Some(&b' '))
            }
        }
    };
    delimiters_in(text, delimiter)
        .into_iter()
        .chain([text.len()])
        .map(value_in)
        .collect()
}

/// Whether the record goes on in the next line.
pub fn ends_within_quotes(text: &[u8], delimiter: u8) -> bool {
    text.contains(&b'"')
        && delimiters_in(&[text, &[delimiter]].concat(), delimiter).last() != Some(&text.len())
}
