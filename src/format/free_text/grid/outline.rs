//! A list of lists with one cell a line, as YAML writers give it: `- - 5` opens a row, `- 3` goes on.

use std::ops::Range;

use crate::format::free_text::lines::{Lines, Parsed};
use crate::format::text::{Line, cell_value, range_in, runs};
use crate::format::{ReadError, Record};

/// The cells of a 16x16 board, so that one is refused as a whole.
const MOST_LINES: usize = 256;

struct Item {
    line: Line,
    opens_row: bool,
    value: Range<usize>,
}

impl Item {
    fn of(line: &Line) -> Option<Self> {
        let text = line.plain();
        if !text.trim_ascii_start().starts_with(b"- ") {
            return None;
        }
        let words: Vec<&[u8]> = runs(text, |byte| !b" '\"".contains(&byte))
            .take(4)
            .collect();
        let (opens_row, value) = match words[..] {
            [b"-", b"-", value] if value != b"-" => (true, value),
            [b"-", value] => (false, value),
            _ => return None,
        };
        Some(Self {
            line: line.clone(),
            opens_row,
            value: range_in(text, value),
        })
    }
}

/// None if there are fewer items than one row has.
pub fn parse(lines: &mut Lines<'_>) -> Option<Parsed> {
    Item::of(&lines.peek(0)?.line).filter(|first| first.opens_row)?;
    let items: Vec<Item> = (0..MOST_LINES)
        .map_while(|ahead| Item::of(&lines.peek(ahead)?.line))
        .collect();
    (items.len() >= 9).then(|| Parsed {
        end: items.len(),
        board: from_items(&items),
    })
}

fn from_items(items: &[Item]) -> Result<Record, ReadError> {
    let rows = || items.chunk_by(|_, next| !next.opens_row);
    if let Some(row) = rows().find(|row| row.len() != 9) {
        return Err(row[0]
            .line
            .error(0, format!("this row has {} cells, not 9", row.len())));
    }
    if items.len() != 81 {
        return Err(items[0]
            .line
            .error(0, format!("this grid has {} rows, not 9", rows().count())));
    }
    let mut symbols = [b'.'; 81];
    for (symbol, Item { line, value, .. }) in symbols.iter_mut().zip(items) {
        *symbol = cell_value(&line.plain()[value.clone()])
            .ok_or_else(|| line.error(value.start, "a cell is one digit or a blank"))?;
    }
    let spans = items
        .iter()
        .map(|item| item.line.span(item.value.clone()))
        .collect();
    let record = Record::of_grid(&symbols, spans, "0");
    Ok(Record {
        extent: items[0].line.extent().start..items[80].line.extent().end,
        ..record
    })
}
