//! The ways to write nine cells in a row.

use std::ops::Range;

use crate::format::kinds::cells_in_brackets;
use crate::format::text::{
    EMPTY_FIELD, FOREIGN, Line, cell_value, fields, is_bar, is_cell, is_separator, range_in, runs,
};

#[derive(Clone)]
pub struct Token {
    pub at: Range<usize>,
    /// The cell's character, [`EMPTY_FIELD`], or one of the constants below.
    pub symbol: u8,
}

impl Token {
    pub const SPACE: u8 = b' ';
    /// Several characters, as in a candidate grid.
    pub const GROUP: u8 = b'#';

    fn single(text: &[u8], at: usize) -> Self {
        Self {
            at: at..at + 1,
            symbol: text[at],
        }
    }

    /// A data frame with empty cells writes `5.0`, of which only the digit is the cell.
    fn of_value(text: &[u8], at: Range<usize>) -> Option<Self> {
        let symbol = cell_value(&text[at.clone()])?;
        Some(match text[at.clone()] {
            [_, b'.', b'0'] => Self::single(text, at.start),
            _ => Self { at, symbol },
        })
    }
}

/// The cells of `text`, a line's start, from `from` on.
pub fn nine_cells(line: &Line, text: &[u8], from: usize) -> Option<Vec<Token>> {
    let part = text.get(from..)?;
    let nine = |cells: Vec<Token>| (cells.len() == 9).then_some(cells);
    // Where every cell is a value of its own, their count decides: `-1` is not two cells.
    let mut cells = match values(part) {
        Some(values) => nine(values),
        None => single_characters(part)
            .or_else(|| nine(groups(part)?))
            .or_else(|| between_bars(part, line)),
    }?;
    for cell in &mut cells {
        cell.at = cell.at.start + from..cell.at.end + from;
    }
    Some(cells)
}

/// The items of a list in source code, the fields of a sheet, or words such as `null`.
fn values(text: &[u8]) -> Option<Vec<Token>> {
    /// Fewer values than this may be something else, such as the three boxes of a row.
    const FEWEST: usize = 7;
    let trimmed = |mut cells: Vec<Token>| {
        // A list may end in a comma, and a spreadsheet adds empty columns on the right.
        while cells.len() > 9 && cells.last().is_some_and(|last| last.symbol == EMPTY_FIELD) {
            cells.pop();
        }
        Some(cells).filter(|cells| cells.len() >= FEWEST)
    };
    let listed = || {
        let has_brackets = text.iter().any(|byte| b"[{(".contains(byte));
        let cells = has_brackets.then(|| cells_in_brackets(text))??;
        trimmed(
            cells
                .into_iter()
                .map(|(at, symbol)| Token { at, symbol })
                .collect(),
        )
    };
    let words = || {
        let words: Vec<&[u8]> = runs(text, |byte| !is_separator(byte)).collect();
        let place = |word: &[u8]| Token::of_value(text, range_in(text, word));
        let has_long_word = words.iter().any(|word| word.len() > 1);
        trimmed(has_long_word.then(|| words.into_iter().map(place).collect::<Option<_>>())??)
    };
    // A comma after the last of nine characters makes no tenth cell.
    let sheet = || {
        trimmed(sheet_fields(text)?)
            .filter(|cells| cells.len() == 9 || single_characters(text).is_none())
    };
    listed().or_else(sheet).or_else(words)
}

pub fn characters(text: &[u8], from: usize) -> Vec<Token> {
    (from..text.len())
        .filter(|&at| !is_separator(text[at]))
        .map(|at| Token::single(text, at))
        .collect()
}

fn single_characters(text: &[u8]) -> Option<Vec<Token>> {
    let words = runs(text, |byte| !is_separator(byte)).count();
    let mut cells = characters(text, 0);
    // One program stars some of its digits, and Markdown stars both sides of a bold one.
    let is_star = |cell: &Token| {
        cell.symbol == b'*'
            && runs(text, |byte| !is_separator(byte)).any(|word| {
                word.len() > 1
                    && word
                        .as_ptr_range()
                        .contains(&(&raw const text[cell.at.start]))
            })
    };
    if cells.len() > 9 && words == 9 {
        cells.retain(|cell| !is_star(cell));
    }
    // One of nine strings that are added together.
    if cells.len() == 10 && words == 2 && text.contains(&b'"') {
        cells.retain(|cell| cell.symbol != b'+');
    }
    // An item of a YAML list.
    if cells.len() == 10 && words == 2 && text.trim_ascii_start().starts_with(b"- ") {
        cells.remove(0);
    }
    // A row such as `5,3,,10,7,…` can have nine characters without having nine cells.
    let has_wide_field = words < 9
        && (memchr::memchr_iter(b'|', text).count() >= 8
            || delimiter(text).is_some_and(|delimiter| fields(text, delimiter).len() >= 9));
    (cells.len() == 9 && cells.iter().all(|cell| is_cell(cell.symbol)) && !has_wide_field)
        .then_some(cells)
}

