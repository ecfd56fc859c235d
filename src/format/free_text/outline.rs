//! A list of lists with one cell a line, as YAML writers give it: `- - 5` opens a row, `- 3` goes on.

use std::ops::Range;

use super::lines::{Lines, Parsed};
use crate::board::Grid;
use crate::format::Record;
use crate::format::record::{Cells, Kind, Layout};
use crate::format::text::{Line, cell_value, runs};

/// The cells of a 16x16 board, so that one is refused as a whole.
const MOST_LINES: usize = 256;

/// Whether the line opens a row, and where its value is.
fn item(line: &Line) -> Option<(bool, Range<usize>)> {
    let words: Vec<&[u8]> = runs(line.plain(), |byte| !b" '\"".contains(&byte))
        .take(4)
        .collect();
    let (opens_row, value) = match words[..] {
        [b"-", b"-", value] if value != b"-" => (true, value),
        [b"-", value] => (false, value),
        _ => return None,
    };
    let start = line.position_of(value);
    Some((opens_row, start..start + value.len()))
}

pub fn parse(lines: &mut Lines<'_>) -> Option<Parsed> {
    let first = lines
        .peek(0)
        .filter(|first| item(&first.line).is_some_and(|(opens_row, _)| opens_row))?;
    let items: Vec<_> = (0..MOST_LINES)
        .map_while(|ahead| {
            lines
                .peek(ahead)
                .and_then(|next| Some((item(&next.line)?, next)))
        })
        .collect();
    let rows: Vec<_> = items
        .chunk_by(|_, ((opens_row, _), _)| !opens_row)
        .collect();
    if items.len() < 9 {
        return None;
    }
    let board = || {
        if let Some(row) = rows.iter().find(|row| row.len() != 9) {
            return Err(row[0]
                .1
                .line
                .error(0, &format!("this row has {} cells, not 9", row.len())));
        }
        if rows.len() != 9 {
            return Err(first
                .line
                .error(0, &format!("this grid has {} rows, not 9", rows.len())));
        }
        let mut symbols = [b'.'; 81];
        let mut spans = Vec::new();
        for (symbol, ((_, at), source)) in symbols.iter_mut().zip(&items) {
            let line = &source.line;
            *symbol = cell_value(&line.plain()[at.clone()])
                .ok_or_else(|| line.error(at.start, "a cell is one digit or a blank"))?;
            spans.push(line.span(at.clone()));
        }
        let cells = Cells {
            spans,
            default_blank: "0",
            quote: None,
        };
        let record = Record::new(
            Grid::from_ascii(&symbols),
            Kind::Grid,
            Layout::Cells(Box::new(cells)),
        );
        let extent = first.line.extent().start..items[80].1.line.extent().end;
        Ok(Record { extent, ..record })
    };
    Some(Parsed {
        end: items.len(),
        board: board(),
    })
}
