//! This module says what one line could be in a grid, such as a row of nine cells with a label before
//! it. It looks at that line alone.

mod cells;

pub use cells::{DELIMITERS, Labelled, NineCells, Style, Token};

use crate::format::ReadError;
use crate::format::text::{
    EMPTY_FIELD, Line, cell_value, fields, is_blank, is_cell, is_date, is_separator, runs, words,
};
use cells::all_characters;

/// No row of a real grid comes near this.
const LONGEST_ROW: usize = 2000;

pub enum LineKind {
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
    /// The line may as well be a date, a number or a title.
    Title,
    /// The line is a row if it stands among rows.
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

pub fn shape_of(line: &Line) -> LineKind {
    if line.plain().len() > LONGEST_ROW {
        return LineKind::Other;
    }
    let text = without_panel(line, without_comment(line.plain()));
    let style = Style::of(text);
    let has_digit = text.iter().any(u8::is_ascii_digit);
    let labelled = cells::labelled_cells(line, text);
    let cells = cells::nine_cells(line, text, style)
        .filter(|cells| has_digit || (is_uniform(cells) && !is_markdown_rule(text)));
    let (cells, likelihood) = match cells {
        Some(cells) if is_date(text) || is_set_in_prose(text, style, &cells) => {
            (Ok(cells), RowLikelihood::Title)
        }
        Some(cells) => (Ok(cells), RowLikelihood::Row),
        None if is_empty(text) => return LineKind::Gap,
        None if is_drawn_rule(line, text) => return LineKind::Rule,
        None if labelled.is_none() && !has_digit && is_frame(text) => return LineKind::Rule,
        None => match likelihood(text, style, labelled.is_some()) {
            Some(likelihood) => (Err(fault(line, text, style)), likelihood),
            None => return LineKind::Other,
        },
    };
    LineKind::Row(Row {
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

/// The text without a comment, or the end of a LaTeX row.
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

/// The text without the words to the right of a frame of box-drawing characters, as on ninefold's own
/// screen.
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

/// A line with fewer cells may be a number or a part of a title.
const NEARLY_A_ROW: usize = 7;
/// More than half a row.
const MOST_OF_A_ROW: usize = 5;

/// How likely a damaged line is to be a row. None if it is prose.
pub fn likelihood(text: &[u8], style: Style, has_label: bool) -> Option<RowLikelihood> {
    let count = |test: fn(u8) -> bool| {
        all_characters(text)
            .filter(|cell| test(cell.symbol))
            .count()
    };
    let cells = count(is_cell);
    let strays = all_characters(text).count() - cells;
    let has_nine_fields = || {
        let bars = text.iter().filter(|&&byte| byte == b'|').count();
        bars > 9
            || style
                .delimiter
                .is_some_and(|delimiter| fields(text, delimiter).len() >= 9)
    };
    let is_mostly_cells = match strays {
        0 => cells > 0,
        1 => cells >= MOST_OF_A_ROW || has_nine_fields(),
        2 => cells >= MOST_OF_A_ROW,
        _ => cells >= MOST_OF_A_ROW && cells + strays == 9,
    };
    let leading_cells = words(text).take_while(|word| matches!(word, [cell] if is_cell(*cell)));
    if !(has_label || is_mostly_cells || leading_cells.count() == 9 || spelled_out(text).is_some())
    {
        None
    } else if !has_label && (strays > 0 || cells < NEARLY_A_ROW || is_date(text)) {
        Some(RowLikelihood::Title)
    } else if count(is_blank) * 2 >= cells {
        // No number or name is half blanks.
        Some(RowLikelihood::Row)
    } else {
        Some(RowLikelihood::Unsure)
    }
}

/// The values of a row whose blank is a word such as `null`, if at most one of them is no cell.
fn spelled_out(text: &[u8]) -> Option<Vec<&[u8]>> {
    let values: Vec<&[u8]> = words(text).skip_while(|word| word == b"-").collect();
    let cells = || values.iter().filter(|value| cell_value(value).is_some());
    let has_word = cells().any(|value| value.len() > 1);
    (has_word && cells().count() >= NEARLY_A_ROW.max(values.len() - 1)).then_some(values)
}

pub fn fault(line: &Line, text: &[u8], style: Style) -> ReadError {
    if let Some(values) = spelled_out(text) {
        return match values.iter().find(|value| cell_value(value).is_none()) {
            Some(odd) => line.error_in(odd, "a cell is one digit or a blank"),
            None if values.len() == 9 => {
                line.error(0, "this row has more fields than its nine cells")
            }
            None => line.error(0, wrong_count(values.len())),
        };
    }
    if let Some(stray) = all_characters(text).find(|cell| !is_cell(cell.symbol)) {
        return line.stray(stray.at().start);
    }
    let fields = style
        .delimiter
        .map_or_else(Vec::new, |delimiter| fields(text, delimiter));
    let word_count = words(text).count();
    if (word_count == 9 || fields.len() >= 9)
        && let Some(wide) = words(text).find(|word| word.len() > 1)
    {
        return line.error_in(wide, "this cell has more than one character");
    }
    let starts: Vec<usize> = if all_characters(text).count() > 9 && word_count >= NEARLY_A_ROW {
        words(text).map(|word| line.position_of(word)).collect()
    } else if fields.is_empty() {
        all_characters(text).map(|cell| cell.at().start).collect()
    } else {
        fields.iter().map(|field| field.start).collect()
    };
    let tenth_or_end = starts
        .get(9)
        .copied()
        .unwrap_or(text.trim_ascii_end().len());
    line.error(tenth_or_end, wrong_count(starts.len()))
}

fn wrong_count(cells: usize) -> String {
    let noun = if cells == 1 { "cell" } else { "cells" };
    format!("this row has {cells} {noun}, not 9")
}

/// A longer line could hold a whole board.
const LONGEST_SIMPLE_LINE: usize = 40;
/// With more, a bar could stand between every two cells, and a space be a cell.
const MOST_BARS: usize = 4;
/// With fewer, the first digit could be a label, and spaces in a frame the row's blanks.
const FEWEST_BLANKS_IN_A_FRAME: usize = 3;
/// Nine dashes may be a row of blanks.
const STROKES_OF_A_SIMPLE_RULE: usize = 12;

/// The fast path for the lines that most grids are made of. It gives only what [`shape_of`] would,
/// which a test holds it to, and leaves that the rest.
pub fn simple_shape_of(text: &[u8]) -> Option<LineKind> {
    match text {
        [] => Some(LineKind::Gap),
        _ if text.len() > LONGEST_SIMPLE_LINE => None,
        _ => simple_row(text)
            .map(LineKind::Row)
            .or_else(|| is_simple_rule(text).then_some(LineKind::Rule)),
    }
}

/// Nine digits and blanks, with spaces and bars among them.
fn simple_row(text: &[u8]) -> Option<Row> {
    let mut cells = NineCells::default();
    let mut count = 0;
    let mut bars = 0;
    for (at, &byte) in text.iter().enumerate() {
        match byte {
            b' ' => {}
            b'|' => bars += 1,
            b'0'..=b'9' | b'.' => {
                *cells.get_mut(count)? = Token::new(at..at + 1, byte);
                count += 1;
            }
            _ => return None,
        }
    }
    let count_of = |symbol| cells.iter().filter(|cell| cell.symbol == symbol).count();
    let (dots, zeros) = (count_of(b'.'), count_of(b'0'));
    // `5.0` is one cell.
    let has_one_blank = dots == 0 || zeros == 0;
    let has_one_reading =
        bars == 0 || (bars <= MOST_BARS && dots + zeros >= FEWEST_BLANKS_IN_A_FRAME);
    (count == 9 && has_one_blank && has_one_reading && !is_date(text)).then_some(Row {
        style: Style::default(),
        likelihood: RowLikelihood::Row,
        cells: Ok(cells),
        labelled: None,
        wide_fields: None,
    })
}

/// `------+-------+------`
fn is_simple_rule(text: &[u8]) -> bool {
    let count_of = |symbol| text.iter().filter(|&&byte| byte == symbol).count();
    let strokes = count_of(b'-');
    let is_all_frame = strokes + count_of(b'+') + count_of(b'|') == text.trim_ascii().len();
    strokes >= STROKES_OF_A_SIMPLE_RULE && is_all_frame
}

#[cfg(all(test, feature = "app"))]
mod tests {
    use crate::format::free_text::lines::Class;
    use crate::format::text::Line;
    use crate::solve::Dice;

    fn described(class: &Class) -> String {
        match class {
            Class::Gap => "gap".into(),
            Class::Rule => "rule".into(),
            Class::Row(row) => format!("{row:?}"),
            _ => "other".into(),
        }
    }

    #[test]
    fn a_simple_line_has_the_class_that_the_rules_for_any_line_give_it() {
        let kinds: [(&[u8], usize); 5] = [
            (b"...159", 9),
            (b"00012", 9),
            (b"2019.", 9),
            (b"12345678.", 9),
            (b"-------+", 15),
        ];
        let mut dice = Dice::new(1, 0);
        let mut simple = 0;
        for _ in 0..200_000 {
            let (symbols, count) = dice.pick(&kinds).unwrap();
            let mut text: Vec<u8> = (0..count).filter_map(|_| dice.pick(symbols)).collect();
            for _ in 0..dice.below(14) * dice.below(2) {
                text.insert(dice.below(text.len() + 1), dice.pick(b"   |").unwrap());
            }
            if let Some(shape) = super::simple_shape_of(&text) {
                simple += 1;
                let general = Class::of_any(&Line::new(1, 0, &text));
                let text = String::from_utf8_lossy(&text);
                assert_eq!(described(&shape.into()), described(&general), "{text:?}");
            }
        }
        assert!(simple > 50_000);
    }
}
