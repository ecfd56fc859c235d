//! A line that is not nine cells: whether it was meant to be, and what is wrong with it.

use super::RowLikelihood;
use super::cells::all_characters;
use super::style::Style;
use crate::format::ReadError;
use crate::format::text::{Line, cell_value, fields, is_blank, is_cell, is_date, words};

/// A line with fewer cells may be a number or a part of a title.
const NEARLY_A_ROW: usize = 7;
/// More than half a row.
const MOST_OF_A_ROW: usize = 5;

/// None if the line is prose.
pub fn likelihood(text: &[u8], style: Style, has_label: bool) -> Option<RowLikelihood> {
    let count = |test: fn(u8) -> bool| {
        all_characters(text)
            .filter(|cell| test(cell.symbol))
            .count()
    };
    let cells = count(is_cell);
    let strays = all_characters(text).count() - cells;
    let has_nine_fields = || {
        let bars = text.iter().filter(|&&byte| byte == b'|').count();
        bars > 9
            || style
                .delimiter
                .is_some_and(|delimiter| fields(text, delimiter).len() >= 9)
    };
    let is_mostly_cells = match strays {
        0 => cells > 0,
        1 => cells >= MOST_OF_A_ROW || has_nine_fields(),
        2 => cells >= MOST_OF_A_ROW,
        _ => cells >= MOST_OF_A_ROW && cells + strays == 9,
    };
    let leading_cells = words(text).take_while(|word| matches!(word, [cell] if is_cell(*cell)));
    if !(has_label || is_mostly_cells || leading_cells.count() == 9 || spelled_out(text).is_some())
    {
        None
    } else if !has_label && (strays > 0 || cells < NEARLY_A_ROW || is_date(text)) {
        Some(RowLikelihood::Title)
    } else if count(is_blank) * 2 >= cells {
        // No number or name is half blanks.
        Some(RowLikelihood::Row)
    } else {
        Some(RowLikelihood::Unsure)
    }
}

/// The values of a row whose blank is a word such as `null`, if at most one of them is no cell.
fn spelled_out(text: &[u8]) -> Option<Vec<&[u8]>> {
    let values: Vec<&[u8]> = words(text).skip_while(|word| word == b"-").collect();
    let cells = || values.iter().filter(|value| cell_value(value).is_some());
    let has_word = cells().any(|value| value.len() > 1);
    (has_word && cells().count() >= NEARLY_A_ROW.max(values.len() - 1)).then_some(values)
}

pub fn fault(line: &Line, text: &[u8], style: Style) -> ReadError {
    if let Some(values) = spelled_out(text) {
        return match values.iter().find(|value| cell_value(value).is_none()) {
            Some(odd) => line.error_in(odd, "a cell is one digit or a blank"),
            None if values.len() == 9 => {
                line.error(0, "this row has more fields than its nine cells")
            }
            None => line.error(0, wrong_count(values.len())),
        };
    }
    if let Some(stray) = all_characters(text).find(|cell| !is_cell(cell.symbol)) {
        return line.stray(stray.at().start);
    }
    let fields = style
        .delimiter
        .map_or_else(Vec::new, |delimiter| fields(text, delimiter));
    let word_count = words(text).count();
    if (word_count == 9 || fields.len() >= 9)
        && let Some(wide) = words(text).find(|word| word.len() > 1)
    {
        return line.error_in(wide, "this cell has more than one character");
    }
    let starts: Vec<usize> = if all_characters(text).count() > 9 && word_count >= NEARLY_A_ROW {
        words(text).map(|word| line.position_of(word)).collect()
    } else if fields.is_empty() {
        all_characters(text).map(|cell| cell.at().start).collect()
    } else {
        fields.iter().map(|field| field.start).collect()
    };
    let tenth_or_end = starts
        .get(9)
        .copied()
        .unwrap_or(text.trim_ascii_end().len());
    line.error(tenth_or_end, wrong_count(starts.len()))
}

fn wrong_count(cells: usize) -> String {
    let noun = if cells == 1 { "cell" } else { "cells" };
    format!("this row has {cells} {noun}, not 9")
}
