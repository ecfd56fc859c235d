//! A row that begins with its own number or letter.

use super::cells;
use super::style::Style;
use super::token::NineCells;
use crate::format::text::{FOREIGN, Line};

/// `3`, `C`, `r3` or `Row 3`, and then nine cells. The label may be repeated after them.
#[derive(Clone, Copy, Debug)]
pub struct Labelled {
    /// The label's place among labels: both `3` and `C` are 3.
    pub number: u8,
    pub cells: NineCells,
}

pub fn read(line: &Line, text: &[u8]) -> Option<Labelled> {
    let start = text
        .iter()
        .position(|byte| ![b' ', b'|', b'"', FOREIGN].contains(byte))?;
    // After an empty first cell, a digit is no label.
    if text[..start].iter().filter(|&&byte| byte == b'|').count() > 1 {
        return None;
    }
    let at = start + word_before_number(&text[start..]);
    let number = match text[at].to_ascii_uppercase() {
        digit @ b'0'..=b'9' => digit - b'0',
        letter @ b'A'..=b'I' => letter - b'A' + 1,
        // Solvers' forums skip the letter I.
        b'J' => 9,
        _ => return None,
    };
    let from = at + 1 + punctuation_after_label(&text[at + 1..])?;
    let cells_in = |rest: &[u8]| cells::read(line, rest, Style::of(rest));
    let before_repeat = || {
        let rest = text[from..]
            .trim_ascii_end()
            .strip_suffix(&text[start..=at])?;
        rest.ends_with(b" ").then(|| cells_in(rest))?
    };
    let cells = cells_in(&text[from..]).or_else(before_repeat)?;
    Some(Labelled {
        number,
        cells: cells.map(|cell| cell.moved_right(from)),
    })
}

/// The length of a leading `Row ` or `r`.
fn word_before_number(text: &[u8]) -> usize {
    let begins_with = |name: &&&str| {
        text.split_at_checked(name.len())
            .is_some_and(|(word, rest)| {
                word.eq_ignore_ascii_case(name.as_bytes())
                    && rest.first().is_some_and(u8::is_ascii_digit)
            })
    };
    ["row ", "row", "r"]
        .iter()
        .find(begins_with)
        .map_or(0, |name| name.len())
}

/// The length of what parts a label from its cells.
fn punctuation_after_label(text: &[u8]) -> Option<usize> {
    match text {
        [b',' | b';' | b'\t' | b':' | b')' | b'&', ..] | [b'.', b' ', ..] => Some(1),
        [b'.', b'0', b',' | b';', ..] => Some(3),
        [b'"', b',' | b';', ..] | [b' ', b'&', ..] => Some(2),
        [b' ' | b'|', ..] => Some(0),
        _ => None,
    }
}
