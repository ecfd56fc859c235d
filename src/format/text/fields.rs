//! The fields of a line of CSV.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::Range;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder, Terminator};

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
