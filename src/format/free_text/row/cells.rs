//! Cutting a row into its nine cells.
//!
//! Where the line is a sequence of values, each is a cell and their count decides: `-1` is not two
//! cells. Otherwise a cell is a character, a group of candidates, or a place in a frame.

use std::ops::Range;

use crate::format::kinds::cells_in_brackets;
use crate::format::text::{
    EMPTY_FIELD, FOREIGN, Line, cell_value, fields, is_bar, is_cell, is_separator, range_in, words,
};

pub type NineCells = [Token; 9];

/// A cell as it stands in its line. No row is too long for these positions.
#[derive(Clone, Copy, Debug, Default)]
pub struct Token {
    start: u16,
    end: u16,
    /// The cell's character, `EMPTY_FIELD`, or one of the constants below.
    pub symbol: u8,
}

impl Token {
    pub const SPACE: u8 = b' ';
    /// Several characters, as in a candidate grid.
    pub const GROUP: u8 = b'#';

    pub fn new(at: Range<usize>, symbol: u8) -> Self {
        Self {
            start: at.start as u16,
            end: at.end as u16,
            symbol,
        }
    }

    pub fn character(text: &[u8], at: usize) -> Self {
        Self::new(at..at + 1, text[at])
    }

    /// The token of `text[at]`, if the whole of that stands for one cell.
    pub fn value(text: &[u8], at: Range<usize>) -> Option<Self> {
        let symbol = cell_value(&text[at.clone()])?;
        Some(match text[at.clone()] {
            // A data frame with empty cells writes `5.0`, of which only the digit is the cell.
            [_, b'.', b'0'] => Self::character(text, at.start),
            _ => Self::new(at, symbol),
        })
    }

    pub fn at(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub fn moved_right(self, by: usize) -> Self {
        let at = self.at();
        Self::new(at.start + by..at.end + by, self.symbol)
    }
}

fn exactly_nine(cells: impl IntoIterator<Item = Token>) -> Option<NineCells> {
    let mut cells = cells.into_iter();
    let mut nine = NineCells::default();
    for slot in &mut nine {
        *slot = cells.next()?;
    }
    cells.next().is_none().then_some(nine)
}

/// What parts the fields of a sheet or a LaTeX table. Of two that are as common, the later wins.
pub const DELIMITERS: [u8; 4] = *b",;\t&";
/// Half of a row's. Fewer may be the commas of a sentence, or stand between boxes.
const FEWEST_DELIMITERS: usize = 4;

/// The punctuation of a line. It says how the cells are parted, and the rows of a grid share it.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub struct Style {
    pub delimiter: Option<u8>,
    pub has_brackets: bool,
}

impl Style {
    pub fn of(text: &[u8]) -> Self {
        let mut counts = [0; DELIMITERS.len()];
        let mut has_brackets = false;
        for byte in text {
            has_brackets |= matches!(byte, b'[' | b'{' | b'(');
            for (count, delimiter) in counts.iter_mut().zip(DELIMITERS) {
                *count += usize::from(*byte == delimiter);
            }
        }
        let commonest = DELIMITERS
            .into_iter()
            .zip(counts)
            .max_by_key(|&(_, count)| count);
        Self {
            delimiter: commonest
                .filter(|&(_, count)| count >= FEWEST_DELIMITERS)
                .map(|(delimiter, _)| delimiter),
            has_brackets,
        }
    }
}

/// Fewer values than this may be something else, such as the three boxes of a row.
const FEWEST_VALUES: usize = 7;

