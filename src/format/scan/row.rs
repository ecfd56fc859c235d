//! What one line could be in a grid, and its nine cells if it is a row.

use std::ops::Range;

use super::Line;
use super::symbols::{fields, is_bar, is_cell, is_date, is_separator, runs};
use crate::format::ReadError;

/// No row of a real grid comes near this.
const LONGEST_ROW: usize = 2000;

pub enum Shape {
    Gap,
    Comment,
    /// A line of a frame.
    Rule,
    Row(Row),
    Prose,
}

pub struct Row {
    pub cells: Result<Vec<Token>, ReadError>,
    /// For a row that is nothing but this blank, which could as well be a rule or a spacer.
    pub doubtful: Option<u8>,
    /// It might be a date, a number or a title beside the grid.
    pub label_like: bool,
}

#[derive(Clone)]
pub struct Token {
    pub at: Range<usize>,
    /// The cell's character, or one of the constants below.
    pub symbol: u8,
}

impl Token {
    pub const EMPTY_FIELD: u8 = b',';
    pub const SPACE: u8 = b' ';
    /// Several characters, as in a candidate grid.
    pub const GROUP: u8 = b'#';

    fn single(text: &[u8], at: usize) -> Self {
        Self {
            at: at..at + 1,
            symbol: text[at],
        }
    }
}

impl Shape {
    pub fn of(line: &Line) -> Self {
        if line.plain().len() > LONGEST_ROW {
            return Self::Prose;
        }
        if line.is_comment() {
            return Self::Comment;
        }
        let text = without_comment(line.plain());
        let cells = nine_cells(line, text);
        if cells.is_none()
            && text
                .iter()
                .all(|byte| byte.is_ascii_whitespace() || b",;\"".contains(byte))
        {
            return Self::Gap;
        }
        let has_digit = text.iter().any(u8::is_ascii_digit);
        match cells {
            Some(cells) if has_digit || cells.iter().all(|cell| cell.symbol == cells[0].symbol) => {
                let doubtful =
                    Some(cells[0].symbol).filter(|symbol| !has_digit && b" ,-_*".contains(symbol));
                Self::Row(Row {
                    cells: Ok(cells),
                    doubtful,
                    label_like: is_date(text),
                })
            }
            _ if !has_digit && is_frame(text) => Self::Rule,
            _ => damaged(line, text).map_or(Self::Prose, Self::Row),
        }
    }
}

fn without_comment(text: &[u8]) -> &[u8] {
    // HoDoKu marks a cell with `#` right before its digits.
    let opens = |three: &[u8]| {
        matches!(
            three,
            [b' ' | b'\t', b'#', b' ' | b'A'..=b'z'] | [b' ' | b'\t', b'/', b'/']
        )
    };
    &text[..text.windows(3).position(opens).unwrap_or(text.len())]
}

fn is_frame(text: &[u8]) -> bool {
    let draws = |byte: &u8| b"-=_+*~".contains(byte);
    let fits = |byte: &u8| draws(byte) || is_separator(*byte) || b"./\\".contains(byte);
    text.iter().all(fits) && (text.iter().any(draws) || !text.contains(&b'.'))
}

fn nine_cells(line: &Line, text: &[u8]) -> Option<Vec<Token>> {
    let nine = |cells: Vec<Token>| (cells.len() == 9).then_some(cells);
    let all_cells = |cells: &Vec<Token>| cells.iter().all(|cell| is_cell(cell.symbol));
    let plain = characters(text);
    if plain.len() == 9 && all_cells(&plain) && !has_wide_field(text) {
        return Some(plain);
    }
    // One program stars some of its digits.
    let is_star =
        |cell: &Token| cell.symbol == b'*' && matches!(text.get(cell.at.end), Some(b'1'..=b'9'));
    let is_spaced = runs(text, |byte| !is_separator(byte)).count() == 9;
    let unstarred = plain.into_iter().filter(|cell| !is_star(cell)).collect();
    nine(unstarred)
        .filter(|cells| is_spaced && all_cells(cells))
        .or_else(|| nine(delimited(text)?))
        .or_else(|| nine(groups(line, text)?))
        .or_else(|| between_bars(text))
}

fn characters(text: &[u8]) -> Vec<Token> {
    (0..text.len())
        .filter(|&at| !is_separator(text[at]))
        .map(|at| Token::single(text, at))
        .collect()
}

/// A row such as `5,3,,10,7,…` can have nine characters without having nine cells.
fn has_wide_field(text: &[u8]) -> bool {
    delimiter(text).is_some_and(|delimiter| {
        fields(text, delimiter).count() >= 9 && runs(text, |byte| !is_separator(byte)).count() < 9
    })
}

fn delimiter(text: &[u8]) -> Option<u8> {
    let count = |delimiter: &u8| text.iter().filter(|byte| *byte == delimiter).count();
    b",;\t"
        .iter()
        .copied()
        .max_by_key(count)
        .filter(|delimiter| count(delimiter) >= 4)
}

/// The fields of a sheet's row, less the empty columns that a spreadsheet adds on the right.
fn delimited(text: &[u8]) -> Option<Vec<Token>> {
    let cell = |at: Range<usize>| match text[at.clone()] {
        [] | [b' '] => Some(Token {
            at,
            symbol: Token::EMPTY_FIELD,
        }),
        [symbol] if is_cell(symbol) => Some(Token { at, symbol }),
        // A data frame with empty cells writes its numbers with a decimal point.
        [symbol @ b'0'..=b'9', b'.', b'0'] => Some(Token {
            at: at.start..at.start + 1,
            symbol,
        }),
        _ => None,
    };
    let mut cells: Vec<Token> = fields(text, delimiter(text)?)
        .map(cell)
        .collect::<Option<_>>()?;
    while cells.len() > 9
        && cells
            .last()
            .is_some_and(|last| last.symbol == Token::EMPTY_FIELD)
    {
        cells.pop();
    }
    Some(cells)
}

