//! Where a grid without labels begins and ends in its run.

use super::margins;
use super::nine_rows::{self, Ambiguity};
use super::run::{Choice, PlacedRow, Run, blank_of};
use crate::format::free_text::row::{RowLikelihood, Token};
use crate::format::text::EMPTY_FIELD;

/// This many lines that could be rows are a grid, even if none is sound.
const ROWS_OF_A_DAMAGED_GRID: usize = 4;
/// With its title, a grid that has one row too many.
const LONGEST_DAMAGED_GRID: usize = 11;

const HEAD_OR_ROW: &str = "this line is either the head of a table of 8 rows, or the board's \
    first row: give the table a head of its own";

/// None if the run is no grid, or begins with a line that is its title.
pub fn choose(run: Run, is_first_in_file: bool) -> Option<Choice> {
    let Run {
        mut rows,
        mut goes_on,
        ..
    } = run;
    if let Err(error) = margins::trim(&mut rows) {
        return Some(Choice::up_to(rows.last()?, Err(error)));
    }
    let blank = blank_of(&rows);
    match rows.len() {
        9 if has_table_head(&rows) => {
            return Some(Choice::up_to(&rows[8], Err(rows[0].error(HEAD_OR_ROW))));
        }
        count if count % 9 == 1 && has_table_head(&rows) => _ = rows.remove(0),
        _ => {}
    }
    rows.retain(|placed| !placed.is_spacer(blank));
    if let Some(end) = gap_that_ends_it(&rows) {
        rows.truncate(end);
        goes_on = false;
    }
    if begins_with_heading(&rows) {
        return None;
    }
    if is_followed_by_title(&rows) {
        rows.truncate(9);
    }
    let is_empty_form =
        is_first_in_file && !goes_on && rows.len() >= 9 && !rows.iter().any(PlacedRow::has_content);
    if !is_empty_form && !looks_like_a_grid(&rows) {
        return None;
    }
    let may_be_padding: Vec<bool> = rows.iter().map(may_be_padding).collect();
    Some(match nine_rows::pick(&may_be_padding, false, goes_on) {
        Ok(picked) => {
            let lines = picked.map(|row| rows[row].ahead);
            rows.retain(|placed| lines.contains(&placed.ahead));
            Choice {
                end: lines[8] + 1,
                rows: Ok(rows),
            }
        }
        Err(unclear) => damaged(&rows, &unclear),
    })
}

/// A first row that is empty or numbers the columns, with a rule under it alone, as in Markdown.
fn has_table_head(rows: &[PlacedRow]) -> bool {
    let [head, first, second, ..] = rows else {
        return false;
    };
    let is_ruled_off = !head.is_after_rule && first.is_after_rule && !second.is_after_rule;
    is_ruled_off && (head.row.only_blank() == Some(Token::SPACE) || head.numbers_the_columns())
}

/// Empty lines come between bands or between all rows. Anywhere else, or where there are more of
/// them than before, they end the grid, unless exactly nine sound rows stand around them.
fn gap_that_ends_it(rows: &[PlacedRow]) -> Option<usize> {
    let is_within_a_band = |row: usize| rows[row].gap > 0 && !row.is_multiple_of(3);
    let is_wider =
        |row: usize| row == 6 && rows.len() > 9 && (1..rows[6].gap).contains(&rows[3].gap);
    let end = (1..rows.len()).find(|&row| is_within_a_band(row) || is_wider(row))?;

    let is_double_spaced = rows.len() > 2 && rows[1].gap > 0 && rows[2].gap > 0;
    let is_sound =
        |placed: &PlacedRow| placed.is_whole() && placed.has_content() && !may_be_heading(placed);
    let is_one_sound_grid = rows.len() == 9 && rows.iter().all(is_sound);
    (!is_double_spaced && !is_one_sound_grid).then_some(end)
}

/// A date, a number, or the numbers of the columns.
fn may_be_heading(placed: &PlacedRow) -> bool {
    placed.may_be_title() || placed.numbers_the_columns()
}

/// A line that could be a heading or a row is the heading if the rows are complete without it.
fn begins_with_heading(rows: &[PlacedRow]) -> bool {
    rows.len() > 9
        && may_be_heading(&rows[0])
        && rows[1..10].iter().all(PlacedRow::is_whole)
        && (!rows[0].is_whole() || rows.len() % 9 == 1)
}

fn is_followed_by_title(rows: &[PlacedRow]) -> bool {
    rows.get(9).is_some_and(|tenth| {
        tenth.may_be_title() && (!tenth.is_whole() || !rows.len().is_multiple_of(9))
    })
}

fn looks_like_a_grid(rows: &[PlacedRow]) -> bool {
    let filled = || rows.iter().filter(|placed| placed.has_content());
    filled().any(|placed| placed.row.likelihood == RowLikelihood::Row)
        || filled().count() >= ROWS_OF_A_DAMAGED_GRID
}

/// A sheet pads with empty rows and a text has rules, but nobody fills a sheet's row to draw a line.
fn may_be_padding(placed: &PlacedRow) -> bool {
    match placed.row.only_blank() {
        Some(Token::SPACE | EMPTY_FIELD) => true,
        Some(_) => placed.row.style.delimiter.is_none(),
        None => false,
    }
}

/// Takes only the damaged board's rows, so that the next board is not lost with it.
fn damaged(rows: &[PlacedRow], unclear: &Ambiguity) -> Choice {
    let begins_another = |&row: &usize| {
        let left = rows.len() - row;
        (rows[row].gap > 0 && left >= 9) || (rows[row].may_be_title() && left > 9)
    };
    let end = (1..rows.len().min(LONGEST_DAMAGED_GRID)).rfind(begins_another);
    let own = &rows[..end.unwrap_or(rows.len())];
    let titles = own
        .iter()
        .take_while(|placed| placed.may_be_title())
        .count();
    // Unless rows are missing, what may be a title is one.
    let suspects = if own.len() >= 9 { &own[titles..] } else { own };
    let error = match suspects
        .iter()
        .find_map(|placed| placed.row.cells.as_ref().err())
    {
        Some(fault) => fault.clone(),
        None => own[own.len().min(10) - 1].error(&unclear.cause(own.len() - titles)),
    };
    Choice::up_to(&own[own.len() - 1], Err(error))
}
