//! Choosing a board's nine rows and columns in a run: by the rows' labels if they have any, or else by
//! where the run begins and ends.

use super::run::{Choice, PlacedRow, Run, blank_of};
use crate::format::ReadError;
use crate::format::free_text::row::{RowLikelihood, Token};
use crate::format::text::{EMPTY_FIELD, is_date};

/// This many lines that could be rows are a grid, even if none is sound.
const ROWS_OF_A_DAMAGED_GRID: usize = 4;
/// With its title, a grid that has one row too many.
const LONGEST_DAMAGED_GRID: usize = 11;

const HEAD_OR_ROW: &str = "this line is either the head of a table of 8 rows, or the board's \
    first row: give the table a head of its own";

/// Chooses the rows by where the run begins and ends. None if the run is no grid, or begins with a line
/// that is its title.
pub fn choose_by_extent(run: Run, is_first_in_file: bool) -> Option<Choice> {
    let Run {
        mut rows,
        mut goes_on,
        ..
    } = run;
    if let Err(error) = trim_margins(&mut rows) {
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
    if let [.., last] = &rows[..]
        && rows.len() == 9
    {
        return Some(Choice {
            end: last.ahead + 1,
            rows: Ok(rows),
        });
    }
    let may_be_padding: Vec<bool> = rows.iter().map(may_be_padding).collect();
    Some(match pick_nine(&may_be_padding, false, goes_on) {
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
    // Some files give the sides of a box, each on a line.
    let is_number = |placed: &&PlacedRow| placed.may_be_title() && !placed.is_whole();
    let headings = rows.iter().take(2).take_while(is_number).count().max(1);
    rows.len() >= headings + 9
        && may_be_heading(&rows[0])
        && rows[headings..][..9].iter().all(PlacedRow::is_whole)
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

/// This many rows whose labels follow one another are no accident.
const LABELS_IN_ORDER: usize = 5;

const BAD_HEADER: &str = "this line above the labelled rows does not number the nine columns";
const NO_LABEL: &str = "this row is not a label and nine cells, as the others are";
const OUT_OF_ORDER: &str = "the labels of this grid's rows are out of order";
const TWO_READINGS: &str = "the first column is either the rows' numbers or cells of the board: \
    number the columns too, or remove the spare one";

/// Chooses the rows by their labels, if they have any.
pub fn choose_by_labels(run: &Run) -> Option<Choice> {
    choose_among(&run.rows, run.is_under_letters)
}

/// Whether the run's first line only stands above a labelled grid.
pub fn follow_a_title(run: &Run) -> bool {
    let first = &run.rows[0];
    first.may_be_title()
        && choose_among(&run.rows[1..], false)
            .is_some_and(|choice| choice.rows.is_ok() || is_date_or_number(first))
}

fn choose_among(all: &[PlacedRow], is_under_letters: bool) -> Option<Choice> {
    if all.iter().filter_map(number).count() < LABELS_IN_ORDER {
        return None;
    }
    let mut rows: Vec<&PlacedRow> = all
        .iter()
        .filter(|placed| number(placed).is_some() || placed.has_content())
        .collect();
    let has_numbers_above = rows[0].numbers_the_columns();
    if has_numbers_above {
        rows.remove(0);
    } else if number(rows[0]).is_none() && rows.len() > 9 && steps(&rows[1..10], 1) == 8 {
        return Some(Choice::up_to(rows[9], Err(rows[0].error(BAD_HEADER))));
    }
    rows.truncate(9);
    let rising = steps(&rows, 1);
    let in_order = rising.max(steps(&rows, -1));
    if in_order + 1 < LABELS_IN_ORDER {
        return None;
    }
    // With a row missing, the ninth belongs to the next grid.
    let begins_another = |&row: &usize| match number(rows[row]) {
        None => is_above_a_grid(all, rows[row - 1], rows[row]),
        label @ Some(0 | 1) if rising == in_order && number(rows[row - 1]) > label => true,
        label => label == number(rows[0]),
    };
    rows.truncate((1..rows.len()).find(begins_another).unwrap_or(9));

    let has_header = has_numbers_above || is_under_letters;
    let reads_without_labels = !has_header && rows.iter().all(|placed| placed.is_whole());
    let nine = match (reads_without_labels, in_order == 8) {
        (true, false) => return None,
        (true, true) => Err(all[0].error(TWO_READINGS)),
        (false, is_in_order) => without_labels(&rows, is_in_order),
    };
    Some(Choice::up_to(rows[rows.len() - 1], nine))
}

fn number(placed: &PlacedRow) -> Option<u8> {
    Some(placed.row.labelled.as_ref()?.number)
}

/// How many rows have the label that is `step` from the one before.
fn steps(rows: &[&PlacedRow], step: i8) -> usize {
    let follows = |pair: &&[&PlacedRow]| {
        let expected = number(pair[0]).and_then(|before| before.checked_add_signed(step));
        expected.is_some() && expected == number(pair[1])
    };
    rows.windows(2).filter(follows).count()
}

fn is_date_or_number(placed: &PlacedRow) -> bool {
    let text = placed.line().trimmed();
    placed.may_be_title() && (is_date(text) || text.len() < 9)
}

/// Whether `next`, which has no label, is the top of another grid and no damaged row of this one.
fn is_above_a_grid(all: &[PlacedRow], before: &PlacedRow, next: &PlacedRow) -> bool {
    let between = before.ahead + 1..=next.ahead;
    let is_apart = all
        .iter()
        .any(|placed| between.contains(&placed.ahead) && placed.gap > 0);
    next.numbers_the_columns() || (is_apart && (is_date_or_number(next) || next.is_whole()))
}

fn without_labels(rows: &[&PlacedRow], is_in_order: bool) -> Result<Vec<PlacedRow>, ReadError> {
    let mut nine = Vec::with_capacity(9);
    for &placed in rows {
        let labelled = placed
            .row
            .labelled
            .as_ref()
            .ok_or_else(|| placed.error(NO_LABEL))?;
        let mut placed = placed.clone();
        placed.row.cells = Ok(labelled.cells);
        nine.push(placed);
    }
    let last = rows[rows.len() - 1];
    match nine.len() {
        9 if is_in_order => Ok(nine),
        9 => Err(last.error(OUT_OF_ORDER)),
        count => Err(last.error(&format!("this grid has {count} rows, not 9"))),
    }
}

/// Takes the only nine columns that hold all the cells. It is an error if several would do.
fn trim_margins(rows: &mut [PlacedRow]) -> Result<(), ReadError> {
    let wide = || {
        rows.iter()
            .filter_map(|placed| placed.row.wide_fields.as_ref())
    };
    if wide().count() * 2 <= rows.len() {
        return Ok(());
    }
    let used_columns = || {
        let fields = wide().flat_map(|fields| fields.iter().enumerate());
        fields
            .filter(|(_, field)| field.symbol != EMPTY_FIELD)
            .map(|(column, _)| column)
    };
    let width = wide().map(Vec::len).min();
    let (Some(first), Some(last), Some(width)) =
        (used_columns().min(), used_columns().max(), width)
    else {
        return Ok(());
    };
    let leftmost = last.saturating_sub(8);
    let rightmost = first.min(width - 9);
    if leftmost < rightmost {
        return Err(rows[0].error(&format!(
            "empty columns stand on both sides of this grid, so it may begin in column {} or {} \
             of the sheet: remove those that are not part of it",
            leftmost + 1,
            rightmost + 1
        )));
    }
    if leftmost == rightmost {
        for row in rows.iter_mut().map(|placed| &mut placed.row) {
            if let Some(fields) = &row.wide_fields {
                row.cells = Ok(std::array::from_fn(|column| fields[leftmost + column]));
                row.likelihood = RowLikelihood::Row;
            }
        }
    }
    Ok(())
}

pub enum Ambiguity {
    TooFew,
    TooMany,
    /// There are empty rows to spare both above and below.
    Edges,
}

/// Picks from a run of rows, of which `is_empty` marks those that may be no rows. `opens_file` says
/// that nothing stands above the run, and `goes_on` that it was cut short.
pub fn pick_nine(
    is_empty: &[bool],
    opens_file: bool,
    goes_on: bool,
) -> Result<[usize; 9], Ambiguity> {
    let count = is_empty.len();
    let nine_from = |start: usize| Ok(std::array::from_fn(|row| start + row));
    match count {
        ..9 => return Err(Ambiguity::TooFew),
        9 => return nine_from(0),
        _ => {}
    }
    let filled: Vec<usize> = (0..count).filter(|&row| !is_empty[row]).collect();
    if let Ok(nine) = <[usize; 9]>::try_from(&filled[..])
        && nine[2] + 2 == nine[3]
        && nine[5] + 2 == nine[6]
    {
        // The empty lines part the bands.
        return Ok(nine);
    }
    let first = filled.first().copied().unwrap_or(0);
    let end = filled.last().map_or(0, |last| last + 1);
    match end - first {
        9 => nine_from(first),
        // One board with empty edge rows, which can be placed if one side has none to spare.
        ..9 if end <= 9 && (first == 0 || opens_file) => nine_from(0),
        ..9 if end == count => nine_from(count - 9),
        ..9 => Err(Ambiguity::Edges),
        // Several boards, with a spacer after the first.
        19.. if is_empty[first + 9] && !is_empty[first + 8] => nine_from(first),
        // Several boards that follow one another directly.
        _ if end.is_multiple_of(9) || (!goes_on && count.is_multiple_of(9)) => nine_from(0),
        height if height.is_multiple_of(9) || (goes_on && filled.len() == count) => {
            nine_from(first)
        }
        _ => Err(Ambiguity::TooMany),
    }
}

impl Ambiguity {
    pub fn cause(&self, rows: usize) -> String {
        match self {
            Self::TooFew if rows == 1 => "this grid has 1 row, not 9".into(),
            Self::TooFew | Self::TooMany => format!("this grid has {rows} rows, not 9"),
            Self::Edges => "empty rows stand above and below this grid, so it may begin with one \
                or end with one: remove those that are not part of it"
                .into(),
        }
    }
}
