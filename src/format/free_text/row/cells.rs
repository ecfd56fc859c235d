//! Cutting a row into its nine cells.
//!
//! Where the line is a sequence of values, each is a cell and their count decides: `-1` is not two
//! cells. Otherwise a cell is a character, a group of candidates, or a place in a frame.

use super::framed;
use super::style::Style;
use super::token::{NineCells, Token, exactly_nine};
use crate::format::kinds::cells_in_brackets;
use crate::format::text::{EMPTY_FIELD, Line, fields, is_cell, is_separator, range_in, words};

/// Fewer values than this may be something else, such as the three boxes of a row.
const FEWEST_VALUES: usize = 7;

pub fn read(line: &Line, text: &[u8], style: Style) -> Option<NineCells> {
    match values(text, style) {
        Some(values) => exactly_nine(values),
        None => characters(text, style)
            .or_else(|| candidates(text))
            .or_else(|| framed::cells(line, text)),
    }
}

/// The items of a list in source code, the fields of a sheet, or words such as `null`.
fn values(text: &[u8], style: Style) -> Option<Vec<Token>> {
    let list = || {
        let items = style.has_brackets.then(|| cells_in_brackets(text))??;
        without_padding(
            items
                .into_iter()
                .map(|(at, symbol)| Token::new(at, symbol))
                .collect(),
        )
    };
    let sheet = || {
        // A comma after the last of nine characters makes no tenth cell.
        without_padding(fields_of(text, style)?)
            .filter(|fields| fields.len() == 9 || characters(text, style).is_none())
    };
    let spelled_out = || {
        words(text).find(|word| word.len() > 1)?;
        let values = words(text).map(|word| Token::value(text, range_in(text, word)));
        without_padding(values.collect::<Option<_>>()?)
    };
    list().or_else(sheet).or_else(spelled_out)
}

/// A list may end in a comma, and a spreadsheet adds empty columns on the right.
fn without_padding(mut values: Vec<Token>) -> Option<Vec<Token>> {
    while values.len() > 9 && values[values.len() - 1].symbol == EMPTY_FIELD {
        values.pop();
    }
    (values.len() >= FEWEST_VALUES).then_some(values)
}

/// The fields of a sheet's row, if each is a cell.
pub fn fields_of(text: &[u8], style: Style) -> Option<Vec<Token>> {
    let fields = fields(text, style.delimiter?);
    fields
        .into_iter()
        .map(|at| Token::value(text, at))
        .collect()
}

/// Whatever is no separator.
pub fn all_characters(text: &[u8]) -> impl Iterator<Item = Token> + Clone {
    (0..text.len())
        .filter(|&at| !is_separator(text[at]))
        .map(|at| Token::character(text, at))
}

fn characters(text: &[u8], style: Style) -> Option<NineCells> {
    let cells = exactly_nine(all_characters(text)).or_else(|| without_ornament(text))?;
    // A row such as `5,3,,10,7,…` can have nine characters without having nine cells.
    let has_nine_fields = text.iter().filter(|&&byte| byte == b'|').count() >= 8
        || style
            .delimiter
            .is_some_and(|delimiter| fields(text, delimiter).len() >= 9);
    let has_wide_field = has_nine_fields && words(text).count() < 9;
    (cells.iter().all(|cell| is_cell(cell.symbol)) && !has_wide_field).then_some(cells)
}

/// The characters of a row, less those that adorn it as a whole or adorn each cell.
fn without_ornament(text: &[u8]) -> Option<NineCells> {
    let cells_of = |word| range_in(text, word).map(|at| Token::character(text, at));
    match words(text).collect::<Vec<_>>()[..] {
        // An item of a YAML list.
        [b"-", row] if text.trim_ascii_start().starts_with(b"- ") => exactly_nine(cells_of(row)),
        // One of nine strings that are added together.
        [b"+", row] | [row, b"+"] if text.contains(&b'"') => exactly_nine(cells_of(row)),
        // One program stars some of its digits, and Markdown stars both sides of a bold one.
        ref nine @ [_, _, _, _, _, _, _, _, _] => exactly_nine(nine.iter().flat_map(|&word| {
            cells_of(word).filter(|cell| cell.symbol != b'*' || word.len() == 1)
        })),
        _ => None,
    }
}

/// The words of a candidate grid, with whatever marks a solver put before them.
fn candidates(text: &[u8]) -> Option<NineCells> {
    if text.contains(&b',') || text.contains(&b';') {
        return None;
    }
    let is_marker = |byte: &&u8| byte.is_ascii_uppercase() || b"*#@+u".contains(byte);
    let cell = |word: &[u8]| {
        let digits = &word[word.iter().take(2).take_while(is_marker).count()..];
        let is_group = digits.last().is_some_and(u8::is_ascii_digit)
            && digits.iter().all(|byte| matches!(byte, b'1'..=b'9' | b'-'));
        match *word {
            [symbol] if is_cell(symbol) => Some(Token::new(range_in(text, word), symbol)),
            _ => is_group.then(|| Token::new(range_in(text, word), Token::GROUP)),
        }
    };
    exactly_nine(words(text).map(cell).collect::<Option<Vec<_>>>()?)
}
