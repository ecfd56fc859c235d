//! Nine rows of nine, in any frame: text grids, bare `.sdk` files, sheets and candidate grids.

use std::sync::Arc;

use super::candidates;
use super::nine_rows::{self, Unclear};
use crate::board::Grid;
use crate::format::error::printable;
use crate::format::record::{Cells, Kind, Layout};
use crate::format::scan::{Line, Parsed, Row, Scanner, Shape, Token, is_blank, odd_blank};
use crate::format::{ReadError, Record};

/// How far to look ahead: four boards that follow one another directly, with their rules.
const MOST_ROWS: usize = 36;
const MOST_LINES: usize = 120;

pub fn write(record: &Record) -> String {
    let mut text = record
        .title
        .iter()
        .map(|title| format!("% {}\n", printable(title)))
        .collect::<String>();
    for (index, row) in record.board.givens().to_ascii().chunks(9).enumerate() {
        if index == 3 || index == 6 {
            text += "------+-------+------\n";
        }
        let third = |cells: &[u8]| {
            cells
                .iter()
                .map(|&cell| char::from(cell).to_string())
                .collect::<Vec<_>>()
                .join(" ")
        };
        text += &(row.chunks(3).map(third).collect::<Vec<_>>().join(" | ") + "\n");
    }
    text
}

/// A row, and where it stands in the look-ahead.
#[derive(Clone)]
struct Placed {
    ahead: usize,
    line: Arc<Line>,
    shape: Arc<Shape>,
    after_gap: bool,
}

impl Placed {
    fn row(&self) -> &Row {
        match &*self.shape {
            Shape::Row(row) => row,
            _ => unreachable!("only rows are placed"),
        }
    }

    fn symbols(&self) -> impl Iterator<Item = u8> {
        self.row().cells.iter().flatten().map(|cell| cell.symbol)
    }

    fn is_whole(&self) -> bool {
        self.row().cells.is_ok()
    }
}

/// The grid that begins `from` lines ahead, with a row or with its frame.
pub fn parse(scanner: &mut Scanner<'_>, from: usize) -> Option<Parsed> {
    let (mut rows, goes_on) = gather(scanner, from)?;
    let whole = |rows: &[Placed]| rows.iter().take_while(|row| row.is_whole()).count();
    if rows.len() > 9
        && is_heading(&rows[0])
        && whole(&rows[1..]) >= 9
        && (!rows[0].is_whole() || rows.len() % 9 == 1)
    {
        return None;
    }
    if whole(&rows) >= 9
        && rows.get(9).is_some_and(|tenth| {
            tenth.row().label_like && (!tenth.is_whole() || rows.len() % 9 != 0)
        })
    {
        rows.truncate(9);
    }
    let sure = || rows.iter().filter(|row| row.row().doubtful.is_none());
    let is_empty_template =
        sure().count() == 0 && rows.len() >= 9 && !goes_on && !scanner.has_boards();
    if !is_empty_template
        && sure().count() < 4
        && !sure().any(|row| row.is_whole() && !row.row().label_like)
    {
        return None;
    }

    let doubtful: Vec<bool> = rows
        .iter()
        .map(|row| row.row().doubtful.is_some())
        .collect();
    let (end, board) = match nine_rows::pick(&doubtful, rows[0].line.number() == 1, goes_on) {
        Ok(picked) => {
            let nine: Vec<&Placed> = picked.iter().map(|&row| &rows[row]).collect();
            (nine[8].ahead + 1, from_rows(&nine))
        }
        Err(unclear) => {
            let (count, error) = miscount(&rows, &unclear);
            (rows[count - 1].ahead + 1, Err(error))
        }
    };
    let has_frame_below = matches!(scanner.shape(end).as_deref(), Some(Shape::Rule));
    let last = scanner.peek(end - usize::from(!has_frame_below))?;
    let extent = scanner.peek(from)?.extent().start..last.extent().end;
    Some(Parsed {
        end,
        board: board.map(|board| Record { extent, ..board }),
    })
}

/// The rows that could belong to one grid, and whether more follow directly.
fn gather(scanner: &mut Scanner<'_>, from: usize) -> Option<(Vec<Placed>, bool)> {
    let mut rows: Vec<Placed> = Vec::new();
    let mut after_gap = false;
    let mut goes_on = true;
    for ahead in from..from + MOST_LINES {
        let next = scanner.peek(ahead).zip(scanner.shape(ahead));
        match next.as_ref().map(|(line, shape)| (line, shape, &**shape)) {
            Some((line, shape, Shape::Row(_))) if rows.len() < MOST_ROWS => {
                let line = Arc::clone(line);
                let shape = Arc::clone(shape);
                rows.push(Placed {
                    ahead,
                    line,
                    shape,
                    after_gap: std::mem::take(&mut after_gap),
                });
            }
            Some((_, _, Shape::Row(_))) => break,
            Some((_, _, Shape::Rule)) if ahead < from + 2 || !rows.is_empty() => {}
            Some((line, _, Shape::Gap | Shape::Comment))
                if (1..9).contains(&without_spacers(&rows).len())
                    && !line.trimmed().starts_with(b"%") =>
            {
                after_gap |= !line.is_comment();
            }
            _ => {
                goes_on = false;
                break;
            }
        }
    }
    let mut rows = without_spacers(&rows);
    // Empty lines come between bands or between all rows. Anywhere else, one ends the grid,
    // unless exactly nine sound rows stand around it.
    let double_spaced = rows.len() > 2 && rows[1].after_gap && rows[2].after_gap;
    let is_sound =
        |row: &Placed| row.is_whole() && !is_heading(row) && row.row().doubtful.is_none();
    let ignores_gaps = double_spaced || (rows.len() == 9 && rows.iter().all(is_sound));
    if let Some(end) =
        (1..rows.len()).find(|&row| rows[row].after_gap && row % 3 != 0 && !ignores_gaps)
    {
        rows.truncate(end);
        goes_on = false;
    }
    (!rows.is_empty()).then_some((rows, goes_on))
}

