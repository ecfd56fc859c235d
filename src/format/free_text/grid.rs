//! Nine rows of nine, in any frame: text grids, bare `.sdk` files, sheets and candidate grids.

use super::class::Class;
use super::columns::{self, Placed};
use super::lines::{Lines, Parsed};
use super::nine_rows::{self, Unclear};
use super::row_cells::{Token, delimiter};
use crate::board::Grid;
use crate::format::kinds::candidates;
use crate::format::record::{Cells, Kind, Layout};
use crate::format::text::{EMPTY_FIELD, Line, is_blank, odd_blank};
use crate::format::{ReadError, Record};

/// How far to look ahead: four boards that follow one another directly, with their rules.
const MOST_ROWS: usize = 36;
const MOST_LINES: usize = 120;
/// This many lines that could be rows are a grid, even if none is sound.
const ROWS_OF_A_DAMAGED_GRID: usize = 4;

/// The grid that begins `from` lines ahead, with a row or with its frame. One with nothing in it
/// counts only if it `is_first` in its file.
pub fn parse(lines: &mut Lines<'_>, from: usize, is_first: bool) -> Option<Parsed> {
    let is_under_letters = columns::letters_the_columns(&lines.peek(from)?.line);
    let (run, goes_on) = gather(lines, from + usize::from(is_under_letters))?;
    if columns::begins_with_title(&run) {
        return None;
    }
    let (end, board) = match columns::labelled(&run, is_under_letters) {
        Some((count, nine)) => (
            run[count - 1].ahead + 1,
            nine.and_then(|nine| from_rows(&nine)),
        ),
        None => unlabelled(run, goes_on, is_first)?,
    };
    let has_frame_below = lines.is(end, |class| matches!(class, Class::Rule));
    let last = lines.peek(end - usize::from(!has_frame_below))?;
    let extent = lines.peek(from)?.line.extent().start..last.line.extent().end;
    Some(Parsed {
        end,
        board: board.map(|board| Record { extent, ..board }),
    })
}

/// The rows that could belong to one grid, and whether more follow directly.
fn gather(lines: &mut Lines<'_>, from: usize) -> Option<(Vec<Placed>, bool)> {
    let mut run: Vec<Placed> = Vec::new();
    let mut gap = 0;
    let mut is_after_rule = false;
    for ahead in from..from + MOST_LINES {
        let Some(source) = lines.peek(ahead) else {
            return (!run.is_empty()).then_some((run, false));
        };
        match &source.class {
            Class::Row(_) if run.len() == MOST_ROWS => break,
            Class::Row(_) if gap > 0 && !is_written_like(&source.line, &run) => {
                return Some((run, false));
            }
            Class::Row(row) => {
                run.push(Placed {
                    ahead,
                    row: (**row).clone(),
                    source,
                    gap,
                    is_after_rule,
                });
                gap = 0;
                is_after_rule = false;
            }
            Class::Rule if ahead < from + 2 || !run.is_empty() => is_after_rule = true,
            Class::Gap | Class::Comment
                if is_unfinished(&run) && !source.line.trimmed().starts_with(b"%") =>
            {
                gap += usize::from(matches!(source.class, Class::Gap));
            }
            _ => return (!run.is_empty()).then_some((run, false)),
        }
    }
    (!run.is_empty()).then_some((run, true))
}

fn is_written_like(line: &Line, run: &[Placed]) -> bool {
    let style = |line: &Line| (delimiter(line.plain()), line.plain().contains(&b'['));
    run.last()
        .is_none_or(|last| style(last.line()) == style(line))
}

fn is_unfinished(run: &[Placed]) -> bool {
    let blank = blank_of(run);
    let rows = run
        .iter()
        .filter(|placed| !is_spacer(placed, blank))
        .count();
    // The numbers of the columns stand apart from the labelled rows under them.
    let header = run.len() > 1 && run[0].numbers_the_columns() && !run[1].is_whole();
    (1..9 + usize::from(header)).contains(&rows)
}

