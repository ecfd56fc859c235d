//! Which nine columns of a run of rows are the board, when there are labels or margins beside them.

use std::sync::Arc;

use super::lines::Classified;
use super::row::Row;
use crate::format::ReadError;
use crate::format::text::{EMPTY_FIELD, Line, is_date};

/// This many rows whose labels follow one another are no accident.
const LABELS_IN_ORDER: usize = 5;

/// A row, and where it stands in the look-ahead.
#[derive(Clone)]
pub struct Placed {
    pub ahead: usize,
    pub source: Arc<Classified>,
    pub row: Row,
    /// The empty lines between it and the row before.
    pub gap: usize,
    pub is_after_rule: bool,
}

impl Placed {
    pub fn line(&self) -> &Line {
        &self.source.line
    }

    pub fn symbols(&self) -> impl Iterator<Item = u8> {
        self.row.cells.iter().flatten().map(|cell| cell.symbol)
    }

    pub fn is_whole(&self) -> bool {
        self.row.cells.is_ok()
    }

    pub fn numbers_the_columns(&self) -> bool {
        let fields = self
            .row
            .fields
            .iter()
            .flatten()
            .map(|field| field.symbol)
            .filter(|&symbol| symbol != EMPTY_FIELD);
        [b"123456789", b"012345678"]
            .into_iter()
            .any(|numbers| self.symbols().eq(*numbers) || fields.clone().eq(*numbers))
    }

    /// A date or a number, and no damaged row.
    fn is_title(&self) -> bool {
        let text = self.line().trimmed();
        self.row.label_like && (is_date(text) || text.len() < 9)
    }

    fn label(&self) -> Option<u8> {
        self.row.labelled.as_ref().map(|&(label, _)| label)
    }
}

/// `A B C D E F G H I`, with anything between the letters.
pub fn letters_the_columns(line: &Line) -> bool {
    let letters = line
        .plain()
        .iter()
        .filter(|byte| byte.is_ascii_alphanumeric());
    letters.map(u8::to_ascii_uppercase).eq(*b"ABCDEFGHI")
}

/// Whether the run's first line only stands above a labelled grid.
pub fn begins_with_title(run: &[Placed]) -> bool {
    let [first, rest @ ..] = run else {
        return false;
    };
    first.row.label_like
        && !rest.is_empty()
        && labelled(rest, false).is_some_and(|(_, nine)| nine.is_ok() || first.is_title())
}

/// The first labelled grid of the run: how many rows it takes up, and its nine rows or what is
/// wrong with them. None if the rows have no labels.
pub fn labelled(
    run: &[Placed],
    is_under_letters: bool,
) -> Option<(usize, Result<Vec<Placed>, ReadError>)> {
    let is_filled = |placed: &Placed| placed.label().is_some() || placed.row.doubtful().is_none();
    let top = run.iter().position(is_filled)?;
    let has_header = run[top].numbers_the_columns();
    let is_row = |(at, placed): &(usize, &Placed)| !(has_header && *at == top) && is_filled(placed);
    let mut rows: Vec<(usize, &Placed)> = run.iter().enumerate().filter(is_row).take(9).collect();
    let steps = |step: i8| {
        let follows = |pair: &&[(usize, &Placed)]| {
            pair[0]
                .1
                .label()
                .zip(pair[1].1.label())
                .is_some_and(|(one, next)| one.checked_add_signed(step) == Some(next))
        };
        rows.windows(2).filter(follows).count()
    };
    let in_order = steps(1).max(steps(-1));
    let is_rising = steps(1) == in_order;
    if in_order + 1 < LABELS_IN_ORDER {
        return None;
    }
    // With a row missing, the ninth belongs to the next grid.
    let first_label = rows[0].1.label();
    let starts_again = |pair: &[(usize, &Placed)]| {
        let ((before_at, before), (next_at, next)) = (pair[0], pair[1]);
        let is_apart = run[before_at + 1..=next_at]
            .iter()
            .any(|placed| placed.gap > 0);
        match next.label() {
            None => {
                next.numbers_the_columns() || (is_apart && (next.is_title() || next.is_whole()))
            }
            Some(0 | 1) if is_rising && before.label() > next.label() => true,
            label => label == first_label,
        }
    };
    rows.truncate(1 + rows.windows(2).position(starts_again).unwrap_or(8));
    let (last_at, last) = rows[rows.len() - 1];
    let is_plain_too =
        !has_header && !is_under_letters && rows.iter().all(|(_, placed)| placed.is_whole());
    if is_plain_too && in_order < 8 {
        return None;
    }
    let nine = match rows.iter().find(|(_, placed)| placed.label().is_none()) {
        Some((_, unread)) => Err(unread.line().error(0, "this row is not a label and nine cells, as the others are")),
        None if rows.len() < 9 => Err(last.line().error(0, &format!("this grid has {} rows, not 9", rows.len()))),
        None if in_order < 8 => Err(last.line().error(0, "the labels of this grid's rows are out of order")),
        None if is_plain_too => Err(run[0].line().error(
            0,
            "the first column is either the rows' numbers or cells of the board: number the columns too, or remove the spare one",
        )),
        None => Ok(rows.into_iter().map(|(_, placed)| without_label(placed)).collect()),
    };
    Some((last_at + 1, nine))
}

fn without_label(placed: &Placed) -> Placed {
    let mut placed = placed.clone();
    if let Some((_, cells)) = placed.row.labelled.take() {
        placed.row.cells = Ok(cells);
    }
    placed
}

/// In a sheet that is wider than the board, takes the only nine columns that hold all its cells.
pub fn trim_margins(run: &mut [Placed]) -> Result<(), ReadError> {
    let wide = || run.iter().filter_map(|placed| placed.row.fields.as_ref());
    let Some(width) = wide()
        .map(Vec::len)
        .min()
        .filter(|_| wide().count() * 2 > run.len())
    else {
        return Ok(());
    };
    let used = || {
        wide()
            .flat_map(|fields| fields.iter().enumerate())
            .filter(|(_, field)| field.symbol != EMPTY_FIELD)
            .map(|(column, _)| column)
    };
    let Some((first, last)) = used().min().zip(used().max()) else {
        return Ok(());
    };
    let leftmost = last.saturating_sub(8);
    let rightmost = first.min(width - 9);
    if leftmost < rightmost {
        let cause = format!(
            "empty columns stand on both sides of this grid, so it may begin in column {} or {} of the sheet: remove those that are not part of it",
            leftmost + 1,
            rightmost + 1
        );
        return Err(run[0].line().error(0, &cause));
    }
    if leftmost == rightmost {
        for row in run.iter_mut().map(|placed| &mut placed.row) {
            if let Some(fields) = &row.fields {
                row.cells = Ok(fields[leftmost..leftmost + 9].to_vec());
                row.label_like = false;
            }
        }
    }
    Ok(())
}
