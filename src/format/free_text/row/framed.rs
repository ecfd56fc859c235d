//! A framed row whose blank is the space, where only position tells which cell a digit is in.

use std::ops::Range;

use super::token::{NineCells, Token, exactly_nine};
use crate::format::text::{FOREIGN, Line, is_bar, is_cell};

/// A stretch between two bars, or between a bar and the end of the line.
struct Part {
    at: Range<usize>,
    /// Where it would start were it as wide as the others. Editors trim the outer ones.
    whole_start: isize,
}

pub fn cells(line: &Line, text: &[u8]) -> Option<NineCells> {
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
