//! The roles that characters play on a board.

use std::ops::Range;

pub fn is_blank(byte: u8) -> bool {
    matches!(byte, b'.' | b'0' | b'_' | b'-' | b'*' | b'?' | b'x' | b'X')
}

pub fn is_cell(byte: u8) -> bool {
    byte.is_ascii_digit() || is_blank(byte)
}

pub fn is_bar(byte: u8) -> bool {
    matches!(byte, b'|' | b'!' | b':')
}

pub fn is_separator(byte: u8) -> bool {
    is_bar(byte) || byte.is_ascii_whitespace() || b",;\"'[]{}()".contains(&byte)
}

/// The stretches of `text` whose bytes all pass `test`.
pub fn runs(text: &[u8], test: impl Fn(u8) -> bool + Clone) -> impl Iterator<Item = &[u8]> + Clone {
    text.split(move |&byte| !test(byte))
        .filter(|run| !run.is_empty())
}

/// Where the fields of a CSV line hold their values, without padding or quotes. An empty field
/// gives the place where a value would go.
pub fn fields(text: &[u8], delimiter: u8) -> impl Iterator<Item = Range<usize>> {
    let mut quoted = false;
    let mut next = 0;
    let ends_field = move |&byte: &u8| {
        quoted ^= byte == b'"';
        byte == delimiter && !quoted
    };
    text.split(ends_field).map(move |field| {
        let start = next;
        next = start + field.len() + 1;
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
    })
}

/// The first blank that is not of the board's usual kind: among dots, an `x` is a slip.
/// Dots and zeros mix freely.
pub fn odd_blank(cells: &[u8]) -> Option<usize> {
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
    let first = runs(text, |byte| !is_separator(byte))
        .next()
        .unwrap_or_default();
    let digits = |part: &[u8]| {
        if part.iter().all(u8::is_ascii_digit) {
            part.len()
        } else {
            0
        }
    };
    let parts: Vec<usize> = first
        .split(|byte| b"./-".contains(byte))
        .take(4)
        .map(digits)
        .collect();
    matches!(parts[..], [4, 1..=2, 1..=2] | [1..=2, 1..=2, 4] | [2, 2, 2])
        || (parts == [8] && first.starts_with(b"20") && first[4] <= b'1')
}
