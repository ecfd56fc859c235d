//! Grids whose lines cannot be read one by one: with spaces for blanks and no frame, or as a YAML outline
//! with one cell a line.

use std::ops::Range;
use std::sync::Arc;

use super::choice::{self, Ambiguity};
use crate::format::free_text::lines::{Classified, LineQueue, Parsed};
use crate::format::text::{Line, cell_value, range_in, runs};
use crate::format::{ReadError, Record};

/// How far to look ahead: four boards, with a line after each.
const MOST_SPACED_LINES: usize = 40;
/// The widest spacing, with room for spaces after it.
const LONGEST_ROW: usize = 29;
/// Fewer lines of digits among empty ones may be numbers.
const MOST_OF_A_GRID: usize = 5;

/// The columns at which the nine cells may stand, narrowest first.
const SPACINGS: [[usize; 9]; 6] = [
    [0, 1, 2, 3, 4, 5, 6, 7, 8],
    [0, 1, 2, 4, 5, 6, 8, 9, 10],
    [0, 2, 4, 6, 8, 10, 12, 14, 16],
    [1, 3, 5, 7, 9, 11, 13, 15, 17],
    [0, 2, 4, 7, 9, 11, 14, 16, 18],
    [0, 2, 4, 8, 10, 12, 16, 18, 20],
];

/// A grid with no frame whose blank is the space. Editors trim its rows, so they are padded.
pub fn parse_spaced(source: &mut LineQueue<'_>, from: usize) -> Option<Parsed> {
    let gathered = gather(source, from)?;
    let lines: Vec<&Line> = gathered.iter().map(|next| &next.line).collect();
    let filled: Vec<&Line> = lines
        .iter()
        .copied()
        .filter(|line| digits(line) > 0)
        .collect();
    if !has_spaces_for_blanks(&filled) {
        return None;
    }
    let is_empty: Vec<bool> = lines.iter().map(|line| digits(line) == 0).collect();
    let opens_file = lines[0].number() == 1;
    match choice::pick_nine(&is_empty, opens_file, lines.len() == MOST_SPACED_LINES) {
        Ok(picked) => Some(Parsed {
            end: from + picked[8] + 1,
            board: from_spaced_rows(picked.map(|row| lines[row])),
        }),
        Err(unclear @ Ambiguity::Edges) if filled.len() >= MOST_OF_A_GRID => Some(Parsed {
            end: from + lines.len(),
            board: Err(lines[0].error(0, unclear.cause(0))),
        }),
        Err(_) => None,
    }
}

/// The lines that hold nothing but digits and spaces. None if they are too few, or the first nine are empty.
fn gather(source: &mut LineQueue<'_>, from: usize) -> Option<Vec<Arc<Classified>>> {
    let is_row = |text: &[u8]| {
        text.len() <= LONGEST_ROW && text.iter().all(|byte| matches!(byte, b'1'..=b'9' | b' '))
    };
    let mut count = 0;
    let mut has_digit = false;
    while count < MOST_SPACED_LINES
        && let Some(next) = source
            .get(from + count)
            .filter(|next| is_row(next.line.plain()))
    {
        has_digit |= digits(&next.line) > 0;
        count += 1;
        if count == 9 && !has_digit {
            return None;
        }
    }
    (count >= 9).then(|| {
        (from..from + count)
            .filter_map(|ahead| source.peek(ahead))
            .collect()
    })
}

fn digits(line: &Line) -> usize {
    line.plain()
        .iter()
        .filter(|byte| byte.is_ascii_digit())
        .count()
}

fn has_spaces_for_blanks(filled: &[&Line]) -> bool {
    let texts = || filled.iter().map(|line| line.plain().trim_ascii_end());
    // One short row among full ones is damage.
    let has_short_rows = filled.iter().filter(|line| digits(line) < 9).count() >= 2;
    // Numbers in a column are no grid at all.
    let has_inner_space = texts().any(|text| text.contains(&b' '));
    // Digits one space apart from the left edge on have lost their blanks, as text from a web page does.
    let is_squeezed = |text: &[u8]| (0..text.len()).all(|at| (text[at] == b' ') == (at % 2 == 1));
    has_short_rows && has_inner_space && !texts().all(is_squeezed)
}

fn from_spaced_rows(rows: [&Line; 9]) -> Result<Record, ReadError> {
    let misplaced = |columns: [usize; 9]| {
        rows.into_iter().filter_map(move |row| {
            let mut filled = (0..row.plain().len()).filter(|&at| row.plain()[at] != b' ');
            Some((row, filled.find(|at| !columns.contains(at))?))
        })
    };
    let best = SPACINGS
        .into_iter()
        .min_by_key(|&columns| misplaced(columns).count());
    let columns = best.unwrap_or(SPACINGS[0]);
    if let Some((row, at)) = misplaced(columns).next() {
        return Err(row.error(at, "this digit is in none of the grid's nine columns"));
    }
    let places: [(&Line, usize); 81] =
        std::array::from_fn(|cell| (rows[cell / 9], columns[cell % 9]));
    let symbols = places.map(|(row, at)| row.plain().get(at).copied().unwrap_or(b' '));
    let spans = places.map(|(row, at)| row.span(at..at + 1)).into();
    let record = Record::of_grid(&symbols, spans, " ");
    Ok(Record {
        extent: rows[0].extent().start..rows[8].extent().end,
        ..record
    })
}

/// The cells of a 16x16 board, so that one is refused as a whole.
const MOST_ITEMS: usize = 256;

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

/// A list of lists as YAML writers give it: `- - 5` opens a row, and `- 3` goes on with it. None if
/// there are fewer items than one row has.
pub fn parse_outline(lines: &mut LineQueue<'_>) -> Option<Parsed> {
    Item::of(&lines.peek(0)?.line).filter(|first| first.opens_row)?;
    let items: Vec<Item> = (0..MOST_ITEMS)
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
