//! What one line could be in a grid. This goes by the line alone.

mod cells;
mod damage;
mod framed;
mod label;
pub mod simple;
mod style;
mod token;

pub use label::Labelled;
pub use style::{DELIMITERS, Style};
pub use token::{NineCells, Token};

use crate::format::ReadError;
use crate::format::text::{EMPTY_FIELD, Line, cell_value, is_date, is_separator, runs};

/// No row of a real grid comes near this.
const LONGEST_ROW: usize = 2000;

pub enum Shape {
    Gap,
    Rule,
    Row(Row),
    Other,
}

#[derive(Clone, Debug)]
pub struct Row {
    pub style: Style,
    pub likelihood: RowLikelihood,
    pub cells: Result<NineCells, ReadError>,
    /// The other way to read it. Few rows have one, and the box keeps the rest cheap to move.
    pub labelled: Option<Box<Labelled>>,
    /// All the fields of a sheet's row, if there are more than nine.
    pub wide_fields: Option<Vec<Token>>,
}

/// How sure it is that a line is a row, before its neighbours are seen.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum RowLikelihood {
    /// It may as well be a date, a number or a title.
    Title,
    /// It is a row if it stands among rows.
    Unsure,
    Row,
}

impl Row {
    /// For a row that is nine times one blank, and could as well be a rule or padding: that blank.
    pub fn only_blank(&self) -> Option<u8> {
        let cells = self.cells.as_ref().ok()?;
        let symbol = cells[0].symbol;
        let draws_lines = matches!(symbol, Token::SPACE | EMPTY_FIELD | b'-' | b'_' | b'*');
        (draws_lines && is_uniform(cells)).then_some(symbol)
    }
}

pub fn shape_of(line: &Line) -> Shape {
    if line.plain().len() > LONGEST_ROW {
        return Shape::Other;
    }
    let text = without_panel(line, without_comment(line.plain()));
    let style = Style::of(text);
    let has_digit = text.iter().any(u8::is_ascii_digit);
    let labelled = label::read(line, text);
    let cells = cells::read(line, text, style)
        .filter(|cells| has_digit || (is_uniform(cells) && !is_markdown_rule(text)));
    let (cells, likelihood) = match cells {
        Some(cells) if is_date(text) || is_set_in_prose(text, style, &cells) => {
            (Ok(cells), RowLikelihood::Title)
        }
        Some(cells) => (Ok(cells), RowLikelihood::Row),
        None if is_empty(text) => return Shape::Gap,
        None if is_drawn_rule(line, text) => return Shape::Rule,
        None if labelled.is_none() && !has_digit && is_frame(text) => return Shape::Rule,
        None => match damage::likelihood(text, style, labelled.is_some()) {
            Some(likelihood) => (Err(damage::fault(line, text, style)), likelihood),
            None => return Shape::Other,
        },
    };
    Shape::Row(Row {
        style,
        likelihood,
        cells,
        labelled: labelled.map(Box::new),
        wide_fields: cells::fields_of(text, style).filter(|fields| fields.len() > 9),
    })
}

/// Whether nine values in brackets stand in a sentence, or are the set of all digits.
fn is_set_in_prose(text: &[u8], style: Style, cells: &NineCells) -> bool {
    let words =
        runs(text, |byte| byte.is_ascii_alphabetic()).filter(|word| cell_value(word).is_none());
    style.has_brackets
        && (words.count() >= 2 || cells.iter().map(|cell| cell.symbol).eq(b'1'..=b'9'))
}

fn is_uniform(cells: &NineCells) -> bool {
    cells.iter().all(|cell| cell.symbol == cells[0].symbol)
}

/// Less a comment, or the end of a LaTeX row.
fn without_comment(text: &[u8]) -> &[u8] {
    // HoDoKu marks a cell with `#` right before its digits, which is no comment.
    let opens_comment = |three: &[u8]| {
        matches!(
            three,
            [b' ' | b'\t', b'#', b' ' | b'A'..=b'z'] | [b' ' | b'\t', b'/', b'/' | b'*']
        )
    };
    let latex_row_end = || {
        let end = text.windows(2).position(|pair| pair == b"\\\\")?;
        text.contains(&b'&').then_some(end)
    };
    let end = text
        .windows(3)
        .position(opens_comment)
        .or_else(latex_row_end);
    &text[..end.unwrap_or(text.len())]
}

/// Less the words to the right of a frame of box-drawing characters, as on ninefold's own screen.
fn without_panel<'a>(line: &Line, text: &'a [u8]) -> &'a [u8] {
    if line.is_ascii() {
        return text;
    }
    let is_frame_part = |byte: &u8| b"|=".contains(byte);
    let first = text.iter().position(is_frame_part);
    let Some((first, last)) = first.zip(text.iter().rposition(is_frame_part)) else {
        return text;
    };
    let label = text[..first]
        .iter()
        .filter(|byte| byte.is_ascii_alphanumeric());
    let beside = &text[last + 1..];
    let is_panel = beside.starts_with(b" ") && beside.iter().any(u8::is_ascii_alphabetic);
    if label.count() <= 1 && is_panel {
        &text[..=last]
    } else {
        text
    }
}

/// Nothing, or the empty fields of a sheet.
fn is_empty(text: &[u8]) -> bool {
    text.iter()
        .all(|byte| byte.is_ascii_whitespace() || b",;\"".contains(byte))
}

/// `|:-:|:-:|`, whose dashes are no blanks.
fn is_markdown_rule(text: &[u8]) -> bool {
    text.contains(&b'|') && text.windows(2).any(|pair| pair == b":-" || pair == b"-:")
}

/// A line of box-drawing characters, even if names are set into it.
fn is_drawn_rule(line: &Line, text: &[u8]) -> bool {
    /// About half the width of the narrowest frame.
    const FEWEST_STROKES: usize = 16;
    !line.is_ascii() && text.iter().filter(|&&byte| byte == b'=').count() >= FEWEST_STROKES
}

fn is_frame(text: &[u8]) -> bool {
    if text.contains(&b'\\')
        && runs(text, |byte| byte.is_ascii_alphabetic()).all(|word| word == b"hline")
    {
        return true;
    }
    let is_stroke = |byte: &u8| b"-=_+*~".contains(byte);
    let is_punctuation = |byte: &u8| is_separator(*byte) && *byte != b' ';
    let is_corner_or_space = |byte: &u8| b" ./\\\x7f".contains(byte);
    let is_all_frame = text
        .iter()
        .all(|byte| is_stroke(byte) || is_punctuation(byte) || is_corner_or_space(byte));
    // Without a stroke beside them, dots are blanks.
    let is_drawn =
        text.iter().any(is_stroke) || (text.iter().any(is_punctuation) && !text.contains(&b'.'));
    is_all_frame && is_drawn
}