/// Drops the doubtful rows that are not made of this grid's blank: `---------` among dots is a rule.
fn without_spacers(rows: &[Placed]) -> Vec<Placed> {
    let sure = || rows.iter().filter(|row| row.row().doubtful.is_none());
    let is_empty =
        |symbol: &u8| is_blank(*symbol) || [Token::SPACE, Token::EMPTY_FIELD].contains(symbol);
    let commonest = || {
        let blanks = || rows.iter().filter_map(|row| row.row().doubtful);
        blanks().max_by_key(|&blank| blanks().filter(|&other| other == blank).count())
    };
    let has_groups = sure()
        .flat_map(Placed::symbols)
        .any(|symbol| symbol == Token::GROUP);
    let blank = sure()
        .flat_map(Placed::symbols)
        .find(is_empty)
        .or_else(|| commonest().filter(|_| sure().count() < 9 && !has_groups));
    rows.iter()
        .filter(|row| {
            row.row()
                .doubtful
                .is_none_or(|symbol| Some(symbol) == blank)
        })
        .cloned()
        .collect()
}

/// A date, a number, or the numbers of the columns.
fn is_heading(row: &Placed) -> bool {
    row.row().label_like || row.symbols().eq(*b"123456789") || row.symbols().eq(*b"012345678")
}

/// How many of the rows make up the damaged board, and what is wrong with it.
fn miscount(rows: &[Placed], unclear: &Unclear) -> (usize, ReadError) {
    // A short grid has borrowed rows from the one after the gap.
    let short = (1..rows.len().min(9)).rfind(|&row| rows[row].after_gap && rows.len() - row >= 9);
    let count = short.unwrap_or(rows.len());
    let error = match rows[..count]
        .iter()
        .find_map(|row| row.row().cells.as_ref().err())
    {
        Some(error) => error.clone(),
        None => rows[count.min(10) - 1].line.error(0, &unclear.cause(count)),
    };
    (count, error)
}

fn from_rows(rows: &[&Placed]) -> Result<Record, ReadError> {
    let mut cells: Vec<(&Line, &Token)> = Vec::with_capacity(81);
    for row in rows {
        cells.extend(
            row.row()
                .cells
                .as_ref()
                .map_err(Clone::clone)?
                .iter()
                .map(|cell| (&*row.line, cell)),
        );
    }
    if cells.iter().any(|(_, cell)| cell.symbol == Token::GROUP) {
        return candidates::from_grid(&cells);
    }
    let mut symbols: [u8; 81] = std::array::from_fn(|index| cells[index].1.symbol);
    let empty_fields = symbols
        .iter()
        .filter(|&&symbol| symbol == Token::EMPTY_FIELD)
        .count();
    if empty_fields > 0 {
        expect_same_width(rows)?;
    }
    // Sheets mix empty fields with zeros, but a single one among zeros is a lost cell.
    if let Some(&blank) = symbols
        .iter()
        .find(|&&symbol| is_blank(symbol))
        .filter(|_| empty_fields > 1)
    {
        symbols = symbols.map(|symbol| {
            if symbol == Token::EMPTY_FIELD && b".0".contains(&blank) {
                blank
            } else {
                symbol
            }
        });
    }
    if let Some((line, cell)) = odd_blank(&symbols).map(|odd| cells[odd]) {
        return Err(match cell.symbol {
            Token::SPACE | Token::EMPTY_FIELD => {
                line.error(cell.at.start, "a cell is missing from this row")
            }
            _ => line.stray(cell.at.start),
        });
    }
    let spans = cells
        .iter()
        .map(|(line, cell)| line.span(cell.at.clone()))
        .collect();
    let default_blank = if rows[0].line.plain().iter().any(|byte| b",;".contains(byte)) {
        ""
    } else {
        "."
    };
    let layout = Layout::Cells(Box::new(Cells {
        spans,
        default_blank,
        quote: None,
    }));
    Ok(Record::new(Grid::from_ascii(&symbols), Kind::Grid, layout))
}

/// Where a cell can be an empty field, one comma too many shifts the rest of its row unseen.
fn expect_same_width(rows: &[&Placed]) -> Result<(), ReadError> {
    let width = |row: &Placed| {
        1 + row
            .line
            .plain()
            .iter()
            .filter(|byte| b",;\t".contains(byte))
            .count()
    };
    let mut widths: Vec<usize> = rows.iter().map(|row| width(row)).collect();
    widths.sort_unstable();
    rows.iter()
        .find(|row| width(row) != widths[4])
        .map_or(Ok(()), |row| {
            Err(row.line.error(
                row.line.plain().len(),
                &format!(
                    "this row has {} fields and the others {}",
                    width(row),
                    widths[4]
                ),
            ))
        })
}