/// The words of a candidate grid, with whatever marks a solver put before them.
fn groups(line: &Line, text: &[u8]) -> Option<Vec<Token>> {
    let group = |word: &[u8]| {
        let at = line.position_of(word);
        let is_marker = |byte: &&u8| byte.is_ascii_uppercase() || b"*#@+u".contains(byte);
        let digits = &word[word.iter().take(2).take_while(is_marker).count()..];
        let is_group = digits.last().is_some_and(u8::is_ascii_digit)
            && digits.iter().all(|byte| matches!(byte, b'1'..=b'9' | b'-'));
        match word {
            [symbol] if is_cell(*symbol) => Some(Token::single(text, at)),
            _ => is_group.then_some(Token {
                at: at..at + word.len(),
                symbol: Token::GROUP,
            }),
        }
    };
    if text.contains(&b',') || text.contains(&b';') {
        return None;
    }
    runs(text, |byte| !is_separator(byte)).map(group).collect()
}

/// A framed row whose blank is the space, where only position tells which cell a digit is in.
fn between_bars(text: &[u8]) -> Option<Vec<Token>> {
    let bars: Vec<usize> = (0..text.len()).filter(|&at| is_bar(text[at])).collect();
    let inner: Vec<Range<usize>> = bars.windows(2).map(|pair| pair[0] + 1..pair[1]).collect();
    let is_piped = inner.len() == 7 && inner.iter().all(|part| part.len() <= 1);
    let mut parts: Vec<Range<usize>> = inner
        .into_iter()
        .filter(|part| is_piped || !part.is_empty())
        .collect();
    let width = parts.first()?.len().max(1);
    let first_bar = *bars.first()?;
    let last_bar = *bars.last()?;
    let mut starts: Vec<isize> = parts.iter().map(|part| part.start as isize).collect();
    // Without an outer frame, the outer parts are as wide as the inner ones, less any trimmed spaces.
    if parts.len() == 1 || parts.len() == 7 {
        parts.insert(0, 0..first_bar);
        starts.insert(0, first_bar as isize - width as isize);
        parts.push(last_bar + 1..text.len());
        starts.push(last_bar as isize + 1);
    } else if !text[..first_bar].trim_ascii().is_empty()
        || !text[last_bar + 1..].trim_ascii().is_empty()
    {
        return None;
    }
    let per_part = match parts.len() {
        3 if width >= 3 => 3,
        9 => 1,
        _ => return None,
    };
    let mut cells = Vec::new();
    for (part, start) in parts.into_iter().zip(starts) {
        let first = cells.len();
        for slot in 0..per_part {
            let at = usize::try_from(start + ((2 * slot + 1) * width / (2 * per_part)) as isize)
                .unwrap_or(0);
            let length = usize::from(text.get(at).is_none_or(|&byte| !is_bar(byte)));
            cells.push(Token {
                at: at..at + length,
                symbol: Token::SPACE,
            });
        }
        for at in part.filter(|&at| text[at] != b' ') {
            let slot = usize::try_from(at as isize - start).ok()? * per_part / width;
            let cell = cells
                .get_mut(first + slot)
                .filter(|cell| cell.symbol == Token::SPACE)?;
            let is_blank_field = per_part == 1 && is_cell(text[at]);
            *cell = Some(Token::single(text, at))
                .filter(|_| is_blank_field || matches!(text[at], b'1'..=b'9'))?;
        }
    }
    Some(cells)
}

/// What is wrong with a line that was meant to be a row. None if it was not.
fn damaged(line: &Line, text: &[u8]) -> Option<Row> {
    let characters = characters(text);
    let strays: Vec<&Token> = characters
        .iter()
        .filter(|cell| !is_cell(cell.symbol))
        .collect();
    let cells = characters.len() - strays.len();
    let fields: Vec<_> =
        delimiter(text).map_or_else(Vec::new, |delimiter| fields(text, delimiter).collect());
    let words: Vec<&[u8]> = runs(text, |byte| !is_separator(byte)).collect();
    let cells_before_text = words
        .iter()
        .take_while(|word| matches!(word, [cell] if is_cell(*cell)))
        .count();
    let is_row = match strays.len() {
        _ if cells_before_text == 9 => true,
        0 => cells > 0,
        1 => cells >= 5 || fields.len() >= 9,
        2 => cells >= 5,
        _ => cells >= 5 && characters.len() == 9,
    };
    if !is_row {
        return None;
    }
    let wide_word = words
        .iter()
        .find(|word| word.len() > 1)
        .filter(|_| words.len() == 9 || fields.len() >= 9);
    let starts: Vec<usize> = match fields.len() {
        _ if characters.len() > 9 && words.len() > 6 => {
            words.iter().map(|word| line.position_of(word)).collect()
        }
        0 => characters.iter().map(|cell| cell.at.start).collect(),
        _ => fields.iter().map(|field| field.start).collect(),
    };
    let error = match (strays.first(), wide_word) {
        (Some(stray), _) => line.stray(stray.at.start),
        (None, Some(word)) => line.error_in(word, "this cell has more than one character"),
        (None, None) => {
            let at = starts
                .get(9)
                .copied()
                .unwrap_or(text.trim_ascii_end().len());
            let noun = if starts.len() == 1 { "cell" } else { "cells" };
            line.error(at, &format!("this row has {} {noun}, not 9", starts.len()))
        }
    };
    Some(Row {
        cells: Err(error),
        doubtful: None,
        label_like: !strays.is_empty() || cells < 7 || is_date(text),
    })
}
