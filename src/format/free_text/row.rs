//! What one line could be in a grid.

use super::row_cells::{Token, characters, delimiter, nine_cells, sheet_fields};
use crate::format::ReadError;
use crate::format::text::{
    Line, cell_value, fields, is_blank, is_cell, is_date, is_separator, runs,
};

/// No row of a real grid comes near this.
const LONGEST_ROW: usize = 2000;
/// A line with fewer cells may be a number or a part of a title.
const CELLS_OF_A_DAMAGED_ROW: usize = 7;
/// More than half a row.
const MOST_OF_A_ROW: usize = 5;

pub enum Shape {
    Gap,
    Rule,
    Row(Row),
    Other,
}

#[derive(Clone)]
pub struct Row {
    pub cells: Result<Vec<Token>, ReadError>,
    /// The other way to read it: as a label, with its place among labels, and then nine cells.
    pub labelled: Option<(u8, Vec<Token>)>,
    /// All the fields of a sheet's row, if there are more than nine.
    pub fields: Option<Vec<Token>>,
    /// It might be a date, a number or a title beside the grid.
    pub label_like: bool,
    /// Though damaged, it has too many blanks to be anything but a row.
    pub is_surely_row: bool,
}

impl Row {
    /// It has digits and several blanks, so it is no header, rule or row of a solution.
    pub fn is_plainly_unsolved(&self) -> bool {
        let cells = self.cells.iter().flatten();
        let blanks = cells.filter(|cell| is_blank(cell.symbol)).count();
        (2..9).contains(&blanks) && !self.label_like && self.labelled.is_none()
    }

    /// For a row that is nothing but one blank, and could as well be a rule or a spacer: that blank.
    pub fn doubtful(&self) -> Option<u8> {
        let cells = self.cells.as_ref().ok()?;
        let symbol = cells[0].symbol;
        (b" ,-_*".contains(&symbol) && cells.iter().all(|cell| cell.symbol == symbol))
            .then_some(symbol)
    }
}

pub fn shape_of(line: &Line) -> Shape {
    if line.plain().len() > LONGEST_ROW {
        return Shape::Other;
    }
    let text = without_remarks(line);
    let has_digit = text.iter().any(u8::is_ascii_digit);
    let is_uniform = |cells: &Vec<Token>| cells.iter().all(|cell| cell.symbol == cells[0].symbol);
    let is_markdown_rule = !has_digit
        && text.contains(&b'|')
        && text.windows(2).any(|pair| pair == b":-" || pair == b"-:");
    let cells = nine_cells(line, text, 0)
        .filter(|cells| (has_digit || is_uniform(cells)) && !is_markdown_rule);
    let labelled = labelled(line, text);
    let fields = sheet_fields(text).filter(|fields| fields.len() > 9);
    let row = |cells, label_like, is_surely_row| {
        Shape::Row(Row {
            cells,
            labelled: labelled.clone(),
            fields: fields.clone(),
            label_like,
            is_surely_row,
        })
    };
    if let Some(cells) = cells {
        row(Ok(cells), is_date(text), false)
    } else if text
        .iter()
        .all(|byte| byte.is_ascii_whitespace() || b",;\"".contains(byte))
    {
        Shape::Gap
    } else if labelled.is_none() && !has_digit && is_frame(text) {
        Shape::Rule
    } else if is_meant_as_row(text) || labelled.is_some() {
        let all = characters(text, 0);
        let cells = all.iter().filter(|cell| is_cell(cell.symbol)).count();
        let blanks = all.iter().filter(|cell| is_blank(cell.symbol)).count();
        let label_like = labelled.is_none()
            && (cells < all.len() || cells < CELLS_OF_A_DAMAGED_ROW || is_date(text));
        row(
            Err(fault(line, text)),
            label_like,
            !label_like && blanks * 2 >= cells,
        )
    } else {
        Shape::Other
    }
}

/// Less a comment, the end of a LaTeX row, or whatever stands to the right of a drawn frame.
fn without_remarks(line: &Line) -> &[u8] {
    let text = line.plain();
    // HoDoKu marks a cell with `#` right before its digits.
    let opens_comment = |three: &[u8]| {
        matches!(
            three,
            [b' ' | b'\t', b'#', b' ' | b'A'..=b'z'] | [b' ' | b'\t', b'/', b'/' | b'*']
        )
    };
    let comment = text.windows(3).position(opens_comment);
    let row_end = text
        .windows(2)
        .position(|pair| pair == b"\\\\")
        .filter(|_| text.contains(&b'&'));
    let text = &text[..comment.or(row_end).unwrap_or(text.len())];

    let is_frame_part = |byte: &u8| b"|=".contains(byte);
    let first = text
        .iter()
        .position(is_frame_part)
        .filter(|_| !line.raw().is_ascii());
    let is_framed = first.is_some_and(|first| {
        text[..first]
            .iter()
            .filter(|byte| byte.is_ascii_alphanumeric())
            .count()
            <= 1
    });
    match text.iter().rposition(is_frame_part).filter(|_| is_framed) {
        Some(last)
            if text[last..].iter().any(u8::is_ascii_alphabetic)
                && text[last + 1..].starts_with(b" ") =>
        {
            &text[..=last]
        }
        _ => text,
    }
}

