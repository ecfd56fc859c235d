//! A grid whose rows are numbered or lettered. The labels say which rows are its own.

use super::run::{Choice, PlacedRow, Run};
use crate::format::ReadError;
use crate::format::text::is_date;

/// This many rows whose labels follow one another are no accident.
const LABELS_IN_ORDER: usize = 5;

const BAD_HEADER: &str = "this line above the labelled rows does not number the nine columns";
const NO_LABEL: &str = "this row is not a label and nine cells, as the others are";
const OUT_OF_ORDER: &str = "the labels of this grid's rows are out of order";
const TWO_READINGS: &str = "the first column is either the rows' numbers or cells of the board: \
    number the columns too, or remove the spare one";

/// None if the rows have no labels.
pub fn choose(run: &Run) -> Option<Choice> {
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