/// None if the run is no grid, or begins with a line that is its title.
fn unlabelled(
    mut run: Vec<Placed>,
    goes_on: bool,
    is_first: bool,
) -> Option<(usize, Result<Record, ReadError>)> {
    let run_end = run.last()?.ahead + 1;
    if let Err(error) = columns::trim_margins(&mut run) {
        return Some((run_end, Err(error)));
    }
    let has_table_head = has_table_head(&run);
    let blank = blank_of(&run);
    let mut rows = run;
    if has_table_head && rows.len() % 9 == 1 {
        rows.remove(0);
    } else if has_table_head && rows.len() == 9 {
        let cause = "this line is either the head of a table of 8 rows, or the board's first row: give the table a head of its own";
        return Some((run_end, Err(rows[0].line().error(0, cause))));
    }
    rows.retain(|placed| !is_spacer(placed, blank));
    let goes_on = end_at_gap(&mut rows) && goes_on;

    let whole = |rows: &[Placed]| rows.iter().take_while(|placed| placed.is_whole()).count();
    if rows.len() > 9
        && is_heading(&rows[0])
        && whole(&rows[1..]) >= 9
        && (!rows[0].is_whole() || rows.len() % 9 == 1)
    {
        return None;
    }
    let is_next_title = |tenth: &Placed| {
        tenth.row.label_like && (!tenth.is_whole() || !rows.len().is_multiple_of(9))
    };
    if rows.get(9).is_some_and(is_next_title) {
        rows.truncate(9);
    }
    let sure: Vec<&Placed> = rows
        .iter()
        .filter(|placed| placed.row.doubtful().is_none())
        .collect();
    let is_empty_template = sure.is_empty() && rows.len() >= 9 && !goes_on && is_first;
    let is_row = |placed: &&Placed| {
        placed.row.is_surely_row || (placed.is_whole() && !placed.row.label_like)
    };
    if !is_empty_template && sure.len() < ROWS_OF_A_DAMAGED_GRID && !sure.iter().any(is_row) {
        return None;
    }

    let doubtful: Vec<bool> = rows.iter().map(may_be_no_row).collect();
    Some(match nine_rows::pick(&doubtful, false, goes_on) {
        Ok(picked) => {
            let nine: Vec<Placed> = picked.iter().map(|&row| rows[row].clone()).collect();
            (nine[8].ahead + 1, from_rows(&nine))
        }
        Err(unclear) => {
            let (count, error) = miscount(&rows, &unclear);
            (rows[count - 1].ahead + 1, Err(error))
        }
    })
}

/// A first row that is empty or numbers the columns, with a rule under it alone, as in Markdown.
fn has_table_head(run: &[Placed]) -> bool {
    let [head, first, second, ..] = run else {
        return false;
    };
    let is_head = head.row.doubtful() == Some(Token::SPACE) || head.numbers_the_columns();
    is_head && first.is_after_rule && !second.is_after_rule && !head.is_after_rule
}

/// Empty lines come between bands or between all rows. Anywhere else, or where there are more of
/// them than before, they end the grid, unless exactly nine sound rows stand around them. False if
/// they do end it.
fn end_at_gap(rows: &mut Vec<Placed>) -> bool {
    let is_double_spaced = rows.len() > 2 && rows[1].gap > 0 && rows[2].gap > 0;
    let is_sound = |placed: &Placed| {
        placed.is_whole() && !is_heading(placed) && placed.row.doubtful().is_none()
    };
    let is_wider = |row: usize| row == 6 && rows[3].gap > 0 && rows[6].gap > rows[3].gap;
    let ends =
        |&row: &usize| (rows[row].gap > 0 && row % 3 != 0) || (is_wider(row) && rows.len() > 9);
    let is_one_sound_grid = rows.len() == 9 && rows.iter().all(is_sound);
    match (1..rows.len()).find(ends) {
        Some(end) if !is_double_spaced && !is_one_sound_grid => {
            rows.truncate(end);
            false
        }
        _ => true,
    }
}

/// The blank of the rows that are surely rows, or else of most that may be.
fn blank_of(run: &[Placed]) -> Option<u8> {
    let sure = || run.iter().filter(|placed| placed.row.doubtful().is_none());
    let symbols = || sure().flat_map(Placed::symbols);
    let is_empty = |symbol: &u8| is_blank(*symbol) || [Token::SPACE, EMPTY_FIELD].contains(symbol);
    let commonest = || {
        let blanks = || run.iter().filter_map(|placed| placed.row.doubtful());
        blanks().max_by_key(|&blank| blanks().filter(|&other| other == blank).count())
    };
    let may_lack_rows = || sure().count() < 9 && symbols().all(|symbol| symbol != Token::GROUP);
    symbols()
        .find(is_empty)
        .or_else(|| commonest().filter(|_| may_lack_rows()))
}

/// A sheet pads with empty rows and a text has rules, but nobody fills a sheet's row to draw a line.
fn may_be_no_row(placed: &Placed) -> bool {
    let is_in_sheet = delimiter(placed.line().plain()).is_some();
    placed
        .row
        .doubtful()
        .is_some_and(|blank| !is_in_sheet || [Token::SPACE, EMPTY_FIELD].contains(&blank))
}