pub fn delimiter(text: &[u8]) -> Option<u8> {
    /// Half of a row's.
    const FEWEST: usize = 4;
    let count = |delimiter: &u8| memchr::memchr_iter(*delimiter, text).count();
    b",;\t&"
        .iter()
        .copied()
        .max_by_key(count)
        .filter(|delimiter| count(delimiter) >= FEWEST)
}

/// The fields of a sheet's row, if each is a cell.
pub fn sheet_fields(text: &[u8]) -> Option<Vec<Token>> {
    fields(text, delimiter(text)?)
        .into_iter()
        .map(|at| Token::of_value(text, at))
        .collect()
}

/// The words of a candidate grid, with whatever marks a solver put before them.
fn groups(text: &[u8]) -> Option<Vec<Token>> {
    let group = |word: &[u8]| {
        let at = range_in(text, word);
        let is_marker = |byte: &&u8| byte.is_ascii_uppercase() || b"*#@+u".contains(byte);
        let digits = &word[word.iter().take(2).take_while(is_marker).count()..];
        let is_group = digits.last().is_some_and(u8::is_ascii_digit)
            && digits.iter().all(|byte| matches!(byte, b'1'..=b'9' | b'-'));
        match word {
            [symbol] if is_cell(*symbol) => Some(Token::single(text, at.start)),
            _ => is_group.then_some(Token {
                at,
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
fn between_bars(text: &[u8], line: &Line) -> Option<Vec<Token>> {
    let upright: Vec<usize> = memchr::memchr_iter(b'|', text).collect();
    if let [first, .., last] = upright[..]
        && upright.len() == 10
        && text[..first].trim_ascii().is_empty()
        && matches!(text[last + 1..].trim_ascii(), [] | [b'.'])
    {
        let is_drawn = !line.raw().is_ascii();
        return upright
            .windows(2)
            .map(|pair| boxed_cell(text, pair[0] + 1..pair[1], is_drawn))
            .collect();
    }
    let (parts, width) = parts_between_bars(text)?;
    let per_part = match parts.len() {
        3 if width >= 3 => 3,
        9 => 1,
        _ => return None,
    };
    let mut cells = Vec::new();
    for (part, start) in parts {
        let first = cells.len();
        for slot in 0..per_part {
            let middle = (2 * slot + 1) * width / (2 * per_part);
            let at = usize::try_from(start + middle as isize).unwrap_or(0);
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

/// A cell with a bar on each side. On ninefold's own screen it may also have signs and pencil marks.
fn boxed_cell(text: &[u8], part: Range<usize>, is_drawn: bool) -> Option<Token> {
    let has_digit = text[part.clone()].iter().any(u8::is_ascii_digit);
    let has_marks = text[part.clone()].contains(&FOREIGN);
    let is_sign = |byte: u8| match byte {
        b' ' => true,
        b'*' => has_digit,
        b'!' | b'(' | b')' | b'[' | b']' | b'x' | b'?' if has_digit => is_drawn,
        _ => is_drawn && has_marks && !byte.is_ascii_digit(),
    };
    let mut content = part.clone().filter(|&at| !is_sign(text[at]));
    match (content.next(), content.next()) {
        (None, _) => {
            let middle = part.start + part.len() / 2;
            Some(Token {
                at: middle..middle + usize::from(!part.is_empty()),
                symbol: Token::SPACE,
            })
        }
        (Some(at), None) if is_cell(text[at]) => Some(Token::single(text, at)),
        _ => None,
    }
}

/// The stretches that bars mark off, each with where it would start were it whole, and their width.
#[allow(clippy::type_complexity, reason = "one caller")]
fn parts_between_bars(text: &[u8]) -> Option<(Vec<(Range<usize>, isize)>, usize)> {
    let bars: Vec<usize> = (0..text.len()).filter(|&at| is_bar(text[at])).collect();
    let inner = || bars.windows(2).map(|pair| pair[0] + 1..pair[1]);
    // Two bars together are one heavy line, unless there is a bar between every two cells.
    let is_piped = inner().count() == 7 && inner().all(|part| part.len() <= 1);
    let whole = inner().filter(|part| is_piped || !part.is_empty());
    let mut parts: Vec<_> = whole
        .map(|part| (part.clone(), part.start as isize))
        .collect();
    let width = parts.first()?.0.len().max(1);
    let (first, last) = (*bars.first()?, *bars.last()?);
    // Without an outer frame, the outer parts are as wide as the inner ones, less any trimmed spaces.
    if parts.len() == 1 || parts.len() == 7 {
        parts.insert(0, (0..first, first as isize - width as isize));
        parts.push((last + 1..text.len(), last as isize + 1));
    } else if !text[..first].trim_ascii().is_empty() || !text[last + 1..].trim_ascii().is_empty() {
        return None;
    }
    Some((parts, width))
}