fn is_frame(text: &[u8]) -> bool {
    let draws = |byte: &u8| b"-=_+*~".contains(byte);
    let fits = |byte: &u8| draws(byte) || is_separator(*byte) || b"./\\\x7f".contains(byte);
    let is_latex_rule = runs(text, |byte| byte.is_ascii_alphabetic()).all(|word| word == b"hline");
    let is_drawn = text
        .iter()
        .any(|byte| draws(byte) || is_separator(*byte) && *byte != b' ');
    (text.iter().all(fits) && is_drawn && (text.iter().any(draws) || !text.contains(&b'.')))
        || (text.contains(&b'\\') && is_latex_rule)
}

/// `3`, `C`, `r3` or `Row 3`, and then nine cells. The label may be repeated after them.
fn labelled(line: &Line, text: &[u8]) -> Option<(u8, Vec<Token>)> {
    let start = text.iter().position(|&byte| !b" |\"\x7f".contains(&byte))?;
    // After an empty first cell, a digit is no label.
    if memchr::memchr_iter(b'|', &text[..start]).count() > 1 {
        return None;
    }
    let name = [&b"row "[..], b"row", b"r"].into_iter().find(|name| {
        text[start..]
            .split_at_checked(name.len())
            .is_some_and(|(word, rest)| {
                word.eq_ignore_ascii_case(name) && rest.first().is_some_and(u8::is_ascii_digit)
            })
    });
    let at = start + name.map_or(0, <[u8]>::len);
    let place = match text[at].to_ascii_uppercase() {
        digit @ b'0'..=b'9' => digit - b'0',
        letter @ b'A'..=b'I' => letter - b'A' + 1,
        // Solvers' forums skip the letter I.
        b'J' => 9,
        _ => return None,
    };
    let from = match text[at + 1..] {
        [b',' | b';' | b'\t' | b':' | b')' | b'&', ..] | [b'.', b' ', ..] => at + 2,
        [b'.', b'0', b',' | b';', ..] => at + 4,
        [b'"', b',' | b';', ..] | [b' ', b'&', ..] => at + 3,
        [b' ' | b'|', ..] => at + 1,
        _ => return None,
    };
    let repeated = text
        .trim_ascii_end()
        .strip_suffix(&text[start..=at])
        .filter(|rest| rest.len() > from && rest.ends_with(b" "));
    let cells = nine_cells(line, text, from).or_else(|| nine_cells(line, repeated?, from))?;
    Some((place, cells))
}

/// Whether a line that is not nine cells was meant to be.
fn is_meant_as_row(text: &[u8]) -> bool {
    let characters = characters(text, 0);
    let cells = characters
        .iter()
        .filter(|cell| is_cell(cell.symbol))
        .count();
    let field_count = delimiter(text).map_or(0, |delimiter| fields(text, delimiter).len());
    let is_single_cell = |word: &&[u8]| matches!(word, [cell] if is_cell(*cell));
    let cells_before_text = runs(text, |byte| !is_separator(byte))
        .take_while(is_single_cell)
        .count();
    match characters.len() - cells {
        _ if cells_before_text == 9 || spelled_out(text).is_some() => true,
        0 => cells > 0,
        1 => {
            cells >= MOST_OF_A_ROW
                || field_count >= 9
                || memchr::memchr_iter(b'|', text).count() > 9
        }
        2 => cells >= MOST_OF_A_ROW,
        _ => cells >= MOST_OF_A_ROW && characters.len() == 9,
    }
}

/// The values of a row whose blank is a word such as `null`, if at most one of them is no cell.
fn spelled_out(text: &[u8]) -> Option<Vec<&[u8]>> {
    let values: Vec<&[u8]> = runs(text, |byte| !is_separator(byte))
        .skip_while(|word| word == b"-")
        .collect();
    let cells = || values.iter().filter(|value| cell_value(value).is_some());
    let has_word = cells().any(|value| value.len() > 1);
    (has_word && cells().count() >= CELLS_OF_A_DAMAGED_ROW.max(values.len() - 1)).then_some(values)
}

/// What is wrong with a line that was meant to be a row.
fn fault(line: &Line, text: &[u8]) -> ReadError {
    if let Some(values) = spelled_out(text) {
        return match values.iter().find(|value| cell_value(value).is_none()) {
            Some(odd) => line.error_in(odd, "a cell is one digit or a blank"),
            None if values.len() == 9 => {
                line.error(0, "this row has more fields than its nine cells")
            }
            None => line.error(0, &format!("this row has {} cells, not 9", values.len())),
        };
    }
    let characters = characters(text, 0);
    if let Some(stray) = characters.iter().find(|cell| !is_cell(cell.symbol)) {
        return line.stray(stray.at.start);
    }
    let fields = delimiter(text).map_or_else(Vec::new, |delimiter| fields(text, delimiter));
    let words: Vec<&[u8]> = runs(text, |byte| !is_separator(byte)).collect();
    if let Some(wide) = words
        .iter()
        .find(|word| word.len() > 1)
        .filter(|_| words.len() == 9 || fields.len() >= 9)
    {
        return line.error_in(wide, "this cell has more than one character");
    }
    let starts: Vec<usize> = if characters.len() > 9 && words.len() >= CELLS_OF_A_DAMAGED_ROW {
        words.iter().map(|word| line.position_of(word)).collect()
    } else if fields.is_empty() {
        characters.iter().map(|cell| cell.at.start).collect()
    } else {
        fields.iter().map(|field| field.start).collect()
    };
    let at = starts
        .get(9)
        .copied()
        .unwrap_or(text.trim_ascii_end().len());
    let noun = if starts.len() == 1 { "cell" } else { "cells" };
    line.error(at, &format!("this row has {} {noun}, not 9", starts.len()))
}