/// `---------` among dots is a rule.
fn is_spacer(placed: &Placed, blank: Option<u8>) -> bool {
    placed
        .row
        .doubtful()
        .is_some_and(|symbol| Some(symbol) != blank)
}

/// A date, a number, or the numbers of the columns.
fn is_heading(placed: &Placed) -> bool {
    placed.row.label_like || placed.numbers_the_columns()
}

/// How many of the rows make up the damaged board, and what is wrong with it.
fn miscount(rows: &[Placed], unclear: &Unclear) -> (usize, ReadError) {
    // A short grid has borrowed rows from the one after a gap or a title.
    let begins_another = |&row: &usize| {
        (rows[row].gap > 0 && rows.len() - row >= 9)
            || (rows[row].row.label_like && rows.len() - row > 9)
    };
    let count = (1..rows.len().min(11))
        .rfind(begins_another)
        .unwrap_or(rows.len());
    let faults = rows[..count]
        .iter()
        .skip_while(|placed| placed.row.label_like && count > 8);
    let error = match faults
        .filter_map(|placed| placed.row.cells.as_ref().err())
        .next()
    {
        Some(error) => error.clone(),
        None => {
            let titles = rows[..count]
                .iter()
                .take_while(|placed| placed.row.label_like)
                .count();
            rows[count.min(10) - 1]
                .line()
                .error(0, &unclear.cause(count - titles))
        }
    };
    (count, error)
}

fn from_rows(rows: &[Placed]) -> Result<Record, ReadError> {
    let mut cells = Vec::with_capacity(81);
    for placed in rows {
        let tokens = placed.row.cells.as_ref().map_err(Clone::clone)?;
        cells.extend(tokens.iter().map(|token| (placed.line(), token)));
    }
    if cells.iter().any(|(_, token)| token.symbol == Token::GROUP) {
        let words: Vec<_> = cells
            .iter()
            .map(|&(line, token)| (line, token.at.clone()))
            .collect();
        return candidates::from_grid(&words);
    }
    let mut symbols: [u8; 81] = std::array::from_fn(|index| cells[index].1.symbol);
    let empty_fields = symbols
        .iter()
        .filter(|&&symbol| symbol == EMPTY_FIELD)
        .count();
    if empty_fields > 0 {
        expect_same_width(rows)?;
    }
    // Sheets mix empty fields with zeros, but a single one among zeros is a lost cell.
    if empty_fields > 1 && symbols.iter().any(|symbol| b".0".contains(symbol)) {
        symbols = symbols.map(|symbol| if symbol == EMPTY_FIELD { b'.' } else { symbol });
    }
    if let Some((line, token)) = odd_blank(&symbols).map(|odd| cells[odd]) {
        return Err(match token.symbol {
            Token::SPACE | EMPTY_FIELD => {
                line.error(token.at.start, "a cell is missing from this row")
            }
            _ => line.stray(token.at.start),
        });
    }
    let spans = cells
        .iter()
        .map(|(line, token)| line.span(token.at.clone()))
        .collect();
    let is_sheet = rows[0]
        .line()
        .plain()
        .iter()
        .any(|byte| b",;".contains(byte));
    let layout = Cells {
        spans,
        default_blank: if is_sheet { "" } else { "." },
        quote: None,
    };
    Ok(Record::new(
        Grid::from_ascii(&symbols),
        Kind::Grid,
        Layout::Cells(Box::new(layout)),
    ))
}

/// Where a cell can be an empty field, one comma too many shifts the rest of its row unseen.
fn expect_same_width(rows: &[Placed]) -> Result<(), ReadError> {
    let width = |placed: &Placed| {
        let text = placed.line().plain();
        // In source code, the comma after a row is no part of it.
        let inside = text
            .iter()
            .rposition(|byte| b"]})".contains(byte))
            .map_or(text, |end| &text[..end]);
        1 + inside.iter().filter(|byte| b",;\t&".contains(byte)).count()
    };
    let mut widths: Vec<usize> = rows.iter().map(width).collect();
    widths.sort_unstable();
    let usual = widths[4];
    match rows.iter().find(|placed| width(placed) != usual) {
        Some(odd) => Err(odd.line().error(
            odd.line().plain().len(),
            &format!("this row has {} fields and the others {usual}", width(odd)),
        )),
        None => Ok(()),
    }
}
