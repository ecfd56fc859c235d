//! The board that nine rows make, and the faults that show only across rows.

use super::run::PlacedRow;
use crate::format::free_text::row::{DELIMITERS, NineCells, Token};
use crate::format::kinds::candidates;
use crate::format::text::{EMPTY_FIELD, odd_blank};
use crate::format::{ReadError, Record};

pub fn from_rows(rows: &[PlacedRow]) -> Result<Record, ReadError> {
    let mut tokens = [NineCells::default(); 9];
    for (row, placed) in tokens.iter_mut().zip(rows) {
        *row = placed.row.cells.clone()?;
    }
    let cell = |index: usize| (rows[index / 9].line(), tokens.as_flattened()[index]);
    let mut symbols: [u8; 81] = std::array::from_fn(|index| tokens.as_flattened()[index].symbol);
    if symbols.contains(&Token::GROUP) {
        let words: Vec<_> = (0..81)
            .map(cell)
            .map(|(line, token)| (line, token.at()))
            .collect();
        return candidates::from_grid(&words);
    }
    if symbols.contains(&EMPTY_FIELD) {
        expect_same_width(rows)?;
        allow_empty_fields_among_zeros(&mut symbols);
    }
    if let Some((line, token)) = odd_blank(&symbols).map(cell) {
        return Err(match token.symbol {
            Token::SPACE | EMPTY_FIELD => {
                line.error(token.at().start, "a cell is missing from this row")
            }
            _ => line.stray(token.at().start),
        });
    }
    let is_sheet = rows[0]
        .line()
        .plain()
        .iter()
        .any(|byte| b",;".contains(byte));
    let mut spans = Vec::with_capacity(81);
    for (placed, row) in rows.iter().zip(&tokens) {
        spans.extend(row.iter().map(|token| placed.line().span(token.at())));
    }
    Ok(Record::of_grid(
        &symbols,
        spans,
        if is_sheet { "" } else { "." },
    ))
}

/// Sheets mix empty fields with zeros, but a single one among zeros is a lost cell.
fn allow_empty_fields_among_zeros(symbols: &mut [u8; 81]) {
    let empty_fields = symbols
        .iter()
        .filter(|&&symbol| symbol == EMPTY_FIELD)
        .count();
    if empty_fields > 1 && symbols.iter().any(|symbol| b".0".contains(symbol)) {
        *symbols = symbols.map(|symbol| if symbol == EMPTY_FIELD { b'.' } else { symbol });
    }
}

/// Where a cell can be an empty field, one comma too many shifts the rest of its row unseen.
fn expect_same_width(rows: &[PlacedRow]) -> Result<(), ReadError> {
    let mut widths: Vec<usize> = rows.iter().map(width).collect();
    widths.sort_unstable();
    let usual = widths[widths.len() / 2];
    match rows.iter().find(|placed| width(placed) != usual) {
        Some(odd) => {
            let cause = format!("this row has {} fields and the others {usual}", width(odd));
            Err(odd.line().error(odd.line().plain().len(), &cause))
        }
        None => Ok(()),
    }
}

fn width(placed: &PlacedRow) -> usize {
    let text = placed.line().plain();
    // In source code, the comma after a row is no part of it.
    let end = text.iter().rposition(|byte| b"]})".contains(byte));
    let inside = &text[..end.unwrap_or(text.len())];
    1 + inside
        .iter()
        .filter(|byte| DELIMITERS.contains(byte))
        .count()
}
