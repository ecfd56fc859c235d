//! This module reads nine rows of nine cells in any frame: a text grid, a bare `.sdk` file, a sheet or a
//! grid of candidates.
//!
//! It gathers a `run` of rows, makes a `choice` of nine of them, and then builds the board.

mod choice;
pub mod other_sizes;
mod run;
mod screen;
pub mod special;

use super::lines::{Class, LineQueue, Parsed};
use super::row::{DELIMITERS, NineCells, Token};
use crate::format::kinds::candidates;
use crate::format::text::{EMPTY_FIELD, odd_blank};
use crate::format::{ReadError, Record};
use run::{PlacedRow, Run};

/// The grid that begins `from` lines ahead, with a row or with its frame. One with nothing in it
/// counts only if it `is_first` in its file.
pub fn parse(lines: &mut LineQueue<'_>, from: usize, is_first: bool) -> Option<Parsed> {
    if let Some(screen) = screen::parse(lines, from) {
        return Some(screen);
    }
    let run = Run::gather(lines, from)?;
    if choice::follow_a_title(&run) {
        return None;
    }
    if let Some(interrupted) = interrupted(lines, &run) {
        return Some(interrupted);
    }
    let choice = match choice::choose_by_labels(&run) {
        Some(choice) => choice,
        None => choice::choose_by_extent(run, is_first)?,
    };
    let end = choice.end;
    let has_frame_below = lines.is(end, |class| matches!(class, Class::Rule));
    let start = lines.get(from)?.line.extent().start;
    let extent = start
        ..lines
            .get(end - usize::from(!has_frame_below))?
            .line
            .extent()
            .end;
    let mut board = choice.rows.and_then(|rows| from_rows(&rows));
    if let Ok(record) = &mut board {
        record.extent = extent;
    }
    Some(Parsed { end, board })
}

/// A sheet's grid with a line of text between its rows. Left apart, the rows below that line and an
/// empty one could pass for a board.
fn interrupted(lines: &mut LineQueue<'_>, above: &Run) -> Option<Parsed> {
    let is_of_a_sheet =
        |placed: &PlacedRow| placed.is_whole() && placed.row.style.delimiter.is_some();
    if above.rows.len() >= 9
        || !above.rows.iter().all(|placed| {
            is_of_a_sheet(placed) && placed.has_content() && !placed.numbers_the_columns()
        })
    {
        return None;
    }
    let ahead = above.rows.last()?.ahead + 1;
    let text = lines
        .peek(ahead)
        .filter(|next| matches!(next.class, Class::Prose))?;
    let below = Run::gather(lines, ahead + 1)?.rows;
    let rest = &below[below.iter().position(PlacedRow::has_content)?..];
    (above.rows.len() + rest.len() == 9 && rest.iter().all(is_of_a_sheet)).then(|| Parsed {
        end: rest[rest.len() - 1].ahead + 1,
        board: Err(text
            .line
            .error(0, "this line stands between the rows of a grid")),
    })
}

fn from_rows(rows: &[PlacedRow]) -> Result<Record, ReadError> {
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
            Err(odd.line().error(odd.line().plain().len(), cause))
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