pub fn nine_cells(line: &Line, text: &[u8], style: Style) -> Option<NineCells> {
    match values(text, style) {
        Some(values) => exactly_nine(values),
        None => characters(text, style)
            .or_else(|| candidates(text))
            .or_else(|| framed_cells(line, text)),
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

/// A stretch between two bars, or between a bar and the end of the line.
struct Part {
    at: Range<usize>,
    /// The position at which the part would start, were it as wide as the others. Editors trim the
    /// outer ones.
    whole_start: isize,
}

/// The cells of a framed row whose blank is the space, where only position tells which cell a digit is
/// in.
fn framed_cells(line: &Line, text: &[u8]) -> Option<NineCells> {
    let bars: Vec<usize> = memchr::memchr_iter(b'|', text).collect();
    let has_a_box_for_each = bars.len() == 10
        && text[..bars[0]].trim_ascii().is_empty()
        && matches!(text[bars[9] + 1..].trim_ascii(), [] | [b'.']);
    let cells = if has_a_box_for_each {
        let is_drawn = !line.is_ascii();
        let boxes = bars.windows(2).map(|pair| pair[0] + 1..pair[1]);
        boxes
            .map(|inside| boxed_cell(text, inside, is_drawn))
            .collect()
    } else {
        cells_by_position(text)
    };
    exactly_nine(cells?)
}

/// On ninefold's own screen, which `is_drawn`, a cell may also have signs and pencil marks.
fn boxed_cell(text: &[u8], inside: Range<usize>, is_drawn: bool) -> Option<Token> {
    let has_digit = text[inside.clone()].iter().any(u8::is_ascii_digit);
    let has_marks = text[inside.clone()].contains(&FOREIGN);
    let is_sign = |byte: u8| match byte {
        b' ' => true,
        b'*' => has_digit,
        b'!' | b'(' | b')' | b'[' | b']' | b'x' | b'?' if has_digit => is_drawn,
        _ => is_drawn && has_marks && !byte.is_ascii_digit(),
    };
    let mut content = inside.clone().filter(|&at| !is_sign(text[at]));
    match (content.next(), content.next()) {
        (None, _) => {
            let middle = inside.start + inside.len() / 2;
            let length = usize::from(!inside.is_empty());
            Some(Token::new(middle..middle + length, Token::SPACE))
        }
        (Some(at), None) if is_cell(text[at]) => Some(Token::character(text, at)),
        _ => None,
    }
}

/// Three parts of three cells, or nine of one. A part's width is shared evenly among its cells.
fn cells_by_position(text: &[u8]) -> Option<Vec<Token>> {
    let (parts, width) = parts(text)?;
    let per_part = match parts.len() {
        3 if width >= 3 => 3,
        9 => 1,
        _ => return None,
    };
    let mut cells = Vec::new();
    for part in parts {
        let first = cells.len();
        for slot in 0..per_part {
            let middle = (2 * slot + 1) * width / (2 * per_part);
            let at = usize::try_from(part.whole_start + middle as isize).unwrap_or(0);
            let length = usize::from(text.get(at).is_none_or(|&byte| !is_bar(byte)));
            cells.push(Token::new(at..at + length, Token::SPACE));
        }
        for at in part.at.filter(|&at| text[at] != b' ') {
            let slot = usize::try_from(at as isize - part.whole_start).ok()? * per_part / width;
            let cell = cells.get_mut(first + slot)?;
            let fits = matches!(text[at], b'1'..=b'9') || (per_part == 1 && is_cell(text[at]));
            if !fits || cell.symbol != Token::SPACE {
                return None;
            }
            *cell = Token::character(text, at);
        }
    }
    Some(cells)
}

/// The stretches that bars mark off, and their width.
fn parts(text: &[u8]) -> Option<(Vec<Part>, usize)> {
    let bars: Vec<usize> = (0..text.len()).filter(|&at| is_bar(text[at])).collect();
    let whole = |at: Range<usize>| Part {
        whole_start: at.start as isize,
        at,
    };
    let inner = || bars.windows(2).map(|pair| pair[0] + 1..pair[1]);
    // Two bars together are one heavy line, unless there is a bar between every two cells.
    let is_piped = inner().count() == 7 && inner().all(|part| part.len() <= 1);
    let mut parts: Vec<Part> = inner()
        .filter(|part| is_piped || !part.is_empty())
        .map(whole)
        .collect();
    let width = parts.first()?.at.len().max(1);
    let (first, last) = (*bars.first()?, *bars.last()?);
    let lacks_outer_frame = parts.len() == 1 || parts.len() == 7;
    if lacks_outer_frame {
        let whole_start = first as isize - width as isize;
        parts.insert(
            0,
            Part {
                at: 0..first,
                whole_start,
            },
        );
        parts.push(whole(last + 1..text.len()));
    } else if !text[..first].trim_ascii().is_empty() || !text[last + 1..].trim_ascii().is_empty() {
        return None;
    }
    Some((parts, width))
}

/// `3`, `C`, `r3` or `Row 3`, and then nine cells. The label may be repeated after them.
#[derive(Clone, Copy, Debug)]
pub struct Labelled {
    /// The label's place among labels: both `3` and `C` are 3.
    pub number: u8,
    pub cells: NineCells,
}

/// The cells of a row that begins with its own number or letter.
pub fn labelled_cells(line: &Line, text: &[u8]) -> Option<Labelled> {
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
    let cells_in = |rest: &[u8]| nine_cells(line, rest, Style::of(rest));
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
