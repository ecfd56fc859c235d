//! Boards that are not 9x9. They are recognised only to be refused by name.

use crate::format::ReadError;
use crate::format::scan::{Line, Scanner, Shape, fields, is_blank, is_separator, runs};

const SIZES: [usize; 5] = [4, 6, 12, 16, 25];

pub fn refusal(line: &Line, size: usize) -> ReadError {
    line.error(
        0,
        &format!("this is a {size}x{size} board, and only 9x9 is supported"),
    )
}

pub fn read(scanner: &mut Scanner<'_>, line: &Line) -> bool {
    let Some((size, lines)) = as_grid(scanner, line).or_else(|| as_line(scanner, line)) else {
        return false;
    };
    scanner.skip(lines);
    scanner.refuse(refusal(line, size));
    true
}

fn fits(symbol: u8, size: usize) -> bool {
    is_blank(symbol)
        || char::from(symbol)
            .to_digit(36)
            .is_some_and(|value| value as usize <= size + size / 25 * 10)
}

fn as_line(scanner: &Scanner<'_>, line: &Line) -> Option<(usize, usize)> {
    let word = runs(line.plain(), |byte| !is_separator(byte)).next()?;
    let is_board =
        |&size: &usize| word.len() == size * size && word.iter().all(|&symbol| fits(symbol, size));
    let has_digit = word.iter().any(|byte| matches!(byte, b'1'..=b'9'));
    SIZES
        .into_iter()
        .find(is_board)
        .filter(|_| has_digit && !scanner.in_list)
        .map(|size| (size, 1))
}

/// The size of the board that `line` could be a row of.
fn row_size(line: &Line) -> Option<usize> {
    let text = Some(line.plain()).filter(|text| text.len() < 200)?;
    let words: Vec<&[u8]> = runs(text, |byte| !is_separator(byte)).collect();
    let are_cells = words
        .iter()
        .all(|word| matches!(word, [_] | [b'0'..=b'9', b'0'..=b'9']));
    let delimiter = b",;".iter().find(|delimiter| text.contains(delimiter));
    let size = match delimiter {
        Some(&delimiter) if are_cells => fields(text, delimiter).count(),
        _ if are_cells && words.len() > 3 => words.len(),
        _ if words.iter().all(|word| word.len() == words[0].len()) => {
            words.iter().map(|word| word.len()).sum()
        }
        _ => return None,
    };
    (SIZES.contains(&size)
        && words
            .iter()
            .all(|word| word.iter().all(|&symbol| fits(symbol, size))))
    .then_some(size)
}

fn as_grid(scanner: &mut Scanner<'_>, first: &Line) -> Option<(usize, usize)> {
    let size = row_size(first)?;
    let mut rows = 0;
    let mut telling = 0;
    for ahead in 0..size * 3 {
        let (line, shape) = scanner.peek(ahead).zip(scanner.shape(ahead))?;
        if row_size(&line) == Some(size) {
            let is_row_of_nine = matches!(&*shape, Shape::Row(row) if row.cells.is_ok());
            rows += 1;
            telling += usize::from(!is_row_of_nine && line.plain().iter().any(u8::is_ascii_digit));
        } else if !matches!(*shape, Shape::Gap | Shape::Rule) {
            return None;
        }
        if rows == size {
            return (telling * 2 >= size).then_some((size, ahead + 1));
        }
    }
    None
}
